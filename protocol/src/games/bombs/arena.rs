//! Pillars, crates and what the crates hide.

use serde::{Deserialize, Serialize};

use crate::Dice;
use crate::games::party::{Cell, Claim, Grid, Tile};

pub const WIDTH: usize = 19;
pub const HEIGHT: usize = 9;

const CRATE_PERCENT: usize = 55;
/// How far from every start the floor is free, so that there is a corner to hide behind.
const CLEARANCE: i32 = 2;
const HIDDEN: [(Perk, usize); 3] = [(Perk::Bomb, 5), (Perk::Reach, 7), (Perk::Speed, 4)];

pub type Arena = Grid<Floor, WIDTH, HEIGHT>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Floor {
    Free,
    Pillar,
    Crate,
}

impl Tile for Floor {
    const ALL: &[(Self, char)] = &[(Self::Free, '.'), (Self::Pillar, '#'), (Self::Crate, 'x')];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Perk {
    Bomb,
    Reach,
    Speed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pickup {
    pub cell: Cell,
    pub perk: Perk,
    pub claim: Claim,
}

/// At crossings, and clear of the countdown. Fewer players start closer together.
pub(super) fn starts(seats: usize, dice: &mut Dice) -> Vec<Cell> {
    let places: &[(i32, i32)] = match seats {
        2 => &[(6, 4), (12, 4)],
        3 => &[(4, 2), (14, 2), (6, 8)],
        4 => &[(4, 0), (14, 0), (4, 8), (14, 8)],
        5 => &[(2, 0), (16, 0), (2, 8), (16, 8), (6, 4)],
        _ => &[(2, 0), (16, 0), (2, 8), (16, 8), (6, 4), (12, 4)],
    };
    dice.shuffled(places.iter().map(|&(x, y)| Cell { x, y }).collect())
}

/// The corridors around the two middle pillars. Nobody starts there.
pub(super) fn is_in_middle(Cell { x, y }: Cell) -> bool {
    (x - WIDTH as i32 / 2).abs() <= 1 && (y - HEIGHT as i32 / 2).abs() <= 2
}

/// An arena, and what is in its crates.
pub(super) fn generate(
    starts: &[Cell],
    is_bare: impl Fn(Cell) -> bool,
    dice: &mut Dice,
) -> (Arena, Vec<(Cell, Perk)>) {
    let mut arena = Arena::filled(Floor::Free);
    let (pillars, mut rest): (Vec<_>, _) =
        Arena::cells().partition(|cell| cell.x % 2 == 1 && cell.y % 2 == 1);
    pillars.into_iter().for_each(|cell| arena.set(cell, Floor::Pillar));
    rest.retain(|&cell| !is_bare(cell) && starts.iter().all(|start| start.distance(cell) > CLEARANCE));
    let mut crates = dice.shuffled(rest);
    crates.truncate(crates.len() * CRATE_PERCENT / 100);
    crates.iter().for_each(|&cell| arena.set(cell, Floor::Crate));
    let perks = HIDDEN.into_iter().flat_map(|(perk, count)| std::iter::repeat_n(perk, count));
    (arena, crates.into_iter().zip(perks).collect())
}
