//! Naming the services that give a host a public link, and saying how such a tunnel stands.

use std::fmt;
use std::str::FromStr;

use crate::{Authority, BadAuthority};

const SSH_PORT: u16 = 22;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Service {
    Cloudflare,
    SrvUs,
    Ssh(Login),
}

/// An SSH server that the user has named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Login {
    pub user: String,
    pub at: Authority,
    /// The port to take at the far end, if it is not one of the usual.
    pub far_port: Option<u16>,
}

/// In the order in which they are tried. With none there is no tunnel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Services(pub Vec<Service>);

/// Never repeats what was typed, since some services take a token for the user's name.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}; give cloudflare, srv.us or ssh://USER@HOST[:PORT], or several with commas between")]
pub struct BadService(&'static str);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TunnelState {
    /// `None` between tries.
    pub trying: Option<(Service, Stage)>,
    /// Each service's latest, since the tunnel was last open.
    pub faults: Vec<(Service, TunnelFault)>,
}

/// How far a try has got, in order.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Stage {
    Contacting,
    LoggingIn,
    Naming,
    /// The link is being opened from outside.
    Checking,
    /// With the link, which ends in a slash.
    Open(String),
}

/// Any text in one is printable and short, though it may be the service's own.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TunnelFault {
    #[error("cloudflared is not installed")]
    Missing,
    #[error("its name was not found")]
    UnknownName,
    #[error("it cannot be reached ({0})")]
    Down(String),
    #[error("it is too slow to answer")]
    Slow,
    #[error("it gives out no more tunnels to this address for now")]
    RateLimited,
    #[error("its host key has changed; if that is expected, delete its line in {0}")]
    HostKeyChanged(String),
    #[error("it takes none of your keys; add {0} to its authorized_keys")]
    LoginRefused(String),
    #[error("it will not forward a port, or the port is taken")]
    ForwardRefused,
    #[error("it printed no link; give one with --public-url")]
    NoLink,
    #[error("its link does not lead here ({0})")]
    DeadLink(String),
    #[error("the connection to it was lost")]
    Lost,
    /// Something on this machine.
    #[error("{0}")]
    Local(String),
}

impl Services {
    /// Those that need no account.
    pub fn public(has_cloudflared: bool) -> Self {
        Self(has_cloudflared.then_some(Service::Cloudflare).into_iter().chain([Service::SrvUs]).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromStr for Services {
    type Err = BadService;

    fn from_str(text: &str) -> Result<Self, BadService> {
        let mut services = Vec::new();
        for word in text.split([',', ' ']).map(str::trim).filter(|word| !word.is_empty()) {
            let service = word.parse()?;
            services.extend((!services.contains(&service)).then_some(service));
        }
        Ok(Self(services))
    }
}

impl fmt::Display for Services {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(Service::to_string)).join(","))
    }
}

impl Service {
    /// What messages call it.
    pub fn name(&self) -> &str {
        match self {
            Self::Cloudflare => "Cloudflare",
            Self::SrvUs => "srv.us",
            Self::Ssh(login) => &login.at.host,
        }
    }
}

impl FromStr for Service {
    type Err = BadService;

    fn from_str(text: &str) -> Result<Self, BadService> {
        match text.split_once("://") {
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("ssh") => Login::parse(rest).map(Self::Ssh),
            _ => match text.to_ascii_lowercase().as_str() {
                "cloudflare" | "cloudflared" => Ok(Self::Cloudflare),
                "srv.us" => Ok(Self::SrvUs),
                _ => Err(BadService("that is not a tunnel service")),
            },
        }
    }
}

impl fmt::Display for Service {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Ssh(Login { user, at, far_port }) = self else {
            return f.write_str(&self.name().to_lowercase());
        };
        let at = at.to_string();
        write!(f, "ssh://{user}@{}", at.strip_suffix(&format!(":{SSH_PORT}")).unwrap_or(&at))?;
        far_port.iter().try_for_each(|port| write!(f, "/{port}"))
    }
}

impl Login {
    /// The user `nomatch` keeps it from looking the key up at GitHub and GitLab. Its "port" only numbers the tunnel.
    pub fn srv_us() -> Self {
        let at = Authority { host: "srv.us".into(), port: SSH_PORT };
        Self { user: "nomatch".into(), at, far_port: Some(1) }
    }

    fn parse(text: &str) -> Result<Self, BadService> {
        let is_user = |user: &str| !user.is_empty() && user.bytes().all(|byte| byte.is_ascii_graphic());
        let (user, rest) = text
            .rsplit_once('@')
            .filter(|(user, _)| is_user(user))
            .ok_or(BadService("the user is missing"))?;
        let (at, far_port) = rest.split_once('/').unwrap_or((rest, ""));
        let far_port = match far_port.parse() {
            Ok(port @ 1..) => Some(port),
            _ if far_port.is_empty() => None,
            _ => return Err(BadService("after the slash comes the port to take there, from 1 to 65535")),
        };
        let at = Authority::parse(at, SSH_PORT).map_err(|BadAuthority(flaw)| BadService(flaw))?;
        Ok(Self { user: user.to_owned(), at, far_port })
    }
}

impl TunnelState {
    pub fn link(&self) -> Option<&str> {
        match &self.trying {
            Some((_, Stage::Open(link))) => Some(link),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn services_are_read_as_people_type_them_and_read_back() {
        for (typed, tidy) in [
            ("", ""),
            (" Cloudflared, SRV.US,srv.us\r\n", "cloudflare,srv.us"),
            ("SSH://Ana@Example.org:22/", "ssh://Ana@example.org"),
            (
                "ssh://key+http@[2001:db8::1]:2222/8080 srv.us",
                "ssh://key+http@[2001:db8::1]:2222/8080,srv.us",
            ),
        ] {
            let services: Services = typed.parse().unwrap();
            assert_eq!(services.to_string(), tidy);
            assert_eq!(tidy.parse(), Ok(services));
        }
    }

    #[test]
    fn a_wrong_service_is_refused_with_its_cause_and_is_not_repeated() {
        for (typed, cause) in [
            ("sesame", "not a tunnel service"),
            ("https://sesame@h", "not a tunnel service"),
            ("ssh://sesame", "user is missing"),
            ("ssh://sesame@", "the host"),
            ("ssh://sesame@h:0", "the port must"),
            ("ssh://sesame@h/web", "after the slash"),
        ] {
            let error = typed.parse::<Services>().unwrap_err().to_string();
            assert!(error.contains(cause) && !error.contains("sesame"), "{error}");
        }
    }
}
