//! The small files that a server keeps. Each is written whole or not at all, for its owner's eyes only.

use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

pub(crate) fn replace(path: &Path, text: &str) -> io::Result<()> {
    Ok(stage(path, text)?.persist(path).map(drop)?)
}

/// Leaves the file alone if another process has created it meanwhile.
pub(crate) fn create(path: &Path, text: &str) -> io::Result<()> {
    match stage(path, text)?.persist_noclobber(path) {
        Err(failed) if failed.error.kind() != io::ErrorKind::AlreadyExists => Err(failed.error),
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
