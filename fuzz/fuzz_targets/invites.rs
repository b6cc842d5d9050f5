//! Pasted text with an invite, a link, a code or a relay's name in it. What is found must print as itself.
#![no_main]

use arcade_client_core::events::{Address, Web, room_code_in};
use arcade_protocol::relay::OwnRelay;

libfuzzer_sys::fuzz_target!(|text: &str| {
    room_code_in(text);
    let _ = Address::of_page(text);
    if let Ok(relay) = text.parse::<OwnRelay>() {
        assert_eq!(relay.to_string().parse(), Ok(relay));
    }
    match text.parse::<Address>() {
        Ok(address) => {
            let shown = address.to_string();
            assert!(
                !shown.contains(|letter: char| letter.is_control() || letter.is_whitespace()),
                "{shown:?}"
            );
            assert_eq!(shown.parse().as_ref(), Ok(&address), "{shown:?}");
            address.link(Web::Http);
            address.reach();
        }
        Err(why) => assert!(!why.to_string().contains(char::is_control)),
    }
});
