//! What the hub and its rooms want done, for the shell around them to do, and the bill for it.

use std::borrow::Borrow;
use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::ServerMessage;
use arcade_protocol::codec::{self, Format};
use bytes::Bytes;

use crate::budget::{Budgets, Spent, price};
use crate::errand::{Errand, FinishedMatch};
use crate::ids::{LinkId, Recipient};
use crate::player::PlayerId;

#[derive(Debug)]
pub enum Output {
    Send(LinkId, Bytes),
    /// Like `Send`, but a later snapshot may take its place if it has not left yet.
    Snapshot(LinkId, Bytes),
    /// Asks a quiet peer for a sign of life, with a WebSocket ping.
    Probe(LinkId),
    Close(LinkId),
    /// Only for a link that `Hub::receive_datagram` has been called for.
    Datagram(LinkId, Bytes),
}

/// An `Output` in the detail that the server's own shell acts on.
pub(crate) enum Outgoing {
    Message(LinkId, Delivery, Bytes),
    Datagram(LinkId, Vec<u8>),
    Probe(LinkId),
    Close(LinkId),
    /// The connection was made to wait, and may be read again.
    Listen(LinkId),
    /// The turn that was asked for with this ticket has come.
    Turn(u64),
}

/// What may be done with a message while its recipient is behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delivery {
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
pub(crate) enum Topic {
    View,
    CannotShow,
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

#[derive(Default)]
pub(crate) struct Outbox {
    pub(crate) outgoing: VecDeque<Outgoing>,
    pub(crate) errands: VecDeque<Errand>,
    /// People whom a room has let go, for the hub to take back.
    pub(crate) departed: Vec<PlayerId>,
    /// The match that a room has just finished.
    pub(crate) finished: Option<FinishedMatch>,
    pub(crate) budgets: Budgets,
    /// Since the metrics were last read.
    pub(crate) inputs: InputCounts,
    bill: Bill,
}

#[derive(Default)]
pub(crate) struct InputCounts {
    pub(crate) taken: u64,
    pub(crate) late: u64,
}

/// What has been done for whoever is being served.
#[derive(Default)]
pub(crate) struct Bill {
    payer: Option<IpAddr>,
    spent: Spent,
}

/// One message, encoded at most once for each format however many people get it.
#[derive(Default)]
pub(crate) struct Encoded([Option<Bytes>; 2]);

impl Topic {
    pub(crate) const COUNT: usize = Self::Scores as usize + 1;
}

impl Outgoing {
    pub(crate) fn into_output(self) -> Option<Output> {
        match self {
            Self::Message(link, Delivery::State(Topic::Snapshot), bytes) => {
                Some(Output::Snapshot(link, bytes))
            }
            Self::Message(link, _, bytes) => Some(Output::Send(link, bytes)),
            Self::Datagram(link, bytes) => Some(Output::Datagram(link, bytes.into())),
            Self::Probe(link) => Some(Output::Probe(link)),
            Self::Close(link) => Some(Output::Close(link)),
            Self::Listen(_) | Self::Turn(_) => None,
        }
    }
}

impl Outbox {
    pub(crate) fn now(&self) -> Duration {
        self.budgets.now()
    }

    pub(crate) fn send(&mut self, recipient: Recipient, message: &ServerMessage) {
        let delivery = match message {
            ServerMessage::Entered { .. } | ServerMessage::Goodbye(_) => Delivery::Milestone,
            ServerMessage::Scores(_) => Delivery::State(Topic::Scores),
            ServerMessage::History(_) => Delivery::State(Topic::History),
            ServerMessage::Door(_) => Delivery::State(Topic::Door),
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
            self.add_work(price::encoding(bytes.len()));
            bytes.into()
        });
        bytes.clone()
    }

    pub(crate) fn send_bytes(&mut self, recipient: Recipient, delivery: Delivery, bytes: Bytes) {
        self.charge_for_writing(recipient, bytes.len());
        self.outgoing.push_back(Outgoing::Message(recipient.link, delivery, bytes));
    }

    pub(crate) fn charge_for_writing(&mut self, recipient: Recipient, bytes: usize) {
        self.add_work(price::writing(bytes));
        if self.bill.payer != Some(recipient.address) {
            self.bill.spent.bytes_to_others += bytes;
        }
    }

    pub(crate) fn payer(&self) -> Option<IpAddr> {
        self.bill.payer
    }

    pub(crate) fn add_work(&mut self, work: Duration) {
        self.bill.spent.work += work;
    }

    /// Until `close_bill`, everything is done for `payer`. Returns the bill that this interrupts.
    pub(crate) fn open_bill(&mut self, payer: IpAddr) -> Bill {
        std::mem::replace(&mut self.bill, Bill { payer: Some(payer), spent: Spent::default() })
    }

    pub(crate) fn close_bill(&mut self, interrupted: Bill) -> Spent {
        std::mem::replace(&mut self.bill, interrupted).spent
    }

    /// For what someone is sent because they chose to be here, and not because another person asked.
    pub(crate) fn at_cost_of<T>(&mut self, recipient: Recipient, send: impl FnOnce(&mut Self) -> T) -> T {
        let interrupted = self.open_bill(recipient.address);
        let sent = send(self);
        let spent = self.close_bill(interrupted);
        self.budgets.charge_reserve(recipient, spent);
        sent
    }
}
