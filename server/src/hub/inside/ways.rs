//! The ways into a room: by a game, by a code, or to watch.

use std::net::IpAddr;

use arcade_protocol::{Code, Notice, RoomCode};

use super::Inside;
use crate::fairness::Quota;
use crate::identity::{PlayerId, RoomId};
use crate::outbox::Outbox;
use crate::room::{Arrival, Founding, Room};
use crate::{Invitation, Occasion};

impl Inside {
    pub(in crate::hub) fn invitation(
        &self,
        address: IpAddr,
        code: RoomCode,
        out: &mut Outbox,
    ) -> Option<Invitation> {
        self.rooms.codes.check_invite(address, Some(code), out).ok()?;
        let room = self.follow_code(address, code, out).ok()?;
        if room.is_some_and(|room| room.keeps_out_strangers_at(address)) {
            return None;
        }
        let host = self.host.filter(|_| self.rooms.codes.hosts() == Some(code));
        let from = host
            .and_then(|host| self.people.get(host).map(|it| &it.name).or(self.group.view.host.as_ref()))
            .or_else(|| room?.leader())?;
        let to = match room {
            Some(room) if room.in_cup() => Occasion::Cup,
            Some(room) => Occasion::Game(room.game()),
            None => Occasion::Lobby,
        };
        Some(Invitation { from: from.clone(), to })
    }

    pub(super) fn find(
        &mut self,
        player: PlayerId,
        founding: Founding,
        people: u8,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        let (plan, Some(arrival)) = (&founding.plan, self.people.arrival(player, people)) else {
            return Ok(());
        };
        let game = plan.rules.info.name;
        // A relaunched client asks for what it asked for before.
        let is_returning =
            self.people.get(player).is_some_and(|it| it.sought == Some(game) && it.place().is_none());
        let is_private_enough = |room: &Room| room.is_private() || !founding.is_private;
        let held =
            self.room_of(player).filter(|room| (room.plays(plan) || is_returning) && is_private_enough(room));
        let is_open =
            |room: &&Room| !founding.is_private && room.suits(plan, people) && self.lets_in(room, &arrival);
        let others = self.rooms.iter().filter(|room| held.is_none_or(|held| held.id != room.id));
        let open = || others.filter(is_open).min_by_key(|room| room.id);
        // Company comes before a place that is held in an empty room.
        let room = match held.filter(|room| !room.is_lonely()).or_else(open).or(held) {
            Some(room) => room.id,
            None => self.open_room(founding, out)?,
        };
        self.enter(player, room, people, out)?;
        self.people.get_mut(player).into_iter().for_each(|person| person.sought = Some(game));
        Ok(())
    }

    pub(super) fn join(
        &mut self,
        player: PlayerId,
        code: RoomCode,
        people: u8,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        let Some(person) = self.people.get(player) else { return Ok(()) };
        let own = self.room_of(player).filter(|own| own.code == code || person.former_code == Some(code));
        let room = if own.is_some() { own } else { self.follow_code(person.address, code, out)? };
        match room.map(|room| room.id) {
            Some(room) => self.enter(player, room, people, out)?,
            None => self.go_to_lobby(player, out),
        }
        Ok(())
    }

    /// The room that a code leads to, or else the lobby.
    fn follow_code(
        &self,
        address: IpAddr,
        code: RoomCode,
        out: &mut Outbox,
    ) -> Result<Option<&Room>, Notice> {
        match self.rooms.codes.rooms.get(&code).and_then(|&room| self.rooms.get(room)) {
            // The host's code follows them to any public room.
            None if self.rooms.codes.hosts() == Some(code) => {
                // They may be a big screen just now.
                let at_home = self.people.iter().find(|(_, it)| it.connection.is_some_and(|it| it.is_host));
                let host = at_home.map(|(player, _)| player).or(self.host);
                Ok(host.and_then(|host| self.room_of(host)).filter(|room| !room.is_private()))
            }
            // A code that is in the lobby's list is no guess.
            Some(room) if !room.is_private() => Ok(Some(room)),
            room if out.fairness.quotas(address).guess(Quota::RoomCode, room.is_some())? => Ok(room),
            _ => Err(Code::NoSuchRoom.with("code", code)),
        }
    }

    pub(super) fn watch_next(&mut self, player: PlayerId, out: &mut Outbox) -> Result<(), Notice> {
        let here = self.room_of(player).map(|room| room.code);
        let Some(arrival) = self.people.arrival(player, 0) else { return Ok(()) };
        let others =
            self.running_matches().filter(|room| Some(room.code) != here && self.lets_in(room, &arrival));
        let next = others.min_by_key(|room| (Some(room.code) < here, room.code)).ok_or(Code::NoOtherMatch)?;
        self.enter(player, next.id, 0, out)
    }

    pub(super) fn running_matches(&self) -> impl Iterator<Item = &Room> {
        self.rooms.public().filter(|room| room.is_live())
    }

    fn lets_in(&self, room: &Room, arrival: &Arrival) -> bool {
        room.check_arrival(arrival, self.spectator_limit).is_ok()
    }

    pub(super) fn open_room(&mut self, founding: Founding, out: &mut Outbox) -> Result<RoomId, Notice> {
        // A room that only waits for someone who has gone gives way to one that is wanted now.
        let in_the_way = out.fairness.quotas(founding.payer).places_in_the_way();
        if let Some(absent) =
            in_the_way.into_iter().find(|&held| self.room_of(held).is_some_and(Room::is_lonely))
        {
            self.go_to_lobby(absent, out);
        }
        self.rooms.open(founding, &mut self.dice, out)
    }

    pub(super) fn enter(
        &mut self,
        player: PlayerId,
        id: RoomId,
        people: u8,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        let (Some(arrival), Some(room)) = (self.people.arrival(player, people), self.rooms.get(id)) else {
            return Ok(());
        };
        let held = self.people.get(player).and_then(|person| person.room).filter(|(own, _)| *own == id);
        if held.is_none() {
            room.check_arrival(&arrival, self.spectator_limit)?;
            let is_hosts_own = arrival.is_host && !arrival.is_screen && room.size() == 0;
            self.leave_room(player, out);
            if is_hosts_own {
                self.rooms.give_hosts_code(id, &mut self.dice, out);
            }
        }
        let entered =
            self.visit(id, out, |room, out| room.enter(held.map(|(_, member)| member), &arrival, out));
        let (Some(member), Some(person)) = (entered, self.people.get_mut(player)) else {
            self.take_back(player, out);
            return Err(Code::RoomFailed.into());
        };
        (person.room, person.former_code) = (Some((id, member)), None);
        person.connection.iter_mut().for_each(|connection| connection.is_in_room = true);
        self.lobby.remove(arrival.recipient.link);
        Ok(())
    }
}
