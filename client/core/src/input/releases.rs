//! Whether a terminal's key releases mean anything.
//!
//! Some terminals agree to report releases and never do. Others send one with every press, at once. So they
//! are believed from the first that took its time.

use std::time::Duration;

use crate::events::{Key, Stroke};

/// No finger lets go sooner.
const SHORTEST_HOLD: Duration = Duration::from_millis(20);
/// A stalled link also delivers a press and its release together, but seldom this many times running.
const INSTANT_RELEASES: u8 = 3;

#[derive(Default)]
pub struct Releases {
    last_press: Option<(Key, Duration)>,
    instant_in_a_row: u8,
    are_real: bool,
}

impl Releases {
    pub fn observe(&mut self, now: Duration, key: Key, stroke: Stroke) {
        let key = key.folded();
        match stroke {
            Stroke::Press => self.last_press = Some((key, now)),
            Stroke::Repeat => {}
            Stroke::Release
                if self.last_press.is_some_and(|(last, at)| last == key && now < at + SHORTEST_HOLD) =>
            {
                self.instant_in_a_row = self.instant_in_a_row.saturating_add(1);
                self.are_real &= self.instant_in_a_row < INSTANT_RELEASES;
            }
            Stroke::Release => (self.instant_in_a_row, self.are_real) = (0, true),
        }
    }

    pub fn are_real(&self) -> bool {
        self.are_real
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A letter is a press, its capital a release, and a dot 10 ms.
    fn believes(script: &str) -> bool {
        let (mut releases, mut now) = (Releases::default(), Duration::ZERO);
        for step in script.chars() {
            match step {
                '.' => now += Duration::from_millis(10),
                'A'..='Z' => releases.observe(now, Key::Char(step), Stroke::Release),
                _ => releases.observe(now, Key::Char(step), Stroke::Press),
            }
        }
        releases.are_real()
    }

    #[test]
    fn only_a_release_that_comes_later_is_believed() {
        assert_eq!(["w....w", "wW....w.W", "w....W", "w....sW"].map(believes), [false, false, true, true]);
    }

    #[test]
    fn belief_outlasts_a_stall_and_quick_fingers_but_not_a_run_of_instant_releases() {
        assert_eq!(["w..WwWwW", "w..sW..wS..sW..wS", "w..WwW..wW..wW"].map(believes), [true, true, false]);
    }
}
