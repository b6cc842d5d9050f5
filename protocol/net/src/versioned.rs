//! Reading a JSON file that names its format's `version`.

use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The error gives `remedy` for a damaged file, and never quotes one, since it may hold a secret.
pub fn read<T: DeserializeOwned>(bytes: &[u8], known: u32, remedy: &str) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Format {
        version: u32,
    }

    let damaged = |error: serde_json::Error| format!("line {} is damaged; {remedy}", error.line());
    // The version is read first, as a newer file may have any shape.
    if serde_json::from_slice::<Format>(bytes).map_err(damaged)?.version > known {
        return Err("it is from a newer arcade; update this one".into());
    }
    serde_json::from_slice(bytes).map_err(damaged)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn a_newer_file_is_not_called_damaged_whatever_its_shape() {
        let read = |text: &str| read::<BTreeMap<String, u32>>(text.as_bytes(), 1, "delete it");
        assert_eq!(read(r#"{"version":1,"a":7}"#).unwrap()["a"], 7);
        assert!(read(r#"{"version":2,"a":"seven"}"#).unwrap_err().contains("newer arcade"));
        for text in ["", "{}", r#"{"version":1,"a":"secret"}"#] {
            assert_eq!(read(text).unwrap_err(), "line 1 is damaged; delete it");
        }
    }
}
