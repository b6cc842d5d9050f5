//! A game's options, declared once as data. `--set`, the menus, validation and help all read the table.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};

#[derive(Debug)]
pub struct OptionSpec {
    pub name: &'static str,
    pub default: &'static str,
    pub kind: Kind,
}

#[derive(Debug)]
pub enum Kind {
    /// A whole number. Menus move it by `step`.
    Number {
        min: i32,
        max: i32,
        step: i32,
    },
    Choice(&'static [&'static str]),
    /// Anything that `tidy` accepts and respells. Menus offer `examples`.
    Text {
        allowed: &'static str,
        examples: &'static [&'static str],
        tidy: fn(&str) -> Option<String>,
    },
    /// A path that the client reads. It never reaches the server.
    File,
}

impl OptionSpec {
    pub(crate) const SPEED: Self =
        Self { name: "speed", default: "normal", kind: Kind::Choice(&["slow", "normal", "fast"]) };
    pub(crate) const LEVEL: Self =
        Self { name: "level", default: "normal", kind: Kind::Choice(&["easy", "normal", "hard"]) };
    pub(crate) const SEATS: Self = Self::number("seats", "4", 1, 6);

    pub(crate) const TEAMS: Self = Self::extra("teams", &["none", "2", "3"]);
    pub(crate) const HELP: Self = Self::extra("help", &["off", "on"]);

    /// Off unless it is asked for. The first choice says so.
    pub(crate) const fn extra(name: &'static str, choices: &'static [&'static str]) -> Self {
        Self { name, default: choices[0], kind: Kind::Choice(choices) }
    }

    /// An extra that is off is left out of a match's options, so a plain match is one table of high scores.
    pub fn is_off(&self, value: &str) -> bool {
        value == self.default && ["none", "off"].contains(&value)
    }

    pub const fn number(name: &'static str, default: &'static str, min: i32, max: i32) -> Self {
        Self { name, default, kind: Kind::Number { min, max, step: 1 } }
    }

    /// The usual spelling of `value`, if it is allowed.
    pub(crate) fn tidy(&self, value: &str) -> Option<String> {
        let value = value.trim();
        match self.kind {
            Kind::Number { min, max, .. } => {
                value.parse::<i32>().ok().filter(|number| (min..=max).contains(number)).map(|n| n.to_string())
            }
            Kind::Choice(choices) => {
                choices.iter().find(|c| c.eq_ignore_ascii_case(value)).map(|c| c.to_string())
            }
            Kind::Text { tidy, .. } => tidy(value),
            Kind::File => None,
        }
    }
}

impl fmt::Display for Kind {
    /// The allowed values, in a form that needs no translation.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number { min, max, .. } => write!(f, "{min}-{max}"),
            Self::Choice(choices) => f.write_str(&choices.join(", ")),
            Self::Text { allowed, .. } => f.write_str(allowed),
            Self::File => f.write_str("PATH"),
        }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    #[error("{game} has no option '{option}'; its options are {known}")]
    Unknown { game: &'static str, option: String, known: String },
    #[error("{option} cannot be '{value}'; allowed: {allowed}")]
    Value { option: &'static str, value: String, allowed: String },
    #[error("{seats} seats do not make {teams} teams; seats can be {allowed}")]
    Teams { teams: usize, seats: usize, allowed: String },
}

/// Option values by name, as people type them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Options(BTreeMap<String, String>);

impl Options {
    /// The reverse of `Display`, for values with no spaces.
    pub fn from_pairs(text: &str) -> Self {
        text.split_whitespace().filter_map(|pair| pair.split_once('=')).collect()
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.0.insert(name.to_owned(), value.to_string());
    }

    pub fn remove(&mut self, name: &str) -> Option<String> {
        self.0.remove(name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

impl<N: ToString, V: ToString> FromIterator<(N, V)> for Options {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(name, value)| (name.to_string(), value.to_string())).collect())
    }
}

impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs: Vec<_> = self.iter().map(|(name, value)| format!("{name}={value}")).collect();
        f.write_str(&pairs.join(" "))
    }
}

impl<'de> Deserialize<'de> for Options {
    /// JSON may spell a value `3` as well as `"3"`.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return BTreeMap::deserialize(deserializer).map(Self);
        }
        let values = BTreeMap::<String, serde_json::Value>::deserialize(deserializer)?;
        let spell =
            |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        Ok(values.iter().map(|(name, value)| (name, spell(value))).collect())
    }
}
