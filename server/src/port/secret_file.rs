//! A file with a secret that is made once and then kept: a host's key, or what lets hosts use a relay.

use std::path::Path;

use arcade_net::versioned;
use arcade_net::whole_file::{self, Readers};
use data_encoding::HEXLOWER_PERMISSIVE;
use serde::{Deserialize, Serialize};

use crate::ServerError;

const VERSION: u32 = 1;

pub(crate) struct SecretFile<const N: usize> {
    pub(crate) secret: [u8; N],
    /// The public relay that a host's invites name.
    pub(crate) region: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    secret: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    region: Option<String>,
}

impl<const N: usize> SecretFile<N> {
    /// One that cannot be understood is left alone, because a new secret ends every invite.
    pub(crate) fn load(path: &Path) -> Result<Self, ServerError> {
        let unusable = |error| ServerError::file(path, error);
        let make = || Ok(Self { secret: arcade_net::random()?, region: None }.text());
        whole_file::create_if_missing(path, make).map_err(unusable)?;
        let remedy = "restore it, or delete it to get a new one and hand out what is then shown";
        let Stored { secret, region, .. } =
            versioned::read(&std::fs::read(path).map_err(unusable)?, VERSION, remedy)
                .map_err(|why| ServerError::file(path, why))?;
        let bytes = HEXLOWER_PERMISSIVE.decode(secret.trim().as_bytes()).unwrap_or_default();
        let damaged = |_| ServerError::file(path, format!("its secret is damaged; {remedy}"));
        Ok(Self { secret: bytes.try_into().map_err(damaged)?, region })
    }

    pub(crate) fn save(&self, path: &Path) -> Result<(), ServerError> {
        whole_file::replace(path, self.text().as_bytes(), Readers::Owner)
            .map_err(|error| ServerError::file(path, error))
    }

    fn text(&self) -> String {
        let secret = HEXLOWER_PERMISSIVE.encode(&self.secret);
        serde_json::to_string(&Stored { version: VERSION, secret, region: self.region.clone() })
            .unwrap_or_default()
            + "\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn format_1_is_read_and_anything_else_is_named_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("key.json");
        let load = |text: &str| {
            std::fs::write(&path, text).unwrap();
            let loaded = SecretFile::<2>::load(&path).map(|file| (file.secret, file.region));
            assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
            loaded.map_err(|error| error.to_string())
        };
        let first = r#"{"version":1,"secret":"01ff","region":"eu"}"#;
        assert_eq!(load(first), Ok(([1, 255], Some("eu".into()))));
        assert!(load(r#"{"version":2}"#).unwrap_err().contains("newer arcade"));
        for text in ["", r#"{"version":1,"secret":"01"}"#] {
            let why = load(text).unwrap_err();
            assert!(why.contains("key.json: ") && why.contains("is damaged"), "{why}");
        }
    }
}
