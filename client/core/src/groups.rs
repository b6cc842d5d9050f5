//! The hosts whom the user has been to.

use serde::{Deserialize, Serialize};

use crate::events::Address;
use crate::storage::{Notes, Storage};

const NOTES: Notes = Notes { file: "groups.json", version: 1 };
const KEPT: usize = 50;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Groups {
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
        NOTES.load(storage)
    }

    /// Each host's name and address, the latest first.
    pub(crate) fn all(&self) -> impl Iterator<Item = (&str, Address)> {
        self.groups.iter().filter_map(|group| Some((group.host.as_str(), group.address.parse().ok()?)))
    }

    pub(crate) fn note(&mut self, host: &str, address: &Address, storage: &dyn Storage) {
        let group = Group { host: host.to_owned(), address: address.clone().in_room(None).to_string() };
        *self = Self::load(storage);
        if self.groups.first() != Some(&group) {
            self.groups.retain(|other| other.address != group.address);
            self.groups.insert(0, group);
            self.groups.truncate(KEPT);
            NOTES.keep(self, storage);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::Memory;

    #[test]
    fn format_1_is_read() {
        let storage = Memory::default();
        storage.put(NOTES.file, r#"{"version":1,"groups":[{"host":"hana","address":"example.org:7000"}]}"#);
        let groups = Groups::load(&storage);
        assert_eq!(Vec::from_iter(groups.all()), [("hana", "example.org:7000".parse().unwrap())]);
    }
}
