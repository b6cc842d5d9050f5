//! The routes. Each connection gets one request, and is then closed or becomes a WebSocket.

use std::net::{IpAddr, SocketAddr};
use std::sync::{Mutex, PoisonError};

use arcade_net::sealed::{self, Offer};
use arcade_net::{Stream, lending};
use arcade_protocol::codec::Format;
use arcade_protocol::{Code, Notice, printable};
use http_body_util::Full;
use hyper::body::Incoming;
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::{Method, Request, StatusCode};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::datagrams::NewPath;
use super::peer::{Peer, Way, is_proxy};
use super::{Server, Upgraded, origin, web};
use crate::fairness::Work;
use crate::port::Pass;
use crate::port::http::{JSON, OPEN_METRICS, Response, TEXT, answer_once, json, list, reply};
use crate::{Caller, Config, Hub};

const INVITE_HELP: &str = "ask the host for their invite, and send its code: curl -u CODE:PASSWORD, or CODE: if there is no password";

/// What a connection needs after its response, to become a game's.
type Upgrade = (Caller, Option<NewPath>);

pub(super) async fn serve(
    stream: Stream,
    peer: Peer,
    pass: Result<Pass, Notice>,
    server: Server,
) -> hyper::Result<()> {
    let pass = Mutex::new(pass);
    let respond = async |request: Request<Incoming>| {
        let address = match peer.is_proxy(&server.0.config) {
            true => real_address(&server.0.config, peer.address, request.headers()),
            false => peer.address,
        };
        match route(&request, &peer, address, &pass, &server).await {
            Ok(answer) => answer,
            Err(why) => {
                let code = why.code.clone();
                let _ = server.ask(move |hub, now| hub.note_refusal(now, address, &code)).await;
                (web::explain(&why, refusal(&why), request.headers(), &server.0.config), None)
            }
        }
    };
    if let Some(((caller, datagrams), stream, unread)) = answer_once(stream, "arcade", &respond).await? {
        let pass = pass.into_inner().unwrap_or_else(PoisonError::into_inner).ok();
        server.follow_bans().await;
        server
            .add_socket(Upgraded {
                stream,
                unread: unread.to_vec(),
                caller,
                pass,
                datagrams,
                is_by_relay: peer.is_by_relay(),
                identity: server.0.identity.filter(|_| caller.format == Format::Binary),
            })
            .await;
    }
    Ok(())
}

async fn route(
    request: &Request<Incoming>,
    peer: &Peer,
    address: IpAddr,
    pass: &Mutex<Result<Pass, Notice>>,
    server: &Server,
) -> Result<(Response, Option<Upgrade>), Notice> {
    let config = &server.0.config;
    let path = request.uri().path();
    let path = path.strip_prefix(&config.public_path).filter(|rest| rest.starts_with('/')).unwrap_or(path);
    {
        let mut pass = pass.lock().unwrap_or_else(PoisonError::into_inner);
        *pass =
            std::mem::replace(&mut *pass, Err(Code::NotNow.into())).and_then(|pass| pass.charged_to(address));
        // A full server is still a healthy one, and a browser that was let in fetches several files at once.
        if let (Err(why), false) = (&*pass, path == "/healthz" || web::is_file(path, config)) {
            return Err(why.clone());
        }
    }
    if config.require_tls && !peer.encrypted && !peer.is_this_machine() {
        return Err(Code::TlsRequired.into());
    }
    if request.method() != Method::GET || path != "/ws" {
        return Ok((answer(path, request, peer, address, server).await?, None));
    }
    origin::check(request.headers(), "origin", &peer.way, config)?;
    let Some((mut response, format)) = accept_websocket(request)? else {
        return Ok((upgrade_required(), None));
    };
    if matches!(peer.way, Way::Lent { .. }) {
        response.headers_mut().insert(lending::LENT_HEADER, HeaderValue::from_static("1"));
    }
    let asks =
        format == Format::Binary && list(request.headers(), sealed::HEADER).any(|v| v == sealed::VERSION);
    let datagrams = asks.then(|| offer_datagrams(peer, config, response.headers_mut())).flatten();
    Ok((response, Some((Caller::remote(format, address), datagrams))))
}

/// For every route but the WebSocket.
async fn answer(
    path: &str,
    request: &Request<Incoming>,
    peer: &Peer,
    address: IpAddr,
    server: &Server,
) -> Result<Response, Notice> {
    if !matches!(*request.method(), Method::GET | Method::HEAD) {
        let mut response = reply(StatusCode::METHOD_NOT_ALLOWED, TEXT, "only GET is served\n");
        response.headers_mut().insert(header::ALLOW, HeaderValue::from_static("GET, HEAD"));
        return Ok(response);
    }
    let stopped = |_| Code::Shutdown;
    let work = match path {
        // The list itself is charged for once its length is known.
        "/rooms" => Some(Work::Listing(0)),
        "/scores" => Some(Work::Query),
        "/metrics" => Some(Work::Metrics),
        _ => None,
    };
    if let Some(work) = work {
        let (user, password) = credentials(request.headers()).unzip();
        server
            .judge(move |hub, now| {
                hub.check_reader(now, address, &user.unwrap_or_default(), password.as_deref())
            })
            .await?;
        server.wait_for_turn(address, work).await?;
    }
    Ok(match path {
        "/healthz" => server.ask(|_, _| reply(StatusCode::OK, TEXT, "ok\n")).await.map_err(stopped)?,
        "/rooms" => reply(
            StatusCode::OK,
            JSON,
            server.ask(move |hub, now| hub.whole_list(now, address)).await.map_err(stopped)?,
        ),
        "/scores" => json(StatusCode::OK, &server.0.store.scores(None).await?),
        "/metrics" => reply(StatusCode::OK, OPEN_METRICS, server.ask(Hub::metrics).await.map_err(stopped)?),
        _ => web::answer(path, request, peer, address, server).await?.unwrap_or_else(|| {
            reply(StatusCode::NOT_FOUND, TEXT, "this is an arcade server; play with: arcade join ADDRESS\n")
        }),
    })
}

/// `None` if the request is not a WebSocket handshake.
fn accept_websocket(request: &Request<Incoming>) -> Result<Option<(Response, Format)>, Notice> {
    let Ok(mut response) = create_response_with_body(request, Full::default) else { return Ok(None) };
    let offered: Vec<_> = list(request.headers(), "sec-websocket-protocol").collect();
    let format =
        offered.iter().find_map(|name| Format::ALL.into_iter().find(|format| format.subprotocol() == *name));
    let format = format.ok_or_else(|| {
        let client = offered.first().map_or("none", |name| name.trim_start_matches("arcade.v"));
        let wanted = if client.ends_with(".json") { Format::Json } else { Format::Binary };
        Code::Version.with("client", printable(client)).with("server", wanted.version())
    })?;
    response
        .headers_mut()
        .insert(header::SEC_WEBSOCKET_PROTOCOL, HeaderValue::from_static(format.subprotocol()));
    Ok(Some((response, format)))
}

/// A key for UDP goes only inside our own TLS, to a client whose address TCP has proven.
fn offer_datagrams(peer: &Peer, config: &Config, headers: &mut HeaderMap) -> Option<NewPath> {
    match &peer.way {
        Way::Port { has_udp: true } if peer.encrypted && !peer.is_proxy(config) => {
            let offer = Offer::new().ok()?;
            headers.insert(sealed::HEADER, offer.to_header().try_into().ok()?);
            Some(NewPath::Udp(offer, peer.address))
        }
        Way::Quic(datagrams) => Some(NewPath::Quic(datagrams.clone())),
        _ => None,
    }
}

/// With the headers that RFC 9110 (15.5.22) and RFC 6455 (4.4) ask for.
fn upgrade_required() -> Response {
    let mut response = reply(StatusCode::UPGRADE_REQUIRED, TEXT, "this route takes a WebSocket\n");
    let headers = [
        (header::UPGRADE, "websocket"),
        (header::CONNECTION, "upgrade, close"),
        (header::SEC_WEBSOCKET_VERSION, "13"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Walks `X-Forwarded-For` from its end, for as long as it is a trusted proxy speaking. Anything before
/// that was written by the client.
fn real_address(config: &Config, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
    let mut hops: Vec<_> = list(headers, "x-forwarded-for").collect();
    let mut address = peer;
    while is_proxy(config, address)
        && let Some(hop) = hops.pop()
        && let Ok(hop) = hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip()))
    {
        address = hop;
    }
    address.to_canonical()
}

/// The user and the password in `Authorization`. A bearer token is a password.
fn credentials(headers: &HeaderMap) -> Option<(String, String)> {
    let (scheme, value) =
        std::str::from_utf8(headers.get(header::AUTHORIZATION)?.as_bytes()).ok()?.split_once(' ')?;
    if scheme.eq_ignore_ascii_case("bearer") {
        return Some((String::new(), value.to_owned()));
    }
    let pair = String::from_utf8(data_encoding::BASE64.decode(value.trim().as_bytes()).ok()?).ok()?;
    pair.split_once(':').map(|(user, password)| (user.to_owned(), password.to_owned()))
}

/// The notice is the body, and a header too, because WebSocket libraries often drop a refusal's body.
fn refusal(why: &Notice) -> Response {
    let status = match why.code {
        Code::PasswordNeeded | Code::WrongPassword | Code::InviteNeeded => StatusCode::UNAUTHORIZED,
        Code::Banned | Code::ForeignOrigin | Code::TlsRequired => StatusCode::FORBIDDEN,
        Code::TooManyGuesses | Code::AddressFull | Code::TooFast => StatusCode::TOO_MANY_REQUESTS,
        Code::Version => StatusCode::BAD_REQUEST,
        _ => StatusCode::SERVICE_UNAVAILABLE,
    };
    let mut body = serde_json::json!(why);
    if why.code == Code::ForeignOrigin {
        body["help"] = origin::HELP.into();
    } else if why.code == Code::InviteNeeded {
        body["help"] = INVITE_HELP.into();
    }
    let mut response = json(status, &body);
    if let Ok(Ok(notice)) = serde_json::to_string(why).map(HeaderValue::try_from) {
        response.headers_mut().insert("arcade-notice", notice);
    }
    if status == StatusCode::UNAUTHORIZED {
        response
            .headers_mut()
            .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Basic realm=\"arcade\""));
    }
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen_as(peer: &str, forwarded: &str) -> String {
        let config = Config { proxies: vec!["127.0.0.0/8".parse().unwrap()], ..Config::default() };
        let headers = HeaderMap::from_iter([(
            "x-forwarded-for".parse().unwrap(),
            hyper::header::HeaderValue::from_bytes(forwarded.as_bytes()).unwrap(),
        )]);
        real_address(&config, peer.parse().unwrap(), &headers).to_string()
    }

    #[test]
    fn only_a_trusted_proxy_may_name_the_client() {
        assert_eq!(seen_as("::ffff:127.0.0.1", "198.51.100.7"), "198.51.100.7");
        assert_eq!(seen_as("127.0.0.1", "203.0.113.9, 198.51.100.7, 127.0.0.2"), "198.51.100.7");
        assert_eq!(seen_as("203.0.113.9", "198.51.100.7"), "203.0.113.9");
        assert_eq!(seen_as("127.0.0.1", "nonsense"), "127.0.0.1");
        assert_eq!(seen_as("127.0.0.1", "ñ, 198.51.100.7"), "198.51.100.7");
        assert_eq!(seen_as("127.0.0.1", "[2001:db8::7]:4000"), "2001:db8::7");
    }
}
