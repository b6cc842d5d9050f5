//! The addresses that a host can hand out, read from this machine's own interfaces.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use arcade_client::Address;
use arcade_protocol::Fingerprint;
use netdev::Interface;

/// How the names or descriptions of switches for containers and virtual machines begin, in lower case.
const INWARD_INTERFACES: [&str; 21] = [
    "docker",
    "br-",
    "virbr",
    "veth",
    "vmnet",
    "vboxnet",
    "lxd",
    "lxc",
    "incus",
    "podman",
    "cni",
    "flannel",
    "cali",
    "cilium",
    "kube",
    "bridge",
    "vnic",
    "hyper-v virtual",
    "virtualbox",
    "vmware",
    "parallels",
];
/// Mesh VPNs and tunnels. A friend may be on one, but the LAN is the better guess.
const TUNNEL_INTERFACES: [&str; 7] = ["tailscale", "wg", "wireguard", "zt", "zerotier", "tun", "utun"];

pub(super) fn invites(bound: SocketAddr, fingerprint: Option<Fingerprint>) -> Vec<Address> {
    let sockets = best_first(bound, &netdev::get_interfaces());
    sockets.into_iter().map(|socket| Address::invite(socket, fingerprint)).collect()
}

pub(crate) fn best_address(bound: SocketAddr) -> IpAddr {
    best_first(bound, &netdev::get_interfaces()).first().unwrap_or(&bound).ip()
}

/// Windows names an interface by a GUID, and has its kind in the other two.
fn is_one_of(interface: &Interface, kinds: &[&str]) -> bool {
    let mut names = [Some(&interface.name), interface.friendly_name.as_ref(), interface.description.as_ref()]
        .into_iter()
        .flatten();
    names.any(|name| kinds.iter().any(|kind| name.to_lowercase().starts_with(kind)))
}

/// A virtual switch with a gateway is this machine's own way out, as Hyper-V's external switch is.
fn leads_to_friends(interface: &Interface) -> bool {
    interface.is_up()
        && interface.is_running()
        && (interface.gateway.is_some() || !is_one_of(interface, &INWARD_INTERFACES))
}

/// One address for each interface, and loopback last. IPv4 goes first, since everyone has it.
fn best_first(bound: SocketAddr, interfaces: &[Interface]) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let reach = |ip| Address::invite(SocketAddr::new(ip, bound.port()), None).reach();
    let is_usable = |ip: &IpAddr| match ip {
        IpAddr::V4(ip) => !ip.is_loopback() && !ip.is_link_local(),
        IpAddr::V6(ip) => bound.is_ipv6() && !ip.is_loopback() && !ip.is_unicast_link_local(),
    };
    let mut own = Vec::new();
    for interface in interfaces.iter().filter(|interface| leads_to_friends(interface)) {
        own.extend(interface.ip_addrs().into_iter().filter(is_usable).map(|ip| (interface, ip)));
    }
    own.sort_by_key(|&(on, ip)| {
        (ip.is_ipv6(), reach(ip), is_one_of(on, &TUNNEL_INTERFACES), on.gateway.is_none())
    });
    // An IPv6 address is worth a line of its own only if it reaches further.
    let mut chosen: Vec<(&Interface, IpAddr)> = Vec::new();
    for (interface, ip) in own {
        if !chosen.iter().any(|&(other, best)| other.name == interface.name && reach(best) <= reach(ip)) {
            chosen.push((interface, ip));
        }
    }
    let ips = chosen.into_iter().map(|(_, ip)| ip).chain([Ipv4Addr::LOCALHOST.into()]);
    ips.map(|ip| SocketAddr::new(ip, bound.port())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn interface(name: &str, addresses: &[&str]) -> Interface {
        let mut interface = Interface { name: name.into(), flags: u32::MAX, ..Interface::dummy() };
        for address in addresses {
            match address.parse().unwrap() {
                IpAddr::V4(ip) => interface.ipv4.push(ip.into()),
                IpAddr::V6(ip) => interface.ipv6.push(ip.into()),
            }
        }
        interface
    }

    fn chosen(bound: &str, interfaces: &[Interface]) -> Vec<String> {
        best_first(bound.parse().unwrap(), interfaces).iter().map(|socket| socket.ip().to_string()).collect()
    }

    fn offered(bound: &str) -> Vec<String> {
        let own = [
            interface("lo", &["::1"]),
            interface("docker0", &["172.17.0.1"]),
            interface("tailscale0", &["100.64.0.9"]),
            interface("eth0", &["fe80::7", "2001:db8::7", "2001:db8::8", "fd00::7", "192.168.1.7"]),
        ];
        chosen(bound, &own)
    }

    #[test]
    fn on_windows_a_virtual_switch_is_left_out_unless_it_is_the_way_out() {
        let adapter = |name: &str, description: &str, address, has_gateway: bool| Interface {
            friendly_name: Some(name.into()),
            description: Some(description.into()),
            gateway: has_gateway.then(netdev::NetworkDevice::new),
            ..interface(&format!("{{GUID-{address}}}"), &[address])
        };
        let own = [
            adapter(
                "vEthernet (WSL (Hyper-V firewall))",
                "Hyper-V Virtual Ethernet Adapter",
                "172.28.0.1",
                false,
            ),
            adapter("Ethernet 2", "VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", false),
            adapter(
                "VMware Network Adapter VMnet8",
                "VMware Virtual Ethernet Adapter",
                "192.168.80.1",
                false,
            ),
            adapter("Tailscale", "Tailscale Tunnel", "100.64.0.9", false),
            adapter("vEthernet (External)", "Hyper-V Virtual Ethernet Adapter #2", "192.168.1.7", true),
        ];
        assert_eq!(chosen("[::]:1", &own), ["192.168.1.7", "100.64.0.9", "127.0.0.1"]);
    }

    #[test]
    fn the_likeliest_address_comes_first_and_only_those_listened_on_are_offered() {
        assert_eq!(offered("[::]:1"), ["192.168.1.7", "100.64.0.9", "2001:db8::7", "127.0.0.1"]);
        assert_eq!(offered("0.0.0.0:1"), ["192.168.1.7", "100.64.0.9", "127.0.0.1"]);
        assert_eq!(offered("[::1]:1"), ["::1"]);
    }
}
