//! The server, as the client's SSH door sees it.

use std::net::IpAddr;
use std::time::Duration;

use arcade_client::Doorkeeper;
use arcade_protocol::{Notice, Token};
use arcade_server::{Limits, Pass, Server};
use tokio::io::DuplexStream;

pub(super) struct Keeper {
    pub(super) server: Server,
    pub(super) limits: Limits,
}

impl Doorkeeper for Keeper {
    type Pass = Pass;

    fn admit(&self, address: IpAddr) -> Result<Pass, Notice> {
        self.server.admit(address)
    }

    async fn check_entry(
        &self,
        address: IpAddr,
        password: Option<String>,
        token: Option<Token>,
    ) -> Result<(), Notice> {
        self.server.check_entry(address, password, token).await
    }

    async fn connect(&self, address: IpAddr) -> DuplexStream {
        self.server.connect(address).await
    }

    fn handshake_time(&self) -> Duration {
        self.limits.handshake
    }

    fn idle_time(&self) -> Duration {
        self.limits.idle
    }
}
