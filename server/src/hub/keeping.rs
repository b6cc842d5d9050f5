//! Keeping results and rooms in the database, and taking the rooms up again after a restart.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use arcade_protocol::{RoomCode, Seed, printable};

use super::Hub;
use super::people::Person;
use crate::budget::price;
use crate::errand::{Changes, Errand, FinishedMatch, KeptRoom, Memory, Note};
use crate::ids::RoomId;
use crate::room::Room;

/// Changes wait this long after a write, so that many make one.
const BETWEEN_WRITES: Duration = Duration::from_millis(50);
/// And this many times as long as it took to describe them, so that keeping has a hundredth of the core at most.
const REST_TIMES: u32 = 100;
const AFTER_FAILURE: Duration = Duration::from_secs(10);
/// The store passes over a room that it has not heard of for some hours.
const RENEW_EVERY: Duration = Duration::from_secs(3600);

#[derive(Default)]
pub(super) struct Keeping {
    /// What new rooms' keys count from. `None` for a server whose rooms end with it.
    first_key: Option<i64>,
    /// Changed or closed since they were last written.
    stale: BTreeSet<RoomId>,
    written: HashMap<RoomId, Row>,
    notes: Vec<Note>,
    /// Whether the store holds changes that it could not write.
    has_failed: bool,
    hasher: RandomState,
    unanswered: u32,
    rests_until: Duration,
    renewed_at: Duration,
}

struct Row {
    key: i64,
    /// Of what the store has, or `None` if that is in doubt.
    hash: Option<u64>,
}

impl Keeping {
    pub(super) fn keeps_rooms(&self) -> bool {
        self.first_key.is_some()
    }

    pub(super) fn note_change(&mut self, room: RoomId) {
        self.stale.extend(self.first_key.and(Some(room)));
    }

    pub(super) fn note(&mut self, note: Note) {
        self.notes.push(note);
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        let has_work = self.has_failed || !self.stale.is_empty() || !self.notes.is_empty();
        (self.unanswered == 0 && has_work).then_some(self.rests_until)
    }

    pub(super) fn take_answer(&mut self, now: Duration, has_failed: bool) {
        (self.unanswered, self.has_failed) = (self.unanswered.saturating_sub(1), has_failed);
        if has_failed {
            self.rests_until = now + AFTER_FAILURE;
        }
    }

    /// Nothing more is written of the rooms, whatever becomes of them.
    pub(super) fn stop(&mut self) {
        self.first_key = None;
    }

    fn renew(&mut self, now: Duration) {
        self.renewed_at = now;
        self.written.values_mut().for_each(|row| row.hash = None);
        self.stale.extend(self.written.keys());
    }

    /// What to tell the store of a room that is now like this, or gone.
    fn change(&mut self, id: RoomId, room: Option<KeptRoom>) -> Option<(i64, Option<KeptRoom>)> {
        let Some(room) = room else { return self.written.remove(&id).map(|row| (row.key, None)) };
        let (key, hash) = (self.first_key?.wrapping_add_unsigned(id.0), Some(self.hasher.hash_one(&room)));
        let row = self.written.entry(id).or_insert(Row { key, hash: None });
        (std::mem::replace(&mut row.hash, hash) != hash).then_some((row.key, Some(room)))
    }
}

impl Hub {
    /// From now on every room is kept. One that cannot be read is named in the log, and left as it is.
    pub(crate) fn take_up(&mut self, now: Duration, memory: Memory) {
        let Memory { rooms, first_key, hosts_code, guests, regulars, aliases } = memory;
        (self.keeping.first_key, self.keeping.renewed_at) = (Some(first_key), now);
        if let Some(house) = &mut self.house {
            house.remember(hosts_code, guests);
        }
        for (key, room) in rooms {
            let restored = catch_unwind(AssertUnwindSafe(|| self.restore_room(now, key, &room)));
            if let Err(why) = restored.unwrap_or_else(|_| Err("a bug kept it from opening".to_owned())) {
                tracing::warn!("saved room {} was skipped: {}", printable(&room.code), printable(&why));
            }
        }
        regulars.iter().for_each(|(player, name)| self.names.put_on_record(*player, name));
        self.aliases.extend(aliases);
    }

    pub(super) fn keep_if_due(&mut self, now: Duration) {
        if now >= self.keeping.renewed_at + RENEW_EVERY {
            self.keeping.renew(now);
        }
        if self.keeping.deadline().is_some_and(|deadline| deadline <= now) {
            let work = self.keep(None);
            self.keeping.rests_until = now + BETWEEN_WRITES.max(work * REST_TIMES);
        }
    }

    /// All that has changed goes at once, so that the database always holds one moment. Returns the work that it took.
    pub(super) fn keep(&mut self, finished: Option<FinishedMatch>) -> Duration {
        let (notes, mut work) = (std::mem::take(&mut self.keeping.notes), Duration::ZERO);
        let mut changes = Changes { results: finished.into_iter().collect(), rooms: Vec::new(), notes };
        let needs_invite = Some(self.needs_invite());
        for id in std::mem::take(&mut self.keeping.stale) {
            let describe =
                |room: &Room| KeptRoom { code: room.code.to_string(), needs_invite, state: room.save() };
            let room = self.rooms.get(&id).map(describe);
            work += price::VIEW + price::encoding(room.as_ref().map_or(0, |room| room.state.len()));
            changes.rooms.extend(self.keeping.change(id, room));
        }
        if std::mem::take(&mut self.keeping.has_failed) || !changes.is_empty() {
            self.keeping.unanswered += 1;
            self.out.errands.push_back(Errand::Keep(changes));
        }
        work
    }

    fn restore_room(&mut self, now: Duration, key: i64, kept: &KeptRoom) -> Result<(), String> {
        let damaged = |why: String| format!("it is damaged: {why}");
        let saved_code: RoomCode = kept.code.parse().map_err(|_| damaged("that is not a code".to_owned()))?;
        // A code that everyone could read must not become a key, nor a key be shown to everyone.
        let is_other_door = kept.needs_invite == Some(!self.needs_invite());
        let (id, code) =
            (RoomId(self.rooms_made + 1), if is_other_door { self.unused_code() } else { saved_code });
        let room = Room::restore(now, (id, code), &kept.state, self.games, Seed(self.dice.bytes()))
            .map_err(damaged)?;
        if self.codes.contains_key(&code)
            || room.people().any(|(_, player, ..)| self.people.contains_key(&player))
        {
            return Err("another room has its code or one of its people".to_owned());
        }
        let sought = self.games.iter().map(|game| game.info.name).find(|name| *name == room.first_game);
        for (member, player, name, address) in room.people() {
            let (name, _) = self.names.claim(player, name, &mut self.dice);
            // Format 2 kept no list of guests.
            if kept.needs_invite.is_none() {
                self.note_guest(player, &name);
            }
            let person = self.people.entry(player).or_insert(Person::new(name, address));
            (person.room, person.sought) = (Some((id, member)), sought);
            person.former_code = is_other_door.then_some(saved_code);
        }
        *self.quotas.rooms(room.payer) += 1;
        self.rooms_made += 1;
        self.codes.insert(code, id);
        self.rooms.insert(id, room);
        self.keeping.written.insert(id, Row { key, hash: None });
        self.in_room(now, id, |_, _| {});
        Ok(())
    }
}
