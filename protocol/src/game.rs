//! The interface between a game's rules and everything else.

use std::fmt::Debug;
use std::ops::{Range, RangeInclusive};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Buttons, OptionSpec, Options, Setup};

/// A game's rules. `Self` is the public state: all of it goes to every player and spectator.
///
/// Rules are pure and use integers only, so the same state and inputs give the same next state on every
/// machine. That is what lets a client run ahead of the server.
pub trait Game: Clone + Debug + Eq + Serialize + DeserializeOwned + Send + 'static {
    const INFO: Info;

    /// A one-off order, such as stamping a pattern. The server applies it once; it is never predicted.
    type Command: Serialize + DeserializeOwned;
    /// What only the server knows: the dice, hidden mines.
    type Secret: Send + 'static;
    /// A large, slow part of the state that travels apart from snapshots, and only when it changes.
    type Bulk: Serialize + DeserializeOwned + Send + 'static;

    fn start(setup: &Setup, seed: Seed) -> (Self, Self::Secret);

    /// Plays one tick, on the server and on clients. `inputs` has at least one entry for each seat.
    fn step(&mut self, inputs: &[Buttons]);

    /// Makes the decisions that need secrets. Runs on the server only, after each `step`.
    fn referee(&mut self, secret: &mut Self::Secret);

    fn obey(&mut self, _seat: Seat, _command: Self::Command, _secret: &mut Self::Secret) {}

    /// One score for each seat.
    fn scores(&self) -> Vec<i32>;

    fn outcome(&self) -> Option<Outcome>;

    fn bot(&self, seat: Seat, level: Level) -> Buttons;

    fn bot_command(&self, _seat: Seat, _level: Level) -> Option<Self::Command> {
        None
    }

    /// Whether a state decoded from a peer or a file is within the bounds that the rules and the view
    /// rely on. Nothing may panic or hang on a state that passes.
    fn is_sound(&self) -> bool;

    /// Changes whenever `bulk` has something new to send.
    fn bulk_revision(&self) -> u32 {
        0
    }

    fn bulk(&self) -> Option<Self::Bulk> {
        None
    }

    /// Gives a decoded state its bulk. The two may be of different ages, or not belong together at all.
    fn attach(&mut self, _bulk: &Self::Bulk) {}
}

/// What the server, the menus and the command line need to know about a game.
#[derive(Debug)]
pub struct Info {
    pub name: &'static str,
    /// Goes up when `step` changes. A client with other rules draws snapshots without predicting.
    pub rules: u16,
    /// Goes up when the state's encoding changes. Every released layout keeps its decoder, for replays.
    pub layout: u16,
    pub seats: RangeInclusive<u8>,
    pub options: &'static [OptionSpec],
    pub contest: fn(&Options) -> Contest,
    /// Whether the game keeps ratings, as opposed to high scores.
    pub rated: bool,
}

/// How the seats of a match relate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    Versus,
    Together,
    /// Never ends by itself, and people may take an empty seat at any time.
    FreePlay,
}

/// How a match ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw, and in games played together.
    pub winner: Option<Seat>,
}

impl Outcome {
    /// The highest score wins, unless it is shared or has no rival.
    pub(crate) fn by_score(scores: &[i32]) -> Self {
        let best = scores.iter().max();
        let mut leaders = Seat::all(scores.len()).filter(|seat| scores.get(seat.index()) == best);
        Self { winner: leaders.next().filter(|_| leaders.next().is_none() && scores.len() > 1) }
    }
}

/// A player's place in a match, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl Seat {
    /// The most seats that any game has.
    pub const MAX: usize = 6;

    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..=u8::MAX).take(count).map(Self)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Easy,
    Normal,
    Hard,
}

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
