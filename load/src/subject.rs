//! The server under test: `arcade serve` on loopback, in a folder that is thrown away.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, SocketAddr};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use arcade_server::Limits;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};
use tokio::time::timeout;
use tokio_rustls::TlsConnector;

use super::tally::Histogram;
use super::{Args, Door, process};

/// How long the server has to answer anything.
pub(super) const PATIENCE: Duration = Duration::from_secs(20);
/// Connections and rooms besides those that are measured: the unruly, and requests for metrics.
const SPARE: u32 = 256;
const OTHER_FILES: u32 = 128;
/// With the unruly about, the limits on an address stay as they are, and the load comes from several.
const CLIENTS_PER_ADDRESS: u32 = 100;

/// The guests at one address share a part of a core.
const GUESTS_PER_ADDRESS: u32 = 5;

/// Who is calling. Each has a loopback address of its own when the SSH door is open.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Bench,
    Unruly,
    Bystander,
    /// By its number among the players and spectators.
    Client(u32),
    /// The same, for one who comes by SSH.
    Guest(u32),
}

pub(super) struct Subject {
    address: SocketAddr,
    /// Open only for unruly clients and `--door ssh`.
    ssh_address: Option<SocketAddr>,
    tls: TlsConnector,
    door: Door,
    is_pinned: bool,
    child: Tethered,
    _home: TempDir,
}

/// What the server says of itself, so far.
pub(super) struct Metrics {
    pub(super) late_ticks: Histogram,
    /// The work that it has done, at its own prices.
    pub(super) charged: Option<Duration>,
}

struct Tethered(Child);

impl Subject {
    pub(super) fn start(args: &Args) -> anyhow::Result<Self> {
        let ushers = if args.door() == Door::Ssh { args.rooms } else { 0 };
        let connections = args.clients() + ushers + SPARE;
        let has_ssh = args.unruly || args.door() == Door::Ssh;
        let needed = u64::from(connections + OTHER_FILES);
        let allowed = rlimit::increase_nofile_limit(needed)?;
        ensure!(allowed >= needed, "this needs {needed} open files, and `ulimit -Hn` allows {allowed}");

        let home = TempDir::new().context("cannot make a folder for the server")?;
        let log = home.path().join("log");
        let usual = Limits::default();
        let mut command = Command::new(args.server.clone().map_or_else(std::env::current_exe, Ok)?);
        command.args(["serve", "--tethered", "--bind", "127.0.0.1:0", "--log", "info"]);
        command.args(args.every_tick.then_some("--every-tick"));
        command.args(has_ssh.then_some("--ssh=127.0.0.1:0"));
        // The limits stay on, and are raised only as far as the load needs.
        for (flag, limit) in [
            ("--max-connections", usual.connections.max(connections)),
            ("--max-per-address", if args.unruly { usual.per_address } else { connections }),
            ("--max-rooms", usual.rooms.max(args.rooms + SPARE)),
            ("--max-spectators", usual.spectators.max(args.spectators + SPARE)),
        ] {
            command.args([flag, &limit.to_string()]);
        }
        command.env("ARCADE_HOME", home.path()).env_remove("ARCADE_PASSWORD");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(File::create(&log)?);
        let mut child = Tethered(command.spawn().context("cannot start the server")?);

        let mut lines = child.0.stdout.as_mut().map(|out| BufReader::new(out).lines());
        let mut announced = |start: &str| lines.as_mut()?.next()?.ok()?.strip_prefix(start)?.parse().ok();
        let (Some(address), ssh_address) =
            (announced("listening on "), has_ssh.then(|| announced("ssh on ")).flatten())
        else {
            bail!("the server did not start: {}", std::fs::read_to_string(log)?.trim());
        };
        let (tls, door) = (trusting(&home)?, args.door());
        Ok(Self {
            address,
            ssh_address,
            tls,
            door,
            is_pinned: process::pin_apart(child.0.id()),
            child,
            _home: home,
        })
    }

    pub(super) fn id(&self) -> u32 {
        self.child.0.id()
    }

    pub(super) fn is_pinned(&self) -> bool {
        self.is_pinned
    }

    /// The unruly use TLS for some things whatever the others do.
    pub(super) fn tls(&self) -> &TlsConnector {
        &self.tls
    }

    pub(super) fn door(&self) -> Door {
        self.door
    }

    pub(super) async fn connect(&self, origin: Origin) -> anyhow::Result<TcpStream> {
        self.dial(origin, self.address).await
    }

    pub(super) async fn connect_by_ssh(&self, origin: Origin) -> anyhow::Result<TcpStream> {
        self.dial(origin, self.ssh_address.context("the server has no SSH door")?).await
    }

    /// The whole response.
    pub(super) async fn get(&self, origin: Origin, route: &str) -> anyhow::Result<String> {
        let (mut stream, mut response) = (self.connect(origin).await?, String::new());
        stream.write_all(format!("GET {route} HTTP/1.1\r\nHost: localhost\r\n\r\n").as_bytes()).await?;
        stream.read_to_string(&mut response).await?;
        Ok(response)
    }

    async fn dial(&self, origin: Origin, door: SocketAddr) -> anyhow::Result<TcpStream> {
        let socket = TcpSocket::new_v4()?;
        if self.ssh_address.is_some() {
            let offset = match origin {
                Origin::Bench => 0,
                Origin::Unruly => 1,
                Origin::Bystander => 2,
                Origin::Client(number) => 3 + number / CLIENTS_PER_ADDRESS,
                Origin::Guest(number) => (1 << 16) + number / GUESTS_PER_ADDRESS,
            };
            let from = Ipv4Addr::from_bits(Ipv4Addr::LOCALHOST.to_bits() + offset);
            let advice = || format!("cannot call from {from}; on macOS run `sudo ifconfig lo0 alias {from}`");
            socket.bind((from, 0).into()).with_context(advice)?;
        }
        let stream = socket.connect(door).await?;
        stream.set_nodelay(true)?;
        Ok(stream)
    }

    pub(super) async fn metrics(&self) -> anyhow::Result<Metrics> {
        let metrics = timeout(PATIENCE, self.get(Origin::Bench, "/metrics"))
            .await?
            .context("the server has stopped")?;
        let seconds = |line: &str| line.strip_prefix("arcade_work_seconds_total ")?.parse().ok();
        let bucket = |line: &str| {
            let (bound, count) =
                line.strip_prefix("arcade_tick_late_seconds_bucket{le=\"")?.split_once("\"} ")?;
            Some((bound.parse::<f64>().ok()? * 1000.0, count.parse().ok()?))
        };
        let charged = metrics.lines().find_map(seconds).and_then(|it| Duration::try_from_secs_f64(it).ok());
        Ok(Metrics { late_ticks: metrics.lines().filter_map(bucket).collect(), charged })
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
