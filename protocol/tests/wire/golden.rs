//! Released encodings. A file in `golden/` has pairs of lines: a value in JSON, then its binary form in
//! hexadecimal. Pairs may be added. A message's JSON keeps its fields, and its binary form changes only with
//! `Format::version`. Nothing of a game's state changes.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};

use arcade_protocol::codec::{self, Format, Message, Payload};
use arcade_protocol::games::life::{Colony, Command};
use arcade_protocol::games::pong::Pong;
use arcade_protocol::{ClientMessage, Code, ServerMessage, games};
use data_encoding::HEXLOWER;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use strum::{IntoEnumIterator, VariantNames};

pub(crate) struct Sample {
    pub(crate) json: String,
    pub(crate) binary: Vec<u8>,
}

pub(crate) fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/wire/golden")
}

pub(crate) fn samples(name: &str) -> Vec<Sample> {
    let text = fs::read_to_string(folder().join(name).with_extension("txt"));
    pairs(&text.unwrap_or_else(|error| panic!("{name}.txt: {error}")))
}

fn pairs(text: &str) -> Vec<Sample> {
    let lines: Vec<_> = text.lines().collect();
    let (pairs @ [_, ..], []) = lines.as_chunks() else {
        panic!("a golden file holds one or more whole pairs")
    };
    let sample = |[json, hex]: &[&str; 2]| Sample {
        json: json.to_string(),
        binary: HEXLOWER.decode(hex.as_bytes()).unwrap(),
    };
    pairs.iter().map(sample).collect()
}

impl Sample {
    pub(crate) fn payloads(&self) -> [Payload; 2] {
        [Payload::Binary(self.binary.clone()), Payload::Json(serde_json::from_str(&self.json).unwrap())]
    }
}

fn repack<T: Serialize + DeserializeOwned>(payload: &mut Payload, format: Format) {
    *payload = codec::pack(format, &payload.open::<T>().unwrap());
}

fn has_all_of(now: &Value, before: &Value) -> bool {
    match (now, before) {
        (Value::Object(now), Value::Object(before)) => {
            before.iter().all(|(name, before)| now.get(name).is_some_and(|now| has_all_of(now, before)))
        }
        (Value::Array(now), Value::Array(before)) => {
            now.len() == before.len() && now.iter().zip(before).all(|(now, before)| has_all_of(now, before))
        }
        _ => now == before,
    }
}

/// `convert` puts the game's data in a message into the given format.
fn check_messages<M: Message + Clone + Debug + PartialEq>(name: &str, convert: fn(&mut M, Format)) {
    let mut kinds = BTreeSet::new();
    for Sample { json, binary } in samples(name) {
        let mut message: M = codec::decode(Format::Binary, &binary).unwrap().unwrap();
        assert_eq!(codec::encode(Format::Binary, &message), binary, "{json}");
        convert(&mut message, Format::Json);
        let [written, released] =
            [&codec::encode(Format::Json, &message), json.as_bytes()].map(serde_json::from_slice);
        assert!(has_all_of(&written.unwrap(), &released.unwrap()), "{json}");
        assert_eq!(codec::decode(Format::Json, json.as_bytes()).unwrap(), Some(message));
        kinds.insert(json.split('"').nth(1).unwrap().to_owned());
    }
    assert_eq!(kinds, M::VARIANTS.iter().map(|kind| kind.to_string()).collect());
}

#[test]
fn every_client_message_keeps_its_bytes_in_both_formats() {
    check_messages("client", |message, format| {
        if let ClientMessage::Command { command, .. } = message {
            repack::<Command>(command, format);
        }
    });
}

#[test]
fn every_server_message_keeps_its_bytes_in_both_formats() {
    check_messages("server", |message, format| match message {
        ServerMessage::Snapshot(snapshot) => repack::<Pong>(&mut snapshot.state, format),
        ServerMessage::Bulk { bulk, .. } => repack::<Colony>(bulk, format),
        _ => {}
    });
}

#[test]
#[should_panic = "one or more whole pairs"]
fn an_empty_golden_file_fails() {
    pairs("");
}

#[test]
fn every_layout_of_every_game_is_read_and_the_newest_is_written() {
    for rules in games::ALL {
        for layout in rules.layouts() {
            let decoder = rules.decoder(layout).unwrap();
            for sample in samples(&format!("{}-{layout}", rules.info.name)) {
                let [binary, json] = sample.payloads().map(|payload| decoder.state(&payload).unwrap());
                assert!(binary.equals(&*json), "{}", sample.json);
                if layout == rules.info.layout {
                    assert_eq!(Format::ALL.map(|format| binary.pack(format)), sample.payloads());
                }
            }
        }
    }
}

#[test]
fn every_released_layout_has_a_decoder() {
    let layout_in = |file: &str| {
        let (game, layout) = file.strip_suffix(".txt")?.rsplit_once('-')?;
        Some((game.to_owned(), layout.parse::<u16>().ok()?))
    };
    let files = fs::read_dir(folder()).unwrap().map(|file| file.unwrap().file_name());
    let released: BTreeSet<_> = files.filter_map(|file| layout_in(file.to_str()?)).collect();
    let readable = games::ALL
        .iter()
        .flat_map(|rules| rules.layouts().into_iter().map(|layout| (rules.info.name.to_owned(), layout)));
    assert_eq!(released, readable.collect());
}

/// Only read, since the bytes of a board that is sent are up to the compressor.
#[test]
fn lifes_commands_keep_their_meaning() {
    for sample in samples("life-commands") {
        let [binary, json] = sample.payloads().map(|payload| payload.open::<Command>().unwrap());
        assert_eq!(binary, json);
        assert_eq!(serde_json::to_string(&binary).unwrap(), sample.json);
    }
}

#[test]
fn the_manual_names_every_kind_of_message_and_every_code() {
    let manual = include_str!("../../../docs/reference/protocol.md");
    let kinds = ClientMessage::VARIANTS.iter().chain(ServerMessage::VARIANTS).map(|kind| kind.to_string());
    let codes = Code::iter().filter(|code| !matches!(code, Code::Other(_))).map(String::from);
    let missing: Vec<_> = kinds.chain(codes).filter(|name| !manual.contains(&format!("`{name}`"))).collect();
    assert_eq!(missing, [""; 0]);
}
