//! What the clients count between them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

const AGE_STEP_MS: f64 = 0.1;
const AGE_STEPS: usize = 20_000;

#[derive(Default)]
pub(super) struct Tally {
    pub(super) counts: RefCell<Counts>,
    pub(super) bytes: Rc<Cell<u64>>,
}

#[derive(Clone, Default)]
pub(super) struct Counts {
    pub(super) dropped: u64,
    /// Times that a player saw their match paused, which means that the server lost sight of one.
    pub(super) held_up: u64,
    pub(super) inputs: u64,
    pub(super) snapshots: u64,
    /// Of those snapshots.
    pub(super) as_datagrams: u64,
    /// The ticks, and the time, from each snapshot to the next.
    pub(super) ticks: i64,
    pub(super) ticking: Duration,
    /// That time, less the countdowns.
    pub(super) playing: Duration,
    pub(super) player_ages: Ages,
    pub(super) spectator_ages: Ages,
    /// Of those who came by `--door ssh`.
    pub(super) guest_frames: u64,
    pub(super) guest_bytes: u64,
    /// By the bystander who keeps coming to the lobby.
    pub(super) visits: u64,
    pub(super) visits_refused: u64,
    pub(super) slowest_visit: Duration,
    /// Of the bystander who watches over SSH.
    pub(super) bystander_frames: u64,
}

/// How many snapshots there were of each age.
#[derive(Clone, Default)]
pub(super) struct Ages(Vec<u64>);

/// Upper bounds in milliseconds, each with how many values were within it.
pub(super) struct Histogram(Vec<(f64, u64)>);

impl Ages {
    pub(super) fn add(&mut self, age: Duration) {
        self.0.resize(AGE_STEPS, 0);
        self.0[((age.as_secs_f64() * 1000.0 / AGE_STEP_MS) as usize).min(AGE_STEPS - 1)] += 1;
    }

    pub(super) fn histogram(&self) -> Histogram {
        let mut within = 0;
        let bucket = |(step, count): (u32, &u64)| {
            within += count;
            (f64::from(step) * AGE_STEP_MS, within)
        };
        (1..).zip(&self.0).map(bucket).collect()
    }
}

impl Histogram {
    /// The 99th percentile of what was added since `earlier`, rounded up to a bound. Past the last
    /// finite bound it is that bound.
    pub(super) fn p99_since(&self, earlier: &Self) -> Option<f64> {
        let before = earlier.0.iter().map(|(_, within)| *within).chain(std::iter::repeat(0));
        let added = self.0.iter().zip(before).map(|(&(bound, within), before)| (bound, within - before));
        let (_, total) = added.clone().last().filter(|&(_, total)| total > 0)?;
        let mut finite = added.filter(|(bound, _)| bound.is_finite());
        let last = finite.clone().last();
        finite.find(|&(_, within)| within * 100 >= total * 99).or(last).map(|(bound, _)| bound)
    }
}

impl FromIterator<(f64, u64)> for Histogram {
    fn from_iter<I: IntoIterator<Item = (f64, u64)>>(buckets: I) -> Self {
        Self(buckets.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_counts_only_what_is_new_and_rounds_up() {
        let counted =
            |within: [u64; 3]| [1.0, 5.0, f64::INFINITY].into_iter().zip(within).collect::<Histogram>();
        let warm_up = counted([0, 50, 50]);
        assert_eq!(counted([99, 150, 150]).p99_since(&warm_up), Some(1.0));
        assert_eq!(counted([98, 150, 150]).p99_since(&warm_up), Some(5.0));
        assert_eq!(counted([0, 50, 150]).p99_since(&warm_up), Some(5.0));
        assert_eq!(warm_up.p99_since(&warm_up), None);
    }
}
