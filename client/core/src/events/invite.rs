//! What there is to send to a friend, and who can use each.

use arcade_protocol::relay::RelayState;
use arcade_protocol::tunnel::Service;
use arcade_protocol::{Authority, RoomCode};

use super::address::{Address, Reach, Scheme, Web};
use super::doors::DoorReport;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    pub audience: Audience,
    pub means: Means,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Audience {
    Anywhere,
    /// From anywhere, if a firewall lets them.
    IfOpen,
    Network,
    Machine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Means {
    /// For a browser, and for `arcade join` too.
    Link,
    Command,
    Ssh,
}

impl Invite {
    /// The way that a guest came by.
    pub(crate) fn as_dialled(address: &Address) -> Self {
        let link = Self::link(address, Web::Http, Audience::of(address));
        link.filter(|_| address.scheme != Scheme::Bare)
            .unwrap_or_else(|| Self::command(address, Audience::of(address)))
    }

    fn link(address: &Address, web: Web, audience: Audience) -> Option<Self> {
        let mut text = address.link(web)?;
        // Nothing else would have a terminal trust the server's own certificate under https.
        if let (Web::Https, Some(fingerprint), Some(_)) = (web, address.fingerprint, address.code) {
            text += &format!("/{fingerprint}");
        }
        Some(Self { audience, means: Means::Link, text })
    }

    fn command(address: &Address, audience: Audience) -> Self {
        Self { audience, means: Means::Command, text: format!("arcade join {address}") }
    }

    fn ssh(host: &str, port: u16, code: Option<RoomCode>, audience: Audience) -> Self {
        let code = code.map(|code| format!(" {code}")).unwrap_or_default();
        Self { audience, means: Means::Ssh, text: format!("ssh -t -p {port} NAME@{host}{code}") }
    }
}

impl Audience {
    fn of(address: &Address) -> Self {
        match address.reach() {
            Reach::Internet if address.key.is_some() || address.scheme != Scheme::Bare => Self::Anywhere,
            Reach::Internet => Self::IfOpen,
            Reach::Network => Self::Network,
            Reach::Machine => Self::Machine,
        }
    }

    /// Of a relay or a tunnel, whatever its address looks like.
    fn through(at: &Authority) -> Self {
        if at.is_loopback() { Self::Machine } else { Self::Anywhere }
    }
}

impl DoorReport {
    /// The best is first.
    pub fn invites(&self, code: Option<RoomCode>) -> Vec<Invite> {
        let ways_to = |address: Address, audience| {
            let address = address.in_room(code);
            let link = self.web.and_then(|web| Invite::link(&address, web, audience));
            let needs_command = link.is_none() || address.scheme == Scheme::Bare;
            link.into_iter().chain(needs_command.then(|| Invite::command(&address, audience)))
        };
        let mut invites = Vec::new();
        if let Some(link) = self.tunnel.link().and_then(|link| Address::of_page(link).ok()) {
            invites.extend(ways_to(link.clone(), Audience::through(&link.place())));
        }
        if let Some(url) = self.published() {
            invites.extend(ways_to(url.clone(), Audience::of(url)));
        }
        if let RelayState::Ready { at, lent, .. } = &self.relay {
            let audience = Audience::through(at);
            let link = self.lent_page().zip(self.web);
            invites.extend(link.and_then(|(page, web)| Invite::link(&page.in_room(code), web, audience)));
            invites.extend(self.by_key().map(|address| Invite::command(&address.in_room(code), audience)));
            let ssh = lent.as_ref().filter(|_| self.ssh_door.is_some());
            invites.extend(ssh.map(|lent| Invite::ssh(&at.host, lent.ports.ssh, code, audience)));
        }
        for address in &self.addresses {
            let audience = Audience::of(address);
            invites.extend(ways_to(address.clone(), audience));
            let door = self.ssh_door.as_ref().map(|door| door.address);
            let door =
                door.filter(|door| door.ip().is_unspecified() || door.ip().to_string() == address.host);
            invites.extend(door.map(|door| Invite::ssh(&address.host, door.port(), code, audience)));
        }
        invites
    }

    /// The public URL, unless it is that of a tunnel to the user's own SSH server, and so works only when that does.
    pub fn published(&self) -> Option<&Address> {
        let is_named = |service: &Service| matches!(service, Service::Ssh(_));
        self.public_url.as_ref().filter(|_| !self.doors.tunnel.0.iter().any(is_named))
    }

    pub fn by_key(&self) -> Option<Address> {
        let RelayState::Ready { key, at, .. } = &self.relay else { return None };
        Some(Address::at(at.clone(), Some(*key)))
    }

    /// The lent port, under the host name that a browser is to be given.
    pub fn lent_page(&self) -> Option<Address> {
        let RelayState::Ready { lent: Some(lent), .. } = &self.relay else { return None };
        let at = Authority { host: lent.link_host.clone(), port: lent.ports.game };
        Some(Address::invite_at(at, self.addresses.first()?.fingerprint))
    }
}
