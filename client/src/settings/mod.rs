//! The user's settings. One table gives each its key, default and allowed values.

mod file;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use arcade_protocol::{Name, printable};

pub use self::file::Problem;
use crate::bindings::{Bindings, CONTROLS};
use crate::keys::Key;
use crate::paint::Rgb;

pub(crate) struct Spec {
    pub(crate) key: &'static str,
    pub(crate) default: &'static str,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Empty for the login name.
    Name,
    Choice(&'static [&'static str]),
    Switch,
    Number {
        max: u8,
        step: u8,
    },
    /// A colour or a picture's path. Empty for the theme's own.
    Skin,
    Color,
    Key,
}

const fn spec(key: &'static str, default: &'static str, kind: Kind) -> Spec {
    Spec { key, default, kind }
}

pub(crate) const SPECS: &[Spec] = &[
    spec("name", "", Kind::Name),
    spec("language", "auto", Kind::Choice(&["auto", "en", "es", "ca", "pt"])),
    spec("speed", "normal", Kind::Choice(&["slow", "normal", "fast"])),
    spec("level", "normal", Kind::Choice(&["easy", "normal", "hard"])),
    spec("players", "1", Kind::Number { max: 2, step: 1 }),
    spec("steer", "false", Kind::Switch),
    spec("mouse", "true", Kind::Switch),
    spec("theme", "neon", Kind::Choice(&["neon", "amber", "light", "colorblind"])),
    spec("colors", "auto", Kind::Choice(&["auto", "full", "256", "16", "none"])),
    spec("ascii", "false", Kind::Switch),
    spec("sound", "true", Kind::Switch),
    spec("music", "true", Kind::Switch),
    spec("volume", "70", Kind::Number { max: 100, step: 10 }),
    spec("looks.background", "", Kind::Skin),
    spec("looks.paddle", "", Kind::Skin),
    spec("looks.ball", "", Kind::Skin),
    spec("looks.transparent", "", Kind::Color),
    spec("keys.player1.up", "w", Kind::Key),
    spec("keys.player1.left", "a", Kind::Key),
    spec("keys.player1.down", "s", Kind::Key),
    spec("keys.player1.right", "d", Kind::Key),
    spec("keys.player1.fire", "space", Kind::Key),
    spec("keys.player1.stop", "x", Kind::Key),
    spec("keys.player2.up", "up", Kind::Key),
    spec("keys.player2.left", "left", Kind::Key),
    spec("keys.player2.down", "down", Kind::Key),
    spec("keys.player2.right", "right", Kind::Key),
    spec("keys.player2.fire", "enter", Kind::Key),
    spec("keys.player2.stop", ".", Kind::Key),
];

/// Every value is valid, and in its usual spelling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings(BTreeMap<&'static str, String>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingError {
    #[error("there is no setting '{key}'; the nearest is '{nearest}'")]
    Unknown { key: String, nearest: &'static str },
    #[error("{key} cannot be '{value}'; allowed: {allowed}")]
    Value { key: &'static str, value: String, allowed: String },
}

impl Default for Settings {
    fn default() -> Self {
        Self(SPECS.iter().map(|spec| (spec.key, spec.default.to_owned())).collect())
    }
}

impl Settings {
    pub fn get(&self, key: &str) -> Result<&str, SettingError> {
        Ok(self.text(Spec::find(key)?.key))
    }

    /// Takes the key and the value in any letter case. Returns the key's usual spelling.
    pub fn set(&mut self, key: &str, value: &str) -> Result<&'static str, SettingError> {
        let spec = Spec::find(key)?;
        let refused =
            || SettingError::Value { key: spec.key, value: printable(value), allowed: spec.kind.allowed() };
        self.0.insert(spec.key, spec.kind.tidy(value).ok_or_else(refused)?);
        Ok(spec.key)
    }

    pub(crate) fn text(&self, key: &str) -> &str {
        self.0.get(key).map_or("", String::as_str)
    }

    pub(crate) fn is_on(&self, key: &str) -> bool {
        self.text(key) == "true"
    }

    pub(crate) fn number(&self, key: &str) -> u8 {
        self.text(key).parse().unwrap_or_default()
    }

    pub(crate) fn bindings(&self) -> Bindings {
        let key =
            |player, control| Key::parse(self.text(&Bindings::setting(player, control))).unwrap_or(Key::F(0));
        Bindings(
            [0, 1].map(|player| {
                std::array::from_fn::<_, { CONTROLS.len() }, _>(|control| key(player, control))
            }),
        )
    }

    /// The keys whose values differ from those in `other`.
    pub(crate) fn changed_from(&self, other: &Self) -> Vec<&'static str> {
        SPECS.iter().map(|spec| spec.key).filter(|key| self.text(key) != other.text(key)).collect()
    }
}

impl Spec {
    fn find(key: &str) -> Result<&'static Self, SettingError> {
        let key = key.trim().to_lowercase();
        SPECS.iter().find(|spec| spec.key == key).ok_or_else(|| {
            // A key outside its table is nearest to the same key inside it.
            let likeness = |spec: &Spec| {
                let last = spec.key.rsplit('.').next().unwrap_or(spec.key);
                strsim::normalized_damerau_levenshtein(&key, spec.key)
                    .max(0.9 * strsim::normalized_damerau_levenshtein(&key, last))
            };
            let nearest = SPECS
                .iter()
                .rev()
                .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
                .map_or("name", |spec| spec.key);
            SettingError::Unknown { key: printable(&key), nearest }
        })
    }
}

impl Kind {
    fn tidy(self, typed: &str) -> Option<String> {
        let (value, lower) = (typed.trim(), typed.trim().to_lowercase());
        match self {
            Self::Name | Self::Skin | Self::Color if value.is_empty() => Some(String::new()),
            Self::Name => value.parse::<Name>().ok().map(|name| name.to_string()),
            Self::Choice(choices) => {
                // `es_ES.UTF-8` and `pt-BR` mean their language.
                let language = lower.split(['_', '-']).next().filter(|code| code.len() == 2);
                choices
                    .iter()
                    .find(|&&choice| choice == lower || Some(choice) == language)
                    .map(|choice| choice.to_string())
            }
            Self::Switch if ["true", "on", "yes", "1"].contains(&lower.as_str()) => Some("true".into()),
            Self::Switch => ["false", "off", "no", "0"].contains(&lower.as_str()).then(|| "false".into()),
            Self::Number { max, .. } => {
                value.parse::<u8>().ok().filter(|&number| number <= max).map(|number| number.to_string())
            }
            Self::Skin | Self::Color if Rgb::parse(value).is_some() => Some(lower),
            Self::Skin => (!value.starts_with('#') && printable(value) == value).then(|| value.to_owned()),
            Self::Color => None,
            Self::Key => Key::parse(if typed == " " { typed } else { value })?.spelling(),
        }
    }

    fn allowed(self) -> String {
        match self {
            Self::Name => "printable text, at most 16 columns wide".into(),
            Self::Choice(choices) => choices.join(", "),
            Self::Switch => "true, false".into(),
            Self::Number { max, .. } => format!("0-{max}"),
            Self::Skin => "#rrggbb, red, cyan..., picture.png, picture.bmp".into(),
            Self::Color => "#rrggbb, red, cyan...".into(),
            Self::Key => "a, b, c..., up, down, left, right, space, enter, tab, home, end".into(),
        }
    }
}
