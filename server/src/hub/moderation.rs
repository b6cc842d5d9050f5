//! What the host can do to the people on the server.

use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::{Code, Name, RoomCode, printable};
use serde::{Deserialize, Serialize};

use super::Hub;
use crate::names::{Look, address_in};
use crate::player::{PlayerId, is_localhost};
use crate::sanction::{Sanction, Suspect};
use crate::{LinkId, ServerError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Kick,
    Mute,
    Unmute,
    Ban,
    Unban,
    Forget,
}

/// Someone who is on the server, was lately, or is banned from it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Visitor {
    pub name: Name,
    pub address: Option<IpAddr>,
    /// `None` in the lobby, and in a private room.
    pub room: Option<RoomCode>,
    pub connected: bool,
    pub muted: bool,
    pub banned: bool,
    /// For someone who has left, or has taken another name: how many seconds ago.
    #[serde(default)]
    pub seconds_since_seen: Option<u64>,
}

/// Whom the host means.
pub(super) enum Target {
    Person { player: PlayerId, name: Name, address: IpAddr },
    Address(IpAddr),
}

impl Hub {
    /// Those who are here or banned, by name, and then the rest, newest first.
    pub(crate) fn visitors(&self, now: Duration) -> Vec<Visitor> {
        let visitor = |name: &Name, address| Visitor {
            name: name.clone(),
            address,
            room: None,
            connected: false,
            muted: false,
            banned: false,
            seconds_since_seen: None,
        };
        let present = self.people.iter().map(|(&player, person)| Visitor {
            room: self.room_of(player).filter(|room| !room.is_private()).map(|room| room.code),
            connected: person.link.is_some(),
            muted: self.muted.cover(Suspect { player, look: &person.look, address: person.address }),
            ..visitor(&person.name, Some(person.address))
        });
        let banned =
            self.door.bans.iter().map(|ban| Visitor { banned: true, ..visitor(&ban.name, ban.address) });
        let mut visitors: Vec<_> = present.chain(banned).collect();
        visitors.sort_by(|a, b| a.name.cmp(&b.name));

        for seen in self.sightings.iter() {
            let is_back = self.people.get(&seen.player).is_some_and(|person| person.name == seen.name);
            if !is_back && !self.door.bans.iter().any(|ban| ban.covers(Some(seen.player), seen.address)) {
                visitors.push(Visitor {
                    muted: self.muted.cover(Suspect {
                        player: seen.player,
                        look: &Look::of(seen.name.as_str()),
                        address: seen.address,
                    }),
                    seconds_since_seen: Some(now.saturating_sub(seen.at).as_secs()),
                    ..visitor(&seen.name, Some(seen.address))
                });
            }
        }
        visitors
    }

    pub(crate) fn kick(&mut self, now: Duration, typed: &str) -> Result<(), ServerError> {
        let mut meant = self.people_meant(typed)?;
        meant.retain(|(player, ..)| self.people.contains_key(player));
        meant.first().ok_or_else(|| unknown(typed))?;
        meant.into_iter().for_each(|(player, ..)| self.send_away(now, player));
        Ok(())
    }

    pub(super) fn send_away(&mut self, now: Duration, player: PlayerId) {
        if let Some(link) = self.people.get(&player).and_then(|person| person.link) {
            self.dismiss(now, link, Code::Expelled.into());
        }
        self.go_to_lobby(now, player);
    }

    /// Everyone who is known by this name or address, be it from a visit, a ban or the list of guests.
    pub(crate) fn players_known_as(&self, typed: &str) -> Vec<PlayerId> {
        // This machine's address is everyone's who comes through a tunnel, and the host's own.
        let (address, called) = (address_in(typed), typed.trim());
        if address.is_some_and(is_localhost) {
            return Vec::new();
        }
        let present = self.people_meant(typed).into_iter().flatten().map(|(player, ..)| player);
        let seen = self.sightings.iter().filter(|seen| Some(seen.address) == address).map(|seen| seen.player);
        let banned =
            self.door.bans.iter().filter(|ban| {
                ban.name.as_str() == called || address.is_some_and(|it| ban.address == Some(it))
            });
        present.chain(seen).chain(banned.map(|ban| ban.player)).chain(self.guests_called(called)).collect()
    }

    /// For players whom the store has taken out of the scores.
    pub(crate) fn forget_players(&mut self, now: Duration, players: Vec<PlayerId>) {
        for player in players {
            self.names.take_off_record(player);
            self.aliases.remove(&player);
            self.forget_guest(now, player);
        }
    }

    /// Ends a connection, and holds no place for its player.
    pub(crate) fn expel(&mut self, now: Duration, id: LinkId, why: Code) {
        let player = self.links.get(&id).and_then(|link| link.player);
        self.dismiss(now, id, why.into());
        player.into_iter().for_each(|player| self.go_to_lobby(now, player));
    }

    /// It holds for anyone who comes from their address afterwards too.
    pub(crate) fn mute(&mut self, typed: &str) -> Result<(), ServerError> {
        for (player, name, address) in self.people_meant(typed)? {
            let neighbours = self.people.iter().filter(|(_, person)| person.address == address);
            let spared = (!is_localhost(address)).then(|| neighbours.map(|(&player, _)| player).collect());
            self.muted
                .add(Sanction::new(Suspect { player, look: &Look::of(name.as_str()), address }, spared));
        }
        Ok(())
    }

    pub(crate) fn unmute(&mut self, typed: &str) -> Result<(), ServerError> {
        match self.target(typed)? {
            Target::Person { player, name, address } => {
                self.muted.lift(Suspect { player, look: &Look::of(name.as_str()), address })
            }
            Target::Address(address) if self.muted.lift_all_at(address) => {}
            Target::Address(_) => return Err(unknown(typed)),
        }
        Ok(())
    }

    /// An address, or else whoever has that name, or else whoever had it last.
    pub(super) fn target(&self, typed: &str) -> Result<Target, ServerError> {
        if let Some(address) = address_in(typed) {
            return Ok(Target::Address(address));
        }
        let look = Look::of(typed);
        let present = self
            .names
            .owner(typed)
            .and_then(|player| self.people.get(&player).map(|person| (player, &person.name, person.address)));
        let recent = || {
            let seen = self.sightings.iter().find(|seen| Look::of(seen.name.as_str()).is_like(&look))?;
            Some((seen.player, &seen.name, seen.address))
        };
        let (player, name, address) = present.or_else(recent).ok_or_else(|| unknown(typed))?;
        Ok(Target::Person { player, name: name.clone(), address })
    }

    /// At least one. An address means everyone who is here from it.
    fn people_meant(&self, typed: &str) -> Result<Vec<(PlayerId, Name, IpAddr)>, ServerError> {
        let meant: Vec<_> = match self.target(typed)? {
            Target::Person { player, name, address } => vec![(player, name, address)],
            Target::Address(address) => {
                let there = self.people.iter().filter(|(_, person)| person.address == address);
                there.map(|(&player, person)| (player, person.name.clone(), address)).collect()
            }
        };
        if meant.is_empty() { Err(unknown(typed)) } else { Ok(meant) }
    }
}

fn unknown(typed: &str) -> ServerError {
    ServerError::NoSuchName(printable(typed))
}
