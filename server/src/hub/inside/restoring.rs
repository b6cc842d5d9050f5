//! Brings a saved room back, with a place held for each of its people.

use std::panic::{AssertUnwindSafe, catch_unwind};

use arcade_protocol::{Name, RoomCode, printable};

use super::Inside;
use crate::identity::PlayerId;
use crate::outbox::Outbox;
use crate::room::Room;
use crate::store::errand::KeptRoom;

impl Inside {
    /// Gives its people. A room that cannot be read is named in the log, and left as it is.
    pub(in crate::hub) fn restore_room(
        &mut self,
        key: i64,
        kept: &KeptRoom,
        out: &mut Outbox,
    ) -> Vec<(PlayerId, Name)> {
        let read = catch_unwind(AssertUnwindSafe(|| self.rooms.read(kept, &mut self.dice, out)));
        let clashes = |room: &Room| {
            self.rooms.codes.rooms.contains_key(&room.code)
                || room.people().any(|(_, it, ..)| self.people.get(it).is_some())
        };
        let why = match read {
            Err(_) => "a bug kept it from opening".to_owned(),
            Ok(Err(why)) => format!("it is damaged: {why}"),
            Ok(Ok((room, _))) if clashes(&room) => {
                "another room has its code or one of its people".to_owned()
            }
            Ok(Ok((room, former_code))) => return self.adopt(room, key, former_code, out),
        };
        // Its code may still be a key.
        tracing::warn!("saved room {key} was skipped: {}", printable(&why));
        Vec::new()
    }

    fn adopt(
        &mut self,
        room: Room,
        key: i64,
        former_code: Option<RoomCode>,
        out: &mut Outbox,
    ) -> Vec<(PlayerId, Name)> {
        let sought = self.rooms.games.iter().map(|game| game.info.name).find(|name| *name == room.first_game);
        let (id, mut people) = (room.id, Vec::new());
        for (member, player, name, address) in room.people() {
            let person = self.people.add(player, name, address, &mut self.dice);
            (person.room, person.sought, person.former_code) = (Some((id, member)), sought, former_code);
            people.push((player, person.name.clone()));
        }
        self.rooms.insert(room, out);
        self.rooms.keeping.note_restored(id, key);
        self.visit(id, out, |_, _| {});
        people
    }
}
