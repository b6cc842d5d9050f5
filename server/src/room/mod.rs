//! A room: a party with a code. It outlives its matches, and can change game between them.
//!
//! Its parts own their state and do not know the room: `Members`, `Seating`, `Audience`, `Evening`, `Tournament`,
//! `Cup` and `Live`. The room's own methods tie them together: `presence` for people coming and going, `requests`
//! for what they ask, `waiting`, `flow` and `ending` for the course of a match, `rounds` for that of a cup, and
//! `view` and `saved` to describe it all.

mod audience;
mod cup;
mod datagrams;
mod doubt;
mod ending;
mod evening;
mod exploits;
mod flow;
mod inputs;
mod lineup;
mod live;
mod members;
mod plan;
mod presence;
mod requests;
mod rounds;
mod saved;
mod seating;
mod tournament;
mod view;
mod waiting;

use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::codec::Payload;
use arcade_protocol::{
    Code, Dice, Hold, MatchResult, MemberId, Notice, Phase, RoomCode, Seat, Seed, ServerMessage,
};
use serde::{Deserialize, Serialize};

use self::audience::Audience;
use self::cup::Cup;
use self::evening::Evening;
use self::live::{Hand, Live};
pub(crate) use self::members::Arrival;
use self::members::Members;
pub(crate) use self::plan::Plan;
use self::seating::{Openings, Seating};
use self::tournament::Tournament;
use crate::allowance::{Allowance, Rate};
use crate::budget::{Reserve, price};
use crate::ids::{Recipient, RoomId};
use crate::outbox::{Delivery, Outbox};

/// Comings and goings that a room is told of. Players and spectators each have this many.
const ANNOUNCEMENTS: Rate = Rate { burst: 32, interval: Duration::from_millis(500) };
const NEW_CODES: Rate = Rate { burst: 3, interval: Duration::from_secs(20) };

pub(crate) struct Room {
    pub(crate) code: RoomCode,
    pub(crate) id: RoomId,
    /// The address that the room counts against, which the hub keeps that of its leader.
    pub(crate) payer: IpAddr,
    pub(crate) reserve: Reserve,
    /// Whether the hub has a tick booked for this room.
    pub(crate) scheduled: bool,
    /// From when a tick waited for its turn until the room is on time again.
    pub(crate) is_put_off: bool,
    pub(crate) chat: Allowance,
    announcements: [Allowance; 2],
    new_codes: Allowance,
    /// The game that it was made for, which its host's command line names.
    pub(crate) first_game: String,
    plan: Plan,
    private: bool,
    autostart: Autostart,
    members: Members,
    seating: Seating,
    audience: Audience,
    evening: Evening,
    tournament: Option<Tournament>,
    cup: Option<Cup>,
    round: u32,
    live: Option<Live>,
    result: Option<MatchResult>,
    is_result_private: bool,
    /// What people had built when the last server stopped, until the match is started again.
    work: Option<Payload>,
    waiting_since: Option<Duration>,
    leader_active_at: Duration,
    /// What `countdown` was on settling.
    countdown_told: Option<u32>,
    is_unsaved: bool,
    /// Set by anything that changes what `build_view` would return.
    changed: bool,
    /// These two are worked out on settling, because looking members up on every tick misses the CPU's cache.
    hands: [Hand; Seat::MAX],
    leaders_address: Option<IpAddr>,
    dice: Dice,
}

/// What is asked for by whoever makes a room.
pub(crate) struct Founding {
    pub(crate) plan: Plan,
    pub(crate) starts_when_full: bool,
    pub(crate) is_private: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Autostart {
    /// As it is after any room's first match.
    Never,
    /// Starts as soon as every seat is taken.
    Armed,
    /// The leader's new plans wait until people are ready. A newcomer taking a seat arms it again.
    Spent,
}

impl Autostart {
    fn shift(&mut self, from: Self, to: Self) {
        if *self == from {
            *self = to;
        }
    }
}

impl Room {
    pub(crate) fn new(
        now: Duration,
        id: RoomId,
        code: RoomCode,
        payer: IpAddr,
        founding: Founding,
        seed: Seed,
    ) -> Self {
        let Founding { plan, starts_when_full, is_private } = founding;
        Self {
            code,
            id,
            payer,
            reserve: Reserve::new(now),
            scheduled: false,
            is_put_off: false,
            chat: Allowance::default(),
            announcements: Default::default(),
            new_codes: Allowance::default(),
            private: is_private,
            autostart: if starts_when_full { Autostart::Armed } else { Autostart::Never },
            members: Members::default(),
            seating: Seating::new(plan.setup.seats()),
            audience: Audience::new(),
            evening: Evening::default(),
            first_game: plan.rules.info.name.to_owned(),
            plan,
            tournament: None,
            cup: None,
            round: 0,
            work: None,
            waiting_since: None,
            leader_active_at: now,
            countdown_told: None,
            is_unsaved: true,
            live: None,
            result: None,
            is_result_private: false,
            changed: true,
            hands: [Hand::Person; Seat::MAX],
            leaders_address: None,
            dice: Dice::new(seed),
        }
    }

    /// A match that has been private keeps its room so until it ends.
    pub(crate) fn is_private(&self) -> bool {
        self.private || self.live.as_ref().is_some_and(|live| live.is_private)
    }

    pub(crate) fn is_live(&self) -> bool {
        self.live.is_some()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.members.len() == 0
    }

    /// Whether one person is all that there is to it.
    pub(crate) fn is_lonely(&self) -> bool {
        self.members.len() == 1 && !self.is_live() && !self.in_cup()
    }

    pub(crate) fn plays(&self, plan: &Plan) -> bool {
        self.plan.rules.info.name == plan.rules.info.name
    }

    pub(crate) fn payer_for_ticks(&self) -> IpAddr {
        self.live.as_ref().and_then(|live| live.last_editor).unwrap_or(self.payer)
    }

    /// How many checks it takes to learn whether someone may come in.
    pub(crate) fn entry_checks(&self) -> usize {
        1 + self.members.kicks()
    }

    pub(crate) fn leaders_address(&self) -> Option<IpAddr> {
        self.leaders_address
    }

    /// Only between matches, since a client takes a new code for a new room.
    pub(crate) fn change_code(
        &mut self,
        id: MemberId,
        code: RoomCode,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        if self.members.leader() != Some(id) {
            return Err(Code::NotLeader.into());
        } else if self.is_live() || !self.new_codes.spend(1, NEW_CODES, out.now()) {
            return Err(Code::NotNow.into());
        }
        self.set_code(code, out);
        Ok(())
    }

    pub(crate) fn set_code(&mut self, code: RoomCode, out: &mut Outbox) {
        (self.code, self.changed) = (code, true);
        self.audience.enter_again(code, out);
    }

    pub(crate) fn recipients(&self) -> impl Iterator<Item = Recipient> {
        self.audience.recipients()
    }

    /// Draws the consequences of whatever has just changed, and tells everyone.
    pub(crate) fn settle(&mut self, now: Duration, out: &mut Outbox) {
        if !self.changed {
            return;
        }
        let taken = self.seating.fill(self.openings());
        self.live.iter_mut().for_each(|live| live.hand_over(&taken));
        self.follow_lineup();
        self.relieve_caretaker(out);
        self.start_if_ready(out);
        self.advance_cup(now, out);
        self.tell_those_left_out(out);
        self.time_wait(now, out);
        self.update_hold(now);
        (self.changed, self.is_unsaved, self.countdown_told) = (false, true, self.countdown(now));
        self.hands = std::array::from_fn(|seat| self.hand(Seat(seat as u8)));
        let leader = self.members.leader().and_then(|leader| self.members.get(leader));
        self.leaders_address = leader.map(|leader| leader.address);
        out.add_work(price::VIEW + price::GLANCE * self.members.len() as u32);
        self.audience.set_cannot_show(self.members.cannot_show());
        self.audience.set_evening(self.agenda(now), self.cup_view(now), self.plan.games);
        self.audience.publish_view(self.build_view(), &self.seating, out);
    }

    /// Sends everyone back to the lobby after a panic. Trusts none of the room's state but who is in it.
    pub(crate) fn evacuate(&mut self, out: &mut Outbox) {
        out.broadcast(self.recipients(), Delivery::Reply, &ServerMessage::Notice(Code::RoomFailed.into()));
        out.departed.extend(std::mem::take(&mut self.members).iter().map(|(_, member)| member.player));
    }

    fn phase(&self) -> Phase {
        match (&self.live, &self.result) {
            (Some(live), _) => live.phase(),
            (None, Some(_)) => Phase::Finished,
            (None, None) => Phase::Waiting,
        }
    }

    /// The seconds that people are shown, of a wait or of a cup's stage.
    fn countdown(&self, now: Duration) -> Option<u32> {
        self.wait_left(now).or_else(|| self.cup_seconds(now))
    }

    fn hold(&self) -> Option<&Hold> {
        self.live.as_ref()?.hold.as_ref()
    }

    fn in_tournament(&self) -> bool {
        self.tournament.as_ref().is_some_and(|tournament| !tournament.is_over())
    }

    /// Whether seats go by something other than the queue.
    fn assigns_seats(&self) -> bool {
        self.in_tournament() || self.in_cup()
    }

    /// Between matches a bot gives way.
    fn openings(&self) -> Openings {
        match (self.assigns_seats(), self.is_live()) {
            (true, _) => Openings::None,
            (false, true) => Openings::Empty,
            (false, false) => Openings::EmptyOrBots,
        }
    }

    fn free_seats(&self) -> usize {
        self.seating.free_seats(self.openings())
    }

    fn spectators(&self) -> u32 {
        (self.members.len() - self.seating.seated().count()) as u32
    }

    /// Tells the room something about one of its members, unless it is too full or busy for that to be news.
    fn announce(&mut self, code: Code, about: MemberId, out: &mut Outbox) {
        let is_seated = self.seating.is_seated(about);
        if let Some(member) = self.members.get(about)
            && (is_seated || self.members.len() <= view::LISTED_MEMBERS)
            && self.announcements[usize::from(is_seated)].spend(1, ANNOUNCEMENTS, out.now())
        {
            let notice = ServerMessage::Notice(code.with("name", &member.name));
            out.broadcast(self.audience.recipients(), Delivery::Remark, &notice);
        }
    }
}

/// Rounded up. It is for people to read: what is due goes by the deadline itself.
fn seconds_until(until: Duration, now: Duration) -> u32 {
    until.saturating_sub(now).as_nanos().div_ceil(Duration::from_secs(1).as_nanos()) as u32
}
