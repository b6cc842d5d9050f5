//! From the settings and the user's environment to a `Look`.

use std::sync::Arc;

use super::Core;
use crate::paint::{Depth, Look, Picture, PictureError, Rgb, Skin, Skins, THEMES};
use crate::settings::{Problem, SettingError};
use crate::words::{Words, say};

impl Core {
    /// Pictures are slow to read, so they are kept unless `reload_pictures` says otherwise.
    pub(super) fn refresh_look(&mut self, reload_pictures: bool) {
        let variable = |name: &str| self.environment.get(name).cloned();
        let words = Words::chosen(&self.settings, &self.environment);
        let depth = match self.settings.text("colors") {
            "full" => Depth::True,
            "256" => Depth::Indexed,
            "16" => Depth::Sixteen,
            "none" => Depth::None,
            _ => Depth::detect(variable),
        };
        let theme =
            THEMES.iter().find(|theme| theme.name == self.settings.text("theme")).unwrap_or(&THEMES[0]);
        let skins = if reload_pictures { Arc::new(self.load_skins(&words)) } else { self.look.skins.clone() };
        self.look = Arc::new(Look { theme, depth, ascii: self.settings.is_on("ascii"), words, skins });
    }

    fn load_skins(&mut self, words: &Words) -> Skins {
        let mut load = |key| {
            self.load_skin(key, words).unwrap_or_else(|why| {
                self.tell_too(why);
                None
            })
        };
        Skins { background: load("looks.background"), paddle: load("looks.paddle"), ball: load("looks.ball") }
    }

    fn load_skin(&self, key: &str, words: &Words) -> Result<Option<Skin>, String> {
        let text = self.settings.text(key);
        let (None, false, Some(files)) = (Rgb::parse(text), text.is_empty(), &self.files) else {
            return Ok(Rgb::parse(text).map(Skin::Color));
        };
        // A relative path starts from the settings file, so that it means the same from any folder.
        let path = files.config_file().with_file_name(files.resolve(text));
        let file = path.display().to_string();
        let bytes = files
            .read(&path, Picture::MAX_FILE_BYTES)
            .map_err(|error| say!(words, "picture-unreadable", file = &file, cause = error.to_string()))?;
        match Picture::decode(&bytes, Rgb::parse(self.settings.text("looks.transparent"))) {
            Ok(picture) => Ok(Some(Skin::Picture(picture))),
            Err(PictureError::Damaged) => Err(say!(words, "picture-damaged", file = file)),
            Err(PictureError::TooLarge { side }) => {
                Err(say!(words, "picture-too-large", file = file, side = side))
            }
        }
    }
}

impl Problem {
    pub(crate) fn explain(&self, words: &Words) -> String {
        match self {
            Self::Syntax { line, cause } => say!(words, "problem-line", line = *line, cause = cause),
            Self::Setting { line, error } => {
                say!(words, "problem-line", line = *line, cause = error.explain(words))
            }
            Self::Newer(version) => say!(words, "problem-newer", version = *version),
            Self::File(cause) => say!(words, "problem-file", cause = cause),
        }
    }
}

impl SettingError {
    pub(crate) fn explain(&self, words: &Words) -> String {
        match self {
            Self::Unknown { key, nearest } => say!(words, "problem-unknown", key = key, nearest = *nearest),
            Self::Value { key, value, allowed } => {
                say!(words, "problem-value", key = *key, value = value, allowed = allowed)
            }
        }
    }
}
