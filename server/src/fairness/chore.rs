//! Work that is waiting for its address's turn.

use std::time::Duration;

use super::Work;
use crate::identity::{LinkId, RoomId};

pub(crate) enum Chore {
    /// Of a costly match.
    Tick(DueTick),
    /// Going on with what a connection has sent. A hello goes first, as a client that is dialling again soon gives up.
    Listen { link: LinkId, is_hello: bool },
    /// Bringing someone in the lobby up to date.
    List(LinkId),
    /// Something that the shell does once it is told to go ahead, such as answering a route.
    Outside { work: Work, go_ahead: Box<dyn FnOnce() + Send> },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DueTick {
    pub(crate) at: Duration,
    pub(crate) room: RoomId,
    /// The match that it belongs to, which may be over by then.
    pub(crate) round: u32,
    /// From when a tick waits for its turn until the match is on time again.
    pub(crate) was_put_off: bool,
}
