//! The key that friends dial. It is kept, so that an invite lasts.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use crate::ServerError;
use crate::port::SecretFile;

pub(super) struct HostKeyFile {
    pub(super) path: PathBuf,
    _lock: File,
}

impl HostKeyFile {
    /// Two servers with one key would take each other's guests, so each takes the first that is not in use.
    pub(super) fn claim(folder: &Path) -> Result<Self, ServerError> {
        std::fs::create_dir_all(folder).map_err(|error| ServerError::file(folder, error))?;
        for number in 1..u16::MAX {
            let path = folder.join(format!("host-key-{number}.json"));
            let lock =
                File::create(path.with_extension("lock")).map_err(|error| ServerError::file(&path, error))?;
            if !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
                return Ok(Self { path, _lock: lock });
            }
        }
        Err(ServerError::file(folder, "too many servers are using it"))
    }

    pub(super) fn read(&self) -> Result<SecretFile<32>, ServerError> {
        SecretFile::load(&self.path)
    }

    pub(super) fn keep_region(&self, region: &str) -> Result<(), ServerError> {
        let kept = self.read()?;
        if kept.region.as_deref() == Some(region) {
            return Ok(());
        }
        SecretFile { region: Some(region.to_owned()), ..kept }.save(&self.path)
    }
}
