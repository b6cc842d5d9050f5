//! States that other versions of a game wrote, as replays hold them.

use arcade_protocol::codec::{self, Format, Payload};
use arcade_protocol::games::pong::Pong;
use arcade_protocol::{Buttons, Game, Info, Level, OldLayout, Outcome, Rules, Seat, Seed, Setup, games};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::golden::samples;

/// A game whose layout 1 was one score, and whose layout 2 is a list of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Tally(Vec<i32>);

impl From<i32> for Tally {
    fn from(score: i32) -> Self {
        Self(vec![score])
    }
}

impl Game for Tally {
    const INFO: Info = Info { layout: 2, ..Pong::INFO };
    const OLD_LAYOUTS: &'static [OldLayout<Self>] = &[OldLayout::of::<i32, ()>(1)];

    type Command = ();
    type Secret = ();
    type Bulk = ();

    fn start(_: &Setup, _: Seed) -> (Self, ()) {
        (Self(Vec::new()), ())
    }

    fn step(&mut self, _: &[Buttons]) {}

    fn referee(&mut self, (): &mut ()) {}

    fn scores(&self) -> Vec<i32> {
        self.0.clone()
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn bot(&self, _: Seat, _: Level) -> Buttons {
        Buttons::NONE
    }

    fn is_sound(&self) -> bool {
        self.0.iter().all(|&score| score >= 0)
    }
}

#[test]
fn an_old_layout_is_read_as_todays_and_checked_and_a_newer_one_has_no_decoder() {
    let rules = Rules::of::<Tally>();
    let read = |layout, state| Some(rules.decoder(layout)?.state(&state).ok()?.tally());
    assert_eq!(read(1, codec::pack(Format::Binary, &7)), Some(vec![7]));
    assert_eq!(read(1, codec::pack(Format::Binary, &-7)), None);
    assert_eq!(read(2, codec::pack(Format::Binary, &vec![7, 8])), Some(vec![7, 8]));
    assert!(rules.decoder(3).is_none());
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
        let decoded = games::find(game).unwrap().decode(&Payload::Json(state.clone())).unwrap();
        assert_eq!(decoded.pack(Format::Json), Payload::Json(state));
    }
}
