//! Being reachable through a relay, for as long as it is wanted and whatever the relay does.

mod arrivals;
mod own;
mod public;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use arcade_protocol::relay::{Relay, RelayState};
use iroh::SecretKey;
use tokio::time::{sleep, timeout};

use self::arrivals::Arrivals;
use crate::Stream;
use crate::endpoint::{self, Relays};
use crate::lending::Door;
use crate::quic::Channel;
use crate::tls::Accepting;

const REBIND_AFTER: Duration = Duration::from_secs(5);
/// For telling guests that their connections are closed.
const FAREWELL: Duration = Duration::from_secs(1);

pub enum News {
    /// May repeat the last.
    State(RelayState),
    Quic(Channel, IpAddr),
    Lent(Door, Stream, IpAddr),
}

type Listener = Arc<dyn Fn(News) + Send + Sync>;

/// `region` is the public relay that the host's invites have named before, if any.
pub async fn serve(
    key: [u8; 32],
    relay: Relay,
    region: Option<String>,
    listener: impl Fn(News) + Send + Sync + 'static,
    stop: impl Future,
) {
    let (listener, mut stop): (Listener, _) = (Arc::new(listener), std::pin::pin!(stop));
    let bind = async || {
        let relays = match &relay {
            Relay::Public => Relays::public(),
            Relay::Own(own) => {
                Relays::own(&own.at, own.secret.to_string(), Accepting::ThisOrPublic(own.fingerprint))?
            }
        };
        let endpoint =
            endpoint::bind(&relays.only(region.as_deref()), Some(SecretKey::from_bytes(&key))).await?;
        Ok((endpoint, relays))
    };
    let (endpoint, relays) = loop {
        match bind().await {
            Ok(bound) => break bound,
            Err(fault) => listener(News::State(RelayState::Failed(fault))),
        }
        tokio::select! {
            () = sleep(REBIND_AFTER) => {}
            _ = &mut stop => return,
        }
    };
    let arrivals = Arc::new(Arrivals::new(matches!(relay, Relay::Own(_))));
    let stay = async {
        match &relay {
            Relay::Public => {
                public::stay(&endpoint, &relays, region.clone(), public::PATIENCE, &listener).await
            }
            Relay::Own(own) => own::stay(&endpoint, own, &relays, &arrivals, &listener).await,
        }
    };
    tokio::select! {
        () = stay => {}
        () = arrivals.clone().accept(&endpoint, &listener) => {}
        _ = stop => {}
    }
    let _ = timeout(FAREWELL, endpoint.close()).await;
}
