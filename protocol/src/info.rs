//! What a game says about itself, and the setups that this allows.

use std::ops::RangeInclusive;

use crate::{Kind, Level, OptionError, OptionSpec, Options, Seat, printable};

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
        Ok(Setup { options, fixed_seats: *self.seats.start() })
    }
}

/// A full, valid set of options for one game. Only `Info::setup` builds one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    options: Options,
    /// For a game with no `seats` option.
    fixed_seats: u8,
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

    /// The same options for a match with `seats` seats, if the game leaves that open.
    pub fn with_seats(&self, seats: usize) -> Self {
        let mut setup = self.clone();
        if setup.options.get("seats").is_some() {
            setup.options.set("seats", seats.clamp(self.fixed_seats.into(), Seat::MAX));
        }
        setup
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
    fn a_refusal_says_what_is_allowed() {
        assert_eq!(check("points", "22"), "points cannot be '22'; allowed: 1-21");
        assert_eq!(check("level", "\x1bodd"), "level cannot be 'odd'; allowed: easy, normal, hard");
        assert_eq!(check("balls", "2"), "pong has no option 'balls'; its options are points, speed, level");
    }
}
