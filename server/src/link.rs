//! How the hub and its rooms refer to a client's connection.

use arcade_protocol::codec::Format;

/// Names one connection. Never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LinkId(pub(crate) u64);

/// Where a message goes, and in which format.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipient {
    pub(crate) link: LinkId,
    pub(crate) format: Format,
}
