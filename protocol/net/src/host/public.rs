//! Staying on one of n0's relays. iroh dials it again by itself.

use std::time::Duration;

use arcade_protocol::Authority;
use arcade_protocol::relay::{DEFAULT_PORT, HostKey, RelayFault, RelayState};
use iroh::{Endpoint, Watcher};
use tokio::time::timeout;

use super::{Listener, News};
use crate::endpoint::Relays;

/// How long a relay has to answer before the host is told that it does not.
const PATIENCE: Duration = Duration::from_secs(8);

pub(super) async fn stay(endpoint: &Endpoint, relays: &Relays, listener: &Listener) {
    let mut status = endpoint.home_relay_status();
    loop {
        let home = status.get().into_iter().find(|relay| relay.is_connected());
        let region =
            relays.named.iter().find(|(_, relay)| home.as_ref().is_some_and(|home| *home.url() == relay.url));
        if let Some((region, _)) = region {
            // An invite names one relay, so the endpoint must not move to another that has become quicker.
            for (_, other) in relays.named.iter().filter(|(other, _)| other != region) {
                endpoint.remove_relay(&other.url).await;
            }
            let at = Authority { host: region.clone(), port: DEFAULT_PORT };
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

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;
    use std::sync::Arc;

    use iroh::{RelayConfig, SecretKey};
    use iroh_relay::server::{self, Server, ServerConfig};
    use iroh_relay::tls::CaTlsConfig;
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::sync::mpsc;

    use super::*;
    use crate::host::arrivals::Arrivals;
    use crate::{endpoint, guest};

    /// iroh's own relay server, which is what n0 runs.
    async fn stock_relay(region: &str) -> (Server, (String, RelayConfig)) {
        let mut config = ServerConfig::default();
        config.relay = Some(server::RelayConfig::new((Ipv4Addr::LOCALHOST, 0)));
        let server = Server::spawn(config).await.unwrap();
        let named = (
            region.to_owned(),
            RelayConfig::new(format!("http://{}", server.http_addr().unwrap()).parse().unwrap(), None),
        );
        (server, named)
    }

    #[tokio::test]
    async fn a_host_settles_on_one_stock_relay_and_a_guest_comes_through_it_known_by_key() {
        let ((_eu, eu), (_ap, ap)) = (stock_relay("eu").await, stock_relay("ap").await);
        let mut relays = Relays { named: vec![eu, ap], trust: CaTlsConfig::embedded(), is_loopback: true };
        let endpoint = endpoint::bind(&relays, Some(SecretKey::from_bytes(&[1; 32]))).await.unwrap();
        let (tell, mut news) = mpsc::channel(16);
        let (listener, all): (Listener, _) =
            (Arc::new(move |item| drop(tell.try_send(item))), relays.clone());
        let visit = async {
            let Some(News::State(RelayState::Ready { key, at, .. })) = news.recv().await else {
                panic!("not ready")
            };
            assert_eq!(key, HostKey::Whole(*endpoint.id().as_bytes()));
            let (_, other) = relays.named.extract_if(.., |(region, _)| *region != at.host).next().unwrap();
            assert!(endpoint.remove_relay(&other.url).await.is_none());

            let mut guest = guest::dial_through(&relays, endpoint.id()).await.unwrap();
            guest.stream.write_u8(7).await.unwrap();
            loop {
                if let Some(News::Quic(mut host, address)) = news.recv().await {
                    break (host.stream.read_u8().await.unwrap(), arcade_protocol::is_keyed(address));
                }
            }
        };
        tokio::select! {
            seen = timeout(Duration::from_secs(60), visit) => assert_eq!(seen, Ok((7, true))),
            () = stay(&endpoint, &all, &listener) => panic!("the host gave up"),
            () = Arc::new(Arrivals::new(false)).accept(&endpoint, &listener) => panic!("the host stopped listening"),
        }
    }
}
