//! What the fuzz targets share.

use std::fmt::Debug;

use arcade_protocol::codec::{self, Format, Message, Payload};
use arcade_protocol::{Buttons, Level, Rules, Seat};

/// Parts one input into messages. It is in no UTF-8 text, and starts no number that a message has.
const SEPARATOR: u8 = 0xFE;

pub fn parts(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    input.split(|&byte| byte == SEPARATOR)
}

/// Flips the bits of `mask` from byte `at` on, making `bytes` longer if need be.
pub fn flip(bytes: &mut Vec<u8>, at: usize, mask: &[u8]) {
    bytes.resize(bytes.len().max(at + mask.len()), 0);
    bytes[at..].iter_mut().zip(mask).for_each(|(byte, mask)| *byte ^= mask);
}

/// Every message in `input` that decodes in either format. Each must survive being sent on.
pub fn messages<M: Message + Debug + PartialEq>(input: &[u8]) -> impl Iterator<Item = M> {
    let decode = |format, bytes| {
        let message: M = codec::decode(format, bytes).ok()??;
        // JSON's numbers and options have several spellings, so only the binary form is exact.
        if format == Format::Binary {
            let again = codec::decode(format, &codec::encode(format, &message));
            assert_eq!(again.ok().flatten().as_ref(), Some(&message));
        }
        Some(message)
    };
    parts(input)
        .flat_map(move |bytes| Format::ALL.into_iter().filter_map(move |format| decode(format, bytes)))
}

/// Does with a state all that a client does, if `rules` accept it.
pub fn step(rules: &Rules, state: &Payload, bulk: Option<&Payload>, held: &[Buttons]) {
    let Ok(mut world) = rules.decode(state) else { return };
    if let Some(Ok(bulk)) = bulk.map(|bulk| rules.decode_bulk(bulk)) {
        world.attach_bulk(&*bulk);
    }
    for _ in 0..12 {
        world.advance(held);
    }
    assert!(world.tally().len() <= Seat::MAX);
    world.verdict();
    world.bot_buttons(Seat(0), Level::Hard);
    world.pack(Format::Binary);
}
