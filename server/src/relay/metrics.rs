//! Figures for a relay's `/metrics`. None names a host or an address.

use std::sync::Arc;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;

#[derive(Default)]
pub(super) struct Metrics {
    registry: Registry,
    hosts: Gauge,
    connections: Gauge,
    refused: Family<[(&'static str, String); 1], Counter>,
    pub(super) guests: Counter,
    pub(super) calls: Counter,
    pub(super) bytes: Counter,
    pub(super) stun_answers: Counter,
    /// iroh wants somewhere to count, and nothing reads it.
    pub(super) of_iroh: Arc<iroh_relay::server::Metrics>,
}

impl Metrics {
    pub(super) fn new() -> Self {
        let mut metrics = Self { registry: Registry::with_prefix("arcade_relay"), ..Self::default() };
        let registry = &mut metrics.registry;
        registry.register("hosts", "Hosts that are here", metrics.hosts.clone());
        registry.register("connections", "Open connections, lent ports' too", metrics.connections.clone());
        registry.register("refused", "Connections refused", metrics.refused.clone());
        registry.register("guests", "Guests who came by a host's key", metrics.guests.clone());
        registry.register("calls", "Guests who came by a lent port", metrics.calls.clone());
        registry.register("bytes", "Bytes taken in to be passed on", metrics.bytes.clone());
        registry.register("stun_answers", "Callers told their address by STUN", metrics.stun_answers.clone());
        metrics
    }

    pub(super) fn refuse(&self, why: &str) {
        self.refused.get_or_create(&[("why", why.to_owned())]).inc();
    }

    pub(super) fn text(&self, hosts: usize, connections: u32) -> String {
        self.hosts.set(hosts as i64);
        self.connections.set(connections.into());
        crate::port::http::open_metrics(&self.registry)
    }
}
