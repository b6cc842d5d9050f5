//! A player's view of a match whose rules are newer than this client's: snapshots as they come.

use std::time::Duration;

use arcade_protocol::{ClientMessage, Seat, TICK};

use super::Hands;

#[derive(Default)]
pub(crate) struct Unpredicted {
    sent: Hands,
    next_tick: Duration,
}

impl Unpredicted {
    /// Returns the inputs to send. They have no stamp, so they apply as soon as they arrive.
    pub(crate) fn advance(
        &mut self,
        now: Duration,
        seats: &[Seat],
        sample: impl FnOnce() -> Hands,
    ) -> Vec<ClientMessage> {
        if now < self.next_tick {
            return Vec::new();
        }
        self.next_tick = (self.next_tick + TICK).max(now);
        let hands = sample();
        let changed = std::mem::replace(&mut self.sent, hands) != hands;
        let input = |(&seat, buttons)| ClientMessage::Input { seat, buttons, tick: None, seen: None };
        seats.iter().zip(hands).filter(|_| changed).map(input).collect()
    }

    pub(crate) fn deadline(&self) -> Duration {
        self.next_tick
    }
}
