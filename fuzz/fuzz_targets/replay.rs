//! A replay file, read and then sought through.
#![no_main]

use arcade_protocol::games;
use arcade_protocol::replay::Replay;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(mut replay) = Replay::read(input) else { return };
    let (rules, frames) = (games::find(&replay.header().game), replay.frames());
    assert!(replay.frame(frames).is_none());
    for index in [0, frames / 2, frames - 1] {
        if let (Some(rules), Some(frame)) = (rules, replay.frame(index)) {
            arcade_fuzz::step(rules, &frame.state, frame.bulk.as_deref(), &[]);
        }
    }
});
