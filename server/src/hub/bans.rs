//! Bans. The list belongs to a file that other servers may share, so the hub only follows it.

use std::net::IpAddr;

use arcade_protocol::Name;
use serde::{Deserialize, Serialize};

use super::sightings::{Named, Target};
use crate::ServerError;
use crate::identity::names::{Look, address_in};
use crate::identity::{PlayerId, is_localhost};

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
    /// `located` gives the real address of a player who is known only by a key, if it has come to light.
    pub(super) fn of(
        target: Target,
        located: impl Fn(PlayerId) -> Option<IpAddr>,
    ) -> Result<Self, ServerError> {
        match target {
            Target::Address(address) if is_localhost(address) => Err(ServerError::OwnAddress(address)),
            Target::Address(address) => {
                Ok(Self { name: address.to_string().into(), player: NOBODY, address: Some(address) })
            }
            Target::Person(Named { player, name, address }) => Ok(Self {
                name,
                player,
                address: located(player).or(Some(address)).filter(|&it| !is_localhost(it)),
            }),
        }
    }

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
                bans.extract_if(.., is_meant).last().ok_or_else(|| ServerError::no_such_name(typed))?;
            }
        }
        Ok(())
    }
}
