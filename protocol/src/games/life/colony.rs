//! A room's board, with whose each cell is and how the population has gone.

use std::ops::Range;

use super::{Area, Board, MIN_SIZE, Rule, Spot};
use crate::{Dice, Seat};

/// How many generations the population graph looks back.
pub(crate) const HISTORY: usize = 64;

/// A live cell's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// From a random fill or a file.
    Wild,
    Player(Seat),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colony {
    pub(super) board: Board,
    /// An `Owner::code` for each cell in reading order, and 0 for a dead one.
    pub(super) codes: Vec<u8>,
    pub(super) generation: u32,
    pub(super) history: Vec<u16>,
}

impl Owner {
    /// One more than the highest code.
    pub(super) const CODES: usize = Seat::MAX + 2;

    fn code(self) -> u8 {
        match self {
            Self::Wild => 1,
            Self::Player(seat) => seat.0 + 2,
        }
    }

    fn from_code(code: u8) -> Option<Self> {
        code.checked_sub(2).map(|seat| Self::Player(Seat(seat))).or((code == 1).then_some(Self::Wild))
    }
}

impl Colony {
    pub fn wild(board: Board) -> Self {
        let mut codes = vec![0; board.size() * board.size()];
        board.live_cells().for_each(|(x, y)| codes[y * board.size() + x] = Owner::Wild.code());
        Self { board, codes, generation: 0, history: Vec::new() }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn generation(&self) -> u32 {
        self.generation
    }

    /// The populations of the latest generations, ending with this one's.
    pub fn populations(&self) -> Vec<usize> {
        self.history.iter().map(|&population| population.into()).chain([self.board.population()]).collect()
    }

    /// `None` for a dead cell, and off the board.
    pub fn owner(&self, x: usize, y: usize) -> Option<Owner> {
        let size = self.board.size();
        Owner::from_code(if x < size && y < size { self.codes[y * size + x] } else { 0 })
    }

    /// The number of live cells of each seat.
    pub(super) fn census(&self) -> [u16; Seat::MAX] {
        let mut counts = [0; Owner::CODES];
        self.codes.iter().for_each(|&code| counts[usize::from(code)] += 1);
        let [_dead, _wild, seats @ ..] = counts;
        seats
    }

    /// Does nothing outside the living area.
    pub(super) fn set(&mut self, x: usize, y: usize, owner: Option<Owner>) {
        if self.board.is_habitable(x, y) {
            self.board.set(x, y, owner.is_some());
            self.codes[y * self.board.size() + x] = owner.map_or(0, Owner::code);
        }
    }

    /// Copying and counting the whole board is as much work as breeding this many cells.
    pub(super) fn cells_to_copy(&self) -> usize {
        self.codes.len() / 16
    }

    /// Returns the cells that it worked on: each live one, and each row as one.
    pub(super) fn breed(&mut self, rule: Rule, dice: &mut Dice) -> usize {
        if self.history.len() == HISTORY {
            self.history.remove(0);
        }
        self.history.push(self.board.population() as u16);
        self.generation = self.generation.saturating_add(1);
        self.board.run(rule, 1);

        let mut codes = vec![0; self.codes.len()];
        for (x, y) in self.board.live_cells() {
            let index = y * self.board.size() + x;
            codes[index] = if self.codes[index] == 0 { self.inherit(x, y, dice) } else { self.codes[index] };
        }
        self.codes = codes;
        self.board.population() + self.board.size()
    }

    /// A copy of what lies within `reach` of `centre`, to try things out on, and where `centre` is in it.
    pub(super) fn excerpt(&self, centre: Spot, reach: usize) -> (Self, Spot) {
        let near = |at: u8, all: Range<usize>| {
            let at = usize::from(at).clamp(all.start, all.end - 1);
            (at.saturating_sub(reach).max(all.start)..(at + reach + 1).min(all.end), at)
        };
        let ((columns, x), (rows, y)) =
            (near(centre.x, self.board.columns()), near(centre.y, self.board.rows()));
        let mut copy =
            Self::wild(Board::new(0, Area { width: columns.len(), height: rows.len(), wraps: false }));
        for (from_y, to_y) in rows.clone().zip(copy.board.rows()) {
            for (from_x, to_x) in columns.clone().zip(copy.board.columns()) {
                copy.set(to_x, to_y, self.owner(from_x, from_y));
            }
        }
        let (left, top) = (copy.board.columns().start, copy.board.rows().start);
        (copy, Spot { x: (x - columns.start + left) as u8, y: (y - rows.start + top) as u8 })
    }

    /// The code that most of a newborn's neighbours have. The dice settle a tie.
    fn inherit(&self, x: usize, y: usize, dice: &mut Dice) -> u8 {
        let near = |at: usize, all: Range<usize>| match self.board.area().wraps {
            true => [
                if at == all.start { all.end } else { at } - 1,
                at,
                if at + 1 == all.end { all.start } else { at + 1 },
            ],
            false => [at - 1, at, at + 1],
        };
        let (mut votes, columns) = ([0u8; Owner::CODES], near(x, self.board.columns()));
        for row in near(y, self.board.rows()) {
            columns
                .iter()
                .for_each(|column| votes[usize::from(self.codes[row * self.board.size() + column])] += 1);
        }
        let most = votes[1..].iter().copied().max().unwrap_or(0).max(1);
        let mut leaders = (1..Owner::CODES as u8).filter(|&code| votes[usize::from(code)] == most);
        let pick = match leaders.clone().count() {
            tied @ 2.. => dice.roll(0..tied as i32) as usize,
            _ => 0,
        };
        leaders.nth(pick).unwrap_or(Owner::Wild.code())
    }
}

impl Default for Colony {
    /// What a state holds until its board arrives.
    fn default() -> Self {
        Self::wild(Board::new(MIN_SIZE, Area::inside(MIN_SIZE)))
    }
}
