//! The seats of a match: who wins, and how well a bot plays one.

use serde::{Deserialize, Serialize};

/// How a match ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw, and in games played together. Its teammates have won too.
    pub winner: Option<Seat>,
}

impl Outcome {
    /// The highest score wins, unless it is shared or has no rival.
    pub fn by_score(scores: &[i32]) -> Self {
        let best = scores.iter().max();
        let mut leaders = Seat::all(scores.len()).filter(|seat| scores.get(seat.index()) == best);
        Self { winner: leaders.next().filter(|_| leaders.next().is_none() && scores.len() > 1) }
    }
}

/// A player's place in a match, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl Seat {
    /// The most seats that any game has.
    pub const MAX: usize = 6;

    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..=u8::MAX).take(count).map(Self)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Easy,
    Normal,
    Hard,
}
