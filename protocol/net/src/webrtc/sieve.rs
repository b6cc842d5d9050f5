//! What SCTP is let see of a browser's packets. The crate would keep all that comes after a gap, and answer every chunk.

use std::time::Instant;

use super::Ended;
use crate::{Bucket, Rate};

const PACKET_HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 4;
/// The types of chunk, from RFC 9260 and RFC 3758, that a channel needs.
const DATA: u8 = 0;
const INIT: u8 = 1;
const SACK: u8 = 3;
const HEARTBEAT: u8 = 4;
const COOKIE_ECHO: u8 = 10;
const FORWARD_TSN: u8 = 192;
/// A player sends a report and an acknowledgement on each tick at most.
const CHUNKS: Rate = Rate::per_second(300, 600);
/// How far data may run ahead of a gap. A browser soon gives a lost message up, which closes the gap.
const MAX_AHEAD: i32 = 512;

pub(super) struct Sieve {
    epoch: Instant,
    chunks: Bucket,
    /// The number of the browser's data up to which nothing is missing.
    settled: Option<u32>,
}

struct Chunk<'a> {
    kind: u8,
    value: &'a [u8],
}

impl Sieve {
    pub(super) fn new(now: Instant) -> Self {
        Self { epoch: now, chunks: Bucket::default(), settled: None }
    }

    pub(super) fn passes(&mut self, packet: &[u8], now: Instant) -> Result<bool, Ended> {
        if !chunks(packet).all(|chunk| chunk.is_needed_and_whole()) {
            return Ok(false);
        }
        for number in chunks(packet).filter(|chunk| chunk.kind == DATA).map(|chunk| chunk.number()) {
            if number.wrapping_sub(*self.settled.get_or_insert(number)).cast_signed() > MAX_AHEAD {
                return Err("data ran too far ahead of a gap".into());
            }
        }
        Ok(self.chunks.try_add(chunks(packet).count() as u64, CHUNKS, now - self.epoch))
    }

    pub(super) fn note_sent(&mut self, packet: &[u8]) {
        self.settled = chunks(packet).find(|chunk| chunk.kind == SACK).map(|it| it.number()).or(self.settled);
    }
}

impl Chunk<'_> {
    fn number(&self) -> u32 {
        self.value.first_chunk().copied().map_or(0, u32::from_be_bytes)
    }

    /// The crate takes any bytes that a chunk has to spare for more chunks.
    fn is_needed_and_whole(&self) -> bool {
        let word = |at: usize| {
            self.value.get(at..at + 2).map_or(0, |it| usize::from(it[0]) << 8 | usize::from(it[1]))
        };
        match self.kind {
            DATA | INIT | COOKIE_ECHO | FORWARD_TSN => true,
            SACK => self.value.len() == 12 + 4 * (word(8) + word(10)),
            HEARTBEAT => self.value.len() == word(2),
            _ => false,
        }
    }
}

fn chunks(packet: &[u8]) -> impl Iterator<Item = Chunk<'_>> {
    let mut rest = packet.get(PACKET_HEADER_BYTES..).unwrap_or_default();
    std::iter::from_fn(move || {
        let &[kind, _, high, low] = rest.first_chunk()?;
        let length = usize::from(u16::from_be_bytes([high, low])).clamp(CHUNK_HEADER_BYTES, rest.len());
        let value = &rest[CHUNK_HEADER_BYTES..length];
        rest = rest.get(length.next_multiple_of(4)..).unwrap_or_default();
        Some(Chunk { kind, value })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packet(chunks: &[(u8, &[u8])]) -> Vec<u8> {
        let chunk = |&(kind, value): &(u8, &[u8])| [&[kind, 0, 0, 4 + value.len() as u8], value].concat();
        [vec![0; PACKET_HEADER_BYTES], chunks.iter().flat_map(chunk).collect()].concat()
    }

    fn numbered(kind: u8, number: u32) -> Vec<u8> {
        packet(&[(kind, &[number.to_be_bytes(), [0; 4], [0; 4]].concat())])
    }

    #[test]
    fn data_may_run_only_so_far_ahead_of_what_has_been_acknowledged() {
        let now = Instant::now();
        let mut sieve = Sieve::new(now);
        let passes = |sieve: &mut Sieve, number| sieve.passes(&numbered(DATA, number), now).ok();
        assert_eq!([u32::MAX, 511, 512].map(|it| passes(&mut sieve, it)), [Some(true), Some(true), None]);
        sieve.note_sent(&numbered(SACK, 100));
        assert_eq!([612, 7, 613].map(|it| passes(&mut sieve, it)), [Some(true), Some(true), None]);
    }

    #[test]
    fn every_chunk_is_counted_and_none_can_hide_in_another() {
        let now = Instant::now();
        let (mut sieve, heartbeat) = (Sieve::new(now), (HEARTBEAT, &[0, 1, 0, 4][..]));
        for (kind, value) in [(HEARTBEAT, &[0, 1, 0, 4, 4, 0, 0, 4][..]), (SACK, &[0; 16]), (130, &[])] {
            assert!(!sieve.passes(&packet(&[heartbeat, (kind, value)]), now).unwrap());
        }
        let passed = (0..10).filter(|_| sieve.passes(&packet(&[heartbeat; 150]), now).unwrap());
        assert_eq!(passed.count(), 4);
    }
}
