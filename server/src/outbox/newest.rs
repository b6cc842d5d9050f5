//! State that many people follow. Each is sent only the newest, at a pace that a poor link can take.

use std::time::Duration;

use arcade_net::{Bucket, Rate};
use arcade_protocol::ServerMessage;

use super::{Delivery, Encoded, Outbox, Topic};
use crate::identity::Recipient;

/// In bytes. Only a crowd arriving, or someone at pains to change things, gets past the burst.
const PACE: Rate = Rate::per_second(32 << 10, 64 << 10);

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
    pace: Bucket,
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
        self.is_news_to(follower) && follower.pace.has_room(1, PACE, now)
    }

    /// Returns the message's length.
    pub(crate) fn send(&mut self, follower: &mut Follower, to: Recipient, out: &mut Outbox) -> usize {
        let Some(message) = &self.message else { return 0 };
        let bytes = out.send_shared(to, Delivery::State(self.topic), &mut self.encoded, || message);
        follower.revision = self.revision;
        // What had to be sent regardless does not hold back the next change for long.
        follower.pace.spill_past(PACE.time_for(PACE.burst), out.now());
        follower.pace.add(bytes as u64, PACE, out.now());
        bytes
    }

    pub(crate) fn send_if_news(&mut self, follower: &mut Follower, to: Recipient, out: &mut Outbox) {
        if self.is_news_to(follower) {
            self.send(follower, to, out);
        }
    }
}
