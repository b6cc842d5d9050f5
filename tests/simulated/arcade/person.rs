//! What someone at a client's terminal does and sees.

use std::time::Duration;

use arcade_client::{Event, Key, Stroke};
use arcade_protocol::{Buttons, TICK};
use ratatui::layout::Size;

use super::{Arcade, SECOND};

const KEYS: [(Buttons, Key); 5] = [
    (Buttons::UP, Key::Up),
    (Buttons::DOWN, Key::Down),
    (Buttons::LEFT, Key::Left),
    (Buttons::RIGHT, Key::Right),
    (Buttons::FIRE, Key::Char(' ')),
];

impl Arcade {
    pub(crate) fn resize(&mut self, client: usize, width: u16, height: u16) {
        // The emulator itself needs two rows and two columns.
        self.clients[client].terminal.screen_mut().set_size(height.max(2), width.max(2));
        self.event(client, Event::Resize(Size::new(width, height)));
    }

    /// Presses each of `keys`, such as `down enter t`, and leaves time for the server to answer.
    pub(crate) fn press(&mut self, client: usize, keys: &str) {
        for name in keys.split_whitespace() {
            self.event(client, Event::Key(Key::named(name).unwrap(), Stroke::Press));
            self.run(self.clients[client].route.round_trip() + 6 * TICK);
        }
    }

    /// On a terminal that reports releases, changes the keys that are down.
    pub(crate) fn hold(&mut self, client: usize, before: Buttons, now: Buttons) {
        for (button, key) in KEYS.into_iter().filter(|&(button, _)| now.has(button) != before.has(button)) {
            self.event(
                client,
                Event::Key(key, if now.has(button) { Stroke::Press } else { Stroke::Release }),
            );
        }
    }

    /// Goes down a menu to the item that starts with `label`.
    #[track_caller]
    pub(crate) fn go_to(&mut self, client: usize, label: &str) {
        let focused = format!("▸ {label}");
        (0..60).find(|_| self.text(client).contains(&focused) || (self.press(client, "down"), false).1);
        self.assert_shows(client, &focused);
    }

    #[track_caller]
    pub(crate) fn choose(&mut self, client: usize, label: &str) {
        self.go_to(client, label);
        self.press(client, "enter");
    }

    pub(crate) fn paste(&mut self, client: usize, text: &str) {
        self.event(client, Event::Paste(text.into()));
    }

    pub(crate) fn look(&mut self, client: usize) -> &vt100::Screen {
        let client = &mut self.clients[client];
        client.written = client.peripherals.draw(&mut client.app);
        client.terminal.process(client.written.as_bytes());
        client.terminal.screen()
    }

    pub(crate) fn text(&mut self, client: usize) -> String {
        let screen = self.look(client);
        screen.rows(0, screen.size().1).map(|row| row + "\n").collect()
    }

    #[track_caller]
    pub(crate) fn assert_shows(&mut self, client: usize, wanted: &str) {
        let text = self.text(client);
        assert!(text.contains(wanted), "no {wanted:?} on:\n{text}");
    }

    /// Returns how long it took.
    #[track_caller]
    pub(crate) fn wait_to_show(&mut self, client: usize, wanted: &str, seconds: u32) -> Duration {
        let start = self.now;
        while !self.text(client).contains(wanted) && self.now - start < seconds * SECOND {
            self.run(SECOND / 10);
        }
        self.assert_shows(client, wanted);
        self.now - start
    }
}
