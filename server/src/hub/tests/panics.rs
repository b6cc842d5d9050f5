//! A bug in a game's code, wherever the hub runs it.

use arcade_protocol::{Contest, Game, Info, Kind, Level, OptionSpec, Outcome, Rules, Seed, Setup};
use serde::{Deserialize, Serialize};

use super::*;

/// Panics in the part that its `bug` option names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Buggy {
    bug: String,
    ticks: u32,
}

static GAMES: [Rules; 2] = [Rules::of::<Pong>(), Rules::of::<Buggy>()];

fn trip(bug: &str, part: &str) {
    assert_ne!(bug, part);
}

impl Buggy {
    fn trip_later(&self, part: &str) {
        trip(if self.ticks > 0 { &self.bug } else { "" }, part);
    }
}

impl Game for Buggy {
    const INFO: Info = Info {
        name: "buggy",
        rules: 1,
        layout: 1,
        seats: 1..=1,
        options: &[OptionSpec {
            name: "bug",
            default: "",
            kind: Kind::Text {
                allowed: "",
                examples: &[],
                tidy: |bug| (trip(bug, "options"), Some(bug.into())).1,
            },
        }],
        contest: |options| (trip(options.get("bug").unwrap(), "contest"), Contest::Together).1,
        rated: false,
    };

    type Command = ();
    type Secret = ();
    type Bulk = ();

    fn start(setup: &Setup, _: Seed) -> (Self, ()) {
        trip(setup.text("bug"), "start");
        (Self { bug: setup.text("bug").into(), ticks: 0 }, ())
    }

    fn step(&mut self, _: &[Buttons]) {
        self.trip_later("step");
        self.ticks += 1;
    }

    fn referee(&mut self, (): &mut ()) {}

    fn scores(&self) -> Vec<i32> {
        self.trip_later("scores");
        vec![0]
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn bot(&self, _: Seat, _: Level) -> Buttons {
        Buttons::NONE
    }

    fn is_sound(&self) -> bool {
        true
    }
}

#[test]
fn a_panic_ends_one_room_while_others_are_played_and_listed_and_its_people_play_on_elsewhere() {
    for bug in ["options", "contest", "start", "step", "scores"] {
        let mut arcade = Arcade::with_games(&Config::default(), &GAMES, 1);
        let ([ana, _], lobby) = (arcade.duel(), arcade.enter("cy", Leave));
        let (victim, before) =
            (arcade.greet(Format::Json, HOME, Hello::new("di")), arcade.snapshot(ana).tick);
        arcade.send(victim, find("buggy", &format!("bug={bug}")));
        for _ in 0..240 {
            arcade.pass(TICK);
            assert_eq!(arcade.hub.inside.rooms.summaries()[0].game, "pong");
        }
        let told = newest!(arcade, victim, ServerMessage::Notice(why) | ServerMessage::Refused(why) => why.to_string());
        assert_eq!(
            (told.as_deref(), arcade.room(victim), arcade.list(lobby).len()),
            (Some("room-failed"), None, 1),
            "{bug}"
        );
        assert!(
            arcade.snapshot(ana).tick - before >= 234 && arcade.hub.out.metrics.panics.get() == 1,
            "{bug}"
        );
        arcade.ask(victim, find("pong", "")).unwrap();
    }
}
