//! The grid that the maze is played on, and how one is generated.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Buttons, Dice};

/// In cells, with the outer wall.
pub const WIDTH: i32 = 40;
pub const HEIGHT: i32 = 21;

/// Free cells between any two obstacles. With one, most balls that got there would never move again.
const CLEARANCE: i32 = 2;
const OBSTACLES: usize = 18;
/// Width and height.
const SHAPES: [(i32, i32); 9] = [(1, 1), (1, 1), (2, 2), (3, 1), (4, 1), (6, 1), (1, 3), (1, 4), (1, 5)];

/// Counted from the top left corner of the outer wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Self { x, y }))
    }

    pub fn offset(self, dx: i32, dy: i32) -> Self {
        Self { x: self.x + dx, y: self.y + dy }
    }

    pub fn next(self, direction: Direction) -> Self {
        self.offset(direction.button().dx(), direction.button().dy())
    }

    /// The cells in a straight line from this one, without end.
    pub fn ray(self, direction: Direction) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |cell| Some(cell.next(direction))).skip(1)
    }

    /// In a player's steps, if nothing is in the way.
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub const fn button(self) -> Buttons {
        match self {
            Self::Up => Buttons::UP,
            Self::Down => Buttons::DOWN,
            Self::Left => Buttons::LEFT,
            Self::Right => Buttons::RIGHT,
        }
    }

    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The two at right angles.
    pub const fn sideways(self) -> [Self; 2] {
        match self {
            Self::Up | Self::Down => [Self::Left, Self::Right],
            Self::Left | Self::Right => [Self::Up, Self::Down],
        }
    }
}

/// Where the blocks are. A bit for each cell in bincode; rows of `#` and `.` in JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arena([[u8; WIDTH as usize / 8]; HEIGHT as usize]);

impl Arena {
    pub fn is_free(&self, Cell { x, y }: Cell) -> bool {
        (1..WIDTH - 1).contains(&x)
            && (1..HEIGHT - 1).contains(&y)
            && self.0[y as usize][x as usize / 8] & (1 << (x % 8)) == 0
    }

    /// Obstacles are rectangles that keep their distance, so they cannot cut off any cell.
    pub(super) fn generate(dice: &mut Dice) -> Self {
        let mut arena = Self::default();
        let attempts = (0..20 * OBSTACLES).filter(|_| {
            let (width, height) = SHAPES[dice.roll(0..SHAPES.len() as i32) as usize];
            let corner = Cell { x: dice.roll(0..WIDTH), y: dice.roll(0..HEIGHT) };
            let cells = |margin: i32| {
                let row = move |dy| (-margin..width + margin).map(move |dx| corner.offset(dx, dy));
                (-margin..height + margin).flat_map(row)
            };
            let fits = cells(CLEARANCE).all(|cell| arena.is_free(cell));
            cells(0).filter(|_| fits).for_each(|cell| arena.block(cell));
            fits
        });
        attempts.take(OBSTACLES).for_each(drop);
        arena
    }

    pub(super) fn block(&mut self, Cell { x, y }: Cell) {
        self.0[y as usize][x as usize / 8] |= 1 << (x % 8);
    }

    /// One of the free cells that are `suitable`, each as likely as the next.
    pub(super) fn pick(&self, dice: &mut Dice, suitable: impl Fn(Cell) -> bool) -> Option<Cell> {
        let cells: Vec<_> = Cell::all().filter(|&cell| self.is_free(cell) && suitable(cell)).collect();
        cells.get(dice.roll(0..cells.len() as i32) as usize).copied()
    }
}

impl Serialize for Arena {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return self.0.serialize(serializer);
        }
        let symbol = |x, y| if self.is_free(Cell { x, y }) { '.' } else { '#' };
        serializer.collect_seq((0..HEIGHT).map(|y| (0..WIDTH).map(|x| symbol(x, y)).collect::<String>()))
    }
}

impl<'de> Deserialize<'de> for Arena {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Deserialize::deserialize(deserializer).map(Self);
        }
        let rows = <[String; HEIGHT as usize]>::deserialize(deserializer)?;
        if rows.iter().any(|row| row.len() != WIDTH as usize) {
            return Err(D::Error::custom(format_args!("each row of the arena must have {WIDTH} cells")));
        }
        let mut arena = Self::default();
        for cell in Cell::all() {
            if arena.is_free(cell) && rows[cell.y as usize].as_bytes()[cell.x as usize] == b'#' {
                arena.block(cell);
            }
        }
        Ok(arena)
    }
}
