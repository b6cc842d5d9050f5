//! Carries the app's messages to a server and back. A task of its own does the waiting, so the screen never does.

use std::convert::Infallible;
use std::future::pending;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use arcade_client_core::events::{Acquaintance, DialError, DoorReport, Doors, Event, Place, Route};
use arcade_net::{Io, Stream};
use arcade_protocol::Token;
use arcade_protocol::codec::MAX_SERVER_BYTES;
use futures_util::future::BoxFuture;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::mpsc::{self};
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use super::datagrams::DatagramPath;

/// From one source. Also the most that is taken from it before the screen has its turn.
pub(crate) const WAITING_EVENTS: usize = 256;
/// The read buffer is zeroed before every read, so a large one is paid for on every snapshot.
const READ_BUFFER: usize = 4 << 10;
/// A call with this many messages unsent is as good as dead, and is dropped.
const WAITING_MESSAGES: usize = 1024;
/// How long the last messages have to get through.
const FAREWELL: Duration = Duration::from_millis(400);

pub(crate) type Socket = WebSocketStream<Stream>;

pub(crate) fn socket_config() -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .max_write_buffer_size(2 * MAX_SERVER_BYTES)
        .max_message_size(Some(MAX_SERVER_BYTES))
        .max_frame_size(Some(MAX_SERVER_BYTES))
}

/// For a stream to a server in this process, which needs no handshake.
pub(crate) async fn socket_over(stream: impl Io + 'static) -> Socket {
    Socket::from_raw_socket(Box::new(stream), Role::Client, Some(socket_config())).await
}

/// The servers that one user may reach, and who they are on each.
pub(crate) trait Dialer: Send + Sync + 'static {
    fn dial<'a>(&'a self, place: &'a Place) -> BoxFuture<'a, Result<Dialled, DialError>>;

    /// Keeps a token for the server of the latest `dial` that worked. Must not wait.
    fn keep(&self, token: Token);

    /// How many others are connected to the server that this user hosts.
    fn guests(&self) -> u32;

    /// The doors of the server that this user hosts or would host, if they can be changed.
    fn doors(&self) -> Option<watch::Receiver<DoorReport>> {
        None
    }

    fn set_doors(&self, _doors: Doors) {}

    fn allow_public_relays(&self) {}

    /// Stops any server that `dial` started.
    fn close(&self) -> BoxFuture<'_, ()>;
}

/// A call that has been answered.
pub(crate) struct Dialled {
    pub(crate) socket: Socket,
    pub(crate) datagrams: Option<DatagramPath>,
    /// For good, as through a lent port. A QUIC channel reports its own path.
    pub(crate) is_relayed: bool,
    pub(crate) server: Acquaintance,
    /// What led to a server that has then proved who it is, as `ws://HOST:PORT` or the like.
    pub(crate) link: Option<String>,
    /// A file that may have held the token.
    pub(crate) unreadable_profile: Option<PathBuf>,
}

impl From<Socket> for Dialled {
    fn from(socket: Socket) -> Self {
        Self {
            socket,
            datagrams: None,
            is_relayed: false,
            server: Acquaintance::default(),
            link: None,
            unreadable_profile: None,
        }
    }
}

pub(crate) struct Transport {
    dialer: Arc<dyn Dialer>,
    call: Option<Call>,
    /// Each task waits for the one before it, so a server has stopped before the next one starts.
    last_task: Option<JoinHandle<()>>,
}

/// Dropping `outbox` ends a call politely, and dropping `inbox` ends it at once.
struct Call {
    outbox: Option<mpsc::Sender<Vec<u8>>>,
    inbox: mpsc::Receiver<Event>,
    /// Set once the call is answered. Datagrams never wait, so they need no queue.
    datagrams: Arc<OnceLock<DatagramPath>>,
}

impl Transport {
    pub(crate) fn new(dialer: Arc<dyn Dialer>) -> Self {
        Self { dialer, call: None, last_task: None }
    }

    pub(crate) fn dial(&mut self, place: Place) {
        let (outbox, messages) = mpsc::channel(WAITING_MESSAGES);
        let (events, inbox) = mpsc::channel(WAITING_EVENTS);
        let datagrams = Arc::<OnceLock<_>>::default();
        self.call = Some(Call { outbox: Some(outbox), inbox, datagrams: datagrams.clone() });
        let dialer = self.dialer.clone();
        self.queue(async move {
            tokio::select! {
                biased;
                () = events.closed() => {}
                last = converse(&*dialer, &place, messages, &datagrams, &events) => drop(events.send(last).await),
            }
        });
    }

    pub(crate) fn send(&mut self, message: Vec<u8>) {
        let Some(call) = &mut self.call else { return };
        if let Some(Err(TrySendError::Full(_))) = call.outbox.as_ref().map(|outbox| outbox.try_send(message))
        {
            let (events, inbox) = mpsc::channel(1);
            *call = Call { outbox: None, inbox, datagrams: Arc::default() };
            let _ = events.try_send(Event::Disconnected);
        }
    }

    pub(crate) fn send_datagram(&self, datagram: Vec<u8>) {
        if let Some(path) = self.call.as_ref().and_then(|call| call.datagrams.get()) {
            path.send(datagram);
        }
    }

    pub(crate) fn dialer(&self) -> &dyn Dialer {
        &*self.dialer
    }

    pub(crate) fn hang_up(&mut self) {
        if let Some(Call { mut inbox, .. }) = self.call.take() {
            tokio::spawn(tokio::time::timeout(
                FAREWELL,
                async move { while inbox.recv().await.is_some() {} },
            ));
        }
        let dialer = self.dialer.clone();
        self.queue(async move { dialer.close().await });
    }

    pub(crate) async fn finish(&mut self) {
        self.hang_up();
        if let Some(task) = self.last_task.take() {
            let _ = task.await;
        }
    }

    /// Waits for ever if there is no call.
    pub(crate) async fn next(&mut self) -> Event {
        if let Some(call) = &mut self.call
            && let Some(event) = call.inbox.recv().await
        {
            return event;
        }
        pending().await
    }

    pub(crate) fn try_next(&mut self) -> Option<Event> {
        self.call.as_mut()?.inbox.try_recv().ok()
    }

    fn queue(&mut self, work: impl Future<Output = ()> + Send + 'static) {
        let before = self.last_task.take();
        self.last_task = Some(tokio::spawn(async move {
            if let Some(before) = before {
                let _ = before.await;
            }
            work.await;
        }));
    }
}

/// Gives the call's last event.
async fn converse(
    dialer: &dyn Dialer,
    place: &Place,
    mut messages: mpsc::Receiver<Vec<u8>>,
    shared_path: &OnceLock<DatagramPath>,
    events: &mpsc::Sender<Event>,
) -> Event {
    let hung_up = async { while messages.recv().await.is_some() {} };
    let Dialled { socket, datagrams, is_relayed, server, unreadable_profile, .. } = tokio::select! {
        biased;
        () = hung_up => return Event::Disconnected,
        dialled = dialer.dial(place) => match dialled {
            Ok(dialled) => dialled,
            Err(error) => return Event::DialFailed(error),
        },
    };
    let _ = events.send(Event::Connected(server)).await;
    if is_relayed {
        let _ = events.send(Event::Route(Route::Relayed)).await;
    }
    if let Some(file) = unreadable_profile {
        let _ = events.send(Event::UnreadableProfile(file)).await;
    }
    let (sink, stream) = socket.split();
    let read_datagrams = async {
        if let Some(path) = datagrams {
            shared_path.get_or_init(|| path).read(events).await;
        }
        pending::<Infallible>().await
    };
    tokio::select! {
        biased;
        never = write(sink, messages) => match never {},
        never = read_datagrams => match never {},
        () = read(stream, events) => Event::Disconnected,
    }
}

/// Never ends the call, since a server that has stopped listening may have left a goodbye to be read.
async fn write(mut sink: SplitSink<Socket, Message>, mut messages: mpsc::Receiver<Vec<u8>>) -> Infallible {
    let mut batch = futures_util::stream::poll_fn(|cx| messages.poll_recv(cx)).map(Message::binary).map(Ok);
    if sink.send_all(&mut batch).await.is_ok() {
        let _ = sink.close().await;
    }
    pending().await
}

async fn read(mut stream: SplitStream<Socket>, events: &mpsc::Sender<Event>) {
    while let Some(Ok(message)) = stream.next().await {
        match message {
            Message::Binary(bytes) => drop(events.send(Event::Received(bytes)).await),
            Message::Close(_) => break,
            _ => {}
        }
    }
}
