//! Staying on one of n0's relays. iroh dials it again by itself.

use std::time::Duration;

use arcade_protocol::Authority;
use arcade_protocol::relay::{DEFAULT_PORT, HostKey, RelayFault, RelayState};
use iroh::{Endpoint, Watcher};
use tokio::time::timeout;

use super::{Listener, News};
use crate::endpoint::public_relays;

/// How long a relay has to answer before the host is told that it does not.
const PATIENCE: Duration = Duration::from_secs(8);

pub(super) async fn stay(endpoint: &Endpoint, listener: &Listener) {
    let mut status = endpoint.home_relay_status();
    loop {
        let home = status.get().into_iter().find(|relay| relay.is_connected());
        let region =
            public_relays().find(|(_, relay)| home.as_ref().is_some_and(|home| *home.url() == relay.url));
        if let Some((region, _)) = region {
            // An invite names one relay, so the endpoint must not move to another that has become quicker.
            for (_, other) in public_relays().filter(|(other, _)| *other != region) {
                endpoint.remove_relay(&other.url).await;
            }
            let at = Authority { host: region.to_owned(), port: DEFAULT_PORT };
            listener(News::State(RelayState::Ready {
                key: HostKey::Whole(*endpoint.id().as_bytes()),
                at,
                lent: None,
            }));
            if status.updated().await.is_err() {
                return;
            }
        } else if timeout(PATIENCE, endpoint.online()).await.is_err() {
            listener(News::State(RelayState::Failed(RelayFault::Unreachable)));
        }
    }
}
