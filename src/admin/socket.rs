//! On Unix a server's entry is a socket, in a folder that only its owner can enter.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::{SocketAddr, UnixStream};
use std::path::Path;

use tempfile::TempDir;
use tokio::net::UnixListener;
pub(super) use tokio::net::UnixStream as Stream;

pub(super) struct Listener {
    socket: UnixListener,
    /// A socket's path has about 100 bytes at most. If the entry's is longer, it is a link to one in here.
    _annex: Option<TempDir>,
}

impl Listener {
    pub(super) fn bind(entry: &Path) -> io::Result<Self> {
        let owner_only = Permissions::from_mode(0o700);
        fs::set_permissions(entry.with_file_name(""), owner_only.clone())?;
        let is_too_long = SocketAddr::from_pathname(entry).is_err();
        let annex =
            is_too_long.then(|| tempfile::Builder::new().permissions(owner_only).tempdir()).transpose()?;
        let path = annex.as_ref().map_or(entry.to_owned(), |annex| annex.path().join("admin"));
        let socket = UnixListener::bind(&path)?;
        fs::set_permissions(&path, Permissions::from_mode(0o600))?;
        if is_too_long {
            symlink(&path, entry)?;
        }
        Ok(Self { socket, _annex: annex })
    }

    pub(super) async fn accept(&mut self) -> io::Result<Stream> {
        Ok(self.socket.accept().await?.0)
    }
}

pub(super) fn connect(entry: &Path) -> io::Result<Stream> {
    let stream = UnixStream::connect(fs::read_link(entry).unwrap_or_else(|_| entry.to_owned()))?;
    stream.set_nonblocking(true)?;
    Stream::from_std(stream)
}
