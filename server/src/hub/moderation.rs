//! What the host can do to the people on the server.

use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::{Code, Name, RoomCode, printable};
use serde::{Deserialize, Serialize};

use super::Hub;
use crate::ServerError;
use crate::player::PlayerId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    Kick,
    Mute,
    Unmute,
    Ban,
    Unban,
}

/// Someone who is on the server, or banned from it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Visitor {
    pub name: Name,
    pub address: Option<IpAddr>,
    /// `None` in the lobby, and in a private room.
    pub room: Option<RoomCode>,
    pub connected: bool,
    pub muted: bool,
    pub banned: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ban {
    pub(super) name: Name,
    pub(super) player: PlayerId,
    /// `None` for loopback, which is also the host's own address and that of everyone behind a tunnel.
    pub(super) address: Option<IpAddr>,
}

impl Hub {
    pub(crate) fn visitors(&self) -> Vec<Visitor> {
        let is_public = |code: &RoomCode| self.rooms.get(code).is_some_and(|room| !room.is_private());
        let present = self.people.iter().map(|(player, person)| Visitor {
            name: person.name.clone(),
            address: Some(person.address),
            room: person.room.map(|(code, _)| code).filter(is_public),
            connected: person.link.is_some(),
            muted: self.door.muted.contains(player),
            banned: false,
        });
        let banned = self.door.bans.iter().map(|ban| Visitor {
            name: ban.name.clone(),
            address: ban.address,
            room: None,
            connected: false,
            muted: false,
            banned: true,
        });
        let mut visitors: Vec<_> = present.chain(banned).collect();
        visitors.sort_by(|a, b| a.name.cmp(&b.name));
        visitors
    }

    pub(crate) fn bans(&mut self) -> &mut Vec<Ban> {
        &mut self.door.bans
    }

    pub(crate) fn moderate(&mut self, now: Duration, action: Action, name: &str) -> Result<(), ServerError> {
        let (key, unknown) = (name.trim().to_lowercase(), || ServerError::NoSuchName(printable(name)));
        let present = self.names.get(&key).copied().ok_or_else(unknown);
        match action {
            Action::Mute => drop(self.door.muted.insert(present?)),
            Action::Unmute => drop(self.door.muted.remove(&present?)),
            Action::Kick => self.expel(now, present?, Code::Expelled),
            Action::Ban => {
                let player = present?;
                let person = self.people.get(&player).ok_or_else(unknown)?;
                let address = Some(person.address).filter(|address| !address.is_loopback());
                self.door.bans.push(Ban { name: person.name.clone(), player, address });
                self.expel(now, player, Code::Banned);
            }
            Action::Unban => {
                let lifted = self.door.bans.extract_if(.., |ban| ban.name.as_str().to_lowercase() == key);
                lifted.last().ok_or_else(unknown)?;
            }
        }
        tracing::info!(?action, name = ?printable(name), "the host stepped in");
        Ok(())
    }

    fn expel(&mut self, now: Duration, player: PlayerId, why: Code) {
        if let Some(link) = self.people.get(&player).and_then(|person| person.link) {
            self.dismiss(now, link, why.into());
        }
        self.go_to_lobby(now, player);
    }
}
