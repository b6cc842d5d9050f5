//! The options that the user last chose for each game.

use std::collections::BTreeMap;

use arcade_protocol::{Info, Options};
use serde::{Deserialize, Serialize};

use crate::storage::{Notes, Storage};

const NOTES: Notes = Notes { file: "games.json", version: 1 };

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Remembered {
    #[serde(default)]
    games: BTreeMap<String, Options>,
}

impl Remembered {
    pub(crate) fn load(storage: &dyn Storage) -> Self {
        NOTES.load(storage)
    }

    /// Without any that the game no longer allows.
    pub(crate) fn of(&self, game: &Info) -> Options {
        let options = self.games.get(game.name).into_iter().flat_map(Options::iter);
        options.filter(|&option| game.check(&Options::from_iter([option])).is_ok()).collect()
    }

    pub(crate) fn keep(&mut self, game: &Info, options: Options, storage: Option<&dyn Storage>) {
        if options == self.of(game) {
            return;
        }
        self.games.insert(game.name.to_owned(), options);
        storage.into_iter().for_each(|storage| NOTES.keep(self, storage));
    }
}
