//! Why iroh is not on a relay. It keeps no error for one that it could not even measure, so the relay is dialled anew.

use std::time::Duration;

use arcade_protocol::relay::RelayFault;
use arcade_protocol::{excerpt, innermost};
use iroh::{Endpoint, RelayConfig, SecretKey, Watcher};
use iroh_relay::client::{ClientBuilder, ConnectError, DialError};

use crate::endpoint::Relays;
use crate::{resolver, tls};

const PATIENCE: Duration = Duration::from_secs(6);

pub(crate) async fn fault(endpoint: &Endpoint, relays: &Relays, relay: &RelayConfig) -> RelayFault {
    for status in endpoint.home_relay_status().get() {
        status
            .last_error()
            .into_iter()
            .for_each(|error| tracing::debug!("{}", excerpt(&format!("{error:#}"))));
        if let Some(reason) = status.auth_denied_reason() {
            return RelayFault::Refused(excerpt(reason));
        }
    }
    try_relay(relays, relay).await.err().unwrap_or(RelayFault::Unreachable)
}

/// With a key of its own, so that it cannot take the endpoint's place there.
pub(crate) async fn try_relay(relays: &Relays, relay: &RelayConfig) -> Result<(), RelayFault> {
    let trust = relays.trust.client_config(tls::PROVIDER.clone()).map_err(|_| RelayFault::Unreachable)?;
    let mut client = ClientBuilder::new(relay.url.clone(), SecretKey::generate(), resolver::system())
        .tls_client_config(trust);
    if let Some(proxy) = &relays.proxy {
        client = client.proxy_url(proxy.clone());
    }
    if let Some(token) = &relay.auth_token {
        client = client.auth_token(token);
    }
    let outcome =
        tokio::time::timeout(PATIENCE, client.connect()).await.map_err(|_| RelayFault::Unreachable)?;
    outcome.map(drop).map_err(|error| explain(&error, relays.proxy.is_some()))
}

fn explain(error: &ConnectError, has_proxy: bool) -> RelayFault {
    let cause = innermost(error);
    match error {
        ConnectError::Dial { .. } if has_proxy => RelayFault::Proxy(cause),
        ConnectError::Dial { source: DialError::Dns { .. }, .. } => RelayFault::UnknownName,
        ConnectError::Dial { .. } => RelayFault::Unreachable,
        ConnectError::Tls { .. } => RelayFault::Tls(cause),
        // The WebSocket library's error is private to iroh, so the status is only in its text.
        _ if cause.contains("429") => RelayFault::Throttled,
        _ => RelayFault::Refused(cause),
    }
}
