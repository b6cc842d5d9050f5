//! The routes. Each connection gets one request, and is then closed or becomes a WebSocket.

use std::io;
use std::net::IpAddr;
use std::sync::{Mutex, PoisonError};

use arcade_net::sealed::{self, Offer};
use arcade_net::webrtc::{self, Approach};
use arcade_net::{lending, pipe};
use arcade_protocol::codec::Format;
use arcade_protocol::{Authority, Code, Notice, printable};
use http_body_util::Full;
use hyper::body::Incoming;
use hyper::header::{self, HeaderMap, HeaderName, HeaderValue};
use hyper::{Method, Request, StatusCode};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::datagrams::NewPath;
use super::event_loop::EventLoop;
use super::peer::{Arrival, Peer, Way};
use super::{Server, Upgraded, origin, web};
use crate::fairness::Work;
use crate::port::Pass;
use crate::port::http::{JSON, OPEN_METRICS, Response, TEXT, answer_once, json, list, reply};
use crate::{Caller, Config, tunnel};

const INVITE_HELP: &str = "ask the host for their invite, and send its code: curl -u CODE:PASSWORD, or CODE: if there is no password";

/// What a WebSocket is to carry.
enum Upgrade {
    Game(Caller, Option<NewPath>),
    /// TLS from the guest at this address, and then a request as on any connection.
    Pipe(IpAddr),
}

/// If the request was for a pipe, gives what comes out of that.
pub(super) async fn serve(
    Arrival { stream, peer, pass }: Arrival,
    server: &Server,
) -> io::Result<Option<Arrival>> {
    let pass = Mutex::new(pass);
    let respond = async |request: Request<Incoming>| {
        let address = peer.caller(request.headers(), &server.0.config);
        match route(&request, &peer, address, &pass, server).await {
            Ok(answer) => answer,
            Err(why) => {
                let code = why.code.clone();
                let _ = server.ask(move |hub, now| hub.note_refusal(now, address, &code)).await;
                (web::explain(&why, refusal(&why), request.headers(), &server.0.config), None)
            }
        }
    };
    let answered = answer_once(stream, "arcade", &respond).await.map_err(io::Error::other)?;
    let Some((upgrade, stream, unread)) = answered else { return Ok(None) };
    let (pass, unread) = (pass.into_inner().unwrap_or_else(PoisonError::into_inner), unread.to_vec());
    match upgrade {
        Upgrade::Game(caller, datagrams) => {
            let own = server.0.own_certificate.as_ref().filter(|_| caller.format == Format::Binary);
            let (identity, pass, side) = (own.map(|own| own.fingerprint), pass.ok(), peer.side());
            server.follow_bans().await;
            server.add_socket(Upgraded { stream, unread, caller, pass, datagrams, side, identity }).await;
            Ok(None)
        }
        Upgrade::Pipe(address) => {
            let stream = pipe::accept(stream, unread, server.0.config.limits.messages_per_second).await;
            Ok(Some(Arrival { stream, peer: Peer { address, is_piped: true, ..peer }, pass }))
        }
    }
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
    if config.require_tls && !peer.is_private() {
        return Err(Code::TlsRequired.into());
    }
    if request.method() != Method::GET || path != "/ws" {
        return Ok((answer(path, request, peer, address, server).await?, None));
    }
    origin::check(request.headers(), "origin", &peer.way, config)?;
    let Some((mut response, format)) = accept_websocket(request)? else {
        return Ok((upgrade_required(), None));
    };
    let (asked, headers, yes) = (request.headers(), response.headers_mut(), HeaderValue::from_static("1"));
    if format == Format::Binary && asked.contains_key(pipe::HEADER) && wants_pipe(peer, config) {
        headers.insert(pipe::HEADER, yes);
        return Ok((response, Some(Upgrade::Pipe(address))));
    }
    if matches!(peer.way, Way::Lent { .. } | Way::Tunnel(_)) {
        headers.insert(lending::RELAYED_HEADER, yes);
    }
    if peer.is_piped {
        offer_shortcuts(asked, peer, server, headers).await;
    }
    let datagrams = match format {
        Format::Binary if request.uri().query() == Some(webrtc::QUERY) => {
            Some(NewPath::WebRtc(approach(asked, peer, address, config)))
        }
        Format::Binary if list(asked, sealed::HEADER).any(|v| v == sealed::VERSION) => {
            offer_datagrams(peer, config, headers)
        }
        _ => None,
    };
    Ok((response, Some(Upgrade::Game(Caller::remote(format, address), datagrams))))
}

/// Not where the host has arranged for TLS themselves, with a proxy of their own.
fn wants_pipe(peer: &Peer, config: &Config) -> bool {
    !peer.encrypted && !peer.is_piped && (peer.side().is_some() || !peer.is_proxy(config))
}

/// They tell where the host is, so they are for those who would be let in.
async fn offer_shortcuts(asked: &HeaderMap, peer: &Peer, server: &Server, headers: &mut HeaderMap) {
    let shortcuts = match peer.way {
        Way::Port { .. } => pipe::SAME_ADDRESS.to_owned(),
        _ => {
            let code = list(asked, pipe::CODE_HEADER).next().and_then(|code| code.parse().ok());
            let address = peer.address;
            if server.judge(move |hub, now| hub.check_invite(now, address, code)).await.is_err() {
                return;
            }
            server.0.shortcuts.borrow().join(",")
        }
    };
    headers.extend(
        shortcuts.try_into().ok().map(|value| (HeaderName::from_static(pipe::SHORTCUTS_HEADER), value)),
    );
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
        "/healthz" => {
            let mut response =
                server.ask(|_, _| reply(StatusCode::OK, TEXT, "ok\n")).await.map_err(stopped)?;
            if let Way::Tunnel(door) = &peer.way
                && let Ok(mark) = HeaderValue::from_str(&door.mark)
            {
                response.headers_mut().insert(tunnel::MARK_HEADER, mark);
            }
            response
        }
        "/rooms" => reply(
            StatusCode::OK,
            JSON,
            server.ask(move |hub, now| hub.whole_list(now, address)).await.map_err(stopped)?,
        ),
        "/scores" => json(StatusCode::OK, &server.0.store.scores(None).await?),
        "/metrics" => {
            reply(StatusCode::OK, OPEN_METRICS, server.ask_loop(EventLoop::metrics).await.map_err(stopped)?)
        }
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
        Way::Port { has_udp: true } if peer.encrypted && !peer.is_piped && !peer.is_proxy(config) => {
            let offer = Offer::new().ok()?;
            headers.insert(sealed::HEADER, offer.to_header().try_into().ok()?);
            Some(NewPath::Udp(offer, peer.address))
        }
        Way::Quic(datagrams) => Some(NewPath::Quic(datagrams.clone())),
        _ => None,
    }
}

/// A tunnel or a proxy that the host has not named shows by its headers, or by arriving on loopback.
fn approach(asked: &HeaderMap, peer: &Peer, from: IpAddr, config: &Config) -> Approach {
    let is_forwarded = ["forwarded", "x-forwarded-for"].into_iter().any(|name| asked.contains_key(name));
    if peer.side().is_some() || peer.is_proxy(config) || is_forwarded || peer.address.is_loopback() {
        return Approach::Indirect { from };
    }
    let usual_port = if peer.encrypted { 443 } else { 80 };
    let dialled = list(asked, "host").next().and_then(|host| Authority::parse(host, usual_port).ok());
    Approach::Direct { from, dialled }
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
