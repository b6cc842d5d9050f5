//! The course of a match: its start, pauses and ticks.

use std::time::Duration;

use arcade_protocol::evening::CupStage;
use arcade_protocol::{
    Code, Contest, Hold, MemberId, Notice, Phase, Saving, Seat, Seed, ServerMessage, TICKS_PER_SECOND,
};

use super::live::{Hand, Live, Pause};
use super::members::Member;
use super::seating::Occupant;
use super::tournament::Tournament;
use super::{Autostart, Room, seconds_until};
use crate::budget::price;
use crate::errand::Board;
use crate::outbox::{Delivery, Outbox};

const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// Someone who plays alone knows when they press the key, and needs less warning.
const LONE_RESUME_TICKS: u32 = TICKS_PER_SECOND;
const KEEP_WORK_EVERY_TICKS: u32 = 2 * TICKS_PER_SECOND;
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

impl Room {
    /// Of the next tick, without sending it, which those who get it pay for. `None` between matches.
    pub(crate) fn tick_work(&self) -> Option<Duration> {
        self.live.as_ref().map(|live| live.tick_work(&self.hands))
    }

    /// Plays one tick and sends it. Returns how many snapshots that took.
    pub(crate) fn tick(&mut self, every_tick: bool, out: &mut Outbox) -> u64 {
        #[cfg(test)]
        assert!(Seat::all(Seat::MAX).all(|seat| self.hands[seat.index()] == self.hand(seat)));
        let Some(live) = &mut self.live else { return 0 };
        let phase = live.phase();
        let mut is_news = live.tick(&self.hands) || every_tick;
        self.is_unsaved |=
            self.plan.contest == Contest::FreePlay && live.tick.0.is_multiple_of(KEEP_WORK_EVERY_TICKS);
        if let Some(missed) = live.missed_player(out.now()) {
            self.go_away(out.now(), missed, out);
            self.update_hold(out.now());
            is_news = true;
        }
        let Some(live) = &mut self.live else { return 0 };
        self.changed |= live.phase() != phase;
        let outcome = live.outcome();
        let sent = self.audience.publish_tick(live, is_news, &self.seating, out);
        if let Some(outcome) = outcome {
            self.finish(&outcome, None, out);
        }
        sent
    }

    /// A failure is told even if the room has moved on from that result.
    pub(crate) fn saved(&mut self, round: u32, saving: Saving, out: &mut Outbox) {
        if let Some(result) = self.result.as_mut().filter(|_| round == self.round) {
            result.saving = saving;
            self.changed = true;
        } else if let Saving::Failed(why) = saving {
            out.broadcast(self.recipients(), Delivery::Remark, &ServerMessage::Notice(why));
        }
    }

    /// Whether play is going on that would stop if this member were away.
    pub(crate) fn would_wait_for(&self, id: MemberId) -> bool {
        let has_patience = self.members.get(id).is_some_and(Member::would_be_awaited);
        self.phase() == Phase::Playing
            && self.seating.is_seated(id)
            && has_patience
            && self.waits_for_absentees()
    }

    /// The match under way, and the table of high scores that it is played for.
    pub(crate) fn board(&self) -> Option<(u32, Board)> {
        let live = self.live.as_ref()?;
        Some((
            self.round,
            Board::new(self.plan.rules.info.name, live.setup.options()).of_teams(self.is_team(live)),
        ))
    }

    pub(super) fn hand(&self, seat: Seat) -> Hand {
        let is_away = |id| self.members.get(id).is_none_or(Member::is_away);
        match self.seating.occupant(seat) {
            Occupant::Bot => Hand::Bot,
            // A bot would only scribble on a board that has no goal.
            Occupant::Member(id) | Occupant::Partner(id)
                if is_away(id) && self.plan.contest != Contest::FreePlay =>
            {
                Hand::Bot
            }
            _ => Hand::Person,
        }
    }

    pub(super) fn start(&mut self, with_bots: bool, out: &mut Outbox) -> Result<(), Notice> {
        if with_bots {
            self.seating.replace_all(Occupant::Empty, Occupant::Bot);
        }
        let fewest = *self.plan.rules.info.seats.start();
        if self.seating.seats().len() - self.seating.count(Occupant::Empty) < fewest.into() {
            return Err(Code::NeedsPlayers.with("count", fewest));
        }
        if self.plan.contest != Contest::FreePlay {
            self.seating.remove_empty_seats();
        }
        self.round += 1;
        let setup = self.plan.setup.with_seats(self.seating.seats().len());
        let seed = Seed(self.dice.bytes());
        let is_willing = |member: &Member| match member.is_host {
            // A host's room waits for a friend while they are out sending the invite.
            true => member.ready && !member.is_put_back,
            false => member.ready || self.autostart == Autostart::Armed,
        };
        let is_willing = |member: &Member| !member.is_away() && is_willing(member);
        let unwilling = self.seating.seated().filter(|&id| !self.members.get(id).is_some_and(is_willing));
        let unwilling = unwilling.filter_map(|id| self.seating.seats_of(id).next()).collect();
        let is_person = |&id: &MemberId| self.members.get(id).is_some_and(|member| !member.is_program);
        let live = self.live.insert(Live::new(self.plan.rules, setup, self.round, COUNTDOWN_TICKS, seed));
        (live.is_private, live.unwilling) = (self.private, unwilling);
        live.is_rated = self.plan.rules.info.rated && self.seating.seated().filter(is_person).count() == 2;
        self.work.take().into_iter().for_each(|work| live.rebuild(&work));
        // The bulk is packed once to learn that there is one, and again to be sent.
        out.add_work(price::SET_UP + 2 * live.bulk_work());
        (self.result, self.autostart) = (None, Autostart::Never);
        self.follow_lineup();
        self.drop_finished_tables();
        self.members.begin_match();
        self.audience.begin_match(self.plan.rules);
        Ok(())
    }

    pub(super) fn drop_finished_tables(&mut self) {
        self.cup.take_if(|cup| cup.stage() == CupStage::Podium);
        self.tournament.take_if(|tournament| tournament.is_over());
    }

    /// Pauses are rationed only when they hold somebody else up.
    pub(super) fn pause(&mut self, now: Duration, id: MemberId) -> Result<(), Notice> {
        let (allowed, rationed) = (self.is_in_charge(id), self.seating.seated().count() > 1);
        let live = self.live.as_mut().filter(|_| allowed).ok_or(Code::NotNow)?;
        let member = self.members.get_mut(id).ok_or(Code::NotNow)?;
        if live.pause.is_none() {
            member.pauses = member.pauses.checked_sub(rationed.into()).ok_or(Code::NoPausesLeft)?;
            live.pause = Some(Pause { by: id, until: rationed.then_some(now + LONGEST_PAUSE) });
        }
        Ok(())
    }

    /// The match may have ended since it was paused, which is nothing to complain of.
    pub(super) fn resume(&mut self, id: MemberId) -> Result<(), Notice> {
        if !self.is_in_charge(id) {
            return Err(Code::NotNow.into());
        }
        self.live.iter_mut().for_each(|live| live.pause = None);
        Ok(())
    }

    /// Open to someone who is left alone with bots, and to the leader of a game that has no end.
    pub(super) fn call_off(&mut self, id: MemberId, out: &mut Outbox) -> Result<(), Notice> {
        let is_alone = self.is_in_charge(id) && self.seating.seated().all(|seated| seated == id);
        let leads_free_play = self.members.leader() == Some(id) && self.plan.contest == Contest::FreePlay;
        if !self.is_live() || self.in_cup() || !(is_alone || leads_free_play) {
            return Err(Code::NotNow.into());
        }
        self.announce(Code::MatchEnded, id, out);
        self.end_match();
        self.seating.replace_all(Occupant::Bot, Occupant::Empty);
        Ok(())
    }

    /// Stops or restarts the match according to who is away and who asked for a pause.
    pub(super) fn update_hold(&mut self, now: Duration) {
        let seconds = |until| seconds_until(until, now);
        let waits = self.waits_for_absentees();
        let awaited = self.seating.seated().filter(|_| waits).filter_map(|id| self.members.get(id)).find_map(
            |member| {
                let until = member.awaited_until()?;
                (now < until).then(|| Hold {
                    by: member.name.clone(),
                    away: true,
                    seconds: Some(seconds(until)),
                })
            },
        );
        let countdown = if self.seating.seated().count() > 1 { COUNTDOWN_TICKS } else { LONE_RESUME_TICKS };
        // A pause ends when its time is up, and when whoever asked for it leaves the match.
        let pause = self.live.as_ref().and_then(|live| live.pause);
        let pause =
            pause.filter(|pause| self.is_in_charge(pause.by) && pause.until.is_none_or(|until| now < until));
        let asked = pause.and_then(|pause| {
            let by = self.members.get(pause.by)?.name.clone();
            Some(Hold { by, away: false, seconds: pause.until.map(seconds) })
        });
        let Some(live) = &mut self.live else { return };
        let hold = awaited.or(asked);
        if hold.is_some() {
            live.stop()
        } else {
            live.run_after(countdown)
        }
        self.changed |= hold != live.hold;
        (live.pause, live.hold) = (pause, hold);
    }

    pub(super) fn seat_next_fixture(&mut self) {
        self.members.clear_ready();
        self.seating.assign(match self.tournament.as_ref().and_then(Tournament::next_pair) {
            Some(pair) => pair.map(Occupant::Member).to_vec(),
            None => vec![Occupant::Empty; self.plan.setup.seats()],
        });
    }

    fn waits_for_absentees(&self) -> bool {
        self.seating.seats().len() <= 2 && self.plan.contest != Contest::FreePlay
    }

    /// Players are; spectators are not, unless they lead a match of bots.
    fn is_in_charge(&self, id: MemberId) -> bool {
        self.seating.is_seated(id)
            || (self.members.leader() == Some(id) && self.seating.seated().next().is_none())
    }
}
