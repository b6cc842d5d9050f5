//! Counting open connections, in all and for each address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arcade_protocol::{Code, Notice};

use crate::Limits;
use crate::player::household;

pub(super) struct Gate {
    limits: Limits,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    total: u32,
    by_address: HashMap<IpAddr, u32>,
}

/// One connection's share of the limits. Dropping it gives the share back.
pub struct Pass {
    gate: Arc<Gate>,
    address: Option<IpAddr>,
}

impl Gate {
    pub(super) fn new(limits: Limits) -> Self {
        Self { limits, counts: Mutex::default() }
    }

    /// The address is `None` for a proxy, until it says whom it speaks for.
    pub(super) fn admit(self: &Arc<Self>, address: Option<IpAddr>) -> Result<Pass, Notice> {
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

    pub(super) fn total(&self) -> u32 {
        self.counts().total
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pass {
    /// Counts this connection against `address` too, unless it already counts against one.
    pub(super) fn charged_to(mut self, address: IpAddr) -> Result<Self, Notice> {
        if self.address.is_none() {
            let (address, limit) = (household(address), self.gate.limits.per_address);
            self.address = Some(address);
            let count =
                *self.gate.counts().by_address.entry(address).and_modify(|count| *count += 1).or_insert(1);
            if count > limit {
                return Err(Code::AddressFull.with("limit", limit));
            }
        }
        Ok(self)
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut counts = self.gate.counts();
        counts.total -= 1;
        if let Some(address) = self.address
            && let Some(count @ 2..) = counts.by_address.remove(&address)
        {
            counts.by_address.insert(address, count - 1);
        }
    }
}
