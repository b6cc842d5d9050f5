//! What the app puts out that needs no waiting: its screen, clipboard and bell as terminal bytes, and its replays.

use std::time::Duration;

use arcade_client_core::events::{Effect, Event};
use arcade_client_core::{Display, Frame, Launch, Tui};
use data_encoding::BASE64;

use crate::disk::ReplayWriter;

pub struct Peripherals {
    replays: Option<ReplayWriter>,
    frame: Frame,
    display: Display,
    /// For the clipboard, with the next frame.
    copied: Option<String>,
}

impl Peripherals {
    pub fn new(launch: &Launch) -> Self {
        let replays = launch.storage.as_deref().map(ReplayWriter::new);
        Self { replays, frame: Frame::default(), display: Display::default(), copied: None }
    }

    /// Carries out `Effect::Replay` and `Effect::Copy`, and gives the next of any other kind.
    pub fn poll_effect(&mut self, app: &mut Tui, now: Duration) -> Option<Effect> {
        loop {
            match app.poll_effect()? {
                Effect::Replay(write) => {
                    if let Some(outcome) = self.replays.as_mut().and_then(|replays| replays.carry_out(write))
                    {
                        app.handle(now, Event::Replay(outcome));
                    }
                }
                Effect::Copy(text) => self.copied = Some(text),
                effect => return Some(effect),
            }
        }
    }

    /// What to write to the terminal, which is nothing if nothing has changed. Each result builds on the
    /// last, so a driver that is backed up must skip the call rather than drop what it returns.
    pub fn draw(&mut self, app: &mut Tui) -> String {
        let bytes =
            if app.draw(&mut self.frame) { self.display.show(&mut self.frame) } else { String::new() };
        let copy =
            self.copied.take().map(|text| format!("\x1b]52;c;{}\x1b\\", BASE64.encode(text.as_bytes())));
        bytes + &copy.unwrap_or_default() + if app.take_bell() { "\x07" } else { "" }
    }

    /// So that a closed terminal or a signal does not cost a replay its last seconds.
    pub fn close(&mut self, app: &mut Tui, now: Duration) {
        app.close();
        while self.poll_effect(app, now).is_some() {}
    }
}
