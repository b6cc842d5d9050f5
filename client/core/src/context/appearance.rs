//! From the settings and the user's terminal to a `Look`.

use std::sync::Arc;

use ratatui::layout::Size;

use super::Context;
use crate::abilities::Abilities;
use crate::events::{Findings, Glyphs};
use crate::fineness::Fineness;
use crate::picture::{Photo, Skin, Skins};
use crate::settings::{PictureChoice, Settings, SkinChoice};
use crate::storage::{Bitmap, PictureError};
use crate::ui::paint::{Look, Pixels, Theme};
use crate::words::{Words, say};

impl Context {
    pub(crate) fn learn(&mut self, findings: Findings) {
        self.findings = findings;
        self.refresh_look(false);
    }

    /// The terminal has answered for pixels, in cells of this size.
    pub(crate) fn learn_of_pixels(&mut self, cell: Size) {
        if self.pixel_trial.cell.replace(cell) != Some(cell) {
            self.refresh_look(false);
        }
    }

    /// Goes back to blocks, if it may be pixels that the terminal cannot keep up with.
    pub(crate) fn step_down(&mut self) {
        if self.fineness().pixels.is_ok() && self.settings.picture == PictureChoice::Auto {
            self.pixel_trial.has_fallen_behind = true;
            self.refresh_look(false);
            self.tell(say!(self.words(), "picture-stepped-down"));
        }
    }

    pub(crate) fn fineness(&self) -> Fineness {
        Fineness::choose(&self.settings, &self.abilities, self.pixel_trial)
    }

    pub(crate) fn glyphs(&self) -> Glyphs {
        if self.settings.ascii { Glyphs::Ascii } else { self.abilities.glyphs }
    }

    /// Pictures are slow to read, so they are kept unless `reload_pictures` says otherwise.
    pub(super) fn refresh_look(&mut self, reload_pictures: bool) {
        self.abilities = Abilities::judge(&self.environment, &self.findings);
        let words = Words::chosen(&self.settings, &self.environment);
        let words = if self.is_in_browser { words.for_browser() } else { words };
        let (theme, depth) =
            (Theme::named(self.settings.theme), self.settings.colors.depth(self.abilities.depth));
        let (ascii, fineness) =
            (matches!(self.glyphs(), Glyphs::Ascii | Glyphs::WideSymbols), self.fineness());
        let pixels = match fineness.pixels {
            _ if self.is_in_browser => Some(Pixels::Painted),
            cell => cell.ok().map(Pixels::Placed),
        };
        let skins = if reload_pictures { Arc::new(self.load_skins(&words)) } else { self.look.skins.clone() };
        let look = Look::new(theme, depth, words, self.look.format_date);
        self.look = Arc::new(Look {
            ascii,
            blocks: fineness.blocks,
            pixels,
            shakes: self.settings.shake,
            skins,
            ..look
        });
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
        let transparent = self.settings.transparent.as_ref().map(|color| color.rgb);
        match storage.read_picture(&path).and_then(|bitmap| Photo::new(bitmap, transparent)) {
            Ok(photo) => Ok(Some(Skin::Photo(Arc::new(photo)))),
            Err(PictureError::Unreadable(error)) => {
                Err(say!(words, "picture-unreadable", file = file, cause = error.to_string()))
            }
            Err(PictureError::Damaged) => Err(say!(words, "picture-damaged", file = file)),
            Err(PictureError::TooLarge) => {
                Err(say!(words, "picture-too-large", file = file, side = Bitmap::MAX_SIDE))
            }
        }
    }
}
