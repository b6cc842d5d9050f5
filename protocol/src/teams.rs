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
    pub(crate) fn seat_counts(count: usize) -> impl Iterator<Item = usize> {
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

    /// From 1, given each seat's merit. Those who are level share one, and a team takes up only one.
    pub fn place(self, seat: Seat, merits: &[impl Ord]) -> usize {
        let is_ahead = |&(side, team): &(usize, &[_])| {
            side != usize::from(self.side(seat)) && team.iter().max() > merits.get(seat.index())
        };
        1 + merits.chunks(self.size()).enumerate().filter(is_ahead).count()
    }

    /// Teammates have one score, and a team's first seat stands for it.
    pub fn outcome(self, scores: &[i32]) -> Outcome {
        let by_side = Outcome::by_score(&Vec::from_iter(scores.iter().copied().step_by(self.size())));
        Outcome { winner: by_side.winner.map(|side| Seat(side.0 * self.0.max(1))) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_team_keeps_its_place_when_one_of_it_leaves() {
        // Whether they stayed, and their score.
        let merits = [(true, 9), (false, 9), (true, 5), (true, 5), (true, 2), (true, 2)];
        assert_eq!(
            Vec::from_iter(Seat::all(6).map(|seat| Teams(2).place(seat, &merits))),
            [1, 3, 2, 2, 3, 3]
        );
    }
}
