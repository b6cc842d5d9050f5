//! Who gets in: the greeting, the password, bans, and limits on guessing.

use std::collections::{HashMap, HashSet};
use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::{ClientMessage, Code, Hello, Name, Notice, ServerMessage, Token, VERSION};
use ring::digest::{Digest, SHA256, digest};

use super::{Ban, Hub, Person};
use crate::abilities::Abilities;
use crate::allowance::{Allowance, Rate};
use crate::link::LinkId;
use crate::player::{PlayerId, household};

/// Wrong passwords and room codes, for each address.
const GUESSES: Rate = Rate { burst: 10, interval: Duration::from_secs(6) };
const NUMBERED_NAMESAKES: i32 = 32;

pub(super) struct Door {
    /// Only hashes are compared, so the time that a comparison takes says nothing of the password.
    password: Option<Digest>,
    pub(super) bans: Vec<Ban>,
    pub(super) muted: HashSet<PlayerId>,
    recent: HashMap<IpAddr, RecentActivity>,
}

/// What an address has been up to lately.
#[derive(Default)]
struct RecentActivity {
    passwords: Allowance,
    codes: Allowance,
    new_rooms: Allowance,
}

impl Door {
    pub(super) fn new(password: Option<&str>) -> Self {
        let password = password.map(|password| digest(&SHA256, password.as_bytes()));
        Self { password, bans: Vec::new(), muted: HashSet::new(), recent: HashMap::new() }
    }

    pub(super) fn guess_code(&mut self, now: Duration, address: IpAddr, right: bool) -> Result<bool, Notice> {
        judge(&mut self.recent.entry(address).or_default().codes, now, right)
    }

    /// Rooms outlive a dropped connection, so without this one address could fill the server with them.
    pub(super) fn allow_new_room(&mut self, now: Duration, address: IpAddr, burst: u32) -> bool {
        let rate = Rate::new(burst, burst, Duration::from_secs(30));
        self.recent.entry(address).or_default().new_rooms.spend(1, rate, now)
    }

    pub(super) fn tidy(&mut self, now: Duration) {
        self.recent
            .retain(|_, r| [r.passwords, r.codes, r.new_rooms].iter().any(|spent| !spent.is_full(now)));
    }
}

/// Once the guesses have run out even a right one is refused; otherwise guessing could simply go on.
fn judge(guesses: &mut Allowance, now: Duration, right: bool) -> Result<bool, Notice> {
    let allowed = if right { guesses.can_spend(1, GUESSES, now) } else { guesses.spend(1, GUESSES, now) };
    if allowed { Ok(right) } else { Err(Code::TooManyGuesses.with("seconds", GUESSES.interval.as_secs())) }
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
        if self.door.bans.iter().any(|ban| ban.address == Some(address)) {
            return Err(Code::Banned.into());
        }
        let Some(wanted) = self.door.password else { return Ok(()) };
        let given = digest(&SHA256, password.ok_or(Code::PasswordNeeded)?.as_bytes());
        let guesses = &mut self.door.recent.entry(address).or_default().passwords;
        if judge(guesses, now, given.as_ref() == wanted.as_ref())? {
            Ok(())
        } else {
            Err(Code::WrongPassword.into())
        }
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
        let Some((address, in_process)) = self.links.get(&id).map(|link| (link.address, link.in_process))
        else {
            return Ok(());
        };
        check_version(hello.version)?;
        if !in_process {
            self.check_entry(now, address, hello.password.as_deref())?;
        }
        let wanted: Name = hello.name.parse().map_err(|_| Code::BadName)?;
        let token = hello.token.unwrap_or_else(|| Token(self.dice.bytes()));
        let player = PlayerId::from(token);
        if self.door.bans.iter().any(|ban| ban.player == player) {
            return Err(Code::Banned.into());
        }
        // The old link is usually dead, and its owner has noticed before the server has.
        if let Some(old) = self.people.get(&player).and_then(|person| person.link) {
            self.dismiss(now, old, Code::Replaced.into());
        }

        let held = self.people.get(&player).map(|person| person.name.clone());
        let name = held.unwrap_or_else(|| self.claim_name(player, &wanted));
        let newcomer = Person {
            name: name.clone(),
            address,
            link: None,
            room: None,
            sought: None,
            chat: Allowance::default(),
        };
        let person = self.people.entry(player).or_insert(newcomer);
        (person.link, person.address) = (Some(id), address);
        let room = person.room.map(|(code, _)| code);
        if let Some(link) = self.links.get_mut(&id) {
            (link.player, link.heard) = (Some(player), now);
            link.abilities = Abilities::from_hello(self.games, hello, link.recipient.format);
        }
        tracing::info!(name = ?name.as_str(), %address, "connected");
        self.send(id, &ServerMessage::Welcome { version: VERSION, name, token, room });
        Ok(())
    }

    pub(super) fn rename(&mut self, now: Duration, player: PlayerId, name: &str) -> Result<(), Notice> {
        let wanted: Name = name.parse().map_err(|_| Code::BadName)?;
        self.names.retain(|_, owner| *owner != player);
        let name = self.claim_name(player, &wanted);
        let person = self.people.get_mut(&player).ok_or(Code::NotNow)?;
        person.name = name.clone();
        if let Some((code, member)) = person.room {
            self.in_room(now, code, |room, _| room.rename(member, name));
        }
        Ok(())
    }

    /// A name that is taken gets a number: the next one, or in a crowd of namesakes, any.
    fn claim_name(&mut self, player: PlayerId, wanted: &Name) -> Name {
        let (mut name, mut numbers) = (wanted.clone(), 2..=NUMBERED_NAMESAKES);
        while self.names.contains_key(&name.as_str().to_lowercase()) {
            let number = numbers.next().unwrap_or_else(|| self.dice.roll(NUMBERED_NAMESAKES..1_000_000));
            name = wanted.with_suffix(&format!("-{number}"));
        }
        self.names.insert(name.as_str().to_lowercase(), player);
        name
    }
}
