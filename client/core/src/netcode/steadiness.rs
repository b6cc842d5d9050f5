//! Whether a link brings a snapshot for every tick evenly enough for each to be drawn as it comes.

use std::collections::VecDeque;
use std::time::Duration;

/// A gap between two snapshots that the eye takes for a stop.
const STUTTER: Duration = Duration::from_millis(60);
/// One or two may be the screen's own doing, and a delay would cost more than they do.
const STUTTERS_BORNE: usize = 2;
const REMEMBERED_FOR: Duration = Duration::from_secs(10);

pub(super) struct Steadiness {
    heard: Duration,
    /// When each of the latest ended, oldest first.
    stutters: VecDeque<Duration>,
    unsteady_until: Duration,
}

impl Steadiness {
    pub(super) fn new(now: Duration) -> Self {
        Self { heard: now, stutters: VecDeque::new(), unsteady_until: now }
    }

    pub(super) fn note_arrival(&mut self, now: Duration) {
        if now.saturating_sub(std::mem::replace(&mut self.heard, now)) < STUTTER {
            return;
        }
        self.stutters.retain(|&at| now < at + REMEMBERED_FOR);
        self.stutters.push_back(now);
        // Once it has failed, it takes a whole stretch with none to be trusted again.
        if self.stutters.len() > STUTTERS_BORNE || !self.is_steady(now) {
            self.unsteady_until = now + REMEMBERED_FOR;
        }
    }

    pub(super) fn is_steady(&self, now: Duration) -> bool {
        now >= self.unsteady_until
    }
}
