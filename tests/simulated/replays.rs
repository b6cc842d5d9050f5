//! Saving matches and watching them again.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arcade_client::{Effect, Event, Files, Goal, Key, Place, Stroke};
use arcade_protocol::replay::Replay;
use tempfile::TempDir;

use crate::arcade::{Arcade, SECOND, launch, play, server};
use crate::wire::Route;

pub(crate) fn start(arcade: &mut Arcade, home: &Path, goal: Goal, settings: &str, route: Route) -> usize {
    let mut launch = launch(goal, settings);
    launch.storage = Some(Arc::new(Files::new(home.into(), home.into())));
    arcade.add(launch, route)
}

pub(crate) fn saved(home: &Path) -> Vec<PathBuf> {
    fs::read_dir(home.join("replays")).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

/// A networked match against bots, played to its end.
pub(crate) fn played(game: &str, options: &str) -> (Arcade, TempDir) {
    let (mut arcade, home) = (Arcade::new(1), tempfile::tempdir().unwrap());
    start(
        &mut arcade,
        home.path(),
        play(server(), game, options, 1),
        "name=../a ascii=true",
        Route::jittery(150),
    );
    arcade.press(0, "b");
    arcade.finish_match(0);
    arcade.run(SECOND);
    (arcade, home)
}

#[test]
fn a_replay_ends_on_the_live_match_s_last_state() {
    for (game, options) in [("pong", "points=3"), ("maze", "seconds=15"), ("life", "mode=duel seconds=15")] {
        let (arcade, home) = played(game, options);
        let mut replay = Replay::read(&fs::read(&saved(home.path())[0]).unwrap()).unwrap();
        let (live, last) = (arcade.clients[0].snapshot.as_ref().unwrap(), replay.frames() - 1);
        assert_eq!(replay.frame(last).unwrap().state, live.state, "{game}");
        assert_eq!(replay.frames() as i64, live.tick - live.runs_from.unwrap() + 1, "{game}");
    }
}

#[test]
fn r_replays_the_last_point_and_k_keeps_the_match() {
    let (mut arcade, home) = played("pong", "points=3");
    let [left, right] = arcade.truth(0).scores;
    arcade.press(0, "r");
    assert!(!arcade.text(0).contains(&format!("a {left}  B bot {right}")));
    arcade.wait_to_show(0, &format!("a {left}  B bot {right}"), 20);
    arcade.press(0, "esc k");
    assert!(
        matches!(&saved(home.path())[..], [path] if path.to_string_lossy().ends_with("_pong.kept.replay"))
    );
}

#[test]
fn the_player_pauses_steps_seeks_and_changes_speed() {
    let (mut arcade, home) = played("pong", "points=5");
    let viewer = start(&mut arcade, home.path(), Goal::Replay(None), "ascii=true", Route::default());
    let [left, right] = arcade.truth(0).scores;
    arcade.assert_shows(viewer, &format!("../a {left}, bot {right}"));
    arcade.press(viewer, "enter space home right");
    arcade.run(2 * SECOND);
    arcade.assert_shows(viewer, "0:05 /");
    arcade.press(viewer, ",");
    arcade.assert_shows(viewer, "0:04 /");
    arcade.press(viewer, "home up up space");
    arcade.run(2 * SECOND);
    arcade.assert_shows(viewer, "0:08 /");
}

#[test]
fn a_cut_off_replay_plays_and_anything_else_is_named() {
    let (mut arcade, home) = played("pong", "points=5");
    let (whole, path) = (fs::read(&saved(home.path())[0]).unwrap(), home.path().join("cut"));
    let mut open = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        let viewer = start(&mut arcade, home.path(), Goal::Replay(Some(path.clone())), "", Route::default());
        match arcade.clients[viewer].effects.pop() {
            Some(Effect::Quit(Err(why))) => why,
            _ => arcade.text(viewer),
        }
    };
    assert!(open(&whole[..whole.len() / 2]).contains("B bot 0"));
    assert!(open(&whole[..20]).contains("cut is cut off or damaged"));
    let mut newer = whole.clone();
    newer[whole.windows(10).position(|text| text == br#""layout":1"#).unwrap() + 9] = b'2';
    assert!(open(&newer).contains("cut is a match of Pong from a newer arcade"));
    assert!(open(b"hello").contains("cut is not an arcade replay"));
}

#[test]
fn play_goes_on_when_replays_cannot_be_saved() {
    let (mut arcade, home) = (Arcade::new(1), tempfile::tempdir().unwrap());
    fs::write(home.path().join("replays"), "in the way").unwrap();
    start(&mut arcade, home.path(), play(Place::Offline, "pong", "points=1", 1), "", Route::default());
    arcade.press(0, "enter");
    arcade.assert_shows(0, "The replay could not be saved");
    arcade.finish_match(0);
    arcade.assert_shows(0, " wins ");
}

#[test]
fn a_replay_names_whoever_took_a_bot_s_seat_in_the_countdown() {
    let (mut arcade, home) = (Arcade::new(1), tempfile::tempdir().unwrap());
    start(&mut arcade, home.path(), play(server(), "pong", "points=1", 1), "name=ana", Route::ping(20));
    arcade.press(0, "b");
    let bo = start(&mut arcade, home.path(), Goal::Watch { place: server() }, "name=bo", Route::ping(20));
    arcade.press(bo, "j");
    arcade.finish_match(0);
    let names = |path| Replay::read(&fs::read(path).unwrap()).unwrap().header().names.clone();
    let both = vec![Some("ana".parse().unwrap()), Some("bo".parse().unwrap())];
    assert_eq!(saved(home.path()).into_iter().map(names).collect::<Vec<_>>(), [both.clone(), both]);
}

#[test]
fn a_client_that_is_stopped_in_mid_match_has_saved_all_that_it_saw() {
    let (mut arcade, home) = (Arcade::new(1), tempfile::tempdir().unwrap());
    start(&mut arcade, home.path(), play(server(), "pong", "", 1), "", Route::default());
    arcade.press(0, "b");
    arcade.run(5 * SECOND);
    let last_seen = arcade.clients[0].snapshot.clone().unwrap().state;
    drop(arcade);
    let mut replay = Replay::read(&fs::read(&saved(home.path())[0]).unwrap()).unwrap();
    assert_eq!(replay.frame(replay.frames() - 1).unwrap().state, last_seen);
}

#[test]
fn k_marks_a_listed_replay_even_when_its_repeat_comes_in_the_same_read() {
    let (mut arcade, home) = played("pong", "points=1");
    let viewer = start(&mut arcade, home.path(), Goal::Replay(None), "", Route::default());
    let is_kept = || saved(home.path())[0].to_string_lossy().ends_with(".kept.replay");
    arcade.clients[viewer].app.handle(arcade.now, Event::Key(Key::Char('k'), Stroke::Press));
    arcade.press(viewer, "k");
    assert!(is_kept() && !arcade.text(viewer).contains("could not be saved"));
    arcade.press(viewer, "k");
    assert!(!is_kept());
}

#[test]
fn the_players_keys_are_text_while_a_life_board_is_being_saved() {
    let (mut arcade, home) = played("life", "mode=duel seconds=15");
    let goal = Goal::Replay(saved(home.path()).pop());
    let viewer = start(&mut arcade, home.path(), goal, "", Route::default());
    arcade.event(viewer, Event::Key(Key::Ctrl('s'), Stroke::Press));
    arcade.paste(viewer, &format!("{}/", home.path().display()));
    arcade.press(viewer, "p - 1 r l e left left left . home end enter");
    assert!(home.path().join("p-1.rle").exists(), "{}", arcade.text(viewer));
}
