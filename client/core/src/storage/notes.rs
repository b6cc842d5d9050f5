//! Small JSON files in which arcade notes things down by itself. Each has a `version`.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Storage;

const MAX_BYTES: u64 = 1 << 20;

pub(crate) struct Notes {
    pub(crate) file: &'static str,
    pub(crate) version: u32,
}

#[derive(Default, Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Serialize)]
struct Written<'a, T> {
    version: u32,
    #[serde(flatten)]
    contents: &'a T,
}

impl Notes {
    pub(crate) fn load<T: DeserializeOwned + Default>(&self, storage: &dyn Storage) -> T {
        let bytes = storage.read(&storage.own_file(self.file), MAX_BYTES).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// They are a convenience, so a file that cannot be written, or is a newer arcade's, is passed over.
    pub(crate) fn keep(&self, contents: &impl Serialize, storage: &dyn Storage) {
        if self.load::<Versioned>(storage).version <= self.version
            && let Ok(bytes) = serde_json::to_vec_pretty(&Written { version: self.version, contents })
        {
            let _ = storage.replace(&storage.own_file(self.file), &bytes);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::storage::Memory;

    #[test]
    fn a_newer_file_is_left_alone_whatever_its_shape() {
        let (notes, storage) = (Notes { file: "notes.json", version: 1 }, Memory::default());
        let (path, contents) = (storage.own_file(notes.file), BTreeMap::from([("seats", 4)]));
        notes.keep(&contents, &storage);
        assert_eq!(storage.get(&path).unwrap(), b"{\n  \"version\": 1,\n  \"seats\": 4\n}");
        let newer = br#"{"version": 2, "seats": []}"#;
        storage.put(&path, newer);
        notes.keep(&contents, &storage);
        assert_eq!(storage.get(&path).unwrap(), newer);
    }
}
