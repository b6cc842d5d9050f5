//! A server's messages, decoded, and any state in them stepped as whichever game accepts it.
#![no_main]

use arcade_protocol::{ServerMessage, games};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut latest_bulk = None;
    for message in arcade_fuzz::messages(input).take(8) {
        match message {
            ServerMessage::Bulk { bulk, .. } => latest_bulk = Some(bulk),
            ServerMessage::Snapshot(snapshot) => {
                let held: Vec<_> = snapshot.seats.iter().map(|seat| seat.buttons).collect();
                for rules in games::ALL {
                    arcade_fuzz::step(rules, &snapshot.state, latest_bulk.as_ref(), &held);
                }
            }
            _ => {}
        }
    }
});
