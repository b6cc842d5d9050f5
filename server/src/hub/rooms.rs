//! The hub's side of its rooms: opening them, the one way into them, and what comes out.

use std::net::IpAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use arcade_protocol::{Code, Notice, Options, RoomCode, Seed};

use super::{Hub, Place};
use crate::budget::price;
use crate::ids::{LinkId, RoomId};
use crate::outbox::Outbox;
use crate::player::PlayerId;
use crate::room::{Founding, Plan, Room};

impl Hub {
    /// A panic in the game's reading of its options refuses this one request.
    pub(super) fn plan(&mut self, game: &str, options: &Options) -> Result<Plan, Notice> {
        self.out.add_work(price::SET_UP);
        catch_unwind(|| Plan::new(self.games, game, options)).unwrap_or_else(|_| {
            tracing::error!("a bug kept a room from opening");
            self.metrics.panics.inc();
            Err(Code::RoomFailed.into())
        })
    }

    pub(super) fn open_room(
        &mut self,
        now: Duration,
        address: IpAddr,
        founding: Founding,
    ) -> Result<RoomId, Notice> {
        // A room that only waits for someone who has gone gives way to one that is wanted now.
        let in_the_way = self.quotas.places_in_the_way(now, address);
        if let Some(&absent) =
            in_the_way.iter().find(|&&held| self.room_of(held).is_some_and(Room::is_lonely))
        {
            self.go_to_lobby(now, absent);
        }
        if self.rooms.len() >= self.limits.rooms as usize {
            return Err(Code::TooManyRooms.with("limit", self.limits.rooms));
        }
        self.quotas.allow_new_room(now, address)?;
        *self.quotas.rooms(address) += 1;
        self.rooms_made += 1;
        let (id, code) = (RoomId(self.rooms_made), self.unused_code());
        if !founding.is_private && self.quotas.allow_log(now, address) {
            tracing::info!(room = id.0, game = founding.plan.rules.info.name, "room opened");
        }
        self.codes.insert(code, id);
        self.rooms.insert(id, Room::new(now, id, code, address, founding, Seed(self.dice.bytes())));
        Ok(id)
    }

    pub(super) fn change_code(&mut self, now: Duration, asker: LinkId, place: Place) -> Result<(), Notice> {
        let Place::Room(id, member) = place else { return Err(Code::NotNow.into()) };
        let room = self.rooms.get(&id).ok_or(Code::NotNow)?;
        let (old, is_host) = (room.code, self.check_host(asker).is_ok());
        // A private room's code is its own affair, so one that had the host's gives it up.
        let is_lasting = !room.is_private() && (is_host || self.is_hosts_code(old));
        if is_lasting {
            self.check_host(asker)?;
            self.check_hosts_code_can_move()?;
        }
        let new = self.unused_code();
        self.in_room(now, id, |room, out| room.change_code(member, new, out)).ok_or(Code::RoomFailed)??;
        self.codes.remove(&old);
        self.codes.insert(new, id);
        if is_lasting {
            self.take_back_hosts_code(now);
            self.set_hosts_code(new);
        }
        self.out.add_work(price::GLANCE * self.people.len() as u32);
        for person in
            self.people.values_mut().filter(|person| person.room.is_some_and(|(room, _)| room == id))
        {
            person.former_code = person.former_code.filter(|_| person.link.is_none()).or(Some(old));
        }
        Ok(())
    }

    pub(super) fn room_of(&self, player: PlayerId) -> Option<&Room> {
        self.rooms.get(&self.people.get(&player)?.room?.0)
    }

    /// The only way into a room. Whatever `act` does, the room's people are told and the hub's books
    /// agree afterwards, and a panic ends this room alone.
    pub(super) fn in_room<T>(
        &mut self,
        now: Duration,
        id: RoomId,
        act: impl FnOnce(&mut Room, &mut Outbox) -> T,
    ) -> Option<T> {
        let room = self.rooms.get_mut(&id)?;
        let (code, payer) = (room.code, room.payer);
        self.out.budgets.set_time(now);
        let done = catch_unwind(AssertUnwindSafe(|| {
            let done = act(room, &mut self.out);
            room.settle(now, &mut self.out);
            done
        }));
        if done.is_err() {
            tracing::error!(room = id.0, "a bug ended this room");
            self.metrics.panics.inc();
            room.evacuate(&mut self.out);
        }
        self.listing.note_change();
        if room.take_unsaved() || room.is_empty() {
            self.keeping.note_change(id);
        }
        if room.is_empty() {
            if !room.is_private() && self.quotas.allow_log(now, payer) {
                tracing::info!(room = id.0, "room closed");
            }
            *self.quotas.rooms(payer) -= 1;
            self.codes.remove(&code);
            self.rooms.remove(&id);
        } else {
            if let Some(heir) = room.leaders_address().filter(|&address| address != payer) {
                room.payer = heir;
                *self.quotas.rooms(payer) -= 1;
                *self.quotas.rooms(heir) += 1;
            }
            if room.is_live() && !std::mem::replace(&mut room.scheduled, true) {
                self.schedule.add(now, id);
            }
        }
        while let Some(player) = self.out.departed.pop() {
            // Someone on their way to another room has been signed out already.
            if self.people.get(&player).is_some_and(|person| person.room.is_some()) {
                self.take_back(player);
            }
        }
        if let Some(finished) = self.out.finished.take() {
            self.record(now, payer, finished);
        }
        done.ok()
    }

    pub(super) fn unused_code(&mut self) -> RoomCode {
        loop {
            let code = RoomCode::roll(&mut self.dice);
            if !self.codes.contains_key(&code) && !self.is_hosts_code(code) {
                return code;
            }
        }
    }
}
