//! Storage for tests.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::{SavedReplay, Storage};

#[derive(Default)]
pub(crate) struct Memory(Mutex<BTreeMap<PathBuf, Vec<u8>>>);

impl Memory {
    pub(crate) fn put(&self, path: impl Into<PathBuf>, bytes: impl AsRef<[u8]>) {
        self.0.lock().unwrap().insert(path.into(), bytes.as_ref().to_vec());
    }

    pub(crate) fn get(&self, path: impl AsRef<Path>) -> Option<Vec<u8>> {
        self.0.lock().unwrap().get(path.as_ref()).cloned()
    }
}

impl Storage for Memory {
    fn settings_file(&self) -> PathBuf {
        "config.toml".into()
    }

    fn own_file(&self, name: &str) -> PathBuf {
        name.into()
    }

    fn keepsake_file(&self, _folder: &str, name: &str) -> PathBuf {
        name.into()
    }

    fn resolve(&self, typed: &str) -> PathBuf {
        typed.into()
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        path.into()
    }

    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let bytes = self.get(path).ok_or(ErrorKind::NotFound)?;
        if bytes.len() as u64 > limit { Err(ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if self.get(path).is_some() {
            Err(ErrorKind::AlreadyExists.into())
        } else {
            self.replace(path, bytes)
        }
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.put(path, bytes);
        Ok(())
    }

    fn append(&self, path: &Path, line: &str) -> io::Result<()> {
        self.replace(path, &[&self.get(path).unwrap_or_default(), line.as_bytes(), b"\n"].concat())
    }

    fn replays(&self) -> Vec<SavedReplay> {
        Vec::new()
    }
}
