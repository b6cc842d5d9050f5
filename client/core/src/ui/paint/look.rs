//! The theme, the language and the pictures in use.

use std::sync::Arc;

use super::picture::Skins;
use super::theme::Theme;
use crate::color::Depth;
use crate::words::Words;

/// Everything that decides how things look and read, and nothing that decides how they play.
pub(crate) struct Look {
    pub(crate) theme: &'static Theme,
    pub(crate) depth: Depth,
    pub(crate) ascii: bool,
    pub(crate) shakes: bool,
    pub(crate) words: Words,
    pub(crate) skins: Arc<Skins>,
    pub(crate) format_date: fn(i64) -> String,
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
            theme: Theme::named(crate::settings::ThemeName::Neon),
            depth: Depth::True,
            ascii,
            shakes: true,
            words: Words::new(language),
            skins: Arc::default(),
            format_date: |seconds| seconds.to_string(),
        }
    }
}
