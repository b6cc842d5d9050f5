//! Opening a link as a guest would, to see that it leads here.

use std::io;
use std::time::Duration;

use arcade_net::tls::{self, Accepting};
use arcade_protocol::innermost;
use arcade_protocol::tunnel::TunnelFault;
use reqwest::redirect::Policy;
use reqwest::{Client, ClientBuilder};

/// In the answers of the tunnel's door to `/healthz`.
pub(crate) const MARK_HEADER: &str = "arcade-tunnel";
const PATIENCE: Duration = Duration::from_secs(8);

pub(super) enum Miss {
    /// With the status that something else answered.
    Elsewhere(u16),
    Unanswered(String),
}

pub(super) async fn probe(link: &str, mark: &str) -> Result<(), Miss> {
    let client = client(|builder| builder).map_err(|error| Miss::Unanswered(innermost(&error)))?;
    let response = client.get(format!("{link}healthz")).send().await;
    let response = response.map_err(|error| Miss::Unanswered(innermost(&error)))?;
    match response.headers().get(MARK_HEADER) {
        Some(shown) if shown == mark => Ok(()),
        _ => Err(Miss::Elsewhere(response.status().as_u16())),
    }
}

/// A redirect could lead to anyone, so none is followed.
pub(super) fn client(adjust: fn(ClientBuilder) -> ClientBuilder) -> io::Result<Client> {
    let tls = tls::config(Accepting::Public).map_err(io::Error::other)?;
    let builder = Client::builder().timeout(PATIENCE).redirect(Policy::none()).tls_backend_preconfigured(tls);
    adjust(builder).build().map_err(io::Error::other)
}

impl Miss {
    /// Whether it is how a service says that it has no such tunnel.
    pub(super) fn is_gone(&self) -> bool {
        matches!(self, Self::Elsewhere(404 | 502..=504))
    }
}

impl From<Miss> for TunnelFault {
    fn from(miss: Miss) -> Self {
        match miss {
            Miss::Elsewhere(429) => Self::RateLimited,
            Miss::Elsewhere(status) => Self::DeadLink(format!("HTTP {status}")),
            Miss::Unanswered(cause) => Self::DeadLink(cause),
        }
    }
}
