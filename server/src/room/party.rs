//! A room's people: where they sit, who leads them, whom they are waiting for, and what they are told of each other.

use std::time::Duration;

use arcade_net::{Bucket, Rate};
use arcade_protocol::{Code, MemberId, Name, Notice, Seat, ServerMessage};
use serde::{Deserialize, Serialize};

use super::lineup::{Entry, Person};
use super::members::{Member, Members};
use super::occupant::Occupant;
use super::screens::Screens;
use super::seating::Seating;
use crate::identity::Recipient;
use crate::outbox::{Delivery, Outbox};

/// A view names this many members, so that its size does not grow with the crowd.
pub(super) const LISTED_MEMBERS: usize = 32;
/// Comings and goings that a room is told of. Players and spectators each have this many.
const ANNOUNCEMENTS: Rate = Rate::one_every(Duration::from_millis(500), 32);
/// How long those who are ready wait for the rest, and for a leader who does nothing.
const PATIENCE: Duration = Duration::from_secs(20);

pub(super) struct Party {
    pub(super) members: Members,
    pub(super) screens: Screens,
    pub(super) seating: Seating,
    pub(super) autostart: Autostart,
    pub(super) leader_active_at: Duration,
    /// Once anyone is ready: from when they may start without the others.
    pub(super) waits_until: Option<Duration>,
    announcements: [Bucket; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Autostart {
    /// As it is after any room's first match.
    Never,
    /// Starts as soon as every seat is taken.
    Armed,
    /// The leader's new plans wait until people are ready. A newcomer taking a seat arms it again.
    Spent,
}

impl Autostart {
    pub(super) fn shift(&mut self, from: Self, to: Self) {
        if *self == from {
            *self = to;
        }
    }
}

impl Party {
    pub(super) fn new(members: Members, seating: Seating, autostart: Autostart, now: Duration) -> Self {
        let (screens, announcements) = Default::default();
        Self { members, screens, seating, autostart, leader_active_at: now, waits_until: None, announcements }
    }

    pub(super) fn recipients(&self) -> impl Iterator<Item = Recipient> {
        self.members.iter().filter_map(|(_, member)| member.recipient).chain(self.screens.recipients())
    }

    pub(super) fn is_connected(&self, id: MemberId) -> bool {
        self.members.get(id).is_some_and(|member| member.recipient.is_some()) || self.screens.has(id)
    }

    /// Tells the room something about one of its members, unless it is too full or busy for that to be news.
    pub(super) fn announce(&mut self, code: Code, about: MemberId, out: &mut Outbox) {
        let is_seated = self.seating.is_seated(about);
        if let Some(member) = self.members.get(about)
            && (is_seated || self.members.len() <= LISTED_MEMBERS)
            && self.announcements[usize::from(is_seated)].try_add(1, ANNOUNCEMENTS, out.now())
        {
            let notice = ServerMessage::Notice(code.with("name", &member.name));
            out.broadcast(self.recipients(), Delivery::Remark, &notice);
        }
    }

    pub(super) fn person(&self, occupant: Occupant) -> Option<Person> {
        let Member { name, is_program, .. } = self.members.get(occupant.member()?)?;
        let entry = self.entry(occupant)?;
        let name = if entry.is_partner { name.with_suffix("+1") } else { name.clone() };
        Some(Person { entry, name, is_program: *is_program })
    }

    pub(super) fn entry(&self, occupant: Occupant) -> Option<Entry> {
        let player = self.members.get(occupant.member()?)?.player;
        Some(Entry { player, is_partner: occupant.is_partner() })
    }

    pub(super) fn name_in(&self, seat: Seat) -> Option<Name> {
        match self.seating.occupant(seat) {
            Occupant::Bot => Some(bot_name(seat, self.seating.count(Occupant::Bot))),
            other => self.person(other).map(|person| person.name),
        }
    }

    pub(super) fn spectators(&self) -> u32 {
        (self.members.len() - self.seating.seated().count()) as u32
    }

    pub(super) fn leads(&self, id: MemberId) -> bool {
        self.members.leader() == Some(id)
    }

    /// Of a match. Players are; spectators are not, unless they lead a match of bots.
    pub(super) fn is_in_charge(&self, id: MemberId) -> bool {
        self.seating.is_seated(id) || (self.leads(id) && self.seating.seated().next().is_none())
    }

    pub(super) fn has_place_to_hold(&self, id: MemberId) -> bool {
        self.seating.plays(id) || self.leads(id)
    }

    /// Gives up a seat and a place in the queue.
    pub(super) fn stand(&mut self, id: MemberId, successor: Occupant) {
        self.seating.leave_queue(id);
        self.seating.vacate(id, successor);
        self.members.get_mut(id).into_iter().for_each(|member| member.ready = false);
    }

    pub(super) fn reseat(&mut self, count: usize, bots: usize) {
        self.seating.reseat(count, bots);
        self.autostart.shift(Autostart::Armed, Autostart::Spent);
        self.members.clear_ready();
    }

    pub(super) fn is_ready(&self, id: MemberId) -> bool {
        self.members.get(id).is_some_and(|member| member.ready && !member.is_away())
    }

    /// Whether a match may start as far as they are concerned.
    pub(super) fn is_set(&self, id: MemberId) -> bool {
        let is_full = self.seating.seats().iter().all(|seat| seat.member().is_some());
        self.is_ready(id) || (self.autostart == Autostart::Armed && is_full && self.members.is_here(id))
    }

    /// Whether a match that starts now is one that they have asked for.
    pub(super) fn is_willing(&self, id: MemberId) -> bool {
        self.members.get(id).filter(|member| !member.is_away()).is_some_and(|member| match member.is_host {
            // A host's room waits for a friend while they are out sending the invite.
            true => member.ready && !member.is_put_back,
            false => member.ready || self.autostart == Autostart::Armed,
        })
    }

    pub(super) fn has_waited(&self, now: Duration) -> bool {
        self.waits_until.is_some_and(|until| now >= until)
    }

    /// The clock runs from when the first of them is ready. Says whether the lead has passed to that one.
    pub(super) fn time_wait(&mut self, may_wait: bool, out: &mut Outbox) -> bool {
        let now = out.now();
        let first_ready = may_wait.then(|| self.seating.players().find(|&id| self.is_ready(id))).flatten();
        self.waits_until = first_ready.map(|_| self.waits_until.unwrap_or(now + PATIENCE));
        let is_leader_idle = now >= self.leader_active_at + PATIENCE
            && !self.members.leader().is_some_and(|id| self.is_ready(id));
        first_ready
            .filter(|_| is_leader_idle && self.has_waited(now))
            .is_some_and(|heir| self.appoint(heir, out))
    }

    pub(super) fn hand_on_lead(
        &mut self,
        id: MemberId,
        heir: MemberId,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        if !self.leads(id) && !self.members.is_host(id) {
            return Err(Code::NotLeader.into());
        } else if !self.members.is_here(heir) {
            return Err(Code::NotNow.into());
        }
        self.appoint(heir, out);
        Ok(())
    }

    pub(super) fn pass_lead(&mut self, out: &mut Outbox) {
        if let Some(heir) = self.members.pass_leadership(|id| self.seating.plays(id)) {
            self.hail(heir, out);
        }
    }

    pub(super) fn relieve_caretaker(&mut self, out: &mut Outbox) {
        if self.members.is_led_by_caretaker() && self.seating.players().next().is_some() {
            self.pass_lead(out);
        }
    }

    /// Tells each player who has no place why, once, and again if they ask again.
    pub(super) fn tell_those_left_out(
        &mut self,
        has_place: impl Fn(&Self, MemberId) -> bool,
        why: &Notice,
        out: &mut Outbox,
    ) {
        for (id, is_left_out) in Vec::from_iter(self.seating.players().map(|id| (id, !has_place(self, id)))) {
            if let Some(member) = self.members.get_mut(id)
                && let Some(recipient) = member.recipient
                && !std::mem::replace(&mut member.is_left_out, is_left_out)
                && is_left_out
            {
                out.send(recipient, &ServerMessage::Notice(why.clone()));
            }
        }
    }

    /// Says whether that is a change.
    fn appoint(&mut self, heir: MemberId, out: &mut Outbox) -> bool {
        self.members.appoint(heir).then(|| self.hail(heir, out)).is_some()
    }

    fn hail(&mut self, leader: MemberId, out: &mut Outbox) {
        self.leader_active_at = out.now();
        self.announce(Code::NewLeader, leader, out);
    }
}

pub(super) fn bot_name(seat: Seat, bots: usize) -> Name {
    if bots == 1 { "bot".to_owned() } else { format!("bot-{}", seat.0 + 1) }.into()
}
