//! One WebSocket to the server under test.

use std::cell::Cell;
use std::io;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

use anyhow::{Context as _, bail};
use arcade_protocol::codec::{self, Format};
use arcade_protocol::{ClientMessage, Hello, RoomCode, ServerMessage};
use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use super::subject::{PATIENCE, Subject};

const READ_BUFFER: usize = 512;

pub(super) struct Socket(WebSocketStream<Box<dyn Io>>);

trait Io: AsyncRead + AsyncWrite + Unpin {}

impl<T: AsyncRead + AsyncWrite + Unpin> Io for T {}

/// Counts what arrives, with the framing of WebSocket and TLS.
struct Metered(TcpStream, Rc<Cell<u64>>);

impl Socket {
    /// Connects, says hello, and asks for a place in a room. Every byte received is added to `meter`.
    pub(super) async fn enter(
        subject: &Subject,
        meter: Rc<Cell<u64>>,
        hello: Hello,
        request: ClientMessage,
    ) -> anyhow::Result<(Self, RoomCode)> {
        let enter = async {
            let mut socket = Self::open(subject, meter).await?;
            socket.send(&ClientMessage::Hello(hello)).await?;
            socket.send(&request).await?;
            loop {
                if let ServerMessage::Entered { code, .. } = socket.receive().await? {
                    return Ok((socket, code));
                }
            }
        };
        timeout(PATIENCE, enter).await.context("the server does not answer")?
    }

    pub(super) async fn send(&mut self, message: &ClientMessage) -> anyhow::Result<()> {
        self.send_bytes(codec::encode(Format::Binary, message)).await
    }

    pub(super) async fn send_bytes(&mut self, bytes: Vec<u8>) -> anyhow::Result<()> {
        Ok(self.0.send(Message::binary(bytes)).await?)
    }

    /// A refusal or a goodbye is an error. Safe to cancel.
    pub(super) async fn receive(&mut self) -> anyhow::Result<ServerMessage> {
        loop {
            let Message::Binary(bytes) = self.0.next().await.context("the server hung up")?? else {
                continue;
            };
            match codec::decode(Format::Binary, &bytes)? {
                Some(ServerMessage::Goodbye(why) | ServerMessage::Refused(why)) => {
                    bail!("the server says {why}")
                }
                Some(message) => return Ok(message),
                None => {}
            }
        }
    }

    async fn open(subject: &Subject, meter: Rc<Cell<u64>>) -> anyhow::Result<Self> {
        let stream = Metered(subject.connect().await?, meter);
        let stream: Box<dyn Io> = match subject.tls() {
            Some(tls) => Box::new(tls.connect("localhost".try_into()?, stream).await?),
            None => Box::new(stream),
        };
        let request = ClientRequestBuilder::new("ws://localhost/ws".parse()?);
        let request = request.with_sub_protocol(Format::Binary.subprotocol());
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER);
        Ok(Self(client_async_with_config(request, stream, Some(config)).await?.0))
    }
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
