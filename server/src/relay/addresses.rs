//! The relay's UDP port, which tells a caller its public address: by QUIC for iroh, and by STUN for WebRTC.
//! Without it no two homes find a direct path.

use std::io::{self, IoSliceMut};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use arcade_net::stun;
use iroh_relay::quic::ALPN_QUIC_ADDR_DISC;
use noq::crypto::rustls::QuicServerConfig;
use noq::udp::{RecvMeta, Transmit};
use noq::{AsyncUdpSocket, Endpoint, EndpointConfig, Runtime, TokioRuntime, TransportConfig, UdpSender};
use prometheus_client::metrics::counter::Counter;
use tokio::task::JoinSet;

use crate::port::{Certificate, bind_udp};

/// QUIC's socket, which answers whatever STUN passes through it. iroh's own service would not share its port.
#[derive(Debug)]
struct SharedSocket {
    for_quic: Box<dyn AsyncUdpSocket>,
    for_answers: Pin<Box<dyn UdpSender>>,
    answered: Counter,
}

/// `answered` counts STUN's answers.
pub(super) fn serve(
    bound: SocketAddr,
    certificate: &Certificate,
    answered: Counter,
) -> io::Result<impl Future<Output = ()> + use<>> {
    let mut tls = (**certificate.acceptor.config()).clone();
    tls.alpn_protocols = vec![ALPN_QUIC_ADDR_DISC.to_vec()];
    let mut server =
        noq::ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls).map_err(io::Error::other)?));
    let (mut transport, mut endpoint) = (TransportConfig::default(), EndpointConfig::default());
    transport.max_concurrent_bidi_streams(0u8.into()).max_concurrent_uni_streams(0u8.into());
    transport.send_observed_address_reports(true);
    server.transport_config(transport.into());
    // QUIC then ignores what lacks that bit, as all STUN does.
    endpoint.grease_quic_bit(false);

    let for_quic = TokioRuntime.wrap_udp_socket(bind_udp(bound)?)?;
    let socket = SharedSocket { for_answers: for_quic.create_sender(), for_quic, answered };
    let endpoint =
        Endpoint::new_with_abstract_socket(endpoint, Some(server), Box::new(socket), Arc::new(TokioRuntime))?;
    Ok(async move {
        let mut callers = JoinSet::new();
        while let Some(caller) = endpoint.accept().await {
            while callers.try_join_next().is_some() {}
            callers.spawn(async { Some(caller.await.ok()?.closed().await) });
        }
    })
}

impl AsyncUdpSocket for SharedSocket {
    fn poll_recv(
        &mut self,
        cx: &mut Context<'_>,
        buffers: &mut [IoSliceMut<'_>],
        about: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let count = ready!(self.for_quic.poll_recv(cx, buffers, about))?;
        for (buffer, about) in buffers.iter().zip(about).take(count) {
            let packets = buffer[..about.len].chunks(about.stride.max(1));
            for answer in packets.filter_map(|packet| stun::answer(packet, about.addr)) {
                // On a machine with several addresses, only the one that was asked gets back through a router.
                let (destination, src_ip) = (about.addr, about.dst_ip);
                let answer =
                    Transmit { destination, src_ip, contents: &answer, ecn: None, segment_size: None };
                if let Poll::Ready(Ok(())) = self.for_answers.as_mut().poll_send(&answer, cx) {
                    self.answered.inc();
                }
            }
        }
        Poll::Ready(Ok(count))
    }

    fn create_sender(&self) -> Pin<Box<dyn UdpSender>> {
        self.for_quic.create_sender()
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.for_quic.local_addr()
    }

    fn max_receive_segments(&self) -> std::num::NonZeroUsize {
        self.for_quic.max_receive_segments()
    }
}
