//! Compressing at start-up, so that no request makes the thread that ticks do it.

use std::io::Write;

use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

/// RFC 1952: deflated, with no name, date or system.
const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
/// RFC 1951: a last block with nothing in it.
const LAST_BLOCK: [u8; 5] = [1, 0, 0, 0xff, 0xff];

/// A text with gaps that each request fills. Its parts are deflated apart, and what fills a gap goes between them as it is.
pub(super) struct Gapped {
    plain: Vec<String>,
    deflated: Vec<Vec<u8>>,
}

impl Gapped {
    pub(super) fn new(parts: impl Iterator<Item = String>) -> Self {
        let plain: Vec<_> = parts.collect();
        Self { deflated: plain.iter().map(|part| deflate(part.as_bytes())).collect(), plain }
    }

    pub(super) fn plain(&self, filling: &str) -> String {
        self.plain.join(filling)
    }

    pub(super) fn gzipped(&self, filling: &str) -> Vec<u8> {
        wrap(&self.deflated.join(&store(filling.as_bytes())[..]), self.plain(filling).as_bytes())
    }
}

pub(super) fn whole(bytes: &[u8]) -> Vec<u8> {
    wrap(&deflate(bytes), bytes)
}

/// Blocks that end on a whole byte, and that others may follow.
fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    match encoder.write_all(bytes).and_then(|()| encoder.flush()) {
        Ok(()) => std::mem::take(encoder.get_mut()),
        Err(_) => store(bytes),
    }
}

/// The same with no compression.
fn store(bytes: &[u8]) -> Vec<u8> {
    let block = |chunk: &[u8]| {
        let length = chunk.len() as u16;
        [&[0][..], &length.to_le_bytes(), &(!length).to_le_bytes(), chunk].concat()
    };
    bytes.chunks(u16::MAX.into()).flat_map(block).collect()
}

fn wrap(blocks: &[u8], plain: &[u8]) -> Vec<u8> {
    let mut crc = Crc::new();
    crc.update(plain);
    [&HEADER[..], blocks, &LAST_BLOCK, &crc.sum().to_le_bytes(), &crc.amount().to_le_bytes()].concat()
}

#[cfg(test)]
mod tests {
    use flate2::read::GzDecoder;

    use super::*;

    #[test]
    fn a_text_unpacks_whole_whatever_fills_its_gaps() {
        let long: String = (0..60_000_u64).map(|n| (n * n % 9973).to_string()).collect();
        for parts in [&["only"][..], &["", "ñ", ""], &[&long, &long]] {
            for filling in ["", "https://example.org/", &long] {
                let gzipped = Gapped::new(parts.iter().map(|part| part.to_string())).gzipped(filling);
                assert!(
                    std::io::read_to_string(GzDecoder::new(&gzipped[..])).unwrap() == parts.join(filling)
                );
            }
        }
    }
}
