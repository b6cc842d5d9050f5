//! What members may ask of their room.

use std::time::Duration;

use arcade_protocol::codec::Payload;
use arcade_protocol::datagram::Report;
use arcade_protocol::{
    Buttons, ClientMessage, Code, Contest, MemberId, Notice, Options, Seat, ServerMessage, Tick,
};

use super::seating::Occupant;
use super::tournament::{ENTRANTS, Tournament};
use super::{Autostart, Room};
use crate::budget::price;
use crate::outbox::Outbox;

impl Room {
    pub(crate) fn obey(
        &mut self,
        now: Duration,
        id: MemberId,
        request: ClientMessage,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        match request {
            ClientMessage::Input { seat, buttons, tick, seen } => {
                seen.into_iter().for_each(|seen| self.audience.acknowledge(id, seen));
                self.take_input(id, seat, buttons, tick, out);
            }
            ClientMessage::Ack { seen } => self.audience.acknowledge(id, seen),
            ClientMessage::Command { seat, command } => self.command(id, seat, &command, out)?,
            request => {
                self.rearrange(now, id, request, out)?;
                self.changed = true;
            }
        }
        Ok(())
    }

    /// Its inputs are only those that are new.
    pub(crate) fn take_report(&mut self, id: MemberId, report: &Report, is_datagram: bool, out: &mut Outbox) {
        if report.arrivals.round != self.round || !self.is_live() {
            return;
        }
        self.audience.acknowledge(id, report.arrivals.newest());
        for input in &report.inputs {
            self.take_input(id, input.seat, input.buttons, input.tick, out);
        }
        if is_datagram {
            self.audience.take_datagram(id, report, out);
        }
    }

    fn take_input(
        &mut self,
        id: MemberId,
        seat: Seat,
        buttons: Buttons,
        stamp: Option<Tick>,
        out: &mut Outbox,
    ) {
        if let (true, Some(live)) = (self.holds(id, seat), &mut self.live) {
            out.inputs.taken += 1;
            out.inputs.late += u64::from(stamp.is_some_and(|stamp| stamp <= live.tick));
            live.take_input(seat, buttons, stamp);
        }
    }

    fn rearrange(
        &mut self,
        now: Duration,
        id: MemberId,
        request: ClientMessage,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        if self.members.leader() == Some(id) {
            self.leader_active_at = now;
        }
        match request {
            ClientMessage::Active => {}
            ClientMessage::Ready { ready } => self.set_ready(id, ready)?,
            ClientMessage::Start { bots } => self.start_on_request(id, bots, out)?,
            ClientMessage::Vote { game } => self.vote(id, &game)?,
            ClientMessage::Lead { member } => self.hand_on_lead(id, member, out)?,
            ClientMessage::Sit => self.sit(id)?,
            ClientMessage::Stand => self.stand(id, out),
            ClientMessage::Pause => self.pause(now, id)?,
            ClientMessage::Resume => self.resume(id)?,
            ClientMessage::End => self.call_off(id, out)?,
            _ if self.members.leader() != Some(id) => return Err(Code::NotLeader.into()),
            ClientMessage::Kick { member } if member != id => self.kick(id, member, out)?,
            ClientMessage::Private { private } => {
                self.private = private;
                self.live.iter_mut().for_each(|live| live.is_private |= private);
            }
            ClientMessage::EndCup => self.cancel_cup(id, out),
            _ if self.is_live() || self.is_cup_running() => return Err(Code::NotNow.into()),
            ClientMessage::Tournament { on: false } => self.cancel_tournament(),
            _ if self.in_tournament() => return Err(Code::NotNow.into()),
            ClientMessage::PlanCup { rounds } => self.plan_cup(rounds)?,
            ClientMessage::Cup { rounds } => {
                self.plan_cup(rounds)?;
                self.open_vote(out);
            }
            ClientMessage::Choose { game, options } => self.choose(&game, &options, out)?,
            _ if self.in_cup() => return Err(Code::NotNow.into()),
            ClientMessage::Tournament { on: true } => self.begin_tournament()?,
            ClientMessage::AddBot => self.seating.add_bot().ok_or(Code::NoFreeSeat)?,
            ClientMessage::RemoveBot => self.seating.remove_bot().ok_or(Code::NotNow)?,
            _ => return Err(Code::NotNow.into()),
        }
        Ok(())
    }

    fn holds(&self, id: MemberId, seat: Seat) -> bool {
        self.seating.occupant(seat).member() == Some(id)
    }

    fn command(
        &mut self,
        id: MemberId,
        seat: Seat,
        command: &Payload,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        let allowed = self.holds(id, seat);
        let live = self.live.as_mut().filter(|_| allowed).ok_or(Code::NotNow)?;
        let appraisal = live.appraise(command).inspect_err(|_| out.add_work(price::MALFORMED_COMMAND))?;
        // A command is read twice, and for some that is most of the work.
        out.add_work(2 * appraisal.work);
        if appraisal.changes_terms && self.members.leader() != Some(id) {
            return Err(Code::NotLeader.into());
        }
        live.take_command(seat, command, appraisal.work)?;
        live.has_own_terms |= appraisal.changes_terms;
        if self.plan.contest == Contest::FreePlay && !appraisal.work.is_zero() {
            live.last_editor = out.payer();
        }
        Ok(())
    }

    fn choose(&mut self, game: &str, options: &Options, out: &mut Outbox) -> Result<(), Notice> {
        out.add_work(price::SET_UP);
        let plan = self.plan.changed_to(game, options)?;
        let bots = if self.plays(&plan) { self.seating.count(Occupant::Bot) } else { 0 };
        (self.plan, self.result, self.tournament, self.cup) = (plan, None, None, None);
        self.work = None;
        self.stand_those_who_cannot_show(out);
        if options.get("seats").is_none() {
            let setup = &self.plan.setup;
            self.plan.setup = setup.with_seats(setup.seats().max(self.seating.seats_wanted()));
        }
        self.reseat(self.plan.setup.seats(), bots);
        Ok(())
    }

    /// Enters everyone who is seated or queued. They all stay in the queue meanwhile, for afterwards.
    fn begin_tournament(&mut self) -> Result<(), Notice> {
        if self.plan.contest != Contest::Versus {
            return Err(Code::TournamentGame.into());
        }
        let entrant = |id| self.members.get(id).map(|member| (id, member.player, member.name.clone()));
        let entrants: Vec<_> = self.seating.players().filter_map(entrant).collect();
        if !ENTRANTS.contains(&entrants.len()) {
            return Err(Code::TournamentSize.with("min", ENTRANTS.start()).with("max", ENTRANTS.end()));
        }
        self.reseat(2, 0);
        (self.tournament, self.result, self.cup) = (Some(Tournament::new(entrants)), None, None);
        self.seat_next_fixture();
        Ok(())
    }

    fn cancel_tournament(&mut self) {
        if self.tournament.take().is_some_and(|tournament| !tournament.is_over()) {
            self.reseat(self.plan.setup.seats(), 0);
        }
    }

    pub(super) fn reseat(&mut self, count: usize, bots: usize) {
        self.seating.reseat(count, bots);
        self.autostart.shift(Autostart::Armed, Autostart::Spent);
        self.members.clear_ready();
    }

    fn hand_on_lead(&mut self, id: MemberId, heir: MemberId, out: &mut Outbox) -> Result<(), Notice> {
        if self.members.leader() != Some(id) && !self.is_host(id) {
            return Err(Code::NotLeader.into());
        } else if !self.members.is_here(heir) {
            return Err(Code::NotNow.into());
        }
        self.appoint(heir, out);
        Ok(())
    }

    /// It is no way to win a rated match, nor to get out of one: a leader who kicks their rival concedes.
    fn kick(&mut self, leader: MemberId, id: MemberId, out: &mut Outbox) -> Result<(), Notice> {
        if self.members.get(id).ok_or(Code::NotNow)?.is_host {
            return Err(Code::HostOnly.into());
        }
        if self.seating.is_seated(id) {
            self.concede(leader, out);
            self.unrate();
        }
        if let Some(recipient) = self.audience.recipient(id) {
            out.send(recipient, &ServerMessage::Notice(Code::Kicked.into()));
        }
        self.members.keep_out(id);
        self.remove(id, out);
        Ok(())
    }
}
