//! The game and the options of a room's next match.

use arcade_protocol::codec::Payload;
use arcade_protocol::{Code, Contest, Notice, Options, Rules, Setup, printable};

pub(crate) struct Plan {
    pub(crate) rules: &'static Rules,
    /// The options that were asked for, respelt.
    pub(super) given: Options,
    pub(super) setup: Setup,
    pub(super) contest: Contest,
    /// What people had built when the last server stopped, until the match is started again.
    pub(super) work: Option<Payload>,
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
        Ok(Self { rules, given, contest: (rules.info.contest)(setup.options()), setup, work: None, games })
    }

    pub(super) fn for_cup(&self, game: &Rules) -> Option<Self> {
        Self::new(self.games, game.info.name, &game.cup_round?.options.iter().copied().collect()).ok()
    }

    pub(super) fn has_game_of(&self, other: &Self) -> bool {
        self.rules.info.name == other.rules.info.name
    }
}
