//! Figures for `/metrics`. Private rooms count like the rest, and no figure names a room or an address.

use std::sync::atomic::AtomicU64;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use crate::port::http::open_metrics;

const LATE_MS: [f64; 14] = [0.25, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 7.5, 10.0, 17.0, 50.0, 200.0];

pub(crate) struct Metrics {
    registry: Registry,
    pub(crate) connections: Gauge,
    paths: Family<[(&'static str, &'static str); 1], Gauge>,
    pub(crate) rooms: Gauge,
    pub(crate) private_rooms: Gauge,
    pub(crate) matches: Gauge,
    pub(crate) snapshots: Counter,
    pub(crate) inputs: Counter,
    pub(crate) late_inputs: Counter,
    pub(crate) datagrams: Counter,
    pub(crate) silences: Counter,
    turned_away: Family<[(&'static str, String); 1], Counter>,
    pub(crate) panics: Counter,
    pub(crate) tick_late: Histogram,
    pub(crate) work: Counter<f64, AtomicU64>,
    pub(crate) put_off: Counter,
    pub(crate) busiest: Gauge<f64, AtomicU64>,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        let mut metrics = Self {
            registry: Registry::with_prefix("arcade"),
            connections: Gauge::default(),
            paths: Family::default(),
            rooms: Gauge::default(),
            private_rooms: Gauge::default(),
            matches: Gauge::default(),
            snapshots: Counter::default(),
            inputs: Counter::default(),
            late_inputs: Counter::default(),
            datagrams: Counter::default(),
            silences: Counter::default(),
            turned_away: Family::default(),
            panics: Counter::default(),
            tick_late: Histogram::new(LATE_MS.map(|ms| ms / 1000.0)),
            work: Counter::default(),
            put_off: Counter::default(),
            busiest: Gauge::default(),
        };
        let registry = &mut metrics.registry;
        registry.register("connections", "Open game connections", metrics.connections.clone());
        registry.register("paths", "Connections, by what carries their play", metrics.paths.clone());
        registry.register("rooms", "Rooms", metrics.rooms.clone());
        registry.register("private_rooms", "Rooms that are private", metrics.private_rooms.clone());
        registry.register("matches", "Rooms with a match under way", metrics.matches.clone());
        registry.register("snapshots", "Snapshots sent", metrics.snapshots.clone());
        registry.register("inputs", "Inputs taken", metrics.inputs.clone());
        registry.register("late_inputs", "Inputs that came after their tick", metrics.late_inputs.clone());
        registry.register("datagrams", "Datagrams taken", metrics.datagrams.clone());
        registry.register("silences", "Times that someone in a room fell silent", metrics.silences.clone());
        registry.register("turned_away", "Connections refused or ended", metrics.turned_away.clone());
        registry.register("room_panics", "Rooms closed by a bug", metrics.panics.clone());
        registry.register("tick_late_seconds", "How late each tick ran", metrics.tick_late.clone());
        registry.register("work_seconds", "Work charged to callers", metrics.work.clone());
        registry.register(
            "put_off",
            "Work that had to wait for its address's share",
            metrics.put_off.clone(),
        );
        registry.register("busiest_address_ratio", "Its part of the core, lately", metrics.busiest.clone());
        metrics
    }

    pub(crate) fn count_refusal(&self, why: impl ToString) {
        self.turned_away.get_or_create(&[("why", why.to_string())]).inc();
    }

    /// The rest of `connections` have only their WebSocket.
    pub(crate) fn count_paths(&self, with_datagrams: &[(&'static str, usize)]) {
        let mut rest = self.connections.get();
        for &(carrier, count) in with_datagrams {
            self.paths.get_or_create(&[("by", carrier)]).set(count as i64);
            rest -= count as i64;
        }
        self.paths.get_or_create(&[("by", "websocket")]).set(rest);
    }

    pub(crate) fn text(&self) -> String {
        open_metrics(&self.registry)
    }
}
