//! The course of a match: start, pauses, ticks and the result.

use std::time::Duration;

use arcade_protocol::{
    Code, Contest, Hold, MatchResult, MemberId, Notice, Outcome, Phase, PlayerResult, Saving, Seat, Seed,
    ServerMessage, TICKS_PER_SECOND,
};

use super::live::{Hand, Live, Pause};
use super::members::Member;
use super::seating::Occupant;
use super::tournament::Tournament;
use super::{Autostart, Room};
use crate::budget::price;
use crate::errand::{Board, FinishedMatch, Participant};
use crate::outbox::{Delivery, Outbox};

const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// Someone who plays alone knows when they press the key, and needs less warning.
const LONE_RESUME_TICKS: u32 = TICKS_PER_SECOND;
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

impl Room {
    /// Of the next tick, without sending it, which those who get it pay for. `None` between matches.
    pub(crate) fn tick_work(&self) -> Option<Duration> {
        self.live.as_ref().map(|live| live.tick_work(&self.hands))
    }

    /// Plays one tick and sends it. Returns how many snapshots that took.
    pub(crate) fn tick(&mut self, every_tick: bool, out: &mut Outbox) -> u64 {
        debug_assert!(Seat::all(Seat::MAX).all(|seat| self.hands[seat.index()] == self.hand(seat)));
        let Some(live) = &mut self.live else { return 0 };
        let phase = live.phase();
        let is_news = live.tick(&self.hands) || every_tick;
        self.changed |= live.phase() != phase;
        let outcome = live.outcome();
        let sent = self.audience.publish_tick(live, is_news, &self.seating, out);
        if let Some(outcome) = outcome {
            self.finish(&outcome, out);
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
        Some((self.round, Board::new(self.plan.rules.info.name, live.setup.options(), self.is_team(live))))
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

    pub(super) fn start_if_ready(&mut self, out: &mut Outbox) {
        let seated: Vec<_> = self.seating.seated().filter_map(|id| self.members.get(id)).collect();
        let all_here = !seated.is_empty() && seated.iter().all(|member| !member.is_away());
        let is_full = self.autostart == Autostart::Armed
            && self.seating.seats().iter().all(|seat| seat.member().is_some());
        if !self.is_live() && all_here && (is_full || seated.iter().all(|member| member.ready)) {
            // With too few players the room simply goes on waiting.
            let _ = self.start(false, out);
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
        let live = self.live.insert(Live::new(self.plan.rules, setup, self.round, COUNTDOWN_TICKS, seed));
        live.is_private = self.private;
        // The bulk is packed once to learn that there is one, and again to be sent.
        out.add_work(price::SET_UP + 2 * live.bulk_work());
        self.result = None;
        self.tournament.take_if(|tournament| tournament.is_over());
        self.autostart.shift(Autostart::Armed, Autostart::Spent);
        self.members.begin_match();
        self.audience.begin_match(self.plan.rules);
        Ok(())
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
        if !self.is_live() || !(is_alone || leads_free_play) {
            return Err(Code::NotNow.into());
        }
        self.announce(Code::MatchEnded, id, out);
        self.end_match();
        self.seating.replace_all(Occupant::Bot, Occupant::Empty);
        Ok(())
    }

    /// Stops or restarts the match according to who is away and who asked for a pause.
    pub(super) fn update_hold(&mut self, now: Duration) {
        let seconds = |until: Duration| until.saturating_sub(now).as_millis().div_ceil(1000) as u32;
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

    pub(super) fn end_match(&mut self) -> Option<Live> {
        self.changed = true;
        if !self.in_tournament() {
            self.seating.add_seats_up_to(self.plan.setup.seats());
        }
        self.live.take()
    }

    fn is_team(&self, live: &Live) -> bool {
        self.plan.contest == Contest::Together && live.setup.seats() > 1
    }

    fn waits_for_absentees(&self) -> bool {
        self.seating.seats().len() <= 2 && self.plan.contest != Contest::FreePlay
    }

    /// Players are; spectators are not, unless they lead a match of bots.
    fn is_in_charge(&self, id: MemberId) -> bool {
        self.seating.is_seated(id)
            || (self.members.leader() == Some(id) && self.seating.seated().next().is_none())
    }

    fn finish(&mut self, outcome: &Outcome, out: &mut Outbox) {
        let Some(live) = self.end_match() else { return };
        let scores = live.tally();
        let participant = |(seat, &score): (Seat, &i32)| {
            let occupant = self.seating.occupant(seat);
            let (bot, won) = (occupant == Occupant::Bot, outcome.winner == Some(seat));
            let member = occupant.member().filter(|&id| occupant == Occupant::Member(id));
            Some(Participant {
                result: PlayerResult { name: self.name_of(seat)?, score, bot, won },
                player: member.and_then(|id| self.members.get(id)).map(|member| member.player),
                earned: !bot && !live.has_own_terms && live.was_mostly_played_by_hand(seat),
            })
        };
        let participants: Vec<_> = Seat::all(scores.len()).zip(&scores).filter_map(participant).collect();

        self.evening.tidy(self.members.iter().map(|(_, member)| member.player));
        self.evening.add(&participants, &scores);
        let players: Vec<_> = participants.iter().map(|participant| participant.result.clone()).collect();
        self.result = Some(MatchResult { players, saving: Saving::Pending });
        self.is_result_private = live.is_private;

        let (info, options) = (&self.plan.rules.info, live.setup.options().clone());
        let finished = FinishedMatch {
            game: info.name,
            options,
            has_ratings: info.rated,
            is_team: self.is_team(&live),
            had_stand_ins: live.had_stand_ins(),
            is_private: live.is_private,
            participants,
        };
        out.finished = Some((self.round, finished));
        match self.tournament.as_mut().filter(|tournament| !tournament.is_over()) {
            Some(tournament) => {
                tournament.record_scores(&scores);
                self.seat_next_fixture();
            }
            None => self.seating.rotate(&scores, outcome.winner),
        }
    }
}
