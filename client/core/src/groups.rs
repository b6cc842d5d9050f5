//! The hosts whom the user has been to.

use serde::{Deserialize, Serialize};

use crate::events::Address;
use crate::storage::Storage;

const FILE: &str = "groups.json";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;
const KEPT: usize = 50;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Groups {
    version: u32,
    /// The latest first.
    #[serde(default)]
    groups: Vec<Group>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Group {
    host: String,
    /// With no room's code, which is a key. A guest who has been in needs none.
    address: String,
}

impl Groups {
    pub(crate) fn load(storage: &dyn Storage) -> Self {
        let bytes = storage.read(&storage.own_file(FILE), MAX_BYTES).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// Each host's name and address, the latest first.
    pub(crate) fn all(&self) -> impl Iterator<Item = (&str, Address)> {
        self.groups.iter().filter_map(|group| Some((group.host.as_str(), group.address.parse().ok()?)))
    }

    /// They are a convenience, so a file that cannot be written, or is a newer arcade's, is passed over.
    pub(crate) fn note(&mut self, host: &str, address: &Address, storage: &dyn Storage) {
        let group = Group { host: host.to_owned(), address: address.clone().in_room(None).to_string() };
        *self = Self::load(storage);
        if self.groups.first() != Some(&group) && self.version <= VERSION {
            self.groups.retain(|other| other.address != group.address);
            self.groups.insert(0, group);
            self.groups.truncate(KEPT);
            self.version = VERSION;
            let _ = storage
                .replace(&storage.own_file(FILE), &serde_json::to_vec_pretty(self).unwrap_or_default());
        }
    }
}
