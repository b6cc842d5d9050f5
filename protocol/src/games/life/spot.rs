//! Where a cursor or a stamp is.

use serde::{Deserialize, Serialize};

/// A cell of a room's board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    pub x: u8,
    pub y: u8,
}

impl Spot {
    /// Stops at the ring of a board of `size`.
    pub fn moved(self, dx: i32, dy: i32, size: u8) -> Self {
        let along = |at: u8, by: i32| (i32::from(at) + by).min(i32::from(size) - 2).max(1) as u8;
        Self { x: along(self.x, dx), y: along(self.y, dy) }
    }

    /// The cells of a straight line, each once.
    pub fn line_to(self, end: Self) -> Vec<(usize, usize)> {
        let steps = usize::from(self.x.abs_diff(end.x).max(self.y.abs_diff(end.y)));
        let between = |from: u8, to: u8, step: usize| {
            let sum = usize::from(from) * (steps - step) + usize::from(to) * step;
            (sum + steps / 2).checked_div(steps).unwrap_or(from.into())
        };
        (0..=steps).map(|step| (between(self.x, end.x, step), between(self.y, end.y, step))).collect()
    }
}

impl From<Spot> for (usize, usize) {
    fn from(spot: Spot) -> Self {
        (spot.x.into(), spot.y.into())
    }
}
