//! Dialling a host by its key.

use std::time::Duration;

use arcade_protocol::Authority;
use arcade_protocol::relay::{HostKey, RelayFault};
use iroh::{Endpoint, EndpointAddr, EndpointId};
use tokio::time::timeout;

use crate::endpoint::{self, ALPN, Relays};
use crate::lending::GUEST_OF;
use crate::quic::Channel;
use crate::tls::Accepting;
use crate::{diagnosis, own_relay};

/// A public relay says nothing of a host that is away, so only silence shows it.
const PATIENCE: Duration = Duration::from_secs(8);

#[derive(Debug)]
pub enum Unreached {
    Relay(RelayFault),
    Offline,
    WrongKey,
}

impl From<RelayFault> for Unreached {
    fn from(fault: RelayFault) -> Self {
        Self::Relay(fault)
    }
}

/// Each call has an endpoint and a key of its own, so it starts from the network as it now is, and a relay
/// cannot link it to the last.
pub async fn dial(key: HostKey, relay: &Authority) -> Result<Channel, Unreached> {
    let relays = match key {
        HostKey::Whole(_) => Relays::public().only(Some(&relay.host)),
        // The host's key vouches for everything that passes, so any certificate will do for the relay.
        HostKey::Start(_) => Relays::own(relay, format!("{GUEST_OF}{key}"), Accepting::Any)?,
    };
    dial_through(&relays, whole_key(key, relay).await?).await
}

pub(crate) async fn dial_through(relays: &Relays, id: EndpointId) -> Result<Channel, Unreached> {
    let endpoint = endpoint::bind(relays, None).await?;
    let host =
        relays.configs().fold(EndpointAddr::new(id), |host, relay| host.with_relay_url(relay.url.clone()));
    let connect = async {
        let connection = endpoint.connect(host, ALPN).await.ok()?;
        connection.open_bi().await.ok().map(|halves| Channel::new(connection, halves))
    };
    let Ok(Some((channel, closing))) = timeout(PATIENCE, connect).await else {
        return Err(blame(&endpoint, relays).await);
    };
    tokio::spawn(async move {
        closing.await;
        endpoint.close().await;
    });
    Ok(channel)
}

async fn whole_key(key: HostKey, relay: &Authority) -> Result<EndpointId, Unreached> {
    if let HostKey::Whole(bytes) = key {
        return EndpointId::from_bytes(&bytes).map_err(|_| Unreached::WrongKey);
    }
    let id = own_relay::look_up(relay, key).await?.ok_or(Unreached::Offline)?;
    if HostKey::start_of(id.as_bytes()) == key { Ok(id) } else { Err(Unreached::WrongKey) }
}

async fn blame(endpoint: &Endpoint, relays: &Relays) -> Unreached {
    match relays.configs().next().filter(|_| !endpoint::has_relay(endpoint)) {
        Some(relay) => diagnosis::fault(endpoint, relays, relay).await.into(),
        None => Unreached::Offline,
    }
}
