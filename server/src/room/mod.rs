//! A room: a party with a code. It outlives its matches, and can change game between them.
//!
//! The room has the code, and an `Audience` that keeps everyone up to date. All that happens in it is its `Evening`, of
//! three parts: the `Party` is the people, the `Programme` says what they play next, and `Live` is the match that is on.

mod audience;
mod countdown;
mod cup;
mod datagrams;
mod doubt;
mod evening;
mod exploits;
mod finish;
#[cfg(test)]
mod help_tests;
mod inputs;
mod lineup;
mod live;
mod members;
mod occupant;
mod party;
mod pauses;
mod plan;
mod points;
mod programme;
pub(crate) mod saved;
mod screens;
mod seating;
mod teams;
mod tournament;
pub(crate) mod view;

use std::net::IpAddr;
use std::time::Duration;

use arcade_net::{Bucket, Rate};
use arcade_protocol::datagram::Report;
use arcade_protocol::{ClientMessage, Code, MemberId, Name, Notice, RoomCode, Seed, ServerMessage};

use self::audience::Audience;
use self::evening::Evening;
pub(crate) use self::members::Arrival;
use self::members::Members;
use self::party::{Autostart, Party};
pub(crate) use self::plan::Plan;
use self::programme::Programme;
use self::seating::Seating;
use crate::identity::{PlayerId, Recipient, RoomId};
use crate::outbox::{Delivery, Outbox};
use crate::store::errand::Board;

const NEW_CODES: Rate = Rate::one_every(Duration::from_secs(20), 3);

pub(crate) struct Room {
    pub(crate) id: RoomId,
    pub(crate) code: RoomCode,
    /// The address that the room counts against, which is its leader's.
    pub(crate) payer: IpAddr,
    /// The game that it was made for, which its host's command line names.
    pub(crate) first_game: String,
    chat: Bucket,
    /// Whether the database's copy may be out of date.
    pub(crate) is_unsaved: bool,
    pub(crate) evening: Evening,
    audience: Audience,
    new_codes: Bucket,
    countdown_told: Option<u32>,
}

/// What is asked for by whoever makes a room.
pub(crate) struct Founding {
    pub(crate) plan: Plan,
    pub(crate) payer: IpAddr,
    pub(crate) starts_when_full: bool,
    pub(crate) is_private: bool,
}

impl Room {
    pub(crate) fn new(now: Duration, id: RoomId, code: RoomCode, founding: Founding, seed: Seed) -> Self {
        let Founding { plan, payer, starts_when_full, is_private } = founding;
        let autostart = if starts_when_full { Autostart::Armed } else { Autostart::Never };
        let party = Party::new(Members::default(), Seating::new(plan.setup.seats()), autostart, now);
        Self {
            id,
            code,
            payer,
            first_game: plan.rules.info.name.to_owned(),
            chat: Bucket::default(),
            is_unsaved: true,
            evening: Evening::new(id, party, Programme::new(plan, seed), is_private),
            audience: Audience::new(),
            new_codes: Bucket::default(),
            countdown_told: None,
        }
    }

    /// A match that has been private keeps its room so until it ends.
    pub(crate) fn is_private(&self) -> bool {
        self.evening.private || self.evening.live.as_ref().is_some_and(|live| live.is_private)
    }

    pub(crate) fn is_live(&self) -> bool {
        self.evening.live.is_some()
    }

    pub(crate) fn live_round(&self) -> Option<u32> {
        self.evening.live.as_ref().map(|live| live.round)
    }

    pub(crate) fn in_cup(&self) -> bool {
        self.evening.programme.cup().is_some()
    }

    pub(crate) fn game(&self) -> &'static str {
        self.evening.programme.plan.rules.info.name
    }

    pub(crate) fn leader(&self) -> Option<&Name> {
        let members = &self.evening.party.members;
        Some(&members.get(members.leader()?)?.name)
    }

    pub(crate) fn is_led_by(&self, player: PlayerId) -> bool {
        let members = &self.evening.party.members;
        members.leader().and_then(|id| members.get(id)).is_some_and(|leader| leader.player == player)
    }

    /// Its screens do not count.
    pub(crate) fn size(&self) -> usize {
        self.evening.party.members.len()
    }

    /// Of screens, only the host's own keeps it open.
    pub(crate) fn is_deserted(&self) -> bool {
        self.size() == 0 && !self.evening.party.screens.has_hosts()
    }

    /// Whether one person is all that there is to it.
    pub(crate) fn is_lonely(&self) -> bool {
        self.size() == 1 && !self.is_live() && !self.in_cup()
    }

    pub(crate) fn people(&self) -> impl Iterator<Item = (MemberId, PlayerId, &Name, IpAddr)> {
        self.evening
            .party
            .members
            .iter()
            .map(|(id, member)| (id, member.player, &member.name, member.address))
    }

    /// How much chat it has had lately, and who hears it.
    pub(crate) fn chat(&mut self) -> (&mut Bucket, impl Iterator<Item = Recipient>) {
        (&mut self.chat, self.evening.party.recipients())
    }

    pub(crate) fn plays(&self, plan: &Plan) -> bool {
        self.evening.programme.plan.has_game_of(plan)
    }

    /// Whether someone who asks for any game of `plan` with its options should be put here.
    pub(crate) fn suits(&self, plan: &Plan, people: u8) -> bool {
        !self.is_private()
            && self.plays(plan)
            && self.evening.free_seats()
                >= usize::from(people).clamp(1, self.evening.party.seating.seats().len())
            && plan.given.iter().all(|(name, value)| self.evening.programme.plan.setup.text(name) == value)
            && self.evening.party.members.iter().any(|(_, member)| !member.is_away())
    }

    pub(crate) fn check_arrival(&self, arrival: &Arrival, spectator_limit: u32) -> Result<(), Notice> {
        let party = &self.evening.party;
        if party.members.keeps_out(arrival) {
            Err(Code::Kicked.into())
        } else if !self.evening.would_seat(arrival)
            && self.size() > 0
            && party.spectators() + party.screens.len() as u32 >= spectator_limit
        {
            Err(Code::RoomFull.with("limit", spectator_limit))
        } else {
            Ok(())
        }
    }

    /// For having kicked someone from there.
    pub(crate) fn keeps_out_strangers_at(&self, address: IpAddr) -> bool {
        self.evening.party.members.keeps_out_strangers_at(address)
    }

    /// How many checks `check_arrival` takes.
    pub(crate) fn entry_checks(&self) -> usize {
        1 + self.evening.party.members.kicks()
    }

    /// Whether play is going on that would stop if this member were away.
    pub(crate) fn would_wait_for(&self, id: MemberId) -> bool {
        self.evening.live.as_ref().is_some_and(|live| live.would_wait_for(id, &self.evening.party))
    }

    /// The match under way, and the table of high scores that it is played for.
    pub(crate) fn board(&self) -> Option<(u32, Board)> {
        let live = self.evening.live.as_ref()?;
        Some((live.round, Board::new(live.rules.info.name, live.setup.options()).of_teams(live.is_team())))
    }

    /// Who pays for the next tick, and whether it may be so costly that it has to wait for their turn.
    pub(crate) fn next_tick(&self) -> Option<(IpAddr, bool)> {
        self.evening.live.as_ref().map(|live| (live.last_editor.unwrap_or(self.payer), live.is_costly()))
    }

    pub(crate) fn has_timers(&self) -> bool {
        self.evening.has_timers() || self.audience.is_anyone_behind()
    }

    /// `held` is for someone who has a place here already.
    pub(crate) fn enter(&mut self, held: Option<MemberId>, arrival: &Arrival, out: &mut Outbox) -> MemberId {
        let member = held.unwrap_or_else(|| self.evening.admit(arrival, out));
        out.send(arrival.recipient, &ServerMessage::Entered { code: self.code, member });
        self.audience.connect(member, arrival);
        self.evening.connect(member, arrival, out);
        member
    }

    /// Only between matches, since a client takes a new code for a new room.
    pub(crate) fn check_new_code(&self, id: MemberId, now: Duration) -> Result<(), Notice> {
        if !self.evening.party.leads(id) {
            Err(Code::NotLeader.into())
        } else if self.is_live() || !self.new_codes.has_room(1, NEW_CODES, now) {
            Err(Code::NotNow.into())
        } else {
            Ok(())
        }
    }

    /// At its leader's word. Nobody can see a screen to kick it, so all but the host's are shut out with the old code.
    pub(crate) fn renew_code(&mut self, code: RoomCode, out: &mut Outbox) {
        self.new_codes.try_add(1, NEW_CODES, out.now());
        out.departed.extend(self.evening.party.screens.remove_guests());
        self.audience.keep_connected(&self.evening.party);
        self.set_code(code, out);
    }

    pub(crate) fn set_code(&mut self, code: RoomCode, out: &mut Outbox) {
        (self.code, self.evening.changed) = (code, true);
        self.audience.enter_again(code, out);
    }

    pub(crate) fn obey(
        &mut self,
        id: MemberId,
        request: ClientMessage,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        match (request, &mut self.evening.live) {
            (ClientMessage::Input { seat, buttons, tick, seen }, live) => {
                seen.into_iter().for_each(|seen| self.audience.acknowledge(id, seen));
                if let Some(live) = live.as_mut().filter(|_| self.evening.party.seating.holds(id, seat)) {
                    self.evening.changed |= live.take_input(seat, buttons, tick, out);
                }
            }
            (ClientMessage::Ack { seen }, _) => self.audience.acknowledge(id, seen),
            (ClientMessage::Command { seat, command }, Some(live))
                if self.evening.party.seating.holds(id, seat) =>
            {
                live.take_command(seat, &command, self.evening.party.leads(id), out)?;
            }
            (ClientMessage::Command { .. }, _) => return Err(Code::NotNow.into()),
            (request, _) => {
                self.evening.rearrange(id, request, out)?;
                self.evening.changed = true;
            }
        }
        Ok(())
    }

    /// Its inputs are only those that are new.
    pub(crate) fn take_report(&mut self, id: MemberId, report: &Report, is_datagram: bool, out: &mut Outbox) {
        let Some(live) = self.evening.live.as_mut().filter(|live| live.round == report.arrivals.round) else {
            return;
        };
        self.audience.acknowledge(id, report.arrivals.newest());
        for input in report.inputs.iter().filter(|input| self.evening.party.seating.holds(id, input.seat)) {
            self.evening.changed |= live.take_input(input.seat, input.buttons, input.tick, out);
        }
        if is_datagram {
            self.audience.take_datagram(id, report, out);
        }
    }

    /// Plays one tick and sends it.
    pub(crate) fn tick(&mut self, every_tick: bool, out: &mut Outbox) {
        let Some(live) = &mut self.evening.live else { return };
        debug_assert!(live.has_followed(&self.evening.party), "the party has changed since the room settled");
        let (phase, is_news, missed) = (live.phase(), live.tick(out), live.missed_player(out.now()));
        self.is_unsaved |= live.is_time_to_keep_work();
        if let Some(missed) = missed {
            self.evening.go_away(missed, out);
            self.evening.follow_party(out.now());
        }
        let Some(live) = &mut self.evening.live else { return };
        self.evening.changed |= live.phase() != phase;
        self.audience.publish_tick(
            live,
            is_news || every_tick || missed.is_some(),
            &self.evening.party.seating,
            out,
        );
        if let Some(outcome) = live.outcome() {
            self.evening.finish(&outcome, None, out.now());
        }
    }

    pub(crate) fn check_timers(&mut self, out: &mut Outbox) {
        self.evening.check_timers(out);
        self.evening.changed |= self.evening.countdown(out.now()) != self.countdown_told;
        // With a change still to settle, the view that is at hand is out of date.
        if !self.evening.changed {
            self.audience.catch_up(out);
        }
    }

    /// Draws the consequences of whatever has just changed, and tells everyone.
    pub(crate) fn settle(&mut self, out: &mut Outbox) {
        if self.evening.changed {
            self.evening.settle(out);
            if self.is_deserted() {
                self.send_screens_away(out);
            }
            (self.is_unsaved, self.countdown_told) = (true, self.evening.countdown(out.now()));
            let party @ Party { members, .. } = &self.evening.party;
            self.payer =
                members.leader().and_then(|id| members.get(id)).map_or(self.payer, |leader| leader.address);
            self.audience.publish_view(view::for_members(self, out.now()), party, out);
        }
    }

    /// Sends everyone back to the lobby after a panic. Trusts none of the room's state but who is in it.
    pub(crate) fn evacuate(&mut self, out: &mut Outbox) {
        out.broadcast(
            self.evening.party.recipients(),
            Delivery::Reply,
            &ServerMessage::Notice(Code::RoomFailed.into()),
        );
        out.departed
            .extend(std::mem::take(&mut self.evening.party.members).iter().map(|(_, member)| member.player));
        self.send_screens_away(out);
    }

    /// To the lobby.
    fn send_screens_away(&mut self, out: &mut Outbox) {
        out.departed.extend(self.evening.party.screens.remove_all());
        self.audience.keep_connected(&self.evening.party);
    }
}
