//! Getting people into rooms and back out.

use std::time::Duration;

use arcade_protocol::{Code, Notice, Options, RoomCode, RoomSummary, Seed, ServerMessage};

use super::{Hub, Place};
use crate::player::PlayerId;
use crate::room::{Arrival, Plan, Room};

/// The lobby is sent this many rooms, those with free seats first. `/rooms` has them all.
const LISTED_ROOMS: usize = 100;

impl Hub {
    /// Oldest first.
    pub(crate) fn public_rooms(&self) -> Vec<RoomSummary> {
        let mut rooms: Vec<_> = self.rooms.values().filter(|room| !room.is_private()).collect();
        rooms.sort_by_key(|room| room.serial);
        rooms.into_iter().map(Room::summary).collect()
    }

    pub(super) fn find(
        &mut self,
        now: Duration,
        player: PlayerId,
        game: &str,
        options: &Options,
        people: u8,
    ) -> Result<(), Notice> {
        let plan = Plan::new(self.games, game, options)?;
        let wanted = plan.rules.info.check(options)?;
        let (game, Some(arrival)) = (plan.rules.info.name, self.arrival(player, people)) else {
            return Ok(());
        };
        let held = self.room_of(player).filter(|room| room.plays(&plan) || self.is_returning(player, game));
        let open = self
            .rooms
            .values()
            .filter(|room| room.suits(&plan, &wanted, people) && self.lets_in(room, &arrival));
        match held.or_else(|| open.min_by_key(|room| room.serial)) {
            Some(room) => self.enter(now, player, room.code, people)?,
            None => self.open_room(now, player, plan, people, true)?,
        }
        self.people.entry(player).and_modify(|person| person.sought = Some(game));
        Ok(())
    }

    pub(super) fn create(
        &mut self,
        now: Duration,
        player: PlayerId,
        game: &str,
        options: &Options,
        people: u8,
    ) -> Result<(), Notice> {
        self.open_room(now, player, Plan::new(self.games, game, options)?, people, false)
    }

    pub(super) fn join(
        &mut self,
        now: Duration,
        player: PlayerId,
        code: RoomCode,
        people: u8,
    ) -> Result<(), Notice> {
        let Some(person) = self.people.get(&player) else { return Ok(()) };
        let is_own = person.room.is_some_and(|(own, _)| own == code);
        if !is_own && !self.door.guess_code(now, person.address, self.rooms.contains_key(&code))? {
            return Err(Code::NoSuchRoom.with("code", code));
        }
        self.enter(now, player, code, people)
    }

    pub(super) fn watch_only(&mut self, now: Duration, player: PlayerId) -> Result<(), Notice> {
        match self.running_matches().map(|room| room.code).collect::<Vec<_>>()[..] {
            [only] => return self.enter(now, player, only, 0),
            _ => self.go_to_lobby(now, player),
        }
        Ok(())
    }

    pub(super) fn watch_next(&mut self, now: Duration, player: PlayerId) -> Result<(), Notice> {
        let here = self.room_of(player).map(|room| room.code);
        let Some(arrival) = self.arrival(player, 0) else { return Ok(()) };
        let open = self
            .running_matches()
            .filter(|room| room.can_be_shown_by(&arrival) && self.lets_in(room, &arrival));
        let others = open.map(|room| room.code).filter(|&code| Some(code) != here);
        let next = others.min_by_key(|&code| (Some(code) < here, code)).ok_or(Code::NoOtherMatch)?;
        self.enter(now, player, next, 0)
    }

    pub(super) fn go_to_lobby(&mut self, now: Duration, player: PlayerId) {
        self.leave_room(now, player);
        self.take_back(player);
    }

    /// Puts someone who is in no room, or no longer in one, in the lobby.
    pub(super) fn take_back(&mut self, player: PlayerId) {
        if let Some(person) = self.people.get_mut(&player) {
            person.room = None;
        }
        let Some(link) = self.link_of(player) else { return self.forget(player) };
        link.place = Place::Lobby;
        let recipient = link.recipient;
        let list = self.lobby_list();
        self.listed.take_if(|listed| *listed != list);
        self.out.send(recipient, &ServerMessage::Rooms(list));
    }

    /// Sends the lobby its list, if that has changed.
    pub(super) fn refresh_lobby(&mut self) {
        let in_lobby =
            self.links.values().filter(|link| link.place == Place::Lobby).map(|link| link.recipient);
        let list = in_lobby.clone().next().map(|_| self.lobby_list());
        if let Some(list) = list.filter(|list| Some(list) != self.listed.as_ref()) {
            self.out.broadcast(in_lobby, &ServerMessage::Rooms(list.clone()));
            self.listed = Some(list);
        }
    }

    fn leave_room(&mut self, now: Duration, player: PlayerId) {
        if let Some((code, member)) = self.people.get_mut(&player).and_then(|person| person.room.take()) {
            self.in_room(now, code, |room, out| room.remove(member, out));
        }
    }

    fn lobby_list(&self) -> Vec<RoomSummary> {
        let mut rooms: Vec<_> = self.rooms.values().filter(|room| !room.is_private()).collect();
        rooms.sort_by_key(|room| (room.is_live(), room.serial));
        // The tick is left out, so that the list changes only when there is something new to show.
        rooms.iter().take(LISTED_ROOMS).map(|room| RoomSummary { tick: 0, ..room.summary() }).collect()
    }

    fn running_matches(&self) -> impl Iterator<Item = &Room> {
        self.rooms.values().filter(|room| room.is_live() && !room.is_private())
    }

    fn lets_in(&self, room: &Room, arrival: &Arrival) -> bool {
        room.check_arrival(arrival, self.limits.spectators).is_ok()
    }

    fn room_of(&self, player: PlayerId) -> Option<&Room> {
        self.rooms.get(&self.people.get(&player)?.room?.0)
    }

    /// Whether this is a relaunched client that asks for what it asked for before.
    fn is_returning(&self, player: PlayerId, game: &str) -> bool {
        let person = self.people.get(&player).filter(|person| person.sought == Some(game));
        person
            .and_then(|person| self.links.get(&person.link?))
            .is_some_and(|link| link.place == Place::Hallway)
    }

    fn arrival(&self, player: PlayerId, people: u8) -> Option<Arrival> {
        let person = self.people.get(&player)?;
        let link = self.links.get(&person.link?)?;
        let (name, abilities) = (person.name.clone(), link.abilities.clone());
        Some(Arrival { player, name, address: person.address, recipient: link.recipient, abilities, people })
    }

    fn open_room(
        &mut self,
        now: Duration,
        player: PlayerId,
        plan: Plan,
        people: u8,
        starts_when_full: bool,
    ) -> Result<(), Notice> {
        let Some(address) = self.people.get(&player).map(|person| person.address) else { return Ok(()) };
        if self.rooms.len() >= self.limits.rooms as usize {
            return Err(Code::TooManyRooms.with("limit", self.limits.rooms));
        }
        if !self.door.allow_new_room(now, address, self.limits.per_address) {
            return Err(Code::TooManyRooms.with("limit", self.limits.per_address));
        }
        let mut code = RoomCode::roll(&mut self.dice);
        while self.rooms.contains_key(&code) {
            code = RoomCode::roll(&mut self.dice);
        }
        tracing::info!(game = plan.rules.info.name, "room opened");
        self.rooms_made += 1;
        let room = Room::new(code, self.rooms_made, plan, starts_when_full, Seed(self.dice.bytes()));
        self.rooms.insert(code, room);
        self.enter(now, player, code, people)
    }

    fn enter(&mut self, now: Duration, player: PlayerId, code: RoomCode, people: u8) -> Result<(), Notice> {
        let (Some(arrival), Some(room)) = (self.arrival(player, people), self.rooms.get(&code)) else {
            return Ok(());
        };
        let place = self.people.get(&player).and_then(|person| person.room);
        let held = place.filter(|(own, _)| *own == code).map(|(_, member)| member);
        if held.is_none() {
            room.check_arrival(&arrival, self.limits.spectators)?;
            self.leave_room(now, player);
        }
        let entered = self.in_room(now, code, |room, out| match held {
            Some(member) => room.reconnect(now, member, arrival, out),
            None => room.admit(arrival, out),
        });
        let Some(member) = entered else {
            self.take_back(player);
            return Err(Code::RoomFailed.into());
        };
        self.people.entry(player).and_modify(|person| person.room = Some((code, member)));
        if let Some(link) = self.link_of(player) {
            link.place = Place::Room(code, member);
        }
        Ok(())
    }
}
