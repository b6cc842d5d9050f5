//! Reaching a server: by TCP or through a relay, then TLS, and then a WebSocket or one HTTP request.

mod datagrams;
mod enquiry;
mod tcp;
mod transport;
mod trust;

use std::time::Duration;

use arcade_client_core::events::{Acquaintance, Address, DialError, Fault, Scheme, Web};
use arcade_net::guest::{self, Unreached};
use arcade_net::{Stream, lending, sealed};
use arcade_protocol::codec::Format;
use arcade_protocol::{Code, Fingerprint, Notice, RoomCode};
use futures_util::StreamExt;
use hyper::header::{HeaderValue, SEC_WEBSOCKET_PROTOCOL};
use hyper::{HeaderMap, StatusCode};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::error::{Error, ProtocolError};

use self::datagrams::{DatagramPath, Way};
pub use self::enquiry::Enquiry;
use self::transport::socket_config;
pub(crate) use self::transport::{Dialer, Dialled, Transport, WAITING_EVENTS, socket_over};
use self::trust::Trust;
use crate::disk::Files;

/// For each step of a connection.
const PATIENCE: Duration = Duration::from_secs(5);

/// The way to other servers, with the certificates that this user trusts.
pub struct Network {
    trust: Trust,
    own_server: Option<(Fingerprint, RoomCode)>,
}

impl Network {
    /// `own_server` is the certificate of the server that this user hosts, and the code that opens its door.
    pub fn new(files: Files, own_server: Option<(Fingerprint, RoomCode)>) -> Self {
        Self { trust: Trust::new(files), own_server }
    }

    /// The server's `identity` is a name to keep its token under, which no other server has.
    pub(crate) async fn dial(&self, address: &Address) -> Result<Dialled, DialError> {
        let failed = |fault| DialError::Failed(address.clone(), fault);
        let (stream, holder, way) = self.open(address).await.map_err(failed)?;
        let mut request = format!("ws://{}{}/ws", address.authority(), address.path)
            .into_client_request()
            .map_err(|error| failed(Fault::Unreachable(error.to_string())))?;
        let subprotocol = HeaderValue::from_static(Format::Binary.subprotocol());
        request.headers_mut().insert(SEC_WEBSOCKET_PROTOCOL, subprotocol);
        request.headers_mut().insert(sealed::HEADER, HeaderValue::from_static(sealed::VERSION));
        let handshake = tokio_tungstenite::client_async_with_config(request, stream, Some(socket_config()));
        match timeout(PATIENCE, handshake).await.map_err(|_| failed(Fault::Silent))? {
            Ok((mut socket, response)) => {
                let first = timeout(PATIENCE, socket.next()).await.map_err(|_| failed(Fault::Silent))?;
                let claim = match first {
                    Some(Ok(Message::Text(claim))) => Fingerprint::parse(&claim).ok_or(Fault::NotArcade),
                    Some(Ok(_)) => Err(Fault::NotArcade),
                    _ => Err(Fault::Dropped),
                };
                let (claim, code) = (claim.map_err(failed)?, self.own_code(&holder));
                // A certificate of its own is one server. An address or a public name may pass to another.
                let identity = if holder.contains("://") { format!("{holder}#{claim}") } else { holder };
                let server = Acquaintance { identity, code, ..Acquaintance::default() };
                let datagrams = DatagramPath::open(way, response.headers()).await;
                let is_relayed = response.headers().contains_key(lending::LENT_HEADER);
                Ok(Dialled { datagrams, is_relayed, server, ..socket.into() })
            }
            Err(Error::Http(response)) => Err(refusal(address, response.status(), response.headers())),
            Err(Error::Io(_) | Error::Protocol(ProtocolError::HandshakeIncomplete)) => {
                Err(failed(Fault::Dropped))
            }
            Err(_) => Err(failed(Fault::NotArcade)),
        }
    }

    /// Only for a server that has proven to hold the user's own certificate.
    fn own_code(&self, holder: &str) -> Option<RoomCode> {
        self.own_server.filter(|(own, _)| own.to_string() == holder).map(|(_, code)| code)
    }

    async fn open(&self, address: &Address) -> Result<(Stream, String, Way), Fault> {
        arcade_net::check_clock().map_err(|_| Fault::WrongClock)?;
        if let Some(key) = address.key() {
            let channel = guest::dial(key, &address.place()).await.map_err(|why| match why {
                Unreached::Relay(fault) => Fault::Relay(fault),
                Unreached::Offline => Fault::HostOffline,
                Unreached::WrongKey => Fault::WrongKey,
            })?;
            let (stream, holder) = trust::identify(channel.stream).await?;
            return Ok((Box::new(stream), holder, Way::Quic(channel.datagrams)));
        }
        let stream = tcp::connect(address).await?;
        if address.scheme == Scheme::Ws {
            return Ok((
                Box::new(stream),
                format!("ws://{}{}", address.authority(), address.path),
                Way::Plain,
            ));
        }
        let (local, server) = stream.local_addr().ok().zip(stream.peer_addr().ok()).ok_or(Fault::Dropped)?;
        let (stream, holder) = self.trust.secure(stream, address).await?;
        Ok((Box::new(stream), format!("{holder}{}", address.path), Way::Tls { local, server }))
    }
}

/// What an unwelcome HTTP response means.
fn refusal(address: &Address, status: StatusCode, headers: &HeaderMap) -> DialError {
    let notice: Option<Notice> =
        headers.get("arcade-notice").and_then(|json| serde_json::from_slice(json.as_bytes()).ok());
    match (notice, status.as_u16()) {
        (Some(notice), _) => DialError::TurnedAway(match address.link(Web::Http) {
            // A server's page is always of its own version.
            Some(link) if notice.code == Code::Version => notice.with("link", link),
            _ => notice,
        }),
        (None, status @ 502..=504) => DialError::Failed(address.clone(), Fault::NothingBehind(status)),
        (None, status) => DialError::Failed(address.clone(), Fault::WebServer(status)),
    }
}
