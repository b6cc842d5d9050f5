//! How the server tells people, their names, their connections and their rooms apart.

pub(crate) mod names;
pub(crate) mod sanction;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use arcade_protocol::Token;
use arcade_protocol::codec::Format;
use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};

/// The most guests, regulars and aliases that a server remembers, of each.
pub(crate) const REMEMBERED_PEOPLE: usize = 5000;

/// A hash of a player's token, so that the database and the ban list hold nothing to impersonate with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub(crate) [u8; 16]);

/// Names one connection. Never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LinkId(pub(crate) u64);

/// Rooms are numbered as they are made. A room's code is its key and can change, so logs have this instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RoomId(pub(crate) u64);

/// Where a message goes, and in which format.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipient {
    pub(crate) link: LinkId,
    pub(crate) format: Format,
    /// The household that pays for it.
    pub(crate) address: IpAddr,
}

impl From<Token> for PlayerId {
    fn from(token: Token) -> Self {
        let hash = digest(&SHA256, &token.0);
        Self(std::array::from_fn(|i| hash.as_ref()[i]))
    }
}

/// The host calls from here, and so does everyone behind a tunnel. It tells nobody apart.
pub(crate) fn is_localhost(address: IpAddr) -> bool {
    address == Ipv4Addr::LOCALHOST || address == Ipv6Addr::LOCALHOST
}
