//! Keys and the mouse, whichever terminal they come from.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    F(u8),
    Up,
    Down,
    Left,
    Right,
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    /// Alt and this, or Esc and then this: the terminal sends the same for both.
    Meta(char),
    WordLeft,
    WordRight,
    WordBackspace,
    WordDelete,
}

/// A terminal that does not report releases reports repeats as presses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Press,
    Repeat,
    Release,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Move,
    Click,
    Drag,
    ScrollUp,
    ScrollDown,
}

const NAMED: [(&str, Key); 15] = [
    ("up", Key::Up),
    ("down", Key::Down),
    ("left", Key::Left),
    ("right", Key::Right),
    ("space", Key::Char(' ')),
    ("enter", Key::Enter),
    ("esc", Key::Esc),
    ("escape", Key::Esc),
    ("tab", Key::Tab),
    ("backspace", Key::Backspace),
    ("delete", Key::Delete),
    ("home", Key::Home),
    ("end", Key::End),
    ("pageup", Key::PageUp),
    ("pagedown", Key::PageDown),
];

/// The same physical keys, in three layouts.
const LATIN: &str = "qwertyuiopasdfghjklzxcvbnm";
const LAYOUTS: [&str; 2] = ["йцукенгшщзфывапролдячсмить", "ςςερτυθιοπασδφγηξκλζχψωβνμ"];

impl Key {
    /// The same for one physical key whatever Shift, Caps Lock or a Cyrillic or Greek layout make of it.
    pub fn folded(self) -> Self {
        let fold = |letter: char| {
            let lower = match letter.to_lowercase().next().unwrap_or(letter) {
                'і' => 'ы',
                lower => lower,
            };
            let same_key =
                |layout: &&str| layout.chars().zip(LATIN.chars()).filter(|(other, _)| *other == lower).last();
            LAYOUTS.iter().find_map(same_key).map_or(lower, |(_, latin)| latin)
        };
        match self {
            Self::Char(letter) => Self::Char(fold(letter)),
            Self::Ctrl(letter) => Self::Ctrl(fold(letter)),
            Self::WordLeft => Self::Left,
            Self::WordRight => Self::Right,
            Self::WordBackspace => Self::Backspace,
            Self::WordDelete => Self::Delete,
            other => other,
        }
    }

    /// What Alt and this letter do to a line of text.
    pub fn word_key(letter: char) -> Option<Self> {
        match letter {
            'b' => Some(Self::WordLeft),
            'f' => Some(Self::WordRight),
            'd' => Some(Self::WordDelete),
            _ => None,
        }
    }

    /// A letter as it is, or a name in any letter case, such as `PageUp`, `F1` or `Ctrl+C`.
    pub fn named(name: &str) -> Option<Self> {
        let letter = |text: &str| text.parse::<char>().ok().filter(|letter| !letter.is_control());
        let lower = name.to_ascii_lowercase();
        let listed = NAMED.iter().find(|(known, _)| *known == lower).map(|(_, key)| *key);
        listed
            .or_else(|| letter(name).map(Self::Char))
            .or_else(|| letter(lower.strip_prefix("ctrl+")?).map(Self::Ctrl))
            .or_else(|| lower.strip_prefix('f')?.parse().ok().map(Self::F))
    }

    /// Reads a key that can be bound, as `config.toml` spells it.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        Self::named(text).map(Self::folded).filter(|key| key.spelling().is_some())
    }

    /// The opposite of `parse`. `None` for a key that cannot be bound.
    pub(crate) fn spelling(self) -> Option<String> {
        match (NAMED.iter().find(|(_, key)| *key == self), self) {
            (_, Self::Esc) => None,
            (Some((name, _)), _) => Some(name.to_string()),
            (None, Self::Char(letter)) => Some(letter.to_string()),
            (None, _) => None,
        }
    }
}

impl fmt::Display for Key {
    /// As it is printed on the key.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(' ') => f.write_str("Space"),
            Self::Char(letter) => write!(f, "{}", letter.to_uppercase()),
            Self::Ctrl(letter) => write!(f, "Ctrl+{}", letter.to_uppercase()),
            Self::F(number) => write!(f, "F{number}"),
            Self::Up => f.write_str("↑"),
            Self::Down => f.write_str("↓"),
            Self::Left => f.write_str("←"),
            Self::Right => f.write_str("→"),
            other => write!(f, "{other:?}"),
        }
    }
}
