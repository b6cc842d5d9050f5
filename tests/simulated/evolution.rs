//! A client on a server from a later release.

use std::collections::BTreeSet;

use arcade_client::{Event, Key, Stroke};
use arcade_protocol::games::pong::{PIXEL, Play, Pong};
use arcade_protocol::{Buttons, Game, Info, Level, Outcome, Rules, Seat, Seed, Setup, TICK};
use arcade_server::Config;
use serde::{Deserialize, Serialize};

use crate::arcade::{Arcade, SECOND, launch, play, server};
use crate::wire::Route;

/// Pong with a faster serve than today's rules know, and with up and down swapped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
struct Retuned<const LAYOUT: u16>(Pong);

impl<const LAYOUT: u16> Game for Retuned<LAYOUT> {
    const INFO: Info = Info { rules: Pong::INFO.rules + 1, layout: LAYOUT, ..Pong::INFO };

    type Command = <Pong as Game>::Command;
    type Secret = <Pong as Game>::Secret;
    type Bulk = <Pong as Game>::Bulk;

    fn start(setup: &Setup, seed: Seed) -> (Self, Self::Secret) {
        let (mut pong, secret) = Pong::start(setup, seed);
        (pong.serve_speed, pong.ball.vx) = (300, 300 * pong.ball.vx.signum());
        (Self(pong), secret)
    }

    fn step(&mut self, inputs: &[Buttons]) {
        self.0.step(&Vec::from_iter(inputs.iter().map(|held| Buttons::towards(held.dx(), -held.dy()))));
    }

    fn referee(&mut self, secret: &mut Self::Secret) {
        self.0.referee(secret);
    }

    fn scores(&self) -> Vec<i32> {
        self.0.scores()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn bot(&self, _: Seat, _: Level) -> Buttons {
        Buttons::NONE
    }

    fn is_sound(&self) -> bool {
        true
    }
}

fn join(games: &'static [Rules]) -> Arcade {
    let config = Config { games: Some(games), ..Config::default() };
    let mut arcade = Arcade::with(&config, 1);
    arcade.add(launch(play(server(), "pong", "points=2", 1), "name=ana ascii=true"), Route::ping(100));
    arcade
}

#[test]
fn under_newer_rules_the_screen_shows_only_what_the_server_did() {
    static GAMES: [Rules; 1] = [Rules::of::<Retuned<1>>()];
    let mut arcade = join(&GAMES);
    arcade.press(0, "b");
    while arcade.truth(0).play != Play::Rally {
        arcade.run(TICK);
    }
    assert!(arcade.truth(0).ball.vx.abs() > PIXEL);

    // Today's rules would take the paddle up, at once.
    let before = arcade.court(0).paddles[0];
    arcade.event(0, Event::Key(Key::Up, Stroke::Press));
    let courts: Vec<_> = (0..20).map(|_| (arcade.run(TICK), arcade.court(0)).1).collect();
    assert!(courts.iter().map(|court| court.paddles[0]).is_sorted(), "{courts:?}");
    assert!(courts[3].paddles[0] == before && courts[19].paddles[0] > before, "{courts:?}");
    let columns: BTreeSet<_> = courts.iter().map(|court| court.ball.unwrap().0 as u32).collect();
    assert!(columns.len() >= 15, "with no steps between snapshots, every tick has to be sent: {columns:?}");

    arcade.finish_match(0);
    arcade.run(SECOND);
    arcade.assert_shows(0, "Result saved");
}

#[test]
fn a_newer_layout_is_not_played_at_all() {
    static GAMES: [Rules; 1] = [Rules::of::<Retuned<2>>()];
    let mut arcade = join(&GAMES);
    arcade.assert_shows(0, "Update arcade to play this");
    arcade.assert_shows(0, "Lobby");
    assert!(arcade.clients[0].room.as_ref().unwrap().seats.iter().all(|seat| seat.member.is_none()));
}
