//! iroh's relay protocol, with one rule added: a guest can send only to the host that they were invited to.
//!
//! Without it, any two holders of an invite could use the relay for traffic of their own.

use std::net::IpAddr;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use arcade_net::Stream;
use bytes::Bytes;
use futures_util::{Sink, SinkExt, StreamExt};
use iroh::EndpointId;
use iroh_relay::http::ProtocolVersion;
use iroh_relay::protos::common::FrameType;
use iroh_relay::protos::handshake;
use iroh_relay::protos::relay::MAX_PACKET_SIZE;
use iroh_relay::server::client::Config;
use iroh_relay::server::streams::RelayedStream;
use iroh_relay::server::{Access, OnDisconnectGuard};
use iroh_relay::{ExportKeyingMaterial, KeyCache};
use n0_error::AnyError;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use super::Shared;
use super::throttle::Throttled;
use crate::Pass;

const HANDSHAKE: Duration = Duration::from_secs(10);
const READ_BUFFER: usize = 4 << 10;
/// For one who is not reading. iroh's own 512 could be 32 MB.
const WAITING_FRAMES: usize = 128;

#[derive(Clone, Copy)]
pub(super) enum Caller {
    Host,
    GuestOf(EndpointId),
}

struct Frames {
    socket: WebSocketStream<Throttled>,
    caller: Caller,
    _pass: Pass,
}

/// Hands the connection over to iroh once it has proven its key.
pub(super) async fn admit(
    stream: Stream,
    (caller, version): (Caller, ProtocolVersion),
    (address, _pass): (IpAddr, Pass),
    relay: &Shared,
) -> Option<()> {
    let stream = match caller {
        Caller::Host => Throttled::host(stream, relay),
        Caller::GuestOf(_) => Throttled::guest(stream, relay),
    };
    let most = Some(2 * MAX_PACKET_SIZE);
    let config =
        WebSocketConfig::default().read_buffer_size(READ_BUFFER).max_message_size(most).max_frame_size(most);
    let socket = WebSocketStream::from_raw_socket(stream, Role::Server, Some(config)).await;
    let mut frames = Frames { socket, caller, _pass };
    let prove = async {
        let proven = handshake::serverside(&mut frames, None).await.ok()?;
        if let Caller::GuestOf(host) = caller {
            relay.hosts.introduce(host, proven.client_key, address)?;
            relay.metrics.guests.inc();
        }
        proven.authorize_if(Access::Allow, &mut frames).await.ok()
    };
    let key = timeout(HANDSHAKE, prove).await.ok()??;
    let mut client =
        Config::new(OnDisconnectGuard::empty(key), RelayedStream::new(frames, KeyCache::new(0)), version);
    client.channel_capacity = WAITING_FRAMES;
    relay.clients.register(client, relay.metrics.of_iroh.clone());
    Some(())
}

impl Caller {
    /// A frame starts with its type, and one with packets goes on with their recipient's key. Only the types
    /// that are known to have no recipient go unchecked.
    fn may_send(self, frame: &[u8]) -> bool {
        let (Self::GuestOf(host), [kind, rest @ ..]) = (self, frame) else {
            return matches!(self, Self::Host);
        };
        let is = |kinds: &[FrameType]| kinds.iter().any(|&known| known as u32 == u32::from(*kind));
        let is_packet = is(&[FrameType::ClientToRelayDatagram, FrameType::ClientToRelayDatagramBatch]);
        is(&[FrameType::ClientAuth, FrameType::Ping, FrameType::Pong])
            || (is_packet && rest.starts_with(host.as_bytes()))
    }
}

impl futures_util::Stream for Frames {
    type Item = Result<Bytes, AnyError>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        loop {
            match ready!(self.socket.poll_next_unpin(cx)) {
                Some(Ok(Message::Binary(frame))) if self.caller.may_send(&frame) => {
                    return Poll::Ready(Some(Ok(frame)));
                }
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                _ => return Poll::Ready(None),
            }
        }
    }
}

impl Sink<Bytes> for Frames {
    type Error = AnyError;

    fn poll_ready(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), AnyError>> {
        self.socket.poll_ready_unpin(cx).map_err(AnyError::from_std)
    }

    fn start_send(mut self: Pin<&mut Self>, frame: Bytes) -> Result<(), AnyError> {
        self.socket.start_send_unpin(Message::Binary(frame)).map_err(AnyError::from_std)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), AnyError>> {
        self.socket.poll_flush_unpin(cx).map_err(AnyError::from_std)
    }

    fn poll_close(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), AnyError>> {
        self.socket.poll_close_unpin(cx).map_err(AnyError::from_std)
    }
}

/// With none to export, a caller proves its key by a challenge.
impl ExportKeyingMaterial for Frames {
    fn export_keying_material<T: AsMut<[u8]>>(&self, _: T, _: &[u8], _: Option<&[u8]>) -> Option<T> {
        None
    }
}

#[cfg(test)]
mod tests {
    use iroh::SecretKey;

    use super::*;

    #[test]
    fn a_guest_can_send_packets_to_their_host_and_to_nobody_else() {
        let [host, other] = [1, 2].map(|byte| SecretKey::from_bytes(&[byte; 32]).public());
        let frame = |kind: &[u8], to: EndpointId| [kind, to.as_bytes(), b"packet"].concat();
        // The last is type 4 again, as a longer integer.
        for (kind, is_known) in [(&[4][..], true), (&[5], true), (&[0x40, 4], false)] {
            let guest = Caller::GuestOf(host);
            assert_eq!([host, other].map(|to| guest.may_send(&frame(kind, to))), [is_known, false]);
            assert!(Caller::Host.may_send(&frame(kind, other)));
        }
    }
}
