//! Where the person at this machine can go: any server on the network, or one in this process.

use std::sync::{Arc, Mutex, PoisonError};

use arcade_client_core::events::{Acquaintance, DialError, DoorReport, Doors, Place};
use arcade_protocol::{Fingerprint, Token};
use futures_util::future::BoxFuture;
use tokio::io::DuplexStream;
use tokio::sync::watch;

use crate::disk::{Arrival, Profile};
use crate::net::{Dialer, Dialled, Network, socket_over};

/// The servers that run in this process. The client cannot start one itself.
pub trait Venue: Send + Sync + 'static {
    /// Connects to a server with no port, starting it if need be. The stream carries WebSocket frames
    /// with no opening handshake. An error is for the user to read.
    fn offline(&self) -> impl Future<Output = Result<DuplexStream, String>> + Send;

    /// The same for a server that is open to friends. Also gives its certificate's fingerprint.
    fn host(&self) -> impl Future<Output = Result<(DuplexStream, Option<Fingerprint>), String>> + Send;

    /// How many others are connected.
    fn guests(&self) -> u32;

    /// The doors of the server that is running, or else of the next.
    fn doors(&self) -> watch::Receiver<DoorReport>;

    /// Must not wait.
    fn set_doors(&self, doors: Doors);

    /// Stops whatever is running, and tells its guests why.
    fn close(&self) -> impl Future<Output = ()> + Send;
}

pub(super) struct LocalDialer<V> {
    venue: V,
    network: Network,
    profile: Arc<Profile>,
    /// What the profile calls the server that was reached last.
    server: Mutex<String>,
}

impl<V: Venue> LocalDialer<V> {
    pub(super) fn new(venue: V, network: Network, profile: Arc<Profile>) -> Self {
        Self { venue, network, profile, server: Mutex::default() }
    }

    async fn reach(&self, place: &Place) -> Result<Dialled, DialError> {
        let called = |identity: String| Acquaintance { identity, ..Acquaintance::default() };
        let mut dialled = match place {
            Place::Remote(address) => self.network.dial(address).await?,
            Place::Host => {
                let (stream, certificate) = self.venue.host().await.map_err(DialError::CannotHost)?;
                // The host is then the same player as when they join this server from outside.
                let server = called(certificate.map_or_else(|| "host".to_owned(), |own| own.to_string()));
                Dialled { server, ..socket_over(stream).await.into() }
            }
            Place::Offline | Place::Here(_) => {
                let stream = self.venue.offline().await.map_err(DialError::CannotHost)?;
                Dialled { server: called("offline".to_owned()), ..socket_over(stream).await.into() }
            }
        };
        let server = &mut dialled.server;
        let Arrival { name, token, replaces_another } =
            self.profile.arrive(&server.identity, dialled.link.as_deref()).await;
        (server.token, server.replaces_another) = (token, replaces_another);
        *self.server.lock().unwrap_or_else(PoisonError::into_inner) = name;
        Ok(Dialled { unreadable_profile: self.profile.take_unreadable(), ..dialled })
    }
}

impl<V: Venue> Dialer for LocalDialer<V> {
    fn dial<'a>(&'a self, place: &'a Place) -> BoxFuture<'a, Result<Dialled, DialError>> {
        Box::pin(self.reach(place))
    }

    fn keep(&self, token: Token) {
        self.profile.keep(&self.server.lock().unwrap_or_else(PoisonError::into_inner), token);
    }

    fn guests(&self) -> u32 {
        self.venue.guests()
    }

    fn doors(&self) -> Option<watch::Receiver<DoorReport>> {
        Some(self.venue.doors())
    }

    fn set_doors(&self, doors: Doors) {
        self.venue.set_doors(doors);
    }

    fn allow_public_relays(&self) {
        self.network.allow_public_relays();
    }

    fn close(&self) -> BoxFuture<'_, ()> {
        Box::pin(self.venue.close())
    }
}
