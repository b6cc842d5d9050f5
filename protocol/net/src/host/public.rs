//! Staying on one of n0's relays. iroh dials it again by itself.

use std::sync::Arc;
use std::time::Duration;

use arcade_protocol::Authority;
use arcade_protocol::relay::{DEFAULT_PORT, HostKey, RelayFault, RelayState};
use futures_util::future::select_ok;
use iroh::{Endpoint, Watcher};
use tokio::time::timeout;

use super::{Listener, News};
use crate::diagnosis;
use crate::endpoint::Relays;

/// How long a relay has to answer before the host is told that it does not.
pub(super) const PATIENCE: Duration = Duration::from_secs(8);
/// Another region means another invite, so a relay that is only restarting is waited for.
const FAILURES_BEFORE_MOVING: u32 = 3;

/// `region` is the one of `relays` that the endpoint was given, if it was not given all.
pub(super) async fn stay(
    endpoint: &Endpoint,
    relays: &Relays,
    mut region: Option<String>,
    patience: Duration,
    listener: &Listener,
) {
    let (mut status, mut failures, mut throttled_before) = (endpoint.home_relay_status(), 0, 0);
    loop {
        let throttled = endpoint.metrics().socket.relay_conns_ratelimited.get();
        let home = status.get().into_iter().find(|relay| relay.is_connected());
        let reached =
            relays.named.iter().find(|(_, relay)| home.as_ref().is_some_and(|home| *home.url() == relay.url));
        if let Some((name, _)) = reached {
            // An invite names one relay, so the endpoint must not move to another that has become quicker.
            if region.replace(name.clone()).as_ref() != Some(name) {
                leave_others(endpoint, relays, name).await;
            }
            failures = 0;
            listener(News::State(RelayState::Ready {
                key: HostKey::Whole(*endpoint.id().as_bytes()),
                at: Authority { host: name.clone(), port: DEFAULT_PORT },
                lent: None,
                is_throttled: throttled > throttled_before,
            }));
            if let Ok(Err(_)) = timeout(patience, status.updated()).await {
                return;
            }
            continue;
        }
        throttled_before = throttled;
        if timeout(patience, endpoint.online()).await.is_ok() {
            continue;
        }
        let tried = relays.only(region.as_deref());
        let Some((name, relay)) = tried.named.first() else { return };
        let fault = match diagnosis::fault(endpoint, relays, relay).await {
            RelayFault::Unreachable if failures >= FAILURES_BEFORE_MOVING => RelayFault::NoneReachable,
            fault => fault,
        };
        listener(News::State(RelayState::Failed(fault)));
        failures += 1;
        if failures % FAILURES_BEFORE_MOVING == 0
            && let Some(other) = move_from(name, endpoint, relays).await
        {
            (region, failures) = (Some(other), 0);
        }
    }
}

/// Only to one that answers, so that a host who is merely offline keeps their invite.
async fn move_from(failed: &str, endpoint: &Endpoint, relays: &Relays) -> Option<String> {
    let others = relays.named.iter().filter(|(name, _)| name != failed);
    let tries = others
        .map(|other| Box::pin(async move { diagnosis::try_relay(relays, &other.1).await.map(|()| other) }));
    let ((name, relay), _) = select_ok(tries).await.ok()?;
    leave_others(endpoint, relays, name).await;
    endpoint.insert_relay(relay.url.clone(), Arc::new(relay.clone())).await;
    Some(name.clone())
}

async fn leave_others(endpoint: &Endpoint, relays: &Relays, region: &str) {
    for (_, other) in relays.named.iter().filter(|(other, _)| other != region) {
        endpoint.remove_relay(&other.url).await;
    }
}

#[cfg(test)]
mod tests;
