//! The addresses that a host can hand out, read from this machine's own interfaces.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;

use arcade_client::{Address, Seclusion};
use ipnet::Ipv4Net;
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
/// A friend may be on one, but the LAN is the better guess.
const VPN_INTERFACES: [&str; 11] =
    ["tailscale", "wg", "wireguard", "zt", "zerotier", "tun", "utun", "tap", "wintun", "openvpn", "cisco"];
/// Where Docker, WSL, Podman and slirp put their guests, unless those share the machine's own network.
const CONTAINER_NETWORKS: [Ipv4Net; 3] = [
    Ipv4Net::new_assert(Ipv4Addr::new(172, 16, 0, 0), 12),
    Ipv4Net::new_assert(Ipv4Addr::new(10, 88, 0, 0), 15),
    Ipv4Net::new_assert(Ipv4Addr::new(10, 0, 2, 0), 24),
];

pub(crate) struct Survey {
    /// Best first. There is always at least one.
    pub(crate) sockets: Vec<SocketAddr>,
    pub(crate) seclusion: Option<Seclusion>,
}

impl Survey {
    pub(crate) fn take(bound: SocketAddr) -> Self {
        let is_contained = ["/.dockerenv", "/run/.containerenv"].iter().any(|file| Path::new(file).exists())
            || ["KUBERNETES_SERVICE_HOST", "WSL_DISTRO_NAME"]
                .iter()
                .any(|name| std::env::var_os(name).is_some());
        Self::of(bound, &netdev::get_interfaces(), is_contained)
    }

    fn of(bound: SocketAddr, interfaces: &[Interface], is_contained: bool) -> Self {
        let sockets = best_first(bound, interfaces);
        let best = sockets.first().unwrap_or(&bound).ip();
        let seclusion = match best {
            _ if !bound.ip().is_unspecified() => None,
            _ if best.is_loopback() => Some(Seclusion::Offline),
            _ if interfaces.iter().any(|it| is_vpn(it) && it.ip_addrs().contains(&best)) => {
                Some(Seclusion::Vpn)
            }
            IpAddr::V4(ip) if is_contained && CONTAINER_NETWORKS.iter().any(|it| it.contains(&ip)) => {
                Some(Seclusion::Container)
            }
            _ => None,
        };
        Self { sockets, seclusion }
    }
}

/// PPP has the same flags, and is the way out itself.
fn is_vpn(interface: &Interface) -> bool {
    is_one_of(interface, &VPN_INTERFACES) || (interface.is_tun() && !is_one_of(interface, &["ppp", "venet"]))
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
    own.sort_by_key(|&(on, ip)| (ip.is_ipv6(), is_vpn(on), reach(ip), on.gateway.is_none()));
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

    #[test]
    fn a_vpn_never_leads_the_lan_and_an_address_that_no_friend_can_reach_is_said_to_be_one() {
        let (lan, docker) = (interface("wlan0", &["192.168.1.7"]), interface("eth0", &["172.17.0.2"]));
        // Up, point to point and running, under a name of its own and with an address that looks public.
        let vpn = Interface { flags: 0x51, ..interface("hamachi", &["25.1.2.3"]) };
        for (interfaces, is_contained, best, seclusion) in [
            (vec![vpn.clone(), lan.clone()], false, "192.168.1.7", None),
            (vec![vpn], false, "25.1.2.3", Some(Seclusion::Vpn)),
            (vec![], false, "127.0.0.1", Some(Seclusion::Offline)),
            (vec![docker.clone()], true, "172.17.0.2", Some(Seclusion::Container)),
            (vec![docker], false, "172.17.0.2", None),
            (vec![lan], true, "192.168.1.7", None),
        ] {
            let survey = Survey::of("[::]:1".parse().unwrap(), &interfaces, is_contained);
            assert_eq!((survey.sockets[0].ip().to_string().as_str(), survey.seclusion), (best, seclusion));
        }
    }
}
