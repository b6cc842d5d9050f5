//! Chance for rules and bots, which have only public state to go on.

use crate::{Dice, Level, Seat};

/// Gives the same answers for as long as what it was made from stays the same, so a bot keeps to a mistake.
#[derive(Clone, Copy)]
pub(crate) struct Whim(u32);

impl Whim {
    pub(crate) fn of(luck: u16, seat: Seat) -> Self {
        Self(luck.into()).and(seat.0)
    }

    pub(crate) fn and(self, detail: impl Into<i32>) -> Self {
        Self(Dice::scatter(self.0.rotate_left(9) ^ detail.into() as u32, 1 << 23) as u32)
    }

    /// In `-spread..=spread`.
    pub(crate) fn within(self, spread: i32) -> i32 {
        Dice::scatter(self.0, spread)
    }

    /// Like `within`, but mostly small, as a person's errors are.
    pub(crate) fn error(self, spread: i32) -> i32 {
        (self.within(spread) + self.and(1).within(spread)) / 2
    }

    pub(crate) fn happens(self, per_thousand: i32) -> bool {
        self.within(500) + 500 < per_thousand
    }
}

impl Level {
    pub(crate) fn pick<T>(self, easy: T, normal: T, hard: T) -> T {
        match self {
            Self::Easy => easy,
            Self::Normal => normal,
            Self::Hard => hard,
        }
    }
}
