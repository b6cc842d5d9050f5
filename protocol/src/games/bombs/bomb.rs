//! Bombs, from being laid until their flames are out.

use serde::{Deserialize, Serialize};

use super::{Arena, Bombs, Floor, Runner, Twist};
use crate::games::party::{Cell, Direction, HARMLESS_TICKS, count_down};
use crate::{Dice, Seat};

pub(super) const FUSE_TICKS: u8 = 150;
/// How long a bomb waits to be set off, and how long it then takes.
pub(super) const REMOTE_TICKS: u8 = 250;
pub(super) const TRIGGER_TICKS: u8 = 43;
pub const THROW_TICKS: u8 = 40;
const THROW_CELLS: usize = 4;
/// A thrown bomb's fuse, which includes its time in the air.
const THROWN_TICKS: u8 = 110;
/// A crate burns for as long, which keeps runners from its pickup until every client knows of that.
pub const FLAME_TICKS: u8 = HARMLESS_TICKS;
/// How much of its fuse a lobbed bomb spends in the air.
pub const LOB_TICKS: u8 = 70;
/// From a flame reaching a bomb to its own blast.
pub(super) const CHAIN_TICKS: u8 = 6;
pub(super) const RELOAD_TICKS: u8 = 240;
/// Whoever stands still for this long has a bomb thrown at them.
pub(super) const PATIENCE_TICKS: u16 = 270;
/// The chance of a bomb from the sky, on a tick, is the ticks that it has rained in this many.
const RAIN_ODDS: i32 = 4000;
const RAIN_LIMIT: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bomb {
    pub cell: Cell,
    /// `None` for one that the arena throws.
    pub owner: Option<Seat>,
    pub reach: u8,
    /// Ticks until it goes off.
    pub fuse: u8,
    /// Ticks until it is solid to others, and can be set off.
    pub arming: u8,
    pub lobbed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blast {
    pub cell: Cell,
    pub owner: Option<Seat>,
    /// Cells up, down, left and right.
    pub arms: [u8; 4],
    pub age: u8,
}

impl Bomb {
    pub(super) fn laid(seat: Seat, runner: &Runner) -> Self {
        let (cell, owner, reach) = (runner.at(), Some(seat), runner.reach);
        Self { cell, owner, reach, fuse: FUSE_TICKS, arming: HARMLESS_TICKS, lobbed: false }
    }

    fn lobbed(owner: Option<Seat>, cell: Cell) -> Self {
        Self { cell, owner, reach: 1, fuse: FUSE_TICKS, arming: LOB_TICKS, lobbed: true }
    }

    /// A blast stops short of a pillar, and in a crate. It passes bombs, runners and pickups.
    pub(super) fn blast(&self, floor: impl Fn(Cell) -> Floor) -> Blast {
        let arm = |way| {
            let mut cells = (0..self.reach).zip(self.cell.ray(way).map(&floor));
            let stop = cells.find(|(_, floor)| *floor != Floor::Free);
            stop.map_or(self.reach, |(free, floor)| free + u8::from(floor == Floor::Crate))
        };
        Blast { cell: self.cell, owner: self.owner, arms: Direction::ALL.map(arm), age: 0 }
    }
}

impl Blast {
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let arms = Direction::ALL.into_iter().zip(self.arms);
        arms.flat_map(move |(way, length)| self.cell.ray(way).take(length.into())).chain([self.cell])
    }

    pub(super) fn covers(&self, cell: Cell) -> bool {
        let ([up, down, left, right], dx, dy) =
            (self.arms.map(i32::from), cell.x - self.cell.x, cell.y - self.cell.y);
        (dx == 0 && (-up..=down).contains(&dy)) || (dy == 0 && (-left..=right).contains(&dx))
    }
}

impl Bombs {
    pub(super) fn has_bomb_for(&self, seat: Seat, cell: Cell) -> bool {
        let is_solid = |bomb: &Bomb| {
            bomb.owner == Some(seat) || (bomb.arming == 0 && !self.bout.spares(seat, bomb.owner))
        };
        self.bombs.iter().any(|bomb| bomb.cell == cell && is_solid(bomb))
    }

    pub(super) fn can_lay(&self, seat: Seat, runner: &Runner) -> bool {
        let ticking = self.bombs.iter().filter(|bomb| bomb.owner == Some(seat)).count();
        let most = if self.twist == Some(Twist::Remote) { 1 } else { runner.bombs.into() };
        ticking < most && self.is_open(seat, runner.at())
    }

    /// The one that Fire would give.
    pub(super) fn next_bomb(&self, seat: Seat, runner: &Runner) -> Bomb {
        let bomb = Bomb::laid(seat, runner);
        match self.twist {
            Some(Twist::Remote) => Bomb { fuse: REMOTE_TICKS, ..bomb },
            Some(Twist::Throw) => {
                let cell = self.landing(runner.at(), runner.heading);
                Bomb { cell, fuse: THROWN_TICKS, arming: THROW_TICKS, lobbed: true, ..bomb }
            }
            _ => bomb,
        }
    }

    /// The furthest free cell within a throw.
    pub fn landing(&self, from: Cell, way: Direction) -> Cell {
        from.ray(way).take(THROW_CELLS).filter(|&cell| self.floor(cell) == Floor::Free).last().unwrap_or(from)
    }

    pub(super) fn lay_bomb(&mut self, seat: Seat, runner: &Runner) {
        if self.can_lay(seat, runner) {
            self.add_bomb(self.next_bomb(seat, runner));
        } else if self.twist == Some(Twist::Remote) {
            let own = self.bombs.iter_mut().filter(|bomb| bomb.owner == Some(seat));
            own.for_each(|bomb| bomb.fuse = bomb.fuse.min(TRIGGER_TICKS));
        }
    }

    pub(super) fn lob_bomb(&mut self, seat: Seat, runner: &mut Runner) {
        if runner.reload == 0 && self.is_open(seat, runner.at()) {
            self.add_bomb(Bomb::lobbed(Some(seat), runner.at()));
            runner.reload = RELOAD_TICKS;
        }
    }

    pub(super) fn rouse(&mut self, runner: &mut Runner) {
        if runner.still >= PATIENCE_TICKS {
            self.add_bomb(Bomb::lobbed(None, runner.at()));
            runner.still = 0;
        }
    }

    /// More and more of them, for the `ticks` since the walls stopped.
    pub(super) fn rain_bombs(&mut self, ticks: u16, dice: &mut Dice) {
        if self.bombs.len() < RAIN_LIMIT && dice.roll(0..RAIN_ODDS) < ticks.into() {
            let free: Vec<_> = Arena::cells().filter(|&cell| self.floor(cell) == Floor::Free).collect();
            if let Some(&cell) = free.get(dice.roll(0..free.len() as i32) as usize) {
                self.add_bomb(Bomb { reach: 2, ..Bomb::lobbed(None, cell) });
            }
        }
    }

    pub(super) fn clear_blasts(&mut self) {
        self.blasts.iter_mut().for_each(|blast| blast.age = blast.age.saturating_add(1));
        for cell in self.blasts.extract_if(.., |blast| blast.age >= FLAME_TICKS).flat_map(Blast::cells) {
            if self.arena.get(cell) == Some(Floor::Crate) {
                self.arena.set(cell, Floor::Free);
            }
        }
    }

    pub(super) fn burn_fuses(&mut self) {
        let mut bombs = std::mem::take(&mut self.bombs);
        bombs.retain(|bomb| self.closes_in(bomb.cell) > 0);
        for bomb in bombs.extract_if(.., |bomb| count_down(&mut bomb.fuse)) {
            self.blasts.push(bomb.blast(|cell| self.floor(cell)));
            self.counts.blasts = self.counts.blasts.saturating_add(1);
        }
        for bomb in &mut bombs {
            if count_down(&mut bomb.arming) && self.blasts.iter().any(|blast| blast.covers(bomb.cell)) {
                bomb.fuse = bomb.fuse.min(CHAIN_TICKS);
            }
        }
        self.bombs = bombs;
    }

    fn add_bomb(&mut self, bomb: Bomb) {
        self.bombs.push(bomb);
        self.counts.bombs = self.counts.bombs.saturating_add(1);
    }
}
