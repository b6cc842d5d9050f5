//! Rate limits that run on the time they are given.

use std::time::Duration;

/// So many at once, and then one for each `interval` that passes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rate {
    pub(crate) burst: u32,
    pub(crate) interval: Duration,
}

impl Rate {
    pub(crate) fn new(burst: u32, count: u32, period: Duration) -> Self {
        Self { burst, interval: period / count.max(1) }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Allowance {
    /// When everything spent so far will have been earned back.
    full_at: Duration,
}

impl Allowance {
    pub(crate) fn can_spend(self, cost: u32, rate: Rate, now: Duration) -> bool {
        self.full_at.saturating_sub(now) + rate.interval * cost <= rate.interval * rate.burst
    }

    pub(crate) fn spend(&mut self, cost: u32, rate: Rate, now: Duration) -> bool {
        self.spend_since(cost, rate, now, now)
    }

    /// For something that may have happened at any time from `since` on, and is only now known of.
    pub(crate) fn spend_since(&mut self, cost: u32, rate: Rate, since: Duration, now: Duration) -> bool {
        let full_at = self.full_at.max(since) + rate.interval * cost;
        let allowed = full_at <= now + rate.interval * rate.burst;
        if allowed {
            self.full_at = full_at;
        }
        allowed
    }

    /// For something that has happened, whether or not it was allowed. Past the burst, only the last is owed.
    pub(crate) fn overdraw(&mut self, cost: u32, rate: Rate, now: Duration) {
        self.full_at = self.full_at.clamp(now, now + rate.interval * rate.burst) + rate.interval * cost;
    }

    pub(crate) fn is_full(self, now: Duration) -> bool {
        self.full_at <= now
    }
}
