//! One direction of a connection, as TCP shows it: late, unevenly, sometimes stalled, never out of order.

use std::collections::VecDeque;
use std::time::Duration;

use arcade_protocol::Dice;

/// Linux waits at least this much longer than a round trip before it sends a lost packet again.
const RETRANSMIT: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Route {
    pub(crate) ping_ms: i32,
    /// Each way.
    pub(crate) jitter_ms: i32,
    pub(crate) loss_per_thousand: i32,
}

impl Route {
    pub(crate) fn ping(ping_ms: i32) -> Self {
        Self { ping_ms, ..Self::default() }
    }

    pub(crate) fn jittery(ping_ms: i32) -> Self {
        Self { jitter_ms: 10, ..Self::ping(ping_ms) }
    }

    pub(crate) fn round_trip(self) -> Duration {
        Duration::from_millis(self.ping_ms as u64)
    }

    pub(crate) fn one_way(self, dice: &mut Dice) -> Duration {
        let micros = 500 * self.ping_ms + dice.roll(-1000 * self.jitter_ms..1000 * self.jitter_ms + 1);
        let is_lost = dice.roll(0..1000) < self.loss_per_thousand;
        Duration::from_micros(micros.max(0) as u64) + (self.round_trip() + RETRANSMIT) * u32::from(is_lost)
    }
}

/// `None` is the end of the stream.
pub(crate) type Packet = Option<Vec<u8>>;

#[derive(Default)]
pub(crate) struct Wire(VecDeque<(Duration, Packet)>);

impl Wire {
    pub(crate) fn push(&mut self, arrives: Duration, packet: Packet) {
        self.0.push_back((arrives, packet));
    }

    /// A packet waits for those ahead of it.
    pub(crate) fn pop(&mut self, now: Duration) -> Option<Packet> {
        self.0.pop_front_if(|(arrives, _)| *arrives <= now).map(|(_, packet)| packet)
    }

    pub(crate) fn deadline(&self) -> Option<Duration> {
        self.0.front().map(|(arrives, _)| *arrives)
    }
}
