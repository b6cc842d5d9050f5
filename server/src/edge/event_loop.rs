//! One task that owns the hub and every game socket.
//!
//! A task for each connection would cost a channel and a wake-up for every snapshot. Here a tick's
//! snapshots are written straight to their sockets, and only sockets that have woken are read.

use std::future::poll_fn;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Wake, Waker};
use std::time::Duration;

use arcade_net::webrtc::Whereabouts;
use arcade_protocol::Code;
use futures_util::task::AtomicWaker;
use rustc_hash::FxHashMap;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::Instant;

use super::datagrams::Paths;
use super::game_socket::{GameSocket, Upgraded};
use super::peer::Side;
use crate::hub::Loss;
use crate::outbox::Outgoing;
use crate::store::Store;
use crate::store::errand::Answer;
use crate::{Hub, Limits, LinkId};

/// With this many matches, a tick is never far off. Sleeping until it and then reading everything at
/// once costs much less than waking for each input.
const BUSY_ROOMS: usize = 32;

/// What wakes the loop for the one UDP socket. Links count from 1.
const UDP: LinkId = LinkId(0);

pub(super) type Job = Box<dyn FnOnce(&mut EventLoop) + Send>;

pub(super) struct EventLoop {
    hub: Hub,
    store: Store,
    limits: Limits,
    epoch: Instant,
    sockets: FxHashMap<LinkId, Open>,
    paths: Paths,
    udp_waker: Waker,
    ready: Arc<ReadySockets>,
    unflushed: Vec<LinkId>,
    errands: JoinSet<Answer>,
    farewells: JoinSet<()>,
    is_closing: bool,
}

struct Open {
    socket: GameSocket,
    is_unflushed: bool,
    side: Option<Side>,
}

/// The connections that can be read or written, and the task to wake about them.
#[derive(Default)]
struct ReadySockets {
    links: Mutex<Vec<LinkId>>,
    task: AtomicWaker,
}

struct SocketWaker(LinkId, Arc<ReadySockets>);

impl ReadySockets {
    fn links(&self) -> MutexGuard<'_, Vec<LinkId>> {
        self.links.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl SocketWaker {
    /// Already woken, since nothing else starts the first read.
    fn start(link: LinkId, ready: &Arc<ReadySockets>) -> Waker {
        let waker = Waker::from(Arc::new(Self(link, ready.clone())));
        waker.wake_by_ref();
        waker
    }
}

impl Wake for SocketWaker {
    fn wake(self: Arc<Self>) {
        self.1.links().push(self.0);
        self.1.task.wake();
    }
}

impl EventLoop {
    pub(super) fn new(hub: Hub, store: Store, limits: Limits, paths: Paths) -> Self {
        let ready = Arc::default();
        Self {
            hub,
            store,
            limits,
            epoch: Instant::now(),
            sockets: FxHashMap::default(),
            paths,
            udp_waker: SocketWaker::start(UDP, &ready),
            ready,
            unflushed: Vec::new(),
            errands: JoinSet::new(),
            farewells: JoinSet::new(),
            is_closing: false,
        }
    }

    /// It keeps the count of `screens` for other threads to read.
    pub(super) async fn run(mut self, jobs: &mut mpsc::Receiver<Job>, screens: &AtomicU32) {
        while !self.is_closing {
            self.wait(jobs).await;
            // This task does its own rationing. Tokio's would make ready sockets look blocked.
            tokio::task::unconstrained(async { self.take_turn(jobs) }).await;
            screens.store(self.hub.screens(), Ordering::Relaxed);
        }
        while self.farewells.join_next().await.is_some() || self.errands.join_next().await.is_some() {}
    }

    pub(super) fn with_hub<T>(&mut self, act: impl FnOnce(&mut Hub, Duration) -> T) -> T {
        act(&mut self.hub, self.epoch.elapsed())
    }

    pub(super) fn add_socket(&mut self, mut upgraded: Upgraded) {
        let link = self.hub.open(self.epoch.elapsed(), upgraded.caller);
        let waker = SocketWaker::start(link, &self.ready);
        upgraded.datagrams.take().into_iter().for_each(|path| self.paths.add(link, path, &waker));
        let (side, identity) = (upgraded.side, upgraded.identity);
        let socket = GameSocket::new(upgraded, waker, self.limits.message_bytes as usize);
        self.sockets.insert(link, Open { socket, is_unflushed: false, side });
        identity
            .into_iter()
            .for_each(|identity| self.queue(link, |socket| socket.queue_text(identity.to_string())));
    }

    pub(super) fn set_whereabouts(&mut self, whereabouts: Whereabouts) {
        self.paths.set_whereabouts(whereabouts);
    }

    pub(super) fn metrics(&mut self) -> String {
        let now = self.epoch.elapsed();
        self.hub.metrics(now, &self.paths.in_use(now))
    }

    pub(super) fn expel_guests_of(&mut self, side: Side) {
        for (&link, _) in self.sockets.iter().filter(|(_, open)| open.side == Some(side)) {
            self.hub.moderation(self.epoch.elapsed()).expel(link, Code::Expelled);
        }
    }

    pub(super) fn shut_down(&mut self) {
        self.is_closing = true;
    }

    async fn wait(&mut self, jobs: &mut mpsc::Receiver<Job>) {
        let deadline = self.hub.deadline().into_iter().chain(self.paths.deadline()).min();
        let deadline = deadline.map(|deadline| self.epoch + deadline);
        if let Some(deadline) = deadline.filter(|_| self.hub.matches() >= BUSY_ROOMS) {
            // Blocks only this thread's handshakes, which run in the yield below.
            std::thread::sleep(deadline.saturating_duration_since(Instant::now()));
            return tokio::task::yield_now().await;
        }
        // Tokio's timers round up to a millisecond, which chores that are due would spend idle.
        if deadline.is_some_and(|deadline| deadline <= Instant::now()) {
            return tokio::task::yield_now().await;
        }
        let ready = self.ready.clone();
        let woken = poll_fn(|cx| {
            ready.task.register(cx.waker());
            if ready.links().is_empty() { Poll::Pending } else { Poll::Ready(()) }
        });
        tokio::task::yield_now().await;
        tokio::select! {
            () = woken => {}
            Some(job) = jobs.recv() => job(self),
            Some(Ok(answer)) = self.errands.join_next() => self.hub.take_answer(self.epoch.elapsed(), answer),
            () = tokio::time::sleep_until(deadline.unwrap_or(self.epoch)), if deadline.is_some() => {}
        }
    }

    fn take_turn(&mut self, jobs: &mut mpsc::Receiver<Job>) {
        while let Ok(job) = jobs.try_recv() {
            job(self);
        }
        while let Some(Ok(answer)) = self.errands.try_join_next() {
            self.hub.take_answer(self.epoch.elapsed(), answer);
        }
        self.serve_ready_sockets();
        self.serve_channels(self.epoch.elapsed());
        self.hub.advance(self.epoch.elapsed());
        if self.is_closing {
            self.hub.shut_down(self.epoch.elapsed());
        }
        self.carry_out();
    }

    fn serve_ready_sockets(&mut self) {
        let now = self.epoch.elapsed();
        let woken = std::mem::take(&mut *self.ready.links());
        self.paths.read_udp(&self.udp_waker, &mut self.hub, now);
        for link in woken {
            self.paths.read_quic(link, &mut self.hub, now);
            let Some(open) = self.sockets.get_mut(&link) else { continue };
            if open.socket.is_backed_up() && !std::mem::replace(&mut open.is_unflushed, true) {
                self.unflushed.push(link);
            }
            if let Err(loss) = open.socket.read(link, &mut self.hub, &mut self.paths, now) {
                self.drop_socket(link, loss);
            }
        }
    }

    fn serve_channels(&mut self, now: Duration) {
        while let Some((link, signal)) = self.paths.poll_signal(&mut self.hub, now) {
            self.queue(link, |socket| socket.queue_text(signal.to_json()));
        }
    }

    /// Everything for one socket is queued before any is written, so that it takes one system call.
    fn carry_out(&mut self) {
        let now = self.epoch.elapsed();
        loop {
            while let Some(outgoing) = self.hub.poll_outgoing() {
                self.take(outgoing, now);
            }
            if self.unflushed.is_empty() {
                break;
            }
            for link in std::mem::take(&mut self.unflushed) {
                let Some(open) = self.sockets.get_mut(&link) else { continue };
                open.is_unflushed = false;
                if let Err(loss) = open.socket.flush() {
                    self.drop_socket(link, loss);
                }
            }
        }
        while let Some(errand) = self.hub.poll_errand() {
            let store = self.store.clone();
            self.errands.spawn(async move { store.run(errand).await });
        }
    }

    fn take(&mut self, outgoing: Outgoing, now: Duration) {
        match outgoing {
            Outgoing::Message(link, delivery, bytes) => {
                self.queue(link, |socket| socket.queue(delivery, bytes))
            }
            Outgoing::LetIn(link) => {
                self.paths.admit(link, now);
                self.serve_channels(now);
            }
            Outgoing::Datagram(link, datagram) => {
                self.paths.send(link, datagram, now);
                self.serve_channels(now);
            }
            Outgoing::Probe(link) => self.queue(link, GameSocket::queue_ping),
            Outgoing::Close(link) => self.hang_up(link),
            Outgoing::Listen(link) => {
                self.sockets.get_mut(&link).into_iter().for_each(|open| open.socket.listen())
            }
        }
    }

    fn queue(&mut self, link: LinkId, write: impl FnOnce(&mut GameSocket) -> Result<(), Loss>) {
        let Some(open) = self.sockets.get_mut(&link) else { return };
        if let Err(loss) = write(&mut open.socket) {
            self.drop_socket(link, loss);
        } else if !std::mem::replace(&mut open.is_unflushed, true) {
            self.unflushed.push(link);
        }
    }

    fn hang_up(&mut self, link: LinkId) {
        while self.farewells.try_join_next().is_some() {}
        self.paths.remove(link);
        if let Some(open) = self.sockets.remove(&link) {
            self.farewells.spawn(open.socket.hang_up());
        }
    }

    fn drop_socket(&mut self, link: LinkId, loss: Loss) {
        self.sockets.remove(&link);
        self.paths.remove(link);
        self.hub.lose(self.epoch.elapsed(), link, loss);
    }
}
