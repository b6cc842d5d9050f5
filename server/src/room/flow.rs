//! The course of a match: start, pauses, ticks and the result.

use std::time::Duration;

use arcade_protocol::{
    Code, Contest, Hold, MatchResult, MemberId, Notice, Outcome, Phase, PlayerResult, Saving, Seat, Seed,
    ServerMessage, TICKS_PER_SECOND,
};

use super::live::{Hand, Live, Pause};
use super::presence::{PAUSES_PER_MATCH, SEAT_HELD_FOR};
use super::{Autostart, Occupant, Room};
use crate::outbox::Outbox;
use crate::store::{Entry, Errand, Record};

const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// Someone who plays alone knows when they press the key, and needs less warning.
const LONE_RESUME_TICKS: u32 = TICKS_PER_SECOND;
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

impl Room {
    /// Plays one tick and sends it. Returns how many snapshots that took.
    pub(crate) fn tick(&mut self, every_tick: bool, out: &mut Outbox) -> u64 {
        let hands: [Hand; Seat::MAX] = std::array::from_fn(|seat| self.hand(seat));
        let Some(live) = &mut self.live else { return 0 };
        let phase = live.phase();
        let is_news = live.tick(&hands) || every_tick;
        self.changed |= live.phase() != phase;
        let outcome = live.outcome();
        let sent = self.publish_tick(is_news, outcome.is_some(), out);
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
            out.broadcast(self.lines(), &ServerMessage::Notice(why));
        }
    }

    /// Whether play is going on that would stop if this member were away.
    pub(crate) fn would_wait_for(&self, id: MemberId) -> bool {
        let has_patience = self.members.get(&id).is_some_and(|member| !member.patience.is_zero());
        self.phase() == Phase::Playing && self.is_seated(id) && has_patience && self.waits_for_absentees()
    }

    pub(super) fn hand(&self, seat: usize) -> Hand {
        let is_away = |id| self.members.get(id).is_none_or(|member| member.absence.is_some());
        match self.seats.get(seat) {
            Some(Occupant::Bot) => Hand::Bot,
            // A bot would only scribble on a board that has no goal.
            Some(Occupant::Member(id) | Occupant::Partner(id))
                if is_away(id) && self.plan.contest() != Contest::FreePlay =>
            {
                Hand::Bot
            }
            _ => Hand::Person,
        }
    }

    pub(super) fn start_if_ready(&mut self) {
        let seated: Vec<_> = self.seated().filter_map(|id| self.members.get(&id)).collect();
        let all_here = !seated.is_empty() && seated.iter().all(|member| member.absence.is_none());
        let is_full =
            self.autostart == Autostart::Armed && self.seats.iter().all(|seat| seat.member().is_some());
        if !self.is_live() && all_here && (is_full || seated.iter().all(|member| member.ready)) {
            // With too few players the room simply goes on waiting.
            let _ = self.start(false);
        }
    }

    pub(super) fn start(&mut self, with_bots: bool) -> Result<(), Notice> {
        if with_bots {
            self.seats
                .iter_mut()
                .filter(|seat| **seat == Occupant::Empty)
                .for_each(|seat| *seat = Occupant::Bot);
        }
        let fewest = *self.plan.rules.info.seats.start();
        if self.seats.iter().filter(|&&seat| seat != Occupant::Empty).count() < fewest.into() {
            return Err(Code::NeedsPlayers.with("count", fewest));
        }
        if self.plan.contest() != Contest::FreePlay {
            self.seats.retain(|&seat| seat != Occupant::Empty);
        }
        self.round += 1;
        let setup = self.plan.setup.with_seats(self.seats.len());
        self.live =
            Some(Live::new(self.plan.rules, setup, self.round, COUNTDOWN_TICKS, Seed(self.dice.bytes())));
        self.result = None;
        self.tournament.take_if(|tournament| tournament.is_over());
        self.autostart.shift(Autostart::Armed, Autostart::Spent);
        for member in self.members.values_mut() {
            (member.ready, member.pauses, member.patience) = (false, PAUSES_PER_MATCH, SEAT_HELD_FOR);
            member.feed.iter_mut().for_each(|feed| feed.restart(self.plan.rules));
        }
        Ok(())
    }

    /// Pauses are rationed only when they hold somebody else up.
    pub(super) fn pause(&mut self, now: Duration, id: MemberId) -> Result<(), Notice> {
        let (allowed, rationed) = (self.is_in_charge(id), self.seated().count() > 1);
        let live = self.live.as_mut().filter(|_| allowed).ok_or(Code::NotNow)?;
        let member = self.members.get_mut(&id).ok_or(Code::NotNow)?;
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
        let is_alone = self.is_in_charge(id) && self.seated().all(|seated| seated == id);
        let leads_free_play = self.leader == Some(id) && self.plan.contest() == Contest::FreePlay;
        if !self.is_live() || !(is_alone || leads_free_play) {
            return Err(Code::NotNow.into());
        }
        self.announce(Code::MatchEnded, id, out);
        self.clear_table();
        self.seats.iter_mut().filter(|seat| **seat == Occupant::Bot).for_each(|seat| *seat = Occupant::Empty);
        Ok(())
    }

    /// Stops or restarts the match according to who is away and who asked for a pause.
    pub(super) fn update_hold(&mut self, now: Duration) {
        let seconds = |until: Duration| until.saturating_sub(now).as_millis().div_ceil(1000) as u32;
        let waits = self.waits_for_absentees();
        let awaited =
            self.seated().filter(|_| waits).filter_map(|id| self.members.get(&id)).find_map(|member| {
                let until = member.absence?.awaited_until;
                (now < until).then(|| Hold {
                    by: member.who.name.clone(),
                    away: true,
                    seconds: Some(seconds(until)),
                })
            });
        let countdown = if self.seated().count() > 1 { COUNTDOWN_TICKS } else { LONE_RESUME_TICKS };
        // A pause ends when its time is up, and when whoever asked for it leaves the match.
        let pause = self.live.as_ref().and_then(|live| live.pause);
        let pause =
            pause.filter(|pause| self.is_in_charge(pause.by) && pause.until.is_none_or(|until| now < until));
        let asked = pause.and_then(|pause| {
            let by = self.members.get(&pause.by)?.who.name.clone();
            Some(Hold { by, away: false, seconds: pause.until.map(seconds) })
        });
        let hold = awaited.or(asked).filter(|_| self.is_live());
        if let Some(live) = &mut self.live {
            live.pause = pause;
            if hold.is_some() { live.stop() } else { live.run_after(countdown) }
        }
        self.changed |= hold != self.hold;
        self.hold = hold;
    }

    pub(super) fn release_buttons(&mut self, id: MemberId) {
        let Some(live) = &mut self.live else { return };
        let seats = Seat::all(self.seats.len()).zip(&self.seats);
        seats.filter(|(_, occupant)| occupant.member() == Some(id)).for_each(|(seat, _)| live.release(seat));
    }

    pub(super) fn clear_table(&mut self) -> Option<Live> {
        self.changed = true;
        if !self.in_tournament() {
            self.seats.resize(self.plan.setup.seats().max(self.seats.len()), Occupant::Empty);
        }
        self.live.take()
    }

    fn waits_for_absentees(&self) -> bool {
        self.seats.len() <= 2 && self.plan.contest() != Contest::FreePlay
    }

    /// Players are; spectators are not, unless they lead a match of bots.
    fn is_in_charge(&self, id: MemberId) -> bool {
        self.is_seated(id) || (self.leader == Some(id) && self.seated().next().is_none())
    }

    fn finish(&mut self, outcome: &Outcome, out: &mut Outbox) {
        let Some(live) = self.clear_table() else { return };
        let scores = live.scores();
        let entry = |(seat, &score): (Seat, &i32)| {
            let occupant = *self.seats.get(seat.index())?;
            let (bot, won) = (occupant == Occupant::Bot, outcome.winner == Some(seat));
            let member = occupant.member().filter(|&id| occupant == Occupant::Member(id));
            Some(Entry {
                result: PlayerResult { name: self.name_of(seat)?, score, bot, won },
                player: member.and_then(|id| self.members.get(&id)).map(|member| member.who.player),
                earned: !bot && live.was_mostly_played_by_hand(seat),
            })
        };
        let entries: Vec<_> = Seat::all(scores.len()).zip(&scores).filter_map(entry).collect();

        for entry in &entries {
            let Some(player) = entry.player else { continue };
            let evening = self.evening.entry(player).or_default();
            evening.played += 1;
            evening.won += u32::from(entry.result.won);
            // One point for playing, and one for each player outscored.
            evening.points += 1 + scores.iter().filter(|&&score| score < entry.result.score).count() as u32;
        }
        let players: Vec<_> = entries.iter().map(|entry| entry.result.clone()).collect();
        let summary: Vec<_> = players.iter().map(|player| (player.name.as_str(), player.score)).collect();
        tracing::info!(room = self.log_name(), game = self.plan.rules.info.name, result = ?summary, "match finished");
        self.result = Some(MatchResult { players, saving: Saving::Pending });

        let (info, options) = (&self.plan.rules.info, live.setup.options().clone());
        let record = Record {
            game: info.name,
            options,
            has_ratings: info.rated,
            had_stand_ins: live.had_stand_ins(),
            entries,
        };
        out.errands.push_back(Errand::Save { room: self.code, round: self.round, record });
        if self.in_tournament() { self.record_fixture(&scores) } else { self.rotate(&scores, outcome.winner) }
    }
}
