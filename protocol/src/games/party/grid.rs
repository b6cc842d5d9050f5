//! A floor of tiles.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Cell;

pub trait Tile: Copy + PartialEq + 'static {
    /// At most 16, each with its symbol in JSON. A new grid is all of the first.
    const ALL: &'static [(Self, char)];
}

/// Half a byte for each cell in bincode; rows of symbols in JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T, const WIDTH: usize, const HEIGHT: usize>([[T; WIDTH]; HEIGHT]);

impl<T: Copy, const WIDTH: usize, const HEIGHT: usize> Grid<T, WIDTH, HEIGHT> {
    pub fn cells() -> impl Iterator<Item = Cell> {
        (0..HEIGHT as i32).flat_map(|y| (0..WIDTH as i32).map(move |x| Cell { x, y }))
    }

    pub fn holds(Cell { x, y }: Cell) -> bool {
        (0..WIDTH as i32).contains(&x) && (0..HEIGHT as i32).contains(&y)
    }

    /// `None` off the grid.
    pub fn get(&self, Cell { x, y }: Cell) -> Option<T> {
        self.0.get(y as usize)?.get(x as usize).copied()
    }

    /// Counted from the rim. A ring is twice as thick at the sides, so the middle keeps its shape.
    pub fn ring(Cell { x, y }: Cell) -> u16 {
        (x.min(WIDTH as i32 - 1 - x) / 2).min(y).min(HEIGHT as i32 - 1 - y).max(0) as u16
    }

    pub(crate) fn filled(value: T) -> Self {
        Self([[value; WIDTH]; HEIGHT])
    }

    pub(crate) fn set(&mut self, Cell { x, y }: Cell, value: T) {
        if let Some(place) = self.0.get_mut(y as usize).and_then(|row| row.get_mut(x as usize)) {
            *place = value;
        }
    }

    pub(crate) fn replace(&mut self, old: T, new: T)
    where
        T: PartialEq,
    {
        self.0.as_flattened_mut().iter_mut().filter(|value| **value == old).for_each(|value| *value = new);
    }
}

impl<T: Tile, const WIDTH: usize, const HEIGHT: usize> Serialize for Grid<T, WIDTH, HEIGHT> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let code = |tile: &T| T::ALL.iter().position(|(known, _)| known == tile).unwrap_or(0);
        if serializer.is_human_readable() {
            let spell = |row: &[T; WIDTH]| row.iter().map(|tile| T::ALL[code(tile)].1).collect::<String>();
            return serializer.collect_seq(self.0.iter().map(spell));
        }
        let pack = |pair: &[T]| (code(&pair[0]) | pair.get(1).map_or(0, code) << 4) as u8;
        serializer.collect_seq(self.0.as_flattened().chunks(2).map(pack))
    }
}

impl<'de, T: Tile, const WIDTH: usize, const HEIGHT: usize> Deserialize<'de> for Grid<T, WIDTH, HEIGHT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let tiles: Option<Vec<_>> = if deserializer.is_human_readable() {
            let rows = Vec::<String>::deserialize(deserializer)?;
            let read = |symbol| T::ALL.iter().find(|(_, known)| *known == symbol);
            rows.iter().flat_map(|row| row.chars()).map(read).collect()
        } else {
            let bytes = Vec::<u8>::deserialize(deserializer)?;
            let codes = bytes.iter().flat_map(|byte| [byte & 15, byte >> 4]).take(WIDTH * HEIGHT);
            codes.map(|code| T::ALL.get(usize::from(code))).collect()
        };
        let tiles = tiles.filter(|tiles| tiles.len() == WIDTH * HEIGHT);
        let tiles =
            tiles.ok_or_else(|| D::Error::custom(format_args!("expected {WIDTH}×{HEIGHT} known tiles")))?;
        Ok(Self(std::array::from_fn(|y| std::array::from_fn(|x| tiles[y * WIDTH + x].0))))
    }
}
