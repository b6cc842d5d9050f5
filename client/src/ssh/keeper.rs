//! What an SSH door needs of the server behind it.

use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::{Notice, Token};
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
