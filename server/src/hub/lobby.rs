//! Those who are in no room, and the lists of public rooms and of people that they are shown.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use arcade_net::Bucket;
use arcade_protocol::evening::Online;
use arcade_protocol::{RoomSummary, ServerMessage};
use bytes::Bytes;

use super::people::{People, Person};
use super::rooms::Rooms;
use crate::fairness::{Chore, Work};
use crate::identity::{LinkId, Recipient};
use crate::outbox::{Follower, Newest, Outbox, Topic};
use crate::room::view;

/// The lobby is sent this many rooms, those with free seats first. `/rooms` has them all.
const LISTED_ROOMS: usize = 100;
/// When there are more, addresses take turns to have this many listed.
const LISTED_IN_A_TURN: usize = 8;
const LISTED_PEOPLE: usize = 48;
/// A whole list that is longer than the lobby's is kept this many times as long as it took to make.
const KEPT_FOR_TIMES: u32 = 100;

pub(super) struct Lobby {
    pub(super) chat: Bucket,
    readers: BTreeMap<LinkId, Reader>,
    rooms: Newest,
    online: Newest,
    /// As JSON, and until when it will do.
    whole_list: (Bytes, Duration),
}

struct Reader {
    recipient: Recipient,
    rooms: Follower,
    online: Follower,
    is_waiting_for_turn: bool,
}

impl Lobby {
    pub(super) fn new() -> Self {
        Self {
            chat: Bucket::default(),
            readers: BTreeMap::new(),
            rooms: Newest::new(Topic::Rooms),
            online: Newest::new(Topic::Online),
            whole_list: Default::default(),
        }
    }

    pub(super) fn has(&self, link: LinkId) -> bool {
        self.readers.contains_key(&link)
    }

    pub(super) fn recipients(&self) -> impl Iterator<Item = Recipient> {
        self.readers.values().map(|reader| reader.recipient)
    }

    /// A connection that is here already gets the list that the others have.
    pub(super) fn add(&mut self, recipient: Recipient, rooms: &mut Rooms, out: &mut Outbox) {
        if !self.has(recipient.link) {
            self.renew_rooms(rooms);
        }
        let new = || Reader {
            recipient,
            rooms: Follower::default(),
            online: Follower::default(),
            is_waiting_for_turn: false,
        };
        self.rooms.send(&mut self.readers.entry(recipient.link).or_insert_with(new).rooms, recipient, out);
    }

    pub(super) fn remove(&mut self, link: LinkId) {
        self.readers.remove(&link);
    }

    /// Lines up everyone whose lists are out of date.
    pub(super) fn refresh(&mut self, rooms: &mut Rooms, people: &People, out: &mut Outbox) {
        if self.readers.is_empty() {
            return;
        }
        self.renew_rooms(rooms);
        self.renew_online(rooms, people);
        for (&link, reader) in &mut self.readers {
            let is_due = self.rooms.is_due_to(&reader.rooms, out.now())
                || self.online.is_due_to(&reader.online, out.now());
            if is_due && !std::mem::replace(&mut reader.is_waiting_for_turn, true) {
                out.put_off(reader.recipient.address, Chore::List(link));
            }
        }
    }

    /// The turn of a connection that was lined up has come.
    pub(super) fn update(&mut self, link: LinkId, out: &mut Outbox) {
        if let Some(reader) = self.readers.get_mut(&link) {
            reader.is_waiting_for_turn = false;
            self.rooms.send_if_news(&mut reader.rooms, reader.recipient, out);
            self.online.send_if_news(&mut reader.online, reader.recipient, out);
        }
    }

    /// The body of `/rooms`.
    pub(super) fn whole_list(&mut self, rooms: &Rooms, out: &mut Outbox) -> Bytes {
        if out.now() >= self.whole_list.1 {
            let list = rooms.summaries();
            let json = serde_json::to_string(&list).unwrap_or_default() + "\n";
            let work = Work::Listing(json.len());
            let kept_for = work.price() * KEPT_FOR_TIMES * u32::from(list.len() > LISTED_ROOMS);
            self.whole_list = (json.into(), out.now() + kept_for.min(Duration::from_secs(1)));
            out.charge(work);
        }
        out.charge(Work::Writing(self.whole_list.0.len()));
        self.whole_list.0.clone()
    }

    /// Nothing tells of those in a private room.
    fn renew_online(&mut self, rooms: &Rooms, people: &People) {
        let is_public = |person: &&Person| match person.place() {
            _ if person.is_screen => false,
            Some((room, _)) => rooms.get(room).is_some_and(|room| !room.is_private()),
            None => person.recipient().is_some_and(|recipient| self.has(recipient.link)),
        };
        let mut names: Vec<_> =
            people.iter().map(|(_, person)| person).filter(is_public).map(|person| &person.name).collect();
        let count = names.len() as u32;
        if names.len() > LISTED_PEOPLE {
            names.select_nth_unstable(LISTED_PEOPLE);
            names.truncate(LISTED_PEOPLE);
        }
        names.sort();
        self.online.replace(ServerMessage::Online(Online {
            names: names.into_iter().cloned().collect(),
            count,
            cups: rooms
                .public()
                .filter(|room| room.in_cup())
                .map(|room| room.code)
                .take(LISTED_ROOMS)
                .collect(),
            code: rooms.codes.hosts().filter(|_| rooms.codes.are_keys),
        }));
    }

    fn renew_rooms(&mut self, rooms: &mut Rooms) {
        if !std::mem::take(&mut rooms.has_changed) {
            return;
        }
        let mut rooms: Vec<_> = rooms.public().map(|room| ((room.is_live(), room.id), room)).collect();
        rooms.sort_by_key(|(order, _)| *order);
        if rooms.len() > LISTED_ROOMS {
            let mut counts = HashMap::<_, usize>::new();
            rooms.sort_by_cached_key(|(_, room)| {
                *counts.entry(room.payer).and_modify(|count| *count += 1).or_default() / LISTED_IN_A_TURN
            });
            rooms.truncate(LISTED_ROOMS);
            rooms.sort_by_key(|(order, _)| *order);
        }
        // The tick is left out, so that the list changes only when there is something new to show.
        let list = rooms.iter().map(|(_, room)| RoomSummary { tick: 0, ..view::for_lobby(room) }).collect();
        self.rooms.replace(ServerMessage::Rooms(list));
    }
}
