//! One seat's inputs, waiting for their ticks.

use std::collections::VecDeque;

use arcade_protocol::{Buttons, Held, Tick};

/// An input stamped further ahead than this is refused.
const HORIZON_TICKS: i64 = 60;
const MAX_WAITING: usize = 64;

#[derive(Default)]
pub(super) struct Inputs {
    waiting: VecDeque<(Tick, Buttons)>,
    held: Buttons,
    stamp: Option<Tick>,
    early: i16,
}

impl Inputs {
    /// `next` is the tick that will be played next.
    pub(super) fn push(&mut self, next: Tick, buttons: Buttons, stamp: Option<Tick>) {
        let early = stamp.map_or(0, |stamp| stamp - next);
        if stamp.is_some() {
            // Reported even when refused, because this is how a client learns that its clock is off.
            (self.stamp, self.early) = (stamp, early.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
        }
        if early > HORIZON_TICKS {
            return;
        }
        let due = stamp.unwrap_or(next).max(next);
        // A client that has set its clock back takes back what it said about later ticks.
        self.waiting.retain(|(tick, _)| *tick <= due);
        if self.waiting.len() == MAX_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back((due, buttons));
    }

    /// What the seat holds on `tick`. When several inputs are due, the newest wins, except that a press
    /// is never undone before a tick has seen it.
    pub(super) fn due(&mut self, tick: Tick) -> Buttons {
        let before = self.held;
        while let Some(&(_, next)) = self.waiting.front().filter(|(due, _)| *due <= tick) {
            if self.held.without(before).without(next) != Buttons::NONE {
                break;
            }
            self.held = next;
            self.waiting.pop_front();
        }
        self.held
    }

    pub(super) fn report(&self) -> Held {
        Held { buttons: self.held, stamp: self.stamp, early: self.early }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const UP: Buttons = Buttons::UP;
    const LEFT: Buttons = Buttons::LEFT;
    const NONE: Buttons = Buttons::NONE;

    /// What is held on ticks 10 to 13 if `sent` arrives just before tick 10.
    fn held(sent: &[(Buttons, Option<u32>)]) -> [Buttons; 4] {
        let mut inputs = Inputs::default();
        for &(buttons, stamp) in sent {
            inputs.push(Tick(10), buttons, stamp.map(Tick));
        }
        [10, 11, 12, 13].map(|tick| inputs.due(Tick(tick)))
    }

    #[test]
    fn an_input_waits_for_its_tick_and_then_repeats() {
        assert_eq!(held(&[(UP, Some(12))]), [NONE, NONE, UP, UP]);
    }

    #[test]
    fn a_late_or_unstamped_input_applies_at_once() {
        assert_eq!(held(&[(UP, Some(3))]), [UP; 4]);
        assert_eq!(held(&[(UP, None)]), [UP; 4]);
    }

    #[test]
    fn taps_that_arrive_together_all_count_in_order() {
        assert_eq!(
            held(&[(UP, Some(3)), (NONE, Some(4)), (LEFT, Some(5)), (NONE, Some(6))]),
            [UP, LEFT, NONE, NONE]
        );
    }

    #[test]
    fn a_stamp_far_in_the_future_is_refused_but_reported() {
        let mut inputs = Inputs::default();
        inputs.push(Tick(10), UP, Some(Tick(100)));
        assert_eq!((inputs.due(Tick(100)), inputs.report().early), (NONE, 90));
    }
}
