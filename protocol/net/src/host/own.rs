//! Staying on an `arcade relay`: holding a line to it, and fetching those who call its lent ports.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use arcade_protocol::Authority;
use arcade_protocol::relay::{HostKey, Loan, OwnRelay, RelayFault, RelayState};
use iroh::{Endpoint, Watcher};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

use super::arrivals::Arrivals;
use super::{Listener, News};
use crate::endpoint::{Relays, has_relay};
use crate::lending::{FromRelay, Proof};
use crate::own_relay;

/// For iroh to reach a relay that has taken the line.
const PATIENCE: Duration = Duration::from_secs(10);
const FIRST_RETRY: Duration = Duration::from_millis(500);
const SLOWEST_RETRY: Duration = Duration::from_secs(4);
/// Calls that are being fetched. Any more wait at the relay until they are given up.
const MAX_FETCHES: usize = 64;

pub(super) async fn stay(
    endpoint: &Endpoint,
    relay: &OwnRelay,
    relays: &Relays,
    arrivals: &Arrivals,
    listener: &Listener,
) {
    let (mut pause, mut has_failed) = (FIRST_RETRY, false);
    loop {
        let began = Instant::now();
        let Err(fault) = hold_line(endpoint, relay, has_failed.then_some(relays), arrivals, listener).await;
        listener(News::State(RelayState::Failed(fault)));
        has_failed = true;
        pause = if began.elapsed() > 4 * SLOWEST_RETRY { FIRST_RETRY } else { SLOWEST_RETRY.min(2 * pause) };
        sleep(pause).await;
    }
}

/// `redial` is given after a failure, when iroh may be in a long pause between its own tries.
async fn hold_line(
    endpoint: &Endpoint,
    relay: &OwnRelay,
    redial: Option<&Relays>,
    arrivals: &Arrivals,
    listener: &Listener,
) -> Result<Infallible, RelayFault> {
    let (mut line, mut status) = (own_relay::open_line(relay).await?, endpoint.home_relay_status());
    for config in redial.filter(|_| !has_relay(endpoint)).into_iter().flat_map(Relays::configs) {
        endpoint.remove_relay(&config.url).await;
        endpoint.insert_relay(config.url.clone(), Arc::new(config.clone())).await;
    }
    let link_host = link_host(&relay.at).await;
    let ready_by = Instant::now() + PATIENCE;
    let (mut lent, mut reported, mut fetches) = (None, None, JoinSet::new());
    loop {
        let message = tokio::select! {
            message = line.receive() => Some(message.ok_or(RelayFault::Unreachable)?),
            Ok(_) = status.updated() => None,
            Some(_) = fetches.join_next() => None,
            () = sleep_until(ready_by), if reported.is_none() => None,
        };
        match message {
            Some(FromRelay::Challenge(challenge)) => {
                line.send(&Proof::new(endpoint.secret_key(), challenge))
                    .await
                    .ok_or(RelayFault::Unreachable)?;
            }
            Some(FromRelay::Lent(ports)) => lent = Some(Loan { ports, link_host: link_host.clone() }),
            Some(FromRelay::Full) => return Err(RelayFault::Full),
            Some(FromRelay::Replaced) => return Err(RelayFault::KeyInUse),
            Some(FromRelay::Guest { key, address }) => arrivals.expect(key, address),
            Some(FromRelay::Call { door, address, ticket }) if fetches.len() < MAX_FETCHES => {
                let (relay, listener) = (relay.clone(), listener.clone());
                fetches.spawn(async move {
                    if let Ok(stream) = own_relay::take_call(&relay, &ticket).await {
                        listener(News::Lent(door, stream, address));
                    }
                });
            }
            Some(FromRelay::Call { .. }) | None => {}
        }
        let is_ready = lent.is_some() && has_relay(endpoint);
        // The line and its lent ports stay up while iroh mends its own connection.
        let is_early = reported.is_none() && !is_ready && Instant::now() < ready_by;
        if !is_early && reported.replace(is_ready) != Some(is_ready) {
            let key = HostKey::start_of(endpoint.id().as_bytes());
            listener(News::State(match is_ready {
                true => {
                    RelayState::Ready { key, at: relay.at.clone(), lent: lent.clone(), is_throttled: false }
                }
                false => RelayState::Failed(RelayFault::Unreachable),
            }));
        }
    }
}

/// An address that is private is the name's only on this network, and would be of no use to a friend.
async fn link_host(at: &Authority) -> String {
    let found = tokio::net::lookup_host((at.host.as_str(), at.port)).await.into_iter().flatten();
    // The least, so that a name with several always gives the same link.
    found
        .map(|address| address.ip())
        .filter(|&ip| ip.is_ipv4() && arcade_protocol::is_public(ip))
        .min()
        .map_or_else(|| at.host.clone(), |ip| ip.to_string())
}
