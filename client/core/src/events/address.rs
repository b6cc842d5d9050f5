//! Addresses and invites, as people type and paste them.

mod finding;

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use arcade_protocol::{Fingerprint, RoomCode, printable};

pub use self::finding::room_code_in;

pub const DEFAULT_PORT: u16 = 7878;

/// A server, and perhaps a room on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    #[doc(hidden)]
    pub scheme: Scheme,
    /// A name or an IP address, without brackets.
    #[doc(hidden)]
    pub host: String,
    #[doc(hidden)]
    pub port: u16,
    /// A proxy's sub-path: empty, or with a slash before it and none after.
    #[doc(hidden)]
    pub path: String,
    pub(crate) code: Option<RoomCode>,
    #[doc(hidden)]
    pub fingerprint: Option<Fingerprint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scheme {
    /// TLS, trusting a certificate that is pinned, publicly valid or seen for the first time.
    Bare,
    Ws,
    Wss,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{text}' {flaw}")]
pub struct BadAddress {
    text: String,
    flaw: Flaw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Flaw {
    #[error(
        "is cut short: a room code has 6 letters and digits and a fingerprint has 26. Copy the whole invite"
    )]
    CutShort,
    #[error(
        "is not an address: {0}. Use HOST, HOST:PORT or a ws:// or wss:// URL, with /CODE after it for a room"
    )]
    Malformed(&'static str),
}

impl BadAddress {
    pub(crate) fn is_cut_short(&self) -> bool {
        self.flaw == Flaw::CutShort
    }
}

/// Who can use an invite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Internet,
    Network,
    Machine,
}

impl Address {
    /// What a host hands out.
    pub fn invite(socket: SocketAddr, fingerprint: Option<Fingerprint>) -> Self {
        let host = socket.ip().to_canonical().to_string();
        Self { scheme: Scheme::Bare, host, port: socket.port(), path: String::new(), code: None, fingerprint }
    }

    pub fn code(&self) -> Option<RoomCode> {
        self.code
    }

    /// As far as the address itself tells. A name is taken to be public unless it is plainly local.
    pub fn reach(&self) -> Reach {
        match self.host.parse::<IpAddr>() {
            Ok(ip) if ip.is_loopback() || ip.is_unspecified() => Reach::Machine,
            Ok(IpAddr::V4(ip)) => {
                let is_shared = ip.octets()[0] == 100 && ip.octets()[1] & 0xc0 == 64;
                if ip.is_private() || ip.is_link_local() || ip.is_documentation() || is_shared {
                    Reach::Network
                } else {
                    Reach::Internet
                }
            }
            Ok(IpAddr::V6(ip)) if ip.is_unique_local() || ip.is_unicast_link_local() => Reach::Network,
            Err(_) if self.host == "localhost" => Reach::Machine,
            Err(_)
                if !self.host.contains('.')
                    || [".local", ".lan"].iter().any(|end| self.host.ends_with(end)) =>
            {
                Reach::Network
            }
            _ => Reach::Internet,
        }
    }

    /// `host:port`, as HTTP and people write it.
    #[doc(hidden)]
    pub fn authority(&self) -> String {
        if self.host.contains(':') {
            format!("[{}]:{}", self.host, self.port)
        } else {
            format!("{}:{}", self.host, self.port)
        }
    }

    /// `text` is an address and nothing else.
    fn parse(text: &str) -> Result<Self, Flaw> {
        let (scheme, usual_port, rest) = match text.split_once("://") {
            None => (Scheme::Bare, DEFAULT_PORT, text),
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("ws") => (Scheme::Ws, 80, rest),
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("wss") => (Scheme::Wss, 443, rest),
            Some(_) => return Err(Flaw::Malformed("only ws:// and wss:// URLs are understood")),
        };
        let (authority, tail) = rest.split_once('/').unwrap_or((rest, ""));
        let (host, port) = split_port(authority)?;
        let port = port.map_or(Some(usual_port), |port| port.parse().ok().filter(|&port| port > 0));
        let port = port.ok_or(Flaw::Malformed("the port must be a number from 1 to 65535"))?;

        let mut parts: Vec<_> = tail.split('/').filter(|part| !part.is_empty()).collect();
        let fingerprint = parts.last().and_then(|last| Fingerprint::parse(last));
        parts.pop_if(|_| fingerprint.is_some());
        // In a URL, six lower-case letters such as `arcade` are more likely a sub-path than a code.
        let is_code = |part: &str, code: &RoomCode| {
            scheme == Scheme::Bare || code.is_plausible() || !part.contains(char::is_lowercase)
        };
        let code = parts.last().and_then(|last| last.parse().ok().filter(|code| is_code(last, code)));
        parts.pop_if(|_| code.is_some());
        if scheme == Scheme::Bare && !parts.is_empty() {
            return Err(Flaw::CutShort);
        }
        if !parts
            .iter()
            .all(|part| part.bytes().all(|byte| byte.is_ascii_graphic() && !b"?#\"<>\\".contains(&byte)))
        {
            return Err(Flaw::Malformed("its path has a character that a URL cannot have"));
        }
        parts.pop_if(|last| *last == "ws");
        let path = parts.iter().map(|part| format!("/{part}")).collect();
        Ok(Self { scheme, host: host.to_lowercase(), port, path, code, fingerprint })
    }
}

fn split_port(authority: &str) -> Result<(&str, Option<&str>), Flaw> {
    let (host, port) = match authority.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((host, "")) => (host, None),
        Some((host, rest)) => (host, Some(rest.strip_prefix(':').unwrap_or("?"))),
        None => {
            let separator = if authority.matches(':').count() > 1 { '+' } else { ':' };
            authority.split_once(separator).map_or((authority, None), |(host, port)| (host, Some(port)))
        }
    };
    let is_name =
        !host.is_empty() && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte));
    if is_name || host.parse::<Ipv6Addr>().is_ok() {
        Ok((host, port))
    } else {
        Err(Flaw::Malformed("the host is not a name or an IP address"))
    }
}

impl FromStr for Address {
    type Err = BadAddress;

    /// Also finds an address in whatever a person or a chat program put around it.
    fn from_str(text: &str) -> Result<Self, BadAddress> {
        finding::find(text).map_err(|flaw| BadAddress { text: printable(text), flaw })
    }
}

impl fmt::Display for Address {
    /// Safe to paste unquoted into a shell. zsh would take brackets for a pattern, so an IPv6 address has
    /// its port after a `+`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scheme = match self.scheme {
            Scheme::Bare => "",
            Scheme::Ws => "ws://",
            Scheme::Wss => "wss://",
        };
        let separator = if self.host.contains(':') { '+' } else { ':' };
        write!(f, "{scheme}{}{separator}{}{}", self.host, self.port, self.path)?;
        self.code.iter().try_for_each(|code| write!(f, "/{code}"))?;
        self.fingerprint.iter().try_for_each(|fingerprint| write!(f, "/{fingerprint}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_give_them_and_written_safe_for_any_shell() {
        let pin = "abcdefghijklmnopqrstuvwxya";
        for (typed, tidy) in [
            ("localhost", "localhost:7878"),
            ("::1", "::1+7878"),
            ("[::1]", "::1+7878"),
            ("[::1]:9/k7qm2x", "::1+9/K7QM2X"),
            ("  Example.org:80/K7QM2X/ ", "example.org:80/K7QM2X"),
            (&format!("arcade join 10.0.0.2/k7qm2x/{pin}\n"), &format!("10.0.0.2:7878/K7QM2X/{pin}")),
            (&format!("h/{pin}"), &format!("h:7878/{pin}")),
            ("wss://example.org/arcade", "wss://example.org:443/arcade"),
            ("WS://h:1/games/arcade/k7qm2x", "ws://h:1/games/arcade/K7QM2X"),
            ("ws://h:1/ws", "ws://h:1"),
        ] {
            let address: Address = typed.parse().unwrap();
            assert_eq!(address.to_string(), tidy);
            assert_eq!(tidy.parse(), Ok(address));
        }
        assert_eq!("wss://h/arcade".parse::<Address>().unwrap().code, None);
    }

    #[test]
    fn a_wrong_address_is_refused_with_its_cause() {
        for (typed, cause) in [
            ("", "host"),
            ("a b", "host"),
            ("h:0", "the port"),
            ("h:99999", "the port"),
            ("http://h", "only ws://"),
            ("h/K7Q", "room code"),
        ] {
            assert!(typed.parse::<Address>().unwrap_err().to_string().contains(cause), "{typed}");
        }
    }

    #[test]
    fn an_invite_knows_who_can_use_it() {
        let reach = |text: &str| text.parse::<Address>().unwrap().reach();
        assert_eq!(
            ["::1", "192.168.1.5", "fd00::2", "example.org"].map(reach),
            [Reach::Machine, Reach::Network, Reach::Network, Reach::Internet]
        );
    }
}
