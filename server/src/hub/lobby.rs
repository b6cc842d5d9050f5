//! Getting people into rooms and back out.

use std::time::Duration;

use arcade_protocol::{Code, Notice, RoomCode};

use super::quotas::Secret;
use super::{Hub, Place};
use crate::budget::price;
use crate::ids::RoomId;
use crate::player::PlayerId;
use crate::room::{Arrival, Founding, Plan, Room};

impl Hub {
    pub(super) fn find(
        &mut self,
        now: Duration,
        player: PlayerId,
        plan: Plan,
        people: u8,
        is_private: bool,
    ) -> Result<(), Notice> {
        self.pay_for_search();
        let (game, Some(arrival)) = (plan.rules.info.name, self.arrival(player, people)) else {
            return Ok(());
        };
        let held = self.room_of(player).filter(|room| room.plays(&plan) || self.is_returning(player, game));
        let is_open = |room: &&Room| !is_private && room.suits(&plan, people) && self.lets_in(room, &arrival);
        let others = self.rooms.values().filter(|room| held.is_none_or(|held| held.id != room.id));
        let open = || others.filter(is_open).min_by_key(|room| room.id);
        // Company comes before a place that is held in an empty room.
        let room = match held.filter(|room| !room.is_lonely()).or_else(open).or(held) {
            Some(room) => room.id,
            None => self.open_room(
                now,
                arrival.recipient.address,
                Founding { plan, starts_when_full: true, is_private },
            )?,
        };
        self.enter(now, player, room, people)?;
        self.people.entry(player).and_modify(|person| person.sought = Some(game));
        Ok(())
    }

    pub(super) fn create(
        &mut self,
        now: Duration,
        player: PlayerId,
        plan: Plan,
        people: u8,
        is_private: bool,
    ) -> Result<(), Notice> {
        let Some(address) = self.people.get(&player).map(|person| person.address) else { return Ok(()) };
        let room = self.open_room(now, address, Founding { plan, starts_when_full: false, is_private })?;
        self.enter(now, player, room, people)
    }

    pub(super) fn join(
        &mut self,
        now: Duration,
        player: PlayerId,
        code: RoomCode,
        people: u8,
    ) -> Result<(), Notice> {
        let Some(person) = self.people.get(&player) else { return Ok(()) };
        let own = self.room_of(player).filter(|own| own.code == code || person.former_code == Some(code));
        let room = own.map(|own| own.id).or_else(|| self.codes.get(&code).copied());
        if room.is_none() && self.is_hosts_code(code) {
            let Some(room) = self.hosts_room() else {
                self.go_to_lobby(now, player);
                return Ok(());
            };
            return self.enter(now, player, room, people);
        }
        // A code that is in the lobby's list is no guess.
        if own.is_none() && room.and_then(|room| self.rooms.get(&room)).is_none_or(Room::is_private) {
            self.quotas.guess(now, person.address, Secret::Room, room.is_some())?;
        }
        self.enter(now, player, room.ok_or_else(|| Code::NoSuchRoom.with("code", code))?, people)
    }

    pub(super) fn watch_only(&mut self, now: Duration, player: PlayerId) -> Result<(), Notice> {
        self.pay_for_search();
        match self.running_matches().map(|room| room.id).take(2).collect::<Vec<_>>()[..] {
            [only] => return self.enter(now, player, only, 0),
            _ => self.go_to_lobby(now, player),
        }
        Ok(())
    }

    pub(super) fn watch_next(&mut self, now: Duration, player: PlayerId) -> Result<(), Notice> {
        self.pay_for_search();
        let here = self.room_of(player).map(|room| room.code);
        let Some(arrival) = self.arrival(player, 0) else { return Ok(()) };
        let open = self
            .running_matches()
            .filter(|room| room.can_be_shown_by(&arrival) && self.lets_in(room, &arrival));
        let others = open.filter(|room| Some(room.code) != here);
        let next = others.min_by_key(|room| (Some(room.code) < here, room.code)).ok_or(Code::NoOtherMatch)?;
        self.enter(now, player, next.id, 0)
    }

    pub(super) fn go_to_lobby(&mut self, now: Duration, player: PlayerId) {
        self.leave_room(now, player);
        self.take_back(player);
    }

    /// Puts someone who is in no room, or no longer in one, in the lobby.
    pub(super) fn take_back(&mut self, player: PlayerId) {
        let Some(person) = self.people.get_mut(&player) else { return };
        person.room = None;
        match person.link {
            Some(link) => self.show_lobby(link),
            None => self.forget(player),
        }
    }

    fn leave_room(&mut self, now: Duration, player: PlayerId) {
        if let Some((room, member)) = self.people.get_mut(&player).and_then(|person| person.room.take()) {
            self.in_room(now, room, |room, out| room.remove(member, out));
        }
    }

    fn pay_for_search(&mut self) {
        let checks: usize = self.rooms.values().map(Room::entry_checks).sum();
        self.out.add_work(price::GLANCE * checks as u32);
    }

    fn running_matches(&self) -> impl Iterator<Item = &Room> {
        self.rooms.values().filter(|room| room.is_live() && !room.is_private())
    }

    fn lets_in(&self, room: &Room, arrival: &Arrival) -> bool {
        room.check_arrival(arrival, self.limits.spectators).is_ok()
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
        Some(Arrival {
            player,
            name,
            look: person.look.clone(),
            recipient: link.recipient,
            abilities,
            people,
            is_host: link.is_host,
            is_program: person.is_program,
        })
    }

    fn enter(&mut self, now: Duration, player: PlayerId, id: RoomId, people: u8) -> Result<(), Notice> {
        let (Some(arrival), Some(room)) = (self.arrival(player, people), self.rooms.get(&id)) else {
            return Ok(());
        };
        let place = self.people.get(&player).and_then(|person| person.room);
        let held = place.filter(|(own, _)| *own == id).map(|(_, member)| member);
        if held.is_none() {
            room.check_arrival(&arrival, self.limits.spectators)?;
            let is_hosts_own = arrival.is_host && room.is_empty();
            self.leave_room(now, player);
            if is_hosts_own {
                self.give_hosts_code(now, id);
            }
        }
        let entered = self.in_room(now, id, |room, out| match held {
            Some(member) => room.reconnect(now, member, arrival, out),
            None => room.admit(arrival, out),
        });
        let Some(member) = entered else {
            self.take_back(player);
            return Err(Code::RoomFailed.into());
        };
        self.people
            .entry(player)
            .and_modify(|person| (person.room, person.former_code) = (Some((id, member)), None));
        if let Some(link) = self.link_of(player) {
            link.place = Place::Room(id, member);
        }
        Ok(())
    }
}
