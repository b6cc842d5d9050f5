//! How the server tells people, and the places they call from, apart.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use arcade_protocol::Token;
use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};

/// The most guests, regulars and aliases that a server remembers, of each.
pub(crate) const REMEMBERED_PEOPLE: usize = 5000;

/// A hash of a player's token, so that the database and the ban list hold nothing to impersonate with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct PlayerId(pub(crate) [u8; 16]);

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
