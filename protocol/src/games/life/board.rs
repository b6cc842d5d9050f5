//! A square of cells, one bit each, and the one routine that steps it.

use std::ops::Range;

use super::{Area, Density, Rule};
use crate::Dice;

const WORD: usize = u64::BITS as usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: usize,
    area: Area,
    /// Row after row, each a whole number of words, with the leftmost cell in the lowest bit.
    words: Vec<u64>,
}

impl Board {
    /// An empty board of at least `size`, and large enough for `area`.
    pub fn new(size: usize, area: Area) -> Self {
        let size = size.max(area.board_size());
        Self { size, area, words: vec![0; size * size.div_ceil(WORD)] }
    }

    pub fn random(size: usize, area: Area, density: Density, dice: &mut Dice) -> Self {
        let mut board = Self::new(size, area);
        for y in board.rows() {
            for x in board.columns() {
                board.put(x, y, density.roll(dice));
            }
        }
        board
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn area(&self) -> Area {
        self.area
    }

    /// The columns of the living area.
    pub fn columns(&self) -> Range<usize> {
        self.centred(self.area.width)
    }

    /// The rows of the living area.
    pub fn rows(&self) -> Range<usize> {
        self.centred(self.area.height)
    }

    pub fn is_habitable(&self, x: usize, y: usize) -> bool {
        self.columns().contains(&x) && self.rows().contains(&y)
    }

    pub fn is_alive(&self, x: usize, y: usize) -> bool {
        x < self.size && y < self.size && self.row(y)[x / WORD] >> (x % WORD) & 1 == 1
    }

    /// Does nothing outside the living area.
    pub fn set(&mut self, x: usize, y: usize, alive: bool) {
        if self.is_habitable(x, y) {
            self.put(x, y, alive);
        }
    }

    pub fn population(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The `(x, y)` of each live cell, in reading order.
    pub fn live_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        let stride = self.stride();
        self.words.iter().enumerate().flat_map(move |(index, &word)| {
            let (left, y) = (index % stride * WORD, index / stride);
            let without_lowest = |bits: &u64| Some(bits & bits.wrapping_sub(1));
            let remaining = std::iter::successors(Some(word), without_lowest).take_while(|&bits| bits != 0);
            remaining.map(move |bits| (left + bits.trailing_zeros() as usize, y))
        })
    }

    /// Plays `turns` generations, 64 cells at a time and in place. Only three rows of sums are kept, so
    /// the work stays in the cache at any size.
    pub fn run(&mut self, rule: Rule, turns: u64) {
        let (fates, habitable, rows) = (Fates::of(rule), self.habitable_bits(), self.rows());
        let [mut above, mut level, mut below] = [(); 3].map(|()| RowSums::new(self.stride()));
        for _ in 0..turns {
            if self.area.wraps {
                self.mirror_edges();
            }
            above.add_up(self.row(rows.start - 1));
            level.add_up(self.row(rows.start));
            for y in rows.clone() {
                below.add_up(self.row(y + 1));
                fates.apply(self.row_mut(y), [&above, &level, &below], &habitable);
                std::mem::swap(&mut above, &mut level);
                std::mem::swap(&mut level, &mut below);
            }
            self.row_mut(rows.start - 1).fill(0);
            self.row_mut(rows.end).fill(0);
        }
    }

    /// Copies each edge to just outside the opposite one, where the next turn counts it and wipes it.
    fn mirror_edges(&mut self) {
        let (columns, rows, stride) = (self.columns(), self.rows(), self.stride());
        for y in rows.clone() {
            self.put(columns.start - 1, y, self.is_alive(columns.end - 1, y));
            self.put(columns.end, y, self.is_alive(columns.start, y));
        }
        for (from, to) in [(rows.end - 1, rows.start - 1), (rows.start, rows.end)] {
            self.words.copy_within(from * stride..(from + 1) * stride, to * stride);
        }
    }

    fn habitable_bits(&self) -> Vec<u64> {
        let mut bits = vec![0; self.stride()];
        self.columns().for_each(|x| bits[x / WORD] |= 1 << (x % WORD));
        bits
    }

    fn put(&mut self, x: usize, y: usize, alive: bool) {
        let word = &mut self.row_mut(y)[x / WORD];
        *word = *word & !(1 << (x % WORD)) | u64::from(alive) << (x % WORD);
    }

    fn centred(&self, length: usize) -> Range<usize> {
        let start = (self.size - length) / 2;
        start..start + length
    }

    fn stride(&self) -> usize {
        self.size.div_ceil(WORD)
    }

    fn row(&self, y: usize) -> &[u64] {
        &self.words[y * self.stride()..][..self.stride()]
    }

    fn row_mut(&mut self, y: usize) -> &mut [u64] {
        let stride = self.stride();
        &mut self.words[y * stride..][..stride]
    }
}

/// For each cell of a row, how many of it and the two beside it are alive, as two binary digits.
struct RowSums {
    ones: Vec<u64>,
    twos: Vec<u64>,
    /// The row between two empty words, so that its ends are no special case.
    padded: Vec<u64>,
}

impl RowSums {
    fn new(words: usize) -> Self {
        Self { ones: vec![0; words], twos: vec![0; words], padded: vec![0; words + 2] }
    }

    fn add_up(&mut self, row: &[u64]) {
        self.padded[1..=row.len()].copy_from_slice(row);
        for ((ones, twos), near) in self.ones.iter_mut().zip(&mut self.twos).zip(self.padded.windows(3)) {
            (*ones, *twos) = add(near[1] << 1 | near[0] >> 63, near[1], near[1] >> 1 | near[2] << 63);
        }
    }
}

/// A rule as words of all ones or all zeros, by the number of live cells in a cell's 3×3 block.
struct Fates {
    if_dead: [u64; 10],
    if_alive: [u64; 10],
}

impl Fates {
    fn of(rule: Rule) -> Self {
        let word = |lives| if lives { u64::MAX } else { 0 };
        Self {
            if_dead: std::array::from_fn(|block| word(rule.is_born(block))),
            if_alive: std::array::from_fn(|block| word(block > 0 && rule.survives(block - 1))),
        }
    }

    /// Has no branch, so that every rule is as fast and the compiler can use vector instructions.
    fn apply(&self, row: &mut [u64], sums: [&RowSums; 3], habitable: &[u64]) {
        let words = row.len();
        let habitable = &habitable[..words];
        let [above, level, below] = sums;
        let low = [&above.ones[..words], &level.ones[..words], &below.ones[..words]];
        let high = [&above.twos[..words], &level.twos[..words], &below.twos[..words]];
        for i in 0..words {
            let (ones, carry) = add(low[0][i], low[1][i], low[2][i]);
            let (pairs, quads) = add(high[0][i], high[1][i], high[2][i]);
            let (twos, more_quads) = add(pairs, carry, 0);
            let (fours, eights) = add(quads, more_quads, 0);

            let alive = row[i];
            let fate = |block: usize| choose(alive, self.if_dead[block], self.if_alive[block]);
            let of_two = |first| choose(ones, fate(first), fate(first + 1));
            let of_four = |first| choose(twos, of_two(first), of_two(first + 2));
            row[i] = choose(eights, choose(fours, of_four(0), of_four(4)), of_two(8)) & habitable[i];
        }
    }
}

/// Adds three bits in each of 64 places, giving the sums and the carries.
#[inline(always)]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

#[inline(always)]
fn choose(bits: u64, if_clear: u64, if_set: u64) -> u64 {
    if_clear ^ bits & (if_clear ^ if_set)
}

#[cfg(test)]
pub(super) mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::games::life::MIN_SIZE;

    pub(in super::super) fn any_rule() -> impl Strategy<Value = Rule> {
        any::<[[bool; 9]; 2]>().prop_map(|[born, survives]| Rule::new(|n| born[n], |n| survives[n]))
    }

    /// Sizes on both sides of a word's end are the likeliest.
    pub(in super::super) fn any_board() -> impl Strategy<Value = Board> {
        let size = prop_oneof![MIN_SIZE..12, 62..68usize, 126..132usize, MIN_SIZE..200];
        let shape = size.prop_flat_map(|size| {
            let side = || prop_oneof![Just(size - 2), 1..=size - 2];
            (Just(size), side(), side(), any::<bool>())
        });
        (shape, 0..=100, any::<u64>()).prop_map(|((size, width, height, wraps), percent, seed)| {
            let density = format!("{percent}%").parse().unwrap();
            Board::random(size, Area { width, height, wraps }, density, &mut Dice::new(seed.into()))
        })
    }

    fn naive_turn(board: &Board, rule: Rule) -> Board {
        let near = |at: usize, within: Range<usize>| {
            let wrap = |at: usize| within.start + (at + within.len() - within.start) % within.len();
            [at - 1, at, at + 1].map(|at| if board.area.wraps { wrap(at) } else { at })
        };
        let mut next = Board::new(board.size, board.area);
        for (x, y) in board.rows().flat_map(|y| board.columns().map(move |x| (x, y))) {
            let block = near(y, board.rows()).map(|y| near(x, board.columns()).map(|x| board.is_alive(x, y)));
            let count = block.as_flattened().iter().filter(|&&alive| alive).count();
            next.set(x, y, if board.is_alive(x, y) { rule.survives(count - 1) } else { rule.is_born(count) });
        }
        next
    }

    #[test]
    fn a_glider_goes_round_a_wrapped_board_and_home() {
        let mut board = Board::new(0, Area { width: 70, height: 70, wraps: true });
        [(2, 1), (3, 2), (1, 3), (2, 3), (3, 3)].into_iter().for_each(|(x, y)| board.set(x, y, true));
        let start = board.clone();
        board.run(Rule::CONWAY, 4);
        assert!(board.live_cells().eq(start.live_cells().map(|(x, y)| (x + 1, y + 1))));
        board.run(Rule::CONWAY, 4 * 69);
        assert_eq!(board, start);
    }

    #[test]
    fn density_is_the_share_of_inner_cells_alive() {
        let population = |density: &str| {
            Board::random(102, Area::inside(102), density.parse().unwrap(), &mut Dice::new(1.into()))
                .population()
        };
        assert_eq!([population("0"), population("1")], [0, 10_000]);
        assert!((3350..3650).contains(&population("0.35")));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn whole_words_step_as_single_cells_do(mut board in any_board(), rule in any_rule(), turns in 0..4u64) {
            let expected = (0..turns).fold(board.clone(), |board, _| naive_turn(&board, rule));
            board.run(rule, turns);
            prop_assert_eq!(board, expected);
        }
    }
}
