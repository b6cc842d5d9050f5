//! Reading and writing whole files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use arcade_client_core::storage::{SavedReplay, Storage};
use arcade_net::whole_file::{self, Readers};

use super::files::Files;
use super::replays;

impl Storage for Files {
    fn settings_file(&self) -> PathBuf {
        self.config_file()
    }

    fn own_file(&self, name: &str) -> PathBuf {
        self.data_folder().join(name)
    }

    fn keepsake_file(&self, folder: &str, name: &str) -> PathBuf {
        self.data_folder().join(folder).join(name)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
    }

    fn resolve(&self, typed: &str) -> PathBuf {
        let path = typed.trim().trim_matches(['"', '\'']);
        let in_home = path.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        in_home.unwrap_or_else(|| path.into())
    }

    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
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

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        whole_file::create(path, bytes)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        whole_file::replace(path, bytes, Readers::AsBefore)
    }

    /// The line comes after its break, so that it is whole whatever an editor or a crash left at the end.
    fn append(&self, path: &Path, line: &str) -> io::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::options().create(true).append(true).open(path)?.write_all(format!("\n{line}").as_bytes())
    }

    fn replays(&self) -> Vec<SavedReplay> {
        replays::list(self)
    }
}
