//! The big screens that show a room. They are sent all that its members are, and are none of them.

use std::collections::BTreeMap;

use arcade_protocol::MemberId;

use super::members::Arrival;
use crate::identity::{PlayerId, Recipient};

#[derive(Default)]
pub(super) struct Screens(BTreeMap<MemberId, Screen>);

struct Screen {
    player: PlayerId,
    recipient: Recipient,
    is_hosts: bool,
}

impl Screens {
    /// Their numbers count down from the top, so they use up none of the members' and sit behind all of them.
    pub(super) fn add(&mut self, &Arrival { player, recipient, is_host, .. }: &Arrival) -> MemberId {
        let taken = self.0.keys().rev().zip((0..=u32::MAX).rev()).take_while(|(id, next)| id.0 == *next);
        let id = MemberId(u32::MAX - taken.count() as u32);
        self.0.insert(id, Screen { player, recipient, is_hosts: is_host });
        id
    }

    pub(super) fn remove(&mut self, id: MemberId) -> Option<PlayerId> {
        self.0.remove(&id).map(|screen| screen.player)
    }

    pub(super) fn remove_all(&mut self) -> impl Iterator<Item = PlayerId> {
        std::mem::take(&mut self.0).into_values().map(|screen| screen.player)
    }

    pub(super) fn remove_guests(&mut self) -> impl Iterator<Item = PlayerId> {
        self.0.extract_if(.., |_, screen| !screen.is_hosts).map(|(_, screen)| screen.player)
    }

    pub(super) fn has(&self, id: MemberId) -> bool {
        self.0.contains_key(&id)
    }

    pub(super) fn has_hosts(&self) -> bool {
        self.0.values().any(|screen| screen.is_hosts)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn recipients(&self) -> impl Iterator<Item = Recipient> {
        self.0.values().map(|screen| screen.recipient)
    }
}
