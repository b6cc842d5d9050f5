//! A big screen has nobody to choose a room for it, so it keeps looking by itself.

use std::cmp::Reverse;
use std::time::Duration;

use arcade_protocol::{RoomCode, RoomSummary};

/// A room may be full, or keep it out.
const TRY_EVERY: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Search {
    /// The room that it was given, or showed last.
    pub(super) code: Option<RoomCode>,
    pub(super) next_try: Duration,
}

impl Search {
    /// Its own room, or else the first with a match on, or else the first.
    pub(super) fn pick(&mut self, now: Duration, rooms: &[RoomSummary]) -> Option<RoomCode> {
        let merit = |room: &&RoomSummary| Reverse((Some(room.code) == self.code, room.phase.is_live()));
        let room = rooms.iter().min_by_key(merit).filter(|_| now >= self.next_try)?;
        self.next_try = now + TRY_EVERY;
        Some(room.code)
    }
}
