//! The SSH door: the same client, run on the server for a guest who has nothing installed.
//!
//! A guest's app is given no files, no speaker and a dialer that reaches only this server, so there is
//! nothing else for any menu to offer them.

mod guest;
mod keeper;
mod login;
mod share;
mod tokens;
mod visit;

use std::io;
use std::net::{IpAddr, TcpListener};
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use arcade_net::Stream;
use arcade_protocol::Notice;
use russh::keys::{HashAlg, PrivateKey};
use russh::server::{Config, start_stream};
use russh::{MethodSet, Preferred, SshId, kex};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::{Semaphore, mpsc, oneshot, watch};
use tokio::time::{sleep, timeout};

pub use self::keeper::Doorkeeper;
use self::share::Shares;
use self::tokens::GuestTokens;
use self::visit::Visit;
use crate::disk::Files;

/// Guests' screens are drawn on threads of their own, so that they hold up no match and not the host.
const MAX_THREADS: usize = 4;
/// Logging in waits on a person, who has a host key to accept and a password to type.
const LOGIN_HANDSHAKES: u32 = 6;
/// Connections past a limit that are being told so. Any more are closed without a word.
const REFUSALS: usize = 32;
const WAITING_FROM_RELAY: usize = 64;
/// For clients that have no Curve25519. russh has these, but does not offer them by itself.
const OLDER_KEY_EXCHANGES: [kex::Name; 3] =
    [kex::ECDH_SHA2_NISTP256, kex::ECDH_SHA2_NISTP384, kex::ECDH_SHA2_NISTP521];
const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);
/// How long a guest's terminal has to be restored and told why, and their `ssh` to leave.
const FAREWELL: Duration = Duration::from_secs(2);

/// Open until it is closed or dropped.
pub struct SshDoor {
    runtime: Option<Runtime>,
    /// Every connection holds a receiver.
    is_closing: watch::Sender<bool>,
    passed_on: mpsc::Sender<(Stream, IpAddr)>,
    fingerprint: String,
}

/// What all of a door's connections share.
struct Door<K> {
    keeper: K,
    config: Arc<Config>,
    tokens: GuestTokens,
    shares: Shares,
}

impl SshDoor {
    /// Makes the host key in `files` if it is not there yet.
    pub fn open(listener: TcpListener, files: &Files, keeper: impl Doorkeeper) -> io::Result<Self> {
        let host_key = tokens::host_key(files)?;
        let tokens = GuestTokens::new(&host_key)?;
        let fingerprint = host_key.fingerprint(HashAlg::Sha256).to_string();
        let door = Arc::new(Door {
            config: Arc::new(config(host_key, keeper.idle_time())),
            keeper,
            tokens,
            shares: Shares::default(),
        });
        let threads = std::thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS);
        listener.set_nonblocking(true)?;
        let runtime =
            Builder::new_multi_thread().worker_threads(threads).thread_name("ssh").enable_all().build()?;
        let (is_closing, closing) = watch::channel(false);
        let (passed_on, from_relay) = mpsc::channel(WAITING_FROM_RELAY);
        runtime.spawn(async move {
            if let Err(error) = accept(listener, from_relay, door, closing).await {
                tracing::error!("the SSH door cannot listen: {error}");
            }
        });
        Ok(Self { runtime: Some(runtime), is_closing, passed_on, fingerprint })
    }

    /// Of the host key, as `ssh` shows it.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// For a guest whom a relay has passed on.
    pub fn take(&self, stream: Stream, address: IpAddr) {
        let _ = self.passed_on.try_send((stream, address));
    }

    /// Gives each guest their terminal back, and tells them why.
    pub async fn close(self) {
        self.is_closing.send_replace(true);
        let _ = timeout(FAREWELL, self.is_closing.closed()).await;
    }
}

impl Drop for SshDoor {
    /// A runtime's own drop blocks, which is not allowed on another runtime.
    fn drop(&mut self) {
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

fn config(host_key: PrivateKey, idle: Duration) -> Config {
    Config {
        server_id: SshId::Standard("SSH-2.0-arcade".into()),
        keys: vec![host_key],
        preferred: Preferred {
            kex: [&Preferred::DEFAULT.kex, &OLDER_KEY_EXCHANGES[..]].concat().into(),
            ..Preferred::DEFAULT
        },
        methods: MethodSet::from(&login::METHODS[..]),
        // Every login begins with a refusal, and the server limits guesses itself.
        auth_rejection_time: Duration::ZERO,
        window_size: 128 << 10,
        event_buffer_size: 2,
        inactivity_timeout: Some(idle),
        keepalive_interval: Some(idle / 2),
        keepalive_max: 1,
        ..Config::default()
    }
}

async fn accept(
    listener: TcpListener,
    mut from_relay: mpsc::Receiver<(Stream, IpAddr)>,
    door: Arc<Door<impl Doorkeeper>>,
    mut closing: watch::Receiver<bool>,
) -> io::Result<()> {
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let refusals = Arc::new(Semaphore::new(REFUSALS));
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted.map(|(stream, peer)| {
                let _ = stream.set_nodelay(true);
                (Box::new(stream) as Stream, peer.ip().to_canonical())
            }),
            Some(guest) = from_relay.recv() => Ok(guest),
            _ = closing.changed() => return Ok(()),
        };
        // An error is usually for want of file descriptors, which passes as connections close.
        let Ok((stream, address)) = accepted else {
            sleep(ACCEPT_BACKOFF).await;
            continue;
        };
        let (pass, share) = (door.keeper.admit(address), door.shares.of(address));
        let take_turn =
            || share.refusals().try_acquire_owned().ok().zip(refusals.clone().try_acquire_owned().ok());
        let turn = pass.is_err().then(take_turn);
        if let Some(None) = turn {
            continue;
        }
        let (door, closing) = (door.clone(), closing.clone());
        tokio::spawn(async move {
            let refusal = pass.as_ref().err().cloned();
            if let Err(error) = share.in_turns(converse(stream, address, refusal, door, closing)).await {
                tracing::debug!(%address, %error, "an SSH connection failed");
            }
            drop((pass, turn));
        });
    }
}

async fn converse(
    stream: Stream,
    address: IpAddr,
    refusal: Option<Notice>,
    door: Arc<Door<impl Doorkeeper>>,
    closing: watch::Receiver<bool>,
) -> Result<(), russh::Error> {
    let handshake = door.keeper.handshake_time();
    let patience = if refusal.is_some() { handshake } else { LOGIN_HANDSHAKES * handshake };
    let (starting, started) = oneshot::channel();
    let visit = Visit::new(door.clone(), address, refusal, starting, closing.clone());
    let (_, session) = timeout(handshake, start_stream(door.config.clone(), stream, visit)).await??;
    let overstayed = async {
        if let Ok(Ok(game)) = timeout(patience, started).await {
            let _ = game.await;
            sleep(FAREWELL).await;
        }
    };
    tokio::select! {
        biased;
        ended = session => ended,
        () = overstayed => Ok(()),
    }
}
