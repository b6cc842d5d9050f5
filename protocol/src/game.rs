//! The interface between a game's rules and everything else.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::codec::{CodecError, Payload};
use crate::{Buttons, CupRound, Feat, Info, Level, Outcome, Seat, Seed, Setup};

/// A game's rules. `Self` is the public state: all of it goes to every player and spectator.
///
/// Rules are pure and use integers only, so the same state and inputs give the same next state on every
/// machine. That is what lets a client run ahead of the server.
pub trait Game: Clone + Debug + Eq + Serialize + DeserializeOwned + Send + 'static {
    const INFO: Info;
    /// Every released layout before `INFO.layout`, so that old replays play.
    const OLD_LAYOUTS: &'static [OldLayout<Self>] = &[];
    /// `None` for a game that is never in a cup.
    const CUP_ROUND: Option<CupRound> = None;

    /// A one-off order, such as stamping a pattern. The server applies it once; it is never predicted.
    type Command: Serialize + DeserializeOwned;
    /// What only the server knows: the dice, hidden mines.
    type Secret: Clone + Send + 'static;
    /// A large, slow part of the state that travels apart from snapshots, and only when it changes.
    type Bulk: Serialize + DeserializeOwned + Send + 'static;

    fn start(setup: &Setup, seed: Seed) -> (Self, Self::Secret);

    /// Plays one tick, on the server and on clients. `inputs` has at least one entry for each seat.
    fn step(&mut self, inputs: &[Buttons]);

    /// Makes the decisions that need secrets. Runs on the server only, after each `step`.
    fn referee(&mut self, secret: &mut Self::Secret);

    fn obey(&mut self, _seat: Seat, _command: Self::Command, _secret: &mut Self::Secret) {}

    /// Whether a command replaces what the players agreed to play. Only the leader may, and it sets no high score.
    fn changes_terms(&self, _command: &Self::Command) -> bool {
        false
    }

    /// For a game in which people build something: the command that brings it back in a new match.
    fn restoration(&self) -> Option<Self::Command> {
        None
    }

    /// One score for each seat.
    fn scores(&self) -> Vec<i32>;

    fn outcome(&self) -> Option<Outcome>;

    /// Whether a seat is out of the round, or waits for a new ship.
    fn is_out(&self, _seat: Seat) -> bool {
        false
    }

    /// For a game that is played together and can be won: how far the team has got, in percent.
    fn headway(&self) -> Option<u32> {
        None
    }

    fn bot(&self, seat: Seat, level: Level) -> Buttons;

    fn bot_command(&self, _seat: Seat, _level: Level) -> Option<Self::Command> {
        None
    }

    /// Whether a state decoded from a peer or a file is safe: nothing may panic or hang on one that passes.
    /// Its bounds are never the game's tuning, since replays come from other versions of the rules.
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

    /// What has happened since `before`, which is at most a few ticks older.
    fn feats(&self, _before: &Self) -> Vec<Feat> {
        Vec::new()
    }

    /// For a game with a bulk: how many of its cells have been worked on since this was last asked.
    fn take_cells_worked(_secret: &mut Self::Secret) -> u32 {
        0
    }
}

/// How to read a layout that a game no longer writes.
pub struct OldLayout<G: Game> {
    pub(crate) number: u16,
    pub(crate) state: fn(&Payload) -> Result<G, CodecError>,
    pub(crate) bulk: fn(&Payload) -> Result<G::Bulk, CodecError>,
}

impl<G: Game> OldLayout<G> {
    /// `State` and `Bulk` are the types as they were in layout `number`.
    pub const fn of<State, Bulk>(number: u16) -> Self
    where
        State: DeserializeOwned + Into<G>,
        Bulk: DeserializeOwned + Into<G::Bulk>,
    {
        Self {
            number,
            state: |state| state.open().map(State::into),
            bulk: |bulk| bulk.open().map(Bulk::into),
        }
    }
}
