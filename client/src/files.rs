//! The user's own disk. The client can reach it only through this, and an SSH guest is not given one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Where arcade keeps its files.
#[derive(Clone, Debug)]
pub struct Files {
    config: PathBuf,
    data: PathBuf,
}

impl Files {
    /// `config` is the folder for `config.toml`, and `data` the one for everything else.
    pub fn new(config: PathBuf, data: PathBuf) -> Self {
        Self { config, data }
    }

    pub fn config_file(&self) -> PathBuf {
        self.config.join("config.toml")
    }

    pub fn data_folder(&self) -> &Path {
        &self.data
    }

    /// A path as a person typed it, perhaps with quotes around it or `~` in front.
    pub(crate) fn resolve(&self, typed: &str) -> PathBuf {
        let path = typed.trim().trim_matches(['"', '\'']);
        let in_home = path.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        in_home.unwrap_or_else(|| path.into())
    }

    /// Refuses a file over `limit` bytes, and anything that is not a plain file, before reading it.
    pub(crate) fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "not a file"));
        }
        if metadata.len() > limit {
            return Err(io::Error::new(
                io::ErrorKind::FileTooLarge,
                format!("over the limit of {} MiB", limit >> 20),
            ));
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(limit).read_to_end(&mut bytes).map(|_| bytes)
    }

    /// Fails if the file exists.
    pub(crate) fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        Ok(stage(path, bytes)?.persist_noclobber(path).map(drop)?)
    }

    /// Replaces a file all at once, keeping its permissions, and its place if it is a link.
    pub(crate) fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let staged = stage(&path, bytes)?;
        if let Ok(old) = fs::metadata(&path) {
            staged.as_file().set_permissions(old.permissions())?;
        }
        Ok(staged.persist(path).map(drop)?)
    }
}

/// Temporary files are created for their owner's eyes only.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut staged = tempfile::NamedTempFile::new_in(folder)?;
    staged.write_all(bytes)?;
    staged.as_file().sync_all()?;
    Ok(staged)
}
