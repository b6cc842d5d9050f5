//! Which addresses and names are on the internet, and which are on someone's own network.

use std::net::IpAddr;

/// In a LAN's range, or in the one that carriers and VPNs share.
pub fn is_private(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(v4) => v4.is_private() || matches!(v4.octets(), [100, 64..=127, ..]),
        IpAddr::V6(v6) => v6.is_unique_local(),
    }
}

/// Not private, and not set aside for anything else either.
pub fn is_public(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(v4) => {
            let is_special = matches!(
                v4.octets(),
                [0 | 127 | 224.., ..] | [169, 254, ..] | [192, 0, 0, _] | [198, 18 | 19, ..]
            );
            !is_special && !is_private(address)
        }
        // 6to4 and Teredo lead to whichever IPv4 address is written in them.
        IpAddr::V6(v6) => !matches!(v6.segments(), [..=0x2000 | 0x2002 | 0x4000.., ..] | [0x2001, 0, ..]),
    }
}

/// As far as its spelling tells.
pub fn is_local_name(name: &str) -> bool {
    let name = name.trim_end_matches('.');
    !name.contains('.') || [".local", ".lan", ".localhost"].iter().any(|end| name.ends_with(end))
}
