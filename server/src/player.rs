//! How the server tells people, and the places they call from, apart.

use std::net::{IpAddr, Ipv6Addr};

use arcade_protocol::Token;
use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};

/// A hash of a player's token, so that the database and the ban list hold nothing to impersonate with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct PlayerId(pub(crate) [u8; 16]);

impl From<Token> for PlayerId {
    fn from(token: Token) -> Self {
        let hash = digest(&SHA256, &token.0);
        Self(std::array::from_fn(|i| hash.as_ref()[i]))
    }
}

/// The address that limits and bans apply to. An IPv6 household has a whole /64 to pick from.
pub(crate) fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(v6) if !v6.is_loopback() => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
        other => other,
    }
}
