//! Putting things on the screen: colours, pixels, text, and the bytes that a terminal needs for them.

mod ascii;
mod canvas;
mod color;
mod display;
mod font;
mod page;
mod picture;
mod theme;

pub(crate) use self::ascii::to_ascii;
pub(crate) use self::canvas::{Canvas, Ink, Viewport};

pub(crate) use self::color::{Depth, Rgb};
pub(crate) use self::display::{Display, ENTER, LEAVE, Modes, Mouse};
pub(crate) use self::font::big_width;
pub(crate) use self::page::{Hint, Page, wrap};
pub(crate) use self::picture::{Picture, PictureError, Skin, Skins};
pub(crate) use self::theme::{THEMES, Theme};
use crate::words::Words;

/// Everything that decides how things look and read, and nothing that decides how they play.
pub(crate) struct Look {
    pub(crate) theme: &'static Theme,
    pub(crate) depth: Depth,
    pub(crate) ascii: bool,
    pub(crate) words: Words,
    pub(crate) skins: std::sync::Arc<Skins>,
}

impl Look {
    /// Whether a colour that is mixed with the background stays that colour, only fainter.
    pub(crate) fn has_shades(&self) -> bool {
        matches!(self.depth, Depth::True | Depth::Indexed)
    }
}

#[cfg(test)]
impl Look {
    pub(crate) fn for_tests(language: &str, ascii: bool) -> Self {
        Self {
            theme: &THEMES[0],
            depth: Depth::True,
            ascii,
            words: Words::new(language),
            skins: Default::default(),
        }
    }
}

#[cfg(test)]
pub(crate) fn text_of(buffer: &ratatui::buffer::Buffer) -> String {
    let rows = buffer.content.chunks(buffer.area.width.max(1).into());
    rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n")
        .collect()
}
