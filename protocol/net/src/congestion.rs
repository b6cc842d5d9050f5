//! QUIC's usual congestion control, with a floor.
//!
//! Bad Wi-Fi loses packets however few are sent. Cubic takes that for congestion, and at 5% loss shrinks its
//! window to two packets, which would make inputs queue.

use std::any::Any;
use std::sync::Arc;
use std::time::Instant;

use iroh::endpoint::{Controller, ControllerFactory, RttEstimator};
use noq::congestion::CubicConfig;

/// The busiest game's snapshots for half a second.
const FLOOR_BYTES: u64 = 32 << 10;

pub(crate) struct FlooredCubic;

#[derive(Debug)]
struct Floored(Box<dyn Controller>);

impl ControllerFactory for FlooredCubic {
    fn build(self: Arc<Self>, now: Instant, mtu: u16) -> Box<dyn Controller> {
        Box::new(Floored(Arc::new(CubicConfig::default()).build(now, mtu)))
    }
}

impl Controller for Floored {
    fn window(&self) -> u64 {
        self.0.window().max(FLOOR_BYTES)
    }

    fn initial_window(&self) -> u64 {
        FLOOR_BYTES
    }

    fn on_ack(
        &mut self,
        now: Instant,
        sent: Instant,
        bytes: u64,
        packet: u64,
        is_idle: bool,
        rtt: &RttEstimator,
    ) {
        self.0.on_ack(now, sent, bytes, packet, is_idle, rtt);
    }

    fn on_congestion_event(
        &mut self,
        now: Instant,
        sent: Instant,
        persists: bool,
        is_ecn: bool,
        bytes: u64,
        packet: u64,
    ) {
        self.0.on_congestion_event(now, sent, persists, is_ecn, bytes, packet);
    }

    fn on_spurious_congestion_event(&mut self) {
        self.0.on_spurious_congestion_event();
    }

    fn on_mtu_update(&mut self, mtu: u16) {
        self.0.on_mtu_update(mtu);
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Self(self.0.clone_box()))
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}
