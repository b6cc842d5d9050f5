//! The types that settings have, and how people may spell each.

use std::str::FromStr;

use arcade_protocol::relay::OwnRelay;
use arcade_protocol::tunnel::Services;
use arcade_protocol::{Authority, Name, printable};
use strum::{EnumString, IntoStaticStr, VariantNames};

use crate::color::{Depth, Rgb};
use crate::events::{Key, STUN_PORT, Stun};

pub(super) trait Value {
    fn kind(&self) -> Kind;

    fn text(&self) -> String;

    /// `None`, and no change, if `typed` is not allowed.
    fn read(&mut self, typed: &str) -> Option<()>;
}

/// How a menu offers a setting, and how the file holds it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Name,
    Choice(&'static [&'static str]),
    Switch,
    Number { max: u8, step: u8 },
    Skin,
    Color,
    Key,
    Relay,
    Tunnel,
    Stun,
    Consent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Language {
    Auto,
    En,
    Es,
    Ca,
    Pt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Speed {
    Slow,
    Normal,
    Fast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    Easy,
    Normal,
    Hard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum ThemeName {
    Neon,
    Amber,
    Light,
    Colorblind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Colors {
    Auto,
    Full,
    #[strum(serialize = "256")]
    Indexed,
    #[strum(serialize = "16")]
    Sixteen,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum PictureChoice {
    Auto,
    Pixels,
    Octants,
    Sextants,
    Halves,
    Ascii,
}

impl Colors {
    /// For a terminal that seems to have `judged`.
    pub(crate) fn depth(self, judged: Depth) -> Depth {
        match self {
            Self::Auto => judged,
            Self::Full => Depth::True,
            Self::Indexed => Depth::Indexed,
            Self::Sixteen => Depth::Sixteen,
            Self::None => Depth::None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Consent {
    Ask,
    /// To n0's relays, and to these as well: only what the question named.
    Always(Services),
    Never,
}

/// From 0 to `MAX`. A menu changes it by `STEP`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number<const MAX: u8, const STEP: u8>(pub u8);

/// Keeps its spelling, so that `red` is still `red` when it is shown or saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpeltColor {
    pub(crate) rgb: Rgb,
    spelling: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SkinChoice {
    Theme,
    Color(SpeltColor),
    /// Its path, as it was typed.
    Picture(String),
}

trait Choice: Copy + FromStr + Into<&'static str> + VariantNames {}

impl Choice for Language {}
impl Choice for Speed {}
impl Choice for Level {}
impl Choice for ThemeName {}
impl Choice for Colors {}
impl Choice for PictureChoice {}

impl<T: Choice> Value for T {
    fn kind(&self) -> Kind {
        Kind::Choice(T::VARIANTS)
    }

    fn text(&self) -> String {
        (*self).into().to_owned()
    }

    fn read(&mut self, typed: &str) -> Option<()> {
        let lower = typed.trim().to_lowercase();
        // `es_ES.UTF-8` and `pt-BR` mean their language.
        let language = lower.split(['_', '-']).next().filter(|code| code.len() == 2);
        *self = language.unwrap_or(&lower).parse().ok()?;
        Some(())
    }
}

impl Value for bool {
    fn kind(&self) -> Kind {
        Kind::Switch
    }

    fn text(&self) -> String {
        self.to_string()
    }

    fn read(&mut self, typed: &str) -> Option<()> {
        *self = match typed.trim().to_lowercase().as_str() {
            "true" | "on" | "yes" | "1" => true,
            "false" | "off" | "no" | "0" => false,
            _ => return None,
        };
        Some(())
    }
}

impl<const MAX: u8, const STEP: u8> Value for Number<MAX, STEP> {
    fn kind(&self) -> Kind {
        Kind::Number { max: MAX, step: STEP }
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn read(&mut self, typed: &str) -> Option<()> {
        self.0 = typed.trim().parse().ok().filter(|&number| number <= MAX)?;
        Some(())
    }
}

impl Value for Option<Name> {
    fn kind(&self) -> Kind {
        Kind::Name
    }

    fn text(&self) -> String {
        self.as_ref().map(Name::to_string).unwrap_or_default()
    }

    fn read(&mut self, typed: &str) -> Option<()> {
        *self = if typed.trim().is_empty() { None } else { Some(typed.trim().parse().ok()?) };
        Some(())
    }
}

impl Value for Option<SpeltColor> {
    fn kind(&self) -> Kind {
        Kind::Color
    }

    fn text(&self) -> String {
        self.as_ref().map(|color| color.spelling.clone()).unwrap_or_default()
    }

    fn read(&mut self, typed: &str) -> Option<()> {
        *self = if typed.trim().is_empty() { None } else { Some(SpeltColor::parse(typed.trim())?) };
        Some(())
    }
}

impl Value for Option<OwnRelay> {
    fn kind(&self) -> Kind {
        Kind::Relay
    }

    fn text(&self) -> String {
        self.as_ref().map(OwnRelay::to_string).unwrap_or_default()
    }

    fn read(&mut self, typed: &str) -> Option<()> {
        *self = if typed.trim().is_empty() { None } else { Some(typed.parse().ok()?) };
        Some(())
    }
}

impl Value for Services {
    fn kind(&self) -> Kind {
        Kind::Tunnel
    }

    fn text(&self) -> String {
        self.to_string()
    }

    fn read(&mut self, typed: &str) -> Option<()> {
        let mut is_on = false;
        *self = match is_on.read(typed) {
            Some(()) if is_on => Self::public(true),
            Some(()) => Self::default(),
            None => typed.parse().ok()?,
        };
        Some(())
    }
}

impl Value for Stun {
    fn kind(&self) -> Kind {
        Kind::Stun
    }

    fn text(&self) -> String {
        match self {
            Self::Auto => "auto".into(),
            Self::Off => "off".into(),
            Self::Named(server) => server.to_string(),
        }
    }

    fn read(&mut self, typed: &str) -> Option<()> {
        let (lower, mut is_on) = (typed.trim().to_lowercase(), true);
        *self = match lower.as_str() {
            "" | "auto" => Self::Auto,
            "none" | "never" => Self::Off,
            switch if is_on.read(switch).is_some() => {
                if is_on {
                    Self::Auto
                } else {
                    Self::Off
                }
            }
            name => {
                let name = name.strip_prefix("stun:").unwrap_or(name).trim_start_matches("//");
                Self::Named(Authority::parse(name, STUN_PORT).ok()?)
            }
        };
        Some(())
    }
}

impl Value for Consent {
    fn kind(&self) -> Kind {
        Kind::Consent
    }

    fn text(&self) -> String {
        match self {
            Self::Ask => "ask".into(),
            Self::Always(tunnel) if tunnel.is_empty() => "always".into(),
            Self::Always(tunnel) => format!("always,{tunnel}"),
            Self::Never => "never".into(),
        }
    }

    fn read(&mut self, typed: &str) -> Option<()> {
        let (answer, tunnel) = typed.split_once(',').unwrap_or((typed, ""));
        *self = match (answer.trim().to_lowercase().as_str(), tunnel) {
            ("ask", "") => Self::Ask,
            ("always", _) => Self::Always(tunnel.parse().ok()?),
            ("never", "") => Self::Never,
            _ => return None,
        };
        Some(())
    }
}

impl Value for SkinChoice {
    fn kind(&self) -> Kind {
        Kind::Skin
    }

    fn text(&self) -> String {
        match self {
            Self::Theme => String::new(),
            Self::Color(SpeltColor { spelling: text, .. }) | Self::Picture(text) => text.clone(),
        }
    }

    fn read(&mut self, typed: &str) -> Option<()> {
        *self = match (typed.trim(), SpeltColor::parse(typed.trim())) {
            ("", _) => Self::Theme,
            (_, Some(color)) => Self::Color(color),
            (path, None) if !path.starts_with('#') && printable(path) == path => {
                Self::Picture(path.to_owned())
            }
            _ => return None,
        };
        Some(())
    }
}

impl Value for Key {
    fn kind(&self) -> Kind {
        Kind::Key
    }

    fn text(&self) -> String {
        self.spelling().unwrap_or_default()
    }

    fn read(&mut self, typed: &str) -> Option<()> {
        *self = Self::parse(if typed == " " { typed } else { typed.trim() })?;
        Some(())
    }
}

impl SpeltColor {
    fn parse(text: &str) -> Option<Self> {
        Some(Self { rgb: Rgb::parse(text)?, spelling: text.to_lowercase() })
    }
}

impl Kind {
    pub(super) fn allowed(self) -> String {
        match self {
            Self::Name => "printable text, at most 16 columns wide".into(),
            Self::Choice(choices) => choices.join(", "),
            Self::Switch => "true, false".into(),
            Self::Number { max, .. } => format!("0-{max}"),
            Self::Skin => "#rrggbb, red, cyan..., picture.png, picture.bmp".into(),
            Self::Color => "#rrggbb, red, cyan...".into(),
            Self::Key => "a, b, c..., up, down, left, right, space, enter, tab, home, end".into(),
            Self::Relay => "relay://SECRET@HOST:PORT/FINGERPRINT".into(),
            Self::Tunnel => "cloudflare, srv.us, ssh://USER@HOST[:PORT]".into(),
            Self::Stun => "auto, off, HOST[:PORT]".into(),
            Self::Consent => "ask, always, never".into(),
        }
    }
}
