//! From a new connection, whichever way it came, to its first request.

use std::io;
use std::net::{IpAddr, TcpListener};
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use arcade_net::{Io, Stream};
use tokio::time::timeout;

use super::peer::{Arrival, Peer, Way};
use super::{Server, http};
use crate::fairness::Work;
use crate::port::{Listener, REFUSAL_TIME, starts_tls};

/// Enough for the page at 64 kbit/s.
const DOWNLOAD_TIME: Duration = Duration::from_secs(120);

pub(super) async fn serve(listener: TcpListener, has_udp: bool, server: Server) -> io::Result<()> {
    let listener = Listener::new(listener)?;
    loop {
        let (stream, address) = listener.accept().await;
        take(stream, address, Way::Port { has_udp }, &server);
    }
}

/// Must be called on the server's thread.
pub(super) fn take(stream: impl Io + 'static, address: IpAddr, way: Way, server: &Server) {
    let is_downloading = Arc::<AtomicBool>::default();
    let peer =
        Peer { address, way, encrypted: false, is_piped: false, is_downloading: is_downloading.clone() };
    let caller = (!peer.is_proxy(&server.0.config)).then_some(address);
    let pass = server.0.gate.admit(caller);
    let (patience, refusal) = match &pass {
        Ok(_) => (server.0.config.limits.handshake, None),
        Err(_) => match server.0.gate.admit_to_refuse(caller) {
            Some(refusal) => (REFUSAL_TIME, Some(refusal)),
            None => return,
        },
    };
    let conversation = converse(Arrival { stream: Box::new(stream), peer, pass }, server.clone());
    tokio::spawn(async move {
        let mut conversation = pin!(conversation);
        let outcome = match timeout(patience, &mut conversation).await {
            Err(_) if is_downloading.load(Ordering::Relaxed) => timeout(DOWNLOAD_TIME, conversation).await,
            outcome => outcome,
        };
        if let Ok(Err(error)) = outcome {
            tracing::debug!(%address, %error, "handshake failed");
        }
        drop(refusal);
    });
}

async fn converse(mut caller: Arrival, server: Server) -> io::Result<()> {
    while let Some(piped) = http::serve(secure(caller, &server).await?, &server).await? {
        caller = piped;
    }
    Ok(())
}

/// Does TLS, if that is what the caller starts with.
async fn secure(Arrival { stream, peer, pass }: Arrival, server: &Server) -> io::Result<Arrival> {
    let (encrypted, stream) = starts_tls(stream).await?;
    if encrypted && !peer.is_proxy(&server.0.config) {
        let turn = server.wait_for_turn(peer.address, Work::TlsHandshake).await;
        turn.map_err(|_| io::ErrorKind::ConnectionAborted)?;
    }
    let certificate = if peer.is_piped { &server.0.own_certificate } else { &server.0.certificate };
    let stream: Stream = match certificate {
        Some(certificate) if encrypted => Box::new(certificate.acceptor.accept(stream).await?),
        _ => Box::new(stream),
    };
    Ok(Arrival { stream, peer: Peer { encrypted, ..peer }, pass })
}
