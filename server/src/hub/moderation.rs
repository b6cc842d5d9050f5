//! What the host sees of the people on the server, and can do to them.

use std::collections::HashMap;
use std::net::IpAddr;

use arcade_protocol::{Code, Name, RoomCode, household, is_keyed};
use serde::{Deserialize, Serialize};

use super::bans::Ban;
use super::connections::Connections;
use super::inside::Inside;
use super::sightings::Named;
use crate::ServerError;
use crate::fairness::Usage;
use crate::identity::names::address_in;
use crate::identity::{LinkId, PlayerId, is_localhost};
use crate::outbox::Outbox;

const BUSIEST_LISTED: usize = 20;
const NAMES_PER_ADDRESS: usize = 3;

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
    pub seconds_since_seen: Option<u64>,
}

/// The hub, lent to its host for a moment.
pub(crate) struct Moderation<'a> {
    pub(super) connections: &'a mut Connections,
    pub(super) inside: &'a mut Inside,
    pub(super) out: &'a mut Outbox,
}

impl Moderation<'_> {
    /// Those who are here or banned, by name, and then the rest, newest first.
    pub(crate) fn visitors(&self) -> Vec<Visitor> {
        let (door, inside, now) = (&self.connections.door, &self.inside, self.out.now());
        let visitor = |name: &Name, address| Visitor {
            name: name.clone(),
            address,
            room: None,
            connected: false,
            muted: false,
            banned: false,
            seconds_since_seen: None,
        };
        let of = |who: &Named| Visitor {
            muted: inside.chat.is_muted(who),
            ..visitor(&who.name, Some(who.address))
        };
        let present =
            inside.people.iter().filter(|(_, person)| !person.is_screen).map(|(player, person)| Visitor {
                room: inside.room_of(player).filter(|room| !room.is_private()).map(|room| room.code),
                connected: person.connection.is_some(),
                ..of(&person.named(player))
            });
        let banned = door.bans.iter().map(|ban| Visitor { banned: true, ..visitor(&ban.name, ban.address) });
        let mut visitors: Vec<_> = present.chain(banned).collect();
        visitors.sort_by(|a, b| a.name.cmp(&b.name));

        for (who, at) in inside.people.sightings.iter() {
            let is_back = inside.people.get(who.player).is_some_and(|person| person.name == who.name);
            if !is_back && !door.is_banned(Some(who.player), who.address) {
                visitors
                    .push(Visitor { seconds_since_seen: Some(now.saturating_sub(*at).as_secs()), ..of(who) });
            }
        }
        visitors
    }

    /// Everyone who is known by this name or address, be it from a visit, a ban or the list of guests.
    pub(crate) fn players_known_as(&self, typed: &str) -> Vec<PlayerId> {
        let (door, people) = (&self.connections.door, &self.inside.people);
        // This machine's address is everyone's who comes through a tunnel, and the host's own.
        let (address, called) = (address_in(typed), typed.trim());
        if address.is_some_and(is_localhost) {
            return Vec::new();
        }
        let present = people.meant_by(typed).into_iter().flatten().map(|who| who.player);
        let seen = people
            .sightings
            .iter()
            .filter(|(who, _)| Some(who.address) == address)
            .map(|(who, _)| who.player);
        let banned = door
            .bans
            .iter()
            .filter(|ban| ban.name.as_str() == called || (address.is_some() && ban.address == address));
        present.chain(seen).chain(banned.map(|ban| ban.player)).chain(door.guests.called(called)).collect()
    }

    pub(crate) fn busiest(&mut self) -> Vec<Usage> {
        let (people, fairness) = (&self.inside.people, &mut self.out.fairness);
        let mut names = HashMap::<_, Vec<_>>::new();
        people.iter().for_each(|(_, person)| names.entry(person.address).or_default().push(&person.name));
        let mut busiest = fairness.usage();
        busiest.truncate(BUSIEST_LISTED);
        for usage in &mut busiest {
            let mut names = names.remove(&usage.address).unwrap_or_default();
            names.sort();
            usage.names = names.into_iter().take(NAMES_PER_ADDRESS).cloned().collect();
            usage.rooms = *fairness.quotas(usage.address).rooms();
        }
        busiest
    }

    /// Tells of an address that was slowed, and of lines that were left out.
    pub(super) fn log_summary(&mut self) {
        if let Some(usage) = self.busiest().into_iter().find(|usage| usage.slowed) {
            let Usage { address, connections, rooms, core_pct, .. } = usage;
            tracing::warn!(%address, connections, rooms, core_pct, "an address wants more than its share, and is slowed");
        }
        if let lines @ 1.. = std::mem::take(&mut self.out.fairness.lines_left_out) {
            tracing::info!(lines, "lines about busy addresses were left out of this log");
        }
    }

    pub(crate) fn set_password(&mut self, password: Option<&str>) {
        self.connections.door.set_password(password, &self.inside.people);
    }

    pub(crate) fn mute(&mut self, typed: &str) -> Result<(), ServerError> {
        self.inside.chat.mute(typed, &self.inside.people)
    }

    pub(crate) fn unmute(&mut self, typed: &str) -> Result<(), ServerError> {
        self.inside.chat.unmute(typed, &self.inside.people)
    }

    pub(crate) fn kick(&mut self, typed: &str) -> Result<(), ServerError> {
        let mut meant = self.inside.people.meant_by(typed)?;
        meant.retain(|who| self.inside.people.get(who.player).is_some());
        meant.first().ok_or_else(|| ServerError::no_such_name(typed))?;
        meant
            .into_iter()
            .for_each(|who| self.connections.send_away(who.player, Code::Expelled, self.inside, self.out));
        Ok(())
    }

    /// Ends a connection, and holds no place for its player.
    pub(crate) fn expel(&mut self, id: LinkId, why: Code) {
        match self.connections.links.get(&id).and_then(|link| link.player) {
            Some(player) => self.connections.send_away(player, why, self.inside, self.out),
            None => self.connections.dismiss(id, why.into(), self.inside, self.out),
        }
    }

    /// For players whom the store has taken out of the scores.
    pub(crate) fn forget(&mut self, players: Vec<PlayerId>) {
        for player in players {
            self.inside.people.names.take_off_record(player);
            self.inside.people.aliases.remove(&player);
            self.inside.group.forget(player);
            self.inside.chat.strike(|who| who.player == player);
            self.connections.forget_guest(player, self.inside, self.out);
        }
    }

    /// What banning a name or an address would add to the list.
    pub(crate) fn ban_of(&self, typed: &str) -> Result<Ban, ServerError> {
        let people = &self.inside.people;
        Ban::of(people.target(typed)?, |player| {
            self.connections.links.get(&people.get(player)?.recipient()?.link)?.located
        })
    }

    /// Also ends every connection, and frees every place, that the list now covers.
    pub(crate) fn set_bans(&mut self, bans: Vec<Ban>) {
        let Connections { door, links, .. } = &mut *self.connections;
        door.bans = bans;
        self.inside.chat.strike(|who| door.is_banned(Some(who.player), who.address));
        let links = links.iter().filter(|(_, link)| door.is_banned(link.player, link.whereabouts()));
        let people = self
            .inside
            .people
            .iter()
            .filter(|&(player, person)| door.is_banned(Some(player), person.address));
        let (links, people) =
            (Vec::from_iter(links.map(|(&id, _)| id)), Vec::from_iter(people.map(|(player, _)| player)));
        links.into_iter().for_each(|id| self.expel(id, Code::Banned));
        people
            .into_iter()
            .for_each(|player| self.connections.send_away(player, Code::Banned, self.inside, self.out));
    }

    /// A guest whose address was not known has found a direct path, which tells it.
    pub(crate) fn locate(&mut self, id: LinkId, address: IpAddr) {
        let link = self.connections.links.get_mut(&id).filter(|link| is_keyed(link.recipient.address));
        if link.is_some_and(|link| {
            self.connections.door.is_banned(None, *link.located.insert(household(address)))
        }) {
            self.expel(id, Code::Banned);
        }
    }
}
