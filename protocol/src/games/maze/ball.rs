//! The balls, and how they bounce.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Arena, Cell};
use crate::Dice;

/// The fewest different cells on a new ball's path.
const MIN_PATH: usize = 30;
const TRIES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ball {
    pub cell: Cell,
    /// Each is 1 or -1.
    pub dx: i32,
    pub dy: i32,
}

impl Ball {
    /// A ball on a `suitable` cell and a long path.
    pub(super) fn place(arena: &Arena, dice: &mut Dice, suitable: impl Fn(Cell) -> bool) -> Option<Self> {
        // Most paths are long, so the limit is only there to rule out a hang.
        (0..100).find_map(|_| {
            let [dx, dy] = [(); 2].map(|()| 2 * dice.roll(0..2) - 1);
            let ball = Self { cell: arena.pick(dice, &suitable)?, dx, dy };
            let path = std::iter::successors(Some(ball), |ball| Some(ball.rolled(arena)));
            let cells: BTreeSet<_> = path.take(4 * MIN_PATH).map(|ball| ball.cell).collect();
            (cells.len() >= MIN_PATH).then_some(ball)
        })
    }

    /// The ball one step later.
    pub fn rolled(mut self, arena: &Arena) -> Self {
        for _ in 0..TRIES {
            let Self { cell, dx, dy } = self;
            if arena.is_free(cell.offset(dx, dy)) {
                return Self { cell: cell.offset(dx, dy), dx, dy };
            }
            (self.dx, self.dy) = match (arena.is_free(cell.offset(0, dy)), arena.is_free(cell.offset(dx, 0)))
            {
                (false, true) => (dx, -dy),
                (true, false) => (-dx, dy),
                _ => (-dx, -dy),
            };
        }
        self
    }

    /// Whether this ball's next step meets a player who goes `from` one cell `to` another meanwhile.
    pub(super) fn meets(self, arena: &Arena, from: Cell, to: Cell) -> bool {
        let after = self.rolled(arena).cell;
        // A ball moves on both axes and a player on one, so they swap places along the player's axis.
        let swapped = self.cell == to && if from.x == to.x { after.y == from.y } else { after.x == from.x };
        after == to || swapped
    }
}
