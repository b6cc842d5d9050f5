//! Chance that can be played again.

use std::ops::Range;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// Decides every roll of a match's dice. Wide enough that it cannot be worked out from the rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub [u8; 32]);

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(number).get_seed())
    }
}

/// Random numbers that are the same for a seed on every machine and in every version.
#[derive(Clone, Debug)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: Seed) -> Self {
        Self(ChaCha8Rng::from_seed(seed.0))
    }

    /// A number in `range`, or its start if it is empty.
    pub fn roll(&mut self, range: Range<i32>) -> i32 {
        let span = (i64::from(range.end) - i64::from(range.start)).max(0) as u64;
        range.start.wrapping_add(((u64::from(self.0.next_u32()) * span) >> 32) as i32)
    }

    pub fn shuffled<T>(&mut self, mut list: Vec<T>) -> Vec<T> {
        for last in (1..list.len()).rev() {
            list.swap(last, self.roll(0..last as i32 + 1) as usize);
        }
        list
    }

    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        self.0.fill_bytes(&mut bytes);
        bytes
    }

    /// A number in `-spread..=spread` that looks random but depends on `key` alone, for rules and bots
    /// that have only public state to go on.
    pub fn scatter(key: u32, spread: i32) -> i32 {
        let mixed =
            (0..3).fold(key, |bits, _| (bits ^ (bits >> 15)).wrapping_mul(0x9E37_79B1).wrapping_add(1));
        ((mixed >> 8) % (2 * spread.unsigned_abs() + 1)) as i32 - spread.abs()
    }
}
