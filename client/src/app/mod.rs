//! The client as plain state: it is handed events and the time, and hands back effects and frames.

mod port;

use std::time::Duration;

pub use self::port::{Effect, Event, Goal, Launch, Place};

pub struct App;

impl App {
    pub fn new(_launch: Launch) -> Self {
        Self
    }

    /// `now` counts from any moment before the first call, and never goes back.
    pub fn handle(&mut self, _now: Duration, _event: Event) {}

    /// Does whatever is due. Called after each batch of events, and at the deadline.
    pub fn advance(&mut self, _now: Duration) {}

    pub fn deadline(&self) -> Option<Duration> {
        None
    }

    pub fn poll_effect(&mut self) -> Option<Effect> {
        None
    }

    /// What to write to the terminal, which is nothing if nothing has changed. Each result builds on the
    /// last, so a driver that is backed up must skip the call rather than drop what it returns.
    pub fn draw(&mut self) -> String {
        String::new()
    }
}
