//! Where the page is, as a visitor would have to write it.

use arcade_protocol::Authority;
use hyper::header::{self, HeaderMap};

use super::peer::{Peer, Way};
use crate::Config;
use crate::port::http::list;

/// It ends in a slash. `None` if only the request could tell, and its `Host` is no host.
pub(super) fn to_page(asked: &HeaderMap, peer: &Peer, config: &Config) -> Option<String> {
    let known = match &peer.way {
        Way::Tunnel(tunnel) => Some(tunnel.link.borrow().clone()).filter(|link| !link.is_empty()),
        // A proxy need not pass on the name that it was asked by.
        Way::Port { .. } => config.public_link.clone(),
        Way::Lent { .. } | Way::Quic(_) => None,
    };
    known.or_else(|| {
        let is_proxy_s_tls =
            peer.is_proxy(config) && list(asked, "x-forwarded-proto").next() == Some("https");
        let (scheme, usual_port) =
            if peer.encrypted || is_proxy_s_tls { ("https", 443) } else { ("http", 80) };
        let host = Authority::parse(asked.get(header::HOST)?.to_str().ok()?, usual_port).ok()?.to_string();
        Some(format!("{scheme}://{}/", host.strip_suffix(&format!(":{usual_port}")).unwrap_or(&host)))
    })
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use tokio::sync::watch;

    use super::*;
    use crate::edge::peer::Tunnel;

    #[test]
    fn the_link_follows_the_way_that_the_visitor_came() {
        let public = Config { public_link: Some("https://example.org/arcade/".into()), ..Config::default() };
        let proxied = Config { proxies: vec!["127.0.0.0/8".parse().unwrap()], ..Config::default() };
        let (plain, port) = (Config::default(), || Way::Port { has_udp: true });
        let link = watch::channel("https://a.example/".to_owned()).1;
        let tunnel = Way::Tunnel(Tunnel { link, mark: "".into(), guest_header: None });
        let lent = Way::Lent { relay: "relay.example".into() };
        for (way, encrypted, config, host, expected) in [
            (port(), false, &plain, "192.168.1.7:7878", Some("http://192.168.1.7:7878/")),
            (port(), true, &plain, "[::1]:443", Some("https://[::1]/")),
            (port(), false, &proxied, "Example.org", Some("https://example.org/")),
            (port(), false, &public, "127.0.0.1:7878", Some("https://example.org/arcade/")),
            (tunnel, false, &public, "localhost", Some("https://a.example/")),
            (lent, false, &public, "relay.example:9", Some("http://relay.example:9/")),
            (port(), false, &plain, "a\"><script>", None),
            (port(), false, &plain, "a.example/b", None),
        ] {
            let address = Ipv4Addr::LOCALHOST.into();
            let peer = Peer { address, way, encrypted, is_piped: false, is_downloading: Default::default() };
            let asked = [("host", host), ("x-forwarded-proto", "https")]
                .map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
            assert_eq!(to_page(&HeaderMap::from_iter(asked), &peer, config).as_deref(), expected, "{host}");
        }
    }
}
