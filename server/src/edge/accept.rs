//! Listening, and telling TLS from plain text on the one port.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::{Duration, Instant};

use arcade_protocol::Notice;
use socket2::{Domain, Socket, Type};
use tokio::net::TcpStream;
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;

use super::{Pass, Peer, Server, Stream, http};
use crate::ServerError;
use crate::allowance::{Allowance, Rate};

const TLS_HANDSHAKE_RECORD: u8 = 0x16;
/// Connections past a limit that are being told so. Any more are closed without a word.
const REFUSALS: usize = 64;
const REFUSAL_RATE: Rate = Rate { burst: 200, interval: Duration::from_millis(10) };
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
    let refusals = Arc::new(Semaphore::new(REFUSALS));
    let (epoch, mut refused) = (Instant::now(), Allowance::default());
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
        let is_proxy = http::is_proxy(&server.0.config, address.ip());
        let pass = server.0.gate.admit((!is_proxy).then_some(address.ip()));
        let (patience, refusal) = match &pass {
            Ok(_) => (server.0.config.limits.handshake, None),
            Err(_) => match refusals.clone().try_acquire_owned() {
                Ok(permit) if refused.spend(1, REFUSAL_RATE, epoch.elapsed()) => (REFUSAL_TIME, Some(permit)),
                _ => continue,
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
    let stream: Stream = if encrypted { Box::new(tls.accept(stream).await?) } else { Box::new(stream) };
    http::serve(stream, Peer { address, encrypted }, pass, server).await.map_err(io::Error::other)
}
