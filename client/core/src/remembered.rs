//! The options that the user last chose for each game.

use std::collections::BTreeMap;

use arcade_protocol::{Info, Options};
use serde::{Deserialize, Serialize};

use crate::storage::Storage;

const FILE: &str = "games.json";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Remembered {
    version: u32,
    #[serde(default)]
    games: BTreeMap<String, Options>,
}

impl Remembered {
    pub(crate) fn load(storage: &dyn Storage) -> Self {
        let bytes = storage.read(&storage.own_file(FILE), MAX_BYTES).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// Without any that the game no longer allows.
    pub(crate) fn of(&self, game: &Info) -> Options {
        let options = self.games.get(game.name).into_iter().flat_map(Options::iter);
        options.filter(|&option| game.check(&Options::from_iter([option])).is_ok()).collect()
    }

    /// They are a convenience, so a file that cannot be written, or is a newer arcade's, is passed over.
    pub(crate) fn keep(&mut self, game: &Info, options: Options, storage: Option<&dyn Storage>) {
        if options == self.of(game) {
            return;
        }
        self.games.insert(game.name.to_owned(), options);
        if let Some(storage) = storage.filter(|_| self.version <= VERSION) {
            self.version = VERSION;
            let _ = storage
                .replace(&storage.own_file(FILE), &serde_json::to_vec_pretty(self).unwrap_or_default());
        }
    }
}
