//! What counts as one caller, at every door.

use std::net::{IpAddr, Ipv6Addr};

/// The address that limits and bans apply to. An IPv6 household has a whole /64 to pick from.
pub fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(v6) if !v6.is_loopback() => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
        other => other,
    }
}

/// Stands for all those together who are known only by a key, as each can make as many as they like. It
/// ends in 1 so that it is no single key's household.
const KEYED_CALLERS: IpAddr = IpAddr::V6(Ipv6Addr::new(KEYED_PREFIX, 0, 0, 0, 0, 0, 0, 1));
/// In a range that is reserved, and so is nobody's real address.
const KEYED_PREFIX: u16 = 0x1ff;

/// A household for a guest whose address a relay does not tell.
pub fn keyed_caller(key: &[u8; 32]) -> IpAddr {
    let word = |at: usize| u16::from_be_bytes([key[at], key[at + 1]]);
    Ipv6Addr::new(KEYED_PREFIX, word(0), word(2), word(4), 0, 0, 0, 0).into()
}

pub fn is_keyed(address: IpAddr) -> bool {
    matches!(address, IpAddr::V6(v6) if v6.segments()[0] == KEYED_PREFIX)
}

/// The household whose counts and rates `address` uses up. A new key must not bring new ones.
pub fn pooled(address: IpAddr) -> IpAddr {
    if is_keyed(address) { KEYED_CALLERS } else { household(address) }
}
