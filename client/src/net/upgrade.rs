//! From an open stream to a WebSocket on which an arcade server has spoken.

use arcade_client_core::events::{Address, DialError, Fault, Web};
use arcade_net::{Stream, sealed};
use arcade_protocol::codec::Format;
use arcade_protocol::{Code, Fingerprint, Notice};
use futures_util::StreamExt;
use hyper::header::SEC_WEBSOCKET_PROTOCOL;
use hyper::{HeaderMap, StatusCode};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::error::{Error, ProtocolError};
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};

use super::PATIENCE;
use super::datagrams::Way;
use super::transport::{Socket, socket_config};

pub(super) struct Answer {
    pub(super) socket: Socket,
    pub(super) headers: HeaderMap,
    pub(super) way: Way,
    /// Which server it says that it is.
    pub(super) claim: Fingerprint,
}

pub(super) async fn upgrade(
    address: &Address,
    stream: Stream,
    header: Option<(&str, String)>,
) -> Result<(Socket, HeaderMap), DialError> {
    let failed = |fault| DialError::Failed(address.clone(), fault);
    let uri = format!("ws://{}{}/ws", address.http_host(), address.path).parse();
    let request =
        ClientRequestBuilder::new(uri.map_err(|error| failed(Fault::Unreachable(format!("{error}"))))?)
            .with_header(SEC_WEBSOCKET_PROTOCOL.as_str(), Format::Binary.subprotocol())
            .with_header(sealed::HEADER, sealed::VERSION);
    let request = header.into_iter().fold(request, |request, (name, value)| request.with_header(name, value));
    let handshake = tokio_tungstenite::client_async_with_config(request, stream, Some(socket_config()));
    match timeout(PATIENCE, handshake).await.map_err(|_| failed(Fault::Silent))? {
        Ok((socket, response)) => Ok((socket, response.into_parts().0.headers)),
        Err(Error::Http(response)) => Err(refusal(address, response.status(), response.headers())),
        Err(Error::Io(_) | Error::Protocol(ProtocolError::HandshakeIncomplete)) => {
            Err(failed(Fault::Dropped))
        }
        Err(_) => Err(failed(Fault::NotArcade)),
    }
}

impl Answer {
    pub(super) async fn hear(
        address: &Address,
        mut socket: Socket,
        headers: HeaderMap,
        way: Way,
    ) -> Result<Self, DialError> {
        let claim = match timeout(PATIENCE, socket.next()).await {
            Ok(Some(Ok(Message::Text(claim)))) => Fingerprint::parse(&claim).ok_or(Fault::NotArcade),
            Ok(Some(Ok(_))) => Err(Fault::NotArcade),
            Ok(_) => Err(Fault::Dropped),
            Err(_) => Err(Fault::Silent),
        };
        Ok(Self {
            socket,
            headers,
            way,
            claim: claim.map_err(|fault| DialError::Failed(address.clone(), fault))?,
        })
    }
}

/// What an unwelcome HTTP response means.
pub(super) fn refusal(address: &Address, status: StatusCode, headers: &HeaderMap) -> DialError {
    let notice: Option<Notice> =
        headers.get("arcade-notice").and_then(|json| serde_json::from_slice(json.as_bytes()).ok());
    match (notice, status.as_u16()) {
        (Some(notice), _) => DialError::TurnedAway(match address.link(Web::Http) {
            // A server's page is always of its own version.
            Some(link) if notice.code == Code::Version => notice.with("link", link),
            _ => notice,
        }),
        (None, status) => DialError::Failed(address.clone(), Fault::of_status(status)),
    }
}
