//! A room: a party with a code. It outlives its matches, and can change game between them.
//!
//! Its parts own their state and do not know the room: `Members`, `Seating`, `Audience`, `Evening`,
//! `Tournament` and `Live`. The room's own methods tie them together: `presence` for people coming and
//! going, `requests` for what they ask, `flow` for the course of a match, and `view` to describe it all.

mod audience;
mod evening;
mod flow;
mod inputs;
mod live;
mod members;
mod plan;
mod presence;
mod requests;
mod seating;
mod tournament;
mod view;

use std::time::Duration;

use arcade_protocol::{Code, Dice, Hold, MatchResult, MemberId, Phase, RoomCode, Seed, ServerMessage};

use self::audience::Audience;
use self::evening::Evening;
use self::live::Live;
pub(crate) use self::members::Arrival;
use self::members::Members;
pub(crate) use self::plan::Plan;
use self::seating::{Openings, Seating};
use self::tournament::Tournament;
use crate::allowance::Allowance;
use crate::link::Recipient;
use crate::outbox::Outbox;

pub(crate) struct Room {
    pub(crate) code: RoomCode,
    /// The order in which rooms were made.
    pub(crate) serial: u64,
    /// Whether the hub has a tick booked for this room.
    pub(crate) scheduled: bool,
    pub(crate) chat: Allowance,
    plan: Plan,
    private: bool,
    autostart: Autostart,
    members: Members,
    seating: Seating,
    audience: Audience,
    evening: Evening,
    tournament: Option<Tournament>,
    round: u32,
    live: Option<Live>,
    result: Option<MatchResult>,
    /// Set by anything that changes what `build_view` would return.
    changed: bool,
    dice: Dice,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Autostart {
    Never,
    /// Starts as soon as every seat is taken.
    Armed,
    /// Rematches, and the leader's new plans, wait until people are ready. A newcomer taking a seat
    /// arms it again.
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
    pub(crate) fn new(code: RoomCode, serial: u64, plan: Plan, starts_when_full: bool, seed: Seed) -> Self {
        Self {
            code,
            serial,
            scheduled: false,
            chat: Allowance::default(),
            private: false,
            autostart: if starts_when_full { Autostart::Armed } else { Autostart::Never },
            members: Members::default(),
            seating: Seating::new(plan.setup.seats()),
            audience: Audience::default(),
            evening: Evening::default(),
            plan,
            tournament: None,
            round: 0,
            live: None,
            result: None,
            changed: true,
            dice: Dice::new(seed),
        }
    }

    pub(crate) fn is_private(&self) -> bool {
        self.private
    }

    pub(crate) fn is_live(&self) -> bool {
        self.live.is_some()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.members.len() == 0
    }

    pub(crate) fn plays(&self, plan: &Plan) -> bool {
        self.plan.rules.info.name == plan.rules.info.name
    }

    /// What logs call this room. Never its code: the room may go private, and the code is then its key.
    pub(crate) fn log_name(&self) -> u64 {
        self.serial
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
        self.relieve_caretaker(out);
        self.start_if_ready();
        self.update_hold(now);
        self.changed = false;
        self.audience.set_cannot_show(self.members.cannot_show());
        self.audience.publish_view(self.build_view(), &self.seating, out);
    }

    /// Sends everyone back to the lobby after a panic. Trusts none of the room's state but who is in it.
    pub(crate) fn evacuate(&mut self, out: &mut Outbox) {
        out.broadcast(self.recipients(), &ServerMessage::Notice(Code::RoomFailed.into()));
        out.departed.extend(std::mem::take(&mut self.members).iter().map(|(_, member)| member.player));
    }

    fn phase(&self) -> Phase {
        match (&self.live, &self.result) {
            (Some(live), _) => live.phase(),
            (None, Some(_)) => Phase::Finished,
            (None, None) => Phase::Waiting,
        }
    }

    fn hold(&self) -> Option<&Hold> {
        self.live.as_ref()?.hold.as_ref()
    }

    fn in_tournament(&self) -> bool {
        self.tournament.as_ref().is_some_and(|tournament| !tournament.is_over())
    }

    /// Between matches a bot gives way.
    fn openings(&self) -> Openings {
        match (self.in_tournament(), self.is_live()) {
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

    /// Tells the room something about one of its members, unless it is too full for that to be news.
    fn announce(&self, code: Code, about: MemberId, out: &mut Outbox) {
        let is_news = self.members.len() <= view::LISTED_MEMBERS || self.seating.is_seated(about);
        if let Some(member) = self.members.get(about).filter(|_| is_news) {
            out.broadcast(self.recipients(), &ServerMessage::Notice(code.with("name", &member.name)));
        }
    }
}
