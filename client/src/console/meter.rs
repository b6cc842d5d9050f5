//! A guest's input is paid for in time, at prices that only a flood notices, since each piece may cost a frame.

use std::time::Duration;

use arcade_client_core::events::Event;

const EVENT_PRICE: Duration = Duration::from_millis(1);
/// These cost a whole screen.
const REPAINT_PRICE: Duration = Duration::from_millis(16);
const CREDIT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Meter {
    paid_until: Duration,
}

impl Meter {
    /// When the next event may be had.
    pub(super) fn due(&self) -> Duration {
        self.paid_until.saturating_sub(CREDIT)
    }

    pub(super) fn charge(&mut self, now: Duration, event: &Event) {
        let price = match event {
            Event::Burst(text) => EVENT_PRICE * text.len() as u32,
            _ if event.repaints() => REPAINT_PRICE,
            _ => EVENT_PRICE,
        };
        self.paid_until = self.paid_until.max(now) + price;
    }
}
