//! The settings and key bindings screens, and what they change.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use arcade_client::{Cue, Effect, Event, Files, Gesture, Goal, Place, Settings};
use arcade_protocol::{Buttons, Phase};
use ratatui::layout::Position;

use crate::arcade::{Arcade, SECOND, launch, play};
use crate::wire::Route;

fn start(home: &Path, goal: Goal) -> Arcade {
    let (mut arcade, mut launch, files) =
        (Arcade::new(1), launch(goal, ""), Files::new(home.into(), home.into()));
    (launch.settings, launch.problems) = Settings::load(&files);
    launch.storage = Some(Arc::new(files));
    launch.environment.insert("COLORTERM".into(), "truecolor".into());
    arcade.add(launch, Route::default());
    arcade
}

fn pong(home: &Path) -> Arcade {
    let mut arcade = start(home, play(Place::Offline, "pong", "", 1));
    arcade.press(0, "enter");
    arcade.run(3 * SECOND);
    arcade
}

fn click(arcade: &mut Arcade, label: &str, column: u16) {
    let row = arcade.text(0).lines().position(|row| row.contains(label)).unwrap();
    arcade.event(0, Event::Mouse(Gesture::Click, Position::new(column, row as u16)));
}

#[test]
fn a_change_shows_at_once_and_cancel_undoes_it_and_apply_saves_it_with_the_comments() {
    let (home, before) = (tempfile::tempdir().unwrap(), "# mine\nvolume = 20 # quiet\n");
    let file = home.path().join("config.toml");
    fs::write(&file, before).unwrap();
    let mut arcade = start(home.path(), Goal::Title);
    arcade.press(0, "f2 down right right");
    arcade.assert_shows(0, "Idioma");
    arcade.press(0, "esc");
    arcade.assert_shows(0, "Play here");
    assert_eq!(fs::read_to_string(&file).unwrap(), before);

    arcade.press(0, "f2");
    click(&mut arcade, "Volume", 50);
    click(&mut arcade, "Apply", 22);
    assert_eq!(fs::read_to_string(&file).unwrap(), before.replace("20", "30"));
    arcade.press(0, "f2 end enter a");
    assert_eq!(fs::read_to_string(&file).unwrap(), before.replace("20", "70"));
}

#[test]
fn a_local_match_pauses_under_the_settings_and_returns_to_the_state_that_it_had() {
    let home = tempfile::tempdir().unwrap();
    let mut arcade = pong(home.path());
    let phases = ["f2", "esc", "p f2 esc"].map(|keys| {
        arcade.press(0, keys);
        arcade.run(2 * SECOND);
        arcade.clients[0].room.as_ref().unwrap().phase
    });
    assert_eq!(phases, [Phase::Paused, Phase::Playing, Phase::Paused]);
}

#[test]
fn azerty_keys_last_across_restarts_and_q_does_not_quit() {
    let home = tempfile::tempdir().unwrap();
    let mut first = start(home.path(), Goal::Title);
    first.press(0, "f2");
    first.choose(0, "Keys");
    first.press(0, "right a esc");
    let mut arcade = pong(home.path());
    arcade.assert_shows(0, "ZQSD");
    arcade.press(0, "q");
    assert_eq!(arcade.clients[0].snapshot.as_ref().unwrap().seats[0].buttons, Buttons::LEFT);
    arcade.press(0, "esc q");
    arcade.assert_shows(0, "Ctrl+C quit");
    assert!(!arcade.clients[0].effects.contains(&Effect::Quit(Ok(()))));
}

#[test]
fn a_key_that_is_taken_is_named_and_swapped() {
    let home = tempfile::tempdir().unwrap();
    let mut arcade = start(home.path(), Goal::Title);
    arcade.press(0, "f2");
    arcade.choose(0, "Keys");
    arcade.press(0, "down enter left");
    arcade.assert_shows(0, "← was \"Player 2: left\", which now has W.");
    arcade.press(0, "enter t");
    arcade.assert_shows(0, "T will no longer mean \"chat\"");
}

#[test]
fn a_broken_file_or_picture_is_reported_and_the_game_starts_and_the_file_stays() {
    let (home, broken) = (tempfile::tempdir().unwrap(), "volume = 200\nlooks.ball = \"gone.png\"\n");
    fs::write(home.path().join("config.toml"), broken).unwrap();
    let mut arcade = start(home.path(), Goal::Title);
    arcade.assert_shows(0, "line 1: volume cannot be '200'; allowed: 0-100");
    arcade.assert_shows(0, "gone.png");
    arcade.press(0, "f2 down down right a");
    arcade.assert_shows(0, "were not saved");
    assert_eq!(fs::read_to_string(home.path().join("config.toml")).unwrap(), broken);
}

#[test]
fn music_follows_the_match_and_mute_is_silence() {
    let home = tempfile::tempdir().unwrap();
    let mut arcade = pong(home.path());
    let effects = std::mem::take(&mut arcade.clients[0].effects);
    assert_eq!(effects.iter().filter(|effect| **effect == Effect::Cue(Cue::Count)).count(), 3);
    assert!(effects.iter().any(|effect| matches!(effect, Effect::Sound { volume: 70, music: Some(_) })));
    arcade.press(0, "m");
    arcade.run(10 * SECOND);
    assert_eq!(arcade.clients[0].effects, [Effect::Sound { volume: 0, music: None }]);
}

#[test]
fn with_no_audio_the_bell_rings_for_a_goal_and_not_for_a_bounce() {
    let home = tempfile::tempdir().unwrap();
    let mut arcade = pong(home.path());
    arcade.event(0, Event::NoAudio);
    let rings = (0..200).filter(|_| {
        arcade.run(SECOND / 10);
        arcade.look(0);
        arcade.clients[0].written.contains('\x07')
    });
    assert_eq!(rings.count(), usize::from(arcade.truth(0).scores.iter().sum::<u8>()));
}

#[test]
fn f1_gives_help_even_while_a_name_or_a_key_is_being_entered() {
    let home = tempfile::tempdir().unwrap();
    for keys in ["f2 enter f1", "f2 end up up up enter down enter f1"] {
        let mut arcade = start(home.path(), Goal::Title);
        arcade.press(0, keys);
        arcade.assert_shows(0, "On this screen");
    }
}

#[test]
fn a_function_key_does_not_end_the_typing_of_a_value() {
    let home = tempfile::tempdir().unwrap();
    let mut arcade = start(home.path(), Goal::Title);
    arcade.press(0, "f2 enter z o f3 f1 esc e enter a");
    assert!(fs::read_to_string(home.path().join("config.toml")).unwrap().contains("zoe\""));
}
