//! What the party games share.
//!
//! A client guesses the last few ticks of other people's keys, so those keys must not decide anything for
//! [`HARMLESS_TICKS`]. That holds for help as much as for harm: a rescue that was only guessed would hide
//! the danger.

mod bout;
mod claim;
mod geometry;
mod grid;
mod help;
pub(super) mod older;
mod twist;
mod whim;

pub use self::bout::{Bout, Contender, Fall, Stage, Stakes};
pub use self::claim::Claim;
pub use self::geometry::{HALF_TURN, QUARTER_TURN, TURN, Vector, swing};
pub use self::grid::{Grid, Tile};
pub use self::help::Help;
pub(super) use self::twist::{Twists, twists};
pub(super) use self::whim::Whim;
pub use super::maze::{Cell, Direction};
use crate::{Contest, Info, Kind, OptionSpec, Seat};

/// How long it takes for a key or a roll of the dice to matter to anyone else.
pub const HARMLESS_TICKS: u8 = 30;
/// The longest that any tuning may make a list, so that a tick stays cheap.
pub(super) const SAFE_COUNT: usize = 64;

/// For a game that is played as a [`Bout`].
pub(super) const fn versus<T: Twists>(name: &'static str) -> Info {
    Info {
        name,
        rules: 2,
        layout: 2,
        seats: 2..=6,
        options: const {
            &[
                T::OPTION,
                OptionSpec::TEAMS,
                OptionSpec::number("seats", "6", 2, 6),
                OptionSpec::SPEED,
                OptionSpec {
                    name: "seconds",
                    default: "90",
                    kind: Kind::Number { min: 10, max: 300, step: 10 },
                },
                OptionSpec::LEVEL,
                OptionSpec::HELP,
            ]
        },
        contest: |_| Contest::Versus,
        rated: false,
    }
}

/// Pairs a list that is in seat order with its seats.
pub fn seated<T>(list: impl IntoIterator<Item = T>) -> impl Iterator<Item = (Seat, T)> {
    Seat::all(Seat::MAX).zip(list)
}

/// Counts a timer down to zero, and says whether it is there.
pub(super) fn count_down(ticks: &mut u8) -> bool {
    *ticks = ticks.saturating_sub(1);
    *ticks == 0
}

#[cfg(test)]
pub(super) fn start<G: crate::Game>(seats: usize, seed: u64) -> (G, G::Secret) {
    super::fleet::trial::start(seats, seed)
}
