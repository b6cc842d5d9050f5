//! What is public: the lobby's lists of rooms and of people, and the whole list of rooms at `/rooms`.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::evening::Online;
use arcade_protocol::{RoomSummary, ServerMessage, household};
use bytes::Bytes;

use super::{Hub, Place};
use crate::budget::{Chore, price};
use crate::ids::LinkId;
use crate::newest::{Follower, Newest};
use crate::outbox::Topic;
use crate::room::Room;

/// The lobby is sent this many rooms, those with free seats first. `/rooms` has them all.
const LISTED_ROOMS: usize = 100;
/// When there are more, addresses take turns to have this many listed.
const LISTED_IN_A_TURN: usize = 8;
const LISTED_PEOPLE: usize = 48;
/// A whole list that is longer than the lobby's is kept this many times as long as it took to make.
const KEPT_FOR_TIMES: u32 = 100;

pub(super) struct Listing {
    lobby: Newest,
    online: Newest,
    /// Whether any room has been touched since the lobby's list was made.
    is_stale: bool,
    /// As JSON, and until when it will do.
    whole: (Bytes, Duration),
}

/// A connection's place in the lobby's list.
#[derive(Default)]
pub(super) struct Reader {
    follower: Follower,
    online: Follower,
    is_waiting_for_turn: bool,
}

impl Listing {
    pub(super) fn new() -> Self {
        Self {
            lobby: Newest::new(Topic::Rooms),
            online: Newest::new(Topic::Online),
            is_stale: true,
            whole: Default::default(),
        }
    }

    pub(super) fn note_change(&mut self) {
        self.is_stale = true;
    }
}

impl Hub {
    /// The body of `/rooms`.
    pub(crate) fn whole_list(&mut self, now: Duration, asker: IpAddr) -> Bytes {
        self.at_cost_of(now, household(asker), |hub| {
            if now >= hub.listing.whole.1 {
                let rooms = hub.public_rooms();
                let json = serde_json::to_string(&rooms).unwrap_or_default() + "\n";
                let work = price::SUMMARY * rooms.len() as u32 + price::encoding(json.len());
                let kept_for = work * KEPT_FOR_TIMES * u32::from(rooms.len() > LISTED_ROOMS);
                hub.listing.whole = (json.into(), now + kept_for.min(Duration::from_secs(1)));
                hub.out.add_work(work);
            }
            hub.out.add_work(price::writing(hub.listing.whole.0.len()));
            hub.listing.whole.0.clone()
        })
    }

    /// Oldest first.
    pub(super) fn public_rooms(&self) -> Vec<RoomSummary> {
        let mut rooms: Vec<_> = self.rooms.values().filter(|room| !room.is_private()).collect();
        rooms.sort_by_key(|room| room.id);
        rooms.into_iter().map(Room::summary).collect()
    }

    /// Puts a connection in the lobby. One that is there already gets the list that the others have.
    pub(super) fn show_lobby(&mut self, id: LinkId) {
        if self.links.get(&id).is_some_and(|link| link.place != Place::Lobby) {
            self.renew_lobby_list();
        }
        if let Some(link) = self.links.get_mut(&id) {
            if std::mem::replace(&mut link.place, Place::Lobby) != Place::Lobby {
                link.lobby.online = Follower::default();
            }
            self.listing.lobby.send(&mut link.lobby.follower, link.recipient, &mut self.out);
        }
    }

    /// Lines up everyone in the lobby whose list is out of date.
    pub(super) fn refresh_lobby(&mut self, now: Duration) {
        if self.links.values().any(|link| link.place == Place::Lobby) {
            self.renew_lobby_list();
            self.renew_online();
        }
        let mut behind = Vec::new();
        for link in self.links.values_mut().filter(|link| link.place == Place::Lobby) {
            let follows_people =
                link.abilities.has_declared() && self.listing.online.is_due_to(&link.lobby.online, now);
            if (follows_people || self.listing.lobby.is_due_to(&link.lobby.follower, now))
                && !std::mem::replace(&mut link.lobby.is_waiting_for_turn, true)
            {
                behind.push(link.recipient);
            }
        }
        behind.into_iter().for_each(|reader| self.put_off(reader.address, Chore::List(reader.link)));
    }

    /// The turn of a connection that was lined up has come.
    pub(super) fn update_list(&mut self, id: LinkId) {
        let Some(link) = self.links.get_mut(&id) else { return };
        link.lobby.is_waiting_for_turn = false;
        if link.place != Place::Lobby {
            return;
        }
        if self.listing.lobby.is_news_to(&link.lobby.follower) {
            self.listing.lobby.send(&mut link.lobby.follower, link.recipient, &mut self.out);
        }
        if link.abilities.has_declared() && self.listing.online.is_news_to(&link.lobby.online) {
            self.listing.online.send(&mut link.lobby.online, link.recipient, &mut self.out);
        }
    }

    /// Nothing tells of those in a private room.
    fn renew_online(&mut self) {
        let is_public = |place| match place {
            Place::Hallway => false,
            Place::Lobby => true,
            Place::Room(room, _) => self.rooms.get(&room).is_some_and(|room| !room.is_private()),
        };
        let links = self.links.values().filter(|link| is_public(link.place));
        let mut names: Vec<_> =
            links.filter_map(|link| Some(&self.people.get(&link.player?)?.name)).collect();
        let count = names.len() as u32;
        if names.len() > LISTED_PEOPLE {
            names.select_nth_unstable(LISTED_PEOPLE);
            names.truncate(LISTED_PEOPLE);
        }
        names.sort();
        let with_cup = self.rooms.values().filter(|room| room.in_cup() && !room.is_private());
        let cups = with_cup.map(|room| room.code).take(LISTED_ROOMS).collect();
        self.listing.online.replace(ServerMessage::Online(Online {
            names: names.into_iter().cloned().collect(),
            count,
            cups,
            code: self.house.as_ref().map(|house| house.code).filter(|_| self.needs_invite()),
        }));
    }

    fn renew_lobby_list(&mut self) {
        if !std::mem::take(&mut self.listing.is_stale) {
            return;
        }
        let public = self.rooms.values().filter(|room| !room.is_private());
        let mut rooms: Vec<_> = public.map(|room| ((room.is_live(), room.id), room)).collect();
        rooms.sort_by_key(|(order, _)| *order);
        if rooms.len() > LISTED_ROOMS {
            let mut counts = HashMap::<_, usize>::new();
            rooms.sort_by_cached_key(|(_, room)| {
                *counts.entry(room.payer).and_modify(|count| *count += 1).or_default() / LISTED_IN_A_TURN
            });
            rooms.truncate(LISTED_ROOMS);
            rooms.sort_by_key(|(order, _)| *order);
        }
        self.out.add_work(price::GLANCE * self.rooms.len() as u32 + price::SUMMARY * rooms.len() as u32);
        // The tick is left out, so that the list changes only when there is something new to show.
        let list = rooms.iter().map(|(_, room)| RoomSummary { tick: 0, ..room.summary() }).collect();
        self.listing.lobby.replace(ServerMessage::Rooms(list));
    }
}
