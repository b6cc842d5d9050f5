//! The keys that were meant for a match that has just ended.

use std::time::Duration;

use crate::context::Context;
use crate::description::{Description, Kind};
use crate::events::Key;
use crate::session::Party;

/// They do nothing until they have been left alone this long. It is more than the silence between a key's press and
/// its first repeat.
const SETTLE_TIME: Duration = Duration::from_millis(700);
/// Life's own, which between matches would start a cup or open the server to the internet.
const ALSO_IN_GAMES: [Key; 2] = [Key::Char('c'), Key::Char('i')];

#[derive(Default)]
pub(super) struct Settling {
    until: Duration,
}

impl Settling {
    /// For a screen that has just come.
    pub(super) fn new(screen: &Description, context: &Context) -> Self {
        let has_played = screen.kind == Kind::Stage && context.party().is_some_and(Party::has_had_seat);
        Self { until: if has_played { context.now + SETTLE_TIME } else { Duration::ZERO } }
    }

    pub(super) fn swallows(&mut self, key: Key, context: &Context) -> bool {
        let is_stray =
            context.now < self.until && (context.control(key).is_some() || ALSO_IN_GAMES.contains(&key));
        if is_stray {
            self.until = context.now + SETTLE_TIME;
        }
        is_stray
    }
}
