//! What the hub and its rooms want done, for the shell around them to do.

use std::collections::VecDeque;

use arcade_protocol::ServerMessage;
use arcade_protocol::codec::{self, Format};
use bytes::Bytes;

use crate::errand::Errand;
use crate::link::{LinkId, Recipient};
use crate::player::PlayerId;

#[derive(Debug)]
#[non_exhaustive]
pub enum Output {
    Send(LinkId, Bytes),
    /// Like `Send`, but a later snapshot may take its place if it has not left yet.
    Snapshot(LinkId, Bytes),
    /// Asks a quiet peer for a sign of life, with a WebSocket ping.
    Probe(LinkId),
    Close(LinkId),
}

#[derive(Default)]
pub(crate) struct Outbox {
    pub(crate) outputs: VecDeque<Output>,
    pub(crate) errands: VecDeque<Errand>,
    /// People whom a room has let go, for the hub to take back.
    pub(crate) departed: Vec<PlayerId>,
}

impl Outbox {
    pub(crate) fn send(&mut self, recipient: Recipient, message: &ServerMessage) {
        self.send_bytes(recipient, codec::encode(recipient.format, message).into());
    }

    pub(crate) fn send_bytes(&mut self, recipient: Recipient, bytes: Bytes) {
        self.outputs.push_back(Output::Send(recipient.link, bytes));
    }

    pub(crate) fn broadcast(&mut self, recipients: impl Iterator<Item = Recipient>, message: &ServerMessage) {
        let mut encoded = Encoded::default();
        for recipient in recipients {
            self.send_bytes(recipient, encoded.get(recipient.format, || message));
        }
    }
}

/// One message, encoded at most once for each format however many people get it.
#[derive(Default)]
pub(crate) struct Encoded([Option<Bytes>; 2]);

impl Encoded {
    pub(crate) fn get<M: std::borrow::Borrow<ServerMessage>>(
        &mut self,
        format: Format,
        make: impl FnOnce() -> M,
    ) -> Bytes {
        self.0[format as usize].get_or_insert_with(|| codec::encode(format, make().borrow()).into()).clone()
    }
}
