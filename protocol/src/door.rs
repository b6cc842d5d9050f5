//! What a host is told of their door.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use crate::{Name, RoomCode};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DoorView {
    /// The code that the host's room has from evening to evening.
    pub code: RoomCode,
    pub needs_invite: bool,
    /// Oldest first.
    pub knocks: Vec<Knock>,
    /// The newest of those who need no invite any more.
    pub guests: Vec<Name>,
}

/// Someone who has no invite, and is waiting to be let in, or someone inside who says who they are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Knock {
    pub id: u32,
    pub name: Name,
    pub address: IpAddr,
    /// The name on the record that they say is theirs.
    #[serde(default)]
    pub claims: Option<Name>,
}
