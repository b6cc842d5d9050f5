//! The passing of time: ticks for live rooms first, then chores, and a slower round of everything else.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use arcade_protocol::{Code, ServerMessage, TICK};

use super::patience::{MID_RALLY, STALLED_FOR, Silence};
use super::report::SUMMARY_EVERY;
use super::{Hub, Place};
use crate::budget::{Chore, price};
use crate::ids::RoomId;
use crate::outbox::Outgoing;
use crate::room::Room;

/// Rooms tick in this many groups spread over the period, so that none waits for all the others.
const LANES: u32 = 8;
/// After a stall a room plays at most this many missed ticks. The rest of the time is lost.
const CATCH_UP_TICKS: u32 = 12;
/// Chores stop after this much work, so that the clock and the sockets are looked at again.
const CHORES_AT_A_TIME: Duration = Duration::from_millis(1);
const STALL: Duration = Duration::from_secs(1);
const ROUNDS_EVERY: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct Schedule {
    ticks: BinaryHeap<Reverse<(Duration, RoomId)>>,
    next_lane: u32,
    next_rounds: Duration,
    next_summary: Duration,
    /// When the server last woke from a stall. Nobody is blamed for having been quiet before that.
    woke_at: Duration,
}

impl Schedule {
    pub(super) fn add(&mut self, now: Duration, room: RoomId) {
        self.next_lane = (self.next_lane + 1) % LANES;
        let into_period = Duration::from_nanos((now.as_nanos() % TICK.as_nanos()) as u64);
        self.ticks.push(Reverse((now - into_period + TICK + TICK / LANES * self.next_lane, room)));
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
        rounds
            .into_iter()
            .chain(self.keeping.deadline())
            .chain(self.schedule.next_tick())
            .chain(self.out.budgets.chores_due())
            .min()
    }

    /// Does what is due by `now`.
    pub fn advance(&mut self, now: Duration) {
        self.out.budgets.set_time(now);
        while self.schedule.next_tick().is_some_and(|due| due <= now)
            && let Some(Reverse((due, room))) = self.schedule.ticks.pop()
        {
            self.tick_room(now, due, room, false);
        }
        if self.schedule.next_rounds <= now {
            self.do_rounds(now);
        }
        self.keep_if_due(now);
        let enough = self.out.budgets.work_done() + CHORES_AT_A_TIME;
        while self.out.budgets.work_done() < enough
            && let Some((payer, chore)) = self.out.budgets.next_chore()
        {
            self.at_cost_of(now, payer, |hub| hub.do_chore(now, chore));
        }
    }

    pub(crate) fn live_rooms(&self) -> usize {
        self.schedule.ticks.len()
    }

    fn do_rounds(&mut self, now: Duration) {
        let late = now - std::mem::replace(&mut self.schedule.next_rounds, now + ROUNDS_EVERY);
        if late >= STALL {
            self.schedule.woke_at = now;
        }
        // After a stall of our own, what the players sent meanwhile has yet to be read.
        self.check_links(now, late < ROUNDS_EVERY);
        let with_timers = self.rooms.values().filter(|room| room.has_timers());
        for (room, payer) in with_timers.map(|room| (room.id, room.payer)).collect::<Vec<_>>() {
            self.at_cost_of(now, payer, |hub| {
                hub.in_room(now, room, |room, out| room.check_timers(now, out))
            });
        }
        self.refresh_lobby(now);
        if self.schedule.next_summary <= now {
            self.schedule.next_summary = now + SUMMARY_EVERY;
            self.log_summary(now);
        }
        self.tidy(now);
    }

    /// Forgets the addresses that have gone.
    fn tidy(&mut self, now: Duration) {
        if self.out.budgets.tidy() {
            self.quotas.tidy(now);
        }
    }

    fn do_chore(&mut self, now: Duration, chore: Chore) {
        self.out.add_work(price::CHORE);
        match chore {
            Chore::Tick { room, due } => self.tick_room(now, due, room, true),
            Chore::Listen { link, .. } => self.listen(now, link),
            Chore::List(link) => self.update_list(link),
            Chore::Outside { ticket, work } => {
                self.out.add_work(work);
                self.out.outgoing.push_back(Outgoing::Turn(ticket));
                // A server that is only ever asked over HTTP has no rounds.
                self.tidy(now);
            }
        }
    }

    /// A tick that the room's reserve cannot pay for becomes a chore, and is played when it `has_turn`.
    fn tick_room(&mut self, now: Duration, due: Duration, id: RoomId, has_turn: bool) {
        let Some(payer) = self.rooms.get(&id).map(Room::payer_for_ticks) else { return };
        let (every_tick, interrupted) = (self.every_tick, self.out.open_bill(payer));
        let (late, mut must_wait, mut was_put_off) = (now - due, false, false);
        let snapshots = self.in_room(now, id, |room, out| {
            room.scheduled = room.is_live();
            let work = room.tick_work()?;
            if has_turn {
                out.add_work(work);
            } else if room.reserve.spend(work, now) {
                out.budgets.count(work);
            } else {
                must_wait = true;
                return None;
            }
            was_put_off = has_turn || room.is_put_off;
            room.is_put_off = was_put_off && late >= TICK;
            Some(room.tick(every_tick, out))
        });
        let spent = self.out.close_bill(interrupted);
        if !spent.work.is_zero() {
            self.out.budgets.charge(payer, spent);
        }
        if must_wait {
            return self.put_off(payer, Chore::Tick { room: id, due });
        }
        let Some(snapshots) = snapshots.flatten() else { return };
        // A room that is late for want of a share says nothing of how full the core is.
        if !was_put_off {
            self.metrics.tick_late.observe(late.as_secs_f64());
        }
        self.metrics.snapshots.inc_by(snapshots);
        let lost = ((late.as_nanos() / TICK.as_nanos()) as u32).saturating_sub(CATCH_UP_TICKS);
        self.schedule.ticks.push(Reverse((due + TICK * (1 + lost), id)));
    }

    fn check_links(&mut self, now: Duration, is_on_time: bool) {
        let (mut expired, mut fell_silent) = (Vec::new(), Vec::new());
        for (&id, link) in &mut self.links {
            link.intake.catch_up(link.heard);
            if link.intake.needs_reassuring(now) && link.has_said_hello() {
                self.out.at_cost_of(link.recipient, |out| out.send(link.recipient, &ServerMessage::Slowed));
            }
            if let Some(why) = link.outsider.as_ref().and_then(|outsider| outsider.overstay(now)) {
                expired.push((id, why.into()));
            }
            let heard = if link.in_process {
                link.stalled_at.map(|at| at.saturating_sub(STALLED_FOR))
            } else {
                Some(link.heard)
            };
            let Some(heard) =
                heard.filter(|_| !link.intake.is_held()).map(|at| at.max(self.schedule.woke_at))
            else {
                continue;
            };
            let quiet = now.saturating_sub(heard);
            let patience = if link.has_said_hello() { self.limits.idle } else { self.limits.handshake };
            let is_mid_rally = quiet >= MID_RALLY[0]
                && link.patience.stamps_inputs()
                && is_on_time
                && matches!(link.place, Place::Room(room, member) if self.rooms.get(&room).is_some_and(|room| room.would_wait_for(member)));
            // A slow terminal stalls too, so an SSH guest gets the longer patience.
            let [probe_after, silent_after] =
                link.patience.limits(link.heard, is_mid_rally && !link.in_process);
            let is_probing = quiet >= probe_after && link.probed <= link.heard && !link.in_process;
            let silence = match link.silence {
                _ if quiet >= silent_after && !is_probing => Silence::Away,
                Silence::None if is_mid_rally && quiet >= MID_RALLY[1] => Silence::Doubtful,
                unchanged => unchanged,
            };
            if quiet >= patience && !link.in_process {
                expired.push((id, Code::Idle.with("seconds", patience.as_secs())));
                continue;
            } else if is_probing {
                link.probed = now;
                self.out.outgoing.push_back(Outgoing::Probe(id));
            }
            if let (true, Place::Room(room, member)) = (silence != link.silence, link.place) {
                link.silence = silence;
                fell_silent.push((
                    link.recipient.address,
                    room,
                    member,
                    (silence == Silence::Doubtful).then_some(heard),
                ));
            }
        }
        for (address, room, member, doubted_since) in fell_silent {
            self.metrics.silences.inc_by(doubted_since.is_none().into());
            self.at_cost_of(now, address, |hub| {
                hub.in_room(now, room, |room, out| match doubted_since {
                    Some(heard) => room.doubt(member, heard),
                    None => room.go_away(now, member, out),
                })
            });
        }
        expired.into_iter().for_each(|(id, why)| self.dismiss(now, id, why));
    }
}
