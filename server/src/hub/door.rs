//! Who gets in, and under which name: the greeting, the password and bans.

use std::collections::HashSet;
use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::{ClientMessage, Code, Hello, Name, Notice, ServerMessage, Token, VERSION, household};
use ring::digest::{Digest, SHA256, digest};

use super::{Ban, Hub, Link, Person};
use crate::abilities::Abilities;
use crate::budget::price;
use crate::ids::{LinkId, Recipient};
use crate::names;
use crate::names::Look;
use crate::player::PlayerId;

pub(super) struct Door {
    /// Only hashes are compared, so the time that a comparison takes says nothing of the password.
    password: Option<Digest>,
    /// Who was here when it was set. They come back without it after a break in their connection.
    excused: HashSet<PlayerId>,
    pub(super) bans: Vec<Ban>,
}

impl Door {
    pub(super) fn new(password: Option<&str>) -> Self {
        Self { password: password.map(hash), excused: HashSet::new(), bans: Vec::new() }
    }

    fn check_address(&self, address: IpAddr) -> Result<(), Notice> {
        let is_banned = self.bans.iter().any(|ban| ban.address == Some(address));
        if is_banned { Err(Code::Banned.into()) } else { Ok(()) }
    }
}

fn hash(password: &str) -> Digest {
    digest(&SHA256, password.as_bytes())
}

pub(super) fn check_version(client: u16) -> Result<(), Notice> {
    if client == VERSION { Ok(()) } else { Err(Code::Version.with("client", client).with("server", VERSION)) }
}

impl Hub {
    /// The one check behind every door: game connections, SSH guests and HTTP routes.
    pub(crate) fn check_entry(
        &mut self,
        now: Duration,
        address: IpAddr,
        password: Option<&str>,
    ) -> Result<(), Notice> {
        let address = household(address);
        self.door.check_address(address)?;
        let Some(wanted) = self.door.password else { return Ok(()) };
        let given = hash(password.ok_or(Code::PasswordNeeded)?);
        if self.quotas.guess_password(now, address, given.as_ref() == wanted.as_ref())? {
            Ok(())
        } else {
            Err(Code::WrongPassword.into())
        }
    }

    pub(crate) fn set_password(&mut self, password: Option<&str>) {
        (self.door.password, self.door.excused) = (password.map(hash), self.people.keys().copied().collect());
    }

    pub(super) fn greet(&mut self, now: Duration, id: LinkId, first: ClientMessage) {
        let welcomed = match first {
            ClientMessage::Hello(hello) => self.welcome(now, id, &hello),
            _ => Err(Code::Malformed.with("cause", "hello")),
        };
        if let Err(why) = welcomed {
            self.dismiss(now, id, why);
        }
    }

    fn welcome(&mut self, now: Duration, id: LinkId, hello: &Hello) -> Result<(), Notice> {
        let Some(&Link { recipient: Recipient { address, .. }, in_process, .. }) = self.links.get(&id) else {
            return Ok(());
        };
        check_version(hello.version)?;
        let is_excused = |player| self.door.excused.contains(&player) && self.people.contains_key(&player);
        match in_process {
            true => {}
            false if hello.token.map(PlayerId::from).is_some_and(is_excused) => {
                self.door.check_address(address)?
            }
            false => self.check_entry(now, address, hello.password.as_deref())?,
        }
        let wanted = names::parse(&hello.name)?;
        let token = hello.token.unwrap_or_else(|| Token(self.dice.bytes()));
        let player = PlayerId::from(token);
        if self.door.bans.iter().any(|ban| ban.player == player) {
            return Err(Code::Banned.into());
        }
        // The old link is usually dead, and its owner has noticed before the server has.
        if let Some(old) = self.people.get(&player).and_then(|person| person.link) {
            self.dismiss(now, old, Code::Replaced.into());
        }

        if !self.people.contains_key(&player) {
            let (name, chat) = (self.claim_name(player, &wanted), self.quotas.inherit_chat(address));
            self.people.insert(player, Person { chat, ..Person::new(name, address) });
        }
        let person = self.people.get_mut(&player).ok_or(Code::NotNow)?;
        self.quotas.release_place(person.address, player);
        (person.link, person.address) = (Some(id), address);
        let (name, room) = (person.name.clone(), self.room_of(player).map(|room| room.code));
        if let Some(link) = self.links.get_mut(&id) {
            (link.player, link.heard) = (Some(player), now);
            link.abilities = Abilities::from_hello(self.games, hello, link.recipient.format);
        }
        if self.quotas.allow_log(now, address) {
            tracing::info!(name = ?name.as_str(), %address, "connected");
        }
        self.send(id, &ServerMessage::Welcome { version: VERSION, name, token, room });
        Ok(())
    }

    pub(super) fn rename(&mut self, now: Duration, player: PlayerId, name: &str) -> Result<(), Notice> {
        let wanted = names::parse(name)?;
        let person = self.people.get(&player).ok_or(Code::NotNow)?;
        self.names.release(&person.name);
        self.sightings.add(now, player, person.name.clone(), person.address);
        let name = self.claim_name(player, &wanted);
        let person = self.people.get_mut(&player).ok_or(Code::NotNow)?;
        (person.name, person.look) = (name.clone(), Look::of(name.as_str()));
        if let Some((room, member)) = person.room {
            self.in_room(now, room, |room, _| room.rename(member, name));
        }
        Ok(())
    }

    fn claim_name(&mut self, player: PlayerId, wanted: &Name) -> Name {
        let (name, tries) = self.names.claim(player, wanted, &mut self.dice);
        // It is also checked, kept, and in the end released.
        self.out.add_work(price::name(name.as_str().len()) * (tries + 3));
        name
    }
}
