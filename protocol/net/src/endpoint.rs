//! An iroh endpoint that contacts its relays and its peers, and nothing else.

use std::net::Ipv4Addr;
use std::sync::Arc;

use arcade_protocol::Authority;
use arcade_protocol::relay::{REGIONS, RelayFault};
use hyper_util::client::proxy::matcher::Matcher;
use iroh::defaults::prod;
use iroh::endpoint::{PortmapperConfig, QuicTransportConfig, presets};
use iroh::{Endpoint, NetReportConfig, RelayConfig, RelayMode, SecretKey, Watcher};
use iroh_relay::RelayQuicConfig;
use iroh_relay::tls::CaTlsConfig;
use url::Url;

use crate::congestion::FlooredCubic;
use crate::resolver;
use crate::tls::Accepting;

pub(crate) const ALPN: &[u8] = b"arcade/1";
/// Keeps little waiting for a peer that is not reading, where it could only go stale.
const STREAM_BYTES: u32 = 128 << 10;
const DATAGRAM_BYTES: usize = 32 << 10;

#[derive(Clone)]
pub(crate) struct Relays {
    /// Each with what an invite calls it.
    pub(crate) named: Vec<(String, RelayConfig)>,
    pub(crate) trust: CaTlsConfig,
    pub(crate) is_loopback: bool,
    pub(crate) proxy: Option<Url>,
}

impl Relays {
    pub(crate) fn public() -> Self {
        let configs = [
            prod::default_eu_relay(),
            prod::default_ap_relay(),
            prod::default_na_east_relay(),
            prod::default_na_west_relay(),
        ];
        let trust = CaTlsConfig::embedded().with_extra_roots(rustls_native_certs::load_native_certs().certs);
        let proxy = https_proxy(&configs[0].url);
        let named = REGIONS.map(String::from).into_iter().zip(configs).collect();
        Self { named, trust, is_loopback: false, proxy }
    }

    /// The one in `region`, or all of them if that names none.
    pub(crate) fn only(&self, region: Option<&str>) -> Self {
        let found = self.named.iter().find(|(name, _)| Some(name.as_str()) == region);
        Self { named: found.map_or_else(|| self.named.clone(), |it| vec![it.clone()]), ..self.clone() }
    }

    pub(crate) fn configs(&self) -> impl Iterator<Item = &RelayConfig> {
        self.named.iter().map(|(_, config)| config)
    }

    /// It tells callers their public address on the UDP port with its TCP port's number.
    pub(crate) fn own(at: &Authority, token: String, accepting: Accepting) -> Result<Self, RelayFault> {
        let url = format!("https://{at}").parse().map_err(|_| RelayFault::Unreachable)?;
        let config = RelayConfig::new(url, Some(RelayQuicConfig::new(at.port))).with_auth_token(token);
        Ok(Self {
            named: vec![(at.host.clone(), config)],
            trust: CaTlsConfig::custom_server_cert_verifier(Arc::new(move |_| Ok(Arc::new(accepting)))),
            is_loopback: at.is_loopback(),
            proxy: None,
        })
    }
}

/// Only an endpoint that is given a key takes calls.
pub(crate) async fn bind(relays: &Relays, key: Option<SecretKey>) -> Result<Endpoint, RelayFault> {
    let mut probes = NetReportConfig::default();
    probes.captive_portal_check = false;
    let transport = QuicTransportConfig::builder()
        .max_concurrent_bidi_streams(u8::from(key.is_some()).into())
        .max_concurrent_uni_streams(0u8.into())
        .stream_receive_window(STREAM_BYTES.into())
        .send_window(STREAM_BYTES.into())
        .datagram_receive_buffer_size(Some(DATAGRAM_BYTES))
        .datagram_send_buffer_size(DATAGRAM_BYTES)
        .congestion_controller_factory(Arc::new(FlooredCubic));
    // Even the minimal preset would ask the router for a port, fetch a web page, and use public name servers.
    let mut builder = Endpoint::builder(presets::Minimal)
        .relay_mode(RelayMode::Custom(relays.configs().cloned().collect()))
        .portmapper_config(PortmapperConfig::Disabled)
        .net_report_config(probes)
        .dns_resolver(resolver::system())
        .ca_tls_config(relays.trust.clone())
        .transport_config(transport.build());
    if let Some(proxy) = &relays.proxy {
        builder = builder.proxy_url(proxy.clone());
    }
    if let Some(key) = key {
        builder = builder.secret_key(key).alpns(vec![ALPN.to_vec()]);
    }
    // Everyone who can reach such a relay is on this machine.
    if relays.is_loopback {
        let loopback = builder.clear_ip_transports().bind_addr((Ipv4Addr::LOCALHOST, 0));
        builder = loopback.map_err(|_| RelayFault::Unreachable)?;
    }
    builder.bind().await.map_err(|_| RelayFault::Unreachable)
}

/// iroh's own reading of the environment would prefer `HTTP_PROXY`, and pass over `NO_PROXY`.
fn https_proxy(to: &Url) -> Option<Url> {
    let given = ["HTTPS_PROXY", "https_proxy"].into_iter().find_map(|name| std::env::var(name).ok())?;
    Matcher::from_env().intercept(&to.as_str().parse().ok()?)?;
    if given.contains("://") { given } else { format!("http://{given}") }.parse().ok()
}

pub(crate) fn has_relay(endpoint: &Endpoint) -> bool {
    endpoint.home_relay_status().get().iter().any(|relay| relay.is_connected())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Invites that people have kept hold these short names.
    #[test]
    fn each_region_names_its_own_public_relay() {
        let hosts = |region| {
            let host = |config: &RelayConfig| config.url.host_str().unwrap().to_owned();
            Vec::from_iter(Relays::public().only(region).configs().map(host))
        };
        for (region, start) in [("eu", "euc1"), ("ap", "aps1"), ("use", "use1"), ("usw", "usw1")] {
            assert_eq!(hosts(Some(region)), [format!("{start}-1.relay.n0.iroh.link.")]);
        }
        assert_eq!(hosts(None).len(), prod::default_relay_map().len());
    }
}
