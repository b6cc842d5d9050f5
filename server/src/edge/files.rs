//! The small files that a server keeps. Each is written whole or not at all, for its owner's eyes only.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::ServerError;
use crate::hub::Ban;

const BANS_FILE: &str = "bans.json";
const BANS_LOCK: &str = "bans.lock";
const BANS_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct BanList {
    version: u32,
    bans: Vec<Ban>,
}

/// A list that cannot be read stops the server, as starting without it would let everyone back in.
pub(super) fn load_bans(folder: &Path) -> Result<Vec<Ban>, ServerError> {
    let path = folder.join(BANS_FILE);
    let text = match std::fs::read_to_string(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        read => read.map_err(|error| ServerError::file(&path, error))?,
    };
    match serde_json::from_str(text.trim_start_matches('\u{feff}')) {
        Ok(BanList { version: BANS_VERSION, bans }) => Ok(bans),
        Ok(_) => Err(ServerError::file(&path, "it is from a newer arcade; update arcade")),
        Err(error) => {
            Err(ServerError::file(&path, format!("{error}; mend it, or delete it to lift every ban")))
        }
    }
}

/// Merges a change of this server's bans into the file, which other servers may share.
pub(super) fn save_bans(folder: &Path, before: &[Ban], after: &[Ban]) -> Result<(), ServerError> {
    let (path, lock_path) = (folder.join(BANS_FILE), folder.join(BANS_LOCK));
    let lock = File::create(&lock_path).and_then(|file| file.lock().map(|()| file));
    let _lock = lock.map_err(|error| ServerError::file(&lock_path, error))?;
    let mut bans = load_bans(folder)?;
    bans.retain(|ban| !before.contains(ban));
    bans.extend_from_slice(after);
    let text = serde_json::to_string(&BanList { version: BANS_VERSION, bans }).unwrap_or_default();
    let saved = stage(&path, &text).and_then(|file| Ok(file.persist(&path)?));
    saved.map(drop).map_err(|error| ServerError::file(&path, error))
}

/// Leaves the file alone if another process has created it meanwhile.
pub(super) fn create_private(path: &Path, text: &str) -> Result<(), ServerError> {
    match stage(path, text).and_then(|file| Ok(file.persist_noclobber(path)?)) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(ServerError::file(path, error)),
        _ => Ok(()),
    }
}

/// Temporary files are created with mode 0600.
fn stage(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}
