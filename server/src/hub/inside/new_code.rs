//! A new code for a room, which may be the host's lasting one.

use std::time::Duration;

use arcade_protocol::{Code, MemberId, Notice};

use super::Inside;
use crate::identity::{PlayerId, RoomId};
use crate::outbox::Outbox;

impl Inside {
    /// Whether their asking for a new code would change the key to the host's door.
    pub(in crate::hub) fn would_change_key(&self, player: PlayerId, now: Duration) -> bool {
        let place = self.people.get(player).and_then(|person| person.place());
        let is_lasting = |place| self.check_new_code(place, self.host == Some(player), now) == Ok(true);
        self.rooms.codes.are_keys && place.is_some_and(is_lasting)
    }

    pub(super) fn change_code(
        &mut self,
        (id, member): (RoomId, MemberId),
        is_host: bool,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        let is_lasting = self.check_new_code((id, member), is_host, out.now())?;
        let old = self.rooms.get(id).ok_or(Code::NotNow)?.code;
        let new = self.rooms.codes.unused(&mut self.dice);
        self.visit(id, out, |room, out| room.renew_code(new, out)).ok_or(Code::RoomFailed)?;
        if is_lasting {
            self.rooms.take_back_hosts_code(&mut self.dice, out);
            self.with_rooms(out, |rooms, out| rooms.codes.set_hosts(new, out));
        }
        self.people.note_new_code(id, old);
        Ok(())
    }

    /// Says whether it would be the host's lasting code.
    fn check_new_code(
        &self,
        (id, member): (RoomId, MemberId),
        is_host: bool,
        now: Duration,
    ) -> Result<bool, Notice> {
        let room = self.rooms.get(id).ok_or(Code::NotNow)?;
        // A private room's code is its own affair, so one that had the host's gives it up.
        let is_lasting = !room.is_private() && (is_host || self.rooms.codes.hosts() == Some(room.code));
        if is_lasting && !(is_host && self.rooms.can_hosts_code_move()) {
            return Err(if is_host { Code::NotNow } else { Code::HostOnly }.into());
        }
        room.check_new_code(member, now).map(|()| is_lasting)
    }
}
