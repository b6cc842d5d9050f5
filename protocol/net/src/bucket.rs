//! The leaky bucket behind every rate limit and every share. It runs on the time that it is given.

use std::time::Duration;

/// So many units at once, and then `count` for each `period` that passes.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub burst: u64,
    pub count: u64,
    pub period: Duration,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Bucket {
    /// When all that has been put in will have leaked out.
    empty_at: Duration,
}

impl Rate {
    pub const fn one_every(period: Duration, burst: u64) -> Self {
        Self { burst, count: 1, period }
    }

    pub const fn per_second(count: u64, burst: u64) -> Self {
        Self { burst, count, period: Duration::from_secs(1) }
    }

    /// For work, in nanoseconds.
    pub const fn of_core(thousandths: u64, burst: Duration) -> Self {
        Self { burst: burst.as_nanos() as u64, count: thousandths, period: Duration::from_micros(1) }
    }

    /// How long `units` take to leak out.
    pub fn time_for(self, units: u64) -> Duration {
        Duration::from_nanos((self.period.as_nanos() as u64).saturating_mul(units) / self.count.max(1))
    }
}

impl Bucket {
    pub fn is_empty(self, now: Duration) -> bool {
        self.empty_at <= now
    }

    pub fn has_room(mut self, units: u64, rate: Rate, now: Duration) -> bool {
        self.try_add(units, rate, now)
    }

    /// From when it holds no more than the burst.
    pub fn overflows_until(self, rate: Rate) -> Duration {
        self.empty_at.saturating_sub(rate.time_for(rate.burst))
    }

    /// For what has happened, whether or not there was room.
    pub fn add(&mut self, units: u64, rate: Rate, now: Duration) {
        self.empty_at = self.empty_at.max(now) + rate.time_for(units);
    }

    /// Says whether there was room.
    pub fn try_add(&mut self, units: u64, rate: Rate, now: Duration) -> bool {
        self.try_add_since(units, rate, now, now)
    }

    /// For what may have happened at any time from `since` on, and is only now known of.
    pub fn try_add_since(&mut self, units: u64, rate: Rate, since: Duration, now: Duration) -> bool {
        let mut fuller = *self;
        fuller.add(units, rate, since);
        let fits = fuller.overflows_until(rate) <= now;
        if fits {
            *self = fuller;
        }
        fits
    }

    /// Forgives whatever would take longer than `most` to leak out.
    pub fn spill_past(&mut self, most: Duration, now: Duration) {
        self.empty_at = self.empty_at.min(now + most);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn it_takes_the_burst_at_once_and_then_keeps_to_the_rate() {
        let (mut bucket, rate) = (Bucket::default(), Rate::per_second(3, 7));
        let mut taken_at = |second| (0..100).filter(|_| bucket.try_add(1, rate, second * SECOND)).count();
        assert_eq!([0, 1, 3, 60].map(&mut taken_at), [7, 3, 6, 7]);
    }

    #[test]
    fn work_is_paid_off_at_its_part_of_the_core_unless_it_is_forgiven() {
        for (thousandths, seconds) in [(1, 4000), (250, 16), (400, 10), (4000, 1)] {
            let (mut bucket, rate) = (Bucket::default(), Rate::of_core(thousandths, SECOND));
            bucket.add(5_000_000_000, rate, Duration::ZERO);
            assert_eq!(bucket.overflows_until(rate), seconds * SECOND);
            bucket.spill_past(SECOND, Duration::ZERO);
            assert!(bucket.is_empty(SECOND) && !bucket.is_empty(SECOND / 2));
        }
    }
}
