//! The core, with a folder for its replays and terminal bytes for its frames.

use std::time::Duration;

use arcade_client_core::events::{Effect, Event};
use arcade_client_core::{Display, Frame};
use arcade_protocol::{Tick, World};
use data_encoding::BASE64;

use crate::disk::ReplayWriter;
use crate::launch::Launch;

/// A driver calls `handle` for each event, then `advance`, then drains `poll_effect`, and then `draw`.
pub struct App {
    core: arcade_client_core::App,
    now: Duration,
    replays: Option<ReplayWriter>,
    frame: Frame,
    display: Display,
    /// For the clipboard, with the next frame.
    copied: Option<String>,
}

impl App {
    pub fn new(launch: Launch) -> Self {
        Self {
            now: Duration::ZERO,
            replays: launch.files.clone().map(ReplayWriter::new),
            frame: Frame::default(),
            display: Display::default(),
            copied: None,
            core: arcade_client_core::App::new(launch.for_core()),
        }
    }

    /// `now` counts from any moment before the first call, and never goes back.
    pub fn handle(&mut self, now: Duration, event: Event) {
        self.now = now;
        self.core.handle(now, event);
    }

    /// Does whatever is due. Called after each batch of events, and at the deadline.
    pub fn advance(&mut self, now: Duration) {
        self.now = now;
        self.core.advance(now);
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.core.deadline()
    }

    pub fn sight(&self) -> Option<(Tick, &dyn World, &dyn World)> {
        self.core.sight()
    }

    /// Also writes whatever is ready of the replay.
    pub fn poll_effect(&mut self) -> Option<Effect> {
        loop {
            let write = match self.core.poll_effect()? {
                Effect::Replay(write) => write,
                Effect::Copy(text) => {
                    self.copied = Some(text);
                    continue;
                }
                effect => return Some(effect),
            };
            if let Some(outcome) = self.replays.as_mut().and_then(|replays| replays.carry_out(write)) {
                self.core.handle(self.now, Event::Replay(outcome));
            }
        }
    }

    /// What to write to the terminal, which is nothing if nothing has changed. Each result builds on the
    /// last, so a driver that is backed up must skip the call rather than drop what it returns.
    pub fn draw(&mut self) -> String {
        let bytes =
            if self.core.draw(&mut self.frame) { self.display.show(&mut self.frame) } else { String::new() };
        let copy =
            self.copied.take().map(|text| format!("\x1b]52;c;{}\x1b\\", BASE64.encode(text.as_bytes())));
        bytes + &copy.unwrap_or_default() + if self.core.take_bell() { "\x07" } else { "" }
    }
}

/// A closed terminal or a signal does not cost a replay its last seconds.
impl Drop for App {
    fn drop(&mut self) {
        self.core.close();
        while self.poll_effect().is_some() {}
    }
}
