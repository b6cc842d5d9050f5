//! The shell around the hub: sockets, TLS, HTTP, the clock and the files.
//!
//! It all runs on one thread of its own, with no locks between a socket and a room.

mod accept;
mod backlog;
mod bans;
mod datagrams;
mod event_loop;
mod game_socket;
mod host_key;
mod http;
mod origin;
mod page_link;
mod peer;
mod side_door;
mod udp_port;
mod web;

use std::net::{IpAddr, TcpListener};
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use arcade_net::webrtc::Whereabouts;
use arcade_protocol::codec::Format;
use arcade_protocol::{Code, Fingerprint, Notice, Seed, Token, games, printable};
use tokio::io::DuplexStream;
use tokio::sync::{mpsc, oneshot, watch};

use self::bans::BanFile;
use self::datagrams::Paths;
use self::event_loop::{EventLoop, Job};
use self::game_socket::Upgraded;
use self::host_key::HostKeyFile;
pub use self::side_door::SideDoor;
use crate::fairness::Work;
use crate::hub::BanChange;
use crate::port::{Certificate, Gate, Pass};
use crate::store::Store;
use crate::{Action, Caller, Config, Hub, ServerError, Usage, Visitor};

const WAITING_JOBS: usize = 1024;
/// Handshakes and requests take this many steps before the event loop, and so the clock, gets a turn.
const STEPS_BETWEEN_TURNS: u32 = 16;
const IN_PROCESS_BUFFER: usize = 64 << 10;

/// A handle on a running server. It runs until `shut_down`.
#[derive(Clone)]
pub struct Server(Arc<Shared>);

struct Shared {
    config: Config,
    jobs: mpsc::Sender<Job>,
    store: Store,
    gate: Arc<Gate>,
    screens: AtomicU32,
    /// `None` for a server with no port.
    certificate: Option<Certificate>,
    /// What clients keep their secrets under. It outlasts a certificate that is renewed.
    own_certificate: Option<Certificate>,
    /// Invites for a terminal that has come by a link.
    shortcuts: watch::Sender<Vec<String>>,
    /// Opened when a relay or a tunnel is first asked for.
    host_key: Mutex<Option<Arc<HostKeyFile>>>,
    /// Locked until the hub has been told, so that it hears of changes in their order.
    bans: tokio::sync::Mutex<BanFile>,
}

impl Server {
    /// Serves TLS and plain text, WebSocket and HTTP, all on `listener`.
    pub fn start(config: Config, listener: TcpListener) -> Result<Self, ServerError> {
        let certificate = Certificate::load(&config.folder, config.certificate.as_ref())?;
        Self::spawn(config, Some((listener, certificate)))
    }

    /// A server with no port, for playing on this machine. Its scores are never published.
    pub fn offline(folder: &Path) -> Result<Self, ServerError> {
        Self::spawn(Config { folder: folder.to_owned(), ..Config::default() }, None)
    }

    /// Of the certificate that the server shows, if it listens.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        self.0.certificate.as_ref().map(|certificate| certificate.fingerprint)
    }

    /// Invites that a terminal may try, once it has come through a tunnel or a lent port with a right code.
    pub fn set_shortcuts(&self, invites: Vec<String>) {
        self.0.shortcuts.send_replace(invites);
    }

    /// Where browsers may look for a direct path.
    pub async fn set_whereabouts(&self, whereabouts: Whereabouts) {
        let _ = self.ask_loop(|event_loop| event_loop.set_whereabouts(whereabouts)).await;
    }

    /// Open connections from outside this process, through any door, apart from those of big screens.
    pub fn guests(&self) -> u32 {
        self.0.gate.total().saturating_sub(self.0.screens.load(Ordering::Relaxed))
    }

    /// Waits until a connection has ended since this was last called. False once the server has stopped.
    pub async fn departure(&self) -> bool {
        tokio::select! {
            () = self.0.gate.departures.notified() => true,
            () = self.stopped() => false,
        }
    }

    /// Connects a client in this process, on behalf of `address`. The stream carries WebSocket frames
    /// of the binary subprotocol, with no opening handshake. No password is asked for.
    pub async fn connect(&self, address: IpAddr) -> DuplexStream {
        self.connect_in_process(address, false).await
    }

    /// The same for the person whose server it is.
    pub async fn connect_host(&self, address: IpAddr) -> DuplexStream {
        self.connect_in_process(address, true).await
    }

    async fn connect_in_process(&self, address: IpAddr, is_host: bool) -> DuplexStream {
        let (near, far) = tokio::io::duplex(IN_PROCESS_BUFFER);
        let caller = Caller { format: Format::Binary, address, in_process: true, is_host };
        self.add_socket(Upgraded {
            stream: Box::new(near),
            unread: Vec::new(),
            caller,
            pass: None,
            datagrams: None,
            side: None,
            identity: None,
        })
        .await;
        far
    }

    /// Counts a connection through another door against the limits, for as long as the pass is kept.
    pub fn admit(&self, address: IpAddr) -> Result<Pass, Notice> {
        self.0.gate.admit(Some(address)).inspect_err(|why| self.note_refusal(address, why))
    }

    /// Checks an address against the bans, and a password against the server's, with limited guesses.
    /// Someone whose `token` is known has guesses that no stranger can use up.
    pub async fn check_entry(
        &self,
        address: IpAddr,
        password: Option<String>,
        token: Option<Token>,
    ) -> Result<(), Notice> {
        let checked =
            self.judge(move |hub, now| hub.check_entry(now, address, password.as_deref(), token)).await;
        // Another door asks first without a password, to learn whether there is one.
        let refusal = checked.as_ref().err().filter(|why| why.code != Code::PasswordNeeded);
        refusal.into_iter().for_each(|why| self.note_refusal(address, why));
        checked
    }

    /// Those who are here, or have a place held, are not asked for the new one.
    pub async fn set_password(&self, password: Option<String>) -> Result<(), ServerError> {
        self.ask(move |hub, now| hub.moderation(now).set_password(password.as_deref())).await
    }

    pub async fn visitors(&self) -> Result<Vec<Visitor>, ServerError> {
        self.follow_bans().await;
        self.ask(|hub, now| hub.moderation(now).visitors()).await
    }

    /// The addresses that have had the most of the server lately, busiest first.
    pub async fn busiest(&self) -> Result<Vec<Usage>, ServerError> {
        self.ask(|hub, now| hub.moderation(now).busiest()).await
    }

    /// `name` may also be an address, or the name of someone who was here lately. A ban that cannot be saved
    /// does not take effect.
    pub async fn moderate(&self, action: Action, name: String) -> Result<(), ServerError> {
        let shown = printable(&name);
        match action {
            Action::Kick => self.ask(move |hub, now| hub.moderation(now).kick(&name)).await??,
            Action::Mute => self.ask(move |hub, now| hub.moderation(now).mute(&name)).await??,
            Action::Unmute => self.ask(move |hub, now| hub.moderation(now).unmute(&name)).await??,
            Action::Ban => {
                let ban = self.ask(move |hub, now| hub.moderation(now).ban_of(&name)).await??;
                self.change_bans(BanChange::Add(ban)).await?;
            }
            Action::Unban => self.change_bans(BanChange::Lift(name)).await?,
            Action::Forget => self.forget(name).await?,
        }
        tracing::info!(?action, name = ?shown, "the host stepped in");
        Ok(())
    }

    /// Tells every client why, and waits for that and for any result that is being saved.
    pub async fn shut_down(&self) {
        if self.0.jobs.send(Box::new(EventLoop::shut_down)).await.is_ok() {
            self.0.jobs.closed().await;
        }
        self.0.store.drain().await;
        // Handles may outlive the server, and the next one must find the key free.
        self.0.host_key.lock().unwrap_or_else(PoisonError::into_inner).take();
    }

    /// Waits until the server is no longer running, whatever the reason.
    pub async fn stopped(&self) {
        self.0.jobs.closed().await;
    }

    fn spawn(config: Config, door: Option<(TcpListener, Certificate)>) -> Result<Self, ServerError> {
        let seed = arcade_net::random().map_err(ServerError::Runtime)?;
        let mut hub = Hub::new(&config, games::ALL, Seed(seed));
        let mut bans = BanFile::new(&config.folder);
        if door.is_some() {
            hub.moderation(Duration::ZERO).set_bans(bans.load()?);
        }
        let (listener, certificate) = door.unzip();
        let port = listener.as_ref().map(|listener| listener.local_addr().map(|address| address.port()));
        let port = port.transpose().map_err(ServerError::Runtime)?;
        let store = Store::start(&config.folder, port).map_err(ServerError::Runtime)?;
        if port.is_some() {
            hub.take_up(Duration::ZERO, store.recall(config.needs_invite()));
        }
        let own = config.certificate.as_ref().and_then(|_| Certificate::load(&config.folder, None).ok());
        let own_certificate = own.or(certificate.clone());
        let (jobs, mut queue) = mpsc::channel(WAITING_JOBS);
        let server = Self(Arc::new(Shared {
            jobs,
            store,
            own_certificate,
            shortcuts: watch::Sender::default(),
            gate: Arc::new(Gate::new(config.limits)),
            screens: AtomicU32::default(),
            certificate,
            host_key: Mutex::default(),
            bans: bans.into(),
            config,
        }));

        let handle = server.clone();
        let serve = move || {
            let runtime = tokio::runtime::Builder::new_current_thread()
                .event_interval(STEPS_BETWEEN_TURNS)
                .max_blocking_threads(1)
                .enable_all()
                .build();
            let Ok(runtime) = runtime.inspect_err(|error| tracing::error!("cannot start: {error}")) else {
                return;
            };
            runtime.block_on(async {
                let paths = Paths::beside(listener.as_ref());
                if let Some(listener) = listener {
                    tokio::spawn(accept::serve(listener, paths.has_udp(), handle.clone()));
                }
                EventLoop::new(hub, handle.0.store.clone(), handle.0.config.limits, paths)
                    .run(&mut queue, &handle.0.screens)
                    .await;
            });
            // `shut_down` returns when the queue goes, and by then the port must be free.
            drop(runtime);
            drop(queue);
        };
        std::thread::Builder::new().name("server".into()).spawn(serve).map_err(ServerError::Runtime)?;
        Ok(server)
    }

    /// Runs `question` on the server's thread, between ticks.
    async fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut Hub, Duration) -> T + Send + 'static,
    ) -> Result<T, ServerError> {
        self.ask_loop(|event_loop| event_loop.with_hub(question)).await
    }

    async fn ask_loop<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut EventLoop) -> T + Send + 'static,
    ) -> Result<T, ServerError> {
        let (reply, answer) = oneshot::channel();
        let job = move |event_loop: &mut EventLoop| drop(reply.send(question(event_loop)));
        self.0.jobs.send(Box::new(job)).await.map_err(|_| ServerError::Stopped)?;
        answer.await.map_err(|_| ServerError::Stopped)
    }

    /// Runs one of the door's checks, with the bans as they are now.
    async fn judge<T: Send + 'static>(
        &self,
        check: impl FnOnce(&mut Hub, Duration) -> Result<T, Notice> + Send + 'static,
    ) -> Result<T, Notice> {
        self.follow_bans().await;
        self.ask(check).await.unwrap_or_else(|_| Err(Code::Shutdown.into()))
    }

    async fn forget(&self, name: String) -> Result<(), ServerError> {
        let (typed, unknown) = (name.clone(), ServerError::no_such_name(&name));
        let known = self.ask(move |hub, now| hub.moderation(now).players_known_as(&typed)).await?;
        let players = self.0.store.forget(known, name.trim().to_owned()).await;
        let players = players.map_err(|why| ServerError::Unsaved(why.values.into_values().collect()))?;
        if players.is_empty() {
            Err(unknown)
        } else {
            self.ask(|hub, now| hub.moderation(now).forget(players)).await
        }
    }

    /// Not at all if the server's thread has enough to do.
    fn note_refusal(&self, address: IpAddr, why: &Notice) {
        let code = why.code.clone();
        let note = move |hub: &mut Hub, now| hub.note_refusal(now, address, &code);
        let _ = self.0.jobs.try_send(Box::new(move |event_loop| event_loop.with_hub(note)));
    }

    /// Waits until `address` may have `work` done.
    async fn wait_for_turn(&self, address: IpAddr, work: Work) -> Result<(), Notice> {
        let (call, turn) = oneshot::channel();
        let go_ahead = Box::new(move || _ = call.send(()));
        let _ = self.ask(move |hub, now| hub.line_up(now, address, work, go_ahead)).await;
        turn.await.map_err(|_| Code::Shutdown.into())
    }

    async fn change_bans(&self, change: BanChange) -> Result<(), ServerError> {
        let mut file = self.0.bans.lock().await;
        let bans = file.change(&change)?;
        self.ask(|hub, now| hub.moderation(now).set_bans(bans)).await
    }

    /// Takes up what other servers in the same folder, or an editor, have done to the bans.
    async fn follow_bans(&self) {
        let mut file = self.0.bans.lock().await;
        if let Some(bans) = file.load_if_changed().await {
            let _ = self.ask(|hub, now| hub.moderation(now).set_bans(bans)).await;
        }
    }

    async fn add_socket(&self, upgraded: Upgraded) {
        // If the server has stopped, dropping the stream is all there is to do.
        let _ = self.0.jobs.send(Box::new(move |event_loop| event_loop.add_socket(upgraded))).await;
    }
}
