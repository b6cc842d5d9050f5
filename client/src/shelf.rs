//! The `replays/` folder.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use arcade_protocol::replay::{Header, MAX_FILE_BYTES};

use crate::files::Files;

/// What the replays that nobody asked to keep may take up in all.
pub(crate) const BUDGET_BYTES: u64 = 100 << 20;
const ENDING: &str = ".replay";
const KEPT_ENDING: &str = ".kept.replay";

pub(crate) struct Shelved {
    pub(crate) path: PathBuf,
    pub(crate) is_kept: bool,
    pub(crate) modified: SystemTime,
    bytes: u64,
}

/// A replay being written. What has been appended plays even if the client is killed.
pub(crate) struct Tape {
    pub(crate) path: PathBuf,
    file: File,
    written: usize,
}

impl Files {
    /// Newest first.
    pub(crate) fn replays(&self) -> Vec<Shelved> {
        let describe = |entry: fs::DirEntry| {
            let (name, metadata) = (entry.file_name().into_string().ok()?, entry.metadata().ok()?);
            let is_kept = name.ends_with(KEPT_ENDING);
            let shelved = Shelved {
                path: entry.path(),
                is_kept,
                modified: metadata.modified().ok()?,
                bytes: metadata.len(),
            };
            (name.ends_with(ENDING) && metadata.is_file()).then_some(shelved)
        };
        let mut replays: Vec<_> =
            fs::read_dir(self.shelf()).into_iter().flatten().flatten().filter_map(describe).collect();
        replays.sort_by(|a, b| (b.modified, &b.path).cmp(&(a.modified, &a.path)));
        replays
    }

    pub(crate) fn replay_header(&self, path: &Path) -> Option<Header> {
        let mut start = Vec::new();
        File::open(path).ok()?.take(4096).read_to_end(&mut start).ok()?;
        Header::read(&start).ok().map(|(header, _)| header)
    }

    /// The name holds the time and the game, and nothing that a player typed.
    pub(crate) fn new_tape(&self, game: &'static str) -> io::Result<Tape> {
        fs::create_dir_all(self.shelf())?;
        self.prune(BUDGET_BYTES);
        let time = jiff::ZonedDateTime::now().strftime("%Y-%m-%d_%H-%M-%S").to_string();
        for copy in 1.. {
            let number = if copy == 1 { String::new() } else { format!("_{copy}") };
            let path = self.shelf().join(format!("{time}_{game}{number}{ENDING}"));
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => return created.map(|file| Tape { path, file, written: 0 }),
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    /// Marks a replay to be kept, or lets it go again. Returns its new path.
    pub(crate) fn keep_replay(&self, path: &Path, keep: bool) -> io::Result<PathBuf> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let stem = name.strip_suffix(KEPT_ENDING).or_else(|| name.strip_suffix(ENDING)).unwrap_or(&name);
        let renamed = path.with_file_name(format!("{stem}{}", if keep { KEPT_ENDING } else { ENDING }));
        if renamed != path && renamed.exists() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        fs::rename(path, &renamed).map(|()| renamed)
    }

    /// Only files named as `new_tape` names them are ever removed. One that the user renamed is theirs.
    fn prune(&self, budget: u64) {
        let is_automatic = |replay: &Shelved| {
            let time = replay.path.file_name().and_then(|name| name.to_str()?.get(..19));
            !replay.is_kept
                && time.is_some_and(|time| jiff::civil::DateTime::strptime("%Y-%m-%d_%H-%M-%S", time).is_ok())
        };
        let mut used = 0;
        for replay in self.replays().into_iter().filter(is_automatic) {
            used += replay.bytes;
            if used > budget {
                // Another client that shares the folder may have got there first.
                let _ = fs::remove_file(replay.path);
            }
        }
    }

    fn shelf(&self) -> PathBuf {
        self.data_folder().join("replays")
    }
}

impl Tape {
    pub(crate) fn discard(self) {
        drop(self.file);
        // If it stays, it is only an empty replay in the list.
        let _ = fs::remove_file(self.path);
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.written += bytes.len();
        if self.written > MAX_FILE_BYTES {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            self.file.write_all(bytes)
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn past_the_budget_the_oldest_automatic_replays_go_and_kept_ones_stay() {
        let home = tempfile::tempdir().unwrap();
        let files = Files::new(home.path().into(), home.path().into());
        let paths = [0, 1, 2, 3, 4].map(|age| {
            let mut tape = files.new_tape("pong").unwrap();
            tape.append(&[0; 100]).unwrap();
            tape.file.set_modified(SystemTime::now() - Duration::from_secs(60 * age)).unwrap();
            tape.path
        });
        let (kept, renamed) =
            (files.keep_replay(&paths[3], true).unwrap(), files.shelf().join("final.replay"));
        fs::rename(&paths[4], &renamed).unwrap();
        files.prune(250);
        let left: Vec<_> = files.replays().into_iter().map(|replay| replay.path).collect();
        assert_eq!(left, [paths[0].clone(), paths[1].clone(), kept, renamed]);
    }
}
