//! A clock in ticks that follows the server's without ever visibly changing speed.

use std::collections::VecDeque;
use std::time::Duration;

use arcade_protocol::{TICK, Tick};

/// Few enough to follow a change of route within a second or two. Their median ignores a stall.
const SAMPLES: usize = 11;
const MAX_STEER: f64 = 0.05;
const JUMP_TICKS: f64 = 10.0;

#[derive(Default)]
pub(super) struct Clock {
    /// Recent readings of the server's tick, less local time.
    samples: VecDeque<f64>,
    median: f64,
    jitter: f64,
    /// This clock's tick, less local time.
    offset: Option<f64>,
    steered_at: Duration,
}

pub(super) fn in_ticks(time: Duration) -> f64 {
    time.div_duration_f64(TICK)
}

impl Clock {
    /// Notes that local time `at` went with the server's `tick`.
    pub(super) fn observe(&mut self, at: Duration, tick: f64) {
        if self.samples.len() == SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(tick - in_ticks(at));
        self.median = quantile(self.samples.iter().copied(), 0.5);
        self.jitter = quantile(self.samples.iter().map(|sample| (sample - self.median).abs()), 0.7);
    }

    /// In ticks.
    pub(super) fn jitter(&self) -> f64 {
        self.jitter
    }

    /// Steers towards `margin` ticks past what has been observed, and reads the clock.
    pub(super) fn read(&mut self, now: Duration, margin: f64) -> Tick {
        let target = self.median + margin;
        let reach = MAX_STEER * in_ticks(now.saturating_sub(std::mem::replace(&mut self.steered_at, now)));
        let near = self.offset.filter(|offset| (target - offset).abs() <= JUMP_TICKS);
        let offset = near.map_or(target, |offset| offset + (target - offset).clamp(-reach, reach));
        self.offset = Some(offset);
        Tick((in_ticks(now) + offset) as u32)
    }

    /// How far it is from `tick` to the next. `None` once it has left that tick behind, as when the picture has stopped.
    pub(super) fn progress(&self, now: Duration, tick: Tick) -> Option<f32> {
        let progress = in_ticks(now) + self.offset? - f64::from(tick.0);
        (progress < 2.0).then_some(progress.clamp(0.0, 1.0) as f32)
    }

    /// When the clock will next read a new tick, or just after.
    pub(super) fn next_tick_at(&self) -> Duration {
        let into_tick = (in_ticks(self.steered_at) + self.offset.unwrap_or(0.0)).rem_euclid(1.0);
        self.steered_at + TICK.mul_f64((1.0 - into_tick) * (1.0 + MAX_STEER) + 0.01)
    }
}

fn quantile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut sorted: Vec<_> = values.collect();
    sorted.sort_by(f64::total_cmp);
    sorted.get((sorted.len() as f64 * share) as usize).copied().unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How far the clock moves in 100 ticks, after the server turns out to be `shift` ticks further on.
    fn ticks_after(shift: f64) -> i64 {
        let mut clock = Clock::default();
        clock.observe(Duration::ZERO, 1000.5);
        let start = clock.read(Duration::ZERO, 0.0);
        (0..2).for_each(|_| clock.observe(Duration::ZERO, 1000.5 + shift));
        (1..=100).map(|tick| clock.read(TICK * tick, 0.0)).last().unwrap() - start
    }

    #[test]
    fn a_small_error_is_steered_out_at_five_percent_and_a_large_one_is_jumped() {
        assert_eq!([0.0, 3.0, 9.0, -9.0, 40.0].map(ticks_after), [100, 103, 105, 95, 140]);
    }
}
