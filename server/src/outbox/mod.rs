//! What the hub and its rooms want done, for the shell around them to do, and who pays for it.

mod metrics;
mod newest;

use std::borrow::Borrow;
use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::codec::{self, Format};
use arcade_protocol::{Code, ServerMessage};
use bytes::Bytes;

use self::metrics::Metrics;
pub(crate) use self::newest::{Follower, Newest};
use crate::Limits;
use crate::fairness::{Chore, Fairness, Payer, Work};
use crate::identity::{LinkId, PlayerId, Recipient};
use crate::store::errand::{Errand, Note};

#[derive(Debug)]
pub enum Outgoing {
    Message(LinkId, Delivery, Bytes),
    /// The link is through the door.
    LetIn(LinkId),
    /// Only for a link that has sent one.
    Datagram(LinkId, Vec<u8>),
    /// Asks a quiet peer for a sign of life, with a WebSocket ping.
    Probe(LinkId),
    Close(LinkId),
    /// The connection was made to wait, and may be read again.
    Listen(LinkId),
}

/// What may be done with a message while its recipient is behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// It is kept. Nobody but its recipient can cause many.
    Reply,
    /// It is kept, and comes after all the state that was sent before it.
    Milestone,
    /// It may be left out.
    Remark,
    /// It may give way to a newer one.
    State(Topic),
}

/// In the order in which a client needs them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    View,
    Cup,
    Agenda,
    Bulk,
    Snapshot,
    Rooms,
    Online,
    Door,
    History,
    Scores,
}

pub(crate) struct Outbox {
    pub(crate) outgoing: VecDeque<Outgoing>,
    pub(crate) errands: VecDeque<Errand>,
    /// For the database, with the next write.
    pub(crate) notes: Vec<Note>,
    /// People whom a room has let go, for the lobby to take back.
    pub(crate) departed: Vec<PlayerId>,
    pub(crate) fairness: Fairness,
    pub(crate) metrics: Metrics,
    pub(crate) payer: Payer,
}

/// One message, encoded at most once for each format however many people get it.
#[derive(Default)]
pub(crate) struct Encoded([Option<Bytes>; 2]);

impl Topic {
    pub(crate) const COUNT: usize = Self::Scores as usize + 1;
}

impl Outbox {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            outgoing: VecDeque::new(),
            errands: VecDeque::new(),
            notes: Vec::new(),
            departed: Vec::new(),
            fairness: Fairness::new(limits),
            metrics: Metrics::new(),
            payer: Payer::Nobody,
        }
    }

    /// What follows happens at `now`, and for `payer`.
    pub(crate) fn begin(&mut self, now: Duration, payer: Payer) {
        (self.fairness.now, self.payer) = (now, payer);
    }

    pub(crate) fn now(&self) -> Duration {
        self.fairness.now
    }

    pub(crate) fn at_cost_of<T>(&mut self, payer: Payer, act: impl FnOnce(&mut Self) -> T) -> T {
        let interrupted = std::mem::replace(&mut self.payer, payer);
        let done = act(self);
        self.payer = interrupted;
        done
    }

    pub(crate) fn charge(&mut self, work: Work) {
        self.fairness.charge(self.payer, work);
    }

    /// The address whose doing all this is, if anyone's.
    pub(crate) fn author(&self) -> Option<IpAddr> {
        self.payer.address().filter(|_| !matches!(self.payer, Payer::Room(_)))
    }

    /// Has `author` pay for sending so much to someone else.
    pub(crate) fn impose(&mut self, author: Option<IpAddr>, on: Recipient, bytes: usize) {
        if let Some(author) = author.filter(|&author| author != on.address) {
            self.fairness.charge(Payer::Asker(author), Work::Imposing(bytes));
        }
    }

    pub(crate) fn put_off(&mut self, address: IpAddr, chore: Chore) {
        self.metrics.put_off.inc_by(self.fairness.put_off(address, chore).into());
    }

    /// For the log and the metrics. A notice's values may quote the peer, and so a password or a token.
    pub(crate) fn note_refusal(&mut self, address: IpAddr, name: Option<&str>, why: &Code) {
        self.metrics.count_refusal(why);
        if self.fairness.allow_log(address) {
            tracing::info!(name, %address, %why, "turned away");
        }
    }

    pub(crate) fn query(&mut self, errand: Errand) {
        self.charge(Work::Query);
        self.errands.push_back(errand);
    }

    pub(crate) fn send(&mut self, recipient: Recipient, message: &ServerMessage) {
        let delivery = match message {
            ServerMessage::Entered { .. } | ServerMessage::Goodbye(_) => Delivery::Milestone,
            ServerMessage::Scores(_) => Delivery::State(Topic::Scores),
            ServerMessage::History(_) => Delivery::State(Topic::History),
            _ => Delivery::Reply,
        };
        self.send_shared(recipient, delivery, &mut Encoded::default(), || message);
    }

    pub(crate) fn broadcast(
        &mut self,
        recipients: impl Iterator<Item = Recipient>,
        delivery: Delivery,
        message: &ServerMessage,
    ) {
        let mut encoded = Encoded::default();
        for recipient in recipients {
            self.send_shared(recipient, delivery, &mut encoded, || message);
        }
    }

    /// Returns the message's length.
    pub(crate) fn send_shared<M: Borrow<ServerMessage>>(
        &mut self,
        recipient: Recipient,
        delivery: Delivery,
        encoded: &mut Encoded,
        make: impl FnOnce() -> M,
    ) -> usize {
        let bytes = self.encode(recipient.format, encoded, make);
        let length = bytes.len();
        self.send_bytes(recipient, delivery, bytes);
        length
    }

    pub(crate) fn encode<M: Borrow<ServerMessage>>(
        &mut self,
        format: Format,
        encoded: &mut Encoded,
        make: impl FnOnce() -> M,
    ) -> Bytes {
        let bytes = encoded.0[format as usize].get_or_insert_with(|| {
            let bytes = codec::encode(format, make().borrow());
            self.charge(Work::Encoding(bytes.len()));
            bytes.into()
        });
        bytes.clone()
    }

    pub(crate) fn send_bytes(&mut self, to: Recipient, delivery: Delivery, bytes: Bytes) {
        self.charge(Work::Writing(bytes.len()));
        self.impose(self.payer.address(), to, bytes.len());
        self.outgoing.push_back(Outgoing::Message(to.link, delivery, bytes));
    }

    pub(crate) fn send_datagram(&mut self, to: Recipient, datagram: Vec<u8>) {
        self.charge(Work::Writing(datagram.len()));
        self.outgoing.push_back(Outgoing::Datagram(to.link, datagram));
    }
}
