//! The routes of the web page.

use std::net::IpAddr;
use std::sync::atomic::Ordering;

use arcade_protocol::{Code, Notice, RoomCode};
use hyper::body::{Body, Incoming};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::{Request, StatusCode};

use super::peer::Peer;
use super::{Server, origin};
use crate::fairness::Work;
use crate::port::http::{Response, TEXT, list, reply};
use crate::{Config, Page};

const HTML: &str = "text/html; charset=utf-8";
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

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
    let index = |status| reply(status, HTML, page.index.clone());
    let response = match path.split('/').skip(1).collect::<Vec<_>>()[..] {
        [.., last] if path == config.public_path => redirect(&format!("./{last}/{query}")),
        [part] if part.is_empty() || is_code(part) => index(StatusCode::OK),
        // A browser is not told why a WebSocket was refused, so the page asks here.
        ["_page", "check"] => {
            origin::check(request.headers(), "arcade-origin", &peer.way, config)?;
            reply(StatusCode::OK, TEXT, page.build.clone())
        }
        ["_page", build, name] if build == page.build => {
            let Some(response) = file(page, name) else { return Ok(None) };
            peer.is_downloading.store(true, Ordering::Relaxed);
            response
        }
        ref parts if let Some(tidy) = tidy_link(parts, request.uri().query()) => redirect(&tidy),
        // The page says what is wrong with the code.
        [_] if is_for_reading(request.headers()) => index(StatusCode::NOT_FOUND),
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
    Ok(Some(guarded(response)))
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
    let languages = asked.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok());
    let text = (page.explain)(why, languages.unwrap_or_default()).replace('&', "&amp;").replace('<', "&lt;");
    let body = format!(
        "<!doctype html><meta name=viewport content='width=device-width'>\
         <meta name=color-scheme content=dark><title>arcade</title><h1>arcade</h1><p>{text}\n"
    );
    let (mut head, _) = refusal.into_parts();
    head.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(HTML));
    guarded(Response::from_parts(head, body.into()))
}

fn is_for_reading(asked: &HeaderMap) -> bool {
    list(asked, "accept").any(|kind| kind == "text/html")
}

fn file(page: &Page, name: &str) -> Option<Response> {
    let (_, bytes) = page.files.iter().find(|(known, _)| *known == name)?;
    let (content_type, encoding) = match name.rsplit_once('.')?.1 {
        "wasm" => ("application/wasm", Some("gzip")),
        "js" => ("text/javascript; charset=utf-8", None),
        "css" => ("text/css; charset=utf-8", None),
        "svg" => ("image/svg+xml", None),
        _ => return None,
    };
    let mut response = reply(StatusCode::OK, content_type, *bytes);
    let headers = response.headers_mut();
    headers.extend(encoding.map(|encoding| (header::CONTENT_ENCODING, HeaderValue::from_static(encoding))));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("max-age=31536000, immutable"));
    Some(response)
}

/// `to` is relative, so that it holds under any sub-path.
fn redirect(to: &str) -> Response {
    let mut response = reply(StatusCode::FOUND, TEXT, "");
    response.headers_mut().extend(to.try_into().ok().map(|to: HeaderValue| (header::LOCATION, to)));
    response
}

fn guarded(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
