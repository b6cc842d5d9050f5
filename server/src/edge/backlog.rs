//! What is kept for a connection that is behind, so that nothing other people do can make it grow.

use bytes::Bytes;

use crate::outbox::{Delivery, Topic};

/// Chat and notices past this many bytes are left out until the connection has caught up.
const REMARK_BYTES: usize = 32 << 10;

#[derive(Default)]
pub(super) struct Backlog {
    newest: [Option<Bytes>; Topic::COUNT],
    remark_bytes: usize,
}

impl Backlog {
    /// Returns what has to be written now, in order.
    pub(super) fn add(&mut self, delivery: Delivery, message: Bytes) -> Vec<Bytes> {
        match delivery {
            Delivery::Reply => vec![message],
            Delivery::Milestone => self.take_state().chain([message]).collect(),
            Delivery::Remark => {
                self.remark_bytes = self.remark_bytes.saturating_add(message.len());
                Vec::from_iter((self.remark_bytes <= REMARK_BYTES).then_some(message))
            }
            Delivery::State(topic) => {
                self.newest[topic as usize] = Some(message);
                Vec::new()
            }
        }
    }

    pub(super) fn take_state(&mut self) -> impl Iterator<Item = Bytes> + use<> {
        std::mem::take(&mut self.newest).into_iter().flatten()
    }
}

#[cfg(test)]
mod tests {
    use super::Delivery::*;
    use super::Topic::*;
    use super::*;

    /// What a connection that was behind all along is sent in the end.
    fn sent(messages: &[(Delivery, &'static str)]) -> Vec<Bytes> {
        let mut backlog = Backlog::default();
        let written: Vec<_> =
            messages.iter().flat_map(|&(how, text)| backlog.add(how, text.into())).collect();
        written.into_iter().chain(backlog.take_state()).collect()
    }

    #[test]
    fn only_the_newest_state_is_kept_with_the_view_before_what_needs_it() {
        let messages = [
            (State(Snapshot), "tick 1"),
            (State(View), "round 1"),
            (Reply, "pong"),
            (State(View), "round 2"),
            (State(Bulk), "board"),
            (State(Snapshot), "tick 2"),
            (State(View), "round 2 renamed"),
        ];
        assert_eq!(sent(&messages), ["pong", "round 2 renamed", "board", "tick 2"]);
    }

    #[test]
    fn nothing_about_one_place_comes_after_entering_another() {
        let messages =
            [(State(View), "old"), (State(Rooms), "list"), (Milestone, "entered"), (State(View), "new")];
        assert_eq!(sent(&messages), ["old", "list", "entered", "new"]);
    }

    #[test]
    fn endless_chat_is_cut_short_and_replies_still_arrive() {
        let messages = [vec![(Remark, "16 bytes of chat"); 10_000], vec![(Reply, "pong")]].concat();
        let sent = sent(&messages);
        assert_eq!((sent.len(), &sent[2048][..]), (2049, &b"pong"[..]));
    }
}
