//! The ways in to the server that this process hosts, and the servers that others host nearby.

use std::fmt;
use std::net::SocketAddr;

use arcade_protocol::Name;
use arcade_protocol::relay::{Relay, RelayState};

use super::address::{Address, Web};

/// Leaves room in a hello for everything else, however the password is escaped.
pub const MAX_PASSWORD_BYTES: usize = 512;

/// What the host has asked for, besides the port that is always open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Doors {
    pub relay: Option<Relay>,
    pub is_announced: bool,
    pub has_ssh: bool,
    pub password: Option<Password>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Password(pub String);

/// How that has turned out. Before hosting begins there is nothing in it but `doors` and `web`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DoorReport {
    pub doors: Doors,
    pub relay: RelayState,
    pub ssh_door: Option<SocketAddr>,
    /// `None` if no page is served.
    pub web: Option<Web>,
    /// Why the last change was not made, for the user to read.
    pub refusal: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nearby {
    pub name: Name,
    pub address: Address,
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(..)")
    }
}
