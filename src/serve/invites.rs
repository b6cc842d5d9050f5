//! The addresses that a host can hand out, read from this machine's own interfaces.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use arcade_client::Address;
use arcade_protocol::Fingerprint;

/// Bridges to containers and virtual machines, which no friend is on.
const INWARD_INTERFACES: [&str; 7] = ["docker", "br-", "virbr", "veth", "vmnet", "lxd", "podman"];
/// Mesh VPNs and tunnels. A friend may be on one, but the LAN is the better guess.
const TUNNEL_INTERFACES: [&str; 5] = ["tailscale", "wg", "zt", "tun", "utun"];

pub(super) fn invites(bound: SocketAddr, fingerprint: Option<Fingerprint>) -> Vec<Address> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces.iter().filter(|interface| interface.is_oper_up() && !interface.is_link_local());
    let own: Vec<_> = usable.map(|interface| (interface.name.as_str(), interface.ip())).collect();
    best_first(bound, &own).into_iter().map(|socket| Address::invite(socket, fingerprint)).collect()
}

/// One address for each interface, and loopback last. IPv4 goes first, since everyone has it.
fn best_first(bound: SocketAddr, own: &[(&str, IpAddr)]) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let is_one_of = |name: &str, kinds: &[&str]| kinds.iter().any(|kind| name.starts_with(kind));
    let reach = |ip| Address::invite(SocketAddr::new(ip, bound.port()), None).reach();
    let mut own = own.to_vec();
    own.retain(|(name, ip)| {
        !ip.is_loopback() && (ip.is_ipv4() || bound.is_ipv6()) && !is_one_of(name, &INWARD_INTERFACES)
    });
    own.sort_by_key(|&(name, ip)| (ip.is_ipv6(), reach(ip), is_one_of(name, &TUNNEL_INTERFACES)));
    // An IPv6 address is worth a line of its own only if it reaches further.
    let mut chosen: Vec<(&str, IpAddr)> = Vec::new();
    for (name, ip) in own {
        if !chosen.iter().any(|&(other, best)| other == name && reach(best) <= reach(ip)) {
            chosen.push((name, ip));
        }
    }
    let ips = chosen.into_iter().map(|(_, ip)| ip).chain([Ipv4Addr::LOCALHOST.into()]);
    ips.map(|ip| SocketAddr::new(ip, bound.port())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offered(bound: &str) -> Vec<String> {
        let own = [
            ("lo", "::1"),
            ("docker0", "172.17.0.1"),
            ("tailscale0", "100.64.0.9"),
            ("eth0", "2001:db8::7"),
            ("eth0", "2001:db8::8"),
            ("eth0", "fd00::7"),
            ("eth0", "192.168.1.7"),
        ];
        let own = own.map(|(name, ip)| (name, ip.parse().unwrap()));
        best_first(bound.parse().unwrap(), &own).iter().map(|socket| socket.ip().to_string()).collect()
    }

    #[test]
    fn the_likeliest_address_comes_first_and_only_those_listened_on_are_offered() {
        assert_eq!(offered("[::]:1"), ["192.168.1.7", "100.64.0.9", "2001:db8::7", "127.0.0.1"]);
        assert_eq!(offered("0.0.0.0:1"), ["192.168.1.7", "100.64.0.9", "127.0.0.1"]);
        assert_eq!(offered("[::1]:1"), ["::1"]);
    }
}
