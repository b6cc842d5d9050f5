//! A player's view of the match: the whole world, a little ahead of the server.
//!
//! It runs just far enough ahead for each input to arrive before the tick that it is stamped with. Ball
//! and paddle on screen are then on the same tick as they will be on the server, so a hit that is drawn
//! is a hit. The price is that other players are guessed at, and corrected when the guess was wrong.

use std::collections::VecDeque;
use std::time::Duration;

use arcade_protocol::{Buttons, ClientMessage, Held, Seat, Tick, World};

use super::Moment;
use super::clock::{Clock, in_ticks};

const MARGIN_TICKS: std::ops::RangeInclusive<f64> = 2.0..=6.0;
/// The picture freezes this far past the newest snapshot, unless the link is so slow that it must not.
const UNCONFIRMED_TICKS: f64 = 30.0;
/// An unchanged input is sent again this often: it acknowledges snapshots and measures the link.
const RESEND_TICKS: i64 = 12;
const REMEMBERED_TICKS: usize = 256;

/// What each person at this keyboard holds.
pub(crate) type Hands = [Buttons; 2];

pub(crate) struct Predictor {
    seats: Vec<Seat>,
    clock: Clock,
    /// What the clock last read.
    reading: Tick,
    /// The newest tick whose input has been decided.
    decided: Tick,
    /// What was held on each of the latest ticks, ending with `decided`.
    history: VecDeque<Hands>,
    /// The stamp and the time of inputs that the server has not yet reported on.
    in_flight: VecDeque<(Tick, Duration)>,
    last_sent: Tick,
    confirmed: Tick,
    reach: i64,
    /// How many more ticks we must run on with no snapshot to blame the server. Those lost to our own stall do not count.
    patience: u32,
    pub(crate) shown: Moment,
    pub(crate) late_inputs: u32,
}

impl Predictor {
    pub(crate) fn new(now: Duration, seats: Vec<Seat>, confirmed: &Moment, round_trip: Duration) -> Self {
        // A first guess: the snapshot took half the round trip to come, and an input takes the other half.
        let mut clock = Clock::default();
        clock.observe(now, f64::from(confirmed.tick.0) + in_ticks(round_trip) + 0.5);
        Self {
            seats,
            clock,
            reading: confirmed.tick,
            decided: confirmed.tick,
            history: VecDeque::new(),
            in_flight: VecDeque::new(),
            last_sent: Tick(0),
            confirmed: confirmed.tick,
            reach: UNCONFIRMED_TICKS as i64,
            patience: UNCONFIRMED_TICKS as u32,
            shown: confirmed.clone(),
            late_inputs: 0,
        }
    }

    /// Starts again from a snapshot and replays our own inputs since. Returns what was shown before.
    pub(crate) fn correct(&mut self, confirmed: &Moment, seats: &[Held], round_trip: Duration) -> Moment {
        self.measure(self.seats.first().and_then(|seat| seats.get(seat.index())));
        self.confirmed = confirmed.tick;
        self.reach = UNCONFIRMED_TICKS.max(in_ticks(round_trip) + 16.0).min(120.0) as i64;
        self.patience = (self.reach as f64 - in_ticks(round_trip) - MARGIN_TICKS.end()) as u32;
        let before = std::mem::replace(&mut self.shown, confirmed.clone());
        self.catch_up();
        before
    }

    /// Decides and shows every tick that is due, and returns the inputs to send. In a `hurry` the next
    /// tick is played early, so that a key is on the screen without waiting for it.
    pub(crate) fn advance(
        &mut self,
        now: Duration,
        hurry: bool,
        mut sample: impl FnMut(&dyn World) -> Hands,
    ) -> Vec<ClientMessage> {
        let margin = (MARGIN_TICKS.start() + 2.0 * self.clock.jitter()).min(*MARGIN_TICKS.end());
        let before = std::mem::replace(&mut self.reading, self.clock.read(now, margin));
        self.patience = self.patience.saturating_sub(u32::from(self.reading != before));
        let due = self.reading + u32::from(hurry);
        if !(-1..=self.reach).contains(&(due - self.decided)) {
            // The clock has jumped. The ticks in between were never played, or will be played again.
            self.decided = Tick(due.0.saturating_sub(1));
            self.history.clear();
            self.in_flight.clear();
            self.last_sent = Tick(0);
        }
        let mut inputs = Vec::new();
        while self.decided < due {
            let (hands, before) = (sample(&*self.shown.world), self.history.back().copied());
            self.decided = self.decided + 1;
            push_bounded(&mut self.history, hands);
            // Ticks that are being made up for would only report a lateness that is not the link's.
            if before != Some(hands) || (self.decided == due && self.decided - self.last_sent >= RESEND_TICKS)
            {
                let (tick, seen) = (Some(self.decided), Some(self.confirmed));
                inputs.extend(self.seats.iter().zip(hands).map(|(&seat, buttons)| ClientMessage::Input {
                    seat,
                    buttons,
                    tick,
                    seen,
                }));
                push_bounded(&mut self.in_flight, (self.decided, now));
                self.last_sent = self.decided;
            }
            self.catch_up();
        }
        inputs
    }

    /// From the tick that is shown to the next.
    pub(crate) fn progress(&self, now: Duration) -> Option<f32> {
        self.clock.progress(now, self.shown.tick)
    }

    pub(crate) fn deadline(&self) -> Duration {
        self.clock.next_tick_at()
    }

    /// Whether the picture has stopped, for want of a snapshot.
    pub(crate) fn is_frozen(&self) -> bool {
        self.reading - self.confirmed > self.reach
    }

    /// Whether that is so, and not for a stall of our own.
    pub(crate) fn waits_for_server(&self) -> bool {
        self.is_frozen() && self.patience == 0
    }

    pub(crate) fn lead(&self) -> i64 {
        self.shown.tick - self.confirmed
    }

    pub(crate) fn jitter(&self) -> Duration {
        arcade_protocol::TICK.mul_f64(self.clock.jitter().min(1e6))
    }

    /// An input sent at a known time met a known tick. Unlike how early it was, that does not depend on
    /// how the clock has been steered since, so the steering cannot overshoot.
    fn measure(&mut self, report: Option<&Held>) {
        let Some(&Held { stamp: Some(stamp), early, .. }) = report else { return };
        let Some(index) = self.in_flight.iter().position(|(sent, _)| *sent == stamp) else { return };
        self.clock.observe(self.in_flight[index].1, f64::from(stamp.0) - f64::from(early));
        self.in_flight.drain(..=index);
        self.late_inputs += u32::from(early < 0);
    }

    fn catch_up(&mut self) {
        while self.shown.tick < self.decided && self.shown.tick - self.confirmed < self.reach {
            let age = (self.decided - self.shown.tick - 1) as usize;
            if let Some(hands) = self.history.iter().nth_back(age) {
                for (seat, buttons) in self.seats.iter().zip(hands) {
                    self.shown.held[seat.index() % Seat::MAX] = *buttons;
                }
            }
            self.shown.step();
        }
    }
}

fn push_bounded<T>(queue: &mut VecDeque<T>, item: T) {
    if queue.len() == REMEMBERED_TICKS {
        queue.pop_front();
    }
    queue.push_back(item);
}
