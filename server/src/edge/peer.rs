//! What is known of a connection before its first request.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use arcade_net::quic;

use crate::Config;

pub(super) struct Peer {
    pub(super) address: IpAddr,
    pub(super) way: Way,
    pub(super) encrypted: bool,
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
}

impl Peer {
    /// An address that a relay has passed on is from its network and not ours, so it earns no trust.
    fn own_address(&self) -> Option<IpAddr> {
        (!self.is_by_relay()).then_some(self.address)
    }

    pub(super) fn is_by_relay(&self) -> bool {
        !matches!(self.way, Way::Port { .. })
    }

    pub(super) fn is_proxy(&self, config: &Config) -> bool {
        self.own_address().is_some_and(|address| is_proxy(config, address))
    }

    pub(super) fn is_this_machine(&self) -> bool {
        self.own_address().is_some_and(|address| address.is_loopback())
    }
}

pub(super) fn is_proxy(config: &Config, address: IpAddr) -> bool {
    config.proxies.iter().any(|network| network.contains(&address.to_canonical()))
}
