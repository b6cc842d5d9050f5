//! Keeping the rooms in the database, and taking them up again after a restart.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use arcade_protocol::{RoomCode, Seed, printable};

use super::{Hub, Person};
use crate::budget::price;
use crate::errand::{Errand, KeptRoom};
use crate::ids::RoomId;
use crate::room::Room;

/// Changes wait this long after a write, so that many make one.
const BETWEEN_WRITES: Duration = Duration::from_millis(50);
/// And this many times as long as it took to describe them, so that keeping has a hundredth of the core at most.
const REST_TIMES: u32 = 100;
const AFTER_FAILURE: Duration = Duration::from_secs(10);
/// The store forgets a room that it has not heard of for some hours.
const RENEW_EVERY: Duration = Duration::from_secs(3600);

#[derive(Default)]
pub(super) struct Keeping {
    /// Changed or closed since they were last written.
    stale: BTreeSet<RoomCode>,
    /// A hash of each state that the store has, or `None` if that is in doubt.
    written: HashMap<RoomCode, Option<u64>>,
    hasher: RandomState,
    unanswered: u32,
    rests_until: Duration,
    renewed_at: Duration,
}

impl Keeping {
    pub(super) fn note_change(&mut self, code: RoomCode) {
        self.stale.insert(code);
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        (self.unanswered == 0 && !self.stale.is_empty()).then_some(self.rests_until)
    }

    pub(super) fn take_answer(&mut self, now: Duration, failed: Vec<RoomCode>) {
        self.unanswered = self.unanswered.saturating_sub(1);
        if !failed.is_empty() {
            self.rests_until = now + AFTER_FAILURE;
        }
        self.doubt(failed);
    }

    fn doubt(&mut self, codes: Vec<RoomCode>) {
        self.written.extend(codes.iter().map(|&code| (code, None)));
        self.stale.extend(codes);
    }
}

impl Hub {
    /// From now on every room is kept. One of `rooms` that cannot be read is named in the log, and left as it is.
    pub(crate) fn take_up_rooms(&mut self, now: Duration, rooms: Vec<KeptRoom>) {
        self.keeping = Some(Keeping { renewed_at: now, ..Keeping::default() });
        for KeptRoom { code, state } in rooms {
            let restored = catch_unwind(AssertUnwindSafe(|| self.restore_room(now, &code, &state)));
            if let Err(why) = restored.unwrap_or_else(|_| Err("a bug kept it from opening".to_owned())) {
                tracing::warn!(
                    "saved room {} is damaged and was skipped: {}",
                    printable(&code),
                    printable(&why)
                );
            }
        }
    }

    pub(super) fn keep_rooms_if_due(&mut self, now: Duration) {
        let Some(keeping) = &mut self.keeping else { return };
        if now >= keeping.renewed_at + RENEW_EVERY {
            keeping.renewed_at = now;
            keeping.doubt(self.codes.keys().copied().collect());
        }
        if keeping.deadline().is_some_and(|deadline| deadline <= now) {
            let work = self.keep_stale_rooms();
            self.keeping
                .iter_mut()
                .for_each(|keeping| keeping.rests_until = now + BETWEEN_WRITES.max(work * REST_TIMES));
        }
    }

    /// Returns the work that it took.
    pub(super) fn keep_stale_rooms(&mut self) -> Duration {
        let stale = self.keeping.as_mut().map(|keeping| std::mem::take(&mut keeping.stale));
        self.keep_rooms(stale.unwrap_or_default())
    }

    /// Returns the work that it took.
    pub(super) fn keep_rooms(&mut self, codes: impl IntoIterator<Item = RoomCode>) -> Duration {
        let (Some(keeping), mut changes, mut work) = (&mut self.keeping, Vec::new(), Duration::ZERO) else {
            return Duration::ZERO;
        };
        for code in codes {
            let state = self.codes.get(&code).and_then(|id| self.rooms.get(id)).map(Room::save);
            work += price::VIEW + price::encoding(state.as_ref().map_or(0, String::len));
            let is_news = match state.as_ref().map(|state| keeping.hasher.hash_one(state)) {
                Some(hash) => keeping.written.insert(code, Some(hash)) != Some(Some(hash)),
                None => keeping.written.remove(&code).is_some(),
            };
            changes.extend(is_news.then_some((code, state)));
        }
        if !changes.is_empty() {
            keeping.unanswered += 1;
            self.out.errands.push_back(Errand::KeepRooms(changes));
        }
        work
    }

    fn restore_room(&mut self, now: Duration, code: &str, state: &str) -> Result<(), String> {
        let code: RoomCode = code.parse().map_err(|_| "that is not a code")?;
        let id = RoomId(self.rooms_made + 1);
        let room = Room::restore(now, (id, code), state, self.games, Seed(self.dice.bytes()))?;
        if self.codes.contains_key(&code)
            || room.people().any(|(_, player, ..)| self.people.contains_key(&player))
        {
            return Err("another room has its code or one of its people".to_owned());
        }
        let first_game = self.games.iter().map(|game| game.info.name).find(|name| *name == room.first_game);
        for (member, player, name, address) in room.people() {
            let (name, _) = self.names.claim(player, name, &mut self.dice);
            self.people.insert(
                player,
                Person { room: Some((id, member)), sought: first_game, ..Person::new(name, address) },
            );
        }
        *self.quotas.rooms(room.payer) += 1;
        self.rooms_made += 1;
        self.codes.insert(code, id);
        self.rooms.insert(id, room);
        self.keeping.iter_mut().for_each(|keeping| keeping.doubt(vec![code]));
        self.in_room(now, id, |_, _| {});
        Ok(())
    }
}
