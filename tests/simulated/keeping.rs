//! What a player has made or played is not lost, and not miscounted, when they leave or their link does.

use std::fs;
use std::sync::Arc;

use arcade_client::{Effect, Files, Goal, Journal, Place};
use arcade_protocol::games::life::Life;
use arcade_protocol::games::pong::Pong;
use arcade_protocol::{Phase, TICK};
use tempfile::TempDir;

use crate::arcade::{Arcade, SECOND, launch, play, server};
use crate::wire::Route;

fn files(home: &TempDir) -> Files {
    Files::new(home.path().into(), home.path().into())
}

fn add(arcade: &mut Arcade, name: &str, goal: Goal) -> (usize, TempDir) {
    let (home, mut launch) = (tempfile::tempdir().unwrap(), launch(goal, &format!("name={name}")));
    launch.storage = Some(Arc::new(files(&home)));
    (arcade.add(launch, Route::ping(40)), home)
}

fn in_match(game: &str, options: &str) -> (Arcade, [TempDir; 2]) {
    let mut arcade = Arcade::new(1);
    let homes = ["ana", "bo"].map(|name| add(&mut arcade, name, play(server(), game, options, 1)).1);
    arcade.run(8 * SECOND);
    (arcade, homes)
}

/// The names in each match of the user's own list.
fn own_list(home: &TempDir) -> Vec<String> {
    let matches = Journal::read(&files(home)).unwrap().matches.into_iter();
    matches
        .map(|played| Vec::from_iter(played.what.players.iter().map(|it| it.name.as_str())).join(" "))
        .collect()
}

fn saved(home: &TempDir, folder: &str) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(home.path().join(folder)).into_iter().flatten();
    entries.map(|entry| fs::read(entry.unwrap().path()).unwrap()).collect()
}

#[test]
fn someone_who_leaves_or_quits_a_rated_match_has_it_in_their_list_with_its_replay() {
    for keys in ["esc y", "q y", "ctrl+c"] {
        let (mut arcade, homes) = in_match("pong", "points=21");
        arcade.press(1, keys);
        arcade.run(SECOND / 4);
        assert_eq!(homes.each_ref().map(own_list), [["ana bo"]; 2], "{keys}");
        assert_eq!(saved(&homes[1], "replays").len(), 1);
        assert_eq!(arcade.clients[1].effects.contains(&Effect::Quit(Ok(()))), keys != "esc y");
    }
}

#[test]
fn a_forfeit_is_marked_on_the_result_and_in_the_scores() {
    let (mut arcade, _homes) = in_match("pong", "points=21");
    arcade.press(1, "esc y");
    arcade.wait_to_show(1, "(forfeit)", 1);
    arcade.press(0, "o");
    arcade.choose(0, "Scores");
    (0..5).find(|_| arcade.text(0).contains(" (forfeit)") || (arcade.press(0, "right"), false).1);
    arcade.assert_shows(0, " (forfeit)");
}

#[test]
fn the_list_of_replays_does_not_pass_a_forfeits_score_off_as_a_result() {
    let (mut arcade, homes) = in_match("pong", "points=21");
    arcade.press(1, "esc y");
    let (_, whole) = crate::replays::played("pong", "points=1");
    for (home, is_marked) in [(&homes[0], true), (&homes[1], true), (&whole, false)] {
        let list = crate::replays::start(&mut arcade, home.path(), Goal::Replay(None), "", Route::default());
        let text = arcade.text(list);
        assert!(text.contains("Pong") && text.contains("(cut short)") == is_marked, "{text}");
    }
}

#[test]
fn someone_who_leaves_an_unrated_match_gets_it_when_it_ends_and_one_who_was_away_on_coming_back() {
    let (mut arcade, homes) = in_match("maze", "seats=2 seconds=15");
    arcade.press(1, "esc y");
    arcade.finish_match(0);
    arcade.run(SECOND);
    assert_eq!(homes.each_ref().map(own_list), [["ana bo"]; 2]);

    let (mut arcade, homes) = in_match("pong", "points=21");
    arcade.clients[1].cut_until = arcade.now + 40 * SECOND;
    arcade.run(45 * SECOND);
    assert_eq!(homes.each_ref().map(own_list), [["ana bo"]; 2]);
    assert_eq!(saved(&homes[1], "replays").len(), 1);
    arcade.restart_server();
    arcade.run(5 * SECOND);
    assert_eq!(homes.each_ref().map(own_list), [["ana bo"]; 2], "and only once");
}

#[test]
fn after_a_stall_no_point_falls_once_the_link_has_been_dead_for_a_second() {
    let pong = |arcade: &Arcade| arcade.clients[0].snapshot.as_ref().unwrap().state.open::<Pong>().unwrap();
    let mut in_danger = 0;
    for ticks in (0..200).step_by(10) {
        let mut arcade = Arcade::pong(3, Route::ping(60), "points=21");
        arcade.run(10 * SECOND);
        arcade.clients[1].cut_until = arcade.now + SECOND * 45 / 100;
        arcade.run(2 * SECOND + TICK * ticks);
        assert_eq!(arcade.clients[0].pauses, 0, "a stall alone pauses nothing");

        arcade.clients[1].cut_until = arcade.now + 20 * SECOND;
        arcade.run(SECOND + SECOND / 10);
        let (after_a_second, start) = (pong(&arcade), arcade.now);
        while arcade.clients[0].room.as_ref().unwrap().phase != Phase::Paused {
            arcade.run(TICK);
        }
        in_danger += u32::from(arcade.now - start < 2 * SECOND);
        arcade.run(SECOND);
        assert_eq!(pong(&arcade).scores, after_a_second.scores, "cut {ticks} ticks later");
        assert!(pong(&arcade).hits <= after_a_second.hits, "play goes back to where it would have paused");
    }
    assert!(in_danger > 5, "{in_danger} matches were paused by a point");
}

/// A glider on an empty board.
fn drawn(place: Place) -> (Arcade, TempDir) {
    let mut arcade = Arcade::new(1);
    arcade.restart_server();
    let start = if place == Place::Offline { "enter" } else { "" };
    let (_, home) = add(&mut arcade, "ana", play(place, "life", "density=0 seats=1", 1));
    arcade.press(0, start);
    arcade.run(4 * SECOND);
    arcade.press(0, "b space");
    arcade.run(3 * SECOND);
    assert_eq!(cells(&arcade), 5, "{}", arcade.text(0));
    (arcade, home)
}

fn cells(arcade: &Arcade) -> u32 {
    let (_, shown, _) = arcade.clients[0].app.sight().expect("is in a match");
    shown.downcast::<Life>().unwrap().colony.board().population() as u32
}

#[test]
fn a_drawn_board_is_saved_however_its_maker_leaves_it() {
    for (place, keys) in
        [(Place::Offline, "esc"), (server(), "esc"), (server(), "e y"), (Place::Offline, "ctrl+c")]
    {
        let (mut arcade, home) = drawn(place);
        arcade.press(0, keys);
        let [board] = &saved(&home, "boards")[..] else { panic!("{keys} did not save one board") };
        let text = String::from_utf8_lossy(board);
        assert!(text.contains("rule = B3/S23") && text.contains("3o"), "{text}");
        match arcade.clients[0].effects.iter().find(|it| matches!(it, Effect::LastWord(_))) {
            Some(word) => assert!(keys == "ctrl+c" && format!("{word:?}").contains("Your board is saved as")),
            None => arcade.assert_shows(0, "Your board is saved as"),
        }
    }
}

#[test]
fn someone_with_nowhere_to_save_a_board_is_asked_before_it_goes() {
    let mut arcade = Arcade::new(1);
    arcade.add(launch(play(server(), "life", "density=0 seats=1", 1), ""), Route::default());
    arcade.run(4 * SECOND);
    arcade.press(0, "space");
    arcade.run(SECOND);
    for key in ["esc", "q", "ctrl+c"] {
        arcade.press(0, key);
        arcade.assert_shows(0, "Give up this board?");
        arcade.press(0, "n");
    }
}

#[test]
fn a_drawn_board_is_still_there_after_a_restart_and_after_an_outage() {
    let (mut arcade, _home) = drawn(server());
    arcade.restart_server();
    arcade.run(10 * SECOND);
    assert_eq!(cells(&arcade), 5);
    arcade.clients[0].cut_until = arcade.now + 36 * SECOND;
    arcade.run(45 * SECOND);
    assert_eq!((cells(&arcade), arcade.clients[0].room.as_ref().unwrap().phase), (5, Phase::Playing));
}

#[test]
fn an_invite_to_a_room_that_is_gone_leads_to_the_lobby_with_a_word() {
    let mut arcade = Arcade::new(1);
    add(
        &mut arcade,
        "ana",
        Goal::Visit { place: Place::Remote("arcade.test/K7QM2X".parse().unwrap()), people: 1 },
    );
    arcade.run(SECOND / 2);
    arcade.assert_shows(0, "Lobby");
    arcade.assert_shows(0, "There is no room K7QM2X");
}
