//! Announcing a server on the LAN, and listening for others, by multicast DNS.
//!
//! An announcement holds a name, an address and a port. Anyone on the LAN can make one, so it carries no
//! fingerprint, which would overrule the one that a guest remembers.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};

use arcade_protocol::Name;
use data_encoding::HEXLOWER;
use mdns_sd::{IfKind, Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

const SERVICE: &str = "_arcade._tcp.local.";
const VERSION: &str = "1";
const MAX_SERVERS: usize = 64;

/// `ARCADE_NEARBY=off` keeps arcade from announcing and from asking, for tests and for networks that forbid it.
pub fn is_allowed() -> bool {
    std::env::var_os("ARCADE_NEARBY").is_none_or(|value| !value.eq_ignore_ascii_case("off"))
}

/// Lasts until it is withdrawn or dropped.
pub struct Announcement {
    daemon: Daemon,
    full_name: String,
}

/// Listens until it is dropped.
pub struct Lookout {
    _daemon: Daemon,
    events: Receiver<ServiceEvent>,
    servers: BTreeMap<String, (Name, SocketAddr)>,
}

struct Daemon(ServiceDaemon);

impl Announcement {
    /// Each network is told only the address that this machine has on it.
    pub fn new(name: &Name, bound: SocketAddr) -> Result<Self, String> {
        let id = format!("arcade-{}", HEXLOWER.encode(&crate::random::<4>().map_err(explain)?));
        let facts = [("v", VERSION), ("name", name.as_str())];
        let (host, everywhere) = (format!("{id}.local."), bound.ip().is_unspecified());
        let addresses = Vec::from_iter((!everywhere).then_some(bound.ip()));
        let mut service = ServiceInfo::new(SERVICE, &id, &host, &addresses[..], bound.port(), &facts[..])
            .map_err(explain)?;
        // The name is random, so nobody need be asked whether it is taken.
        service.set_requires_probe(false);
        let daemon = Daemon::new()?;
        if bound.is_ipv4() {
            daemon.0.disable_interface(IfKind::IPv6).map_err(explain)?;
        }
        let full_name = service.get_fullname().to_owned();
        daemon.0.register(if everywhere { service.enable_addr_auto() } else { service }).map_err(explain)?;
        Ok(Self { daemon, full_name })
    }

    /// Waits until the LAN has been told.
    pub async fn withdraw(self) {
        if let Ok(done) = self.daemon.0.unregister(&self.full_name) {
            let _ = done.recv_async().await;
        }
    }
}

impl Lookout {
    pub fn new() -> Result<Self, String> {
        let daemon = Daemon::new()?;
        Ok(Self {
            events: daemon.0.browse(SERVICE).map_err(explain)?,
            _daemon: daemon,
            servers: BTreeMap::new(),
        })
    }

    /// Waits for a change, and gives every server by name. Safe to cancel.
    pub async fn next(&mut self) -> Vec<(Name, SocketAddr)> {
        loop {
            match self.events.recv_async().await {
                Ok(ServiceEvent::ServiceResolved(service)) if self.servers.len() < MAX_SERVERS => {
                    self.servers.extend(read(&service).map(|server| (service.fullname.clone(), server)));
                }
                Ok(ServiceEvent::ServiceRemoved(_, full_name)) => drop(self.servers.remove(&full_name)),
                Ok(_) => continue,
                Err(_) => std::future::pending().await,
            }
            let mut servers = Vec::from_iter(self.servers.values().cloned());
            servers.sort();
            servers.dedup_by_key(|(_, address)| *address);
            return servers;
        }
    }
}

/// An IPv6 address that is local to one link cannot be typed without its interface.
pub fn read(service: &ResolvedService) -> Option<(Name, SocketAddr)> {
    let is_usable =
        |ip: &IpAddr| !ip.is_loopback() && !matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local());
    let ip = service.addresses.iter().map(|ip| ip.to_ip_addr()).filter(is_usable).min()?;
    let name = Name::from(service.get_property_val_str("name")?.to_owned());
    (service.port > 0).then_some((name, SocketAddr::new(ip, service.port)))
}

impl Daemon {
    fn new() -> Result<Self, String> {
        if !is_allowed() {
            return Err("ARCADE_NEARBY is off".to_owned());
        }
        ServiceDaemon::new().map(Self).map_err(explain)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.shutdown();
    }
}

fn explain(error: impl ToString) -> String {
    error.to_string()
}
