//! What a terminal or an SSH guest sends. It must mean the same whether it comes in one read or in many.
#![no_main]

/// The decoder is private to the client, so its files are compiled in here.
#[path = "../../client/src/console"]
#[expect(dead_code, reason = "the questions that go with its answers are not asked here")]
mod console {
    mod answer;
    mod decoder;
    mod framing;
    #[expect(unused_imports, reason = "it lends a macro to the Windows console, which is not here")]
    mod keys;
    mod win32;

    use std::time::Duration;

    use arcade_client_core::events::Event;

    /// With each burst taken apart, since reads decide where those end.
    pub(super) fn decode(input: &[u8], read_bytes: usize) -> [Vec<String>; 2] {
        let (mut decoder, mut events, mut answers) = (decoder::Decoder::default(), Vec::new(), Vec::new());
        let reads = input.chunks(read_bytes).map(|read| (Duration::ZERO, read));
        for (now, read) in reads.chain([(Duration::from_secs(9), &[][..])]) {
            let decoded = decoder.decode(now, read);
            answers.extend(decoded.answers.iter().map(|answer| format!("{answer:?}")));
            for event in decoded.events {
                let parts = match event {
                    Event::Burst(text) => text.chars().filter_map(keys::of_letter).collect(),
                    other => vec![other],
                };
                events.extend(parts.iter().map(|event| format!("{event:?}")));
            }
        }
        [events, answers]
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&read_bytes, input)) = input.split_first() else { return };
    assert_eq!(console::decode(input, usize::MAX), console::decode(input, usize::from(read_bytes % 8) + 1));
});
