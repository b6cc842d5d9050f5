//! One cycle, and the part of its wall that is still fresh.

use serde::{Deserialize, Serialize};

use super::{Arena, CELL, Ghost, Piece, Twist};
use crate::games::party::{Cell, Direction, SAFE_COUNT, count_down};
use crate::{Buttons, Dice};

/// The energy that a burst costs. Each cell beside a wall earns one.
pub const CHARGE: u8 = 8;
pub const MAX_ENERGY: u8 = 3 * CHARGE;
pub(super) const BURST_TICKS: u8 = 40;
const HOP_TICKS: u8 = 30;
/// A wall is this many cells long from the start of one gap to the next.
pub(super) const GAP_EVERY: u8 = 16;
pub(super) const GAP_CELLS: u8 = 2;
const QUEUED_TURNS: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rider {
    pub cell: Cell,
    pub heading: Direction,
    /// Turns still to make, one on leaving each cell.
    pub turns: Vec<Direction>,
    pub progress: u8,
    /// Wall that is solid to this rider alone, oldest first.
    pub fresh: Vec<Piece>,
    /// Cells since the last gap began.
    pub since_gap: u8,
    pub energy: u8,
    /// Ticks left of a burst of speed, or of a hop.
    pub burst: u8,
    /// The solid part of a wall that is only a short tail, oldest first.
    pub tail: Vec<Cell>,
    /// Soon after a crash.
    pub ghost: Option<Ghost>,
}

impl Rider {
    /// The direction that was chosen last.
    pub fn course(&self) -> Direction {
        self.turns.last().copied().unwrap_or(self.heading)
    }

    pub(super) fn new(cell: Cell, heading: Direction, dice: &mut Dice) -> Self {
        let since_gap = dice.roll(GAP_CELLS.into()..i32::from(GAP_EVERY) / 2) as u8;
        Self {
            cell,
            heading,
            turns: Vec::new(),
            progress: 0,
            fresh: Vec::new(),
            since_gap,
            energy: CHARGE,
            burst: 0,
            tail: Vec::new(),
            ghost: None,
        }
    }

    pub(super) fn has_laid(&self, cell: Cell) -> bool {
        self.fresh.iter().any(|piece| piece.cell == cell)
    }

    /// Going on or going back is no turn, so a button may be tapped, repeated or held.
    pub(super) fn steer(&mut self, held: Buttons) {
        if !held.has(self.course().button()) && self.turns.len() < QUEUED_TURNS {
            self.turns.extend(self.course().sideways().into_iter().find(|turn| held.has(turn.button())));
        }
    }

    /// Says whether a burst has begun.
    pub(super) fn work_throttle(&mut self, held: Buttons, twist: Option<Twist>) -> bool {
        let begins = count_down(&mut self.burst) && held.has(Buttons::FIRE) && self.energy >= CHARGE;
        if begins {
            self.burst = if twist == Some(Twist::Hop) { HOP_TICKS } else { BURST_TICKS };
            self.energy -= CHARGE;
        }
        begins
    }

    pub(super) fn progress_after(&self, speed: u8, twist: Option<Twist>) -> u8 {
        let is_fast = self.burst > 0 && twist != Some(Twist::Hop);
        self.progress.saturating_add(if is_fast { speed.saturating_mul(2) } else { speed })
    }

    /// Says whether it is time to leave this cell, and then makes any turn.
    pub(super) fn advance(&mut self, speed: u8, twist: Option<Twist>) -> bool {
        self.progress = self.progress_after(speed, twist);
        if self.progress >= CELL && !self.turns.is_empty() {
            self.heading = self.turns.remove(0);
        }
        self.progress >= CELL
    }

    pub(super) fn is_at_gap(&self) -> bool {
        self.since_gap < GAP_CELLS
    }

    pub(super) fn enter(&mut self, cell: Cell, leaves_gap: bool) {
        self.fresh.extend((!leaves_gap).then_some(Piece { cell: self.cell, age: 0 }));
        (self.cell, self.progress) = (cell, self.progress % CELL);
        self.since_gap = self.since_gap.wrapping_add(1) % GAP_EVERY;
    }

    pub(super) fn recharge(&mut self) {
        self.energy = self.energy.saturating_add(1).min(MAX_ENERGY);
    }

    pub(super) fn is_sound(&self) -> bool {
        Arena::holds(self.cell)
            && self.fresh.len() + self.turns.len() + self.tail.len() <= SAFE_COUNT
            && self.fresh.iter().all(|piece| Arena::holds(piece.cell))
            && self.ghost.as_ref().is_none_or(Ghost::is_sound)
    }
}
