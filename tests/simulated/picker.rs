//! Choosing a game.

use std::fs;

use arcade_client::Goal;
use arcade_protocol::Phase;

use crate::arcade::{Arcade, SECOND};
use crate::replays::start;
use crate::wire::Route;

fn open(home: &tempfile::TempDir) -> Arcade {
    let mut arcade = Arcade::new(1);
    start(&mut arcade, home.path(), Goal::Title, "", Route::default());
    arcade.press(0, "enter");
    arcade
}

#[test]
fn a_game_has_a_moving_preview_and_starts_offline_on_one_enter() {
    let mut arcade = open(&tempfile::tempdir().unwrap());
    arcade.go_to(0, "Cycles");
    ["2-6", "Leave a wall, and hit none"].into_iter().for_each(|text| arcade.assert_shows(0, text));
    let before = arcade.look(0).contents_formatted();
    arcade.run(SECOND);
    assert_ne!(arcade.look(0).contents_formatted(), before);
    arcade.press(0, "enter");
    let room = arcade.clients[0].room.as_ref().unwrap();
    assert_eq!((room.game.as_str(), room.phase), ("cycles", Phase::Countdown));
}

#[test]
fn three_teams_bring_the_seats_that_they_need_and_a_twist_is_explained_and_then_named() {
    let mut arcade = open(&tempfile::tempdir().unwrap());
    arcade.press(0, "right right right");
    arcade.assert_shows(0, "Every ball at once");
    arcade.press(0, "down right right enter");
    let room = arcade.clients[0].room.as_ref().unwrap();
    assert_eq!(Vec::from_iter(room.seats.iter().flat_map(|seat| seat.team)), [0, 0, 1, 1, 2, 2]);
    arcade.assert_shows(0, "Swarm: Every ball at once");
}

#[test]
fn a_cup_is_played_here_against_bots_with_one_key_to_skip_and_one_for_the_next_cup() {
    let mut arcade = open(&tempfile::tempdir().unwrap());
    arcade.go_to(0, "Cup");
    arcade.press(0, "right left left enter enter");
    let mut seen = Vec::new();
    while !arcade.text(0).contains("another cup") {
        assert!(arcade.now < 600 * SECOND, "{}", arcade.text(0));
        let text = arcade.text(0);
        seen.extend(
            ["N skip", "The deciding moment", "Score", "vote opens"]
                .into_iter()
                .filter(|it| text.contains(it)),
        );
        arcade.press(0, if text.contains("N skip") && !text.contains("deciding") { "n" } else { "" });
        arcade.run(SECOND / 2);
    }
    seen.dedup();
    assert!(seen.ends_with(&["The deciding moment", "Score"]) && seen.contains(&"vote opens"), "{seen:?}");
    assert!(seen.contains(&"N skip") && arcade.text(0).contains("bot-4"));
    arcade.run(SECOND);
    arcade.press(0, "enter");
    arcade.assert_shows(0, "Round 1 of 3");
}

#[test]
fn options_that_make_no_difference_are_hidden() {
    let mut arcade = open(&tempfile::tempdir().unwrap());
    arcade.go_to(0, "Pong");
    arcade.assert_shows(0, "Bot level");
    arcade.press(0, "right end right esc");
    assert!(!arcade.text(0).contains("Bot level"), "two people leave pong no seat for a bot");
    arcade.go_to(0, "Life");
    assert!(!arcade.text(0).contains("Seconds"));
    arcade.press(0, "right right");
    arcade.assert_shows(0, "Seconds");
}

#[test]
fn each_game_remembers_its_own_options_and_a_spoilt_file_is_passed_over() {
    let home = tempfile::tempdir().unwrap();
    open(&home).press(0, "down down down down right right right esc down up enter");
    let file = home.path().join("games.json");
    let kept = fs::read_to_string(&file).unwrap();
    assert_eq!(
        kept.split_whitespace().collect::<String>(),
        r#"{"version":1,"games":{"pong":{"points":"9"}}}"#
    );
    for (text, points) in [(kept.clone(), "9"), (kept.replace('9', "99"), "7"), (kept[..20].to_owned(), "7")]
    {
        fs::write(&file, text).unwrap();
        let mut arcade = open(&home);
        arcade.go_to(0, "Pong");
        arcade.press(0, "enter");
        assert_eq!(arcade.clients[0].room.as_ref().unwrap().options.get("points"), Some(points));
    }
}
