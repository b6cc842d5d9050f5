use std::io;
use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};

use arcade_protocol::printable;

/// Why a server could not start, or could not do what its host asked.
#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    #[error("port {} is already in use; stop the program that has it, or choose another port with --bind", .0.port())]
    PortInUse(SocketAddr),
    #[error("cannot listen on {0}: {1}; choose an address of this machine and a port above 1023")]
    Listen(SocketAddr, io::Error),
    #[error("cannot use {}: {cause}", printable(&path.to_string_lossy()))]
    File { path: PathBuf, cause: String },
    #[error("cannot start the server: {0}")]
    Runtime(io::Error),
    #[error("nobody here is called '{0}'")]
    NoSuchName(String),
    #[error("nothing was changed, because arcade.db cannot be written ({0})")]
    Unsaved(String),
    #[error("the server has stopped")]
    Stopped,
    #[error(
        "{0} is this machine, and everyone who comes through a port that is forwarded to it; ban them by name"
    )]
    OwnAddress(IpAddr),
}

impl ServerError {
    pub(crate) fn no_such_name(typed: &str) -> Self {
        Self::NoSuchName(printable(typed))
    }

    pub(crate) fn file(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}
