//! A connection's way for datagrams, if it has one.

use std::net::SocketAddr;

use arcade_client_core::events::{Event, Fault, Route};
use arcade_net::quic::{self, Signal};
use arcade_net::sealed::{self, Offer, SealedSocket};
use futures_util::StreamExt;
use hyper::HeaderMap;
use tokio::net::TcpStream;
use tokio::sync::mpsc;

/// How a connection was made.
pub(super) enum Way {
    Plain,
    Tls { local: SocketAddr, server: SocketAddr },
    Quic(quic::Datagrams),
}

pub(crate) enum DatagramPath {
    Udp(Box<SealedSocket>),
    Quic(quic::Datagrams),
}

impl Way {
    pub(super) fn tls(stream: &TcpStream) -> Result<Self, Fault> {
        let (local, server) = stream.local_addr().ok().zip(stream.peer_addr().ok()).ok_or(Fault::Dropped)?;
        Ok(Self::Tls { local, server })
    }
}

impl DatagramPath {
    /// `headers` are the server's answer to the WebSocket request.
    pub(super) async fn open(way: Way, headers: &HeaderMap) -> Option<Self> {
        match way {
            Way::Plain => None,
            Way::Tls { local, server } => {
                let offer = Offer::from_header(headers.get(sealed::HEADER)?.as_bytes())?;
                Some(Self::Udp(Box::new(SealedSocket::open(offer, local, server).await?)))
            }
            Way::Quic(datagrams) => Some(Self::Quic(datagrams)),
        }
    }

    pub(super) fn send(&self, datagram: Vec<u8>) {
        match self {
            Self::Udp(socket) => socket.send(&datagram),
            Self::Quic(channel) => channel.send(datagram),
        }
    }

    pub(super) async fn read(&self, events: &mpsc::Sender<Event>) {
        let mut signals = match self {
            Self::Udp(socket) => futures_util::stream::repeat(())
                .then(|()| socket.receive())
                .map(|(datagram, _)| Signal::Datagram(datagram.into()))
                .boxed(),
            Self::Quic(channel) => channel.signals(),
        };
        let _ = events.send(Event::DatagramsOffered).await;
        while let Some(signal) = signals.next().await {
            let event = match signal {
                Signal::Datagram(datagram) => Event::ReceivedDatagram(datagram),
                Signal::Path(Some(_)) => Event::Route(Route::Direct),
                Signal::Path(None) => Event::Route(Route::Relayed),
            };
            let _ = events.send(event).await;
        }
    }
}
