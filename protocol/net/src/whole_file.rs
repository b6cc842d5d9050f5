//! Writing a file so that it is there whole or not at all, even after a crash or a power cut.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

/// Who may read a file once it is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readers {
    Owner,
    /// Those of the file that it replaces. Its owner, if there is none.
    AsBefore,
    /// Those of any new file. It is for sharing, so its folder is the user's choice and is not made for it.
    Anyone,
}

/// A link stays a link, and the file that it leads to is replaced.
pub fn replace(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    stage(&path, bytes, readers)?.persist(&path)?;
    sync_folder(&path);
    Ok(())
}

/// For its owner's eyes only. Fails with `AlreadyExists` if there is a file there.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    stage(path, bytes, Readers::Owner)?.persist_noclobber(path)?;
    sync_folder(path);
    Ok(())
}

/// For a key that is made once. Of two processes that make one at the same time, both end up with the first's.
pub fn create_if_missing(path: &Path, make: impl FnOnce() -> io::Result<String>) -> io::Result<()> {
    if path.exists() {
        return Ok(());
    }
    match create(path, make()?.as_bytes()) {
        Err(_) if path.exists() => Ok(()),
        created => created,
    }
}

/// Fails as `replace` would for want of a place to write, and leaves `path` alone.
pub fn check(path: &Path, readers: Readers) -> io::Result<()> {
    stage(path, &[], readers).map(drop)
}

fn stage(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<NamedTempFile> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let folder = folder_of(path);
    let mut staged = match readers {
        Readers::Anyone => Builder::new().make_in(folder, |path| File::create_new(path))?,
        // A temporary file is created with mode 0600.
        Readers::Owner | Readers::AsBefore => {
            fs::create_dir_all(folder).and_then(|()| NamedTempFile::new_in(folder))?
        }
    };
    if let (Readers::AsBefore, Ok(old)) = (readers, fs::metadata(path)) {
        staged.as_file().set_permissions(old.permissions())?;
    }
    staged.as_file_mut().write_all(bytes)?;
    staged.as_file().sync_all()?;
    Ok(staged)
}

/// Makes the new name last. Windows and some network disks refuse, which is no failure: the file is in place.
fn sync_folder(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn creating_replaces_nothing_and_tells_a_file_from_a_folder() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("new/a.rle");
        create(&path, b"precious").unwrap();
        let refusals = [&path, home.path()].map(|path| create(path, b"new").unwrap_err().kind());
        assert_eq!(refusals, [io::ErrorKind::AlreadyExists, io::ErrorKind::IsADirectory]);
        assert_eq!(fs::read(&path).unwrap(), b"precious");
    }

    #[test]
    fn a_key_that_another_process_made_meanwhile_is_kept() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("key");
        create_if_missing(&path, || fs::write(&path, "theirs").map(|()| "ours".into())).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"theirs");
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn replacing_goes_through_a_link_and_leaves_the_readers_that_were_asked_for() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let home = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| home.path().join(name));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        let modes = [Readers::AsBefore, Readers::Owner].map(|readers| {
            replace(&link, b"new", readers).unwrap();
            fs::metadata(&file).unwrap().permissions().mode() & 0o777
        });
        assert_eq!(
            (modes, link.is_symlink(), fs::read(&file).unwrap()),
            ([0o640, 0o600], true, b"new".into())
        );
    }
}
