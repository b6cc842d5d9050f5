//! Who is on whose side.

use serde::{Deserialize, Serialize};

use crate::{Options, Outcome, Seat};

/// Neighbouring seats make a team, and all teams are of one size. Without teams, that size is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Teams(u8);

impl Teams {
    pub const NONE: Self = Self(1);
    pub const SMALLEST: usize = 2;

    /// For a match with these options and so many seats.
    pub fn of(options: &Options, seats: usize) -> Self {
        Self::count_in(options).map_or(Self::NONE, |count| Self((seats / count).clamp(1, Seat::MAX) as u8))
    }

    pub fn count_in(options: &Options) -> Option<usize> {
        options.get("teams")?.parse().ok().filter(|&count| count > 0)
    }

    /// The numbers of seats that make `count` teams.
    pub fn seat_counts(count: usize) -> impl Iterator<Item = usize> {
        (Self::SMALLEST * count..=Seat::MAX).step_by(count.max(1))
    }

    pub fn size(self) -> usize {
        self.0.max(1).into()
    }

    /// From 0. Without teams, it is the seat's own number.
    pub fn side(self, seat: Seat) -> u8 {
        seat.0 / self.0.max(1)
    }

    /// `None` without teams.
    pub fn team(self, seat: Seat) -> Option<u8> {
        (self != Self::NONE).then(|| self.side(seat))
    }

    /// A seat is on its own side.
    pub fn are_allies(self, one: Seat, other: Seat) -> bool {
        self.side(one) == self.side(other)
    }

    /// Whether `other` is someone else in `one`'s team.
    pub fn are_mates(self, one: Seat, other: Option<Seat>) -> bool {
        other.is_some_and(|other| other != one && self.are_allies(one, other))
    }

    /// Teammates have one score, and a team's first seat stands for it.
    pub fn outcome(self, scores: &[i32]) -> Outcome {
        let by_side = Outcome::by_score(&Vec::from_iter(scores.iter().copied().step_by(self.size())));
        Outcome { winner: by_side.winner.map(|side| Seat(side.0 * self.0.max(1))) }
    }
}
