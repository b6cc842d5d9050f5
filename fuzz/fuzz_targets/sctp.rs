//! What a guest can put inside DTLS: a real peer's SCTP packets, changed and given a right checksum again.
#![no_main]

use std::time::{Duration, Instant};

use arcade_net::webrtc::Sctp;
use arcade_protocol::datagram::MAX_BYTES;

const CHECKSUM: std::ops::Range<usize> = 8..12;

libfuzzer_sys::fuzz_target!(|input: &[u8]| drop(converse(input)));

fn converse(input: &[u8]) -> Result<(), Box<dyn std::error::Error>> {
    let mut now = Instant::now();
    let (mut server, mut browser) = (Sctp::listen(now), Sctp::listen(now));
    browser.begin(now)?;
    let mut changes = arcade_fuzz::parts(input);
    for _ in 0..24 {
        now += Duration::from_millis(70);
        browser.send(b"report");
        server.send(b"snapshot");
        for packet in browser.advance(now)? {
            let mut packet = packet.to_vec();
            match changes.next() {
                Some([0]) => continue,
                Some([0, chunks @ ..]) => packet = [&packet[..CHECKSUM.end], chunks].concat(),
                Some([at, mask @ ..]) => arcade_fuzz::flip(&mut packet, usize::from(*at), mask),
                _ => {}
            }
            packet[CHECKSUM].fill(0);
            let sum = crc::Crc::<u32>::new(&crc::CRC_32_ISCSI).checksum(&packet);
            packet[CHECKSUM].copy_from_slice(&sum.to_le_bytes());
            assert!(server.take(packet, now)?.iter().all(|datagram| datagram.len() <= MAX_BYTES));
        }
        for packet in server.advance(now)? {
            browser.take(packet.to_vec(), now)?;
        }
    }
    Ok(())
}
