//! What a terminal can be asked, and its answers, which arrive among the keys.

use arcade_protocol::printable;
use ratatui::layout::Size;

/// Nearly every terminal answers these two, once it has dealt with all that came before.
pub(super) const ASK_ATTRIBUTES: &str = "\x1b[c";
pub(super) const ASK_STATUS: &str = "\x1b[5n";
pub(super) const ASK_POSITION: &str = "\x1b[6n";
pub(super) const ASK_NAME: &str = "\x1b[>q";
pub(super) const ASK_KITTY_KEYS: &str = "\x1b[?u";

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Attributes,
    Status,
    /// The cursor's, from 1.
    Column(u16),
    Name(String),
    KittyKeys,
    TakesImages,
    /// In pixels.
    CellSize(Size),
}

impl Answer {
    pub(super) fn parse(sequence: &[u8]) -> Option<Self> {
        let text = |bytes| String::from_utf8_lossy(bytes);
        match sequence.strip_prefix(b"\x1b")? {
            [b'[', b'?', .., b'c'] => Some(Self::Attributes),
            [b'[', b'?', .., b'u'] => Some(Self::KittyKeys),
            b"[0n" => Some(Self::Status),
            [b'[', place @ .., b'R'] => text(place).split_once(';')?.1.parse().ok().map(Self::Column),
            [b'P', b'>', b'|', name @ .., 0x1b, b'\\'] => Some(Self::Name(printable(&text(name)))),
            b"_Gi=1;OK\x1b\\" => Some(Self::TakesImages),
            [b'[', b'6', b';', size @ .., b't'] => {
                let (height, width) = str::from_utf8(size).ok()?.split_once(';')?;
                Some(Self::CellSize(Size::new(width.parse().ok()?, height.parse().ok()?)))
            }
            _ => None,
        }
    }
}
