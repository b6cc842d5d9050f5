//! What a game tells the cup and the replays about itself.

use crate::Seat;

/// A moment that is worth seeing again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feat {
    Goal {
        by: Seat,
    },
    KnockOut {
        of: Seat,
        /// `None` unless another player did it.
        by: Option<Seat>,
    },
}

/// How a game is played as one round of a cup.
#[derive(Clone, Copy, Debug)]
pub struct CupRound {
    pub options: &'static [(&'static str, &'static str)],
    /// In a cup only if its leader asks for it.
    pub is_reserve: bool,
}

impl Feat {
    pub fn involves(self, seat: Seat) -> bool {
        match self {
            Self::Goal { by } => by == seat,
            Self::KnockOut { of, by } => of == seat || by == Some(seat),
        }
    }

    /// For players who lose a life to the game itself. `is_lost` compares one before and after.
    pub(crate) fn losses<T>(before: &[T], after: &[T], is_lost: impl Fn(&T, &T) -> bool) -> Vec<Self> {
        let pairs = Seat::all(Seat::MAX).zip(before.iter().zip(after));
        pairs
            .filter(|(_, (before, after))| is_lost(before, after))
            .map(|(of, _)| Self::KnockOut { of, by: None })
            .collect()
    }
}

impl CupRound {
    pub(crate) const fn with(options: &'static [(&'static str, &'static str)]) -> Option<Self> {
        Some(Self { options, is_reserve: false })
    }

    pub(crate) const fn reserve(options: &'static [(&'static str, &'static str)]) -> Option<Self> {
        Some(Self { options, is_reserve: true })
    }
}
