//! What the hub and its rooms want done, for the shell around them to do.

use std::collections::VecDeque;

use arcade_protocol::ServerMessage;
use arcade_protocol::codec::{self, Format};
use bytes::Bytes;

use crate::player::PlayerId;
use crate::store::Errand;

/// Names one connection. Never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LinkId(pub(crate) u64);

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

/// A connection and the format that it speaks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub(crate) link: LinkId,
    pub(crate) format: Format,
}

#[derive(Default)]
pub(crate) struct Outbox {
    pub(crate) outputs: VecDeque<Output>,
    pub(crate) errands: VecDeque<Errand>,
    /// People whom a room has let go, for the hub to take back.
    pub(crate) departed: Vec<PlayerId>,
}

impl Outbox {
    pub(crate) fn send(&mut self, line: Line, message: &ServerMessage) {
        self.send_bytes(line, codec::encode(line.format, message).into());
    }

    pub(crate) fn send_bytes(&mut self, line: Line, bytes: Bytes) {
        self.outputs.push_back(Output::Send(line.link, bytes));
    }

    pub(crate) fn broadcast(&mut self, lines: impl Iterator<Item = Line>, message: &ServerMessage) {
        let mut encoded = Encoded::default();
        for line in lines {
            self.send_bytes(line, encoded.get(line.format, || message));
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
