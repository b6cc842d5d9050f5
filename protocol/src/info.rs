//! What a game says about itself, and the setups that this allows.

use std::ops::RangeInclusive;

use crate::{Dice, Kind, Level, OptionError, OptionSpec, Options, Seat, Teams, printable};

/// What the server, the menus and the command line need to know about a game.
#[derive(Debug)]
pub struct Info {
    pub name: &'static str,
    /// Goes up when `step` changes. A client with other rules draws snapshots without predicting.
    pub rules: u16,
    /// Goes up, together with `rules`, when the encoding of the state or the bulk changes. The one before
    /// then goes into `Game::OLD_LAYOUTS`.
    pub layout: u16,
    pub seats: RangeInclusive<u8>,
    pub options: &'static [OptionSpec],
    pub contest: fn(&Options) -> Contest,
    /// Whether the game keeps ratings, as opposed to high scores.
    pub rated: bool,
}

/// How the seats of a match relate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    Versus,
    Together,
    /// Never ends by itself, and people may take an empty seat at any time.
    FreePlay,
}

impl Info {
    /// Whether `typed` is this game's name, as people type it.
    pub fn is_named(&self, typed: &str) -> bool {
        self.name.eq_ignore_ascii_case(typed.trim())
    }

    pub fn option(&self, name: &str) -> Option<&'static OptionSpec> {
        self.options.iter().find(|spec| spec.name.eq_ignore_ascii_case(name.trim()))
    }

    /// Checks and respells the options that are given, and adds none.
    pub fn check(&self, given: &Options) -> Result<Options, OptionError> {
        let check_one = |(name, value): (&str, &str)| {
            let spec = self.option(name).ok_or_else(|| OptionError::Unknown {
                game: self.name,
                option: printable(name),
                known: self.options.iter().map(|spec| spec.name).collect::<Vec<_>>().join(", "),
            })?;
            let tidied = spec.tidy(value).ok_or_else(|| OptionError::Value {
                option: spec.name,
                value: printable(value),
                allowed: spec.kind.to_string(),
            })?;
            Ok((spec.name, tidied))
        };
        given.iter().map(check_one).collect()
    }

    /// Checks the options that are given, and fills in the rest with their defaults.
    pub fn setup(&self, given: &Options) -> Result<Setup, OptionError> {
        let shared = self.options.iter().filter(|spec| !matches!(spec.kind, Kind::File));
        let mut options: Options = shared.map(|spec| (spec.name, spec.default)).collect();
        self.check(given)?.iter().for_each(|(name, value)| options.set(name, value));
        let is_on = |(name, value): &(&str, &str)| !self.option(name).is_some_and(|spec| spec.is_off(value));
        let options = options.iter().filter(is_on).collect();
        let setup = Setup { options, fixed_seats: *self.seats.start(), cup_points: Vec::new() };
        match (Teams::count_in(&setup.options), setup.seats()) {
            (Some(teams), seats) if setup.with_seats(seats).seats() != seats => {
                let allowed = Vec::from_iter(Teams::seat_counts(teams).map(|seats| seats.to_string()));
                Err(OptionError::Teams { teams, seats, allowed: allowed.join(", ") })
            }
            _ => Ok(setup),
        }
    }

    /// By name.
    pub fn twists(&self) -> &'static [&'static str] {
        match self.option("twist").map(|spec| &spec.kind) {
            Some(Kind::Choice([_none, _random, twists @ ..])) => twists,
            _ => &[],
        }
    }
}

/// A full, valid set of options for one game. Only `Info::setup` builds one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    options: Options,
    /// For a game with no `seats` option.
    fixed_seats: u8,
    /// By seat, for a round of a cup.
    pub cup_points: Vec<u32>,
}

impl Setup {
    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn text(&self, name: &str) -> &str {
        self.options.get(name).unwrap_or_default()
    }

    pub fn number(&self, name: &str) -> i32 {
        self.text(name).parse().unwrap_or_default()
    }

    pub fn seats(&self) -> usize {
        self.text("seats").parse().unwrap_or(self.fixed_seats.into())
    }

    /// The same options for a match with `seats` seats, if the game leaves that open. Teams may need more.
    pub fn with_seats(&self, seats: usize) -> Self {
        let mut setup = self.clone();
        if setup.options.get("seats").is_some() {
            let even = |teams| Teams::seat_counts(teams).find(|&even| even >= seats).unwrap_or(Seat::MAX);
            let seats = Teams::count_in(&self.options).map_or(seats, even);
            setup.options.set("seats", seats.clamp(self.fixed_seats.into(), Seat::MAX));
        }
        setup
    }

    /// With one of the game's twists in place of `random`.
    pub fn drawn(mut self, info: &Info, dice: &mut Dice) -> Self {
        if self.text("twist") == "random"
            && let Some(twist) = dice.shuffled(info.twists().to_vec()).pop()
        {
            self.options.set("twist", twist);
        }
        self
    }

    pub fn teams(&self) -> Teams {
        Teams::of(&self.options, self.seats())
    }

    /// Whether those who are behind get help.
    pub fn helps(&self) -> bool {
        self.text(OptionSpec::HELP.name) == "on"
    }

    /// Picks one of three values by the `speed` option.
    pub(crate) fn by_speed<T>(&self, slow: T, normal: T, fast: T) -> T {
        match self.text("speed") {
            "slow" => slow,
            "fast" => fast,
            _ => normal,
        }
    }

    pub fn level(&self) -> Level {
        match self.text("level") {
            "easy" => Level::Easy,
            "hard" => Level::Hard,
            _ => Level::Normal,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Game;
    use crate::games::bombs::Bombs;
    use crate::games::pong::Pong;

    fn check(name: &str, value: &str) -> String {
        match Pong::INFO.setup(&[(name, value)].into_iter().collect()) {
            Ok(setup) => setup.options().to_string(),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn values_are_read_as_people_type_them() {
        assert_eq!(check("Speed", " FAST "), "level=normal points=7 speed=fast");
        assert_eq!(check("points", "+03"), "level=normal points=3 speed=normal");
    }

    #[test]
    fn extras_that_are_off_are_left_out_and_teams_must_come_out_even() {
        let check = |given: &str| {
            let setup = Bombs::INFO.setup(&crate::Options::from_pairs(given));
            setup.map_or_else(|error| error.to_string(), |setup| setup.options().to_string())
        };
        assert_eq!(check("twist=None teams=none help=off"), "level=normal seats=6 seconds=90 speed=normal");
        assert_eq!(check("teams=2 seats=4"), "level=normal seats=4 seconds=90 speed=normal teams=2");
        assert_eq!(check("teams=2 seats=5"), "5 seats do not make 2 teams; seats can be 4, 6");
        assert_eq!(check("teams=3 seats=3"), "3 seats do not make 3 teams; seats can be 6");
        assert_eq!(check("teams=4"), "teams cannot be '4'; allowed: none, 2, 3");
        assert_eq!(
            check("twist=swarm"),
            "twist cannot be 'swarm'; allowed: none, random, inferno, hill, throw, remote"
        );
    }

    #[test]
    fn a_refusal_says_what_is_allowed() {
        assert_eq!(check("points", "22"), "points cannot be '22'; allowed: 1-21");
        assert_eq!(check("level", "\x1bodd"), "level cannot be 'odd'; allowed: easy, normal, hard");
        assert_eq!(check("balls", "2"), "pong has no option 'balls'; its options are points, speed, level");
    }
}
