//! What stands in for a disk: arcade's own files are kept by the browser, and whatever else is saved is downloaded.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use arcade_client_core::events::{ReplayOutcome, ReplayWrite};
use arcade_client_core::storage::{REPLAY_BUDGET_BYTES, SavedReplay, Storage};
use arcade_client_core::words::{Words, say};

use crate::host;

/// A folder, so that nothing that is saved under a plain name is taken for one of arcade's own files.
const OWN: &str = "browser";
/// A browser keeps only a few megabytes for a page.
const LINES_KEPT: usize = 200;

/// Has words for what cannot be done.
pub(crate) struct Files(pub(crate) Words);

impl Storage for Files {
    fn settings_file(&self) -> PathBuf {
        self.own_file("config.toml")
    }

    fn own_file(&self, name: &str) -> PathBuf {
        Path::new(OWN).join(name)
    }

    fn keepsake_file(&self, _folder: &str, name: &str) -> PathBuf {
        name.into()
    }

    fn resolve(&self, typed: &str) -> PathBuf {
        Path::new(typed.trim()).file_name().unwrap_or_default().into()
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        path.into()
    }

    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        self.read_text(path, limit).map(String::into_bytes)
    }

    fn read_text(&self, path: &Path, _: u64) -> io::Result<String> {
        let name = own_name(path).ok_or_else(|| io::Error::other(say!(self.0, "page-no-files")))?;
        host::recall(name).ok_or(ErrorKind::NotFound.into())
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.replace(path, bytes)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        match own_name(path) {
            None => host::download(&path.to_string_lossy(), bytes),
            Some(name) if host::remember(name, &String::from_utf8_lossy(bytes)) => {}
            Some(_) => return Err(io::Error::other(say!(self.0, "page-no-storage"))),
        }
        Ok(())
    }

    fn append(&self, path: &Path, line: &str) -> io::Result<()> {
        let before = own_name(path).and_then(host::recall).unwrap_or_default();
        let lines: Vec<_> = before.lines().chain([line]).collect();
        self.replace(path, lines[lines.len().saturating_sub(LINES_KEPT)..].join("\n").as_bytes())
    }

    fn replays(&self) -> Vec<SavedReplay> {
        Vec::new()
    }
}

fn own_name(path: &Path) -> Option<&str> {
    path.strip_prefix(OWN).ok()?.to_str()
}

/// The latest match's game and replay, in case it is asked for.
#[derive(Default)]
pub(crate) struct LastReplay(Option<(&'static str, Vec<u8>)>);

impl LastReplay {
    pub(crate) fn carry_out(&mut self, write: ReplayWrite, words: &Words) -> Option<ReplayOutcome> {
        match (write, &mut self.0) {
            (ReplayWrite::Start { game }, _) => self.0 = Some((game, Vec::new())),
            (ReplayWrite::Append(_), Some((_, bytes))) if bytes.len() as u64 > REPLAY_BUDGET_BYTES => {
                self.0 = None;
                let cause = say!(words, "page-replay-too-long", size = REPLAY_BUDGET_BYTES >> 20);
                return Some(ReplayOutcome::WriteFailed(cause));
            }
            (ReplayWrite::Append(more), Some((_, bytes))) => bytes.extend(more),
            (ReplayWrite::Discard, _) => self.0 = None,
            (ReplayWrite::Keep, Some((game, bytes))) => {
                let time = host::format_date(host::milliseconds_since_1970() / 1000.0)
                    .replace(' ', "_")
                    .replace(':', "-");
                host::download(&format!("{time}_{game}.replay"), bytes);
                return Some(ReplayOutcome::Kept);
            }
            _ => {}
        }
        None
    }
}
