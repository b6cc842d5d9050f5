//! The `replays/` folder.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use arcade_client_core::events::{ReplayOutcome, ReplayWrite};
use arcade_client_core::storage::{REPLAY_BUDGET_BYTES, SavedReplay, Storage};
use arcade_protocol::games;
use arcade_protocol::replay::{Header, MAX_FILE_BYTES};

const ENDING: &str = ".replay";
const KEPT_ENDING: &str = ".kept.replay";
/// Of one game, begun in one second by clients that share the folder.
const MAX_NAMESAKES: u32 = 128;
const TIME_IN_NAME: &str = "%Y-%m-%d_%H-%M-%S";

/// Carries out what the app asks of the folder.
pub(crate) struct ReplayWriter {
    folder: PathBuf,
    recording: Option<ReplayFile>,
}

/// A replay being written. What has been appended plays even if the client is killed.
struct ReplayFile {
    path: PathBuf,
    file: File,
    written: usize,
}

struct FolderEntry {
    path: PathBuf,
    is_kept: bool,
    modified: SystemTime,
    bytes: u64,
}

impl ReplayWriter {
    pub(crate) fn new(files: &dyn Storage) -> Self {
        Self { folder: folder_of(files), recording: None }
    }

    pub(crate) fn carry_out(&mut self, write: ReplayWrite) -> Option<ReplayOutcome> {
        let marking_failed = |error: io::Error| ReplayOutcome::MarkFailed(error.to_string());
        let recording = match write {
            ReplayWrite::Start { game } => ReplayFile::create(&self.folder, game),
            ReplayWrite::Append(bytes) => self.recording.take()?.append(&bytes),
            ReplayWrite::Discard => {
                self.recording.take()?.discard();
                return None;
            }
            ReplayWrite::Keep => {
                let path = &mut self.recording.as_mut()?.path;
                let kept = mark(path, true).map(|renamed| *path = renamed);
                return Some(kept.map_or_else(marking_failed, |()| ReplayOutcome::Kept));
            }
            ReplayWrite::Mark { path: from, keep } => {
                return Some(mark(&from, keep).map_or_else(marking_failed, |to| ReplayOutcome::Marked {
                    from,
                    to,
                    keep,
                }));
            }
        };
        let failure = recording.as_ref().err().map(|error| ReplayOutcome::WriteFailed(error.to_string()));
        self.recording = recording.ok();
        failure
    }
}

impl ReplayFile {
    /// The name holds the time and the game, and nothing that a player typed.
    fn create(folder: &Path, game: &'static str) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        prune(folder, REPLAY_BUDGET_BYTES);
        let time = jiff::ZonedDateTime::now().strftime(TIME_IN_NAME).to_string();
        for path in own_names(&time, game).map(|name| folder.join(name)) {
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => return created.map(|file| Self { path, file, written: 0 }),
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    fn append(mut self, bytes: &[u8]) -> io::Result<Self> {
        self.written += bytes.len();
        if self.written > MAX_FILE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.file.write_all(bytes).map(|()| self)
    }

    fn discard(self) {
        drop(self.file);
        // If it stays, it is only an empty replay in the list.
        let _ = fs::remove_file(self.path);
    }
}

pub(super) fn list(files: &dyn Storage) -> Vec<SavedReplay> {
    let describe = |FolderEntry { path, is_kept, modified, .. }| SavedReplay {
        header: header_of(&path),
        modified: modified.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64),
        path,
        is_kept,
    };
    newest_first(&folder_of(files)).into_iter().map(describe).collect()
}

fn own_names(time: &str, game: &str) -> impl Iterator<Item = String> {
    let numbers = std::iter::once(String::new()).chain((2..=MAX_NAMESAKES).map(|copy| format!("_{copy}")));
    numbers.map(move |number| format!("{time}_{game}{number}{ENDING}"))
}

fn is_own_name(name: &str) -> bool {
    let is_time = |time: &str| jiff::civil::DateTime::strptime(TIME_IN_NAME, time).is_ok();
    let Some((time, rest)) = name.split_at_checked(19).filter(|(time, _)| is_time(time)) else {
        return false;
    };
    let mut named = games::ALL.iter().map(|game| game.info.name).filter(|game| rest.contains(game));
    named.any(|game| own_names(time, game).any(|own| own == name))
}

fn folder_of(files: &dyn Storage) -> PathBuf {
    files.own_file("replays")
}

fn newest_first(folder: &Path) -> Vec<FolderEntry> {
    let describe = |entry: fs::DirEntry| {
        let (name, metadata) = (entry.file_name().into_string().ok()?, entry.metadata().ok()?);
        let (is_kept, modified) = (name.ends_with(KEPT_ENDING), metadata.modified().ok()?);
        let replay = FolderEntry { path: entry.path(), is_kept, modified, bytes: metadata.len() };
        (name.ends_with(ENDING) && metadata.is_file()).then_some(replay)
    };
    let mut replays: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(describe).collect();
    replays.sort_by(|a, b| (b.modified, &b.path).cmp(&(a.modified, &a.path)));
    replays
}

fn header_of(path: &Path) -> Option<Header> {
    let mut start = Vec::new();
    File::open(path).ok()?.take(4096).read_to_end(&mut start).ok()?;
    Header::read(&start).ok().map(|(header, _)| header)
}

/// Marks a replay to be kept, or lets it go again. Returns its new path.
fn mark(path: &Path, keep: bool) -> io::Result<PathBuf> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.strip_suffix(KEPT_ENDING).or_else(|| name.strip_suffix(ENDING)).unwrap_or(&name);
    let renamed = path.with_file_name(format!("{stem}{}", if keep { KEPT_ENDING } else { ENDING }));
    if renamed != path && renamed.exists() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    fs::rename(path, &renamed).map(|()| renamed)
}

/// Only files named as `ReplayFile` names them are ever removed. One that the user renamed is theirs.
fn prune(folder: &Path, budget: u64) {
    let is_automatic =
        |replay: &FolderEntry| replay.path.file_name().and_then(OsStr::to_str).is_some_and(is_own_name);
    let mut used = 0;
    for replay in newest_first(folder).into_iter().filter(is_automatic) {
        used += replay.bytes;
        if used > budget {
            // Another client that shares the folder may have got there first.
            let _ = fs::remove_file(replay.path);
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
        let paths = [0, 1, 2, 3, 4].map(|age| {
            let replay = ReplayFile::create(home.path(), "pong").unwrap().append(&[0; 100]).unwrap();
            replay.file.set_modified(SystemTime::now() - Duration::from_secs(60 * age)).unwrap();
            replay.path
        });
        let (kept, renamed) = (mark(&paths[3], true).unwrap(), home.path().join("final.replay"));
        fs::rename(&paths[4], &renamed).unwrap();
        prune(home.path(), 250);
        let left: Vec<_> = newest_first(home.path()).into_iter().map(|replay| replay.path).collect();
        assert_eq!(left, [paths[0].clone(), paths[1].clone(), kept, renamed]);
    }

    #[test]
    fn a_replay_whose_name_was_only_added_to_is_never_deleted() {
        let home = tempfile::tempdir().unwrap();
        let path = |rest: &str| home.path().join(format!("2026-01-01_20-00-00{rest}.replay"));
        let renamed = ["_pong-final", "_final", "_pong_best", "_pong_2026", "_pong (1)", "_Pong", ""];
        let all = renamed.into_iter().chain(["_pong", "_raid_2"]);
        all.clone().for_each(|rest| fs::write(path(rest), [0; 100]).unwrap());
        prune(home.path(), 0);
        assert_eq!(Vec::from_iter(all.filter(|rest| path(rest).exists())), renamed);
    }
}
