//! What the server's own steps cost, as time on the reference core. Games say what theirs do.

use std::time::Duration;

/// Accepting a connection and reading its request.
pub(crate) const CONNECTION: Duration = Duration::from_micros(100);
pub(crate) const TLS_HANDSHAKE: Duration = Duration::from_micros(400);
/// Reading the database. That is another thread's time, but everyone's scores wait for it.
pub(crate) const SCORES: Duration = Duration::from_millis(4);
pub(crate) const METRICS: Duration = Duration::from_millis(1);
/// Checking a game's options, or laying out its match.
pub(crate) const SET_UP: Duration = Duration::from_micros(250);
/// A command that turns out to be malformed may have been read almost to its end.
pub(crate) const MALFORMED_COMMAND: Duration = Duration::from_millis(1);
/// Having waited for a turn.
pub(crate) const CHORE: Duration = Duration::from_micros(5);
/// Describing a room.
pub(crate) const VIEW: Duration = Duration::from_micros(10);
/// Looking over one room, member or connection in a search of them all.
pub(crate) const GLANCE: Duration = Duration::from_nanos(150);
/// One line of a list of rooms.
pub(crate) const SUMMARY: Duration = Duration::from_micros(2);

const READ: Duration = Duration::from_micros(4);
const WRITE: Duration = Duration::from_micros(10);

/// With the decoding, at the price of JSON.
pub(crate) fn reading(bytes: usize) -> Duration {
    READ + nanos(bytes, 30)
}

/// Working out what a name looks like.
pub(crate) fn name(bytes: usize) -> Duration {
    Duration::from_micros(2) + nanos(bytes, 500)
}

pub(crate) fn encoding(bytes: usize) -> Duration {
    nanos(bytes, 10)
}

pub(crate) fn writing(bytes: usize) -> Duration {
    WRITE + nanos(bytes, 2)
}

/// No work for the server, but other people's bandwidth. At this price a share buys 2 MB a second.
pub(super) fn imposing(bytes: usize) -> Duration {
    nanos(bytes, 125)
}

fn nanos(bytes: usize, each: u64) -> Duration {
    Duration::from_nanos(bytes as u64 * each)
}
