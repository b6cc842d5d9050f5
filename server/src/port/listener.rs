//! Opening a port, and taking its connections.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, UdpSocket};
use std::time::Duration;

use arcade_net::Io;
use socket2::{Domain, Socket, Type};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::net::TcpStream;

use crate::ServerError;

const TLS_HANDSHAKE_RECORD: u8 = 0x16;
const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);
/// Keeps little in the kernel for a peer that is not reading, where it could only go stale.
const SEND_BUFFER: usize = 64 << 10;
/// All callers share it. The system may grant less.
const RECEIVE_BUFFER: usize = 4 << 20;

pub(crate) struct Listener(tokio::net::TcpListener);

/// Opens a port. `[::]` takes IPv4 too, and only IPv4 on a machine without IPv6.
pub fn listen(address: SocketAddr) -> Result<TcpListener, ServerError> {
    arcade_net::check_clock().map_err(ServerError::Runtime)?;
    let is_everywhere = address.is_ipv6() && address.ip().is_unspecified();
    match bind(address) {
        Ok(listener) => Ok(listener),
        Err(error) if error.kind() == io::ErrorKind::AddrInUse => Err(ServerError::PortInUse(address)),
        Err(_) if is_everywhere => listen((Ipv4Addr::UNSPECIFIED, address.port()).into()),
        Err(error) => Err(ServerError::Listen(address, error)),
    }
}

/// The UDP port beside the TCP one at `address`.
pub(crate) fn bind_udp(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = for_both_families(address, Type::DGRAM)?;
    let _ = socket.set_recv_buffer_size(RECEIVE_BUFFER);
    socket.bind(&address.into())?;
    socket.set_nonblocking(true)?;
    Ok(socket.into())
}

fn for_both_families(address: SocketAddr, kind: Type) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), kind, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    Ok(socket)
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = for_both_families(address, Type::STREAM)?;
    // On Windows this option would let a second server take the same port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.bind(&address.into())?;
    socket.listen(1024)?;
    socket.set_nonblocking(true)?;
    Ok(socket.into())
}

impl Listener {
    /// Must be called on a tokio runtime.
    pub(crate) fn new(listener: TcpListener) -> io::Result<Self> {
        listener.set_nonblocking(true)?;
        tokio::net::TcpListener::from_std(listener).map(Self)
    }

    /// Safe to cancel.
    pub(crate) async fn accept(&self) -> (TcpStream, IpAddr) {
        let mut is_failing = false;
        loop {
            match self.0.accept().await {
                Ok((stream, peer)) if stream.set_nodelay(true).is_ok() => {
                    return (stream, peer.ip().to_canonical());
                }
                Ok(_) => {}
                // Usually out of file descriptors, which passes as connections close.
                Err(error) => {
                    if !std::mem::replace(&mut is_failing, true) {
                        tracing::warn!("cannot take new connections for now: {error}");
                    }
                    tokio::time::sleep(ACCEPT_BACKOFF).await;
                }
            }
        }
    }
}

/// Tells TLS from plain text by the first byte, which is still to be read from the stream that it returns.
pub(crate) async fn starts_tls<S: Io>(stream: S) -> io::Result<(bool, BufReader<S>)> {
    let mut stream = BufReader::with_capacity(1, stream);
    Ok((stream.fill_buf().await? == [TLS_HANDSHAKE_RECORD], stream))
}
