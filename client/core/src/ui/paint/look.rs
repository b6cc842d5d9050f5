//! The theme, the language and the fineness in use.

use std::sync::Arc;

use ratatui::layout::Size;

use super::palette::Palette;
use super::stencils::Stencils;
use super::theme::Theme;
use crate::abilities::Blocks;
use crate::color::Depth;
use crate::picture::Skins;
use crate::words::Words;

/// Everything that decides how things look and read, and nothing that decides how they play.
pub(crate) struct Look {
    pub(crate) theme: &'static Theme,
    pub(crate) depth: Depth,
    pub(crate) palette: Arc<Palette>,
    /// Whether text must do without blocks and lines too.
    pub(crate) ascii: bool,
    pub(crate) blocks: Blocks,
    /// Where there are real pixels, they take the place of `blocks`.
    pub(crate) pixels: Option<Pixels>,
    pub(crate) shakes: bool,
    pub(crate) words: Words,
    pub(crate) skins: Arc<Skins>,
    pub(crate) format_date: fn(i64) -> String,
    pub(crate) stencils: Stencils,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pixels {
    /// In a terminal whose cells have this size.
    Placed(Size),
    /// On a canvas, or in a GIF.
    Painted,
}

impl Look {
    /// In half blocks, and still.
    pub(crate) fn new(
        theme: &'static Theme,
        depth: Depth,
        words: Words,
        format_date: fn(i64) -> String,
    ) -> Self {
        Self {
            theme,
            depth,
            palette: Arc::new(Palette::new(theme, depth)),
            ascii: false,
            blocks: Blocks::Halves,
            pixels: None,
            shakes: false,
            words,
            skins: Arc::default(),
            format_date,
            stencils: Stencils::default(),
        }
    }

    /// How many times as high as it is wide a cell is taken to be.
    pub(super) fn cell_tallness(&self) -> f32 {
        match self.pixels {
            Some(Pixels::Placed(cell)) => f32::from(cell.height) / f32::from(cell.width),
            _ => 2.0,
        }
    }
}

#[cfg(test)]
impl Look {
    pub(crate) fn for_tests(blocks: Blocks, depth: Depth) -> Self {
        let theme = Theme::named(crate::settings::ThemeName::Neon);
        let look = Self::new(theme, depth, Words::new("en"), |seconds| seconds.to_string());
        Self { ascii: blocks == Blocks::Ascii, blocks, shakes: true, ..look }
    }
}
