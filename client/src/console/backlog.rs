//! Telling a terminal that cannot keep up from one that has only stopped for a moment.

use std::time::Duration;

/// One long wait, as while a window is dragged, counts for no more than this.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
const MOST_OWED: Duration = Duration::from_secs(2);
/// The debt grows only while frames spend more than two thirds of the time waiting.
const REPAID_PER_FREE_TIME: u32 = 2;

#[derive(Default)]
pub(super) struct Backlog {
    last_sent: Duration,
    held_since: Option<Duration>,
    owed: Duration,
}

impl Backlog {
    /// A frame is ready, and has to wait.
    pub(super) fn hold(&mut self, now: Duration) {
        self.held_since.get_or_insert(now);
    }

    /// Says whether the terminal has fallen behind, once for each time.
    pub(super) fn send(&mut self, now: Duration) -> bool {
        let held_since = self.held_since.take().unwrap_or(now);
        let free = held_since.saturating_sub(std::mem::replace(&mut self.last_sent, now));
        self.owed =
            self.owed.saturating_sub(free * REPAID_PER_FREE_TIME) + (now - held_since).min(LONGEST_WAIT);
        let has_fallen_behind = self.owed > MOST_OWED;
        self.owed *= u32::from(!has_fallen_behind);
        has_fallen_behind
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With a frame ready every 16 ms and one taken whenever `cost` has passed: the second in which it falls behind.
    fn falls_behind(cost: impl Fn(u64) -> u64) -> Option<u64> {
        let (mut backlog, mut busy_until, mut is_owed) = (Backlog::default(), 0, false);
        let found = (0..60_000).find(|&ms| {
            is_owed |= ms % 16 == 0;
            if is_owed && ms >= busy_until {
                (is_owed, busy_until) = (false, ms + cost(ms));
                return backlog.send(Duration::from_millis(ms));
            }
            is_owed.then(|| backlog.hold(Duration::from_millis(ms)));
            false
        });
        found.map(|ms| ms / 1000)
    }

    #[test]
    fn only_a_terminal_that_stays_slow_has_fallen_behind() {
        assert_eq!(
            [5, 20, 50, 200, 1000].map(|cost| falls_behind(|_| cost)),
            [None, None, Some(4), Some(2), Some(5)]
        );
        assert_eq!(falls_behind(|ms| if ms % 16_000 == 0 { 10_000 } else { 5 }), None);
    }
}
