//! How a match ended for each of its seats. Its record and every table of points follow from this.

use arcade_protocol::{Contest, MemberId, Outcome, PlayerResult, Seat, Teams};

use super::exploits::Exploit;
use super::lineup::Entry;
use super::live::Live;
use super::party::{Party, bot_name};
use crate::identity::RoomId;
use crate::store::errand::{FinishedCup, FinishedMatch, Participant};

pub(super) struct Finish {
    pub(super) live: Live,
    /// In the order of the seats.
    pub(super) finishers: Vec<Finisher>,
    pub(super) winner: Option<Seat>,
    pub(super) is_conceded: bool,
}

pub(super) struct Finisher {
    /// `None` for a bot.
    pub(super) entry: Option<Entry>,
    pub(super) result: PlayerResult,
    /// Whether it can win, and be placed by its score.
    pub(super) was_there: bool,
    pub(super) exploit: Exploit,
}

impl Finish {
    pub(super) fn new(live: Live, party: &Party, outcome: &Outcome, conceded_by: Option<MemberId>) -> Self {
        let seats = Seat::all(Seat::MAX).zip(live.tally());
        let mut finishers: Vec<_> =
            seats.map(|(seat, score)| Finisher::new(seat, score, &live, party, conceded_by)).collect();
        let winner = match live.contest {
            Contest::Versus => winner_among(&finishers, outcome, live.setup.teams()),
            Contest::Together | Contest::FreePlay => outcome.winner,
        };
        let bots = finishers.iter().filter(|finisher| finisher.entry.is_none()).count();
        for (seat, Finisher { entry, result, was_there, .. }) in Seat::all(Seat::MAX).zip(&mut finishers) {
            result.won =
                *was_there && winner.is_some_and(|winner| live.setup.teams().are_allies(winner, seat));
            if entry.is_none() {
                result.name = bot_name(seat, bots);
            }
        }
        Self { live, finishers, winner, is_conceded: conceded_by.is_some() }
    }

    pub(super) fn scores(&self) -> Vec<i32> {
        self.finishers.iter().map(|finisher| finisher.result.score).collect()
    }

    pub(super) fn place(&self, seat: Seat) -> u32 {
        self.live.setup.teams().place(seat, &Vec::from_iter(self.finishers.iter().map(Finisher::merit)))
            as u32
    }

    /// How many players did better.
    pub(super) fn ahead_of(&self, finisher: &Finisher) -> usize {
        self.finishers.iter().filter(|other| other.merit() > finisher.merit()).count()
    }

    pub(super) fn beaten(&self, by: &Finisher) -> impl Iterator<Item = &Finisher> {
        let merit = by.merit();
        self.finishers.iter().filter(move |other| other.merit() < merit)
    }

    pub(super) fn into_record(self, room: RoomId, cup: Option<FinishedCup>) -> FinishedMatch {
        let Self { live, finishers, winner, is_conceded } = self;
        // A bot that minds a seat can lose its owner a rated match, but cannot win it for them.
        let is_deserved = is_conceded || winner.is_none_or(|seat| live.was_mostly_played_by_hand(seat));
        let participant = |(seat, Finisher { entry, result, .. })| Participant {
            player: entry.and_then(Entry::identity),
            earned: entry.is_some()
                && !result.left
                && !live.has_own_terms
                && !live.setup.helps()
                && live.was_mostly_played_by_hand(seat),
            result,
        };
        FinishedMatch {
            room,
            round: live.round,
            game: live.rules.info.name,
            options: live.setup.options().clone(),
            has_ratings: live.rules.info.rated,
            is_team: live.is_team(),
            is_rated: live.counts_for_ratings() && is_deserved,
            is_private: live.is_private,
            participants: Seat::all(Seat::MAX).zip(finishers).map(participant).collect(),
            cup,
        }
    }
}

impl Finisher {
    /// Whoever began in the seat. A bot's seat goes to a newcomer who played most of the match in it.
    fn new(seat: Seat, score: i32, live: &Live, party: &Party, conceded_by: Option<MemberId>) -> Self {
        let (occupant, was_minded) = (party.seating.occupant(seat), live.was_mostly_minded(seat));
        let holder = party.person(occupant).filter(|_| occupant.member() != conceded_by);
        let starter = live.lineup.starter(seat).cloned();
        let left =
            starter.as_ref().is_some_and(|it| holder.as_ref().is_none_or(|holder| holder.entry != it.entry));
        let person = starter.or(holder.filter(|it| !was_minded && live.lineup.seat_of(it.entry).is_none()));
        let has_missed_round = live.is_cup_round() && person.is_some() && was_minded;
        let was_there = !left && !has_missed_round;
        let (entry, bot) =
            (person.as_ref().map(|it| it.entry), person.as_ref().is_none_or(|it| it.is_program));
        let name = person.map_or_else(|| bot_name(seat, 1), |person| person.name);
        let exploit = if was_there { live.exploit(seat) } else { Exploit::default() };
        Self { entry, result: PlayerResult { name, score, bot, won: false, left }, was_there, exploit }
    }

    /// A leaver comes last. In a cup, someone whose seat a bot mostly minded comes after those who played.
    fn merit(&self) -> (bool, bool, bool, i32) {
        (!self.result.left, self.was_there, self.result.won, self.result.score)
    }
}

/// If nobody on the winning side was there, the best of those who were.
fn winner_among(finishers: &[Finisher], outcome: &Outcome, teams: Teams) -> Option<Seat> {
    let present = || Seat::all(Seat::MAX).zip(finishers).filter(|(_, finisher)| finisher.was_there);
    let has_won = |seat| outcome.winner.is_some_and(|winner| teams.are_allies(winner, seat));
    if present().count() == finishers.len() || present().any(|(seat, _)| has_won(seat)) {
        return outcome.winner;
    }
    let is_best = |&(seat, own): &(Seat, &Finisher)| {
        present().all(|(other, it)| teams.are_allies(seat, other) || it.result.score < own.result.score)
    };
    present().find(is_best).map(|(seat, _)| seat)
}
