//! A QUIC connection between a guest and a host. Its one stream carries what a TCP connection would.

use std::io;
use std::net::IpAddr;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use bytes::Bytes;
use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use iroh::TransportAddr;
use iroh::endpoint::{Connection, RecvStream, SendStream};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::sync::oneshot;

use crate::Stream;

/// Closing a connection drops what has not arrived, so last words get this long.
const LINGER: Duration = Duration::from_secs(2);

pub struct Channel {
    pub stream: Stream,
    pub datagrams: Datagrams,
}

#[derive(Clone)]
pub struct Datagrams(Connection);

pub enum Signal {
    Datagram(Bytes),
    /// The peer's address while the path is direct.
    Path(Option<IpAddr>),
}

struct Halves {
    send: SendStream,
    receive: RecvStream,
    _in_use: oneshot::Sender<()>,
}

impl Channel {
    /// The future closes the connection, a little after the stream has been dropped.
    pub(crate) fn new(
        connection: Connection,
        (send, receive): (SendStream, RecvStream),
    ) -> (Self, impl Future<Output = ()>) {
        let (_in_use, dropped) = oneshot::channel();
        let datagrams = Datagrams(connection.clone());
        let closing = async move {
            let _ = dropped.await;
            let _ = tokio::time::timeout(LINGER, connection.closed()).await;
            connection.close(0u8.into(), b"");
        };
        (Self { stream: Box::new(Halves { send, receive, _in_use }), datagrams }, closing)
    }
}

impl Datagrams {
    /// Dropped while the path is relayed. That is TCP, where a datagram would stall just as the stream does.
    pub fn send(&self, datagram: Vec<u8>) {
        if self.direct_address().is_some() {
            let _ = self.0.send_datagram(datagram.into());
        }
    }

    /// Starts with the present path, and ends with the connection.
    pub fn signals(&self) -> BoxStream<'static, Signal> {
        let own = self.clone();
        let changes = stream::iter([()]).chain(self.0.path_events().map(drop));
        let datagrams = stream::unfold(self.0.clone(), async |connection| {
            Some((Signal::Datagram(connection.read_datagram().await.ok()?), connection))
        });
        stream::select(changes.map(move |()| Signal::Path(own.direct_address())), datagrams).fuse().boxed()
    }

    fn direct_address(&self) -> Option<IpAddr> {
        match self.0.paths().iter().find(|path| path.is_selected())?.remote_addr() {
            TransportAddr::Ip(address) => Some(address.ip().to_canonical()),
            _ => None,
        }
    }
}

impl AsyncRead for Halves {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        AsyncRead::poll_read(Pin::new(&mut self.receive), cx, buffer)
    }
}

impl AsyncWrite for Halves {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        AsyncWrite::poll_write(Pin::new(&mut self.send), cx, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.send).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.send).poll_shutdown(cx)
    }
}
