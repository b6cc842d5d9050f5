//! What is known of a connection before its first request.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use arcade_net::{Stream, quic};
use arcade_protocol::Notice;
use hyper::HeaderMap;
use tokio::sync::watch;

use crate::Config;
use crate::port::Pass;
use crate::port::http::list;

pub(super) struct Arrival {
    pub(super) stream: Stream,
    pub(super) peer: Peer,
    /// Or why it is to be refused.
    pub(super) pass: Result<Pass, Notice>,
}

pub(super) struct Peer {
    pub(super) address: IpAddr,
    pub(super) way: Way,
    pub(super) encrypted: bool,
    /// Whether this is the inside of a pipe. The guest's address is then known, and no header is a proxy's.
    pub(super) is_piped: bool,
    /// Set once it has asked for one of the page's files, which may take longer than a handshake.
    pub(super) is_downloading: Arc<AtomicBool>,
}

pub(super) enum Way {
    /// The server's own.
    Port {
        has_udp: bool,
    },
    /// A port of the relay with this name.
    Lent {
        relay: Arc<str>,
    },
    Quic(quic::Datagrams),
    Tunnel(Tunnel),
}

#[derive(Clone)]
pub(super) struct Tunnel {
    /// The latest, which ends in a slash. Empty until there has been one.
    pub(super) link: watch::Receiver<String>,
    pub(super) mark: Arc<str>,
    /// Where the service gives a guest's address, if it is known to.
    pub(super) guest_header: Option<&'static str>,
}

/// A door that the host can close.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Side {
    Relay,
    Tunnel,
}

impl Peer {
    /// An address that a relay or a tunnel has passed on is not from our network, so it earns no trust.
    fn own_address(&self) -> Option<IpAddr> {
        (self.side().is_none() && !self.is_piped).then_some(self.address)
    }

    pub(super) fn side(&self) -> Option<Side> {
        match self.way {
            Way::Port { .. } => None,
            Way::Lent { .. } | Way::Quic(_) => Some(Side::Relay),
            Way::Tunnel(_) => Some(Side::Tunnel),
        }
    }

    /// Whether it will say in its request whom it speaks for.
    pub(super) fn is_proxy(&self, config: &Config) -> bool {
        self.guest_header().is_some() || self.own_address().is_some_and(|address| is_proxy(config, address))
    }

    /// Whether nobody on the way can read it, apart from a tunnel's service.
    pub(super) fn is_private(&self) -> bool {
        self.encrypted
            || self.own_address().is_some_and(|address| address.is_loopback())
            || matches!(&self.way, Way::Tunnel(tunnel) if !tunnel.link.borrow().starts_with("http:"))
    }

    /// Whom a request is from.
    pub(super) fn caller(&self, headers: &HeaderMap, config: &Config) -> IpAddr {
        match self.guest_header() {
            Some(name) => {
                let named = list(headers, name).last().and_then(|address| address.parse().ok());
                named
                    .map(|it: IpAddr| it.to_canonical())
                    .filter(|it| !it.is_loopback())
                    .unwrap_or(self.address)
            }
            None if self.is_proxy(config) => forwarded_for(config, self.address, headers),
            None => self.address,
        }
    }

    fn guest_header(&self) -> Option<&'static str> {
        if let (Way::Tunnel(tunnel), false) = (&self.way, self.is_piped) { tunnel.guest_header } else { None }
    }
}

fn is_proxy(config: &Config, address: IpAddr) -> bool {
    config.proxies.iter().any(|network| network.contains(&address.to_canonical()))
}

/// Walks `X-Forwarded-For` from its end, for as long as it is a trusted proxy speaking. Anything before
/// that was written by the client.
fn forwarded_for(config: &Config, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
    let mut hops: Vec<_> = list(headers, "x-forwarded-for").collect();
    let mut address = peer;
    while is_proxy(config, address)
        && let Some(hop) = hops.pop()
        && let Ok(hop) = hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip()))
    {
        address = hop;
    }
    address.to_canonical()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen_as(peer: &str, forwarded: &str) -> String {
        let config = Config { proxies: vec!["127.0.0.0/8".parse().unwrap()], ..Config::default() };
        let headers = HeaderMap::from_iter([(
            "x-forwarded-for".parse().unwrap(),
            hyper::header::HeaderValue::from_bytes(forwarded.as_bytes()).unwrap(),
        )]);
        forwarded_for(&config, peer.parse().unwrap(), &headers).to_string()
    }

    #[test]
    fn only_a_trusted_proxy_may_name_the_client() {
        assert_eq!(seen_as("::ffff:127.0.0.1", "198.51.100.7"), "198.51.100.7");
        assert_eq!(seen_as("127.0.0.1", "203.0.113.9, 198.51.100.7, 127.0.0.2"), "198.51.100.7");
        assert_eq!(seen_as("203.0.113.9", "198.51.100.7"), "203.0.113.9");
        assert_eq!(seen_as("127.0.0.1", "nonsense"), "127.0.0.1");
        assert_eq!(seen_as("127.0.0.1", "ñ, 198.51.100.7"), "198.51.100.7");
        assert_eq!(seen_as("127.0.0.1", "[2001:db8::7]:4000"), "2001:db8::7");
    }
}
