//! Bans. The list belongs to a file that other servers may share, so the hub only follows it.

use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::{Code, Name, household, is_keyed, printable};
use serde::{Deserialize, Serialize};

use super::Hub;
use super::moderation::Target;
use crate::names::{Look, address_in};
use crate::player::{PlayerId, is_localhost};
use crate::{LinkId, ServerError};

/// Stands in the ban of an address. No token hashes to it.
const NOBODY: PlayerId = PlayerId([0; 16]);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ban {
    pub(super) name: Name,
    pub(super) player: PlayerId,
    /// `None` for this machine's own.
    pub(super) address: Option<IpAddr>,
}

pub(crate) enum BanChange {
    Add(Ban),
    /// Of a name or an address, as the host typed it.
    Lift(String),
}

impl Ban {
    pub(super) fn covers(&self, player: Option<PlayerId>, address: IpAddr) -> bool {
        Some(self.player) == player || self.address == Some(address)
    }
}

impl BanChange {
    pub(crate) fn apply(&self, bans: &mut Vec<Ban>) -> Result<(), ServerError> {
        match self {
            Self::Add(ban) if bans.contains(ban) => {}
            Self::Add(ban) => bans.push(ban.clone()),
            Self::Lift(typed) => {
                let (look, address) = (Look::of(typed), address_in(typed));
                let is_meant = |ban: &mut Ban| {
                    Look::of(ban.name.as_str()).is_like(&look)
                        || (address.is_some() && ban.address == address)
                };
                bans.extract_if(.., is_meant)
                    .last()
                    .ok_or_else(|| ServerError::NoSuchName(printable(typed)))?;
            }
        }
        Ok(())
    }
}

impl Hub {
    /// What banning a name or an address would add to the list.
    pub(crate) fn ban_of(&self, typed: &str) -> Result<Ban, ServerError> {
        match self.target(typed)? {
            Target::Address(address) if is_localhost(address) => Err(ServerError::OwnAddress(address)),
            Target::Address(address) => {
                Ok(Ban { name: address.to_string().into(), player: NOBODY, address: Some(address) })
            }
            Target::Person { player, name, address } => {
                let link = self.people.get(&player).and_then(|person| self.links.get(&person.link?));
                let address = link.and_then(|link| link.located).unwrap_or(address);
                Ok(Ban { name, player, address: Some(address).filter(|&address| !is_localhost(address)) })
            }
        }
    }

    /// A tunnel has found a direct path, and so its guest's address.
    pub(crate) fn locate(&mut self, now: Duration, id: LinkId, address: IpAddr) {
        let Some(link) = self.links.get_mut(&id).filter(|link| is_keyed(link.recipient.address)) else {
            return;
        };
        let address = *link.located.insert(household(address));
        if self.door.bans.iter().any(|ban| ban.covers(None, address)) {
            self.expel(now, id, Code::Banned);
        }
    }

    /// Also ends every connection, and frees every place, that the list now covers.
    pub(crate) fn set_bans(&mut self, now: Duration, bans: Vec<Ban>) {
        let is_banned = |player, address| bans.iter().any(|ban| ban.covers(player, address));
        let links = self
            .links
            .values()
            .filter(|link| is_banned(link.player, link.located.unwrap_or(link.recipient.address)));
        let links: Vec<_> = links.map(|link| link.recipient.link).collect();
        let people = self.people.iter().filter(|&(&player, person)| is_banned(Some(player), person.address));
        let people: Vec<_> = people.map(|(&player, _)| player).collect();
        self.door.bans = bans;
        links.into_iter().for_each(|link| self.dismiss(now, link, Code::Banned.into()));
        people.into_iter().for_each(|player| self.go_to_lobby(now, player));
    }
}
