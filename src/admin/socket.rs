//! The admin socket: `admin/PORT` in the data folder. Only its owner can enter that folder.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::net::Shutdown;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::{SocketAddr, UnixStream};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};
use arcade_protocol::printable;
use arcade_server::Server;
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::UnixListener;
use tokio::task::JoinHandle;

use super::{Answer, Request, answer};

const FOLDER: &str = "admin";
const MAX_REQUEST_BYTES: u64 = 4096;
const PATIENCE: Duration = Duration::from_secs(10);
const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);

/// The server's end. It answers until it is dropped.
pub(crate) struct AdminSocket {
    path: PathBuf,
    clerk: JoinHandle<()>,
    /// A socket's path has about 100 bytes at most. If ours is longer, it is a link to one in here.
    _annex: Option<TempDir>,
}

impl AdminSocket {
    pub(crate) fn open(data: &Path, port: u16, server: Server) -> io::Result<Self> {
        let owner_only = Permissions::from_mode(0o700);
        let folder = data.join(FOLDER);
        fs::create_dir_all(&folder)?;
        fs::set_permissions(&folder, owner_only.clone())?;
        let path = folder.join(port.to_string());
        if connect(&path).is_ok() {
            return Err(io::Error::other("another server here has the same port; give each an ARCADE_HOME"));
        }
        // A server that was killed leaves its socket behind.
        let _ = fs::remove_file(&path);

        let is_too_long = SocketAddr::from_pathname(&path).is_err();
        let annex =
            is_too_long.then(|| tempfile::Builder::new().permissions(owner_only).tempdir()).transpose()?;
        let socket = annex.as_ref().map_or(path.clone(), |annex| annex.path().join(FOLDER));
        let listener = UnixListener::bind(&socket)?;
        fs::set_permissions(&socket, Permissions::from_mode(0o600))?;
        if is_too_long {
            symlink(&socket, &path)?;
        }
        Ok(Self { path, clerk: tokio::spawn(attend(listener, server)), _annex: annex })
    }
}

impl Drop for AdminSocket {
    fn drop(&mut self) {
        self.clerk.abort();
        let _ = fs::remove_file(&self.path);
    }
}

async fn attend(listener: UnixListener, server: Server) {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => drop(tokio::time::timeout(PATIENCE, reply(stream, &server)).await),
            Err(_) => tokio::time::sleep(ACCEPT_BACKOFF).await,
        }
    }
}

async fn reply(mut stream: tokio::net::UnixStream, server: &Server) -> io::Result<()> {
    let mut request = Vec::new();
    (&mut stream).take(MAX_REQUEST_BYTES).read_to_end(&mut request).await?;
    let answer = match serde_json::from_slice(&request) {
        Ok(request) => answer(server, request).await,
        Err(_) => Err("the server does not understand that; is the name right, and the version?".to_owned()),
    };
    stream.write_all(&serde_json::to_vec(&answer)?).await
}

pub(super) fn ask(data: &Path, port: Option<u16>, request: &Request) -> anyhow::Result<Answer> {
    let mut stream = find(data, port)?;
    let mut exchange = || -> io::Result<Answer> {
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.write_all(&serde_json::to_vec(request)?)?;
        stream.shutdown(Shutdown::Write)?;
        Ok(serde_json::from_reader(io::BufReader::new(&stream))?)
    };
    exchange().context("the server did not answer")
}

fn find(data: &Path, wanted: Option<u16>) -> anyhow::Result<UnixStream> {
    let shown = printable(&data.to_string_lossy());
    let entries = match fs::read_dir(data.join(FOLDER)) {
        Ok(entries) => entries.flatten().collect(),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        Err(error) => bail!("cannot look in {shown}: {error}; run this as the user who runs the server"),
    };
    let answering = |entry: &fs::DirEntry| {
        Some((entry.file_name().to_str()?.parse::<u16>().ok()?, connect(&entry.path()).ok()?))
    };
    let mut running: Vec<_> = entries.iter().filter_map(answering).collect();
    running.sort_by_key(|(port, _)| *port);
    let ports = running.iter().map(|(port, _)| port.to_string()).collect::<Vec<_>>().join(", ");
    running.retain(|(port, _)| wanted.is_none_or(|wanted| wanted == *port));
    match (running.pop(), wanted) {
        (Some((_, stream)), _) if running.is_empty() => Ok(stream),
        (Some(_), _) => bail!("servers are running on ports {ports}; choose one with --port"),
        (None, Some(port)) if !ports.is_empty() => bail!("no server of yours is on port {port}; try {ports}"),
        (None, _) => bail!("no server is running from {shown}; use the server's user and its ARCADE_HOME"),
    }
}

fn connect(path: &Path) -> io::Result<UnixStream> {
    UnixStream::connect(fs::read_link(path).unwrap_or_else(|_| path.to_owned()))
}
