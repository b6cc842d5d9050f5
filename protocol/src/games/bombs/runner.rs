//! A runner, who goes from cell to cell and never stops between two.

use serde::{Deserialize, Serialize};

use super::{Perk, Twist};
use crate::Buttons;
use crate::games::party::{Cell, Direction, count_down};

const MAX_BOMBS: u8 = 4;
const MAX_REACH: u8 = 6;
const QUICKEST_PACE: u8 = 7;
/// Nobody lobs a bomb while they are still blowing up.
const FIRST_LOB_TICKS: u8 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Runner {
    /// Where the runner is, or will be in `arrives_in` ticks, and where that step began.
    pub cell: Cell,
    pub from: Cell,
    pub arrives_in: u8,
    pub heading: Direction,
    /// A press that has yet to be acted on.
    pub turn: Option<Direction>,
    pub held: Buttons,
    /// Ticks that a step takes.
    pub pace: u8,
    /// How many bombs at once, and how many cells each blasts.
    pub bombs: u8,
    pub reach: u8,
    /// Ticks since the last step.
    pub still: u16,
    /// Once out: where that happened, and the ticks until the next lob.
    pub fell_at: Cell,
    pub reload: u8,
}

impl Runner {
    /// The cell that the runner is mostly in, which is the one that counts.
    pub fn at(&self) -> Cell {
        if self.arrives_in > self.pace / 2 { self.from } else { self.cell }
    }

    pub(super) fn new(cell: Cell, pace: u8) -> Self {
        Self {
            cell,
            from: cell,
            arrives_in: 0,
            heading: Direction::Down,
            turn: None,
            held: Buttons::NONE,
            pace,
            bombs: 2,
            reach: 2,
            still: 0,
            fell_at: cell,
            reload: 0,
        }
    }

    pub(super) fn armed_for(self, twist: Option<Twist>) -> Self {
        match twist {
            Some(Twist::Inferno) => Self { bombs: MAX_BOMBS - 1, reach: MAX_REACH, ..self },
            Some(Twist::Remote) => Self { reach: self.reach + 1, ..self },
            _ => self,
        }
    }

    /// Returns the buttons that were not held a tick ago.
    pub(super) fn press(&mut self, held: Buttons) -> Buttons {
        let pressed = held.without(std::mem::replace(&mut self.held, held));
        self.turn = direction(pressed).or(self.turn);
        count_down(&mut self.reload);
        pressed
    }

    pub(super) fn walk(&mut self, is_open: impl Fn(Cell) -> bool, is_pillar: impl Fn(Cell) -> bool) {
        let was_moving = self.arrives_in > 0;
        self.still = self.still.saturating_add(1);
        if !count_down(&mut self.arrives_in) {
            return self.think_again(is_open, is_pillar);
        }
        let Some(wanted) = self.turn.take().or(direction(self.held)) else { return };
        if is_open(self.cell.next(wanted)) {
            self.set_off(wanted);
        } else if was_moving && is_pillar(self.cell.next(wanted)) && is_open(self.cell.next(self.heading)) {
            // A turn that comes early is made at the corner.
            self.turn = Some(wanted);
            self.set_off(self.heading);
        }
    }

    pub(super) fn gain(&mut self, perk: Perk) {
        match perk {
            Perk::Bomb => self.bombs = self.bombs.saturating_add(1).min(MAX_BOMBS),
            Perk::Reach => self.reach = self.reach.saturating_add(1).min(MAX_REACH),
            Perk::Speed => self.pace = self.pace.saturating_sub(1).max(QUICKEST_PACE),
        }
    }

    pub(super) fn put_at(&mut self, cell: Cell) {
        (self.cell, self.from, self.arrives_in) = (cell, cell, 0);
    }

    pub(super) fn drop_out(&mut self) {
        *self = Self { held: self.held, reload: FIRST_LOB_TICKS, ..Self::new(self.at(), QUICKEST_PACE) };
    }

    /// Goes back at once if told to, or for a corner that has only just been passed.
    fn think_again(&mut self, is_open: impl Fn(Cell) -> bool, is_pillar: impl Fn(Cell) -> bool) {
        let (Some(turn), is_early) = (self.turn, self.at() == self.from) else { return };
        let is_back = turn == self.heading.opposite();
        let missed_corner = is_early && is_pillar(self.cell.next(turn)) && is_open(self.from.next(turn));
        if (is_back || missed_corner) && (is_early || is_open(self.from)) {
            (self.cell, self.from, self.heading) = (self.from, self.cell, self.heading.opposite());
            self.arrives_in = self.pace.saturating_sub(self.arrives_in);
            self.turn.take_if(|_| is_back);
        }
    }

    fn set_off(&mut self, heading: Direction) {
        (self.from, self.cell, self.heading) = (self.cell, self.cell.next(heading), heading);
        (self.arrives_in, self.still) = (self.pace, 0);
    }
}

fn direction(buttons: Buttons) -> Option<Direction> {
    Direction::ALL.into_iter().find(|direction| buttons.has(direction.button()))
}
