//! Both ends of one request. A server is found by its entry `admin/PORT` in the data folder.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, bail};
use arcade_protocol::printable;
use arcade_server::Server;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::socket::{Listener, Stream, connect};
use super::{Answer, Request, answer};

const FOLDER: &str = "admin";
const MAX_REQUEST_BYTES: u64 = 4096;
const PATIENCE: Duration = Duration::from_secs(10);
const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);

/// The server's end. It answers until it is dropped.
pub(crate) struct AdminSocket {
    entry: PathBuf,
    clerk: JoinHandle<()>,
}

impl AdminSocket {
    pub(crate) fn open(data: &Path, port: u16, server: Server) -> io::Result<Self> {
        let folder = data.join(FOLDER);
        fs::create_dir_all(&folder)?;
        let entry = folder.join(port.to_string());
        if connect(&entry).is_ok() {
            return Err(io::Error::other("another server here has the same port; give each an ARCADE_HOME"));
        }
        // A server that was killed leaves its entry behind.
        let _ = fs::remove_file(&entry);
        let clerk = tokio::spawn(attend(Listener::bind(&entry)?, server));
        Ok(Self { entry, clerk })
    }
}

impl Drop for AdminSocket {
    fn drop(&mut self) {
        self.clerk.abort();
        let _ = fs::remove_file(&self.entry);
    }
}

async fn attend(mut listener: Listener, server: Server) {
    loop {
        match listener.accept().await {
            Ok(stream) => drop(timeout(PATIENCE, reply(stream, &server)).await),
            Err(_) => tokio::time::sleep(ACCEPT_BACKOFF).await,
        }
    }
}

/// A request ends with its line, since a pipe cannot be half closed.
async fn reply(mut stream: impl AsyncRead + AsyncWrite + Unpin, server: &Server) -> io::Result<()> {
    let mut request = Vec::new();
    BufReader::new((&mut stream).take(MAX_REQUEST_BYTES)).read_until(b'\n', &mut request).await?;
    let answer = match serde_json::from_slice(&request) {
        Ok(request) => answer(server, request).await,
        Err(_) => Err("the server does not understand that; is the name right, and the version?".to_owned()),
    };
    stream.write_all(&serde_json::to_vec(&answer)?).await
}

pub(super) async fn ask(data: &Path, port: Option<u16>, request: &Request) -> anyhow::Result<Answer> {
    let mut stream = find(data, port)?;
    let exchange = async {
        stream.write_all((serde_json::to_string(request)? + "\n").as_bytes()).await?;
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).await?;
        anyhow::Ok(serde_json::from_slice(&answer)?)
    };
    timeout(PATIENCE, exchange).await.map_err(Into::into).flatten().context("the server did not answer")
}

fn find(data: &Path, wanted: Option<u16>) -> anyhow::Result<Stream> {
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
