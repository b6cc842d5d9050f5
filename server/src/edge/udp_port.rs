//! The server's one UDP socket.
//!
//! A datagram is of use only to the next tick, and waking for it costs more than all else that is done with it. So
//! while there are ticks the runtime does not watch the socket, and it is read before each.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::task::{Context, Poll, Waker};

use tokio::io::ReadBuf;

use crate::port::bind_udp;

pub(super) struct UdpPort {
    socket: Socket,
    pub(super) address: SocketAddr,
}

enum Socket {
    Watched(tokio::net::UdpSocket),
    Unwatched(std::net::UdpSocket),
}

impl UdpPort {
    pub(super) fn bind(address: SocketAddr) -> io::Result<Self> {
        Ok(Self { socket: Socket::Unwatched(bind_udp(address)?), address })
    }

    pub(super) fn is_watched(&self) -> bool {
        matches!(self.socket, Socket::Watched(_))
    }

    /// Must be called on a tokio runtime.
    pub(super) fn watched_if(self, is_wanted: bool) -> io::Result<Self> {
        let socket = match self.socket {
            Socket::Watched(socket) if !is_wanted => Socket::Unwatched(socket.into_std()?),
            Socket::Unwatched(socket) if is_wanted => Socket::Watched(socket.try_into()?),
            same => same,
        };
        Ok(Self { socket, ..self })
    }

    /// If nothing is there and the socket is watched, `waker` says when to try again.
    pub(super) fn receive(&self, buffer: &mut [u8], waker: &Waker) -> Poll<io::Result<(usize, SocketAddr)>> {
        match &self.socket {
            Socket::Watched(socket) => {
                let mut packet = ReadBuf::new(buffer);
                let from = socket.poll_recv_from(&mut Context::from_waker(waker), &mut packet);
                from.map_ok(|from| (packet.filled().len(), from))
            }
            Socket::Unwatched(socket) => match socket.recv_from(buffer) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => Poll::Pending,
                received => Poll::Ready(received),
            },
        }
    }

    /// One that cannot leave at once is as good as lost.
    pub(super) fn send(&self, packet: &[u8], mut to: SocketAddr) {
        // Only Linux takes an IPv4 address as it is on a socket for both families.
        if let (IpAddr::V4(ip), true) = (to.ip(), self.address.is_ipv6()) {
            to.set_ip(ip.to_ipv6_mapped().into());
        }
        let socket = match &self.socket {
            Socket::Watched(socket) => socket2::SockRef::from(socket),
            Socket::Unwatched(socket) => socket.into(),
        };
        let _ = socket.send_to(packet, &to.into());
    }
}
