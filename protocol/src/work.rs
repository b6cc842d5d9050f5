//! What a game's work costs, so that a server can share itself out without reading a clock.
//!
//! Work is given as time on a reference core, which is one of the machine in `docs/performance.md`.

use std::time::Duration;

/// What a server needs to know of a command before it is obeyed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Appraisal {
    pub work: Duration,
    /// It replaces what the players agreed to play. Only the leader may, and the match sets no high score.
    pub changes_terms: bool,
}

/// A tick of a game that only moves some dozens of things about.
pub(crate) const USUAL_TICK: Duration = Duration::from_micros(2);
