//! Deadlines as people read them.

use std::time::Duration;

/// Rounded up. What is due goes by the deadline itself, and never by this.
pub(super) fn seconds_until(until: Duration, now: Duration) -> u32 {
    until.saturating_sub(now).as_nanos().div_ceil(Duration::from_secs(1).as_nanos()) as u32
}
