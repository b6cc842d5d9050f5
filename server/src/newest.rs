//! State that many people follow. Each is sent only the newest, at a pace that a poor link can take.

use std::time::Duration;

use arcade_protocol::ServerMessage;

use crate::allowance::{Allowance, Rate};
use crate::ids::Recipient;
use crate::outbox::{Delivery, Encoded, Outbox, Topic};

/// In bytes: 32 KiB a second. Only a crowd arriving, or someone at pains to change things, gets past the burst.
const PACE: Rate = Rate { burst: 64 << 10, interval: Duration::from_nanos(1_000_000_000 >> 15) };

pub(crate) struct Newest {
    topic: Topic,
    /// 0 until there is one.
    revision: u32,
    message: Option<ServerMessage>,
    encoded: Encoded,
}

/// What one person has been sent of it.
#[derive(Default)]
pub(crate) struct Follower {
    revision: u32,
    pace: Allowance,
}

impl Newest {
    pub(crate) fn new(topic: Topic) -> Self {
        Self { topic, revision: 0, message: None, encoded: Encoded::default() }
    }

    pub(crate) fn message(&self) -> Option<&ServerMessage> {
        self.message.as_ref()
    }

    pub(crate) fn replace(&mut self, message: ServerMessage) {
        if self.message.as_ref() != Some(&message) {
            *self = Self {
                revision: self.revision.wrapping_add(1),
                message: Some(message),
                ..Self::new(self.topic)
            };
        }
    }

    pub(crate) fn is_news_to(&self, follower: &Follower) -> bool {
        follower.revision != self.revision
    }

    pub(crate) fn is_due_to(&self, follower: &Follower, now: Duration) -> bool {
        self.is_news_to(follower) && follower.pace.can_spend(1, PACE, now)
    }

    /// Returns the message's length.
    pub(crate) fn send(&mut self, follower: &mut Follower, to: Recipient, out: &mut Outbox) -> usize {
        let Some(message) = &self.message else { return 0 };
        let bytes = out.send_shared(to, Delivery::State(self.topic), &mut self.encoded, || message);
        self.note_sent(bytes, follower, out)
    }

    /// For a follower who must have something else in its place.
    pub(crate) fn send_instead(
        &self,
        other: &ServerMessage,
        follower: &mut Follower,
        to: Recipient,
        out: &mut Outbox,
    ) -> usize {
        let bytes = out.send_shared(to, Delivery::State(self.topic), &mut Encoded::default(), || other);
        self.note_sent(bytes, follower, out)
    }

    fn note_sent(&self, bytes: usize, follower: &mut Follower, out: &Outbox) -> usize {
        follower.revision = self.revision;
        follower.pace.overdraw(bytes as u32, PACE, out.now());
        bytes
    }
}
