//! The user's settings. One table gives each its key, its type and its default.

mod file;
#[cfg(test)]
mod tests;
mod values;

use std::collections::BTreeMap;

use arcade_protocol::relay::OwnRelay;
use arcade_protocol::tunnel::Services;
use arcade_protocol::{Name, printable};

pub use self::file::Problem;
pub use self::values::{Colors, Consent, PictureChoice};
pub(crate) use self::values::{Kind, Language, SkinChoice, ThemeName};
use self::values::{Level, Number, Speed, SpeltColor, Value};
use crate::events::Stun;
use crate::input::{Bindings, CONTROLS};

macro_rules! settings {
    ($($(#[$doc:meta])* $setting:ident($key:literal) => $field:ident: $type:ty = $default:expr,)+) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Settings {
            $($(#[$doc])* pub $field: $type,)+
            pub(crate) bindings: Bindings,
        }

        /// One of the settings, for code that treats them all alike: the file, the menus and the command line.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Setting {
            $($setting,)+
            /// A player, and a place among their controls.
            Key(usize, usize),
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)+ bindings: Bindings::DEFAULT }
            }
        }

        impl Setting {
            const BESIDES_KEYS: &[Self] = &[$(Self::$setting),+];

            /// Its name in `config.toml`.
            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$setting => $key,)+
                    Self::Key(player, control) => BINDING_KEYS[player][control],
                }
            }
        }

        impl Settings {
            fn value(&self, setting: Setting) -> &dyn Value {
                match setting {
                    $(Setting::$setting => &self.$field,)+
                    Setting::Key(player, control) => &self.bindings.0[player][control],
                }
            }

            fn value_mut(&mut self, setting: Setting) -> &mut dyn Value {
                match setting {
                    $(Setting::$setting => &mut self.$field,)+
                    Setting::Key(player, control) => &mut self.bindings.0[player][control],
                }
            }
        }
    };
}

settings! {
    /// `None` for the login name.
    Name("name") => name: Option<Name> = None,
    Language("language") => language: Language = Language::Auto,
    Speed("speed") => speed: Speed = Speed::Normal,
    Level("level") => level: Level = Level::Normal,
    Players("players") => players: Number<2, 1> = Number(1),
    Steer("steer") => steer: bool = false,
    Mouse("mouse") => mouse: bool = true,
    Theme("theme") => theme: ThemeName = ThemeName::Neon,
    Colors("colors") => colors: Colors = Colors::Auto,
    Picture("picture") => picture: PictureChoice = PictureChoice::Auto,
    Ascii("ascii") => ascii: bool = false,
    Shake("shake") => shake: bool = true,
    Sound("sound") => sound: bool = true,
    Music("music") => music: bool = true,
    Volume("volume") => volume: Number<100, 10> = Number(70),
    /// The remembered answer about public relays and tunnels.
    Internet("internet") => internet: Consent = Consent::Ask,
    Relay("relay") => relay: Option<OwnRelay> = None,
    Tunnel("tunnel") => tunnel: Services = Services::default(),
    Stun("stun") => stun: Stun = Stun::Auto,
    Background("looks.background") => background: SkinChoice = SkinChoice::Theme,
    Paddle("looks.paddle") => paddle: SkinChoice = SkinChoice::Theme,
    Ball("looks.ball") => ball: SkinChoice = SkinChoice::Theme,
    Transparent("looks.transparent") => transparent: Option<SpeltColor> = None,
}

macro_rules! binding_keys {
    ($($player:literal),+) => { [$(binding_keys!($player: "up" "left" "down" "right" "fire" "stop")),+] };
    ($player:literal: $($control:literal)+) => { [$(concat!("keys.player", $player, ".", $control)),+] };
}

const BINDING_KEYS: [[&str; CONTROLS.len()]; 2] = binding_keys!(1, 2);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    #[error("there is no setting '{key}'; the nearest is '{nearest}'")]
    Unknown { key: String, nearest: &'static str },
    #[error("{key} cannot be '{value}'; allowed: {allowed}")]
    Value { key: &'static str, value: String, allowed: String },
}

impl Settings {
    /// The value in its usual spelling.
    pub fn text(&self, setting: Setting) -> String {
        self.value(setting).text()
    }

    /// Takes the value in any letter case.
    pub fn set(&mut self, setting: Setting, typed: &str) -> Result<(), SettingError> {
        self.value_mut(setting).read(typed).ok_or_else(|| SettingError::Value {
            key: setting.key(),
            // One that is mistyped still has most of its secret, and errors are logged.
            value: if setting.is_secret() { "...".into() } else { printable(typed) },
            allowed: self.kind(setting).allowed(),
        })
    }

    /// As `set`, but a key that is taken is swapped, so that no control is left without one. Gives all that it set.
    pub fn choose(&mut self, setting: Setting, typed: &str) -> Result<Vec<Setting>, SettingError> {
        let before = self.bindings;
        self.set(setting, typed)?;
        let Setting::Key(player, control) = setting else { return Ok(vec![setting]) };
        let holder = before.find(self.bindings.0[player][control]).filter(|&slot| slot != (player, control));
        let swapped = holder.map(|(other, its)| {
            self.bindings.0[other][its] = before.0[player][control];
            Setting::Key(other, its)
        });
        Ok([setting].into_iter().chain(swapped).collect())
    }

    /// The chosen name, or else the login.
    pub fn player_name(&self, environment: &BTreeMap<String, String>) -> Name {
        let login = ["USER", "USERNAME", "LOGNAME"].iter().find_map(|variable| environment.get(*variable));
        self.name.clone().unwrap_or_else(|| login.cloned().unwrap_or_default().into())
    }

    pub(crate) fn kind(&self, setting: Setting) -> Kind {
        self.value(setting).kind()
    }

    pub fn changed_from(&self, other: &Self) -> Vec<Setting> {
        Setting::all().filter(|&setting| self.text(setting) != other.text(setting)).collect()
    }
}

impl Setting {
    /// In the order of the menus.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        let keys =
            (0..2).flat_map(|player| (0..CONTROLS.len()).map(move |control| Self::Key(player, control)));
        Self::BESIDES_KEYS.iter().copied().chain(keys)
    }

    /// Some tunnel services take a token for the user's name.
    pub fn is_secret(self) -> bool {
        matches!(self, Self::Relay | Self::Tunnel)
    }

    /// Takes the key in any letter case.
    pub fn find(key: &str) -> Result<Self, SettingError> {
        let key = key.trim().to_lowercase();
        Self::all().find(|setting| setting.key() == key).ok_or_else(|| {
            // A key outside its table is nearest to the same key inside it.
            let likeness = |known: &str| {
                let last = known.rsplit('.').next().unwrap_or(known);
                strsim::normalized_damerau_levenshtein(&key, known)
                    .max(0.9 * strsim::normalized_damerau_levenshtein(&key, last))
            };
            let nearest = Self::all().map(Self::key).rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            SettingError::Unknown { key: printable(&key), nearest: nearest.unwrap_or_default() }
        })
    }
}
