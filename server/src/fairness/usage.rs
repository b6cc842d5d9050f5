//! What each address has had of the server lately, for its host to see.

use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::Name;
use serde::{Deserialize, Serialize};

/// Figures are averages over the last one to two of these.
pub(super) const PERIOD: Duration = Duration::from_secs(10);

/// One line of `arcade admin top`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Usage {
    pub address: IpAddr,
    /// The first few.
    pub names: Vec<Name>,
    pub connections: u32,
    pub rooms: u32,
    /// The work that it was charged for, as a percentage of the reference core.
    pub core_pct: f64,
    pub bytes_to_others_per_s: u64,
    /// Whether it asked for more than its share, and was made to wait.
    pub slowed: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spent {
    pub(super) work: Duration,
    pub(super) bytes_to_others: usize,
}

#[derive(Default)]
pub(super) struct Meter {
    pub(super) total: Spent,
    /// The totals at the start of the period before this one, and of this one.
    marks: [(Duration, Spent); 2],
    slowed_at: Option<Duration>,
}

impl Meter {
    pub(super) fn new(now: Duration) -> Self {
        Self { marks: [(now, Spent::default()); 2], ..Self::default() }
    }

    pub(super) fn note_slowed(&mut self, now: Duration) {
        self.slowed_at = Some(now);
    }

    pub(super) fn begin_period(&mut self, now: Duration) {
        self.marks = [self.marks[1], (now, self.total)];
    }

    pub(super) fn is_idle(&self) -> bool {
        self.total.work == self.marks[0].1.work
    }

    pub(super) fn usage(&self, address: IpAddr, connections: u32, now: Duration) -> Usage {
        let (since, before) = self.marks[0];
        let seconds = now.saturating_sub(since).as_secs_f64().max(1.0);
        Usage {
            address,
            names: Vec::new(),
            connections,
            rooms: 0,
            core_pct: (1000.0 * (self.total.work - before.work).as_secs_f64() / seconds).round() / 10.0,
            bytes_to_others_per_s: ((self.total.bytes_to_others - before.bytes_to_others) as f64 / seconds)
                as u64,
            slowed: self.slowed_at.is_some_and(|at| at >= since),
        }
    }
}
