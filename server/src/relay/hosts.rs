//! The hosts that are here, and the callers who are waiting for one.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use arcade_net::Stream;
use arcade_net::lending::FromRelay;
use arcade_protocol::relay::HostKey;
use iroh::EndpointId;
use tokio::sync::{mpsc, oneshot};

const WAITING_MESSAGES: usize = 256;

#[derive(Default)]
pub(super) struct Hosts(Mutex<Present>);

#[derive(Default)]
struct Present {
    hosts: HashMap<HostKey, Host>,
    /// By ticket.
    calls: HashMap<String, oneshot::Sender<Stream>>,
}

struct Host {
    key: EndpointId,
    /// Dropping it ends the host's line, and the line's end closes it.
    line: mpsc::Sender<FromRelay>,
    /// Closed once the line has given its ports back.
    gone: oneshot::Receiver<()>,
}

/// A host's place here, until it is dropped.
pub(super) struct Stay {
    pub(super) messages: mpsc::Receiver<FromRelay>,
    _gone: oneshot::Sender<()>,
}

impl Hosts {
    /// `None` if there are `most` already. An earlier line of the same host is dead, and is ended first.
    pub(super) async fn arrive(&self, key: EndpointId, most: u32) -> Option<Stay> {
        let ((line, messages), (_gone, gone)) = (mpsc::channel(WAITING_MESSAGES), oneshot::channel());
        let earlier = {
            let (mut present, name) = (self.present(), HostKey::start_of(key.as_bytes()));
            present.hosts.retain(|_, host| !host.line.is_closed());
            (present.hosts.len() < most as usize || present.hosts.contains_key(&name)).then_some(())?;
            present.hosts.insert(name, Host { key, line, gone }).map(|earlier| earlier.gone)
        };
        if let Some(gone) = earlier {
            let _ = gone.await;
        }
        Some(Stay { messages, _gone })
    }

    pub(super) fn count(&self) -> usize {
        self.present().hosts.values().filter(|host| !host.line.is_closed()).count()
    }

    /// `name` is the start of its key, as an invite spells it.
    pub(super) fn find(&self, name: &str) -> Option<EndpointId> {
        let present = self.present();
        present.hosts.get(&HostKey::parse(name)?).filter(|host| !host.line.is_closed()).map(|host| host.key)
    }

    /// `None` if the host could not be told, and would not know whom to hold to its bans.
    pub(super) fn introduce(&self, host: EndpointId, key: EndpointId, address: IpAddr) -> Option<()> {
        let present = self.present();
        present
            .hosts
            .get(&HostKey::start_of(host.as_bytes()))?
            .line
            .try_send(FromRelay::Guest { key, address })
            .ok()
    }

    /// Gives the host's connection, once it has come with the ticket.
    pub(super) fn await_answer(&self, ticket: String) -> oneshot::Receiver<Stream> {
        let ((answer, answered), mut present) = (oneshot::channel(), self.present());
        present.calls.retain(|_, call| !call.is_closed());
        present.calls.insert(ticket, answer);
        answered
    }

    pub(super) fn take_call(&self, ticket: &str) -> Option<oneshot::Sender<Stream>> {
        self.present().calls.remove(ticket)
    }

    fn present(&self) -> MutexGuard<'_, Present> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
