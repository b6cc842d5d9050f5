//! Taking the calls of guests who dial the host's key, and finding out where they call from.

use std::collections::{HashSet, VecDeque};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use arcade_protocol::keyed_caller;
use iroh::endpoint::{Incoming, IncomingAddr};
use iroh::{Endpoint, EndpointId};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::{Listener, News};
use crate::quic::Channel;

/// With those that are opening or closing, which the server does not count.
const MAX_CHANNELS: usize = 1024;
const HANDSHAKE: Duration = Duration::from_secs(10);
/// A relay tells of a guest before it passes their first packet, but on another connection, which may stall.
const WORD_OF_GUEST: Duration = Duration::from_secs(3);

pub(super) struct Arrivals {
    /// The latest that the relay has told of. `None` for a relay that does not.
    expected: Option<watch::Sender<VecDeque<(EndpointId, IpAddr)>>>,
}

impl Arrivals {
    pub(super) fn new(are_announced: bool) -> Self {
        Self { expected: are_announced.then(watch::Sender::default) }
    }

    pub(super) fn expect(&self, key: EndpointId, address: IpAddr) {
        self.expected.iter().for_each(|expected| {
            expected.send_modify(|guests| {
                guests.truncate(MAX_CHANNELS);
                guests.push_front((key, address));
            })
        });
    }

    /// A guest has one channel, and opens it through the relay. A first packet from anywhere else could have
    /// any sender's address on it, and gets no answer.
    pub(super) async fn accept(self: Arc<Self>, endpoint: &Endpoint, listener: &Listener) {
        let (mut callers, mut calls) = (HashSet::new(), JoinSet::new());
        while let Some(incoming) = endpoint.accept().await {
            while let Some(ended) = calls.try_join_next() {
                ended.iter().for_each(|key| _ = callers.remove(key));
            }
            match incoming.remote_addr() {
                IncomingAddr::Relay { endpoint_id: key, .. }
                    if callers.len() < MAX_CHANNELS && callers.insert(key) =>
                {
                    let (arrivals, listener) = (self.clone(), listener.clone());
                    calls.spawn(async move {
                        arrivals.answer(incoming, key, &listener).await;
                        key
                    });
                }
                _ => incoming.ignore(),
            }
        }
    }

    /// `key` is the one that the relay has checked. Ends with the channel.
    async fn answer(&self, incoming: Incoming, key: EndpointId, listener: &Listener) {
        let open = async {
            let connection = incoming.await.ok()?;
            connection.accept_bi().await.ok().map(|halves| Channel::new(connection, halves))
        };
        let Ok(Some((channel, closing))) = timeout(HANDSHAKE, open).await else { return };
        let address = self.address_of(key).await.unwrap_or_else(|| keyed_caller(key.as_bytes()));
        listener(News::Quic(channel, address));
        closing.await;
    }

    async fn address_of(&self, key: EndpointId) -> Option<IpAddr> {
        let find = |guests: &VecDeque<_>| {
            guests.iter().find(|(guest, _)| *guest == key).map(|&(_, address)| address)
        };
        let mut expected = self.expected.as_ref()?.subscribe();
        let guests = timeout(WORD_OF_GUEST, expected.wait_for(|guests| find(guests).is_some())).await;
        find(&*guests.ok()?.ok()?)
    }
}
