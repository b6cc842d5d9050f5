//! Listening, and telling TLS from plain text on the one port.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

use arcade_protocol::Notice;
use socket2::{Domain, Socket, Type};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;

use super::{Pass, Peer, Server, Stream, http};
use crate::ServerError;
use crate::budget::price;

const TLS_HANDSHAKE_RECORD: u8 = 0x16;
/// For telling a connection that it is past a limit.
const REFUSAL_TIME: Duration = Duration::from_secs(2);
const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);
/// Keeps little in the kernel for a peer that is not reading, where it could only go stale.
const SEND_BUFFER: usize = 64 << 10;

/// Opens a port. `[::]` takes IPv4 too, and only IPv4 on a machine without IPv6.
pub fn listen(address: SocketAddr) -> Result<TcpListener, ServerError> {
    let is_everywhere = address.is_ipv6() && address.ip().is_unspecified();
    match bind(address) {
        Ok(listener) => Ok(listener),
        Err(error) if error.kind() == io::ErrorKind::AddrInUse => Err(ServerError::PortInUse(address)),
        Err(_) if is_everywhere => listen((Ipv4Addr::UNSPECIFIED, address.port()).into()),
        Err(error) => Err(ServerError::Listen(address, error)),
    }
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // On Windows this option would let a second server take the same port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.bind(&address.into())?;
    socket.listen(1024)?;
    socket.set_nonblocking(true)?;
    Ok(socket.into())
}

pub(super) async fn serve(listener: TcpListener, tls: TlsAcceptor, server: Server) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let mut is_failing = false;
    loop {
        let (stream, address) = match listener.accept().await {
            Ok(accepted) => accepted,
            // Usually out of file descriptors, which passes as connections close.
            Err(error) => {
                if !std::mem::replace(&mut is_failing, true) {
                    tracing::warn!("cannot take new connections for now: {error}");
                }
                tokio::time::sleep(ACCEPT_BACKOFF).await;
                continue;
            }
        };
        is_failing = false;
        let caller = Some(address.ip()).filter(|&address| !http::is_proxy(&server.0.config, address));
        let pass = server.0.gate.admit(caller);
        let (patience, refusal) = match &pass {
            Ok(_) => (server.0.config.limits.handshake, None),
            Err(_) => match server.0.gate.admit_to_refuse(caller) {
                Some(refusal) => (REFUSAL_TIME, Some(refusal)),
                None => continue,
            },
        };
        let conversation = converse(stream, address, tls.clone(), pass, server.clone());
        tokio::spawn(async move {
            if let Ok(Err(error)) = timeout(patience, conversation).await {
                tracing::debug!(%address, %error, "handshake failed");
            }
            drop(refusal);
        });
    }
}

async fn converse(
    stream: TcpStream,
    address: SocketAddr,
    tls: TlsAcceptor,
    pass: Result<Pass, Notice>,
    server: Server,
) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let mut first = [0];
    stream.peek(&mut first).await?;
    let encrypted = first == [TLS_HANDSHAKE_RECORD];
    if encrypted && pass.is_ok() && !http::is_proxy(&server.0.config, address.ip()) {
        server.wait_for_turn(address.ip(), price::TLS_HANDSHAKE).await.map_err(io::Error::other)?;
    }
    let stream: Stream = if encrypted { Box::new(tls.accept(stream).await?) } else { Box::new(stream) };
    http::serve(stream, Peer { address, encrypted }, pass, server).await.map_err(io::Error::other)
}
