//! The end of a match: who won, and what that does to the evening, the records and the seats.

use arcade_protocol::{Contest, MatchResult, MemberId, Outcome, PlayerResult, Saving, Seat};

use super::Room;
use super::cup::{Round, Showing};
use super::live::Live;
use super::seating::Occupant;
use crate::errand::{Errand, FinishedMatch, Participant};
use crate::outbox::Outbox;

impl Room {
    /// Ends a rated match as a loss for `id`, if they are in one.
    pub(super) fn concede(&mut self, id: MemberId, out: &mut Outbox) {
        let is_rated = self.live.as_ref().is_some_and(Live::counts_for_ratings) && self.seating.is_seated(id);
        let rival = self.seating.seated().find(|&other| other != id).filter(|_| is_rated);
        if let Some(winner) = rival.and_then(|rival| self.seating.seats_of(rival).next()) {
            self.forfeit = self.members.get(id).map(|member| member.name.clone());
            self.finish(&Outcome { winner: Some(winner) }, out);
        }
    }

    pub(super) fn unrate(&mut self) {
        self.live.iter_mut().for_each(|live| live.is_rated = false);
    }

    pub(super) fn end_match(&mut self) -> Option<Live> {
        self.changed = true;
        if !self.assigns_seats() {
            self.seating.add_seats_up_to(self.plan.setup.seats());
        }
        self.live.take()
    }

    pub(super) fn is_team(&self, live: &Live) -> bool {
        self.plan.contest == Contest::Together && live.setup.seats() > 1
    }

    pub(super) fn finish(&mut self, outcome: &Outcome, out: &mut Outbox) {
        let Some(live) = self.end_match() else { return };
        let scores = live.tally();
        let participant = |(seat, &score): (Seat, &i32)| {
            let occupant = self.seating.occupant(seat);
            let (bot, won) = (occupant == Occupant::Bot, outcome.winner == Some(seat));
            Some(Participant {
                result: PlayerResult { name: self.name_of(seat)?, score, bot, won },
                player: self.entry_of(occupant).and_then(|entry| entry.identity()),
                earned: !bot && !live.has_own_terms && live.was_mostly_played_by_hand(seat),
            })
        };
        let participants: Vec<_> = Seat::all(scores.len()).zip(&scores).filter_map(participant).collect();

        self.evening.tidy(self.members.iter().map(|(_, member)| member.player));
        self.evening.add(&participants, self.plan.contest);
        let players: Vec<_> = participants.iter().map(|participant| participant.result.clone()).collect();
        self.result = Some(MatchResult { players, saving: Saving::Pending });
        self.is_result_private = live.is_private;
        // A bot that minds a seat can lose its owner a rated match, but cannot win it for them.
        let is_deserved =
            self.forfeit.is_some() || outcome.winner.is_none_or(|seat| live.was_mostly_played_by_hand(seat));
        let finished = FinishedMatch {
            game: self.plan.rules.info.name,
            options: live.setup.options().clone(),
            has_ratings: self.plan.rules.info.rated,
            is_team: self.is_team(&live),
            is_rated: live.counts_for_ratings() && is_deserved,
            is_private: live.is_private,
            participants,
        };
        out.finished = Some((self.round, finished));

        if self.in_cup() {
            self.end_round(&live, &scores, outcome, out);
        } else if self.in_tournament() {
            self.tournament.iter_mut().for_each(|tournament| tournament.record(outcome.winner, &scores));
            self.seat_next_fixture();
        } else {
            self.seating.rotate(&scores, outcome.winner);
        }
    }

    /// Someone whose seat a bot minded for most of the round comes after those who played it.
    fn end_round(&mut self, live: &Live, scores: &[i32], outcome: &Outcome, out: &mut Outbox) {
        let seats = || Seat::all(scores.len());
        let was_there = |seat| self.seating.occupant(seat) == Occupant::Bot || !live.was_mostly_minded(seat);
        let merit = |seat: Seat| (was_there(seat), outcome.winner == Some(seat), scores[seat.index()]);
        let showing = |seat| {
            Some(Showing {
                entry: self.entry_of(self.seating.occupant(seat))?,
                place: 1 + seats().filter(|&other| merit(other) > merit(seat)).count() as u32,
                has_won: was_there(seat) && outcome.winner == Some(seat),
                exploit: live.exploit(seat),
            })
        };
        let (game, is_together) = (self.plan.rules.info.name, self.plan.contest == Contest::Together);
        let round = Round { game, is_together, showings: seats().filter_map(showing).collect() };
        if let Some(cup) = self.cup.as_mut().and_then(|cup| cup.end_round(&round, out.now())) {
            out.errands.push_back(Errand::SaveCup { cup, is_private: self.private });
            self.leave_cup_seats(out);
        }
    }
}
