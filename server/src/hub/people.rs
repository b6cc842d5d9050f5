//! Those who are through the door, and what they are called.

use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::{Code, MemberId, Name, Notice, RoomCode};

use super::Hub;
use crate::allowance::Allowance;
use crate::budget::price;
use crate::errand::{Alias, Note};
use crate::ids::{LinkId, RoomId};
use crate::names::{self, Look};
use crate::player::{PlayerId, REMEMBERED_PEOPLE};

/// Who a connection says that it is.
pub(super) struct Greeting {
    pub(super) player: PlayerId,
    pub(super) name: Name,
    pub(super) is_program: bool,
}

pub(super) struct Person {
    pub(super) name: Name,
    /// Of the name, which is costly to work out.
    pub(super) look: Look,
    /// What they were called in their latest hello.
    greeted_as: Name,
    pub(super) is_program: bool,
    pub(super) address: IpAddr,
    pub(super) link: Option<LinkId>,
    pub(super) room: Option<(RoomId, MemberId)>,
    /// What their room's code was before it changed. They may have missed that, so it still takes them back.
    pub(super) former_code: Option<RoomCode>,
    /// The game that they asked to find. Their party may have moved on to another since.
    pub(super) sought: Option<&'static str>,
    pub(super) chat: Allowance,
}

impl Person {
    pub(super) fn new(name: Name, address: IpAddr) -> Self {
        Self {
            look: Look::of(name.as_str()),
            greeted_as: name.clone(),
            name,
            is_program: false,
            address,
            link: None,
            room: None,
            former_code: None,
            sought: None,
            chat: Allowance::default(),
        }
    }
}

impl Hub {
    pub(super) fn let_in(&mut self, now: Duration, id: LinkId, greeting: Greeting) {
        let Greeting { player, name: greeted_as, is_program } = greeting;
        // The old link is usually dead, and its owner has noticed before the server has.
        if let Some(old) = self.people.get(&player).and_then(|person| person.link) {
            self.dismiss(now, old, Code::Replaced.into());
        }
        let Some(link) = self.links.get_mut(&id) else { return };
        link.player = Some(player);
        let (address, follows_records) = (link.recipient.address, link.follows_records);
        let alias = self.aliases.get(&player).filter(|alias| link.is_by_ssh() && alias.login == greeted_as);
        let wanted = alias.map_or(&greeted_as, |alias| &alias.name).clone();
        match self.people.get(&player) {
            // A client that dials again says what it said before, though it may have chosen another name since.
            Some(person) if person.greeted_as == greeted_as || person.name == wanted => {}
            Some(_) => self.set_name(now, player, &wanted),
            None => {
                let (name, chat) = (self.claim_name(player, &wanted), self.quotas.inherit_chat(address));
                self.people.insert(player, Person { chat, ..Person::new(name, address) });
            }
        }
        let Some(person) = self.people.get_mut(&player) else { return };
        self.quotas.release_place(person.address, player);
        (person.link, person.address, person.greeted_as, person.is_program) =
            (Some(id), address, greeted_as, is_program);
        let name = person.name.clone();
        if self.quotas.allow_log(now, address) {
            tracing::info!(name = ?name.as_str(), %address, "connected");
        }
        self.note_guest(player, &name);
        if follows_records {
            self.follow_records(id);
        }
    }

    pub(super) fn rename(&mut self, now: Duration, player: PlayerId, name: &str) -> Result<(), Notice> {
        let wanted = names::parse(name)?;
        self.set_name(now, player, &wanted);
        let person = self.people.get(&player).ok_or(Code::NotNow)?;
        let (name, alias) = (person.name.clone(), Alias { login: person.greeted_as.clone(), name: wanted });
        self.note_guest(player, &name);
        // An SSH guest has no settings of their own to keep it in.
        if self.link_of(player).is_some_and(|link| link.is_by_ssh())
            && self.keeping.keeps_rooms()
            && (self.aliases.len() < 2 * REMEMBERED_PEOPLE || self.aliases.contains_key(&player))
        {
            self.aliases.insert(player, alias.clone());
            self.keeping.note(Note::Alias(player, alias));
        }
        Ok(())
    }

    fn set_name(&mut self, now: Duration, player: PlayerId, wanted: &Name) {
        let Some(person) = self.people.get(&player) else { return };
        self.names.release(&person.name);
        self.sightings.add(now, player, person.name.clone(), person.address);
        let name = self.claim_name(player, wanted);
        let Some(person) = self.people.get_mut(&player) else { return };
        (person.name, person.look) = (name.clone(), Look::of(name.as_str()));
        if let Some((room, member)) = person.room {
            self.in_room(now, room, |room, _| room.rename(member, name));
        }
    }

    fn claim_name(&mut self, player: PlayerId, wanted: &Name) -> Name {
        let (name, tries) = self.names.claim(player, wanted, &mut self.dice);
        // It is also checked, kept, and in the end released.
        self.out.add_work(price::name(name.as_str().len()) * (tries + 3));
        name
    }
}
