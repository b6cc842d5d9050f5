//! One member's snapshots as datagrams, with the stream to make up for those that are lost.
//!
//! A snapshot goes on the stream only once every earlier one has arrived or is on the stream too. So a client
//! knows that it has missed nothing before it, and can record the match exactly.

use std::collections::VecDeque;
use std::time::Duration;

use arcade_protocol::datagram::{self, Arrivals, Report};
use arcade_protocol::{Tick, wrap_snapshot};
use bytes::Bytes;

use crate::identity::Recipient;
use crate::outbox::{Delivery, Outbox};

/// After this long without a report, snapshots go back to the stream.
const GIVE_UP_AFTER: Duration = Duration::from_millis(500);
/// A report is answered unless a datagram has left this lately, so that its sender knows that it came.
const ANSWER_AFTER: Duration = Duration::from_millis(90);
/// A link counts as lossy for this long after a snapshot has gone missing.
const LOSSY_FOR: Duration = Duration::from_secs(30);
/// The longest gap between snapshots on a lossy link. At 150 ms ping the picture freezes about 15 ticks after the last
/// that came, which is seven losses in a row at this pace, but only two at the heartbeat's.
const LOSSY_GAP_TICKS: i64 = 2;
/// More than any honest client leaves unanswered.
const MAX_UNCONFIRMED: usize = 64;

#[derive(Default)]
pub(super) struct Datagrams {
    usable_until: Duration,
    lossy_until: Duration,
    sent_at: Duration,
    /// The last snapshot that was sent, either way.
    previous: Option<Tick>,
    /// Oldest first.
    unconfirmed: VecDeque<(Tick, Bytes)>,
}

impl Datagrams {
    /// For a report that came as a datagram.
    pub(super) fn take_report(&mut self, report: &Report, to: Recipient, out: &mut Outbox) {
        let now = out.now();
        self.usable_until = if report.hears_datagrams { now + GIVE_UP_AFTER } else { now };
        self.resend_missing(report.arrivals, to, out);
        if now >= self.sent_at + ANSWER_AFTER {
            self.send(Vec::new(), to, out);
        }
    }

    /// Whether `tick` is worth a snapshot even if it has no news.
    pub(super) fn wants_snapshot(&self, tick: Tick, now: Duration) -> bool {
        now < self.lossy_until.min(self.usable_until)
            && self.previous.is_some_and(|previous| tick - previous >= LOSSY_GAP_TICKS)
    }

    /// Sends a snapshot as a datagram if it can be and `may_be_lost`, or else as `delivery` on the stream.
    pub(super) fn send_snapshot(
        &mut self,
        tick: Tick,
        message: Bytes,
        delivery: Delivery,
        may_be_lost: bool,
        to: Recipient,
        out: &mut Outbox,
    ) {
        let is_usable =
            may_be_lost && out.now() < self.usable_until && self.unconfirmed.len() < MAX_UNCONFIRMED;
        let previous = self.previous.replace(tick).filter(|_| is_usable);
        let wrapped = previous.map(|previous| wrap_snapshot(previous, &message));
        if let Some(wrapped) = wrapped.filter(|wrapped| wrapped.len() <= datagram::MAX_BYTES) {
            self.unconfirmed.push_back((tick, message));
            return self.send(wrapped, to, out);
        }
        self.unconfirmed.drain(..).for_each(|(_, earlier)| out.send_bytes(to, Delivery::Milestone, earlier));
        out.send_bytes(to, delivery, message);
    }

    /// One that is only late is sent again too, which does no harm.
    fn resend_missing(&mut self, arrivals: Arrivals, to: Recipient, out: &mut Outbox) {
        while let Some((tick, message)) =
            self.unconfirmed.pop_front_if(|(tick, _)| *tick <= arrivals.newest())
        {
            if !arrivals.has(tick) {
                self.lossy_until = out.now() + LOSSY_FOR;
                out.send_bytes(to, Delivery::Milestone, message);
            }
        }
    }

    fn send(&mut self, datagram: Vec<u8>, to: Recipient, out: &mut Outbox) {
        self.sent_at = out.now();
        out.send_datagram(to, datagram);
    }
}
