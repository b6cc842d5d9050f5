//! What `arcade relay` and its callers say to each other, besides iroh's own protocol.
//!
//! A host keeps a WebSocket open on `LINE_ROUTE`, with JSON in it. Either side skips a message that it does not know.

use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::relay::LentPorts;
use futures_util::{SinkExt, StreamExt};
use iroh::{EndpointId, SecretKey, Signature};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, Interval, interval};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use crate::Stream;

pub const LINE_ROUTE: &str = "/v1/line";
/// With the start of a key after it, gives a `Found`, or 404 while that host is away.
pub const HOST_ROUTE: &str = "/v1/host/";
/// With a call's ticket after it, becomes that caller's bytes.
pub const CALL_ROUTE: &str = "/v1/call/";
pub const CALL_UPGRADE: &str = "arcade-bytes";
/// A host marks its answer to a WebSocket request that came through a lent port or a tunnel.
pub const RELAYED_HEADER: &str = "arcade-lent";
/// In the `Server` header of every response.
pub const SERVER: &str = "arcade-relay";
/// Before the start of a host's key, it is a guest's bearer token for iroh's route. A host's is the secret.
pub const GUEST_OF: &str = "guest-of-";

const PING_EVERY: Duration = Duration::from_secs(3);
const SILENCE: Duration = Duration::from_secs(12);
const MAX_MESSAGE_BYTES: usize = 4 << 10;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FromRelay {
    /// To be answered with a `Proof`.
    Challenge([u8; 16]),
    Lent(LentPorts),
    Full,
    /// Another line has come with the same key.
    Replaced,
    /// Someone is waiting on a lent port.
    Call {
        door: Door,
        address: IpAddr,
        ticket: String,
    },
    /// Someone is about to dial the host's key.
    Guest {
        key: EndpointId,
        address: IpAddr,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Door {
    Game,
    Ssh,
}

/// Keeps one holder of the relay's secret from taking another's invite and ports.
#[derive(Serialize, Deserialize)]
pub struct Proof {
    key: EndpointId,
    signature: Signature,
}

#[derive(Serialize, Deserialize)]
pub struct Found {
    pub key: EndpointId,
}

/// Either end of a host's WebSocket.
pub struct Line {
    socket: WebSocketStream<Stream>,
    pings: Interval,
    heard: Instant,
}

impl Proof {
    pub(crate) fn new(key: &SecretKey, challenge: [u8; 16]) -> Self {
        Self { key: key.public(), signature: key.sign(&signed_text(challenge)) }
    }

    pub fn check(self, challenge: [u8; 16]) -> Option<EndpointId> {
        self.key.verify(&signed_text(challenge), &self.signature).ok().map(|()| self.key)
    }
}

/// Marked, so that a relay cannot get anything else signed.
fn signed_text(challenge: [u8; 16]) -> Vec<u8> {
    [b"arcade relay line 1 ".as_slice(), &challenge].concat()
}

impl Line {
    pub async fn new(stream: Stream, role: Role) -> Self {
        let most = Some(MAX_MESSAGE_BYTES);
        let config = WebSocketConfig::default().read_buffer_size(MAX_MESSAGE_BYTES);
        let config = config.max_message_size(most).max_frame_size(most);
        let socket = WebSocketStream::from_raw_socket(stream, role, Some(config)).await;
        Self { socket, pings: interval(PING_EVERY), heard: Instant::now() }
    }

    /// `None` once the line is dead.
    pub async fn send(&mut self, message: &impl Serialize) -> Option<()> {
        self.write(Message::text(serde_json::to_string(message).ok()?)).await
    }

    /// `None` once the line is dead. Safe to cancel.
    pub async fn receive<T: DeserializeOwned>(&mut self) -> Option<T> {
        loop {
            tokio::select! {
                biased;
                frame = self.socket.next() => {
                    self.heard = Instant::now();
                    if let Ok(message) = serde_json::from_slice(&frame?.ok()?.into_data()) {
                        return Some(message);
                    }
                }
                _ = self.pings.tick() => {
                    (self.heard.elapsed() < SILENCE).then_some(())?;
                    self.write(Message::Ping(Default::default())).await?;
                }
            }
        }
    }

    async fn write(&mut self, frame: Message) -> Option<()> {
        tokio::time::timeout(SILENCE, self.socket.send(frame)).await.ok()?.ok()
    }
}
