//! What stands in for a disk. The browser keeps arcade's own files, the user's come from a picker, and whatever else
//! is saved is downloaded.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use arcade_client_core::events::{ReplayOutcome, ReplayWrite};
use arcade_client_core::storage::{Bitmap, PictureError, REPLAY_BUDGET_BYTES, SavedReplay, Storage};
use arcade_client_core::words::{Words, say};
use arcade_protocol::replay::Header;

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
        host::replay_bytes(&path.to_string_lossy(), false)
            .map_or_else(|| self.read_text(path, limit).map(String::into_bytes), Ok)
    }

    fn read_text(&self, path: &Path, limit: u64) -> io::Result<String> {
        let picked = path.to_string_lossy();
        match own_name(path) {
            Some(name) => host::recall(name),
            None if host::size_of(&picked) > Some(limit as f64) => return Err(ErrorKind::FileTooLarge.into()),
            None => host::text_of(&picked),
        }
        .ok_or(ErrorKind::NotFound.into())
    }

    fn read_picture(&self, path: &Path) -> Result<Bitmap, PictureError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let gone = || PictureError::Unreadable(io::Error::other(say!(self.0, "page-picture-gone")));
        let (width, rgba) = (host::width_of(&name).ok_or_else(gone)?, host::pixels_of(&name));
        let height = (rgba.len() as u32 / 4).checked_div(width).ok_or(PictureError::Damaged)?;
        Ok(Bitmap { width, height, rgba })
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.replace(path, bytes)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        match own_name(path) {
            None => host::download(&path.to_string_lossy(), bytes),
            Some(name) if host::keep_file(name, &String::from_utf8_lossy(bytes)) => {}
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
        let saved = |name: String| SavedReplay {
            is_kept: false,
            modified: host::replay_time(&name) as i64,
            header: host::replay_bytes(&name, true).and_then(|start| Some(Header::read(&start).ok()?.0)),
            path: name.into(),
        };
        host::replay_names().into_iter().map(saved).collect()
    }
}

fn own_name(path: &Path) -> Option<&str> {
    path.strip_prefix(OWN).ok()?.to_str()
}

/// To keep a replay is to download it.
pub(crate) fn write_replay(write: ReplayWrite, words: &Words) -> Option<ReplayOutcome> {
    let kept = match write {
        ReplayWrite::Start { game } => {
            let now = host::seconds_since_1970();
            let time = host::format_date(now as f64).replace(' ', "_").replace(':', "-");
            host::start_replay(&format!("{time}-{:02}_{game}.replay", now % 60));
            return None;
        }
        ReplayWrite::Append(bytes) => {
            let cause = || say!(words, "page-replay-too-long", size = REPLAY_BUDGET_BYTES >> 20);
            let fits = host::extend_replay(&bytes, REPLAY_BUDGET_BYTES as f64);
            return (!fits).then(|| ReplayOutcome::WriteFailed(cause()));
        }
        ReplayWrite::Discard => {
            host::discard_replay();
            return None;
        }
        ReplayWrite::Keep => host::replay_names().into_iter().next()?,
        ReplayWrite::Mark { path, .. } => path.to_string_lossy().into_owned(),
    };
    host::download(&kept, &host::replay_bytes(&kept, false)?);
    Some(ReplayOutcome::Kept)
}
