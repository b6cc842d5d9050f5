//! The game and the options of a room's next match.

use arcade_protocol::{Code, Contest, Notice, Options, Rules, Setup, printable};

pub(crate) struct Plan {
    pub(crate) rules: &'static Rules,
    /// The options that were asked for, respelt.
    pub(super) given: Options,
    pub(super) setup: Setup,
    pub(super) contest: Contest,
    /// Every game that the server has.
    pub(super) games: &'static [Rules],
}

impl Plan {
    /// Runs the game's code. Nothing else about a plan does.
    pub(crate) fn new(games: &'static [Rules], game: &str, options: &Options) -> Result<Self, Notice> {
        let known = || games.iter().map(|rules| rules.info.name).collect::<Vec<_>>().join(", ");
        let unknown = || Code::UnknownGame.with("game", printable(game)).with("known", known());
        let rules = games.iter().find(|rules| rules.info.is_named(game)).ok_or_else(unknown)?;
        let (given, setup) = (rules.info.check(options)?, rules.info.setup(options)?);
        Ok(Self { rules, given, contest: (rules.info.contest)(setup.options()), setup, games })
    }

    pub(super) fn for_cup(&self, game: &Rules) -> Option<Self> {
        self.changed_to(game.info.name, &game.cup_round?.options.iter().copied().collect()).ok()
    }

    pub(super) fn changed_to(&self, game: &str, options: &Options) -> Result<Self, Notice> {
        Self::new(self.games, game, options)
    }
}
