//! Text stays text, however it arrives.

use arcade_client::{Effect, Event, Goal, Key, Stroke};
use arcade_protocol::{Code, ServerMessage, TICK};

use crate::arcade::{Arcade, SECOND, launch, server};
use crate::wire::Route;

const TWO_LINES: &str = "see you at eight\rquick games only\r";

fn in_lobby() -> Arcade {
    let mut arcade = Arcade::new(1);
    arcade.add(launch(Goal::Visit { place: server(), people: 1 }, "name=ana"), Route::default());
    arcade
}

/// As the decoder hands on one read.
fn read(arcade: &mut Arcade, text: &str) {
    let key = |letter| Event::Key(if letter == '\r' { Key::Enter } else { Key::Char(letter) }, Stroke::Press);
    arcade.event(0, text.parse().map_or_else(|_| Event::Burst(text.into()), key));
}

fn has_quit(arcade: &Arcade) -> bool {
    arcade.clients[0].effects.contains(&Effect::Quit(Ok(())))
}

#[test]
fn an_unmarked_paste_into_chat_is_all_chat_however_it_is_cut() {
    for length in 1..=TWO_LINES.len() {
        let mut arcade = in_lobby();
        arcade.press(0, "t");
        for piece in TWO_LINES.as_bytes().chunks(length) {
            read(&mut arcade, str::from_utf8(piece).unwrap());
            arcade.run(TICK / 4);
        }
        arcade.run(SECOND);
        arcade.assert_shows(0, "ana: see you at eight");
        arcade.assert_shows(0, "ana: quick games only");
        assert!(!has_quit(&arcade));
        arcade.press(0, "q");
        assert!(has_quit(&arcade));
    }
}

#[test]
fn a_paste_past_a_limit_says_so_and_none_of_the_rest_is_run() {
    for (paste, says) in
        [("q".repeat(201) + "\rq\r", "limit of 200"), ("quit\r".repeat(500), "first 8 lines")]
    {
        let mut arcade = in_lobby();
        arcade.press(0, "t");
        read(&mut arcade, &paste);
        arcade.run(SECOND);
        arcade.assert_shows(0, says);
        assert!(!has_quit(&arcade));
    }
}

#[test]
fn a_sentence_pasted_where_there_is_no_field_runs_nothing_but_keys_typed_ahead_do() {
    let mut arcade = in_lobby();
    arcade.run(SECOND);
    let lobby = arcade.text(0);
    read(&mut arcade, "quick bots come\r");
    arcade.run(SECOND);
    assert!(!has_quit(&arcade) && arcade.text(0) == lobby);
    read(&mut arcade, "thello\r");
    arcade.wait_to_show(0, "ana: hello", 1);
}

#[test]
fn moves_that_arrive_with_the_end_of_a_chat_line_are_moves() {
    let mut arcade = Arcade::pong(1, Route::default(), "");
    arcade.run(4 * SECOND);
    let before = arcade.truth(0).paddles[0].y;
    arcade.press(0, "t");
    read(&mut arcade, "oops\rsss");
    arcade.wait_to_show(1, "ana: oops", 1);
    arcade.run(SECOND / 2);
    assert!(arcade.truth(0).paddles[0].y > before);
}

#[test]
fn letters_meant_for_a_field_that_has_gone_run_nothing() {
    let mut arcade = Arcade::new(1);
    arcade.add(launch(Goal::Title, ""), Route::default());
    arcade.paste(0, "arcade.test");
    arcade.press(0, "enter t a");
    arcade.inject(0, &ServerMessage::Goodbye(Code::Banned.into()));
    arcade.press(0, "space q u i t");
    arcade.assert_shows(0, "Enter close");
    assert!(!has_quit(&arcade));
    arcade.run(2 * SECOND);
    arcade.press(0, "enter");
    assert!(!arcade.text(0).contains("Enter close"));
}

#[test]
fn esc_that_a_multiplexer_joined_to_the_next_letter_still_cancels() {
    let mut arcade = in_lobby();
    arcade.press(0, "t o n e space t w o");
    for key in [Key::Meta('b'), Key::Char('+')] {
        arcade.event(0, Event::Key(key, Stroke::Press));
    }
    arcade.assert_shows(0, "one +two");
    arcade.run(SECOND);
    arcade.event(0, Event::Key(Key::Meta('?'), Stroke::Press));
    arcade.assert_shows(0, "Ctrl+L");
}
