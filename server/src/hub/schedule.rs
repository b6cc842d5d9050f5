//! When each match next ticks.

use std::collections::VecDeque;
use std::time::Duration;

use arcade_protocol::TICK;

use crate::fairness::DueTick;
use crate::identity::RoomId;

/// Rooms tick in this many groups spread over the period, so that none waits for all the others.
const LANES: u32 = 8;
/// After a stall a room plays at most this many missed ticks. The rest of the time is lost.
const CATCH_UP_TICKS: u32 = 12;

#[derive(Default)]
pub(super) struct Schedule {
    /// Soonest first.
    ticks: VecDeque<DueTick>,
    next_lane: u32,
}

impl Schedule {
    pub(super) fn len(&self) -> usize {
        self.ticks.len()
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        self.ticks.front().map(|tick| tick.at)
    }

    pub(super) fn pop_due(&mut self, now: Duration) -> Option<DueTick> {
        self.ticks.pop_front_if(|tick| tick.at <= now)
    }

    pub(super) fn add_first(&mut self, room: RoomId, round: u32, now: Duration) {
        self.next_lane = (self.next_lane + 1) % LANES;
        let into_period = Duration::from_nanos((now.as_nanos() % TICK.as_nanos()) as u64);
        let at = now - into_period + TICK + TICK / LANES * self.next_lane;
        self.add(DueTick { at, room, round, was_put_off: false });
    }

    /// For a tick that has been played at `now`.
    pub(super) fn add_after(&mut self, played: DueTick, now: Duration) {
        let ticks_late = ((now - played.at).as_nanos() / TICK.as_nanos()) as u32;
        let at = played.at + TICK * (1 + ticks_late.saturating_sub(CATCH_UP_TICKS));
        self.add(DueTick { at, was_put_off: played.was_put_off && ticks_late > 0, ..played });
    }

    /// Matches tick in the same order in every period, so a tick nearly always belongs at the back.
    fn add(&mut self, tick: DueTick) {
        let place = self.ticks.iter().rposition(|&earlier| earlier <= tick).map_or(0, |earlier| earlier + 1);
        self.ticks.insert(place, tick);
    }
}
