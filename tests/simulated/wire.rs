//! One direction of a connection. Its stream is late, uneven and sometimes stalled, but never out of order. Its
//! datagrams are lost, doubled and reordered.

use std::collections::VecDeque;
use std::time::Duration;

use arcade_protocol::Dice;

/// Linux waits at least this much longer than a round trip before it sends a lost packet again.
const RETRANSMIT: Duration = Duration::from_millis(200);
/// Enough for several later datagrams to overtake.
const HELD_UP: Duration = Duration::from_millis(60);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Route {
    pub(crate) ping_ms: i32,
    /// Each way.
    pub(crate) jitter_ms: i32,
    pub(crate) loss_per_thousand: i32,
    pub(crate) has_datagrams: bool,
}

impl Route {
    pub(crate) fn ping(ping_ms: i32) -> Self {
        Self { ping_ms, ..Self::default() }
    }

    pub(crate) fn jittery(ping_ms: i32) -> Self {
        Self { jitter_ms: 10, ..Self::ping(ping_ms) }
    }

    /// Bad Wi-Fi, over which UDP gets through.
    pub(crate) fn lossy(ping_ms: i32, loss_percent: i32) -> Self {
        Self { loss_per_thousand: 10 * loss_percent, has_datagrams: true, ..Self::jittery(ping_ms) }
    }

    pub(crate) fn round_trip(self) -> Duration {
        Duration::from_millis(self.ping_ms as u64)
    }

    /// A packet that is lost again waits twice as long.
    pub(crate) fn one_way(self, dice: &mut Dice) -> Duration {
        let delay = self.delay(dice);
        let losses = std::iter::repeat_with(|| self.loses(dice)).take_while(|&is_lost| is_lost).count();
        delay + (self.round_trip() + RETRANSMIT) * ((1 << losses) - 1)
    }

    /// The delay of each copy that arrives. As many are doubled, and as many held up, as are lost.
    pub(crate) fn copies(self, dice: &mut Dice) -> Vec<Duration> {
        let count = if self.loses(dice) { 0 } else { 1 + usize::from(self.loses(dice)) };
        (0..count).map(|_| self.delay(dice) + HELD_UP * u32::from(self.loses(dice))).collect()
    }

    fn delay(self, dice: &mut Dice) -> Duration {
        let micros = 500 * self.ping_ms + dice.roll(-1000 * self.jitter_ms..1000 * self.jitter_ms + 1);
        Duration::from_micros(micros.max(0) as u64)
    }

    fn loses(self, dice: &mut Dice) -> bool {
        dice.roll(0..1000) < self.loss_per_thousand
    }
}

/// `None` is the end of the stream.
pub(crate) type Packet = Option<Vec<u8>>;

#[derive(Default)]
pub(crate) struct Wire {
    stream: VecDeque<(Duration, Packet)>,
    /// Soonest first.
    datagrams: VecDeque<(Duration, Vec<u8>)>,
}

impl Wire {
    pub(crate) fn push(&mut self, arrives: Duration, packet: Packet) {
        self.stream.push_back((arrives, packet));
    }

    pub(crate) fn push_datagram(&mut self, arrives: Duration, bytes: &[u8]) {
        let place = self.datagrams.partition_point(|(other, _)| *other <= arrives);
        self.datagrams.insert(place, (arrives, bytes.to_vec()));
    }

    pub(crate) fn pop_datagram(&mut self, now: Duration) -> Option<Vec<u8>> {
        self.datagrams.pop_front_if(|(arrives, _)| *arrives <= now).map(|(_, bytes)| bytes)
    }

    /// A packet waits for those ahead of it.
    pub(crate) fn pop(&mut self, now: Duration) -> Option<Packet> {
        self.stream.pop_front_if(|(arrives, _)| *arrives <= now).map(|(_, packet)| packet)
    }

    pub(crate) fn deadline(&self) -> Option<Duration> {
        let (packet, datagram) = (self.stream.front(), self.datagrams.front());
        packet.map(|(arrives, _)| *arrives).into_iter().chain(datagram.map(|(arrives, _)| *arrives)).min()
    }
}
