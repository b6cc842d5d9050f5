//! Today's decoders take any state that is safe. The first release's end the session on one outside their
//! own tuning, so the classic games have to stay inside it.

use std::ops::RangeInclusive;

use arcade_protocol::codec::{Format, Payload};
use arcade_protocol::{Kind, Options, Rules, games};
use serde_json::{Value, json};

use crate::golden::samples;
use crate::rules::play_script;

/// What the first release accepts. `*` stands for every item, and a list counts as its length.
fn released_ranges(game: &str, state: &Value) -> Vec<(&'static str, RangeInclusive<i64>)> {
    let number = |path| numbers(state, path)[0];
    match game {
        "pong" => {
            let (slowest, fastest) = (number("serve_speed") * 3 / 4, number("serve_speed") * 8 / 5);
            vec![
                ("serve_speed", 128..=200),
                ("ball/vx", if number("ball/vx") > 0 { slowest..=fastest } else { -fastest..=-slowest }),
                ("ball/y", 192..=10048),
                ("paddles/*/y", 1024..=9216),
                ("paddles/0/x", 512..=4608),
                ("paddles/1/x", 15872..=19968),
            ]
        }
        "maze" => vec![("balls", 0..=20), ("players/*/turns", 0..=2)],
        "shooter" => vec![
            ("enemies", 0..=2 + 2 * number("fleet/ships")),
            ("fleet/ships/*/shots", 0..=2),
            ("fleet/blasts", 0..=16),
        ],
        "invaders" => vec![
            ("squads", 0..=5 - i64::from(!state["incoming"].is_null())),
            ("squads/*/aliens", 1..=10),
            ("squads/*/aliens/*/hit_points", 1..=5),
            ("reserves", 0..=6),
            ("fleet/ships/*/shots", 0..=10),
            ("fleet/blasts", 0..=16),
        ],
        "life" => {
            vec![("speed", among([1, 2, 5, 10, 20, 60], number("speed"))), ("players/*/budget", 0..=40)]
        }
        _ => vec![],
    }
}

/// The one of `allowed` that is nearest to `actual`.
fn among(allowed: [i64; 6], actual: i64) -> RangeInclusive<i64> {
    let nearest = allowed.into_iter().min_by_key(|value| value.abs_diff(actual)).unwrap();
    nearest..=nearest
}

fn numbers(value: &Value, path: &str) -> Vec<i64> {
    let (step, rest) = path.split_once('/').unwrap_or((path, ""));
    match (step, value.as_array()) {
        ("", Some(items)) => vec![items.len() as i64],
        ("", None) => vec![value.as_i64().unwrap()],
        ("*", items) => items.unwrap().iter().flat_map(|item| numbers(item, rest)).collect(),
        _ => numbers(value.pointer(&format!("/{step}")).unwrap(), rest),
    }
}

fn out_of_range(game: &str, state: &Value) -> Vec<&'static str> {
    let ranges = released_ranges(game, state).into_iter();
    let broken = ranges.filter(|(path, range)| numbers(state, path).iter().any(|n| !range.contains(n)));
    broken.map(|(path, _)| path).collect()
}

/// Every number and choice at its lowest, then every one at its highest.
fn extremes(rules: &Rules) -> [Options; 2] {
    [false, true].map(|highest| {
        let value = |kind: &Kind| match kind {
            Kind::Number { min, max, .. } => Some(if highest { max } else { min }.to_string()),
            Kind::Choice(values) => Some(values[if highest { values.len() - 1 } else { 0 }].to_string()),
            _ => None,
        };
        rules.info.options.iter().filter_map(|spec| Some((spec.name, value(&spec.kind)?))).collect()
    })
}

#[test]
fn the_classic_games_stay_within_what_the_first_release_accepts() {
    for rules in games::ALL {
        for options in extremes(rules) {
            play_script(rules, &rules.info.setup(&options).unwrap(), 1, |world| {
                let Payload::Json(state) = world.pack(Format::Json) else { unreachable!() };
                assert_eq!(out_of_range(rules.info.name, &state), [""; 0], "{state}");
            });
        }
    }
}

#[test]
fn a_state_from_another_tuning_is_decoded() {
    let retunings = [
        ("pong", "/serve_speed", json!(300)),
        ("maze", "/players/0/turns", json!(["up", "left", "up"])),
        ("shooter", "/fleet/ships/0/shots", Value::from(vec![json!({"x": 22, "y": 15}); 5])),
        ("invaders", "/squads/0/aliens/0/hit_points", json!(9)),
        ("life", "/players/0/budget", json!(90)),
    ];
    for (game, place, value) in retunings {
        let mut state: Value = serde_json::from_str(&samples(&format!("{game}-1"))[0].json).unwrap();
        *state.pointer_mut(place).unwrap() = value;
        assert_ne!(out_of_range(game, &state), [""; 0]);
        games::find(game).unwrap().decode(&Payload::Json(state)).unwrap();
    }
}
