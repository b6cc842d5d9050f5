//! What an SSH door needs of the server behind it.

use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::{Notice, Token};
use futures_util::future::BoxFuture;
use tokio::io::DuplexStream;

/// The server behind an SSH door. The client crate cannot name it.
pub trait Doorkeeper: Send + Sync + 'static {
    /// A connection's share of the server's limits, given back when it is dropped.
    type Pass: Send;

    fn admit(&self, address: IpAddr) -> Result<Self::Pass, Notice>;

    /// Checks the bans and the password, with limited guesses. `token` is the one that a guest's key stands for.
    fn check_entry(
        &self,
        address: IpAddr,
        password: Option<String>,
        token: Option<Token>,
    ) -> impl Future<Output = Result<(), Notice>> + Send;

    /// The stream carries WebSocket frames with no opening handshake.
    fn connect(&self, address: IpAddr) -> impl Future<Output = DuplexStream> + Send;

    /// For a step of connecting that waits on no person.
    fn handshake_time(&self) -> Duration;

    /// For a connection that gives no sign of life.
    fn idle_time(&self) -> Duration;
}

/// A `Doorkeeper` with its type erased. The door is then compiled in this crate, where it is optimised.
pub(super) trait AnyKeeper: Send + Sync {
    fn admit(&self, address: IpAddr) -> Result<Box<dyn Send>, Notice>;
    fn check_entry(
        &self,
        address: IpAddr,
        password: Option<String>,
        token: Option<Token>,
    ) -> BoxFuture<'_, Result<(), Notice>>;
    fn connect(&self, address: IpAddr) -> BoxFuture<'_, DuplexStream>;
    fn handshake_time(&self) -> Duration;
    fn idle_time(&self) -> Duration;
}

impl<K: Doorkeeper> AnyKeeper for K {
    fn admit(&self, address: IpAddr) -> Result<Box<dyn Send>, Notice> {
        Ok(Box::new(Doorkeeper::admit(self, address)?))
    }

    fn check_entry(
        &self,
        address: IpAddr,
        password: Option<String>,
        token: Option<Token>,
    ) -> BoxFuture<'_, Result<(), Notice>> {
        Box::pin(Doorkeeper::check_entry(self, address, password, token))
    }

    fn connect(&self, address: IpAddr) -> BoxFuture<'_, DuplexStream> {
        Box::pin(Doorkeeper::connect(self, address))
    }

    fn handshake_time(&self) -> Duration {
        Doorkeeper::handshake_time(self)
    }

    fn idle_time(&self) -> Duration {
        Doorkeeper::idle_time(self)
    }
}
