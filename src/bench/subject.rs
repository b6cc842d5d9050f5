//! The server under test: `arcade serve` on loopback, in a folder that is thrown away.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use arcade_server::Limits;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::TlsConnector;

use super::tally::Histogram;
use super::{Args, process};

/// How long the server has to answer anything.
pub(super) const PATIENCE: Duration = Duration::from_secs(20);
/// Connections and rooms besides those that are measured: the unruly, and requests for metrics.
const SPARE: u32 = 256;
const OTHER_FILES: u32 = 128;

pub(super) struct Subject {
    address: SocketAddr,
    /// `None` for plain text.
    tls: Option<TlsConnector>,
    is_pinned: bool,
    child: Tethered,
    _home: TempDir,
}

struct Tethered(Child);

impl Subject {
    pub(super) fn start(args: &Args) -> anyhow::Result<Self> {
        let connections = args.clients() + SPARE;
        let needed = u64::from(connections + OTHER_FILES);
        let allowed = rlimit::increase_nofile_limit(needed)?;
        ensure!(allowed >= needed, "this needs {needed} open files, and `ulimit -Hn` allows {allowed}");

        let home = TempDir::new().context("cannot make a folder for the server")?;
        let log = home.path().join("log");
        let usual = Limits::default();
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["serve", "--tethered", "--bind", "127.0.0.1:0", "--log", "info"]);
        command.args(args.every_tick.then_some("--every-tick"));
        // The limits stay on, and are raised only as far as the load needs: it all has one address.
        for (flag, limit) in [
            ("--max-connections", usual.connections.max(connections)),
            ("--max-per-address", connections),
            ("--max-rooms", usual.rooms.max(args.rooms + SPARE)),
            ("--max-spectators", usual.spectators.max(args.spectators + SPARE)),
        ] {
            command.args([flag, &limit.to_string()]);
        }
        command.env("ARCADE_HOME", home.path()).env_remove("ARCADE_PASSWORD");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(File::create(&log)?);
        let mut child = Tethered(command.spawn().context("cannot start the server")?);

        let first_line = child.0.stdout.as_mut().and_then(|out| BufReader::new(out).lines().next()?.ok());
        let Some(address) = first_line.and_then(|line| line.strip_prefix("listening on ")?.parse().ok())
        else {
            bail!("the server did not start: {}", std::fs::read_to_string(log)?.trim());
        };
        let tls = args.tls.then(|| trusting(&home)).transpose()?;
        Ok(Self { address, tls, is_pinned: process::pin_apart(child.0.id()), child, _home: home })
    }

    pub(super) fn id(&self) -> u32 {
        self.child.0.id()
    }

    pub(super) fn is_pinned(&self) -> bool {
        self.is_pinned
    }

    pub(super) fn tls(&self) -> Option<&TlsConnector> {
        self.tls.as_ref()
    }

    pub(super) async fn connect(&self) -> std::io::Result<TcpStream> {
        let stream = TcpStream::connect(self.address).await?;
        stream.set_nodelay(true).map(|()| stream)
    }

    /// How late every tick so far has run, by the server's own `/metrics`.
    pub(super) async fn late_ticks(&self) -> anyhow::Result<Histogram> {
        let mut metrics = String::new();
        let fetch = async {
            let mut stream = self.connect().await?;
            stream.write_all(b"GET /metrics HTTP/1.1\r\nHost: localhost\r\n\r\n").await?;
            stream.read_to_string(&mut metrics).await
        };
        timeout(PATIENCE, fetch).await?.context("the server has stopped")?;
        let bucket = |line: &str| {
            let (bound, count) =
                line.strip_prefix("arcade_tick_late_seconds_bucket{le=\"")?.split_once("\"} ")?;
            Some((bound.parse::<f64>().ok()? * 1000.0, count.parse().ok()?))
        };
        Ok(Histogram::from_iter(metrics.lines().filter_map(bucket)))
    }
}

impl Drop for Tethered {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Trusts the certificate that the server has just made, and no other.
#[expect(deprecated, reason = "ring, the one provider built in, lacks post-quantum key exchange")]
fn trusting(home: &TempDir) -> anyhow::Result<TlsConnector> {
    let mut roots = rustls::RootCertStore::empty();
    roots.add(CertificateDer::from_pem_file(home.path().join("tls.pem"))?)?;
    let config = rustls::ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
    Ok(Arc::new(config).into())
}
