//! What a client can do with each of the server's games.

use std::collections::BTreeMap;

use arcade_protocol::codec::Format;
use arcade_protocol::{Hello, Rules};

/// What a binary client that does not say otherwise can show, each at layout 1.
const FIRST_RELEASE_GAMES: [&str; 5] = ["pong", "maze", "shooter", "invaders", "life"];

#[derive(Clone, Debug, Default)]
pub(crate) struct Abilities {
    /// The games whose rules it can step.
    steps: Vec<&'static str>,
    cannot_show: Vec<&'static str>,
    has_declared: bool,
}

impl Abilities {
    pub(crate) fn from_hello(games: &[Rules], hello: &Hello, format: Format) -> Self {
        let steps = |game: &Rules| hello.rules.get(game.info.name) == Some(&game.info.rules);
        let is_first = |game: &Rules| game.info.layout == 1 && FIRST_RELEASE_GAMES.contains(&game.info.name);
        Self {
            steps: names(games, steps),
            cannot_show: names(games, |game| format == Format::Binary && !is_first(game)),
            has_declared: false,
        }
    }

    /// Takes the client's own word for what it can show.
    pub(crate) fn declare(&mut self, games: &[Rules], layouts: &BTreeMap<String, Vec<u16>>) {
        let shows =
            |game: &Rules| layouts.get(game.info.name).is_some_and(|all| all.contains(&game.info.layout));
        (self.cannot_show, self.has_declared) = (names(games, |game| !shows(game)), true);
    }

    /// Only such a client knows the kind of message that tells what others cannot show.
    pub(crate) fn has_declared(&self) -> bool {
        self.has_declared
    }

    pub(crate) fn can_step(&self, game: &Rules) -> bool {
        self.steps.contains(&game.info.name)
    }

    pub(crate) fn can_show(&self, game: &Rules) -> bool {
        !self.cannot_show.contains(&game.info.name)
    }

    pub(crate) fn cannot_show(&self) -> &[&'static str] {
        &self.cannot_show
    }
}

fn names(games: &[Rules], is_wanted: impl Fn(&Rules) -> bool) -> Vec<&'static str> {
    games.iter().filter(|game| is_wanted(game)).map(|game| game.info.name).collect()
}
