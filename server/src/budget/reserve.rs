//! The little work that each connection and each room may always have, whatever its address is up to.

use std::time::Duration;

/// A reserve gains one part in this many of a core, which is more than playing or watching takes.
const FRACTION: u32 = 1000;
/// It holds what it gains in this long.
const FILL_TIME: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub(crate) struct Reserve {
    full_at: Duration,
}

impl Reserve {
    /// Half full, so that coming back again and again earns little.
    pub(crate) fn new(now: Duration) -> Self {
        Self { full_at: now + FILL_TIME / 2 }
    }

    pub(super) fn covers(self, work: Duration, now: Duration) -> bool {
        self.full_at.max(now) + work * FRACTION <= now + FILL_TIME
    }

    /// Says whether there was enough.
    pub(crate) fn spend(&mut self, work: Duration, now: Duration) -> bool {
        self.covers(work, now).then(|| self.overdraw(work, now)).is_some()
    }

    pub(super) fn overdraw(&mut self, work: Duration, now: Duration) {
        self.full_at = self.full_at.max(now) + work * FRACTION;
    }
}
