use arcade_client_core::events::Stroke;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const MILLISECOND: Duration = Duration::from_millis(1);

/// What terminals send, and what each means whatever stands before or after it.
const MEANINGS: &[(&[u8], &str)] = &[
    (b"q", "Char('q')"),
    (b"[", "Char('[')"),
    (b"O", "Char('O')"),
    ("é".as_bytes(), "Char('é')"),
    ("🎮".as_bytes(), "Char('🎮')"),
    (b"\r", "Enter"),
    (b"\n", "Enter"),
    (b"\t", "Tab"),
    (b"\x08", "Backspace"),
    (b"\x7f", "Backspace"),
    (b"\x03", "Ctrl('c')"),
    (b"\x1f", "Ctrl('_')"),
    (b"\x1b\r", "Esc Enter"),
    (b"\x1b\x1b\x1b[A", "Esc Esc Up"),
    (b"\x1bb", "Meta('b')"),
    (b"\x1b]\r", "Meta(']') Enter"),
    (b"\x1b\x7f", "WordBackspace"),
    (b"\x1b[B", "Down"),
    (b"\x1bOB", "Down"),
    (b"\x1b[1;5D", "WordLeft"),
    (b"\x1b[3;5~", "WordDelete"),
    (b"\x1b[Z", "BackTab"),
    (b"\x1bOR", "F(3)"),
    (b"\x1b[13~", "F(3)"),
    (b"\x1b[[B", "F(2)"),
    (b"\x1bOM", "Enter"),
    (b"\x1bOq\x1bOn\x1bOk", "Char('1') Char('.') Char('+')"),
    (b"\x1b[7$\x1bOc\x1b[a", "Home WordRight Up"),
    (b"\x1b[27u", "Esc"),
    (b"\x1b[1089;5u", "Ctrl('c')"),
    (b"\x1b[119u\x1b[119:87;2:3u", "Char('w') Char('W')-Release"),
    (b"\x1b[119;5:3u", "Char('w')-Release"),
    (b"\x1b[1;1:2A", "Up-Repeat"),
    (b"\x1b[O", "FocusLost"),
    (b"\x1b[<35;3;2M", "Mouse(Move, Position { x: 2, y: 1 })"),
    (b"\x1b[M \xa1\"", "Mouse(Click, Position { x: 128, y: 1 })"),
    (b"\x1b[200~q\r\x1b[A\xc3\xa9\x1b[201~", "Paste(\"q\\ré\")"),
    (b"\x1b[?0u\x1b[?62;22c\x1b[0n\x1b[1;3R\x1bP>|tmux 3.3a\x1b\\", ""),
    (b"\x1b_Gi=1;OK\x1b\\\x1b_Gi=1;ENOTSUPPORTED:\x1b\\\x1b[6;18;9t", ""),
    (b"\x1b]11;rgb:0/0/0\x07\x1b[?2026;2$y\x1b[>41;379;0c\x1b[=u", ""),
    // A letter in Latin-1, and a sequence that is broken off.
    (b"\xf1a\x1b[1;\x03", "Char('a') Ctrl('c')"),
    // The specification's examples of win32-input-mode, in full and with the defaults left out.
    (b"\x1b[17;29;0;1;8;1_\x1b[112;59;0;1;8;1_\x1b[112;59;0;0;8;1_\x1b[17;29;0;0;0;1_", "F(1) F(1)-Release"),
    (b"\x1b[16;42;;1;16_\x1b[65;30;65;1;16_\x1b[16;42_\x1b[65;30;97_", "Char('A') Char('A')-Release"),
    (b"\x1b[38;72;0;1;256;1_\x1b[38;72;0;1;256;1_\x1b[38;72;0;0;256;1_", "Up Up-Repeat Up-Release"),
    (b"\x1b[67;46;3;1;8;1_\x1b[67;46;3;0;8;1_", "Ctrl('c') Char('c')-Release"),
    (b"\x1b[81;16;64;1;9;1_\x1b[81;16;113;0;0;1_", "Char('@') Char('@')-Release"),
    (b"\x1b[0;0;55356;1;0;1_\x1b[0;0;55356;0;0;1_\x1b[0;0;57262;1;0;1_", "Char('🎮')"),
    (b"\x1b[0;0;27;1;0;1_\x1b[0;0;91;1;0;1_\x1b[0;0;79;1;0;1_", "FocusLost"),
    (b"\x1b[200~\x1b[81;16;113;1;0;1_\x1b[81;16;113;0;0;1_\x1b[201~", "Paste(\"q\")"),
];

/// Each read comes so long after the one before. The deadline is kept as the console keeps it.
fn decode<'a>(reads: impl IntoIterator<Item = (Duration, &'a [u8])>) -> (Vec<Event>, Vec<Answer>) {
    let (mut decoder, mut now, mut all) = (Decoder::default(), Duration::ZERO, Vec::new());
    for (gap, bytes) in reads.into_iter().chain([(SEQUENCE_WAIT, &[][..])]) {
        now += gap;
        all.extend(decoder.deadline().filter(|&due| due <= now).map(|due| decoder.decode(due, &[])));
        all.push(decoder.decode(now, bytes));
    }
    assert_eq!(decoder.deadline(), None);
    let answers = all.iter_mut().flat_map(|decoded| std::mem::take(&mut decoded.answers)).collect();
    (all.into_iter().flat_map(|decoded| decoded.events).collect(), answers)
}

/// With each burst taken apart.
fn spell(events: Vec<Event>) -> String {
    let spelled = events.into_iter().map(|event| match event {
        Event::Burst(text) => spell(text.chars().filter_map(keys::of_letter).collect()),
        Event::Key(key, Stroke::Press) => format!("{key:?}"),
        Event::Key(key, stroke) => format!("{key:?}-{stroke:?}"),
        other => format!("{other:?}"),
    });
    spelled.collect::<Vec<_>>().join(" ")
}

#[test]
fn an_escape_is_the_esc_key_only_once_the_wait_is_over() {
    let after = |gap: u32| spell(decode([(Duration::ZERO, &b"\x1b"[..]), (gap * MILLISECOND, b"[B")]).0);
    assert_eq!([10, 49, 50].map(after), ["Down", "Down", "Esc Char('[') Char('B')"]);
    assert_eq!(spell(decode([(Duration::ZERO, &b"\x1b["[..]), (900 * MILLISECOND, b"B")]).0), "Down");
}

#[test]
fn letters_that_come_together_are_one_burst_whatever_answers_come_among_them() {
    let (events, answers) =
        decode([(Duration::ZERO, &b"hi\x1b[1;3R\x1bP>|foot\x1b\\\x1b[?62c\rq\x1b[Ax"[..])]);
    assert_eq!(format!("{events:?}"), r#"[Burst("hi\rq"), Key(Up, Press), Key(Char('x'), Press)]"#);
    assert_eq!(answers, [Answer::Column(3), Answer::Name("foot".into()), Answer::Attributes]);
}

#[test]
fn an_endless_paste_is_cut_and_never_taken_for_keys() {
    for (end, gap) in [(PASTE_END, MILLISECOND), (b"", SEQUENCE_WAIT)] {
        let paste = [PASTE_START].into_iter().chain([&[b'q'; 1024][..]; 200]).chain([end]);
        let (events, _) = decode(paste.map(|bytes| (MILLISECOND, bytes)).chain([(gap, &b"a"[..])]));
        assert!(matches!(&events[..], [Event::Paste(text), Event::Key(..)] if text.len() == MAX_PASTE_BYTES));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn keys_cut_into_reads_anywhere_within_the_wait_decode_the_same(
        stream in prop::collection::vec(prop::sample::select(MEANINGS), 1..12),
        cuts in prop::collection::vec((1..9usize, 0..50u32), 1..20),
    ) {
        let bytes: Vec<u8> = stream.iter().flat_map(|(bytes, _)| bytes.iter().copied()).collect();
        let meant: Vec<_> = stream.iter().map(|(_, meaning)| *meaning).filter(|meaning| !meaning.is_empty()).collect();
        let mut rest = &bytes[..];
        let reads = cuts.iter().cycle().map_while(|&(length, gap)| {
            Some((gap * MILLISECOND, rest.split_off(..length.min(rest.len())).filter(|read| !read.is_empty())?))
        });
        let (cut, whole) = (decode(reads), decode([(Duration::ZERO, &bytes[..])]));
        prop_assert_eq!(spell(cut.0), meant.join(" "));
        prop_assert_eq!(spell(whole.0), meant.join(" "));
        prop_assert_eq!(cut.1, whole.1);
    }

    #[test]
    fn rubbish_too_decodes_the_same_whole_and_byte_by_byte(
        bytes in prop::string::bytes_regex("(?-u)(\x1b[\\[\\]PO]?[<>?M]?[0-9;:$ ]{0,9}[\x00-\\xff]{0,2}){0,20}").unwrap(),
    ) {
        let (single, whole) = (decode(bytes.chunks(1).map(|byte| (MILLISECOND, byte))), decode([(Duration::ZERO, &bytes[..])]));
        prop_assert_eq!((spell(single.0), single.1), (spell(whole.0), whole.1));
    }
}
