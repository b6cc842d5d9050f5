//! The end of a match: who won, and what that does to the evening, the records and the seats.

use arcade_protocol::{
    Contest, MatchResult, MemberId, Outcome, PlayerResult, Saving, Seat, TICKS_PER_SECOND,
};

use super::Room;
use super::cup::{Round, Showing};
use super::lineup::Starter;
use super::live::Live;
use super::view::bot_name;
use crate::errand::{FinishedCup, FinishedMatch, Participant};
use crate::outbox::Outbox;

/// A team that is beaten sooner has nothing to be praised for.
const GOOD_RUN_TICKS: u32 = 60 * TICKS_PER_SECOND;

/// One seat at the end of a match.
struct Finisher {
    /// `None` for a bot.
    person: Option<Starter>,
    score: i32,
    has_left: bool,
    /// Whether it can win, and be placed by its score.
    was_there: bool,
}

impl Room {
    /// The seat that wins if `id` leaves now. Only a rated match and a tournament's end that way.
    pub(super) fn winner_without(&self, id: MemberId) -> Option<Seat> {
        let is_final = self.live.as_ref()?.counts_for_ratings() || self.in_tournament();
        let rival = self.seating.seated().find(|&other| other != id)?;
        self.seating.seats_of(rival).next().filter(|_| is_final && self.seating.is_seated(id))
    }

    pub(super) fn concede(&mut self, id: MemberId, out: &mut Outbox) {
        if let Some(winner) = self.winner_without(id) {
            self.finish(&Outcome { winner: Some(winner) }, Some(id), out);
        }
    }

    pub(super) fn follow_lineup(&mut self) {
        for seat in Seat::all(self.seating.seats().len()) {
            if let (Some(person), Some(live)) = (self.person_in(seat), &mut self.live) {
                live.lineup.note(seat, person, live.played > 0);
            }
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

    pub(super) fn finish(&mut self, outcome: &Outcome, conceded_by: Option<MemberId>, out: &mut Outbox) {
        let Some(live) = self.end_match() else { return };
        let scores = live.tally();
        let seats = || Seat::all(scores.len());
        let finishers: Vec<_> =
            seats().map(|seat| self.finisher(seat, scores[seat.index()], &live, conceded_by)).collect();
        let winner = match self.plan.contest {
            Contest::Versus => winner_among(&finishers, outcome),
            Contest::Together | Contest::FreePlay => outcome.winner,
        };
        let bots = finishers.iter().filter(|finisher| finisher.person.is_none()).count();
        let participant = |(seat, Finisher { person, score, has_left, .. }): (Seat, &Finisher)| Participant {
            result: PlayerResult {
                name: person.as_ref().map_or_else(|| bot_name(seat, bots), |person| person.name.clone()),
                score: *score,
                bot: person.as_ref().is_none_or(|person| person.is_program),
                won: winner == Some(seat),
                left: *has_left,
            },
            player: person.as_ref().and_then(|person| person.entry.identity()),
            earned: person.is_some()
                && !has_left
                && !live.has_own_terms
                && live.was_mostly_played_by_hand(seat),
        };
        let participants: Vec<_> = seats().zip(&finishers).map(participant).collect();

        self.evening.tidy(self.members.iter().map(|(_, member)| member.player));
        self.evening.add(&participants, self.plan.contest);
        let players = participants.iter().map(|participant| participant.result.clone()).collect();
        (self.result, self.is_result_private) =
            (Some(MatchResult { players, saving: Saving::Pending }), live.is_private);
        let mut cup = None;
        if self.in_cup() {
            cup = self.end_round(&live, &finishers, winner, out);
        } else if self.in_tournament() {
            // The score of a match that was given up says nothing of a margin.
            let scores = if conceded_by.is_some() { &[][..] } else { &scores };
            self.tournament.iter_mut().for_each(|tournament| tournament.record(winner, scores));
            self.seat_next_fixture();
        } else {
            self.seating.rotate(&scores, outcome.winner);
        }
        // A bot that minds a seat can lose its owner a rated match, but cannot win it for them.
        let is_deserved =
            conceded_by.is_some() || winner.is_none_or(|seat| live.was_mostly_played_by_hand(seat));
        out.finished = Some(FinishedMatch {
            room: self.id,
            round: self.round,
            game: self.plan.rules.info.name,
            options: live.setup.options().clone(),
            has_ratings: self.plan.rules.info.rated,
            is_team: self.is_team(&live),
            is_rated: live.counts_for_ratings() && is_deserved,
            is_private: live.is_private,
            participants,
            cup,
        });
    }

    /// Whoever began in the seat. A bot's seat goes to a newcomer who played most of the match in it.
    fn finisher(&self, seat: Seat, score: i32, live: &Live, conceded_by: Option<MemberId>) -> Finisher {
        let has_conceded = conceded_by.is_some() && self.seating.occupant(seat).member() == conceded_by;
        let (holder, was_minded) =
            (self.person_in(seat).filter(|_| !has_conceded), live.was_mostly_minded(seat));
        let starter = live.lineup.starter(seat).cloned();
        let has_left =
            starter.as_ref().is_some_and(|it| holder.as_ref().is_none_or(|holder| holder.entry != it.entry));
        let person = starter.or(holder.filter(|it| !was_minded && live.lineup.seat_of(it.entry).is_none()));
        let has_missed_round = self.in_cup() && person.is_some() && was_minded;
        Finisher { person, score, has_left, was_there: !has_left && !has_missed_round }
    }

    fn person_in(&self, seat: Seat) -> Option<Starter> {
        let occupant = self.seating.occupant(seat);
        let is_program = self.members.get(occupant.member()?)?.is_program;
        Some(Starter { entry: self.entry_of(occupant)?, name: self.name_of_person(occupant)?, is_program })
    }

    /// A leaver's stand-in takes no place. Someone whose seat a bot mostly minded comes after those who played.
    fn end_round(
        &mut self,
        live: &Live,
        finishers: &[Finisher],
        winner: Option<Seat>,
        out: &mut Outbox,
    ) -> Option<FinishedCup> {
        let stayers = || Seat::all(Seat::MAX).zip(finishers).filter(|(_, finisher)| !finisher.has_left);
        let merit = |(seat, it): (Seat, &Finisher)| (it.was_there, winner == Some(seat), it.score);
        let is_together = self.plan.contest == Contest::Together;
        let showing = |own @ (seat, finisher): (Seat, &Finisher)| {
            let is_ahead_of = |other: (Seat, &Finisher)| other.1.was_there && merit(other) < merit(own);
            Some(Showing {
                entry: finisher.person.as_ref()?.entry,
                place: 1 + stayers().filter(|&other| merit(other) > merit(own)).count() as u32,
                has_won: winner == Some(seat),
                has_shone: match is_together {
                    true => live.played >= GOOD_RUN_TICKS && finisher.score > 0 && stayers().any(is_ahead_of),
                    false => stayers().any(is_ahead_of),
                },
                exploit: if finisher.was_there { live.exploit(seat) } else { Default::default() },
            })
        };
        let showings = stayers().filter_map(showing).collect();
        let round =
            Round { game: self.plan.rules.info.name, is_together, is_private: live.is_private, showings };
        let cup = self.cup.as_mut()?.end_round(&round, out.now())?;
        self.leave_cup_seats(out);
        Some(cup)
    }
}

/// If the game's winner was not there, the best of those who were.
fn winner_among(finishers: &[Finisher], outcome: &Outcome) -> Option<Seat> {
    let present = || Seat::all(Seat::MAX).zip(finishers).filter(|(_, finisher)| finisher.was_there);
    if present().count() == finishers.len() || present().any(|(seat, _)| outcome.winner == Some(seat)) {
        return outcome.winner;
    }
    let is_best = |own: &Finisher| present().filter(|(_, other)| other.score >= own.score).count() == 1;
    present().find(|(_, finisher)| is_best(finisher)).map(|(seat, _)| seat)
}
