//! The floors that rounds are ridden on, and where riders start.

use serde::{Deserialize, Serialize};

use crate::games::party::{Cell, Direction, Grid, Tile};
use crate::{Dice, Seat};

pub const WIDTH: usize = 38;
pub const HEIGHT: usize = 19;
/// The progress that takes a rider one cell further.
pub const CELL: u8 = 100;

pub type Arena = Grid<Floor, WIDTH, HEIGHT>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Floor {
    Free,
    Block,
    Wall(Seat),
}

/// Of a wall or a trap that has yet to set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub cell: Cell,
    pub age: u8,
}

impl Tile for Floor {
    const ALL: &[(Self, char)] = &[
        (Self::Free, '.'),
        (Self::Block, '#'),
        (Self::Wall(Seat(0)), '0'),
        (Self::Wall(Seat(1)), '1'),
        (Self::Wall(Seat(2)), '2'),
        (Self::Wall(Seat(3)), '3'),
        (Self::Wall(Seat(4)), '4'),
        (Self::Wall(Seat(5)), '5'),
    ];
}

/// The blocks in an arena's top left quarter, as left, top, width and height. The rest mirrors it.
/// They keep out of the rows that riders start along.
pub(super) const LAYOUTS: [&[(i32, i32, i32, i32)]; 5] = [
    &[],
    &[(11, 5, 2, 2)],
    &[(18, 5, 1, 2), (0, 6, 4, 1)],
    &[(7, 6, 1, 1), (15, 6, 1, 1), (11, 0, 1, 2)],
    &[(13, 6, 4, 1), (0, 0, 2, 2)],
];

pub(super) fn layout(number: usize) -> Arena {
    let mut arena = Arena::filled(Floor::Free);
    for cell in Arena::cells() {
        let (x, y) = (cell.x.min(WIDTH as i32 - 1 - cell.x), cell.y.min(HEIGHT as i32 - 1 - cell.y));
        let covers = |&(left, top, width, height): &_| {
            (left..left + width).contains(&x) && (top..top + height).contains(&y)
        };
        if LAYOUTS[number % LAYOUTS.len()].iter().any(covers) {
            arena.set(cell, Floor::Block);
        }
    }
    arena
}

/// Each has a row to itself, and is clear of the countdown.
pub(super) fn starts(seats: usize, dice: &mut Dice) -> Vec<(Cell, Direction)> {
    let rows: &[i32] = match seats {
        2 => &[8, 10],
        3 => &[3, 9, 15],
        4 => &[3, 4, 14, 15],
        5 => &[3, 4, 9, 14, 15],
        _ => &[3, 4, 8, 10, 14, 15],
    };
    let start = |(index, &y): (usize, &i32)| match index % 2 {
        0 => (Cell { x: 5, y }, Direction::Right),
        _ => (Cell { x: WIDTH as i32 - 6, y }, Direction::Left),
    };
    dice.shuffled(rows.iter().enumerate().map(start).collect())
}
