//! Which web pages may open a WebSocket. Without this, any page could reach a server on its reader's LAN.

use std::net::IpAddr;

use arcade_protocol::{Authority, Code, Notice};
use hyper::header::{self, HeaderMap};
use url::Url;

use super::peer::Way;
use crate::Config;

/// For whoever reads a refusal as it is sent.
pub(super) const HELP: &str =
    "give the server --public-url URL for its own page, or --allow-origin ORIGIN for another";

/// Goes by the header `name`. A request without it is no browser's, and passes.
pub(super) fn check(headers: &HeaderMap, name: &str, way: &Way, config: &Config) -> Result<(), Notice> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let is_allowed = |origin: &str| {
        config.origins.iter().any(|allowed| allowed.trim_end_matches('/').eq_ignore_ascii_case(origin))
            || (config.page.is_some() && is_own(origin, host, way))
    };
    match headers.get_all(name).iter().all(|origin| origin.to_str().is_ok_and(is_allowed)) {
        true => Ok(()),
        false => Err(Code::ForeignOrigin.into()),
    }
}

/// A page under any other name may be a stranger's, who has since pointed that name here.
fn is_own(origin: &str, host: &str, way: &Way) -> bool {
    if let Way::Tunnel(tunnel) = way {
        return Url::parse(&tunnel.link.borrow())
            .is_ok_and(|link| link.origin().ascii_serialization() == origin);
    }
    let (usual_port, page) = match origin.split_once("://") {
        Some(("http", page)) => (80, page),
        Some(("https", page)) => (443, page),
        _ => return false,
    };
    let (Ok(page), Ok(asked)) = (Authority::parse(page, usual_port), Authority::parse(host, usual_port))
    else {
        return false;
    };
    let name = page.host.as_str();
    let is_relay = matches!(way, Way::Lent { relay } if **relay == *name);
    page == asked
        && (name.parse::<IpAddr>().is_ok() || name == "localhost" || name.ends_with(".local") || is_relay)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_is_the_server_s_own_only_under_a_name_that_no_stranger_can_point_here() {
        let (port, lent) = (Way::Port { has_udp: true }, Way::Lent { relay: "relay.example".into() });
        for (origin, host, by_port, by_relay) in [
            ("http://192.168.1.7:7878", "192.168.1.7:7878", true, true),
            ("https://[::1]", "[::1]:443", true, true),
            ("http://localhost:1", "LOCALHOST:1", true, true),
            ("http://attic.local:1", "attic.local:1", true, true),
            ("http://relay.example:1", "relay.example:1", false, true),
            ("http://192.168.1.7:80", "192.168.1.7:7878", false, false),
            ("http://192.168.1.8:1", "192.168.1.7:1", false, false),
            ("http://rebound.example:1", "rebound.example:1", false, false),
            ("http://localhost.example:1", "localhost.example:1", false, false),
            ("http://10.0.0.1.example", "10.0.0.1.example", false, false),
            ("null", "localhost", false, false),
        ] {
            assert_eq!([&port, &lent].map(|way| is_own(origin, host, way)), [by_port, by_relay], "{origin}");
        }
    }
}
