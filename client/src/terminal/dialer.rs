//! Where the person at this machine can go: any server on the network, or one in this process.

use std::sync::{Arc, Mutex, PoisonError};

use arcade_client_core::events::{Address, DialError, Place};
use arcade_protocol::{Code, Token};
use tokio::io::DuplexStream;

use crate::disk::Profile;
use crate::net::{Dialer, Dialled, Network, socket_over};

/// The servers that run in this process. The client cannot start one itself.
pub trait Venue: Send + Sync + 'static {
    /// Connects to a server with no port, starting it if need be. The stream carries WebSocket frames
    /// with no opening handshake. An error is for the user to read.
    fn offline(&self) -> impl Future<Output = Result<DuplexStream, String>> + Send;

    /// The same for a server that is open to friends. Also gives its invites, best first.
    fn host(&self) -> impl Future<Output = Result<(DuplexStream, Vec<Address>), String>> + Send;

    /// How many others are connected.
    fn guests(&self) -> u32;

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

impl<V> LocalDialer<V> {
    pub(super) fn new(venue: V, network: Network, profile: Arc<Profile>) -> Self {
        Self { venue, network, profile, server: Mutex::default() }
    }
}

impl<V: Venue> Dialer for LocalDialer<V> {
    async fn dial(&self, place: &Place) -> Result<Dialled, DialError> {
        let (socket, server, invites) = match place {
            Place::Remote(address) => {
                let (socket, server) = self.network.dial(address).await?;
                (socket, server, Vec::new())
            }
            Place::Host => {
                let (stream, invites) = self.venue.host().await.map_err(DialError::CannotHost)?;
                // The host is then the same player as when they join this server from outside.
                let certificate = invites.iter().find_map(|invite| invite.fingerprint);
                let server = certificate.map_or_else(|| "host".to_owned(), |own| own.to_string());
                (socket_over(stream).await, server, invites)
            }
            Place::Offline | Place::Here(_) => {
                let stream = self.venue.offline().await.map_err(DialError::CannotHost)?;
                (socket_over(stream).await, "offline".to_owned(), Vec::new())
            }
            _ => return Err(DialError::TurnedAway(Code::NotNow.into())),
        };
        let token = self.profile.arrive(&server).await;
        *self.server.lock().unwrap_or_else(PoisonError::into_inner) = server;
        Ok(Dialled { socket, token, invites, unreadable_profile: self.profile.take_unreadable() })
    }

    fn keep(&self, token: Token) {
        self.profile.keep(&self.server.lock().unwrap_or_else(PoisonError::into_inner), token);
    }

    fn guests(&self) -> u32 {
        self.venue.guests()
    }

    async fn close(&self) {
        self.venue.close().await;
    }
}
