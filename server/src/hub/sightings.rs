//! Who was here lately, and under which names, so that the host can still deal with them.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::Name;

use crate::identity::PlayerId;

const REMEMBERED: usize = 500;
/// So that one address cannot make the server forget all the others.
const REMEMBERED_PER_ADDRESS: usize = 32;

/// Newest first.
#[derive(Default)]
pub(super) struct Sightings(VecDeque<(Named, Duration)>);

#[derive(Clone)]
pub(super) struct Named {
    pub(super) player: PlayerId,
    pub(super) name: Name,
    pub(super) address: IpAddr,
}

/// Whom the host means.
pub(super) enum Target {
    Person(Named),
    Address(IpAddr),
}

impl Sightings {
    pub(super) fn add(&mut self, who: Named, now: Duration) {
        let mut neighbours = 0;
        self.0.retain(|(earlier, _)| {
            earlier.address != who.address || {
                neighbours += usize::from(earlier.name != who.name);
                earlier.name != who.name && neighbours < REMEMBERED_PER_ADDRESS
            }
        });
        self.0.push_front((who, now));
        self.0.truncate(REMEMBERED);
    }

    /// Each with when they left, or gave up the name.
    pub(super) fn iter(&self) -> impl Iterator<Item = &(Named, Duration)> {
        self.0.iter()
    }
}
