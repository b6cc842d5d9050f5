//! The game and the options of a room's next match.

use arcade_protocol::codec::Payload;
use arcade_protocol::evening::Candidate;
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

    /// Its bots are as good as this plan's. `None` for a game that is in no cup.
    pub(super) fn for_cup(&self, Candidate { game, twist, teams, .. }: &Candidate) -> Option<Self> {
        let rules = self.games.iter().find(|rules| rules.info.name == game)?;
        let mut options: Options = rules.cup_round?.options.iter().copied().collect();
        options.set("level", self.setup.options().get("level").unwrap_or("normal"));
        twist.iter().for_each(|twist| options.set("twist", twist));
        teams.iter().for_each(|teams| options.set("teams", teams));
        rules.info.option("help").iter().for_each(|help| options.set(help.name, "on"));
        Self::new(self.games, game, &options).ok()
    }

    /// The same game, with as many seats and as good bots, and none of what a cup had added.
    pub(super) fn after_cup(&self) -> Option<Self> {
        let level = self.setup.options().iter().filter(|(name, _)| *name == "level").collect();
        let plain = Self::new(self.games, self.rules.info.name, &level).ok()?;
        Some(Self { setup: plain.setup.with_seats(self.setup.seats()), ..plain })
    }

    /// For a tournament, whose matches are between two.
    pub(super) fn drop_teams(&mut self) -> Result<(), Notice> {
        let mut options = self.setup.options().clone();
        if options.remove("teams").is_some() {
            *self = Self::new(self.games, self.rules.info.name, &options)?;
        }
        Ok(())
    }

    pub(super) fn has_game_of(&self, other: &Self) -> bool {
        self.rules.info.name == other.rules.info.name
    }
}
