//! A connection's way for datagrams, if it has one.

use std::net::SocketAddr;

use arcade_client_core::events::{Event, Route};
use arcade_net::sealed::{self, Offer, SealedSocket};
use arcade_net::tunnel::{self, Signal};
use futures_util::StreamExt;
use hyper::HeaderMap;
use tokio::sync::mpsc;

/// How a connection was made.
pub(super) enum Way {
    Plain,
    Tls { local: SocketAddr, server: SocketAddr },
    Tunnel(tunnel::Datagrams),
}

pub(crate) enum DatagramPath {
    Udp(Box<SealedSocket>),
    Tunnel(tunnel::Datagrams),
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
            Way::Tunnel(datagrams) => Some(Self::Tunnel(datagrams)),
        }
    }

    pub(super) fn send(&self, datagram: Vec<u8>) {
        match self {
            Self::Udp(socket) => socket.send(&datagram),
            Self::Tunnel(tunnel) => tunnel.send(datagram),
        }
    }

    pub(super) async fn read(&self, events: &mpsc::Sender<Event>) {
        let mut signals = match self {
            Self::Udp(socket) => futures_util::stream::repeat(())
                .then(|()| socket.receive())
                .map(|(datagram, _)| Signal::Datagram(datagram.into()))
                .boxed(),
            Self::Tunnel(tunnel) => tunnel.signals(),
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
