//! The game and the options of a room's next match.

use arcade_protocol::{Code, Contest, Notice, Options, Rules, Setup, printable};

pub(crate) struct Plan {
    pub(crate) rules: &'static Rules,
    pub(super) setup: Setup,
    /// Every game that the server has.
    games: &'static [Rules],
}

impl Plan {
    pub(crate) fn new(games: &'static [Rules], game: &str, options: &Options) -> Result<Self, Notice> {
        let known = || games.iter().map(|rules| rules.info.name).collect::<Vec<_>>().join(", ");
        let unknown = || Code::UnknownGame.with("game", printable(game)).with("known", known());
        let rules = games.iter().find(|rules| rules.info.is_named(game)).ok_or_else(unknown)?;
        Ok(Self { rules, setup: rules.info.setup(options)?, games })
    }

    pub(super) fn changed_to(&self, game: &str, options: &Options) -> Result<Self, Notice> {
        Self::new(self.games, game, options)
    }

    pub(super) fn contest(&self) -> Contest {
        (self.rules.info.contest)(self.setup.options())
    }
}
