//! The ways in to the server that this process hosts, and the servers that others host nearby.

use std::fmt;
use std::net::SocketAddr;

use arcade_protocol::relay::{Relay, RelayState};
use arcade_protocol::tunnel::{Service, Services, TunnelState};
use arcade_protocol::{Authority, Name};

use super::address::{Address, Web};

/// Leaves room in a hello for everything else, however the password is escaped.
pub const MAX_PASSWORD_BYTES: usize = 512;

pub const STUN_PORT: u16 = 3478;
const PUBLIC_STUN: &str = "stun.cloudflare.com";

/// What the host has asked for, besides the port that is always open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Doors {
    pub relay: Option<Relay>,
    pub tunnel: Services,
    pub stun: Stun,
    pub is_announced: bool,
    pub has_ssh: bool,
    pub password: Option<Password>,
}

/// Who tells the server and a browser in another home their own addresses, so that they can play directly.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Stun {
    #[default]
    Auto,
    Off,
    Named(Authority),
}

#[derive(Clone, PartialEq, Eq)]
pub struct Password(pub String);

/// How that has turned out. Before hosting begins it has only `doors` and the fields from `web` on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DoorReport {
    pub doors: Doors,
    /// Of the server's own port, best first.
    pub addresses: Vec<Address>,
    pub seclusion: Option<Seclusion>,
    pub relay: RelayState,
    pub tunnel: TunnelState,
    pub ssh_door: Option<OpenSsh>,
    /// `None` if no page is served.
    pub web: Option<Web>,
    pub public_url: Option<Address>,
    pub has_cloudflared: bool,
    /// Why the last change was not made, for the user to read.
    pub refusal: Option<String>,
}

/// Why even the best of this machine's addresses may be of no use to a friend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Seclusion {
    Offline,
    Vpn,
    Container,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenSsh {
    pub address: SocketAddr,
    /// Of the host key, as `ssh` shows it.
    pub fingerprint: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nearby {
    pub name: Name,
    pub address: Address,
}

impl Doors {
    /// A stranger's is used only beside a stranger's tunnel, since the yes to that names it.
    pub fn stun_server(&self) -> Option<Authority> {
        let has_public_tunnel = self.tunnel.0.iter().any(|service| !matches!(service, Service::Ssh(_)));
        match (&self.stun, &self.relay) {
            (Stun::Off, _) => None,
            (Stun::Named(named), _) => Some(named.clone()),
            (Stun::Auto, Some(Relay::Own(own))) => Some(own.at.clone()),
            (Stun::Auto, _) => {
                has_public_tunnel.then(|| Authority { host: PUBLIC_STUN.into(), port: STUN_PORT })
            }
        }
    }

    /// A public relay gives none.
    pub(crate) fn has_link_from_anywhere(&self) -> bool {
        !self.tunnel.is_empty() || matches!(self.relay, Some(Relay::Own(_)))
    }
}

impl DoorReport {
    pub(crate) fn has_failed(&self) -> bool {
        self.tunnel.link().is_none()
            && (!self.tunnel.faults.is_empty() || matches!(self.relay, RelayState::Failed(_)))
    }

    /// Whether a better invite than any that there is may be a moment away.
    pub(crate) fn is_opening(&self) -> bool {
        let is_untried = self.tunnel.faults.len() < self.doors.tunnel.0.len();
        let is_connecting = self.doors.relay.is_some() && self.relay == RelayState::Connecting;
        self.tunnel.link().is_none() && (is_untried || is_connecting)
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(..)")
    }
}
