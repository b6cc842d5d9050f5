//! Saving replays. One is recorded at a time, and the driver knows where it is.

use std::path::PathBuf;

#[derive(Debug, PartialEq, Eq)]
pub enum ReplayWrite {
    /// Closes the recording before, and begins a new one.
    Start {
        game: &'static str,
    },
    Append(Vec<u8>),
    Discard,
    /// Marks the recording to be kept.
    Keep,
    /// Marks a saved replay to be kept, or lets it go again.
    Mark {
        path: PathBuf,
        keep: bool,
    },
}

/// What came of a `ReplayWrite`, if it is anything that the user can see. A failure has its cause.
#[derive(Debug, PartialEq, Eq)]
pub enum ReplayOutcome {
    /// Nothing more of this recording is saved.
    WriteFailed(String),
    Kept,
    Marked {
        from: PathBuf,
        to: PathBuf,
        keep: bool,
    },
    MarkFailed(String),
}
