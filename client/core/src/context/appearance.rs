//! From the settings and the user's terminal to a `Look`.

use std::sync::Arc;

use super::Context;
use crate::abilities::Abilities;
use crate::color::Depth;
use crate::events::{Findings, Glyphs};
use crate::settings::{Colors, Settings, SkinChoice};
use crate::ui::paint::{Look, Picture, PictureError, Skin, Skins, Theme};
use crate::words::{Words, say};

impl Context {
    pub(crate) fn learn(&mut self, findings: Findings) {
        self.findings = findings;
        self.refresh_look(false);
    }

    pub(crate) fn glyphs(&self) -> Glyphs {
        if self.settings.ascii { Glyphs::Ascii } else { self.abilities.glyphs }
    }

    /// Pictures are slow to read, so they are kept unless `reload_pictures` says otherwise.
    pub(super) fn refresh_look(&mut self, reload_pictures: bool) {
        self.abilities = Abilities::judge(&self.environment, &self.findings);
        let words = Words::chosen(&self.settings, &self.environment);
        let words = if self.is_in_browser { words.for_browser() } else { words };
        let depth = match self.settings.colors {
            Colors::Auto => self.abilities.depth,
            Colors::Full => Depth::True,
            Colors::Indexed => Depth::Indexed,
            Colors::Sixteen => Depth::Sixteen,
            Colors::None => Depth::None,
        };
        let (theme, ascii) =
            (Theme::named(self.settings.theme), matches!(self.glyphs(), Glyphs::Ascii | Glyphs::WideSymbols));
        let skins = if reload_pictures { Arc::new(self.load_skins(&words)) } else { self.look.skins.clone() };
        let (shakes, format_date) = (self.settings.shake, self.look.format_date);
        self.look = Arc::new(Look { theme, depth, ascii, shakes, words, skins, format_date });
    }

    fn load_skins(&mut self, words: &Words) -> Skins {
        let Settings { background, paddle, ball, .. } = self.settings.clone();
        let mut load = |choice| {
            self.load_skin(&choice, words).unwrap_or_else(|why| {
                self.tell_too(why);
                None
            })
        };
        Skins { background: load(background), paddle: load(paddle), ball: load(ball) }
    }

    fn load_skin(&self, choice: &SkinChoice, words: &Words) -> Result<Option<Skin>, String> {
        let (text, storage) = match (choice, &self.storage) {
            (SkinChoice::Color(color), _) => return Ok(Some(Skin::Color(color.rgb))),
            (SkinChoice::Picture(path), Some(storage)) => (path, storage),
            _ => return Ok(None),
        };
        // A relative path starts from the settings file, so that it means the same from any folder.
        let path = storage.settings_file().with_file_name(storage.resolve(text));
        let file = path.display().to_string();
        let bytes = storage
            .read(&path, Picture::MAX_FILE_BYTES)
            .map_err(|error| say!(words, "picture-unreadable", file = &file, cause = error.to_string()))?;
        match Picture::decode(&bytes, self.settings.transparent.as_ref().map(|color| color.rgb)) {
            Ok(picture) => Ok(Some(Skin::Picture(picture))),
            Err(PictureError::Damaged) => Err(say!(words, "picture-damaged", file = file)),
            Err(PictureError::TooLarge { side }) => {
                Err(say!(words, "picture-too-large", file = file, side = side))
            }
        }
    }
}
