//! Who was here lately, and under which names, so that the host can still deal with them.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::Name;

use crate::player::PlayerId;

const REMEMBERED: usize = 500;
/// So that one address cannot make the server forget all the others.
const REMEMBERED_PER_ADDRESS: usize = 32;

/// Newest first.
#[derive(Default)]
pub(super) struct Sightings(VecDeque<Sighting>);

pub(super) struct Sighting {
    pub(super) player: PlayerId,
    pub(super) name: Name,
    pub(super) address: IpAddr,
    /// When they left, or gave up the name.
    pub(super) at: Duration,
}

impl Sightings {
    pub(super) fn add(&mut self, at: Duration, player: PlayerId, name: Name, address: IpAddr) {
        let mut neighbours = 0;
        self.0.retain(|earlier| {
            earlier.address != address || {
                neighbours += usize::from(earlier.name != name);
                earlier.name != name && neighbours < REMEMBERED_PER_ADDRESS
            }
        });
        self.0.push_front(Sighting { player, name, address, at });
        self.0.truncate(REMEMBERED);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Sighting> {
        self.0.iter()
    }
}
