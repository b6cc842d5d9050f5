//! HTTP with one request to a connection.

use std::convert::Infallible;
use std::sync::{Mutex, PoisonError};

use arcade_net::Stream;
use bytes::Bytes;
use http_body_util::Full;
use hyper::body::Incoming;
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::{Request, StatusCode};
use hyper_util::rt::TokioIo;
use prometheus_client::registry::Registry;

const MAX_REQUEST_BYTES: usize = 16 << 10;
pub(crate) const JSON: &str = "application/json";
pub(crate) const TEXT: &str = "text/plain; charset=utf-8";
pub(crate) const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub(crate) type Response = hyper::Response<Full<Bytes>>;

/// If `respond` upgrades the connection, gives what it said of that, the stream, and what was read too far.
pub(crate) async fn answer_once<T, F: Future<Output = (Response, Option<T>)>>(
    stream: Stream,
    server: &'static str,
    respond: impl Fn(Request<Incoming>) -> F,
) -> hyper::Result<Option<(T, Stream, Bytes)>> {
    let upgrade = Mutex::new(None);
    let service = hyper::service::service_fn(|mut request| {
        let (on_upgrade, upgrade) = (hyper::upgrade::on(&mut request), &upgrade);
        let responded = respond(request);
        async move {
            let (mut response, purpose) = responded.await;
            *upgrade.lock().unwrap_or_else(PoisonError::into_inner) =
                purpose.map(|purpose| (purpose, on_upgrade));
            let headers = response.headers_mut();
            headers.insert(header::SERVER, HeaderValue::from_static(server));
            headers.entry(header::CONNECTION).or_insert(HeaderValue::from_static("close"));
            Ok::<_, Infallible>(response)
        }
    });
    let mut http = hyper::server::conn::http1::Builder::new();
    http.max_buf_size(MAX_REQUEST_BYTES).half_close(true);
    http.serve_connection(TokioIo::new(stream), service).with_upgrades().await?;

    let Some((purpose, on_upgrade)) = upgrade.into_inner().unwrap_or_else(PoisonError::into_inner) else {
        return Ok(None);
    };
    // Taking the stream back out of hyper frees hyper's buffers for the life of the connection.
    let parts = on_upgrade.await?.downcast::<TokioIo<Stream>>().ok();
    Ok(parts.map(|parts| (purpose, parts.io.into_inner(), parts.read_buf)))
}

/// An item that is not text is empty. It must not hide the ones after it, which a proxy may have added.
pub(crate) fn list<'a>(headers: &'a HeaderMap, name: &str) -> impl Iterator<Item = &'a str> {
    let items =
        headers.get_all(name).into_iter().flat_map(|value| value.as_bytes().split(|&byte| byte == b','));
    items.map(|item| std::str::from_utf8(item).unwrap_or_default().trim())
}

pub(crate) fn json(status: StatusCode, value: &impl serde::Serialize) -> Response {
    reply(status, JSON, serde_json::to_string(value).unwrap_or_default() + "\n")
}

pub(crate) fn reply(status: StatusCode, content_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}

pub(crate) fn open_metrics(registry: &Registry) -> String {
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = prometheus_client::encoding::text::encode(&mut text, registry);
    text
}
