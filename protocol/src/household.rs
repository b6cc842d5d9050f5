//! What counts as one caller, at every door.

use std::net::{IpAddr, Ipv6Addr};

/// The address that limits and bans apply to. An IPv6 household has a whole /64 to pick from.
pub fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(v6) if !v6.is_loopback() => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
        other => other,
    }
}
