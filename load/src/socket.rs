//! One WebSocket to the server under test.

use std::cell::Cell;
use std::io;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};
use std::time::Duration;

use anyhow::{Context as _, bail, ensure};
use arcade_net::sealed::{self, Offer, SealedSocket};
use arcade_protocol::codec::{self, Format};
use arcade_protocol::{ClientMessage, RoomCode, ServerMessage};
use futures_util::future::LocalBoxFuture;
use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use super::Door;
use super::subject::{Origin, PATIENCE, Subject};

const READ_BUFFER: usize = 512;

pub(super) struct Socket {
    frames: WebSocketStream<Box<dyn Io>>,
    format: Format,
    pub(super) udp: Option<SealedSocket>,
}

trait Io: AsyncRead + AsyncWrite + Unpin {}

impl<T: AsyncRead + AsyncWrite + Unpin> Io for T {}

/// Counts what arrives, with the framing of WebSocket and TLS.
struct Metered(TcpStream, Rc<Cell<u64>>);

impl Socket {
    /// Connects, and sends a hello and what leads to a place in a room. Every byte received is added to `meter`.
    pub(super) async fn enter(
        subject: &Subject,
        origin: Origin,
        meter: Rc<Cell<u64>>,
        messages: &[ClientMessage],
    ) -> anyhow::Result<(Self, RoomCode)> {
        let enter = async {
            let mut socket = Self::open(subject, origin, Format::Binary, meter).await?;
            for message in messages {
                socket.send(message).await?;
            }
            socket.entered().await.map(|code| (socket, code))
        };
        timeout(PATIENCE, enter).await.context("the server does not answer")?
    }

    pub(super) async fn entered(&mut self) -> anyhow::Result<RoomCode> {
        self.until(
            |message| if let ServerMessage::Entered { code, .. } = message { Some(code) } else { None },
        )
        .await
    }

    pub(super) async fn send(&mut self, message: &ClientMessage) -> anyhow::Result<()> {
        self.send_bytes(codec::encode(self.format, message)).await
    }

    pub(super) async fn send_bytes(&mut self, bytes: Vec<u8>) -> anyhow::Result<()> {
        Ok(self.frames.send(Message::binary(bytes)).await?)
    }

    /// A refusal or a goodbye is an error. Safe to cancel.
    pub(super) async fn receive(&mut self) -> anyhow::Result<ServerMessage> {
        loop {
            let frame = match (self.frame().await?, self.format) {
                (frame @ Message::Binary(_), Format::Binary) | (frame @ Message::Text(_), Format::Json) => {
                    frame
                }
                _ => continue,
            };
            match codec::decode(self.format, &frame.into_data())? {
                Some(ServerMessage::Goodbye(why) | ServerMessage::Refused(why)) => {
                    bail!("the server says {why}")
                }
                Some(message) => return Ok(message),
                None => {}
            }
        }
    }

    /// Reads until `pick` takes a message.
    pub(super) async fn until<T>(&mut self, pick: impl Fn(ServerMessage) -> Option<T>) -> anyhow::Result<T> {
        loop {
            if let Some(picked) = pick(self.receive().await?) {
                return Ok(picked);
            }
        }
    }

    /// Reads for this long, and looks at nothing.
    pub(super) async fn skim(&mut self, time: Duration) -> anyhow::Result<()> {
        let skim = async {
            loop {
                self.frame().await?;
            }
        };
        timeout(time, skim).await.unwrap_or(Ok(()))
    }

    async fn frame(&mut self) -> anyhow::Result<Message> {
        Ok(self.frames.next().await.context("the server hung up")??)
    }

    /// Has not said hello yet.
    pub(super) async fn open(
        subject: &Subject,
        origin: Origin,
        format: Format,
        meter: Rc<Cell<u64>>,
    ) -> anyhow::Result<Self> {
        let stream = Metered(subject.connect(origin).await?, meter);
        let (local, server) = (stream.0.local_addr()?, stream.0.peer_addr()?);
        let stream = match subject.door() {
            Door::Ws | Door::Ssh => Box::new(stream),
            Door::Tls | Door::Datagrams => encrypt(stream, subject).await?,
        };
        let mut request =
            ClientRequestBuilder::new("ws://localhost/ws".parse()?).with_sub_protocol(format.subprotocol());
        let wants_udp = subject.door() == Door::Datagrams && matches!(origin, Origin::Client(_));
        if wants_udp {
            request = request.with_header(sealed::HEADER, sealed::VERSION);
        }
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER);
        let refusal =
            || format!("the server, which may be of another version, does not take {}", format.subprotocol());
        let (frames, response) =
            client_async_with_config(request, stream, Some(config)).await.with_context(refusal)?;
        let udp = match response
            .headers()
            .get(sealed::HEADER)
            .and_then(|offer| Offer::from_header(offer.as_bytes()))
        {
            Some(offer) => SealedSocket::open(offer, local, server).await,
            None => None,
        };
        ensure!(udp.is_some() == wants_udp, "this server offers no datagrams");
        Ok(Self { frames, format, udp })
    }
}

fn encrypt(stream: Metered, subject: &Subject) -> LocalBoxFuture<'_, anyhow::Result<Box<dyn Io>>> {
    Box::pin(async { Ok(Box::new(subject.tls().connect("localhost".try_into()?, stream).await?) as _) })
}

impl AsyncRead for Metered {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let before = buffer.filled().len();
        let read = Pin::new(&mut self.0).poll_read(cx, buffer);
        self.1.update(|bytes| bytes + (buffer.filled().len() - before) as u64);
        read
    }
}

impl AsyncWrite for Metered {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.0).poll_write(cx, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_shutdown(cx)
    }
}
