//! Who gets in: the bans, the password and the invite.

use std::collections::HashSet;
use std::net::IpAddr;

use arcade_protocol::door::{DoorView, Knock};
use arcade_protocol::{Code, Hello, Notice, RoomCode, ServerMessage, Token, VERSION, household};
use ring::digest::{Digest, SHA256, digest};

use super::bans::Ban;
use super::codes::Codes;
use super::guests::Guests;
use super::outside::Outside;
use super::people::People;
use crate::Config;
use crate::fairness::Quota;
use crate::identity::{LinkId, PlayerId, Recipient};
use crate::outbox::{Follower, Newest, Outbox, Topic};

pub(super) struct Door {
    pub(super) bans: Vec<Ban>,
    pub(super) guests: Guests,
    pub(super) outside: Outside,
    /// Only hashes are compared, so the time that a comparison takes says nothing of the password.
    password: Option<Digest>,
    /// Who was here when it was set. They come back without it after a break in their connection.
    excused: HashSet<PlayerId>,
    view: Newest,
    /// While the host is connected.
    pub(super) host: Option<(Recipient, PlayerId, Follower)>,
}

impl Door {
    pub(super) fn new(config: &Config) -> Self {
        Self {
            bans: Vec::new(),
            guests: Guests::new(config.needs_invite()),
            outside: Outside::default(),
            password: config.password.as_deref().map(hash),
            excused: HashSet::new(),
            view: Newest::new(Topic::Door),
            host: None,
        }
    }

    pub(super) fn set_password(&mut self, password: Option<&str>, people: &People) {
        (self.password, self.excused) =
            (password.map(hash), people.iter().map(|(player, _)| player).collect());
    }

    pub(super) fn has_password(&self) -> bool {
        self.password.is_some()
    }

    pub(super) fn is_banned(&self, player: Option<PlayerId>, address: IpAddr) -> bool {
        self.bans.iter().any(|ban| ban.covers(player, address))
    }

    /// The bans and the password, for game connections, SSH logins and HTTP routes alike.
    pub(super) fn check_entry(
        &self,
        address: IpAddr,
        password: Option<&str>,
        token: Option<Token>,
        people: &People,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        if self.is_banned(None, household(address)) {
            return Err(Code::Banned.into());
        }
        let Some(wanted) = self.password else { return Ok(()) };
        let given = hash(password.filter(|given| !given.is_empty()).ok_or(Code::PasswordNeeded)?);
        let is_known = token
            .map(PlayerId::from)
            .is_some_and(|it| self.guests.has(it) || people.get(it).is_some() || people.names.has_record(it));
        let quota = if is_known { Quota::PasswordAgain } else { Quota::Password };
        let is_right = out.fairness.quotas(address).guess(quota, given.as_ref() == wanted.as_ref())?;
        if is_right { Ok(()) } else { Err(Code::WrongPassword.into()) }
    }

    /// The same for a greeting from another process.
    pub(super) fn check_hello(
        &self,
        address: IpAddr,
        hello: &Hello,
        people: &People,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        let is_excused = |player| self.excused.contains(&player) && people.get(player).is_some();
        let token = hello.token.filter(|_| !hello.screen);
        if token.map(PlayerId::from).is_some_and(is_excused) && !self.is_banned(None, address) {
            return Ok(());
        }
        self.check_entry(address, hello.password.as_deref(), hello.token, people, out)
    }

    /// The code among a request's credentials. With no password to give, it may take the password's place.
    pub(super) fn code_in(&self, user: &str, password: Option<&str>) -> Option<RoomCode> {
        password
            .filter(|_| self.password.is_none())
            .into_iter()
            .chain([user])
            .find_map(|given| given.parse().ok())
    }

    /// Tells the host whatever has changed.
    pub(super) fn tell_host(
        &mut self,
        codes: &Codes,
        claims: Vec<Knock>,
        whereabouts: impl Fn(LinkId) -> Option<IpAddr>,
        out: &mut Outbox,
    ) {
        let (Some((recipient, host, follower)), Some(code)) = (&mut self.host, codes.hosts()) else { return };
        let (knocks, guests) =
            ([self.outside.knocks(whereabouts), claims].concat(), self.guests.names_but(*host));
        self.view.replace(ServerMessage::Door(DoorView {
            code,
            needs_invite: codes.are_keys,
            knocks,
            guests,
        }));
        self.view.send_if_news(follower, *recipient, out);
    }
}

fn hash(password: &str) -> Digest {
    digest(&SHA256, password.as_bytes())
}

pub(super) fn check_version(client: u16) -> Result<(), Notice> {
    if client == VERSION { Ok(()) } else { Err(Code::Version.with("client", client).with("server", VERSION)) }
}
