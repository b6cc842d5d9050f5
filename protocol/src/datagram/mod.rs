//! What travels as datagrams, which may be lost, doubled or reordered: inputs one way, snapshots the other.

mod recent;
mod reporter;

use serde::{Deserialize, Serialize};

pub use self::recent::Recent;
pub use self::reporter::{Due, Reporter};
use crate::{Buttons, Seat, Tick};

/// With any headers this fits the smallest packet that QUIC and IPv6 promise to carry.
pub const MAX_BYTES: usize = 1100;
/// The most that one report may hold.
pub const MAX_INPUTS: usize = 12;

/// All that a client has to say during a match. A later one makes up for any that was lost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// The latest few, oldest first.
    pub inputs: Vec<NumberedInput>,
    pub arrivals: Arrivals,
    /// Whether the server's datagrams are getting through.
    pub hears_datagrams: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NumberedInput {
    /// Counts from 1 on each connection. The server skips any that is not higher than the last it took.
    pub number: u32,
    pub seat: Seat,
    pub buttons: Buttons,
    pub tick: Option<Tick>,
}

/// Which of a match's latest snapshots have come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrivals {
    pub round: u32,
    ticks: Recent,
}

impl Arrivals {
    pub fn new(round: u32) -> Self {
        Self { round, ticks: Recent::default() }
    }

    pub fn add(&mut self, tick: Tick) {
        self.ticks.add(tick.0);
    }

    pub fn newest(self) -> Tick {
        Tick(self.ticks.newest())
    }

    /// False also for a tick that is too old to be remembered.
    pub fn has(self, tick: Tick) -> bool {
        self.ticks.has(tick.0)
    }
}
