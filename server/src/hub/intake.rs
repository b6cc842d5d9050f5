//! What a connection sends: ordinary play is taken at once, and anything else when its address can pay for it.

use std::time::Duration;

use arcade_protocol::codec::{self, Format};
use arcade_protocol::{ClientMessage, Code, datagram};

use super::link::{self, Link};
use super::{Hub, door};
use crate::fairness::{Payer, Work};
use crate::identity::LinkId;

/// No input, report, acknowledgement or ping needs more.
const LIGHT_BYTES: usize = 256;

impl Hub {
    /// Says whether the connection may be read on. If not, it has ended, or waits for `Outgoing::Listen`.
    pub fn receive(&mut self, now: Duration, id: LinkId, bytes: &[u8]) -> bool {
        self.take_held_message(now, id);
        let Some(link) = self.connections.links.get_mut(&id) else { return false };
        let early = (bytes.len() <= LIGHT_BYTES).then(|| codec::decode(link.recipient.format, bytes));
        if let Some(Ok(Some(message))) = early
            && link::is_ordinary_play(&message)
        {
            return self.take_lightly(now, id, bytes.len(), |hub| hub.take_message(id, Some(message), 1));
        }
        self.out.begin(now, Payer::Asker(link.recipient.address));
        if !self.out.fairness.has_credit(link.recipient.address) {
            link.hold(Some(bytes.to_vec()), &mut self.out);
            return false;
        }
        self.take_request(now, id, bytes);
        self.connections.links.contains_key(&id)
    }

    /// A sign of life with no message in it. The answer is that of `receive`.
    pub fn receive_nothing(&mut self, now: Duration, id: LinkId) -> bool {
        self.take_lightly(now, id, 0, |hub| hub.take_message(id, None, 1))
    }

    /// A message that the shell has dealt with itself. The answer is that of `receive`.
    pub(crate) fn receive_aside(&mut self, now: Duration, id: LinkId, work: Work) -> bool {
        let Some(&Link { recipient, .. }) = self.connections.links.get(&id) else { return false };
        self.out.begin(now, Payer::Asker(recipient.address));
        self.out.charge(work);
        self.receive_nothing(now, id)
    }

    /// A read that finished no message. The answer is that of `receive`.
    pub(crate) fn receive_fragment(&mut self, now: Duration, id: LinkId, bytes: usize) -> bool {
        self.take_lightly(now, id, bytes, |_| {})
    }

    /// The shell vouches that it is from the link's client. One that makes no sense, or that its sender cannot
    /// afford, is as good as lost.
    pub fn receive_datagram(&mut self, now: Duration, id: LinkId, bytes: &[u8]) {
        let Some(&Link { recipient, player: Some(_), .. }) = self.connections.links.get(&id) else { return };
        self.out.begin(now, Payer::Connection(recipient));
        if bytes.len() <= datagram::MAX_BYTES && self.out.fairness.can_afford(recipient) {
            self.out.metrics.datagrams.inc();
            self.out.charge(Work::Reading(bytes.len()));
            if let Ok(Some(ClientMessage::Report(report))) = codec::decode(Format::Binary, bytes)
                && report.inputs.len() <= datagram::MAX_INPUTS
            {
                self.connections.take_report(id, report, true, &mut self.inside, &mut self.out);
            }
        }
    }

    /// The shell has stopped reading for now, with more to come.
    pub(crate) fn note_unread(&mut self, id: LinkId) {
        self.connections.links.entry(id).and_modify(|link| link.is_behind = true);
    }

    pub(super) fn take_held_message(&mut self, now: Duration, id: LinkId) {
        if let Some(bytes) = self.connections.links.get_mut(&id).and_then(|link| link.held_message.take()) {
            self.take_request(now, id, &bytes);
        }
    }

    /// Ordinary play is taken at once, from the connection's reserve.
    fn take_lightly(
        &mut self,
        now: Duration,
        id: LinkId,
        bytes: usize,
        take: impl FnOnce(&mut Self),
    ) -> bool {
        let Some(link) = self.connections.links.get_mut(&id) else { return false };
        let recipient = link.recipient;
        self.out.begin(now, link.take_payer());
        self.out.charge(Work::Reading(bytes));
        take(self);
        let may_go_on = self.out.fairness.can_afford(recipient);
        if !may_go_on && let Some(link) = self.connections.links.get_mut(&id) {
            link.hold(None, &mut self.out);
        }
        may_go_on
    }

    fn take_message(&mut self, id: LinkId, message: Option<ClientMessage>, weight: u64) {
        self.connections.hear(id, message, weight, &mut self.inside, &mut self.out);
    }

    fn take_request(&mut self, now: Duration, id: LinkId, bytes: &[u8]) {
        let Some(&Link { recipient, player, is_host, .. }) = self.connections.links.get(&id) else { return };
        self.out.begin(now, Payer::Asker(recipient.address));
        self.out.charge(Work::Reading(bytes.len()));
        match codec::decode(recipient.format, bytes) {
            Ok(None) => self.take_message(id, None, 1),
            Ok(Some(request)) => {
                self.out.charge(Work::of(&request));
                self.out.charge(Work::Searching(
                    player.map_or(0, |player| self.inside.reach_of(player, &request)),
                ));
                let weight = link::weight(&request, bytes.len());
                self.take_message(id, Some(request), weight);
                // What a guest who is inside changes can wait for the rounds.
                if is_host || player.is_none() {
                    self.connections.tell_host(&self.inside, &mut self.out);
                }
            }
            Err(error) => {
                let version =
                    codec::version_of_hello(bytes).and_then(|version| door::check_version(version).err());
                self.dismiss(now, id, version.unwrap_or_else(|| Code::Malformed.with("cause", error)));
            }
        }
    }
}
