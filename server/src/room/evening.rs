//! A room's party, its programme and the match that is on, kept in step as people come, go and ask for things.

use std::time::Duration;

use arcade_protocol::{ClientMessage, Code, Contest, MemberId, Name, Notice, Outcome, Saving, ServerMessage};

use super::countdown::seconds_until;
use super::finish::Finish;
use super::live::Live;
use super::members::Arrival;
use super::occupant::Occupant;
use super::party::{Autostart, Party};
use super::programme::{Order, Programme};
use crate::identity::{PlayerId, RoomId};
use crate::outbox::{Delivery, Outbox};
use crate::store::errand::FinishedMatch;

pub(crate) struct Evening {
    pub(super) party: Party,
    /// Large, and no tick needs it.
    pub(super) programme: Box<Programme>,
    pub(super) live: Option<Live>,
    pub(super) private: bool,
    /// How often it has been made private.
    pub(crate) closings: u32,
    /// Set by anything that changes the room's view.
    pub(super) changed: bool,
    /// For the hub to take.
    pub(crate) finished: Option<Box<FinishedMatch>>,
    room: RoomId,
}

impl Evening {
    pub(super) fn new(room: RoomId, party: Party, programme: Programme, private: bool) -> Self {
        let programme = Box::new(programme);
        Self { party, programme, live: None, private, closings: 0, changed: true, finished: None, room }
    }

    pub(super) fn admit(&mut self, arrival: &Arrival, out: &mut Outbox) -> MemberId {
        if !self.private {
            self.programme.drop_private_result();
        }
        if arrival.is_screen {
            return self.party.screens.add(arrival);
        }
        let id = self.party.members.admit(arrival);
        self.party.announce(Code::Joined, id, out);
        if self.live.is_none() && self.would_seat(arrival) {
            self.party.autostart.shift(Autostart::Spent, Autostart::Armed);
        }
        id
    }

    /// For a newcomer, and for someone whose place was held.
    pub(super) fn connect(&mut self, id: MemberId, arrival: &Arrival, out: &mut Outbox) {
        self.party.members.connect(id, arrival);
        if arrival.people > 0 {
            self.line_up(id);
        }
        self.come_back(id, out);
        self.changed = true;
    }

    pub(crate) fn disconnect(&mut self, id: MemberId, out: &mut Outbox) {
        if !self.party.has_place_to_hold(id) {
            return self.remove(id, out);
        }
        self.hang_up(id);
        self.go_away(id, out);
    }

    /// They were last heard at `heard`, and would be away by now on a link that loses nothing.
    pub(crate) fn doubt(&mut self, id: MemberId, heard: Duration) {
        self.live.iter_mut().for_each(|live| live.doubt(id, heard));
    }

    pub(crate) fn go_away(&mut self, id: MemberId, out: &mut Outbox) {
        self.live.iter_mut().for_each(|live| live.end_doubt(id, true));
        if self.party.has_place_to_hold(id) && self.party.members.go_away(id, out.now()) {
            self.live.iter_mut().for_each(|live| live.release(id, &self.party));
            // The host's link is within this process, and ends only when they stop.
            self.party.announce(
                if self.party.members.is_host(id) { Code::HostLeft } else { Code::Away },
                id,
                out,
            );
            self.changed = true;
        }
    }

    pub(crate) fn come_back(&mut self, id: MemberId, out: &mut Outbox) {
        self.live.iter_mut().for_each(|live| live.end_doubt(id, false));
        if self.party.members.get_mut(id).is_some_and(|member| member.come_back(out.now())) {
            self.party.announce(Code::Back, id, out);
            self.changed = true;
        }
    }

    pub(crate) fn remove(&mut self, id: MemberId, out: &mut Outbox) {
        self.hang_up(id);
        if let Some(screen) = self.party.screens.remove(id) {
            return out.departed.push(screen);
        }
        if !self.needs_stand_in(id) || self.outcome_without(id).is_some() {
            self.party.announce(Code::Left, id, out);
        }
        self.stand(id, out);
        out.departed.extend(self.party.members.remove(id).map(|member| member.player));
        if self.party.leads(id) {
            self.party.pass_lead(out);
        }
        // The host's screen may keep the room open, and the next to come are not to find others' game going on.
        if self.party.members.len() == 0 {
            self.live = None;
            self.programme.start_afresh(&mut self.party);
        }
    }

    pub(crate) fn rename(&mut self, id: MemberId, name: &Name) {
        self.party.members.get_mut(id).into_iter().for_each(|member| member.name = name.clone());
        self.changed = true;
    }

    /// The two are one person.
    pub(crate) fn merge(&mut self, earlier: PlayerId, now: PlayerId) {
        self.programme.points.merge(earlier, now);
        self.programme.cup_mut().into_iter().for_each(|cup| cup.table.merge(earlier, now));
        self.live.iter_mut().for_each(|live| live.lineup.merge(earlier, now));
        self.changed = true;
    }

    /// A failure is told even if the room has moved on from that result.
    pub(crate) fn hear_of_saving(&mut self, round: u32, saving: Saving, out: &mut Outbox) {
        if let Some(result) = self.programme.result.as_mut().filter(|_| round == self.programme.round) {
            (result.saving, self.changed) = (saving, true);
        } else if let Saving::Failed(why) = saving {
            out.broadcast(self.party.recipients(), Delivery::Remark, &ServerMessage::Notice(why));
        }
    }

    pub(super) fn has_timers(&self) -> bool {
        self.live.as_ref().is_some_and(|live| live.pauses.hold.is_some())
            || self.party.waits_until.is_some()
            || self.programme.runs_by_itself()
            || self.party.members.iter().any(|(_, member)| member.is_away())
    }

    pub(super) fn check_timers(&mut self, out: &mut Outbox) {
        let (now, members) = (out.now(), &self.party.members);
        let overdue = members.overdue(now);
        // With both gone, nobody has stayed to win.
        if !overdue.is_empty() && !self.party.seating.seated().any(|id| members.is_here(id)) {
            self.live.iter_mut().for_each(|live| live.is_rated = false);
        }
        for id in overdue {
            // Someone who is silent but still connected, like a suspended terminal, wakes up in the stands.
            let Some(member) = self.party.members.get_mut(id).filter(|member| member.recipient.is_some())
            else {
                self.remove(id, out);
                continue;
            };
            member.stop_awaiting();
            self.stand(id, out);
            if self.party.leads(id) {
                self.party.pass_lead(out);
            }
        }
        self.follow_party(now);
        self.changed |= self.party.time_wait(self.may_wait(), out);
        self.changed |= self.programme.deadline().is_some_and(|deadline| now >= deadline);
    }

    /// Draws the consequences of whatever has just changed.
    pub(super) fn settle(&mut self, out: &mut Outbox) {
        let taken = self.party.seating.fill(self.programme.openings(self.live.is_some()));
        self.party.relieve_caretaker(out);
        self.programme.follow(&mut self.party, out);
        if let Some(live) = &mut self.live {
            live.hand_over(&taken);
        } else {
            let next = self.programme.advance(&mut self.party, out.now());
            self.begin(next);
        }
        self.party.time_wait(self.may_wait(), out);
        self.follow_party(out.now());
        self.changed = false;
    }

    pub(super) fn rearrange(
        &mut self,
        id: MemberId,
        request: ClientMessage,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        let (now, is_live, leads) = (out.now(), self.live.is_some(), self.party.leads(id));
        let Self { party, programme, live, .. } = self;
        if leads {
            party.leader_active_at = now;
        }
        match request {
            ClientMessage::Active => {}
            ClientMessage::Ready { ready } => {
                let may = party.seating.plays(id) && !is_live;
                party.members.get_mut(id).filter(|_| may).ok_or(Code::NotNow)?.ready = ready;
            }
            ClientMessage::Start { bots } => {
                let next = programme.start_on_request(id, bots, is_live, party, out)?;
                self.begin(next);
            }
            ClientMessage::Vote { game, twist } => {
                programme.cup_mut()?.vote(id, &game, twist.as_deref(), party)?
            }
            ClientMessage::Back { seat } => programme.cup_mut()?.back(id, seat, live.as_ref(), party)?,
            ClientMessage::Skip => {
                let is_alone = party.seating.seated().eq([id]);
                live.as_mut().filter(|_| is_alone).ok_or(Code::NotNow)?.skip(out.payer);
            }
            ClientMessage::Lead { member } => party.hand_on_lead(id, member, out)?,
            ClientMessage::Sit => self.sit(id),
            ClientMessage::Stand => self.stand(id, out),
            ClientMessage::End => self.call_off(id, out)?,
            ClientMessage::Pause if !is_live => programme.cup_mut()?.take_break(id, party, now)?,
            ClientMessage::Resume if !is_live && programme.runs_by_itself() => {
                programme.cup_mut()?.go_on(id, party, now)?
            }
            ClientMessage::Pause | ClientMessage::Resume if !party.is_in_charge(id) => {
                return Err(Code::NotNow.into());
            }
            ClientMessage::Pause => live.as_mut().ok_or(Code::NotNow)?.pauses.ask(id, party, now)?,
            // The match may have ended since it was paused, which is nothing to complain of.
            ClientMessage::Resume => live.iter_mut().for_each(|live| live.pauses.resume()),
            _ if !leads => return Err(Code::NotLeader.into()),
            ClientMessage::Kick { member } if member != id => self.kick(id, member, out)?,
            ClientMessage::Private { private } => {
                live.iter_mut().for_each(|live| live.is_private |= private);
                self.closings = self.closings.wrapping_add((private && !self.private).into());
                self.private = private;
            }
            ClientMessage::EndCup => {
                if programme.cup().is_some() {
                    party.announce(Code::CupEnded, id, out);
                    *live = None;
                }
                programme.cancel(|order| matches!(order, Order::Cup(_)), party);
            }
            ClientMessage::CupGames { games } => programme.choose_cup_games(&games, party, now)?,
            ClientMessage::Swap { seats } if !is_live => programme.swap(seats, party)?,
            _ if is_live || programme.runs_by_itself() => return Err(Code::NotNow.into()),
            ClientMessage::Tournament { on: false } => {
                programme.cancel(|order| matches!(order, Order::Tournament(_)), party)
            }
            _ if programme.has_fixtures() => return Err(Code::NotNow.into()),
            ClientMessage::PlanCup { rounds } => programme.plan_cup(rounds, party)?,
            ClientMessage::Cup { rounds } => {
                programme.plan_cup(rounds, party)?;
                programme.start(false, party, now)?;
            }
            ClientMessage::Choose { game, options } => programme.choose(&game, &options, party)?,
            _ if !programme.is_open() => return Err(Code::NotNow.into()),
            ClientMessage::Tournament { on: true } => programme.begin_tournament(party)?,
            ClientMessage::AddBot => party.seating.add_bot().ok_or(Code::NoFreeSeat)?,
            ClientMessage::RemoveBot => party.seating.remove_bot().ok_or(Code::NotNow)?,
            _ => return Err(Code::NotNow.into()),
        }
        Ok(())
    }

    pub(super) fn finish(&mut self, outcome: &Outcome, conceded_by: Option<MemberId>, now: Duration) {
        let Some(live) = self.live.take() else { return };
        let finish = Finish::new(live, &self.party, outcome, conceded_by);
        let cup = self.programme.record(&finish, &mut self.party, now);
        (self.finished, self.changed) = (Some(Box::new(finish.into_record(self.room, cup))), true);
    }

    pub(super) fn follow_party(&mut self, now: Duration) {
        self.changed |= self.live.as_mut().is_some_and(|live| live.follow(&self.party, now));
    }

    /// The seconds that people are shown: of a wait, of a cup's stage, or the last few of its round.
    pub(super) fn countdown(&self, now: Duration) -> Option<u32> {
        let deadline = self.party.waits_until.or(self.programme.deadline());
        deadline.map(|until| seconds_until(until, now)).or_else(|| self.live.as_ref()?.last_seconds())
    }

    pub(super) fn free_seats(&self) -> usize {
        self.party.seating.free_seats(self.programme.openings(self.live.is_some()))
    }

    pub(super) fn would_seat(&self, arrival: &Arrival) -> bool {
        arrival.people > 0 && self.free_seats() > 0
    }

    /// Joins the queue, or takes over from a bot in mid-match.
    fn sit(&mut self, id: MemberId) {
        self.line_up(id);
        if let Some(live) = self.live.as_mut().filter(|_| self.programme.is_open()) {
            live.hand_over(&self.party.seating.take_over_from_bot(id));
        }
    }

    /// The only way to a seat.
    fn line_up(&mut self, id: MemberId) {
        if self.live.is_some() && !self.party.seating.is_seated(id) {
            self.party.members.enter_match(id);
        }
        if let Some(member) = self.party.members.get_mut(id) {
            member.is_left_out = false;
            self.party.seating.line_up(id, member.people);
        }
    }

    /// Gives up seat, place in the queue and fixtures. A rated match is lost, and no other is left a player short.
    fn stand(&mut self, id: MemberId, out: &mut Outbox) {
        let were_fixtures = self.programme.has_fixtures();
        self.concede(id, out.now());
        if let Some(live) = self.live.as_mut().filter(|_| self.party.seating.is_seated(id)) {
            self.party.members.leave_match(id);
            live.end_doubt(id, false);
            live.release(id, &self.party);
            live.is_rated = false;
        }
        self.programme.withdraw(id, were_fixtures, &mut self.party);
        let needs_stand_in = self.needs_stand_in(id);
        if needs_stand_in {
            self.party.announce(Code::BotTookOver, id, out);
        }
        self.party.stand(id, if needs_stand_in { Occupant::Bot } else { Occupant::Empty });
        self.changed = true;
    }

    /// It is no way to win a rated match, nor to get out of one: a leader who kicks their rival concedes.
    fn kick(&mut self, leader: MemberId, id: MemberId, out: &mut Outbox) -> Result<(), Notice> {
        let member = self.party.members.get(id).ok_or(Code::NotNow)?;
        if member.is_host {
            return Err(Code::HostOnly.into());
        }
        member.recipient.into_iter().for_each(|to| out.send(to, &ServerMessage::Notice(Code::Kicked.into())));
        if self.party.seating.is_seated(id) {
            self.concede(leader, out.now());
            self.live.iter_mut().for_each(|live| live.is_rated = false);
        }
        self.party.members.keep_out(id);
        self.remove(id, out);
        Ok(())
    }

    /// Open to someone who is left alone with bots, and to the leader of a game that has no end.
    fn call_off(&mut self, id: MemberId, out: &mut Outbox) -> Result<(), Notice> {
        let Self { party, programme, .. } = self;
        let is_alone = party.is_in_charge(id) && party.seating.seated().all(|seated| seated == id);
        let leads_free_play = party.leads(id) && programme.plan.contest == Contest::FreePlay;
        self.live.take_if(|_| programme.is_open() && (is_alone || leads_free_play)).ok_or(Code::NotNow)?;
        party.announce(Code::MatchEnded, id, out);
        party.seating.add_seats_for(&programme.plan.setup);
        party.seating.replace_all(Occupant::Bot, Occupant::Empty);
        Ok(())
    }

    fn begin(&mut self, next: Option<Live>) {
        if let Some(next) = next {
            self.live.insert(next).is_private = self.private;
        }
    }

    fn concede(&mut self, id: MemberId, now: Duration) {
        if let Some(outcome) = self.outcome_without(id) {
            self.finish(&outcome, Some(id), now);
        }
    }

    /// How the match ends if `id` leaves now. Only a rated match and a fixture end that way.
    fn outcome_without(&self, id: MemberId) -> Option<Outcome> {
        let (seating, is_rated) = (&self.party.seating, self.live.as_ref()?.counts_for_ratings());
        let winner = seating.seats_of(seating.seated().find(|&other| other != id)?).next();
        (seating.is_seated(id) && (is_rated || self.programme.has_fixtures())).then_some(Outcome { winner })
    }

    fn hang_up(&mut self, id: MemberId) {
        self.party.members.get_mut(id).into_iter().for_each(|member| member.recipient = None);
        self.changed = true;
    }

    fn may_wait(&self) -> bool {
        self.live.is_none() && !self.programme.runs_by_itself()
    }

    /// Whether a match would be a player short without them.
    fn needs_stand_in(&self, id: MemberId) -> bool {
        self.party.seating.is_seated(id)
            && self.live.as_ref().is_some_and(|live| live.contest != Contest::FreePlay)
    }
}
