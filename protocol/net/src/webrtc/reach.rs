//! Which of the server's addresses a guest is told, and which addresses the server will send to.

use std::net::{IpAddr, SocketAddr};

use arcade_protocol::{Authority, household, is_private, is_public};

/// No browser is given a lower one, and services listen there.
const FIRST_USER_PORT: u16 = 1024;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Whereabouts {
    /// Of the server's socket, on each interface.
    pub addresses: Vec<SocketAddr>,
    /// The STUN server that the host has agreed to, and where its name leads.
    pub stun: Option<(Authority, SocketAddr)>,
}

/// How a guest's WebSocket came.
#[derive(Clone, Debug)]
pub enum Approach {
    /// To the server's own port, which a router may have forwarded.
    Direct { from: IpAddr, dialled: Option<Authority> },
    /// By a tunnel, a relay or a proxy. Unless there is STUN, the host has not agreed to be found.
    /// Some tell nothing true of where the guest is.
    Indirect { from: IpAddr },
}

/// What follows from one guest's approach, and from what has been learnt since.
pub(super) struct Reach<'a> {
    pub(super) server: &'a Whereabouts,
    /// The server's address as STUN sees it.
    pub(super) mapped: Option<SocketAddr>,
    pub(super) approach: &'a Approach,
    /// Where the guest says that they are.
    pub(super) named: &'a [SocketAddr],
}

impl Reach<'_> {
    pub(super) fn is_worth_trying(&self) -> bool {
        matches!(self.approach, Approach::Direct { .. }) || self.stun().is_some()
    }

    pub(super) fn stun(&self) -> Option<&(Authority, SocketAddr)> {
        self.server.stun.as_ref().filter(|_| !self.came_by_lan())
    }

    pub(super) fn candidates(&self) -> impl Iterator<Item = Authority> {
        let mapped = self.mapped.iter().filter(|mapped| is_public(mapped.ip()) && self.stun().is_some());
        let own = self.server.addresses.iter().filter(|own| self.may_deal_with(own.ip())).chain(mapped);
        let dialled =
            if let Approach::Direct { dialled, .. } = self.approach { dialled.clone() } else { None };
        own.map(|address| Authority { host: address.ip().to_string(), port: address.port() }).chain(dialled)
    }

    /// For an address that the guest only says is theirs. One at home is never needed, as it calls first.
    pub(super) fn may_call(&self, address: SocketAddr) -> bool {
        let mut own = self.server.addresses.iter().chain(&self.mapped);
        let is_at_home = own.any(|own| household(own.ip()) == household(address.ip()));
        is_public(address.ip()) && address.port() >= FIRST_USER_PORT && !is_at_home && !self.came_by_lan()
    }

    /// For one of the server's own addresses, or one that the guest's check has come from. Whoever seems to be on
    /// the LAN may be behind a proxy there, and must not draw out the public address.
    pub(super) fn may_deal_with(&self, address: IpAddr) -> bool {
        if is_public(address) { !self.came_by_lan() } else { is_private(address) && self.is_neighbour() }
    }

    fn came_by_lan(&self) -> bool {
        matches!(*self.approach, Approach::Direct { from, .. } if !is_public(from))
    }

    /// A phone on the host's sofa comes by the public link too, and few routers let it reach their outside.
    fn is_neighbour(&self) -> bool {
        let (Approach::Direct { from, .. } | Approach::Indirect { from }) = *self.approach;
        let is_behind = |router: IpAddr| match from {
            IpAddr::V4(_) if is_public(from) => from == router,
            _ => self.named.iter().any(|named| named.ip() == router),
        };
        self.came_by_lan() || self.mapped.is_some_and(|mapped| is_behind(mapped.ip()))
    }
}
