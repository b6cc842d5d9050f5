//! The unit of game time.

use std::ops::{Add, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub const TICKS_PER_SECOND: u32 = 60;
/// A sixtieth of a second. Rounding it to 16 ms would give 62.5 Hz.
pub const TICK: Duration = Duration::from_nanos(16_666_667);

/// A moment of a match. It counts from the start of the first countdown and runs on through pauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u32);

impl Add<u32> for Tick {
    type Output = Self;

    /// Saturates, since a peer can send any tick.
    fn add(self, ticks: u32) -> Self {
        Self(self.0.saturating_add(ticks))
    }
}

impl Sub for Tick {
    type Output = i64;

    fn sub(self, earlier: Self) -> i64 {
        i64::from(self.0) - i64::from(earlier.0)
    }
}

/// A match sends a snapshot at least this often.
pub const HEARTBEAT_TICKS: u32 = 6;
