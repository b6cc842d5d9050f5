//! How large a board may be, and the part of it where cells can live.

use serde::{Deserialize, Serialize};

/// Sizes count the outer ring, which is always dead.
pub const MIN_SIZE: usize = 4;
pub const MAX_SIZE: usize = 4096;

/// The part of a board where cells can live. It lies in the middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    pub width: usize,
    pub height: usize,
    /// Whether opposite edges are neighbours.
    pub wraps: bool,
}

impl Area {
    /// Everything inside the ring of a board of `size`.
    pub fn inside(size: usize) -> Self {
        let side = size.saturating_sub(2);
        Self { width: side, height: side, wraps: false }
    }

    /// The size of the smallest board that holds it.
    pub fn board_size(self) -> usize {
        self.width.max(self.height).saturating_add(2).max(MIN_SIZE)
    }
}
