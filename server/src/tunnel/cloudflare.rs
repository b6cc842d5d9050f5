//! Cloudflare's quick tunnel, by the user's own `cloudflared`. Its guests come to a port of their own on loopback.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::time::Duration;

use arcade_protocol::tunnel::{Stage, TunnelFault};
use arcade_protocol::{Authority, excerpt, innermost};
use reqwest::Client;
use serde::Deserialize;
use tokio::io::AsyncReadExt;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::Attempt;
use super::probe::{self, probe};
use super::tethered::Tethered;
use crate::port::Listener;

/// Cloudflare sets it, over any that the guest has sent.
const GUEST_HEADER: &str = "cf-connecting-ip";
/// The name takes some seconds to exist, and whoever asks sooner remembers for half an hour that it does not.
const NAME_TIME: Duration = Duration::from_secs(12);
/// For each stage. cloudflared itself waits 15 s for a name.
const PATIENCE: Duration = Duration::from_secs(20);
/// It mends its own connection, and only so can the name be kept.
const MENDING_TIME: Duration = Duration::from_secs(60);
const LOOK_EVERY: Duration = Duration::from_millis(500);
const LOG_BYTES: usize = 4 << 10;
const NO_FILE: &str = if cfg!(windows) { "NUL" } else { "/dev/null" };

/// The routes on which cloudflared says how it is doing.
struct Status {
    client: Client,
    at: SocketAddr,
}

#[derive(Deserialize)]
struct QuickTunnel {
    hostname: String,
}

pub fn has_cloudflared() -> bool {
    program().is_some()
}

fn program() -> Option<PathBuf> {
    let (name, path) = (format!("cloudflared{}", std::env::consts::EXE_SUFFIX), std::env::var_os("PATH")?);
    std::env::split_paths(&path)
        .map(|folder| folder.join(&name))
        .find(|file| file.is_absolute() && file.is_file())
}

pub(super) async fn run(attempt: &Attempt<'_>) -> Result<Infallible, TunnelFault> {
    let program = program().ok_or(TunnelFault::Missing)?;
    let started =
        start(&program).map_err(|error| TunnelFault::Local(format!("cloudflared: {}", innermost(&error))));
    let (mut cloudflared, door, status) = started?;
    let take_guests = async {
        loop {
            (attempt.setup.take)(Box::new(door.accept().await.0), Some(GUEST_HEADER));
        }
    };
    tokio::select! {
        log = last_words(&mut cloudflared) => Err(explain(&log)),
        ended = follow(&status, attempt) => ended,
        never = take_guests => never,
    }
}

fn start(program: &Path) -> io::Result<(Tethered, Listener, Status)> {
    let bind = || TcpListener::bind((Ipv4Addr::LOCALHOST, 0));
    let (door, at) = (bind()?, bind()?.local_addr()?);
    let url = format!("http://{}", door.local_addr()?);
    let cloudflared = Tethered::start(program, |command| {
        command.args(["tunnel", "--no-autoupdate", "--metrics", &at.to_string(), "--url", &url]);
        // Many networks block its QUIC. Settings that the user has for a tunnel of their own would break this one.
        command.args(["--protocol", "http2", "--config", NO_FILE]);
        for (name, _) in std::env::vars_os() {
            if name.to_str().is_some_and(|name| name.starts_with("TUNNEL_") || name == "ARCADE_PASSWORD") {
                command.env_remove(name);
            }
        }
    })?;
    let client = probe::client(reqwest::ClientBuilder::no_proxy)?;
    Ok((cloudflared, Listener::new(door)?, Status { client, at }))
}

async fn follow(status: &Status, attempt: &Attempt<'_>) -> Result<Infallible, TunnelFault> {
    let link = until(PATIENCE, async || status.link().await).await.ok_or(TunnelFault::Slow)?;
    let named_at = Instant::now();
    attempt.reach(Stage::Naming);
    let blocked = || TunnelFault::Down("no connection on port 7844".into());
    until(PATIENCE, async || status.is_ready().await.then_some(())).await.ok_or_else(blocked)?;
    sleep_until(named_at + NAME_TIME).await;

    attempt.reach(Stage::Checking);
    let mut fault = TunnelFault::Slow;
    let check = async || probe(&link, &attempt.setup.mark).await.map_err(|miss| fault = miss.into()).ok();
    until(PATIENCE, check).await.ok_or(fault)?;
    loop {
        attempt.reach(Stage::Open(link.clone()));
        until(Duration::MAX, async || (!status.is_ready().await).then_some(())).await;
        attempt.fail(TunnelFault::Lost);
        until(MENDING_TIME, async || status.is_ready().await.then_some(())).await.ok_or(TunnelFault::Lost)?;
    }
}

async fn until<T>(patience: Duration, mut look: impl AsyncFnMut() -> Option<T>) -> Option<T> {
    let looking = async {
        loop {
            match look().await {
                Some(found) => return found,
                None => sleep(LOOK_EVERY).await,
            }
        }
    };
    timeout(patience, looking).await.ok()
}

/// The end of its log, once it has stopped.
async fn last_words(cloudflared: &mut Tethered) -> String {
    let mut log = Vec::new();
    if let Some(stderr) = &mut cloudflared.child.stderr {
        while let Ok(1..) = stderr.take(LOG_BYTES as u64).read_buf(&mut log).await {
            log.drain(..log.len().saturating_sub(LOG_BYTES));
        }
    }
    let _ = cloudflared.child.wait().await;
    String::from_utf8_lossy(&log).into_owned()
}

/// Its last line has the cause after the last colon, as Go's errors do.
fn explain(log: &str) -> TunnelFault {
    let log = anstream::adapter::strip_str(log).to_string();
    match log.trim_end().lines().last().filter(|line| !line.contains(" INF ")) {
        _ if log.contains("429 Too Many Requests") => TunnelFault::RateLimited,
        Some(line) if line.ends_with("no such host") => TunnelFault::UnknownName,
        Some(line) if line.contains("Timeout") || line.ends_with("timeout") => TunnelFault::Slow,
        Some(line) => TunnelFault::Down(excerpt(line.rsplit(": ").next().unwrap_or(line))),
        None => TunnelFault::Lost,
    }
}

impl Status {
    async fn link(&self) -> Option<String> {
        let mut response = self.client.get(format!("http://{}/quicktunnel", self.at)).send().await.ok()?;
        let QuickTunnel { hostname } = serde_json::from_slice(&response.chunk().await.ok()??).ok()?;
        let name = hostname.trim_start_matches("https://").to_lowercase();
        (name.len() < 200 && Authority::parse(&name, 443).is_ok()).then(|| format!("https://{name}/"))
    }

    async fn is_ready(&self) -> bool {
        let response = self.client.get(format!("http://{}/ready", self.at)).send().await;
        response.is_ok_and(|response| response.status().is_success())
    }
}
