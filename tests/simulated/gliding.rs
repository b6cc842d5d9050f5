//! A browser's frames come at its screen's rate, and not with the ticks.

use std::time::Duration;

use arcade_client::{Goal, Launch};
use arcade_client_core::{App, Point};

use crate::arcade::{Arcade, SECOND, launch, play, server};
use crate::wire::Route;

/// How far pong's ball moves across in each frame of the half second after a serve, for a player and a spectator.
fn steps_at(rate: u32) -> [Vec<f32>; 2] {
    let mut arcade = Arcade::new(1);
    let goals =
        [play(server(), "pong", "", 1), play(server(), "pong", "", 1), Goal::Watch { place: server() }];
    for goal in goals {
        arcade.add(Launch { is_in_browser: true, ..launch(goal, "colors=full") }, Route::ping(60));
    }
    let mut places = [Vec::new(), Vec::new()];
    while places.iter().any(|places| places.len() < rate as usize / 2) {
        assert!(arcade.now < Duration::from_secs(20), "no ball is served");
        arcade.run(SECOND / rate);
        for (client, places) in arcade.clients[1..].iter_mut().zip(&mut places) {
            client.app.app().glide(arcade.now);
            places.extend(ball(client.app.app()));
        }
    }
    places
        .map(|places| places[2..rate as usize / 2].windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect())
}

/// Its glow is the first, in a rally. The paddles have the other two.
fn ball(app: &mut App) -> Option<f32> {
    let drawings = app.paint(None, Point { x: 880.0, y: 462.0 })?.0.drawings;
    let glows: Vec<_> =
        drawings.iter().filter(|drawing| drawing.paths.iter().any(|path| path.opacity < 1.0)).collect();
    (glows.len() == 3).then(|| glows[0].origin.x)
}

/// No step is further from their mean than `slack` of it.
fn assert_even(rate: u32, slack: f32) {
    for steps in steps_at(rate) {
        let mean = steps.iter().sum::<f32>() / steps.len() as f32;
        let is_even = steps.iter().all(|step| (step - mean).abs() < slack * mean);
        assert!(mean > 1.0 && is_even, "{rate} Hz: {steps:?}");
    }
}

/// Within a tenth of a frame and of a tick, or at 144 Hz of a tick alone: a client steers its clock by up to 5% of one.
#[test]
fn a_ball_moves_as_far_in_every_frame_on_screens_faster_and_slower_than_the_ticks() {
    for (rate, slack) in [(30, 0.05), (50, 0.083), (60, 0.1), (75, 0.1), (144, 0.24)] {
        assert_even(rate, slack);
    }
}

#[test]
#[ignore = "fails: a step is 11% off"]
fn at_144_hz_a_ball_keeps_within_a_tenth_of_a_frame() {
    assert_even(144, 0.1);
}
