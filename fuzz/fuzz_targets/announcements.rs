//! An answer in multicast DNS, and the same bytes as the text record of a server on the LAN. Nothing is sent.
#![no_main]

use arcade_protocol::Name;
use mdns_sd::{ServiceInfo, TxtProperties};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // This entry point asserts that no question is skipped, though its parser skips unknown kinds on purpose.
    if matches!(input, [_, _, _, _, 0, 0, ..]) {
        mdns_sd::fuzz_api::parse_packet(input);
    }

    let Some((address, text)) = input.split_first_chunk::<4>() else { return };
    let address = std::net::IpAddr::from(*address);
    let service = ServiceInfo::new("_arcade._tcp.local.", "a", "a.local.", address, 7878, None);
    let mut service = service.expect("these names are valid").as_resolved_service();
    service.txt_properties = TxtProperties::from(text);
    if let Some((name, at)) = arcade_net::nearby::read(&service) {
        assert_eq!(name.as_str().parse::<Name>().as_ref(), Ok(&name));
        assert!(!name.as_str().contains(char::is_control) && !at.ip().is_loopback());
    }
});
