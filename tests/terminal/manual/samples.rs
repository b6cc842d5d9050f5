//! In a sample, `…` stands for what is left out.

use std::collections::BTreeSet;

use arcade_protocol::games::{bombs, cycles, invaders, life, maze, pong, raid, rumble, shooter};
use arcade_protocol::{ClientMessage, Game};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::Page;
use crate::home::Home;
use crate::script::Script;

fn parse(sample: &str) -> Value {
    let json = sample.replace(", …", "").replace("{…}", "{}");
    serde_json::from_str(&json).unwrap_or_else(|error| panic!("{error}: {sample}"))
}

fn is_cut_short(sample: &Value) -> bool {
    sample.as_str().is_some_and(|text| text.contains('…')) || sample.get(0).is_some_and(is_cut_short)
}

fn has_all_of(real: &Value, sample: &Value) -> bool {
    match sample {
        _ if is_cut_short(sample) => !real.is_null(),
        Value::Object(fields) => {
            fields.iter().all(|(name, field)| real.get(name).is_some_and(|real| has_all_of(real, field)))
        }
        Value::Array(items) => {
            items.iter().enumerate().all(|(at, item)| real.get(at).is_some_and(|real| has_all_of(real, item)))
        }
        _ => real == sample,
    }
}

/// The sample, with what it leaves out taken from `real`.
fn filled_in(sample: &Value, real: &Value) -> Value {
    match (sample, real) {
        _ if is_cut_short(sample) => real.clone(),
        (Value::Object(fields), Value::Object(all)) => {
            let own = fields.iter().map(|(name, field)| (name.clone(), filled_in(field, &real[name])));
            all.clone().into_iter().chain(own).collect()
        }
        (Value::Array(items), _) => items.iter().map(|item| filled_in(item, &real[0])).collect(),
        _ => sample.clone(),
    }
}

/// Reads it as a `T`, and gives that back as JSON, which must still have all of the sample.
fn through<T: Serialize + DeserializeOwned>(sample: &Value, real: &Value) -> Value {
    let read = serde_json::from_value::<T>(filled_in(sample, real));
    let whole = json!(read.unwrap_or_else(|error| panic!("{error}: {sample}")));
    assert!(has_all_of(&whole, sample), "{sample} is read as {whole}");
    whole
}

/// Apart from counters for sounds.
fn field_names(value: &Value) -> BTreeSet<String> {
    match value {
        Value::Object(fields) => {
            let inner =
                fields.iter().filter(|(name, _)| *name != "counts").flat_map(|(_, it)| field_names(it));
            fields.keys().cloned().chain(inner).collect()
        }
        Value::Array(items) => items.iter().flat_map(field_names).collect(),
        _ => BTreeSet::new(),
    }
}

fn in_match(address: &str, game: &str) -> Script {
    let mut script = Script::greet(address, json!({"name": "ana"}));
    script.send(json!({"create": {"game": game}}));
    script.send(json!({"start": {"bots": true}}));
    script
}

#[test]
fn the_bot_s_conversation_goes_as_it_is_written() {
    let (home, guide) = (Home::new(), Page::read("docs/bots.md"));
    let served = home.serve("");
    let mut lines = guide.blocks("text").flat_map(str::lines).map(|line| line.split_once(' ').unwrap());
    let mut script = Script::greet(&served.address, parse(lines.next().unwrap().1)["hello"].take());
    for (arrow, message) in lines {
        let message = parse(message);
        let (kind, fields) = message.as_object().unwrap().iter().next().unwrap();
        match arrow {
            "→" => script.send(message.clone()),
            _ => drop(script.until(kind, |real| has_all_of(real, fields))),
        }
    }
    assert!(!script.heard.contains("refused"), "{}", script.heard);
    through::<ClientMessage>(&parse(guide.blocks("json").next().unwrap()), &Value::Null);
}

#[test]
fn each_game_s_sample_is_a_state_and_every_field_is_named() {
    fn check<G: Game>(address: &str, page: &Page, sample: Option<&str>) {
        let mut real = in_match(address, G::INFO.name).next("snapshot")["state"].take();
        if real["bout"].is_object() {
            let bout = parse(page.section("Rumble, Cycles and Bombs").blocks("json").next().unwrap());
            real = through::<G>(&json!({"bout": bout}), &real);
        }
        let whole = through::<G>(&sample.map_or(json!({}), parse), &real);
        let is_named =
            |name: &String| ["`", "\""].iter().any(|it| page.text.contains(&format!("{it}{name}{it}")));
        assert_eq!(Vec::from_iter(field_names(&whole).into_iter().filter(|it| !is_named(it))), [""; 0]);
    }

    let (home, page) = (Home::new(), Page::read("docs/reference/states.md"));
    let served = home.serve("");
    let (address, mut samples) = (&served.address, page.blocks("json"));
    check::<pong::Pong>(address, &page, samples.next());
    check::<maze::Maze>(address, &page, samples.next());
    check::<shooter::Shooter>(address, &page, samples.next());
    check::<invaders::Invaders>(address, &page, samples.next());
    check::<life::Life>(address, &page, None);
    through::<life::Colony>(&parse(samples.next().unwrap()), &Value::Null);
    let mut samples = samples.skip(1);
    check::<rumble::Rumble>(address, &page, samples.next());
    check::<cycles::Cycles>(address, &page, samples.next());
    check::<bombs::Bombs>(address, &page, samples.next());
    check::<raid::Raid>(address, &page, samples.next());
    assert_eq!(samples.next(), None);
}

#[test]
fn life_s_commands_and_its_output_are_as_they_are_written() {
    let page = Page::read("docs/reference/states.md").section("Life");
    let (_, table) = page.text.split_once("| Command |").unwrap();
    let commands = table.split('`').filter(|span| span.starts_with(['{', '"']));
    let board = page.blocks("json").next().unwrap();
    for command in commands.map(|span| parse(&span.replace("\"board\": …", &format!("\"board\": {board}"))))
    {
        through::<life::Command>(&command, &Value::Null);
    }

    let (home, page) = (Home::new(), Page::read("docs/reference/life.md"));
    std::fs::write(home.path().join("blinker"), "000\n111\n000").unwrap();
    let printed = home.run("life blinker --turns 1 --json").unwrap();
    assert_eq!(page.blocks("json").next(), Some(&*printed));
}
