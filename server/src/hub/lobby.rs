//! Getting people into rooms and back out.

use std::time::Duration;

use arcade_protocol::{Code, Notice, Options, RoomCode, RoomSummary, Seed, ServerMessage};

use super::{Hub, Place};
use crate::outbox::LinkId;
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
        let plan = Plan::new(game, options)?;
        let wishes = plan.rules.info.check(options)?;
        let held = self.room_of(player).filter(|room| room.plays(&plan) || self.is_returning(player));
        let open = self.rooms.values().filter(|room| room.suits(&plan, &wishes, people));
        match held.or_else(|| open.min_by_key(|room| room.serial)) {
            Some(room) => self.enter(now, player, room.code, people),
            None => self.open_room(now, player, plan, people, true),
        }
    }

    pub(super) fn create(
        &mut self,
        now: Duration,
        player: PlayerId,
        game: &str,
        options: &Options,
        people: u8,
    ) -> Result<(), Notice> {
        self.open_room(now, player, Plan::new(game, options)?, people, false)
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
        match self.running_matches()[..] {
            [only] => return self.enter(now, player, only, 0),
            _ => self.go_to_lobby(now, player),
        }
        Ok(())
    }

    pub(super) fn watch_next(&mut self, now: Duration, player: PlayerId) -> Result<(), Notice> {
        let here = self.room_of(player).map(|room| room.code);
        let others = self.running_matches().into_iter().filter(|&code| Some(code) != here);
        let next = others.min_by_key(|&code| (Some(code) < here, code)).ok_or(Code::NoOtherMatch)?;
        self.enter(now, player, next, 0)
    }

    pub(super) fn go_to_lobby(&mut self, now: Duration, player: PlayerId) {
        if !self.leave_room(now, player) {
            self.take_back(player);
        }
    }

    /// Puts someone who is in no room, or no longer in one, in the lobby.
    pub(super) fn take_back(&mut self, player: PlayerId) {
        if let Some(person) = self.people.get_mut(&player) {
            person.room = None;
        }
        let Some(link) = self.link_of(player) else { return self.forget(player) };
        link.place = Place::Lobby;
        let line = link.line;
        self.update_list(Some(line.link));
        self.out.send(line, &ServerMessage::Rooms(self.listed.clone()));
    }

    pub(super) fn refresh_lobby(&mut self) {
        if self.links.values().any(|link| link.place == Place::Lobby) {
            self.update_list(None);
        }
    }

    /// Sends the lobby its list if that has changed. A `newcomer` is sent it separately.
    fn update_list(&mut self, newcomer: Option<LinkId>) {
        let list = self.lobby_list();
        if list != self.listed {
            let lines = self.links.values().filter(|link| link.place == Place::Lobby).map(|link| link.line);
            self.out.broadcast(
                lines.filter(|line| Some(line.link) != newcomer),
                &ServerMessage::Rooms(list.clone()),
            );
            self.listed = list;
        }
    }

    /// Says whether there was a room to leave.
    pub(super) fn leave_room(&mut self, now: Duration, player: PlayerId) -> bool {
        let place = self.people.get(&player).and_then(|person| person.room);
        place
            .and_then(|(code, member)| self.in_room(now, code, |room, out| room.remove(member, out)))
            .is_some()
    }

    fn lobby_list(&self) -> Vec<RoomSummary> {
        let mut rooms: Vec<_> = self.rooms.values().filter(|room| !room.is_private()).collect();
        rooms.sort_by_key(|room| (room.is_live(), room.serial));
        // The tick is left out, so that the list changes only when there is something new to show.
        rooms.iter().take(LISTED_ROOMS).map(|room| RoomSummary { tick: 0, ..room.summary() }).collect()
    }

    fn running_matches(&self) -> Vec<RoomCode> {
        self.rooms
            .values()
            .filter(|room| room.is_live() && !room.is_private())
            .map(|room| room.code)
            .collect()
    }

    fn room_of(&self, player: PlayerId) -> Option<&Room> {
        self.rooms.get(&self.people.get(&player)?.room?.0)
    }

    /// Whether this is a new connection's first request. Its party may have changed game since the
    /// command that is being run again was typed.
    fn is_returning(&self, player: PlayerId) -> bool {
        let link = self.people.get(&player).and_then(|person| self.links.get(&person.link?));
        link.is_some_and(|link| link.place == Place::Hallway)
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
        let (Some(person), Some(room)) = (self.people.get(&player), self.rooms.get(&code)) else {
            return Ok(());
        };
        let Some(link) = person.link.and_then(|id| self.links.get(&id)) else { return Ok(()) };
        let arrival = Arrival {
            player,
            name: person.name.clone(),
            address: person.address,
            line: link.line,
            steps: link.steps.clone(),
            people: people.min(2),
        };
        let held = person.room.filter(|(own, _)| *own == code).map(|(_, member)| member);
        if held.is_none() {
            room.check_arrival(&arrival, self.limits.spectators)?;
            self.leave_room(now, player);
        }
        let entered = self.in_room(now, code, |room, out| match held {
            Some(member) => room.reconnect(now, member, arrival, out),
            None => room.admit(arrival, out),
        });
        let member = entered.ok_or(Code::RoomFailed)?;
        if let Some(person) = self.people.get_mut(&player) {
            person.room = Some((code, member));
        }
        if let Some(link) = self.link_of(player) {
            link.place = Place::Room(code, member);
        }
        Ok(())
    }
}
