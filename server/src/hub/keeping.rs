//! Keeping results and rooms in the database, a batch at a time.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::fairness::Work;
use crate::identity::RoomId;
use crate::outbox::Outbox;
use crate::room::{Room, saved};
use crate::store::errand::{Changes, Errand, FinishedMatch, KeptRoom};

/// Changes wait this long after a write, so that many make one.
const BETWEEN_WRITES: Duration = Duration::from_millis(50);
/// And this many times as long as it took to describe them, so that keeping has a hundredth of the core at most.
const REST_TIMES: u32 = 100;
const AFTER_FAILURE: Duration = Duration::from_secs(10);
/// The store passes over a room that it has not heard of for some hours.
const RENEW_EVERY: Duration = Duration::from_secs(3600);

#[derive(Default)]
pub(super) struct Keeping {
    needs_invite: bool,
    /// What new rooms' keys count from. `None` for a server whose rooms end with it.
    first_key: Option<i64>,
    /// Changed or closed since they were last written.
    stale: BTreeSet<RoomId>,
    written: HashMap<RoomId, Row>,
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
    pub(super) fn new(needs_invite: bool) -> Self {
        Self { needs_invite, ..Self::default() }
    }

    /// From now on every room is kept.
    pub(super) fn begin(&mut self, first_key: i64, now: Duration) {
        (self.first_key, self.renewed_at) = (Some(first_key), now);
    }

    pub(super) fn keeps_rooms(&self) -> bool {
        self.first_key.is_some()
    }

    pub(super) fn note_restored(&mut self, room: RoomId, key: i64) {
        self.written.insert(room, Row { key, hash: None });
    }

    pub(super) fn note_change(&mut self, room: RoomId) {
        self.stale.extend(self.first_key.and(Some(room)));
    }

    pub(super) fn deadline(&self, out: &Outbox) -> Option<Duration> {
        let has_work = self.has_failed || !self.stale.is_empty() || !out.notes.is_empty();
        (self.unanswered == 0 && has_work).then_some(self.rests_until)
    }

    pub(super) fn take_answer(&mut self, now: Duration, has_failed: bool) {
        (self.unanswered, self.has_failed) = (self.unanswered.saturating_sub(1), has_failed);
        if has_failed {
            self.rests_until = now + AFTER_FAILURE;
        }
    }

    pub(super) fn write_if_due(&mut self, rooms: &FxHashMap<RoomId, Room>, out: &mut Outbox) {
        let now = out.now();
        if now >= self.renewed_at + RENEW_EVERY {
            self.renewed_at = now;
            self.written.values_mut().for_each(|row| row.hash = None);
            self.stale.extend(self.written.keys());
        }
        if self.deadline(out).is_some_and(|deadline| deadline <= now) {
            let before = out.fairness.work_done;
            self.write(None, rooms, out);
            self.rests_until = now + BETWEEN_WRITES.max((out.fairness.work_done - before) * REST_TIMES);
        }
    }

    /// All that has changed goes at once, so that the database always holds one moment.
    pub(super) fn write(
        &mut self,
        finished: Option<FinishedMatch>,
        rooms: &FxHashMap<RoomId, Room>,
        out: &mut Outbox,
    ) {
        let (notes, needs_invite) = (std::mem::take(&mut out.notes), Some(self.needs_invite));
        let mut changes = Changes { results: finished.into_iter().collect(), rooms: Vec::new(), notes };
        for id in std::mem::take(&mut self.stale) {
            let describe = |room: &Room| KeptRoom {
                code: room.code.to_string(),
                needs_invite,
                state: saved::save(room),
            };
            // One that only the host's screen keeps open has nobody to come back to it.
            let room = rooms.get(&id).filter(|room| room.size() > 0).map(describe);
            out.charge(Work::Describing);
            out.charge(Work::Encoding(room.as_ref().map_or(0, |room| room.state.len())));
            changes.rooms.extend(self.change(id, room));
        }
        if std::mem::take(&mut self.has_failed) || !changes.is_empty() {
            self.unanswered += 1;
            out.errands.push_back(Errand::Keep(changes));
        }
    }

    /// What to tell the store of a room that is now like this, or gone.
    fn change(&mut self, id: RoomId, room: Option<KeptRoom>) -> Option<(i64, Option<KeptRoom>)> {
        let Some(room) = room else { return self.written.remove(&id).map(|row| (row.key, None)) };
        let (key, hash) = (self.first_key?.wrapping_add_unsigned(id.0), Some(self.hasher.hash_one(&room)));
        let row = self.written.entry(id).or_insert(Row { key, hash: None });
        (std::mem::replace(&mut row.hash, hash) != hash).then_some((row.key, Some(room)))
    }
}
