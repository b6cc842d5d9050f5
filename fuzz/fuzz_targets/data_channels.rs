//! A page's signals and strangers' packets, and then a real handshake whose packets are changed on the way.
#![no_main]

#[path = "../../tests/simulated/webrtc.rs"]
#[expect(dead_code, clippy::unwrap_used, reason = "it is the tests' harness")]
mod webrtc;

use std::time::Duration;

use arcade_net::stun;
use arcade_net::webrtc::FromPage;

use self::webrtc::{FAR_AWAY, GUEST, Packet, Rig, STUN, address};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&mode, input)) = input.split_first() else { return };
    let mut rig = Rig::far_away();
    rig.delay = Duration::from_millis(5);
    rig.make_offer().expect("it was invited");
    rig.name(FAR_AWAY);
    if mode % 2 == 0 {
        for part in arcade_fuzz::parts(input).take(64) {
            if let Ok(Ok(signal)) = std::str::from_utf8(part).map(FromPage::parse) {
                let _ = rig.server.take_signal(GUEST, signal, rig.now);
            }
            for from in [FAR_AWAY, STUN].map(address) {
                assert!(stun::answer(part, from).is_none_or(|answer| answer.len() <= part.len() + 12));
                rig.server.take_packet(from, part, rig.now);
            }
        }
        return rig.run(Duration::from_millis(5));
    }
    let mut changes = Vec::from_iter(arcade_fuzz::parts(input).map(<[u8]>::to_vec)).into_iter();
    rig.meddle =
        Box::new(move |packet| !packet.is_for_server || change(packet, &changes.next().unwrap_or_default()));
    rig.run(Duration::from_secs(2));
    rig.browser.iter_mut().for_each(|browser| browser.send(b"report"));
    rig.server.send(GUEST, b"snapshot", rig.now);
    rig.run(Duration::from_millis(500));
    assert!(rig.at_server.iter().all(|datagram| datagram == b"report"));
});

/// Says whether the packet goes on.
fn change(packet: &mut Packet, how: &[u8]) -> bool {
    match how {
        [0, ..] => return false,
        [1, port, ..] => packet.peer.set_port(50_000 + u16::from(*port)),
        [2, bytes @ ..] => packet.bytes = bytes.to_vec(),
        [3, length, ..] => packet.bytes.truncate(4 * usize::from(*length)),
        [_, at, mask @ ..] => arcade_fuzz::flip(&mut packet.bytes, 4 * usize::from(*at), mask),
        _ => {}
    }
    true
}
