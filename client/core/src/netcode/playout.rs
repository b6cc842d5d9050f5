//! A spectator's view of the match: confirmed states, played evenly a few ticks behind.
//! A big screen is sent every tick, and shows each as it comes for as long as its link is steady.

use std::collections::VecDeque;
use std::time::Duration;

use super::Moment;
use super::clock::Clock;
use super::steadiness::Steadiness;

/// One more than the longest gap between snapshots, so that the next state is always at hand.
const DELAY_TICKS: f64 = 7.0;
const MAX_WAITING: usize = 40;

pub(crate) struct Playout {
    clock: Clock,
    waiting: VecDeque<Moment>,
    /// `None` unless it is to show the present when it can.
    steadiness: Option<Steadiness>,
    pub(crate) shown: Moment,
}

impl Playout {
    pub(crate) fn new(now: Duration, confirmed: &Moment, wants_present: bool) -> Self {
        let mut clock = Clock::default();
        clock.observe(now, confirmed.tick.0.into());
        Self {
            clock,
            waiting: VecDeque::new(),
            steadiness: wants_present.then(|| Steadiness::new(now)),
            shown: confirmed.clone(),
        }
    }

    pub(crate) fn take(&mut self, now: Duration, between: impl Iterator<Item = Moment>, newest: &Moment) {
        self.waiting.extend(between.chain([newest.clone()]));
        self.waiting.drain(..self.waiting.len().saturating_sub(MAX_WAITING));
        self.clock.observe(now, newest.tick.0.into());
        self.steadiness.iter_mut().for_each(|steadiness| steadiness.note_arrival(now));
    }

    /// Shows what is due. Where a skipped snapshot has left a seam, `ease` is given the state that the
    /// last one led to and the state that came.
    pub(crate) fn advance(&mut self, now: Duration, mut ease: impl FnMut(&Moment, &Moment)) {
        let is_present = self.steadiness.as_ref().is_some_and(|steadiness| steadiness.is_steady(now));
        let delay = if is_present { 0.0 } else { DELAY_TICKS + (2.0 * self.clock.jitter()).min(12.0) };
        let due = self.clock.read(now, -delay);
        while let Some(next) = self.waiting.pop_front_if(|next| is_present || next.tick <= due) {
            if next.held != self.shown.held && next.tick == self.shown.tick + 1 {
                self.shown.held = next.held;
                self.shown.step();
                ease(&self.shown, &next);
            }
            self.shown = next;
        }
    }

    /// From the tick that is shown to the next.
    pub(crate) fn progress(&self, now: Duration) -> Option<f32> {
        self.clock.progress(now, self.shown.tick)
    }

    pub(crate) fn deadline(&self) -> Duration {
        self.clock.next_tick_at()
    }
}
