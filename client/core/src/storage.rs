//! The user's own files, as a driver lends them. An SSH guest is lent none.

mod bitmap;
#[cfg(test)]
mod memory;
mod notes;

use std::io;
use std::path::{Path, PathBuf};

use arcade_protocol::decode_text;
use arcade_protocol::replay::Header;

pub use self::bitmap::{Bitmap, PictureError};
#[cfg(test)]
pub(crate) use self::memory::Memory;
pub(crate) use self::notes::Notes;

/// What the replays that nobody asked to keep may take up in all.
pub const REPLAY_BUDGET_BYTES: u64 = 100 << 20;

/// Used when the user opens or saves something, and between matches. What a match writes goes out as effects.
pub trait Storage: Send + Sync {
    fn settings_file(&self) -> PathBuf;

    /// For what arcade notes down by itself.
    fn own_file(&self, name: &str) -> PathBuf;

    /// For something that is saved for the user to find, such as a picture to share.
    fn keepsake_file(&self, folder: &str, name: &str) -> PathBuf;

    /// A path as a person typed it, perhaps with quotes around it or `~` in front.
    fn resolve(&self, typed: &str) -> PathBuf;

    /// The same place, in a form that can be found from anywhere.
    fn absolute(&self, path: &Path) -> PathBuf;

    /// Refuses a file over `limit` bytes, and anything that is not a plain file, before reading it.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;

    /// The same for a file that people edit. A browser decodes text and pictures itself. Replacing this and the next
    /// keeps our decoders, a fifth of the download, out of its module.
    fn read_text(&self, path: &Path, limit: u64) -> io::Result<String> {
        Ok(decode_text(&self.read(path, limit)?).into_owned())
    }

    /// The same for a PNG or a BMP.
    fn read_picture(&self, path: &Path) -> Result<Bitmap, PictureError> {
        Bitmap::decode(&self.read(path, Bitmap::MAX_FILE_BYTES).map_err(PictureError::Unreadable)?)
    }

    /// Fails with `AlreadyExists` if there is a file there that `replace` could replace.
    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// All at once, or not at all.
    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Adds a line, though other clients may be adding theirs.
    fn append(&self, path: &Path, line: &str) -> io::Result<()>;

    /// Newest first.
    fn replays(&self) -> Vec<SavedReplay>;
}

pub struct SavedReplay {
    pub path: PathBuf,
    pub is_kept: bool,
    /// In seconds since 1970.
    pub modified: i64,
    /// `None` if it cannot be read.
    pub header: Option<Header>,
}
