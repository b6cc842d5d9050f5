//! Asking a STUN server which address a socket's packets come from, and answering that question.

use std::net::SocketAddr;
use std::panic::catch_unwind;
use std::time::Duration;

use stun_types::attribute::XorMappedAddress;
use stun_types::message::{BINDING, Message, MessageClass, MessageType, MessageWriteVec, TransactionId};
use stun_types::prelude::*;

const TRIES: u32 = 5;
const TRY_EVERY: Duration = Duration::from_millis(400);
/// A router forgets a quiet port after about twice this, and may then give it another number.
const FRESH_FOR: Duration = Duration::from_secs(15);

/// A socket's address as the internet sees it. Nothing is asked until it is wanted.
#[derive(Default)]
pub(crate) struct Mapping {
    question: Option<Question>,
    found: Option<(SocketAddr, Duration)>,
}

struct Question {
    server: SocketAddr,
    id: TransactionId,
    tries_left: u32,
    due: Duration,
}

/// `None` unless `packet` asks for its sender's address.
pub fn answer(packet: &[u8], from: SocketAddr) -> Option<Vec<u8>> {
    let request = binding(packet, MessageClass::Request)?;
    let mut answer = Message::builder_success(&request, MessageWriteVec::new());
    answer.add_attribute(&XorMappedAddress::new(crate::canonical(from), request.transaction_id())).ok()?;
    Some(answer.finish())
}

impl Mapping {
    pub(crate) fn address(&self) -> Option<SocketAddr> {
        self.found.map(|(address, _)| address)
    }

    pub(crate) fn refresh(&mut self, server: SocketAddr, now: Duration) {
        self.found.take_if(|(_, found_at)| now >= *found_at + FRESH_FOR);
        if self.found.is_none() && self.question.is_none() {
            self.question =
                Some(Question { server, id: TransactionId::generate(), tries_left: TRIES, due: now });
        }
    }

    pub(crate) fn deadline(&self) -> Option<Duration> {
        self.question.as_ref().map(|question| question.due)
    }

    /// Gives the packet that is due, if one is.
    pub(crate) fn advance(&mut self, now: Duration) -> Option<(SocketAddr, Vec<u8>)> {
        self.question.take_if(|question| question.due <= now && question.tries_left == 0);
        let question = self.question.as_mut().filter(|question| question.due <= now)?;
        (question.tries_left, question.due) = (question.tries_left - 1, now + TRY_EVERY);
        let kind = MessageType::from_class_method(MessageClass::Request, BINDING);
        Some((question.server, Message::builder(kind, question.id, MessageWriteVec::new()).finish()))
    }

    /// Says whether the packet was the answer.
    pub(crate) fn take(&mut self, from: SocketAddr, packet: &[u8], now: Duration) -> bool {
        let address =
            self.question.as_ref().filter(|question| question.server == from).and_then(|question| {
                let answer =
                    binding(packet, MessageClass::Success).filter(|it| it.transaction_id() == question.id)?;
                Some(answer.attribute::<XorMappedAddress>().ok()?.addr(question.id))
            });
        address.map(|address| *self = Self { question: None, found: Some((address, now)) }).is_some()
    }
}

/// Anyone can send the parser a packet, so a bug in it must cost no more than that packet.
fn binding(packet: &[u8], class: MessageClass) -> Option<Message<'_>> {
    catch_unwind(|| Message::from_bytes(packet))
        .ok()?
        .ok()
        .filter(|message| message.has_method(BINDING) && message.has_class(class))
}
