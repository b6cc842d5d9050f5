//! People arriving, taking and giving up seats, dropping out, coming back and leaving.

use std::time::Duration;

use arcade_protocol::{Code, Contest, MemberId, Name, Notice, ServerMessage};

use super::cup::MAX_ENTRANTS;
use super::members::Member;
use super::seating::Occupant;
use super::tournament::ENTRANTS;
use super::{Arrival, Autostart, Plan, Room};
use crate::outbox::Outbox;

impl Room {
    /// Whether someone who asks for any game of `plan` with its options should be put here.
    pub(crate) fn suits(&self, plan: &Plan, people: u8) -> bool {
        !self.is_private()
            && self.plays(plan)
            && self.free_seats() >= usize::from(people).clamp(1, self.seating.seats().len())
            && plan.given.iter().all(|(name, value)| self.plan.setup.text(name) == value)
            && self.members.iter().any(|(_, member)| !member.is_away())
    }

    pub(crate) fn can_be_shown_by(&self, arrival: &Arrival) -> bool {
        arrival.abilities.can_show(self.plan.rules)
    }

    pub(crate) fn check_arrival(&self, arrival: &Arrival, spectator_limit: u32) -> Result<(), Notice> {
        if self.members.keeps_out(arrival) {
            return Err(Code::Kicked.into());
        }
        if !self.would_seat(arrival) && !self.is_empty() && self.spectators() >= spectator_limit {
            return Err(Code::RoomFull.with("limit", spectator_limit));
        }
        Ok(())
    }

    /// A client that cannot show the game comes in without a seat. The view names the game and its layout,
    /// and that is how a client of any release knows to say that it needs an update.
    pub(crate) fn admit(&mut self, arrival: Arrival, out: &mut Outbox) -> MemberId {
        if !self.private {
            self.drop_private_result();
        }
        let id = self.members.admit(&arrival);
        self.announce(Code::Joined, id, out);
        if !self.is_live() && self.would_seat(&arrival) {
            self.autostart.shift(Autostart::Spent, Autostart::Armed);
        }
        let (recipient, misses_round) =
            (arrival.recipient, self.in_cup() && self.is_live() && !self.can_be_shown_by(&arrival));
        self.connect(id, arrival, out);
        if misses_round {
            // Their view has another game in this one's place, so that they stay for the next round.
            out.send(
                recipient,
                &ServerMessage::Refused(Code::NeedsUpdate.with("game", self.plan.rules.info.name)),
            );
        }
        id
    }

    pub(crate) fn reconnect(
        &mut self,
        now: Duration,
        id: MemberId,
        arrival: Arrival,
        out: &mut Outbox,
    ) -> MemberId {
        // They may be back from elsewhere, or with another version of arcade.
        if let Some(member) = self.members.get_mut(id) {
            (member.abilities, member.address) = (arrival.abilities.clone(), arrival.recipient.address);
            (member.is_host, member.is_program) = (arrival.is_host, member.is_program || arrival.is_program);
        }
        self.connect(id, arrival, out);
        self.come_back(now, id, out);
        self.stand_those_who_cannot_show(out);
        id
    }

    pub(crate) fn disconnect(&mut self, now: Duration, id: MemberId, out: &mut Outbox) {
        self.audience.disconnect(id);
        if self.has_place_to_hold(id) { self.go_away(now, id, out) } else { self.remove(id, out) }
    }

    pub(crate) fn go_away(&mut self, now: Duration, id: MemberId, out: &mut Outbox) {
        self.live.iter_mut().for_each(|live| live.end_doubt(id, true));
        let is_last = self.members.iter().all(|(other, member)| other == id || member.is_away());
        if self.has_place_to_hold(id) && self.members.get_mut(id).is_some_and(|it| it.go_away(now, is_last)) {
            self.release_buttons(id);
            // The host's link is within this process, and ends only when they stop.
            self.announce(if self.is_host(id) { Code::HostLeft } else { Code::Away }, id, out);
            self.changed = true;
        }
    }

    /// They were last heard at `heard`, and would be away by now on a link that loses nothing.
    pub(crate) fn doubt(&mut self, id: MemberId, heard: Duration) {
        self.live.iter_mut().for_each(|live| live.doubt(id, heard));
    }

    pub(crate) fn come_back(&mut self, now: Duration, id: MemberId, out: &mut Outbox) {
        self.live.iter_mut().for_each(|live| live.end_doubt(id, false));
        if self.members.get_mut(id).is_some_and(|member| member.come_back(now)) {
            self.announce(Code::Back, id, out);
            self.changed = true;
        }
    }

    pub(crate) fn remove(&mut self, id: MemberId, out: &mut Outbox) {
        self.audience.disconnect(id);
        if !self.needs_stand_in(id) || self.winner_without(id).is_some() {
            self.announce(Code::Left, id, out);
        }
        self.stand(id, out);
        out.departed.extend(self.members.remove(id).map(|member| member.player));
        if self.members.leader() == Some(id) {
            self.pass_leadership(out);
        }
    }

    pub(crate) fn rename(&mut self, id: MemberId, name: Name) {
        self.tournament.iter_mut().for_each(|tournament| tournament.rename(id, &name));
        if let Some(member) = self.members.get_mut(id) {
            member.name = name;
            self.changed = true;
        }
    }

    pub(crate) fn has_timers(&self) -> bool {
        self.hold().is_some()
            || self.waiting_since.is_some()
            || self.is_cup_running()
            || self.audience.is_anyone_behind()
            || self.members.iter().any(|(_, member)| member.is_away())
    }

    pub(crate) fn check_timers(&mut self, now: Duration, out: &mut Outbox) {
        let overdue = self.members.overdue(now);
        // With both gone, nobody has stayed to win.
        if !overdue.is_empty() && !self.seating.seated().any(|id| self.members.is_here(id)) {
            self.unrate();
        }
        for id in overdue {
            match self.members.get_mut(id) {
                // Silent but still connected, like a suspended terminal: they wake up in the stands.
                Some(member) if self.audience.recipient(id).is_some() => {
                    member.stop_awaiting();
                    self.stand(id, out);
                    if self.members.leader() == Some(id) {
                        self.pass_leadership(out);
                    }
                }
                _ => self.remove(id, out),
            }
        }
        self.update_hold(now);
        self.time_wait(now, out);
        self.changed |= self.is_stage_over(now) || self.countdown(now) != self.countdown_told;
        // With a change still to settle, the view that is at hand is out of date.
        if !self.changed {
            self.audience.catch_up(out);
        }
    }

    /// Joins the queue, or takes over from a bot in mid-match.
    pub(super) fn sit(&mut self, id: MemberId) -> Result<(), Notice> {
        if !self.line_up(id) {
            return Err(Code::NeedsUpdate.with("game", self.plan.rules.info.name));
        }
        if let (false, Some(live)) = (self.in_cup(), &mut self.live) {
            live.hand_over(&self.seating.take_over_from_bot(id));
        }
        Ok(())
    }

    /// Gives up seat, place in the queue and place in a tournament. A rated match is lost, and no other is left a
    /// player short.
    pub(super) fn stand(&mut self, id: MemberId, out: &mut Outbox) {
        let was_in_tournament = self.in_tournament();
        self.changed = true;
        self.concede(id, out);
        self.cup.iter_mut().for_each(|cup| cup.ballot.withdraw(id));
        if self.is_live() && self.seating.is_seated(id) {
            self.members.leave_match(id);
            self.live.iter_mut().for_each(|live| live.end_doubt(id, false));
            self.unrate();
        }
        self.seating.leave_queue(id);
        if let Some(member) = self.members.get_mut(id) {
            member.ready = false;
        }
        if was_in_tournament {
            return self.withdraw(id);
        }
        let needs_stand_in = self.needs_stand_in(id);
        if needs_stand_in {
            self.announce(Code::BotTookOver, id, out);
        }
        self.release_buttons(id);
        self.seating.vacate(id, if needs_stand_in { Occupant::Bot } else { Occupant::Empty });
    }

    /// In a cup they keep their place in it, for the rounds that they can show.
    pub(super) fn stand_those_who_cannot_show(&mut self, out: &mut Outbox) {
        let cannot_show = |&id: &MemberId| {
            self.members.get(id).is_some_and(|member| !member.abilities.can_show(self.plan.rules))
                && (!self.in_cup() || self.needs_stand_in(id))
        };
        for id in self.seating.players().filter(cannot_show).collect::<Vec<_>>() {
            self.stand(id, out);
        }
    }

    pub(super) fn relieve_caretaker(&mut self, out: &mut Outbox) {
        if self.members.is_led_by_caretaker() && self.seating.players().next().is_some() {
            self.pass_leadership(out);
        }
    }

    /// Once each, and again if they ask again.
    pub(super) fn tell_those_left_out(&mut self, out: &mut Outbox) {
        let why = match &self.tournament {
            _ if self.in_cup() => Code::CupFull.with("limit", MAX_ENTRANTS),
            Some(_) if self.in_tournament() => Code::TournamentClosed.with("limit", ENTRANTS.end()),
            _ => return,
        };
        let has_place = |id| match &self.tournament {
            Some(tournament) => tournament.has(id),
            None => self.seating.people_of(id).all(|person| self.is_entered(person)),
        };
        for (id, is_left_out) in Vec::from_iter(self.seating.players().map(|id| (id, !has_place(id)))) {
            if let (Some(member), Some(recipient)) = (self.members.get_mut(id), self.audience.recipient(id))
                && !std::mem::replace(&mut member.is_left_out, is_left_out)
                && is_left_out
            {
                out.send(recipient, &ServerMessage::Notice(why.clone()));
            }
        }
    }

    pub(super) fn is_host(&self, id: MemberId) -> bool {
        self.members.get(id).is_some_and(|member| member.is_host)
    }

    /// With the podium or the final table that it led to.
    fn drop_private_result(&mut self) {
        if std::mem::take(&mut self.is_result_private) {
            self.result = None;
            self.drop_finished_tables();
        }
    }

    fn connect(&mut self, id: MemberId, arrival: Arrival, out: &mut Outbox) {
        out.send(arrival.recipient, &ServerMessage::Entered { code: self.code, member: id });
        self.audience.connect(id, arrival.recipient, arrival.abilities, self.plan.rules);
        if arrival.people > 0 {
            self.line_up(id);
        }
        self.changed = true;
    }

    /// The only way to a seat. Says whether they may have one.
    fn line_up(&mut self, id: MemberId) -> bool {
        if self.is_live() && !self.seating.is_seated(id) {
            self.members.enter_match(id);
        }
        self.members.get_mut(id).into_iter().for_each(|member| member.is_left_out = false);
        let may = |member: &&Member| member.abilities.can_show(self.plan.rules) || self.in_cup();
        let Some(member) = self.members.get(id).filter(may) else { return false };
        self.seating.line_up(id, member.people);
        self.tournament
            .iter_mut()
            .for_each(|tournament| tournament.enter_late(id, member.player, member.name.clone()));
        true
    }

    /// Their remaining matches go to their opponents.
    fn withdraw(&mut self, id: MemberId) {
        self.tournament.iter_mut().for_each(|tournament| tournament.withdraw(id));
        if self.seating.is_seated(id) {
            self.seat_next_fixture();
        }
    }

    fn would_seat(&self, arrival: &Arrival) -> bool {
        arrival.people > 0 && self.free_seats() > 0 && self.can_be_shown_by(arrival)
    }

    /// Whether a match would be a player short without them.
    fn needs_stand_in(&self, id: MemberId) -> bool {
        self.is_live() && self.seating.is_seated(id) && self.plan.contest != Contest::FreePlay
    }

    fn has_place_to_hold(&self, id: MemberId) -> bool {
        self.seating.plays(id) || self.members.leader() == Some(id)
    }

    fn release_buttons(&mut self, id: MemberId) {
        if let Some(live) = &mut self.live {
            self.seating.seats_of(id).for_each(|seat| live.release(seat));
        }
    }

    fn pass_leadership(&mut self, out: &mut Outbox) {
        if let Some(heir) = self.members.pass_leadership(self.in_cup(), |id| self.seating.plays(id)) {
            self.leader_active_at = out.now();
            self.announce(Code::NewLeader, heir, out);
        }
    }
}
