//! One task that owns the hub and every game socket.
//!
//! A task for each connection would cost a channel and a wake-up for every snapshot. Here a tick's
//! snapshots are written straight to their sockets, and only sockets that have woken are read.

use std::future::poll_fn;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

use arcade_protocol::Code;
use arcade_protocol::codec::{Format, MAX_SERVER_BYTES};
use bytes::Bytes;
use futures_util::task::AtomicWaker;
use futures_util::{SinkExt, StreamExt};
use rustc_hash::FxHashMap;
use tokio::io::AsyncReadExt;
use tokio::sync::mpsc;
use tokio::time::Instant;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message, Utf8Bytes};

use super::{Pass, Server, Stream};
use crate::{Caller, Hub, LinkId, Output};

/// The read buffer is zeroed before every read, so a large one is paid for on every input.
const READ_BUFFER: usize = 1024;
/// A peer with this much unsent has stopped reading, and is dropped.
const MAX_UNSENT: usize = 2 * MAX_SERVER_BYTES;
/// Messages read from one socket before the others, and the clock, get their turn.
const READS_PER_TURN: usize = 16;
/// How long a goodbye has to get through.
const FAREWELL: Duration = Duration::from_secs(1);
/// With this many matches, a tick is never far off. Sleeping until it and then reading everything at
/// once costs much less than waking for each input.
const BUSY_ROOMS: usize = 32;

pub(super) type Job = Box<dyn FnOnce(&mut Switchboard) + Send>;
type Socket = WebSocketStream<Stream>;

pub(super) async fn wrap(stream: Stream, unread: Vec<u8>, max_message: usize) -> Socket {
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(4 << 10)
        .max_write_buffer_size(MAX_UNSENT)
        .max_message_size(Some(max_message))
        .max_frame_size(Some(max_message));
    WebSocketStream::from_partially_read(stream, unread, Role::Server, Some(config)).await
}

pub(super) struct Switchboard {
    hub: Hub,
    server: Server,
    epoch: Instant,
    jacks: FxHashMap<LinkId, Jack>,
    lamps: Arc<Lamps>,
    unflushed: Vec<LinkId>,
    farewells: tokio::task::JoinSet<()>,
    is_closing: bool,
}

/// One connection.
struct Jack {
    socket: Socket,
    format: Format,
    /// Lights this connection's lamp.
    waker: Waker,
    is_unflushed: bool,
    is_backed_up: bool,
    /// The one snapshot that is kept while the socket is backed up.
    newest: Option<Bytes>,
    _pass: Option<Pass>,
}

/// The connections that can be read or written, and the task to wake about them.
#[derive(Default)]
struct Lamps {
    lit: Mutex<Vec<LinkId>>,
    operator: AtomicWaker,
}

struct Lamp(LinkId, Arc<Lamps>);

impl Wake for Lamp {
    fn wake(self: Arc<Self>) {
        self.1.lit.lock().unwrap_or_else(PoisonError::into_inner).push(self.0);
        self.1.operator.wake();
    }
}

impl Switchboard {
    pub(super) fn new(hub: Hub, server: Server) -> Self {
        Self {
            hub,
            server,
            epoch: Instant::now(),
            jacks: FxHashMap::default(),
            lamps: Arc::default(),
            unflushed: Vec::new(),
            farewells: tokio::task::JoinSet::new(),
            is_closing: false,
        }
    }

    pub(super) async fn run(mut self, mut jobs: mpsc::Receiver<Job>) {
        while !self.is_closing {
            self.wait(&mut jobs).await;
            // This task does its own rationing. Tokio's would make ready sockets look blocked.
            tokio::task::unconstrained(async {
                while let Ok(job) = jobs.try_recv() {
                    job(&mut self);
                }
                self.answer_lamps();
                self.hub.advance(self.epoch.elapsed());
                self.carry_out();
            })
            .await;
        }
        self.farewells.join_all().await;
    }

    pub(super) fn with_hub<T>(&mut self, act: impl FnOnce(&mut Hub, Duration) -> T) -> T {
        act(&mut self.hub, self.epoch.elapsed())
    }

    pub(super) fn plug_in(&mut self, socket: Socket, caller: Caller, pass: Option<Pass>) {
        let link = self.hub.open(self.epoch.elapsed(), caller);
        let waker = Waker::from(Arc::new(Lamp(link, self.lamps.clone())));
        waker.wake_by_ref();
        let format = caller.format;
        self.jacks.insert(
            link,
            Jack {
                socket,
                format,
                waker,
                is_unflushed: false,
                is_backed_up: false,
                newest: None,
                _pass: pass,
            },
        );
    }

    pub(super) fn shut_down(&mut self) {
        self.hub.shut_down(self.epoch.elapsed());
        self.is_closing = true;
    }

    async fn wait(&mut self, jobs: &mut mpsc::Receiver<Job>) {
        let deadline = self.hub.deadline().map(|deadline| self.epoch + deadline);
        if let Some(deadline) = deadline.filter(|_| self.hub.live_rooms() >= BUSY_ROOMS) {
            // Blocks only this thread's handshakes, which run in the yield below.
            std::thread::sleep(deadline.saturating_duration_since(Instant::now()));
            return tokio::task::yield_now().await;
        }
        let lamps = self.lamps.clone();
        let lit = poll_fn(|cx| {
            lamps.operator.register(cx.waker());
            if lamps.lit.lock().is_ok_and(|lit| lit.is_empty()) { Poll::Pending } else { Poll::Ready(()) }
        });
        tokio::task::yield_now().await;
        tokio::select! {
            () = lit => {}
            Some(job) = jobs.recv() => job(self),
            () = tokio::time::sleep_until(deadline.unwrap_or(self.epoch)), if deadline.is_some() => {}
        }
    }

    fn answer_lamps(&mut self) {
        let now = self.epoch.elapsed();
        let lit = std::mem::take(&mut *self.lamps.lit.lock().unwrap_or_else(PoisonError::into_inner));
        for link in lit {
            let Some(jack) = self.jacks.get_mut(&link) else { continue };
            if jack.is_backed_up && !std::mem::replace(&mut jack.is_unflushed, true) {
                self.unflushed.push(link);
            }
            if !jack.read(link, &mut self.hub, now) {
                self.unplug(link);
            }
        }
    }

    /// Everything for one socket is queued before any is written, so that it takes one system call.
    fn carry_out(&mut self) {
        loop {
            while let Some(output) = self.hub.poll_output() {
                self.queue(output);
            }
            if self.unflushed.is_empty() {
                break;
            }
            for link in std::mem::take(&mut self.unflushed) {
                if self.jacks.get_mut(&link).is_some_and(|jack| jack.flush().is_err()) {
                    self.unplug(link);
                }
            }
        }
        while let Some(errand) = self.hub.poll_errand() {
            let server = self.server.clone();
            tokio::spawn(async move {
                let answer = server.0.store.run(errand).await;
                server.ask(|hub, now| hub.take_answer(now, answer)).await
            });
        }
    }

    fn queue(&mut self, output: Output) {
        let (Output::Send(link, _) | Output::Snapshot(link, _) | Output::Probe(link) | Output::Close(link)) =
            output;
        let Some(jack) = self.jacks.get_mut(&link) else { return };
        let queued = match output {
            Output::Snapshot(_, bytes) if jack.is_backed_up => return jack.newest = Some(bytes),
            Output::Send(_, bytes) | Output::Snapshot(_, bytes) => {
                jack.queue_newest().and_then(|()| jack.queue(bytes))
            }
            Output::Probe(_) => jack.socket.start_send_unpin(Message::Ping(Bytes::new())),
            Output::Close(_) => {
                while self.farewells.try_join_next().is_some() {}
                return self
                    .jacks
                    .remove(&link)
                    .into_iter()
                    .for_each(|jack| drop(self.farewells.spawn(jack.hang_up())));
            }
        };
        if queued.is_err() {
            self.unplug(link);
        } else if !std::mem::replace(&mut jack.is_unflushed, true) {
            self.unflushed.push(link);
        }
    }

    fn unplug(&mut self, link: LinkId) {
        self.jacks.remove(&link);
        self.hub.lose(self.epoch.elapsed(), link);
    }
}

impl Jack {
    /// Gives the hub what has arrived. Says whether the connection is still there.
    fn read(&mut self, link: LinkId, hub: &mut Hub, now: Duration) -> bool {
        for _ in 0..READS_PER_TURN {
            match self.socket.poll_next_unpin(&mut Context::from_waker(&self.waker)) {
                Poll::Pending => return true,
                Poll::Ready(Some(Ok(Message::Binary(bytes)))) => hub.receive(now, link, &bytes),
                Poll::Ready(Some(Ok(Message::Text(text)))) => hub.receive(now, link, text.as_bytes()),
                Poll::Ready(Some(Ok(_))) => hub.receive_nothing(now, link),
                Poll::Ready(Some(Err(error @ (Error::Capacity(_) | Error::Utf8(_))))) => {
                    hub.dismiss(now, link, Code::Malformed.with("cause", error));
                    return true;
                }
                Poll::Ready(_) => return false,
            }
        }
        self.waker.wake_by_ref();
        true
    }

    fn queue(&mut self, bytes: Bytes) -> Result<(), Error> {
        let message = match self.format {
            Format::Binary => Message::Binary(bytes),
            Format::Json => Message::Text(Utf8Bytes::try_from(bytes)?),
        };
        self.socket.start_send_unpin(message)
    }

    fn queue_newest(&mut self) -> Result<(), Error> {
        self.newest.take().map_or(Ok(()), |bytes| self.queue(bytes))
    }

    fn flush(&mut self) -> Result<(), Error> {
        self.is_unflushed = false;
        let flushed = self.socket.poll_flush_unpin(&mut Context::from_waker(&self.waker))?;
        self.is_backed_up = flushed.is_pending();
        if self.is_backed_up || self.newest.is_none() {
            Ok(())
        } else {
            self.queue_newest().and_then(|()| self.flush())
        }
    }

    /// Reads on after closing, since a socket dropped with unread input resets, and loses the goodbye.
    async fn hang_up(mut self) {
        let farewell = async {
            self.socket.close(None).await.ok()?;
            let stream = self.socket.get_mut();
            tokio::io::AsyncWriteExt::shutdown(stream).await.ok()?;
            tokio::io::copy(&mut stream.take(1 << 20), &mut tokio::io::sink()).await.ok()
        };
        let _ = tokio::time::timeout(FAREWELL, farewell).await;
    }
}
