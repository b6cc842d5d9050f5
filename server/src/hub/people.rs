//! Those who are through the door, and what they are called.

use std::collections::HashMap;
use std::net::IpAddr;

use arcade_net::Bucket;
use arcade_protocol::{Dice, MemberId, Name, RoomCode};
use rustc_hash::FxHashMap;

use super::sightings::{Named, Sightings, Target};
use crate::ServerError;
use crate::identity::names::{Look, Names, address_in};
use crate::identity::{PlayerId, REMEMBERED_PEOPLE, Recipient, RoomId};
use crate::outbox::Outbox;
use crate::room::Arrival;
use crate::store::errand::{Alias, Note};

/// What logs call a screen. It is not among the names in use.
const SCREEN: &str = "(screen)";

#[derive(Default)]
pub(super) struct People {
    /// Everyone who is connected, or has a place held in a room, and the screens.
    by_player: FxHashMap<PlayerId, Person>,
    screens: u32,
    pub(super) names: Names,
    pub(super) aliases: HashMap<PlayerId, Alias>,
    pub(super) sightings: Sightings,
}

/// Who a connection says that it is.
pub(super) struct Greeting {
    pub(super) player: PlayerId,
    pub(super) name: Name,
    pub(super) is_program: bool,
    pub(super) is_screen: bool,
    pub(super) connection: Connection,
}

#[derive(Clone, Copy)]
pub(super) struct Connection {
    pub(super) recipient: Recipient,
    pub(super) is_host: bool,
    pub(super) is_by_ssh: bool,
    pub(super) follows_records: bool,
    pub(super) follows_group: bool,
    /// Until it asks for the room that holds its place, it is sent nothing of it.
    pub(super) is_in_room: bool,
}

pub(super) struct Person {
    pub(super) name: Name,
    /// Of the name, which is costly to work out.
    pub(super) look: Look,
    pub(super) address: IpAddr,
    pub(super) connection: Option<Connection>,
    pub(super) room: Option<(RoomId, MemberId)>,
    /// What their room's code was before it changed. They may have missed that, so it still takes them back.
    pub(super) former_code: Option<RoomCode>,
    /// The game that they asked to find. Their party may have moved on to another since.
    pub(super) sought: Option<&'static str>,
    pub(super) chat: Bucket,
    /// A screen is here only while it is connected, under an id that is nobody's.
    pub(super) is_screen: bool,
    /// What they were called in their latest hello.
    greeted_as: Name,
    is_program: bool,
}

impl Person {
    fn new(name: Name, address: IpAddr) -> Self {
        Self {
            look: Look::of(name.as_str()),
            greeted_as: name.clone(),
            name,
            address,
            connection: None,
            room: None,
            former_code: None,
            sought: None,
            chat: Bucket::default(),
            is_screen: false,
            is_program: false,
        }
    }

    /// Where they are now, as opposed to having a place held.
    pub(super) fn place(&self) -> Option<(RoomId, MemberId)> {
        self.room.filter(|_| self.connection.is_some_and(|connection| connection.is_in_room))
    }

    pub(super) fn named(&self, player: PlayerId) -> Named {
        Named { player, name: self.name.clone(), address: self.address }
    }

    pub(super) fn recipient(&self) -> Option<Recipient> {
        self.connection.map(|connection| connection.recipient)
    }
}

impl People {
    pub(super) fn get(&self, player: PlayerId) -> Option<&Person> {
        self.by_player.get(&player)
    }

    pub(super) fn get_mut(&mut self, player: PlayerId) -> Option<&mut Person> {
        self.by_player.get_mut(&player)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (PlayerId, &Person)> + Clone {
        self.by_player.iter().map(|(&player, person)| (player, person))
    }

    pub(super) fn len(&self) -> usize {
        self.by_player.len()
    }

    pub(super) fn screens(&self) -> u32 {
        self.screens
    }

    pub(super) fn name_of(&self, player: Option<PlayerId>) -> Option<&str> {
        self.get(player?).map(|person| person.name.as_str())
    }

    /// An address, or else whoever has that name, or else whoever had it last.
    pub(super) fn target(&self, typed: &str) -> Result<Target, ServerError> {
        if let Some(address) = address_in(typed) {
            return Ok(Target::Address(address));
        }
        let look = Look::of(typed);
        let present = self.names.owner(typed).and_then(|player| Some(self.get(player)?.named(player)));
        let recent = || {
            self.sightings.iter().map(|(who, _)| who).find(|who| Look::of(who.name.as_str()).is_like(&look))
        };
        present
            .or_else(|| recent().cloned())
            .map(Target::Person)
            .ok_or_else(|| ServerError::no_such_name(typed))
    }

    /// At least one. An address means everyone who is here from it.
    pub(super) fn meant_by(&self, typed: &str) -> Result<Vec<Named>, ServerError> {
        let meant: Vec<_> = match self.target(typed)? {
            Target::Person(who) => vec![who],
            Target::Address(address) => self
                .iter()
                .filter(|(_, it)| it.address == address)
                .map(|(player, it)| it.named(player))
                .collect(),
        };
        if meant.is_empty() { Err(ServerError::no_such_name(typed)) } else { Ok(meant) }
    }

    /// With no connection, and under a name that is like the one wanted.
    pub(super) fn add(
        &mut self,
        player: PlayerId,
        wanted: &Name,
        address: IpAddr,
        dice: &mut Dice,
    ) -> &mut Person {
        let name = self.names.claim(player, wanted, dice);
        self.by_player.entry(player).or_insert(Person::new(name, address))
    }

    /// Says whether someone who was known has taken another name.
    pub(super) fn connect(&mut self, greeting: Greeting, dice: &mut Dice, out: &mut Outbox) -> bool {
        let Greeting { player, name: greeted_as, is_program, is_screen, connection } = greeting;
        let address = connection.recipient.address;
        if is_screen {
            // The look of the name that it gave is kept, for a room that has kicked someone of that name.
            let (look, connection) = (Look::of(greeted_as.as_str()), Some(connection));
            let screen =
                Person { look, connection, is_screen, ..Person::new(SCREEN.to_owned().into(), address) };
            self.screens += u32::from(self.by_player.insert(player, screen).is_none());
            return false;
        }
        let alias =
            self.aliases.get(&player).filter(|alias| connection.is_by_ssh && alias.login == greeted_as);
        let wanted = alias.map_or(&greeted_as, |alias| &alias.name).clone();
        // A client that dials again says what it said before, though it may have chosen another name since.
        let is_renamed =
            self.get(player).is_some_and(|person| person.greeted_as != greeted_as && person.name != wanted);
        if is_renamed {
            self.rename(player, &wanted, dice, out);
        } else if self.get(player).is_none() {
            self.add(player, &wanted, address, dice).chat = out.fairness.quotas(address).inherit_chat();
        }
        if let Some(person) = self.get_mut(player) {
            out.fairness.quotas(person.address).release_place(player);
            (person.connection, person.address) = (Some(connection), address);
            (person.greeted_as, person.is_program) = (greeted_as, is_program);
            if out.fairness.allow_log(address) {
                tracing::info!(name = ?person.name.as_str(), %address, "connected");
            }
        }
        is_renamed
    }

    pub(super) fn rename(&mut self, player: PlayerId, wanted: &Name, dice: &mut Dice, out: &Outbox) {
        let Some(person) = self.by_player.get_mut(&player) else { return };
        self.names.release(&person.name);
        self.sightings.add(person.named(player), out.now());
        person.name = self.names.claim(player, wanted, dice);
        person.look = Look::of(person.name.as_str());
    }

    /// An SSH guest has no settings of their own to keep a name in.
    pub(super) fn keep_alias(&mut self, player: PlayerId, name: Name, out: &mut Outbox) {
        let by_ssh = self.get(player).filter(|person| person.connection.is_some_and(|it| it.is_by_ssh));
        let has_room = self.aliases.len() < 2 * REMEMBERED_PEOPLE || self.aliases.contains_key(&player);
        if let Some(alias) =
            by_ssh.filter(|_| has_room).map(|person| Alias { login: person.greeted_as.clone(), name })
        {
            self.aliases.insert(player, alias.clone());
            out.notes.push(Note::Alias(player, alias));
        }
    }

    /// For those in a room that had the code `old`.
    pub(super) fn note_new_code(&mut self, room: RoomId, old: RoomCode) {
        for person in
            self.by_player.values_mut().filter(|person| person.room.is_some_and(|(own, _)| own == room))
        {
            person.former_code = person.former_code.filter(|_| person.connection.is_none()).or(Some(old));
        }
    }

    pub(super) fn remove(&mut self, player: PlayerId, out: &mut Outbox) {
        let Some(Person { name, address, chat, is_screen, .. }) = self.by_player.remove(&player) else {
            return;
        };
        if is_screen {
            self.screens -= 1;
        } else {
            self.names.release(&name);
            let mut quotas = out.fairness.quotas(address);
            quotas.release_place(player);
            quotas.leave_chat(chat);
            self.sightings.add(Named { player, name, address }, out.now());
        }
    }

    /// `None` unless they are connected.
    pub(super) fn arrival(&self, player: PlayerId, people: u8) -> Option<Arrival> {
        let Person { name, look, connection, is_program, is_screen, .. } = self.get(player)?;
        let Connection { recipient, is_host, .. } = (*connection)?;
        Some(Arrival {
            player,
            name: name.clone(),
            look: look.clone(),
            recipient,
            people: if *is_screen { 0 } else { people },
            is_host,
            is_program: *is_program,
            is_screen: *is_screen,
        })
    }
}
