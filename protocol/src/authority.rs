//! A host and a port, as people type them.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Authority {
    /// A name in lower case, or an IP address without brackets.
    pub host: String,
    pub port: u16,
}

/// Says what is wrong.
pub struct BadAuthority(pub &'static str);

impl Authority {
    /// An IPv6 address has its port after brackets or after a `+`.
    pub fn parse(text: &str, usual_port: u16) -> Result<Self, BadAuthority> {
        let (host, port) = match text.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            Some((host, "")) => (host, None),
            Some((host, rest)) => (host, Some(rest.strip_prefix(':').unwrap_or("?"))),
            None => {
                let separator = if text.matches(':').count() > 1 { '+' } else { ':' };
                text.split_once(separator).map_or((text, None), |(host, port)| (host, Some(port)))
            }
        };
        let is_name = !host.is_empty()
            && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte));
        if !is_name && host.parse::<Ipv6Addr>().is_err() {
            return Err(BadAuthority("the host is not a name or an IP address"));
        }
        let port = port.map_or(Some(usual_port), |port| port.parse().ok().filter(|&port| port > 0));
        let port = port.ok_or(BadAuthority("the port must be a number from 1 to 65535"))?;
        Ok(Self { host: host.to_lowercase(), port })
    }

    pub fn is_loopback(&self) -> bool {
        self.host == "localhost" || self.host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }

    /// Safe to paste unquoted into a shell, where zsh would take brackets for a pattern.
    pub fn for_shell(&self) -> String {
        format!("{}{}{}", self.host, if self.host.contains(':') { '+' } else { ':' }, self.port)
    }
}

impl fmt::Display for Authority {
    /// As HTTP writes it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}
