//! A big screen has nobody to choose a room for it, so it keeps looking by itself.

use std::time::Duration;

use arcade_protocol::{RoomCode, RoomSummary};

/// A room may be full, or keep it out.
const TRY_EVERY: Duration = Duration::from_secs(2);

pub(super) struct Search {
    /// With one, it shows no other room.
    given: Option<RoomCode>,
    /// The room that it showed last.
    last: Option<RoomCode>,
    /// One that it has asked for and not got into.
    tried: Option<RoomCode>,
    pub(super) next_try: Duration,
}

impl Search {
    pub(super) fn new(given: Option<RoomCode>) -> Self {
        Self { given, last: None, tried: None, next_try: Duration::ZERO }
    }

    /// What to ask for after a break in the connection.
    pub(super) fn code(&self) -> Option<RoomCode> {
        self.given.or(self.last)
    }

    pub(super) fn note_entry(&mut self, code: RoomCode) {
        (self.last, self.tried) = (Some(code), None);
    }

    /// The first with a match on, or else the first. `hosts` is the code that leads to wherever the host is.
    pub(super) fn candidate(&self, rooms: &[RoomSummary], hosts: Option<RoomCode>) -> Option<RoomCode> {
        match self.given {
            Some(given) => {
                rooms.iter().any(|room| room.code == given || hosts == self.given).then_some(given)
            }
            None => {
                let drawbacks = |room: &&RoomSummary| (Some(room.code) == self.tried, !room.phase.is_live());
                rooms.iter().min_by_key(drawbacks).map(|room| room.code)
            }
        }
    }

    pub(super) fn note_try(&mut self, now: Duration, code: RoomCode) {
        (self.tried, self.next_try) = (Some(code), now + TRY_EVERY);
    }
}
