//! Where the flames will be if nobody lays another bomb. Screens mark it, and bots keep out of it.

use super::bomb::CHAIN_TICKS;
use super::{Blast, Bomb, Bombs, FLAME_TICKS, Floor, HEIGHT, WIDTH};
use crate::games::party::{Cell, Grid};

/// For each cell, the ticks until it first burns and until it last stops.
pub struct Forecast(Grid<Option<(u16, u16)>, WIDTH, HEIGHT>);

impl Forecast {
    pub fn new(game: &Bombs) -> Self {
        Self::of(game, game.bombs.clone())
    }

    pub fn burns_in(&self, cell: Cell) -> Option<u16> {
        Some(self.0.get(cell)??.0)
    }

    /// As if the game had these bombs.
    pub(super) fn of(game: &Bombs, mut bombs: Vec<Bomb>) -> Self {
        let mut forecast = Self(Grid::filled(None));
        for &blast in &game.blasts {
            forecast.burn(blast, (0, FLAME_TICKS.saturating_sub(blast.age).into()), &mut bombs);
        }
        while let Some(soonest) = (0..bombs.len()).min_by_key(|&index| bombs[index].fuse) {
            let bomb = bombs.swap_remove(soonest);
            let (from, until) = (u16::from(bomb.fuse), u16::from(bomb.fuse) + u16::from(FLAME_TICKS));
            let floor = |cell| match (game.floor(cell), forecast.0.get(cell).flatten()) {
                (Floor::Crate, Some((_, burnt))) if burnt <= from => Floor::Free,
                (floor, _) => floor,
            };
            forecast.burn(bomb.blast(floor), (from, until), &mut bombs);
        }
        forecast
    }

    /// Whether `cell` is free of flames between two times.
    pub(super) fn is_clear(&self, cell: Cell, from: u16, until: u16) -> bool {
        self.0.get(cell).flatten().is_none_or(|(first, last)| until < first || from > last)
    }

    fn burn(&mut self, blast: Blast, (from, until): (u16, u16), bombs: &mut [Bomb]) {
        for cell in blast.cells() {
            let (first, last) = self.0.get(cell).flatten().unwrap_or((from, until));
            self.0.set(cell, Some((first.min(from), last.max(until))));
        }
        for bomb in bombs.iter_mut().filter(|bomb| blast.covers(bomb.cell) && u16::from(bomb.arming) < until)
        {
            bomb.fuse = bomb.fuse.min((from as u8).max(bomb.arming).saturating_add(CHAIN_TICKS));
        }
    }
}
