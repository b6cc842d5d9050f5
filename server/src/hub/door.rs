//! Who gets in: the greeting, bans, the password and the invite.

use std::collections::HashSet;
use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::{
    ClientMessage, Code, Hello, Notice, RoomCode, ServerMessage, Token, VERSION, household,
};
use ring::digest::{Digest, SHA256, digest};

use super::outside::Outsider;
use super::people::Greeting;
use super::quotas::Secret;
use super::{Ban, Hub, Link};
use crate::abilities::Abilities;
use crate::ids::{LinkId, Recipient};
use crate::names;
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
    /// The bans and the password, for game connections, SSH logins and HTTP routes alike.
    pub(crate) fn check_entry(
        &mut self,
        now: Duration,
        address: IpAddr,
        password: Option<&str>,
        token: Option<Token>,
    ) -> Result<(), Notice> {
        let address = household(address);
        self.door.check_address(address)?;
        let Some(wanted) = self.door.password else { return Ok(()) };
        let given = hash(password.filter(|given| !given.is_empty()).ok_or(Code::PasswordNeeded)?);
        let is_known =
            token.map(PlayerId::from).is_some_and(|it| self.is_guest(it) || self.people.contains_key(&it));
        let secret = if is_known { Secret::PasswordAgain } else { Secret::Password };
        if self.quotas.guess(now, address, secret, given.as_ref() == wanted.as_ref())? {
            Ok(())
        } else {
            Err(Code::WrongPassword.into())
        }
    }

    /// For the routes that tell of what is inside. With no password to give, the code may take its place.
    pub(crate) fn check_reader(
        &mut self,
        now: Duration,
        address: IpAddr,
        user: &str,
        password: Option<&str>,
    ) -> Result<(), Notice> {
        self.check_entry(now, address, password, None)?;
        if !self.needs_invite() {
            return Ok(());
        }
        let in_its_place = password.filter(|_| self.door.password.is_none());
        let code = in_its_place.into_iter().chain([user]).find_map(|given| given.parse::<RoomCode>().ok());
        self.check_key(now, household(address), code)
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
        let Some(&Link { recipient: Recipient { address, .. }, in_process, is_host, .. }) =
            self.links.get(&id)
        else {
            return Ok(());
        };
        check_version(hello.version)?;
        let is_excused = |player| self.door.excused.contains(&player) && self.people.contains_key(&player);
        match in_process {
            true => {}
            false if hello.token.map(PlayerId::from).is_some_and(is_excused) => {
                self.door.check_address(address)?
            }
            false => self.check_entry(now, address, hello.password.as_deref(), hello.token)?,
        }
        let wanted = names::parse(&hello.name)?;
        let token = hello.token.unwrap_or_else(|| Token(self.dice.bytes()));
        let player = PlayerId::from(token);
        if self.door.bans.iter().any(|ban| ban.player == player) {
            return Err(Code::Banned.into());
        }
        let is_invited = !self.needs_invite()
            || is_host
            || self.is_guest(player)
            || self.check_key(now, address, hello.code).is_ok();
        let greeting = Greeting { player, name: wanted.clone(), is_program: hello.bot };
        let link = self.links.get_mut(&id).ok_or(Code::NotNow)?;
        (link.heard, link.abilities) = (now, Abilities::from_hello(self.games, hello, link.recipient.format));
        if !is_invited {
            link.outsider = Some(Box::new(Outsider::new(now, greeting)));
            // Not even a number on the name, which would tell who is here.
            self.send(id, &ServerMessage::Welcome { version: VERSION, name: wanted, token, room: None });
            return Ok(());
        }
        self.let_in(now, id, greeting);
        let name = self.people.get(&player).map_or(wanted, |person| person.name.clone());
        let room = self.room_of(player).map(|room| room.code);
        self.send(id, &ServerMessage::Welcome { version: VERSION, name, token, room });
        if is_host {
            self.welcome_host(id, player);
        }
        Ok(())
    }
}
