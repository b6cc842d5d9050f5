//! The passing of time: ticks for live rooms, and a slower round of everything else.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use arcade_protocol::{Code, RoomCode, TICK};

use super::{Hub, Place};
use crate::outbox::Output;

/// Rooms tick in this many groups spread over the period, so that none waits for all the others.
const LANES: u32 = 8;
/// After a stall a room plays at most this many missed ticks. The rest of the time is lost.
const CATCH_UP_TICKS: u32 = 12;
const ROUNDS_EVERY: Duration = Duration::from_millis(250);
/// How long a link may be quiet before it is pinged, and before it counts as silent.
const USUAL_PATIENCE: [Duration; 2] = [Duration::from_millis(1250), Duration::from_millis(2500)];
/// For a player whose match can wait for them: a point is lost in less than the usual patience. Clients
/// that stamp their inputs send five a second, so this still rides out one lost packet.
const MID_RALLY_PATIENCE: [Duration; 2] = [Duration::from_millis(250), Duration::from_millis(600)];

#[derive(Default)]
pub(super) struct Schedule {
    ticks: BinaryHeap<Reverse<(Duration, RoomCode)>>,
    next_lane: u32,
    next_rounds: Duration,
}

impl Schedule {
    pub(super) fn add(&mut self, now: Duration, code: RoomCode) {
        self.next_lane = (self.next_lane + 1) % LANES;
        let into_period = Duration::from_nanos((now.as_nanos() % TICK.as_nanos()) as u64);
        self.ticks.push(Reverse((now - into_period + TICK + TICK / LANES * self.next_lane, code)));
    }

    fn next_tick(&self) -> Option<Duration> {
        self.ticks.peek().map(|Reverse((due, _))| *due)
    }
}

impl Hub {
    /// When `advance` next has work. `None` on an empty server.
    pub fn deadline(&self) -> Option<Duration> {
        let rounds =
            Some(self.schedule.next_rounds).filter(|_| !self.links.is_empty() || !self.rooms.is_empty());
        rounds.into_iter().chain(self.schedule.next_tick()).min()
    }

    /// Does what is due by `now`.
    pub fn advance(&mut self, now: Duration) {
        while self.schedule.next_tick().is_some_and(|due| due <= now)
            && let Some(Reverse((due, code))) = self.schedule.ticks.pop()
        {
            self.tick_room(now, due, code);
        }
        if self.schedule.next_rounds <= now {
            let due = std::mem::replace(&mut self.schedule.next_rounds, now + ROUNDS_EVERY);
            // After a stall of our own, what the players sent meanwhile has yet to be read.
            self.check_links(now, now - due < ROUNDS_EVERY);
            for code in self
                .rooms
                .iter()
                .filter(|(_, room)| room.has_timers())
                .map(|(code, _)| *code)
                .collect::<Vec<_>>()
            {
                self.in_room(now, code, |room, out| room.check_timers(now, out));
            }
            self.refresh_lobby();
            self.door.tidy(now);
        }
    }

    pub(crate) fn live_rooms(&self) -> usize {
        self.schedule.ticks.len()
    }

    fn tick_room(&mut self, now: Duration, due: Duration, code: RoomCode) {
        let every_tick = self.every_tick;
        let ticked = self.in_room(now, code, |room, out| {
            room.scheduled = room.is_live();
            room.scheduled.then(|| (room.tick(every_tick, out), room.is_private()))
        });
        let Some((snapshots, private)) = ticked.flatten() else { return };
        let late = now - due;
        if !private {
            self.metrics.tick_late.observe(late.as_secs_f64());
            self.metrics.snapshots.inc_by(snapshots);
        }
        let lost = ((late.as_nanos() / TICK.as_nanos()) as u32).saturating_sub(CATCH_UP_TICKS);
        self.schedule.ticks.push(Reverse((due + TICK * (1 + lost), code)));
    }

    fn check_links(&mut self, now: Duration, is_on_time: bool) {
        let (mut expired, mut fell_silent) = (Vec::new(), Vec::new());
        for (&id, link) in self.links.iter_mut().filter(|(_, link)| !link.in_process) {
            let quiet = now.saturating_sub(link.heard);
            let patience = if link.player.is_some() { self.limits.idle } else { self.limits.handshake };
            let is_mid_rally = quiet >= MID_RALLY_PATIENCE[0]
                && link.stamps_inputs
                && is_on_time
                && matches!(link.place, Place::Room(code, member) if self.rooms.get(&code).is_some_and(|room| room.would_wait_for(member)));
            let [probe_after, silent_after] = if is_mid_rally { MID_RALLY_PATIENCE } else { USUAL_PATIENCE };
            if quiet >= patience {
                expired.push((id, patience));
            } else if quiet >= probe_after && link.probed <= link.heard {
                link.probed = now;
                self.out.outputs.push_back(Output::Probe(id));
            } else if let (true, Place::Room(code, member)) =
                (quiet >= silent_after && !link.silent, link.place)
            {
                link.silent = true;
                fell_silent.push((code, member));
            }
        }
        for (code, member) in fell_silent {
            self.in_room(now, code, |room, out| room.go_away(now, member, out));
        }
        for (id, patience) in expired {
            self.dismiss(now, id, Code::Idle.with("seconds", patience.as_secs()));
        }
    }
}
