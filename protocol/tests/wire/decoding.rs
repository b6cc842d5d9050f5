//! What the codec makes of bytes that no released peer sends.

use arcade_protocol::codec::{self, CodecError, Format, MAX_SERVER_BYTES, Message, Payload};
use arcade_protocol::{
    Buttons, ClientMessage, Code, Hello, Name, Seat, ServerMessage, Snapshot, Tick, games,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::golden::samples;

const LARGE_ALLOCATION: u64 = 4 << 20;

/// As both kinds of message, and as every game's state and bulk.
fn decode_as_anything(bytes: &[u8]) {
    let state = Payload::Binary(bytes.to_vec());
    let allocated = allocation_counter::measure(|| {
        for format in Format::ALL {
            drop(codec::decode::<ClientMessage>(format, bytes));
            drop(codec::decode::<ServerMessage>(format, bytes));
        }
        games::ALL.iter().for_each(|rules| drop((rules.decode(&state), rules.decode_bulk(&state))));
    });
    assert!(allocated.bytes_max < LARGE_ALLOCATION, "{bytes:?} took {} bytes", allocated.bytes_max);
}

fn round_trip<M: Message>(format: Format, message: &M) -> M {
    codec::decode(format, &codec::encode(format, message)).unwrap().unwrap()
}

#[test]
fn a_huge_length_anywhere_in_a_message_allocates_little() {
    let claims: [&[u8]; 3] =
        [&[252, 0, 0, 31, 0], &[252, 0, 0, 0, 4], &[253, 255, 255, 255, 255, 255, 255, 255, 63]];
    let states = games::ALL.iter().map(|rules| format!("{}-{}", rules.info.name, rules.info.layout));
    for sample in states.chain(["client".into(), "server".into()]).flat_map(|name| samples(&name)) {
        for at in 0..sample.binary.len() {
            let (before, after) = sample.binary.split_at(at);
            claims.iter().for_each(|claim| decode_as_anything(&[before, claim, &after[1..]].concat()));
        }
    }
}

#[test]
fn a_message_that_is_cut_off_is_an_error() {
    for sample in samples("server") {
        for (format, bytes) in [(Format::Binary, &sample.binary[..]), (Format::Json, sample.json.as_bytes())]
        {
            assert!(
                (0..bytes.len()).all(|cut| codec::decode::<ServerMessage>(format, &bytes[..cut]).is_err())
            );
        }
    }
}

#[test]
fn json_may_have_kinds_codes_and_fields_that_are_not_known() {
    let decode = |format, bytes: &[u8]| codec::decode::<ServerMessage>(format, bytes).unwrap();
    let next_kind = <ServerMessage as strum::VariantNames>::VARIANTS.len() as u8;
    assert!(codec::decode::<ServerMessage>(Format::Binary, &[next_kind]).is_err());
    assert_eq!(decode(Format::Json, br#"{"fireworks": {"colour": "red"}}"#), None);
    assert_eq!(decode(Format::Json, br#""fireworks""#), None);

    let pong = Some(ServerMessage::Pong { nonce: 7 });
    assert_eq!(decode(Format::Json, br#"{"pong": {"nonce": 7, "load": 99}}"#), pong);
    let notice = ServerMessage::Notice(Code::Other("closing-time".into()).with("minutes", 5));
    assert_eq!(round_trip(Format::Binary, &notice), notice);
}

#[test]
fn json_may_leave_out_what_has_a_default() {
    let decode = |text: &str| codec::decode(Format::Json, text.as_bytes()).unwrap();
    let hello = Hello::new("ana");
    assert_eq!(
        decode(r#"{"hello": {"version": 1, "name": "ana", "rules": {"pong": 1}}}"#),
        Some(ClientMessage::Hello(hello))
    );
    let find = ClientMessage::Find {
        game: "pong".into(),
        options: [("points", 3)].into_iter().collect(),
        people: 1,
        private: false,
    };
    assert_eq!(decode(r#"{"find": {"game": "pong", "options": {"points": 3}}}"#), Some(find));
}

#[test]
fn each_limit_is_to_the_byte() {
    fn fits<M: Message>(message: &M, size: usize) -> bool {
        let mut bytes = codec::encode(Format::Binary, message);
        bytes.resize(size, 0);
        !matches!(codec::decode::<M>(Format::Binary, &bytes), Err(CodecError::TooLarge { .. }))
    }
    let command = ClientMessage::Command { seat: Seat(0), command: Payload::Binary(Vec::new()) };
    assert_eq!([4096, 4097].map(|size| fits(&ClientMessage::Sit, size)), [true, false]);
    assert_eq!([65_536, 65_537].map(|size| fits(&command, size)), [true, false]);
    assert_eq!(
        [0, 1].map(|over| fits(&ServerMessage::Pong { nonce: 0 }, MAX_SERVER_BYTES + over)),
        [true, false]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(1000) })]

    #[test]
    fn any_bytes_decode_or_fail_without_a_panic_or_a_large_allocation(
        kind in 0..30u8,
        rest in prop::collection::vec(prop_oneof![0..4u8, 250..=255u8, any::<u8>()], 0..64),
    ) {
        decode_as_anything(&[&[kind], &rest[..]].concat());
    }

    #[test]
    fn any_values_survive_both_formats(text: String, seat: u8, bits: u8, tick: Option<u32>, state: Vec<u8>) {
        let (tick, buttons) = (tick.map(Tick), Buttons::from_bits(bits));
        for format in Format::ALL {
            let input = ClientMessage::Input { seat: Seat(seat), buttons, tick, seen: tick };
            let choose = ClientMessage::Choose { game: text.clone(), options: [(&text, &text)].into_iter().collect() };
            for message in [input, choose, ClientMessage::Hello(Hello::new(&text))] {
                prop_assert_eq!(round_trip(format, &message), message);
            }
            let state = codec::pack(format, &state);
            let snapshot = Snapshot { round: 1, tick: tick.unwrap_or_default(), runs_from: tick, seats: Vec::new(), state };
            let chat = ServerMessage::Chat { from: Name::from(text.clone()), text: text.clone() };
            for message in [chat, ServerMessage::Snapshot(snapshot)] {
                prop_assert_eq!(round_trip(format, &message), message);
            }
        }
    }
}
