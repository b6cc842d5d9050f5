//! `bans.json`, which has the last word on who is banned, since several servers may share it.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use arcade_net::versioned;
use arcade_net::whole_file::{self, Readers};
use serde::{Deserialize, Serialize};

use crate::ServerError;
use crate::hub::{Ban, BanChange};

const VERSION: u32 = 1;

pub(super) struct BanFile {
    path: PathBuf,
    /// When the file had been changed, and its length, as it was last read.
    stamp: Stamp,
}

type Stamp = Option<(SystemTime, u64)>;

#[derive(Serialize, Deserialize)]
struct BanList {
    version: u32,
    bans: Vec<Ban>,
}

impl BanFile {
    pub(super) fn new(folder: &Path) -> Self {
        Self { path: folder.join("bans.json"), stamp: None }
    }

    /// A list that cannot be read is an error, as going on without it would let everyone back in.
    pub(super) fn load(&mut self) -> Result<Vec<Ban>, ServerError> {
        self.stamp = stamp(fs::metadata(&self.path));
        parse(&self.path, fs::read(&self.path))
    }

    pub(super) async fn load_if_changed(&mut self) -> Option<Vec<Ban>> {
        let stamp = stamp(tokio::fs::metadata(&self.path).await);
        if std::mem::replace(&mut self.stamp, stamp) == stamp {
            return None;
        }
        let bans = parse(&self.path, tokio::fs::read(&self.path).await);
        bans.inspect_err(|error| tracing::warn!("keeping the bans as they were: {error}")).ok()
    }

    /// Returns the list as it now is in the file.
    pub(super) fn change(&mut self, change: &BanChange) -> Result<Vec<Ban>, ServerError> {
        let unsaved = |error: io::Error| {
            let advice = "the bans are as they were; mend that and try again, or use kick or mute meanwhile";
            ServerError::file(&self.path, format!("{}; {advice}", error.kind()))
        };
        let lock = File::create(self.path.with_extension("lock")).and_then(|file| file.lock().map(|()| file));
        let _lock = lock.map_err(unsaved)?;
        let mut list = BanList { version: VERSION, bans: parse(&self.path, fs::read(&self.path))? };
        change.apply(&mut list.bans)?;
        whole_file::replace(&self.path, &serde_json::to_vec(&list).unwrap_or_default(), Readers::Owner)
            .map_err(unsaved)?;
        self.stamp = stamp(fs::metadata(&self.path));
        Ok(list.bans)
    }
}

fn stamp(metadata: io::Result<Metadata>) -> Stamp {
    metadata.and_then(|metadata| Ok((metadata.modified()?, metadata.len()))).ok()
}

fn parse(path: &Path, read: io::Result<Vec<u8>>) -> Result<Vec<Ban>, ServerError> {
    let bytes = match read {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        read => read.map_err(|error| ServerError::file(path, error))?,
    };
    let list = versioned::read(&bytes, VERSION, "mend it, or delete it to lift every ban");
    list.map(|list: BanList| list.bans).map_err(|why| ServerError::file(path, why))
}
