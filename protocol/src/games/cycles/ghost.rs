//! What a rider who has crashed plays with. It is steered as a cycle is, so there is nothing new to learn.

use serde::{Deserialize, Serialize};

use super::{Arena, CELL, Piece};
use crate::Buttons;
use crate::games::party::{Cell, Direction, SAFE_COUNT, count_down};

/// From one trap to the next, and to the first.
const RELOAD_TICKS: u8 = 240;
const FIRST_TRAP_TICKS: u8 = 60;
const TRAP_CELLS: usize = 4;
/// The ages at which a piece of a trap turns solid, and goes. It comes from nowhere, so it gives more warning than a wall.
pub const TRAP_SETS: u8 = 45;
const TRAP_GOES: u8 = 170;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ghost {
    pub cell: Cell,
    pub heading: Direction,
    pub progress: u8,
    /// Ticks until Fire lays another trap.
    pub reload: u8,
    /// Cells of this one that are still to be laid.
    pub laying: u8,
    pub trap: Vec<Piece>,
}

impl Ghost {
    pub(super) fn new(cell: Cell, heading: Direction) -> Self {
        Self { cell, heading, progress: 0, reload: FIRST_TRAP_TICKS, laying: 0, trap: Vec::new() }
    }

    pub(super) fn bars(&self, cell: Cell) -> bool {
        self.trap.iter().any(|piece| piece.cell == cell && piece.age >= TRAP_SETS)
    }

    /// It passes through everything, turns back at the rim, and may turn back anywhere.
    pub(super) fn glide(&mut self, held: Buttons, speed: u8) {
        self.trap.retain_mut(|piece| {
            piece.age = piece.age.saturating_add(1);
            piece.age < TRAP_GOES
        });
        if count_down(&mut self.reload) && held.has(Buttons::FIRE) {
            (self.reload, self.laying) = (RELOAD_TICKS, TRAP_CELLS as u8);
        }
        if !held.has(self.heading.button()) {
            self.heading =
                Direction::ALL.into_iter().find(|way| held.has(way.button())).unwrap_or(self.heading);
        }
        self.progress = self.progress.saturating_add(speed);
        if self.progress < CELL {
            return;
        }
        if self.laying > 0 {
            self.laying -= 1;
            self.trap.push(Piece { cell: self.cell, age: 0 });
        }
        if !Arena::holds(self.cell.next(self.heading)) {
            self.heading = self.heading.opposite();
        }
        (self.cell, self.progress) = (self.cell.next(self.heading), self.progress % CELL);
    }

    pub(super) fn is_sound(&self) -> bool {
        self.trap.len() <= SAFE_COUNT
            && self.trap.iter().map(|piece| piece.cell).chain([self.cell]).all(Arena::holds)
    }
}
