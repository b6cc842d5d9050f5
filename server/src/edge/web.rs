//! The routes of the web page.

use std::net::IpAddr;
use std::sync::atomic::Ordering;

use arcade_net::pipe::CODE_HEADER;
use arcade_protocol::{Code, Notice, RoomCode};
use hyper::body::{Body, Incoming};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::{Request, StatusCode};

use super::peer::Peer;
use super::{Server, origin, page_link};
use crate::config::{Content, Remedy};
use crate::fairness::Work;
use crate::port::http::{Response, TEXT, list, reply};
use crate::{Config, Page};

const POLICY: &str = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";
/// What the page may have besides. A refusal has only its style.
const OWN_FILES: &str =
    "script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; connect-src 'self'";
const FOR_GOOD: &str = "max-age=31536000, immutable";
/// After which a refusal that will pass is asked for again.
const REFRESH_SECONDS: u16 = 15;

/// `None` if `path` is not one of the page's. None of it is secret, so the password is left to the game.
pub(super) async fn answer(
    path: &str,
    request: &Request<Incoming>,
    peer: &Peer,
    address: IpAddr,
    server: &Server,
) -> Result<Option<Response>, Notice> {
    let config = &server.0.config;
    let Some(page) = &config.page else { return Ok(None) };
    let query = request.uri().query().map(|query| format!("?{query}")).unwrap_or_default();
    let is_code = |part: &str| part.parse::<RoomCode>().is_ok();
    let asked = request.headers();
    let index = |status| {
        let link = page_link::to_page(asked, peer, config).unwrap_or_default();
        let index = page.index(language(asked, page), &link, takes_gzip(asked)).ok_or(Code::NotNow)?;
        Ok::<_, Code>(send(status, index, "accept-encoding, accept-language"))
    };
    let response = match path.split('/').skip(1).collect::<Vec<_>>()[..] {
        [.., last] if path == config.public_path => redirect(&format!("./{last}/{query}")),
        [part] if part.is_empty() || is_code(part) => index(StatusCode::OK)?,
        // A browser is not told why a WebSocket was refused, so the page asks here.
        ["_page", "check"] => {
            origin::check(asked, "arcade-origin", &peer.way, config)?;
            reply(StatusCode::OK, TEXT, page.build.clone())
        }
        ["_page", "invitation"] => {
            return invitation(asked, address, page, server).await.map(|said| Some(guarded(said, OWN_FILES)));
        }
        ["_page", build, name] if build == page.build => {
            let Some(file) = page.file(name, takes_gzip(asked)) else { return Ok(None) };
            let mut response = send(StatusCode::OK, file, "accept-encoding");
            response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static(FOR_GOOD));
            peer.is_downloading.store(true, Ordering::Relaxed);
            response
        }
        ref parts if let Some(tidy) = tidy_link(parts, request.uri().query()) => redirect(&tidy),
        // The page says what is wrong with the code.
        [_] if is_for_reading(asked) => index(StatusCode::NOT_FOUND)?,
        _ => return Ok(None),
    };
    if let Some(why) = server
        .judge(move |hub, now| hub.check_entry(now, address, None, None))
        .await
        .err()
        .filter(|why| why.code != Code::PasswordNeeded)
    {
        return Err(why);
    }
    let bytes = response.body().size_hint().lower() as usize;
    server.wait_for_turn(address, Work::Download(bytes)).await?;
    Ok(Some(guarded(response, OWN_FILES)))
}

/// The code is in a header, which a chat's crawler does not send, a proxy does not log, and another site's page cannot set.
async fn invitation(
    asked: &HeaderMap,
    address: IpAddr,
    page: &Page,
    server: &Server,
) -> Result<Response, Notice> {
    let code = list(asked, CODE_HEADER).next().and_then(|code| code.parse().ok());
    server.wait_for_turn(address, Work::Describing).await?;
    Ok(match server.judge(move |hub, now| hub.invitation(now, address, code)).await? {
        Some(invitation) => reply(StatusCode::OK, TEXT, page.invitation(language(asked, page), &invitation)),
        None => reply(StatusCode::NO_CONTENT, TEXT, ""),
    })
}

/// Where a link leads that a chat program has added to, or that has the rest of an invite after its code.
fn tidy_link(parts: &[&str], query: Option<&str>) -> Option<String> {
    let filled = Vec::from_iter(parts.iter().filter(|part| !part.is_empty()));
    let ([first] | [first, _]) = filled[..] else { return None };
    let (code, stray) = (RoomCode::in_link(first)?, first.split_once('&').map(|(_, stray)| stray));
    let query = Vec::from_iter(stray.into_iter().chain(query)).join("&");
    Some(format!(
        "./{}{code}{}{query}",
        "../".repeat(parts.len() - 1),
        if query.is_empty() { "" } else { "?" }
    ))
}

pub(super) fn is_file(path: &str, config: &Config) -> bool {
    let folder = path.strip_prefix("/_page/").and_then(|rest| rest.split_once('/'));
    config.page.as_ref().zip(folder).is_some_and(|(page, (build, _))| build == page.build)
}

/// Puts a refusal in words, if it is going to a browser's window.
pub(super) fn explain(why: &Notice, refusal: Response, asked: &HeaderMap, config: &Config) -> Response {
    let Some(page) = config.page.as_ref().filter(|_| is_for_reading(asked)) else { return refusal };
    let ((mut head, _), remedy) = (refusal.into_parts(), remedy(&why.code));
    head.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(Page::HTML));
    head.headers.extend((remedy == Remedy::Wait).then(|| (header::REFRESH, REFRESH_SECONDS.into())));
    let body = page.refusal(language(asked, page), why, remedy);
    guarded(Response::from_parts(head, body.into()), &format!("style-src {}", page.refusal_style))
}

fn remedy(why: &Code) -> Remedy {
    match why {
        Code::ServerFull | Code::AddressFull | Code::TooFast | Code::Shutdown | Code::NotNow => Remedy::Wait,
        Code::Banned | Code::TlsRequired | Code::ForeignOrigin | Code::Version => Remedy::None,
        // Never by itself, or a browser would use up its guesses on one wrong password.
        _ => Remedy::TryAgain,
    }
}

fn is_for_reading(asked: &HeaderMap) -> bool {
    list(asked, "accept").any(|kind| kind == "text/html")
}

fn language(asked: &HeaderMap, page: &Page) -> &'static str {
    page.language(
        asked.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok()).unwrap_or_default(),
    )
}

fn takes_gzip(asked: &HeaderMap) -> bool {
    list(asked, "accept-encoding").any(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, ""));
        let is_refused = weight.split_once('=').is_some_and(|(_, weight)| weight.parse() == Ok(0.0));
        name.trim().eq_ignore_ascii_case("gzip") && !is_refused
    })
}

/// `varies` names the request's headers that it was chosen by.
fn send(status: StatusCode, content: Content, varies: &'static str) -> Response {
    let mut response = reply(status, content.kind, content.bytes);
    let headers = response.headers_mut();
    headers.extend(content.is_gzipped.then(|| (header::CONTENT_ENCODING, HeaderValue::from_static("gzip"))));
    headers.insert(header::VARY, HeaderValue::from_static(varies));
    response
}

/// `to` is relative, so that it holds under any sub-path.
fn redirect(to: &str) -> Response {
    let mut response = reply(StatusCode::FOUND, TEXT, "");
    response.headers_mut().extend(to.try_into().ok().map(|to: HeaderValue| (header::LOCATION, to)));
    response
}

fn guarded(mut response: Response, allowed: &str) -> Response {
    let policy = format!("{POLICY}; {allowed}").try_into().unwrap_or(HeaderValue::from_static(POLICY));
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    for (name, value) in [
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
