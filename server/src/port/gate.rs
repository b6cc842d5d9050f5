//! Counting connections, in all and for each address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use arcade_net::{Bucket, Rate};
use arcade_protocol::{Code, Notice, pooled};
use tokio::sync::Notify;

use crate::Limits;

/// Every new connection costs a handshake on the thread that ticks, so an address may open only this
/// many a second, or as many as it may hold if that is more.
const ARRIVALS_PER_SECOND: u32 = 128;
const ARRIVAL_BURST_SECONDS: u64 = 4;
/// Connections past a limit that are told so: how many at once, and how fast. Any more are closed without a
/// word. One address has a quarter of each, so that the others still get an answer, as to `/healthz`.
const REFUSALS: (u32, Rate) = (64, Rate::one_every(Duration::from_millis(10), 200));
const REFUSALS_PER_ADDRESS: (u32, Rate) = (16, Rate::one_every(Duration::from_millis(40), 50));
/// For telling a connection that it is past a limit.
pub(crate) const REFUSAL_TIME: Duration = Duration::from_secs(2);
const TIDY_EVERY: Duration = Duration::from_secs(5);

pub(crate) struct Gate {
    limits: Limits,
    epoch: Instant,
    counts: Mutex<Counts>,
    pub(crate) departures: Notify,
}

#[derive(Default)]
struct Counts {
    total: u32,
    refusals: Refusals,
    by_address: HashMap<IpAddr, Share>,
    tidied: Duration,
}

#[derive(Default)]
struct Share {
    open: u32,
    arrivals: Bucket,
    refusals: Refusals,
}

#[derive(Default)]
struct Refusals {
    open: u32,
    begun: Bucket,
}

/// Leave to tell one connection why it may not stay. Dropping it gives that back.
pub(crate) struct Refusal {
    gate: Arc<Gate>,
    address: Option<IpAddr>,
}

/// One connection's share of the limits. Dropping it gives the share back.
pub struct Pass {
    gate: Arc<Gate>,
    address: Option<IpAddr>,
}

impl Gate {
    pub(crate) fn new(limits: Limits) -> Self {
        Self { limits, epoch: Instant::now(), counts: Mutex::default(), departures: Notify::new() }
    }

    /// The address is `None` for a proxy, until it says whom it speaks for.
    pub(crate) fn admit(self: &Arc<Self>, address: Option<IpAddr>) -> Result<Pass, Notice> {
        let mut counts = self.counts();
        if counts.total >= self.limits.connections {
            return Err(Code::ServerFull.with("limit", self.limits.connections));
        }
        counts.total += 1;
        drop(counts);
        let pass = Pass { gate: self.clone(), address: None };
        match address {
            Some(address) => pass.charged_to(address),
            None => Ok(pass),
        }
    }

    pub(crate) fn admit_to_refuse(self: &Arc<Self>, address: Option<IpAddr>) -> Option<Refusal> {
        let address = address.map(pooled);
        let is_admitted = self.counts().begin_refusal(address, self.epoch.elapsed());
        is_admitted.then(|| Refusal { gate: self.clone(), address })
    }

    pub(crate) fn total(&self) -> u32 {
        self.counts().total
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Counts {
    fn charge(&mut self, address: IpAddr, limit: u32, now: Duration) -> Result<(), Notice> {
        let share = self.share(address, now);
        let each_second = u64::from(limit.max(ARRIVALS_PER_SECOND));
        if share.open >= limit {
            return Err(Code::AddressFull.with("limit", limit));
        }
        if !share.arrivals.try_add(1, Rate::per_second(each_second, each_second * ARRIVAL_BURST_SECONDS), now)
        {
            return Err(Code::TooFast.with("limit", each_second));
        }
        share.open += 1;
        Ok(())
    }

    fn begin_refusal(&mut self, address: Option<IpAddr>, now: Duration) -> bool {
        self.refusals.has_room(REFUSALS, now)
            && address
                .is_none_or(|address| self.share(address, now).refusals.begin(REFUSALS_PER_ADDRESS, now))
            && self.refusals.begin(REFUSALS, now)
    }

    fn share(&mut self, address: IpAddr, now: Duration) -> &mut Share {
        if now >= self.tidied + TIDY_EVERY {
            self.tidied = now;
            self.by_address.retain(|_, Share { open, arrivals, refusals }| {
                *open + refusals.open > 0 || !arrivals.is_empty(now) || !refusals.begun.is_empty(now)
            });
        }
        self.by_address.entry(address).or_default()
    }
}

impl Refusals {
    fn has_room(&self, (most, rate): (u32, Rate), now: Duration) -> bool {
        self.open < most && self.begun.has_room(1, rate, now)
    }

    fn begin(&mut self, limit: (u32, Rate), now: Duration) -> bool {
        let has_begun = self.has_room(limit, now) && self.begun.try_add(1, limit.1, now);
        self.open += u32::from(has_begun);
        has_begun
    }
}

impl Drop for Refusal {
    fn drop(&mut self) {
        let mut counts = self.gate.counts();
        counts.refusals.open -= 1;
        if let Some(share) = self.address.and_then(|address| counts.by_address.get_mut(&address)) {
            share.refusals.open -= 1;
        }
    }
}

impl Pass {
    /// Counts this connection against `address` too, unless it already counts against one.
    pub(crate) fn charged_to(mut self, address: IpAddr) -> Result<Self, Notice> {
        if self.address.is_none() {
            let (address, gate) = (pooled(address), &self.gate);
            gate.counts().charge(address, gate.limits.per_address, gate.epoch.elapsed())?;
            self.address = Some(address);
        }
        Ok(self)
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut counts = self.gate.counts();
        counts.total -= 1;
        self.gate.departures.notify_one();
        if let Some(share) = self.address.and_then(|address| counts.by_address.get_mut(&address)) {
            share.open -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_that_keeps_reconnecting_is_slowed_down_and_later_forgotten() {
        let (mut counts, [busy, other]) =
            (Counts::default(), [[192, 0, 2, 1], [192, 0, 2, 2]].map(IpAddr::from));
        let mut visit = |address, seconds| {
            let charged = counts.charge(address, 2, Duration::from_secs(seconds));
            counts.by_address.values_mut().for_each(|share| share.open = 0);
            charged.map(|()| counts.by_address.len())
        };
        assert_eq!((0..1000).filter(|_| visit(busy, 0).is_ok()).count(), 512);
        assert_eq!(visit(busy, 0), Err(Code::TooFast.with("limit", 128)));
        assert_eq!(visit(other, 0), Ok(2));
        assert_eq!((0..1000).filter(|_| visit(busy, 1).is_ok()).count(), 128);
        assert_eq!(visit(other, 60), Ok(1));
    }

    #[test]
    fn an_address_that_hangs_about_to_be_refused_leaves_room_to_answer_another() {
        let (mut counts, [busy, other]) =
            (Counts::default(), [[192, 0, 2, 1], [192, 0, 2, 2]].map(IpAddr::from));
        assert_eq!((0..1000).filter(|_| counts.begin_refusal(Some(busy), Duration::ZERO)).count(), 16);
        assert!(counts.begin_refusal(Some(other), Duration::ZERO));
    }
}
