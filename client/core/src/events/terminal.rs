//! What a terminal turned out to be when it was asked.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// Its own name and version.
    pub name: Option<String>,
    pub glyphs: Option<Glyphs>,
    /// How to ask it for key releases, which it may or may not then send.
    pub keys: Option<KeyProtocol>,
}

/// What can be written without putting the columns out of line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyphs {
    /// It does not read UTF-8.
    Ascii,
    /// Blocks, lines and accented letters take two columns, as in East Asian fonts.
    WideSymbols,
    /// It measures an emoji by its parts.
    SimpleEmoji,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyProtocol {
    Kitty,
    Win32,
}

impl KeyProtocol {
    pub fn switch(self, is_on: bool) -> &'static str {
        match (self, is_on) {
            // Disambiguate, report event types, report shifted keys, report all keys.
            (Self::Kitty, true) => "\x1b[>15u",
            (Self::Kitty, false) => "\x1b[<u",
            (Self::Win32, true) => "\x1b[?9001h",
            (Self::Win32, false) => "\x1b[?9001l",
        }
    }
}
