//! Mutes and kicks that a fresh token or a new name does not shake off, as far as an address allows.

use std::collections::VecDeque;
use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use super::PlayerId;
use super::names::Look;

/// Past this many, the oldest is forgiven.
const REMEMBERED: usize = 256;

#[derive(Clone, Copy)]
pub(crate) struct Suspect<'a> {
    pub(crate) player: PlayerId,
    pub(crate) look: &'a Look,
    pub(crate) address: IpAddr,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Sanction {
    player: PlayerId,
    look: Look,
    address: IpAddr,
    /// The only others from the address who go free. With `None`, all do who are not called the same.
    spared: Option<Vec<PlayerId>>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Sanctions(VecDeque<Sanction>);

impl Sanction {
    pub(crate) fn new(on: Suspect<'_>, spared: Option<Vec<PlayerId>>) -> Self {
        Self { player: on.player, look: on.look.clone(), address: on.address, spared }
    }
}

impl Sanctions {
    pub(crate) fn add(&mut self, sanction: Sanction) {
        self.0.push_front(sanction);
        self.0.truncate(REMEMBERED);
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn cover(&self, suspect: Suspect<'_>) -> bool {
        self.0.iter().any(|sanction| match &sanction.spared {
            _ if sanction.player == suspect.player => true,
            _ if sanction.address != suspect.address => false,
            Some(spared) => !spared.contains(&suspect.player),
            None => sanction.look.is_like(suspect.look),
        })
    }

    /// Whether they cover someone new from there, under any name.
    pub(crate) fn cover_strangers_at(&self, address: IpAddr) -> bool {
        self.0.iter().any(|sanction| sanction.address == address && sanction.spared.is_some())
    }

    /// Ends those that were aimed at this person, and spares them the ones aimed at their neighbours.
    pub(crate) fn lift(&mut self, suspect: Suspect<'_>) {
        let is_namesake =
            |sanction: &Sanction| sanction.address == suspect.address && sanction.look.is_like(suspect.look);
        self.0.retain(|sanction| sanction.player != suspect.player && !is_namesake(sanction));
        let here = self.0.iter_mut().filter(|sanction| sanction.address == suspect.address);
        here.filter_map(|sanction| sanction.spared.as_mut()).for_each(|spared| spared.push(suspect.player));
    }

    /// Says whether there were any.
    pub(crate) fn lift_all_at(&mut self, address: IpAddr) -> bool {
        let before = self.0.len();
        self.0.retain(|sanction| sanction.address != address);
        self.0.len() < before
    }
}
