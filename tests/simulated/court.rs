//! Reading pong off an 80×24 ASCII screen, and playing it with fingers.

use std::time::Duration;

use arcade_client::{Event, Key, Stroke};
use arcade_protocol::games::pong::Pong;

use crate::arcade::Arcade;

/// As measured in xterm: one press, silence, and then repeats.
const REPEAT_DELAY: Duration = Duration::from_millis(660);
const REPEAT_EVERY: Duration = Duration::from_millis(40);

/// In columns and rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Court {
    pub(crate) ball: Option<(f32, f32)>,
    /// The middle of each paddle.
    pub(crate) paddles: [f32; 2],
}

impl Arcade {
    pub(crate) fn court(&mut self, client: usize) -> Court {
        let (screen, mut ball, mut paddles) = (self.look(client), None, [(0.0, 0.0); 2]);
        for (row, text) in (0u8..22).zip(screen.rows(0, 80)).skip(1) {
            ball = text.rfind('O').map(|column| (column as f32, row.into())).or(ball);
            for (column, _) in text.match_indices('#') {
                let (sum, count) = &mut paddles[usize::from(column >= 40)];
                (*sum, *count) = (*sum + f32::from(row), *count + 1.0);
            }
        }
        Court { ball, paddles: paddles.map(|(sum, count)| sum / count) }
    }

    /// What the server last said.
    pub(crate) fn truth(&self, client: usize) -> Pong {
        self.clients[client].snapshot.as_ref().unwrap().state.open().unwrap()
    }
}

/// A finger on the up or the down key.
pub(crate) struct Finger {
    client: usize,
    has_releases: bool,
    down: Option<Key>,
    next_repeat: Duration,
}

impl Finger {
    pub(crate) fn new(arcade: &mut Arcade, client: usize, has_releases: bool) -> Self {
        if has_releases {
            arcade.claim_releases(client);
        }
        Self { client, has_releases, down: None, next_repeat: Duration::ZERO }
    }

    /// Negative is up, and zero lets go.
    pub(crate) fn hold(&mut self, arcade: &mut Arcade, direction: i32) {
        let key = (direction != 0).then_some(if direction < 0 { Key::Up } else { Key::Down });
        let before = std::mem::replace(&mut self.down, key);
        if let Some(released) = before.filter(|_| before != key && self.has_releases) {
            arcade.event(self.client, Event::Key(released, Stroke::Release));
        }
        match key {
            Some(key) if before != Some(key) => {
                arcade.event(self.client, Event::Key(key, Stroke::Press));
                self.next_repeat = arcade.now + REPEAT_DELAY;
            }
            Some(key) if arcade.now >= self.next_repeat => {
                arcade.event(
                    self.client,
                    Event::Key(key, if self.has_releases { Stroke::Repeat } else { Stroke::Press }),
                );
                self.next_repeat += REPEAT_EVERY;
            }
            _ => {}
        }
    }
}
