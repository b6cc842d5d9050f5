//! One game connection: a WebSocket that never blocks, and that is read only a little at a time.

use std::future::poll_fn;
use std::io::{self, Read, Write};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use arcade_net::Stream;
use arcade_protocol::codec::{Format, MAX_SERVER_BYTES};
use arcade_protocol::{Code, Fingerprint};
use bytes::Bytes;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message, Utf8Bytes, WebSocket};

use super::backlog::Backlog;
use super::datagrams::{NewPath, Paths};
use super::peer::Side;
use crate::hub::Loss;
use crate::outbox::Delivery;
use crate::port::Pass;
use crate::{Caller, Hub, LinkId};

/// The read buffer is zeroed before every read, so a large one is paid for on every input.
const READ_BUFFER: usize = 512;
const WRITE_BUFFER: usize = 4 << 10;
/// A peer with this much unsent has asked for things and not read them, and is dropped.
const MAX_UNSENT: usize = 2 * MAX_SERVER_BYTES;
/// What is read from one socket before the others, and the clock, get their turn. Bytes are counted as
/// well as messages, because a message made of empty fragments never ends.
const MESSAGES_PER_TURN: usize = 16;
const BYTES_PER_TURN: usize = 2 << 10;
/// How long a goodbye has to get through, and how much is read and ignored meanwhile.
const FAREWELL: Duration = Duration::from_secs(1);
const FAREWELL_BYTES: u64 = 1 << 20;

/// A stream that has finished its WebSocket handshake.
pub(super) struct Upgraded {
    pub(super) stream: Stream,
    /// What was read from the stream after the handshake.
    pub(super) unread: Vec<u8>,
    pub(super) caller: Caller,
    pub(super) pass: Option<Pass>,
    pub(super) datagrams: Option<NewPath>,
    pub(super) side: Option<Side>,
    /// To be sent before anything else.
    pub(super) identity: Option<Fingerprint>,
}

pub(super) struct GameSocket {
    socket: WebSocket<NonBlocking>,
    format: Format,
    /// From when a write would block until everything has been written.
    backlog: Option<Box<Backlog>>,
    /// Whether the hub has asked for it not to be read.
    is_held: bool,
    _pass: Option<Pass>,
}

/// An async stream seen as a non-blocking one. After `WouldBlock`, `waker` says when to try again.
struct NonBlocking {
    stream: Stream,
    waker: Waker,
    /// The bytes that may still be read in this turn.
    ration: usize,
}

impl GameSocket {
    pub(super) fn new(upgraded: Upgraded, waker: Waker, max_message: usize) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .write_buffer_size(WRITE_BUFFER)
            .max_write_buffer_size(MAX_UNSENT)
            .max_message_size(Some(max_message))
            .max_frame_size(Some(max_message));
        let stream = NonBlocking { stream: upgraded.stream, waker, ration: 0 };
        let socket = WebSocket::from_partially_read(stream, upgraded.unread, Role::Server, Some(config));
        Self { socket, format: upgraded.caller.format, backlog: None, is_held: false, _pass: upgraded.pass }
    }

    pub(super) fn is_backed_up(&self) -> bool {
        self.backlog.is_some()
    }

    /// Ends a hold.
    pub(super) fn listen(&mut self) {
        self.is_held = false;
        self.socket.get_ref().waker.wake_by_ref();
    }

    /// Gives the hub what has arrived, for as long as it will take it.
    pub(super) fn read(
        &mut self,
        link: LinkId,
        hub: &mut Hub,
        paths: &mut Paths,
        now: Duration,
    ) -> Result<(), Loss> {
        self.socket.get_mut().ration = BYTES_PER_TURN;
        for count in 0..MESSAGES_PER_TURN {
            if self.is_held {
                return Ok(());
            }
            self.is_held = !match self.socket.read() {
                Ok(Message::Binary(bytes)) => hub.receive(now, link, &bytes),
                Ok(Message::Text(text)) if paths.takes_signals(link) => {
                    paths.take_signal(link, &text, hub, now)
                }
                Ok(Message::Text(text)) => hub.receive(now, link, text.as_bytes()),
                Ok(_) => hub.receive_nothing(now, link),
                Err(error) if would_block(&error) => {
                    let bytes = BYTES_PER_TURN - self.socket.get_ref().ration;
                    self.is_held = count == 0 && bytes > 0 && !hub.receive_fragment(now, link, bytes);
                    if bytes < BYTES_PER_TURN {
                        return Ok(());
                    }
                    // A whole ration counts as a message, so that the message rate bounds bytes too.
                    self.is_held |= !hub.receive_nothing(now, link);
                    break;
                }
                Err(Error::Protocol(ProtocolError::ResetWithoutClosingHandshake)) => {
                    return Err(Loss::Broken);
                }
                Err(error @ (Error::Capacity(_) | Error::Utf8(_) | Error::Protocol(_))) => {
                    hub.dismiss(now, link, Code::Malformed.with("cause", error));
                    false
                }
                Err(error) => return Err(loss(error)),
            };
        }
        hub.note_unread(link);
        self.socket.get_ref().waker.wake_by_ref();
        Ok(())
    }

    pub(super) fn queue(&mut self, delivery: Delivery, bytes: Bytes) -> Result<(), Loss> {
        match &mut self.backlog {
            None => self.write_message(bytes),
            Some(backlog) => {
                backlog.add(delivery, bytes).into_iter().try_for_each(|bytes| self.write_message(bytes))
            }
        }
    }

    /// For what a terminal would have from the handshake's headers, which a page cannot read.
    pub(super) fn queue_text(&mut self, text: String) -> Result<(), Loss> {
        self.write(Message::text(text))
    }

    pub(super) fn queue_ping(&mut self) -> Result<(), Loss> {
        self.write(Message::Ping(Bytes::new()))
    }

    pub(super) fn flush(&mut self) -> Result<(), Loss> {
        if unless_blocked(self.socket.flush()).map_err(loss)?.is_pending() {
            self.backlog.get_or_insert_default();
        } else if let Some(mut backlog) = self.backlog.take() {
            backlog.take_state().try_for_each(|bytes| self.write_message(bytes))?;
            return self.flush();
        }
        Ok(())
    }

    /// Reads on after closing, since a socket dropped with unread input resets, and loses the goodbye.
    pub(super) async fn hang_up(mut self) {
        let farewell = async {
            let close = |cx: &mut Context<'_>| {
                self.socket.get_mut().waker.clone_from(cx.waker());
                unless_blocked(self.socket.close(None))?.map(Ok::<_, Error>)
            };
            poll_fn(close).await.ok()?;
            let stream = &mut self.socket.get_mut().stream;
            stream.shutdown().await.ok()?;
            tokio::io::copy(&mut stream.take(FAREWELL_BYTES), &mut tokio::io::sink()).await.ok()
        };
        let _ = tokio::time::timeout(FAREWELL, farewell).await;
    }

    fn write_message(&mut self, bytes: Bytes) -> Result<(), Loss> {
        self.write(match self.format {
            Format::Binary => Message::Binary(bytes),
            Format::Json => Message::Text(Utf8Bytes::try_from(bytes).map_err(|_| Loss::Broken)?),
        })
    }

    /// What cannot be written at once is kept for `flush`.
    fn write(&mut self, message: Message) -> Result<(), Loss> {
        if unless_blocked(self.socket.write(message)).map_err(loss)?.is_pending() {
            self.backlog.get_or_insert_default();
        }
        Ok(())
    }
}

impl Read for NonBlocking {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ration == 0 {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        let mut buffer = ReadBuf::new(buffer);
        self.attempt(|stream, cx| stream.poll_read(cx, &mut buffer))?;
        self.ration = self.ration.saturating_sub(buffer.filled().len());
        Ok(buffer.filled().len())
    }
}

impl Write for NonBlocking {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|stream, cx| stream.poll_write(cx, bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(AsyncWrite::poll_flush)
    }
}

impl NonBlocking {
    fn attempt<T>(
        &mut self,
        poll: impl FnOnce(Pin<&mut Stream>, &mut Context<'_>) -> Poll<io::Result<T>>,
    ) -> io::Result<T> {
        match poll(Pin::new(&mut self.stream), &mut Context::from_waker(&self.waker)) {
            Poll::Ready(done) => done,
            Poll::Pending => Err(io::ErrorKind::WouldBlock.into()),
        }
    }
}

fn loss(error: Error) -> Loss {
    match error {
        Error::ConnectionClosed | Error::Protocol(ProtocolError::SendAfterClosing) => Loss::Closed,
        Error::WriteBufferFull(_) => Loss::NotReading,
        _ => Loss::Broken,
    }
}

fn would_block(error: &Error) -> bool {
    matches!(error, Error::Io(error) if error.kind() == io::ErrorKind::WouldBlock)
}

fn unless_blocked(done: Result<(), Error>) -> Result<Poll<()>, Error> {
    match done {
        Err(error) if would_block(&error) => Ok(Poll::Pending),
        done => done.map(Poll::Ready),
    }
}
