//! How the hub, its rooms and its budgets refer to connections and rooms.

use std::net::IpAddr;

use arcade_protocol::codec::Format;

/// Names one connection. Never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LinkId(pub(crate) u64);

/// Rooms are numbered as they are made. A room's code is its key and can change, so logs have this instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct RoomId(pub(crate) u64);

/// Where a message goes, and in which format.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipient {
    pub(crate) link: LinkId,
    pub(crate) format: Format,
    /// The household that pays for it.
    pub(crate) address: IpAddr,
}
