//! Telling a lossy link from a dead one.
//!
//! A stream stalls until a lost packet has been sent again, and twice as long each time that is lost too. So a
//! link that has stalled lately will now and then be silent for much longer, with nobody gone.

use std::time::Duration;

/// Anything shorter is jitter, and anything longer was an outage.
const STALL: std::ops::Range<Duration> = Duration::from_millis(150)..Duration::from_secs(2);
const REMEMBERED: Duration = Duration::from_secs(60);
/// Three losses of the same packet take seven times as long as one.
const WORST_CASE: u32 = 9;
const LONGEST_SILENCE: Duration = Duration::from_secs(6);

#[derive(Clone, Copy, Debug, Default)]
pub struct Stalls {
    longest: Duration,
    forgotten_at: Duration,
}

impl Stalls {
    /// Something came `delay` later than it should have.
    pub fn note(&mut self, now: Duration, delay: Duration) {
        if STALL.contains(&delay) {
            let longest = if now < self.forgotten_at { self.longest.max(delay) } else { delay };
            *self = Self { longest, forgotten_at: now + REMEMBERED };
        }
    }

    /// How long a silence that began at `since` may be put down to loss.
    pub fn excuse(self, since: Duration) -> Duration {
        if since < self.forgotten_at {
            LONGEST_SILENCE.min(WORST_CASE * self.longest)
        } else {
            Duration::ZERO
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_recent_stall_excuses_a_silence_and_only_so_far() {
        let excuse = |delay_ms, seconds_later| {
            let mut stalls = Stalls::default();
            stalls.note(Duration::ZERO, Duration::from_millis(delay_ms));
            stalls.excuse(Duration::from_secs(seconds_later)).as_millis()
        };
        assert_eq!([40, 350, 1050, 5000].map(|delay| excuse(delay, 1)), [0, 3150, 6000, 0]);
        assert_eq!(excuse(350, 61), 0);
    }
}
