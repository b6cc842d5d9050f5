//! What a server has only if it has a host: the code that their room keeps, and the guests who have been in.

use std::collections::VecDeque;
use std::time::Duration;

use arcade_protocol::door::DoorView;
use arcade_protocol::{Code, Name, Notice, RoomCode, ServerMessage};

use super::Hub;
use crate::errand::Note;
use crate::ids::{LinkId, RoomId};
use crate::player::{PlayerId, REMEMBERED_PEOPLE};

const LISTED_GUESTS: usize = 100;

pub(super) struct House {
    pub(super) code: RoomCode,
    /// Whether no earlier server has had a code.
    is_new: bool,
    needs_invite: bool,
    /// Newest first.
    guests: VecDeque<(PlayerId, Name)>,
    host: Option<(LinkId, PlayerId)>,
}

impl House {
    pub(super) fn new(code: RoomCode, needs_invite: bool) -> Self {
        Self { code, is_new: true, needs_invite, guests: VecDeque::new(), host: None }
    }

    pub(super) fn remember(&mut self, code: Option<RoomCode>, guests: Vec<(PlayerId, Name)>) {
        (self.code, self.is_new, self.guests) = (code.unwrap_or(self.code), code.is_none(), guests.into());
    }
}

impl Hub {
    pub(crate) fn needs_invite(&self) -> bool {
        self.house.as_ref().is_some_and(|house| house.needs_invite)
    }

    pub(super) fn is_guest(&self, player: PlayerId) -> bool {
        self.house.iter().flat_map(|house| &house.guests).any(|(guest, _)| *guest == player)
    }

    pub(super) fn is_hosts_code(&self, code: RoomCode) -> bool {
        self.house.as_ref().is_some_and(|house| house.code == code)
    }

    /// The room that the host is in, if any guest may follow them there.
    pub(super) fn hosts_room(&self) -> Option<RoomId> {
        let (_, host) = self.house.as_ref()?.host?;
        self.room_of(host).filter(|room| !room.is_private()).map(|room| room.id)
    }

    pub(super) fn guests_called(&self, called: &str) -> Vec<PlayerId> {
        let guests = self.house.iter().flat_map(|house| &house.guests);
        guests.filter(|(_, name)| name.as_str() == called).map(|(guest, _)| *guest).collect()
    }

    /// Only those who came in by a door that could have kept them out are remembered.
    pub(super) fn note_guest(&mut self, player: PlayerId, name: &Name) {
        let Some(house) = self.house.as_mut().filter(|house| house.needs_invite) else { return };
        if !house.guests.iter().any(|(guest, known_as)| (*guest, known_as) == (player, name)) {
            house.guests.retain(|(guest, _)| *guest != player);
            house.guests.push_front((player, name.clone()));
            house.guests.truncate(REMEMBERED_PEOPLE);
            self.keeping.note(Note::Guest(player, name.clone()));
            self.tell_host();
        }
    }

    /// The first time, a room that was saved for the host gives its code, so that its invite lasts.
    pub(super) fn welcome_host(&mut self, link: LinkId, player: PlayerId) {
        let held = self.room_of(player).filter(|room| !room.is_private()).map(|room| room.code);
        let Some(house) = &mut self.house else { return };
        house.host = Some((link, player));
        let code = held.unwrap_or(house.code);
        if house.is_new { self.set_hosts_code(code) } else { self.tell_host() }
    }

    pub(super) fn set_hosts_code(&mut self, code: RoomCode) {
        let Some(house) = &mut self.house else { return };
        (house.code, house.is_new) = (code, false);
        self.keeping.note(Note::HostsCode { needs_invite: house.needs_invite, code });
        self.tell_host();
    }

    /// For a room that the host has just made. A private one is not for everyone who has the lasting invite.
    pub(super) fn give_hosts_code(&mut self, now: Duration, id: RoomId) {
        let Some(code) = self.house.as_ref().map(|house| house.code) else { return };
        if self.rooms.get(&id).is_none_or(|room| room.is_private())
            || self.check_hosts_code_can_move().is_err()
        {
            return;
        }
        self.take_back_hosts_code(now);
        if let Some(room) = self.rooms.get_mut(&id) {
            self.codes.remove(&std::mem::replace(&mut room.code, code));
            self.codes.insert(code, id);
        }
    }

    /// A match that is under way is not disturbed.
    pub(super) fn check_hosts_code_can_move(&self) -> Result<(), Notice> {
        let holder = self.holder_of_hosts_code().and_then(|holder| self.rooms.get(&holder));
        if holder.is_some_and(|room| room.is_live()) { Err(Code::NotNow.into()) } else { Ok(()) }
    }

    /// The room that has it, if any, gets another.
    pub(super) fn take_back_hosts_code(&mut self, now: Duration) {
        let Some(holder) = self.holder_of_hosts_code() else { return };
        let other = self.unused_code();
        self.codes.retain(|_, room| *room != holder);
        self.codes.insert(other, holder);
        self.in_room(now, holder, |room, out| room.set_code(other, out));
    }

    fn holder_of_hosts_code(&self) -> Option<RoomId> {
        self.codes.get(&self.house.as_ref()?.code).copied()
    }

    /// At the host's word.
    pub(super) fn forget_guests(&mut self, now: Duration, asker: LinkId, called: &str) -> Result<(), Notice> {
        self.check_host(asker)?;
        self.guests_called(called).into_iter().for_each(|guest| self.forget_guest(now, guest));
        Ok(())
    }

    pub(super) fn forget_guest(&mut self, now: Duration, player: PlayerId) {
        let is_guest = self.is_guest(player);
        let Some(house) = self.house.as_mut().filter(|_| is_guest) else { return };
        house.guests.retain(|(guest, _)| *guest != player);
        self.keeping.note(Note::NoGuest(player));
        if house.needs_invite && house.host.is_none_or(|(_, host)| host != player) {
            self.send_away(now, player);
        }
        self.tell_host();
    }

    pub(super) fn check_host(&self, asker: LinkId) -> Result<(), Notice> {
        if self.links.get(&asker).is_some_and(|link| link.is_host) {
            Ok(())
        } else {
            Err(Code::HostOnly.into())
        }
    }

    pub(super) fn tell_host(&mut self) {
        let Some(House { code, needs_invite, guests, host: Some((link, host)), .. }) = &self.house else {
            return;
        };
        let mut names = Vec::new();
        for (_, name) in guests.iter().filter(|(guest, _)| guest != host).take(LISTED_GUESTS) {
            names.extend((!names.contains(name)).then(|| name.clone()));
        }
        let view =
            DoorView { code: *code, needs_invite: *needs_invite, knocks: self.knocks(), guests: names };
        self.send(*link, &ServerMessage::Door(view));
    }
}
