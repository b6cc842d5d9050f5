//! A relay's own port. Each connection gets one request, and is then closed or upgraded.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use arcade_net::Stream;
use arcade_net::lending::{self, Found};
use arcade_protocol::relay::Secret;
use hyper::body::Incoming;
use hyper::header::{self, HeaderValue};
use hyper::{Request, StatusCode};
use iroh_relay::http::{ProtocolVersion, RELAY_PATH, RELAY_PROBE_PATH};
use ring::digest::{SHA256, digest};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::packets::{self, Caller};
use super::{Shared, lines};
use crate::port::http::{OPEN_METRICS, Response, TEXT, answer_once, json, list, reply};
use crate::port::{Listener, REFUSAL_TIME, starts_tls};

/// For a connection's handshake, its request and the response.
const PATIENCE: Duration = Duration::from_secs(10);

/// What a connection becomes after its response.
enum Upgrade {
    Packets(Caller, ProtocolVersion),
    Line,
    Call(oneshot::Sender<Stream>),
}

pub(super) async fn serve(listener: Listener, relay: Arc<Shared>) {
    let mut visits = JoinSet::new();
    loop {
        let (stream, address) = listener.accept().await;
        while visits.try_join_next().is_some() {}
        visits.spawn(visit(stream, address, relay.clone()));
    }
}

async fn visit(stream: TcpStream, address: IpAddr, relay: Arc<Shared>) -> Option<()> {
    let pass = relay.admit(address);
    let (patience, _refusal) = match pass {
        Some(_) => (PATIENCE, None),
        None => (REFUSAL_TIME, Some(relay.gate.admit_to_refuse(Some(address))?)),
    };
    let is_admitted = pass.is_some();
    let converse = async {
        let (encrypted, stream) = starts_tls(stream).await.ok()?;
        let stream: Stream = if encrypted {
            Box::new(relay.certificate.acceptor.accept(stream).await.ok()?)
        } else {
            Box::new(stream)
        };
        let respond =
            async |request: Request<Incoming>| match is_admitted || request.uri().path() == "/healthz" {
                true => route(&request, address, &relay),
                false => (reply(StatusCode::SERVICE_UNAVAILABLE, TEXT, "this relay is full\n"), None),
            };
        answer_once(stream, lending::SERVER, &respond).await.ok()?
    };
    let (upgrade, stream, unread) = timeout(patience, converse).await.ok()??;
    // A caller waits for the response before it says more.
    unread.is_empty().then_some(())?;
    match upgrade {
        Upgrade::Packets(caller, version) => {
            packets::admit(stream, (caller, version), (address, pass?), &relay).await
        }
        Upgrade::Line => lines::hold(stream, address, &relay).await,
        Upgrade::Call(call) => call.send(stream).ok(),
    }
}

fn route(request: &Request<Incoming>, address: IpAddr, relay: &Shared) -> (Response, Option<Upgrade>) {
    let bearer = request.headers().get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
    let token = bearer.and_then(|value| value.strip_prefix("Bearer ")).unwrap_or_default();
    // Only hashes are compared, so the time that it takes says nothing of the secret.
    let hash = |secret: Secret| digest(&SHA256, &secret.0);
    let has_secret =
        Secret::parse(token).is_some_and(|given| hash(given).as_ref() == hash(relay.secret).as_ref());
    let guest = || relay.hosts.find(token.strip_prefix(lending::GUEST_OF)?).map(Caller::GuestOf);
    let path = request.uri().path();

    let plain = |response| (response, None);
    let not_found =
        || plain(reply(StatusCode::NOT_FOUND, TEXT, "this is an arcade relay, and has no such thing\n"));
    let refuse = || {
        relay.metrics.refuse("wrong-secret");
        plain(reply(StatusCode::UNAUTHORIZED, TEXT, "this takes the relay's secret\n"))
    };
    match path {
        "/healthz" | RELAY_PROBE_PATH => plain(reply(StatusCode::OK, TEXT, "ok\n")),
        "/metrics" if has_secret || address.is_loopback() => plain(reply(
            StatusCode::OK,
            OPEN_METRICS,
            relay.metrics.text(relay.hosts.count(), relay.gate.total()),
        )),
        RELAY_PATH => match has_secret.then_some(Caller::Host).or_else(guest) {
            Some(caller) => accept_packets(request, caller).unwrap_or_else(not_found),
            None => refuse(),
        },
        lending::LINE_ROUTE if has_secret => match create_response_with_body(request, Default::default) {
            Ok(response) => (response, Some(Upgrade::Line)),
            Err(_) => not_found(),
        },
        "/metrics" | lending::LINE_ROUTE => refuse(),
        _ if let Some(key) =
            path.strip_prefix(lending::HOST_ROUTE).and_then(|name| relay.hosts.find(name)) =>
        {
            plain(json(StatusCode::OK, &Found { key }))
        }
        _ if let Some(call) =
            path.strip_prefix(lending::CALL_ROUTE).and_then(|it| relay.hosts.take_call(it)) =>
        {
            let mut response = reply(StatusCode::SWITCHING_PROTOCOLS, TEXT, "");
            let headers = [(header::CONNECTION, "upgrade"), (header::UPGRADE, lending::CALL_UPGRADE)];
            response
                .headers_mut()
                .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
            (response, Some(Upgrade::Call(call)))
        }
        _ => not_found(),
    }
}

fn accept_packets(request: &Request<Incoming>, caller: Caller) -> Option<(Response, Option<Upgrade>)> {
    let version = list(request.headers(), "sec-websocket-protocol")
        .filter_map(ProtocolVersion::match_from_str)
        .max()?;
    let mut response = create_response_with_body(request, Default::default).ok()?;
    response.headers_mut().insert(header::SEC_WEBSOCKET_PROTOCOL, version.to_header_value());
    Some((response, Some(Upgrade::Packets(caller, version))))
}
