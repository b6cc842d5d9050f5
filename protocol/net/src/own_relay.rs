//! Requests to an `arcade relay`.

use std::time::Duration;

use arcade_protocol::Authority;
use arcade_protocol::relay::{HostKey, OwnRelay, RelayFault};
use bytes::Bytes;
use http_body_util::{BodyExt, Empty, Limited};
use hyper::body::Incoming;
use hyper::header::{
    AUTHORIZATION, CONNECTION, HOST, SEC_WEBSOCKET_KEY, SEC_WEBSOCKET_VERSION, SERVER, UPGRADE,
};
use hyper::http::request::Builder;
use hyper::{Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use iroh::EndpointId;
use rustls::pki_types::ServerName;
use tokio::net::{TcpStream, lookup_host};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::handshake::client::generate_key;
use tokio_tungstenite::tungstenite::protocol::Role;

use crate::Stream;
use crate::lending::{self, Found, Line};
use crate::tls::{self, Accepting};

const PATIENCE: Duration = Duration::from_secs(6);
const MAX_ANSWER_BYTES: usize = 4 << 10;

/// `None` while that host is away. The caller checks the answer, so the relay need not be trusted.
pub(crate) async fn look_up(at: &Authority, key: HostKey) -> Result<Option<EndpointId>, RelayFault> {
    let response = ask(at, Accepting::Any, Request::get(format!("{}{key}", lending::HOST_ROUTE))).await?;
    if response.status() == StatusCode::NOT_FOUND {
        return Ok(None);
    }
    let body = timeout(PATIENCE, Limited::new(response.into_body(), MAX_ANSWER_BYTES).collect()).await;
    let Ok(Ok(body)) = body else { return Err(RelayFault::Unreachable) };
    let Found { key } = serde_json::from_slice(&body.to_bytes()).map_err(|_| RelayFault::NotRelay)?;
    Ok(Some(key))
}

pub(crate) async fn open_line(relay: &OwnRelay) -> Result<Line, RelayFault> {
    let request = Request::get(lending::LINE_ROUTE).header(UPGRADE, "websocket");
    let request = request.header(SEC_WEBSOCKET_VERSION, 13).header(SEC_WEBSOCKET_KEY, generate_key());
    Ok(Line::new(upgrade(relay, request).await?, Role::Client).await)
}

pub(crate) async fn take_call(relay: &OwnRelay, ticket: &str) -> Result<Stream, RelayFault> {
    let request = Request::get(format!("{}{ticket}", lending::CALL_ROUTE));
    upgrade(relay, request.header(UPGRADE, lending::CALL_UPGRADE)).await
}

async fn upgrade(relay: &OwnRelay, request: Builder) -> Result<Stream, RelayFault> {
    let request =
        request.header(CONNECTION, "upgrade").header(AUTHORIZATION, format!("Bearer {}", relay.secret));
    let response = ask(&relay.at, Accepting::ThisOrPublic(relay.fingerprint), request).await?;
    let upgraded = hyper::upgrade::on(response).await.map_err(|_| RelayFault::NotRelay)?;
    Ok(Box::new(TokioIo::new(upgraded)))
}

async fn ask(
    at: &Authority,
    accepting: Accepting,
    request: Builder,
) -> Result<Response<Incoming>, RelayFault> {
    let exchange = async {
        let stream = TokioIo::new(connect(at, accepting).await?);
        let request = request.header(HOST, at.to_string()).body(Empty::<Bytes>::new());
        let (mut sender, connection) =
            hyper::client::conn::http1::handshake(stream).await.map_err(|_| RelayFault::Unreachable)?;
        tokio::spawn(timeout(2 * PATIENCE, connection.with_upgrades()));
        let sent = sender.send_request(request.map_err(|_| RelayFault::NotRelay)?).await;
        sent.map_err(|error| if error.is_parse() { RelayFault::NotRelay } else { RelayFault::Unreachable })
    };
    let response = timeout(PATIENCE, exchange).await.map_err(|_| RelayFault::Unreachable)??;
    match response.status() {
        _ if response.headers().get(SERVER).is_none_or(|server| server != lending::SERVER) => {
            Err(RelayFault::NotRelay)
        }
        StatusCode::UNAUTHORIZED => Err(RelayFault::WrongSecret),
        StatusCode::SERVICE_UNAVAILABLE => Err(RelayFault::Full),
        _ => Ok(response),
    }
}

async fn connect(at: &Authority, accepting: Accepting) -> Result<Stream, RelayFault> {
    let found = lookup_host((at.host.as_str(), at.port)).await.map_err(|_| RelayFault::UnknownName)?;
    let stream = TcpStream::connect(&*Vec::from_iter(found)).await.map_err(|_| RelayFault::Unreachable)?;
    stream.set_nodelay(true).map_err(|_| RelayFault::Unreachable)?;
    let name = ServerName::try_from(at.host.clone()).map_err(|_| RelayFault::Unreachable)?;
    let secured = tls::connector(accepting).map_err(|_| RelayFault::NotRelay)?.connect(name, stream).await;
    match secured.map_err(std::io::Error::downcast::<rustls::Error>) {
        Ok(stream) => Ok(Box::new(stream)),
        Err(Ok(rustls::Error::InvalidCertificate(_))) => Err(RelayFault::WrongCertificate),
        Err(Ok(_)) => Err(RelayFault::NotRelay),
        Err(Err(_)) => Err(RelayFault::Unreachable),
    }
}
