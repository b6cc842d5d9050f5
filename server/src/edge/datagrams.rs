//! Each link's way for datagrams: the server's one UDP socket, or the link's own channel.

use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use arcade_net::quic::{self, Signal};
use arcade_net::sealed::{self, BUFFER_BYTES, Offer, Seal, Sender};
use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use rustc_hash::FxHashMap;
use socket2::{Domain, Socket, Type};
use tokio::io::ReadBuf;
use tokio::net::UdpSocket;

use crate::{Hub, LinkId};

/// What is read before the clock gets its turn, from everyone and from one channel.
const PACKETS_PER_TURN: usize = 1024;
const SIGNALS_PER_TURN: usize = 16;
/// All players share it. The system may grant less.
const RECEIVE_BUFFER: usize = 4 << 20;

pub(super) enum NewPath {
    /// With the address that the link's TCP connection comes from.
    Udp(Offer, IpAddr),
    Quic(quic::Datagrams),
}

#[derive(Default)]
pub(super) struct Paths {
    socket: Option<UdpSocket>,
    /// By the number in their packets, and that by link.
    udp: FxHashMap<u32, UdpPath>,
    numbers: FxHashMap<LinkId, u32>,
    channels: FxHashMap<LinkId, QuicPath>,
}

struct UdpPath {
    link: LinkId,
    seal: Seal,
    /// A packet from any other address is ignored, so nothing can be aimed at one.
    proven: IpAddr,
    /// Where the newest packet came from, as a router may change the port.
    reply_to: Option<SocketAddr>,
}

struct QuicPath {
    datagrams: quic::Datagrams,
    signals: BoxStream<'static, Signal>,
    waker: Waker,
}

impl Paths {
    /// Takes the UDP port with the number of `listener`. Must be called on a tokio runtime.
    pub(super) fn beside(listener: Option<&TcpListener>) -> Self {
        let bound = listener.map(|listener| bind(listener.local_addr()?)).transpose();
        let socket =
            bound.inspect_err(|error| tracing::warn!("playing over TCP alone, as UDP failed: {error}"));
        Self { socket: socket.ok().flatten(), ..Self::default() }
    }

    pub(super) fn has_udp(&self) -> bool {
        self.socket.is_some()
    }

    pub(super) fn add(&mut self, link: LinkId, path: NewPath, waker: &Waker) {
        match path {
            // If two draw the same number, the second plays on its stream.
            NewPath::Udp(offer, _) if self.udp.contains_key(&offer.path) => {}
            NewPath::Udp(offer, proven) => {
                let path = Seal::new(offer, Sender::Server).map(|seal| UdpPath {
                    link,
                    seal,
                    proven,
                    reply_to: None,
                });
                self.udp.extend(path.map(|path| (offer.path, path)));
                self.numbers.insert(link, offer.path);
            }
            NewPath::Quic(datagrams) => {
                self.channels
                    .insert(link, QuicPath { signals: datagrams.signals(), datagrams, waker: waker.clone() });
            }
        }
    }

    pub(super) fn remove(&mut self, link: LinkId) {
        self.numbers.remove(&link).and_then(|number| self.udp.remove(&number));
        self.channels.remove(&link);
    }

    /// One that cannot leave at once is as good as lost.
    pub(super) fn send(&mut self, link: LinkId, datagram: Vec<u8>) {
        let Some(path) = self.numbers.get(&link).and_then(|number| self.udp.get_mut(number)) else {
            return self.channels.get(&link).map_or((), |channel| channel.datagrams.send(datagram));
        };
        if let (Some(socket), Some(to)) = (&self.socket, path.reply_to)
            && let Some(packet) = path.seal.close(&datagram, &mut [0; BUFFER_BYTES])
        {
            let _ = socket.try_send_to(packet, to);
        }
    }

    pub(super) fn read_udp(&mut self, waker: &Waker, hub: &mut Hub, now: Duration) {
        let (Some(socket), mut buffer) = (&self.socket, [0; BUFFER_BYTES]) else { return };
        for _ in 0..PACKETS_PER_TURN {
            let mut packet = ReadBuf::new(&mut buffer);
            let from = match socket.poll_recv_from(&mut Context::from_waker(waker), &mut packet) {
                Poll::Ready(Ok(from)) => from,
                // Windows reports here that a packet was too long, or that one of ours was refused.
                Poll::Ready(Err(_)) => continue,
                Poll::Pending => return,
            };
            if let Some(path) = sealed::path_of(packet.filled()).and_then(|number| self.udp.get_mut(&number))
                && path.proven == from.ip().to_canonical()
                && let Some(opened) = path.seal.open(packet.filled_mut())
            {
                path.reply_to = opened.is_newest.then_some(from).or(path.reply_to);
                hub.receive_datagram(now, path.link, opened.datagram);
            }
        }
        waker.wake_by_ref();
    }

    pub(super) fn read_quic(&mut self, link: LinkId, hub: &mut Hub, now: Duration) {
        let Some(QuicPath { signals, waker, .. }) = self.channels.get_mut(&link) else { return };
        for _ in 0..SIGNALS_PER_TURN {
            match signals.poll_next_unpin(&mut Context::from_waker(waker)) {
                Poll::Ready(Some(Signal::Datagram(datagram))) => hub.receive_datagram(now, link, &datagram),
                Poll::Ready(Some(Signal::Path(direct))) => {
                    direct.map_or((), |at| hub.moderation(now).locate(link, at))
                }
                Poll::Ready(None) | Poll::Pending => return,
            }
        }
        waker.wake_by_ref();
    }
}

fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    let _ = socket.set_recv_buffer_size(RECEIVE_BUFFER);
    socket.bind(&address.into())?;
    socket.set_nonblocking(true)?;
    UdpSocket::from_std(socket.into())
}
