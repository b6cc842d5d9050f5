//! Keys and the mouse, from the terminal's events to what moves.

use arcade_client::{Effect, Event, Gesture, Key, Place, Stroke};
use arcade_protocol::games::pong::{PADDLE_HALF_HEIGHT, PADDLE_SPEED};
use arcade_protocol::games::rumble::Rumble;
use arcade_protocol::{Buttons, TICK};
use ratatui::layout::Position;

use crate::arcade::{Arcade, SECOND, launch, play};
use crate::wire::Route;

/// An offline match, just past its countdown.
fn playing(game: &str, options: &str, people: u8, settings: &str) -> Arcade {
    let mut arcade = Arcade::new(1);
    arcade.add(launch(play(Place::Offline, game, options, people), settings), Route::default());
    arcade.press(0, "enter");
    arcade.run(3 * SECOND);
    arcade
}

fn stroke(arcade: &mut Arcade, letter: char, stroke: Stroke) {
    arcade.event(0, Event::Key(Key::Char(letter), stroke));
}

/// What the server has for each seat, a moment from now.
fn held(arcade: &mut Arcade) -> Vec<Buttons> {
    arcade.run(6 * TICK);
    arcade.clients[0].snapshot.as_ref().unwrap().seats.iter().map(|seat| seat.buttons).collect()
}

#[test]
fn a_lone_tap_moves_less_than_a_paddle_and_a_flood_of_repeats_stops_promptly() {
    let mut arcade = playing("pong", "", 1, "");
    for (presses, most) in [(1, 2 * PADDLE_HALF_HEIGHT), (200, 9 * PADDLE_SPEED)] {
        let before = arcade.truth(0).paddles[0].y;
        (0..presses).for_each(|_| stroke(&mut arcade, 's', Stroke::Press));
        arcade.run(SECOND / 2);
        assert!((1..=most).contains(&(arcade.truth(0).paddles[0].y - before)));
    }
}

#[test]
fn a_hold_ends_whatever_case_or_layout_its_release_comes_in_and_when_focus_is_lost() {
    let mut arcade = playing("pong", "", 1, "");
    arcade.event(0, Event::Key(Key::Enter, Stroke::Release));
    for release in [
        Event::Key(Key::Char('W'), Stroke::Release),
        Event::Key(Key::Char('ц'), Stroke::Release),
        Event::FocusLost,
    ] {
        stroke(&mut arcade, 'w', Stroke::Press);
        arcade.run(SECOND);
        assert_eq!(held(&mut arcade)[0], Buttons::UP);
        arcade.event(0, release);
        assert_eq!(held(&mut arcade)[0], Buttons::NONE);
    }
    arcade.event(0, Event::Key(Key::Ctrl('с'), Stroke::Press));
    assert_eq!(arcade.clients[0].effects.last(), Some(&Effect::Quit(Ok(()))));
}

#[test]
fn a_tap_is_a_stride_whatever_is_claimed_until_a_release_has_taken_its_time() {
    let moved = |claims: bool, releases_after: Option<u32>| {
        let mut arcade = playing("pong", "", 1, "");
        claims.then(|| arcade.claim_releases(0));
        let before = arcade.truth(0).paddles[0].y;
        stroke(&mut arcade, 's', Stroke::Press);
        if let Some(ticks) = releases_after {
            arcade.run(ticks * TICK);
            stroke(&mut arcade, 's', Stroke::Release);
        }
        arcade.run(SECOND);
        arcade.truth(0).paddles[0].y - before
    };
    let stride = moved(false, None);
    assert_eq!([moved(true, None), moved(true, Some(0))], [stride; 2]);
    assert!((1..stride).contains(&moved(true, Some(2))));
}

#[test]
fn a_ship_keeps_firing_when_it_moves_however_slowly_the_fire_key_repeats() {
    for gap in [30, 83, 100] {
        let mut arcade = playing("invaders", "", 1, "");
        for _ in 0..8 {
            stroke(&mut arcade, ' ', Stroke::Press);
            arcade.run(gap * SECOND / 1000);
        }
        stroke(&mut arcade, 'a', Stroke::Press);
        arcade.run(SECOND);
        assert_eq!(held(&mut arcade)[0], Buttons::FIRE, "{gap} ms");
    }
}

#[test]
fn no_key_that_moves_a_player_says_yes() {
    for (settings, movement, yes, shown) in [
        ("language=es", "s", Key::Char('y'), "Y sí"),
        ("language=pt keys.player1.down=j", "j", Key::Char('s'), "S sim"),
        ("keys.player1.up=y", "y", Key::Ctrl('y'), "Ctrl+Y yes"),
    ] {
        let mut arcade = playing("pong", "", 1, settings);
        arcade.press(0, "q");
        arcade.assert_shows(0, shown);
        arcade.press(0, movement);
        assert!(
            !arcade.text(0).contains(shown) && !arcade.clients[0].effects.contains(&Effect::Quit(Ok(())))
        );
        arcade.press(0, "q");
        arcade.event(0, Event::Key(yes, Stroke::Press));
        assert_eq!(arcade.clients[0].effects.last(), Some(&Effect::Quit(Ok(()))));
    }
}

#[test]
fn two_people_without_releases_steer_so_that_neither_stops_the_other() {
    let mut arcade = Arcade::new(1);
    arcade.add(launch(play(Place::Offline, "pong", "", 2), ""), Route::default());
    let start = arcade.text(0);
    assert!(start.lines().any(|row| row.contains("B  player+1") && row.contains("↑←↓→")), "{start}");
    arcade.press(0, "enter");
    arcade.press(0, "w down");
    arcade.run(SECOND);
    assert_eq!(held(&mut arcade), [Buttons::UP, Buttons::DOWN]);
    arcade.assert_shows(0, "X/. stop");
    arcade.press(0, "x");
    assert_eq!(held(&mut arcade), [Buttons::NONE, Buttons::DOWN]);
}

#[test]
fn the_mouse_leads_the_paddle_at_the_keys_speed() {
    let mut arcade = playing("pong", "", 1, "ascii=true");
    let start = arcade.court(0).paddles[0];
    arcade.event(0, Event::Mouse(Gesture::Move, Position::new(2, 4)));
    arcade.run(5 * TICK);
    assert!((1.0..=3.0).contains(&(start - arcade.court(0).paddles[0])));
    arcade.run(SECOND / 2);
    assert!((arcade.court(0).paddles[0] - 4.0).abs() <= 0.5);
}

#[test]
fn a_press_and_its_release_move_a_menu_once_and_type_one_letter() {
    let mut arcade = Arcade::new(1);
    arcade.add(launch(arcade_client::Goal::Title, ""), Route::default());
    for key in [Key::Down, Key::Down, Key::Enter, Key::Char('Ж'), Key::Char('q')] {
        arcade.event(0, Event::Key(key, Stroke::Press));
        arcade.event(0, Event::Key(key, Stroke::Release));
    }
    arcade.assert_shows(0, "│ Жq ");
}

#[test]
fn the_result_stays_while_fire_is_held_and_a_fresh_key_plays_again() {
    let mut arcade = playing("pong", "points=1", 1, "");
    for repeat in 0..600 {
        arcade.event(0, Event::Key(Key::Enter, Stroke::Press));
        arcade.run(if repeat == 0 { SECOND / 2 } else { SECOND / 30 });
    }
    arcade.assert_shows(0, " wins ");
    assert_eq!(arcade.clients[0].room.as_ref().unwrap().round, 1);
    arcade.run(SECOND);
    arcade.press(0, "enter");
    assert_eq!(arcade.clients[0].room.as_ref().unwrap().round, 2);
}

#[test]
fn releases_are_asked_for_only_while_they_steer() {
    let mut arcade = playing("pong", "", 1, "");
    arcade.claim_releases(0);
    arcade.event(0, Event::Key(Key::Enter, Stroke::Release));
    for (keys, mode) in [("", "\x1b[>15u"), ("f2", "\x1b[<u"), ("esc", "\x1b[>15u")] {
        arcade.press(0, keys);
        arcade.look(0);
        assert!(arcade.clients[0].written.contains(mode), "after {keys:?}");
    }
}

#[test]
fn any_size_works_in_mid_match_and_f_gives_the_field_the_whole_window() {
    let mut arcade = playing("pong", "", 1, "ascii=true");
    for (width, height) in [(1, 1), (0, 0), (79, 24), (300, 2), (200, 50), (80, 23), (80, 24)] {
        arcade.resize(0, width, height);
        arcade.run(TICK);
        let text = arcade.text(0);
        assert_eq!(
            (text.contains("needs 80x24"), text.contains('#')),
            (width == 79 || width == 300, width >= 80 && height >= 23)
        );
    }
    arcade.press(0, "f");
    assert!(!arcade.text(0).contains(char::is_lowercase));
}

#[test]
fn a_local_match_waits_while_the_window_is_too_small_and_q_asks_first() {
    let mut arcade = playing("pong", "", 1, "");
    arcade.resize(0, 50, 12);
    arcade.run(20 * SECOND);
    arcade.resize(0, 80, 24);
    arcade.run(SECOND + 6 * TICK);
    assert_eq!(arcade.truth(0).scores, [0, 0]);
    arcade.press(0, "q");
    arcade.assert_shows(0, "Quit in the middle of the match?");
}

#[test]
fn a_local_match_goes_straight_on_after_the_whole_process_was_stopped() {
    let mut arcade = playing("pong", "", 1, "");
    arcade.resize(0, 0, 0);
    arcade.run(2 * TICK);
    arcade.now += 75 * SECOND;
    arcade.resize(0, 80, 24);
    for _ in 0..120 {
        arcade.run(TICK);
        assert!(!arcade.text(0).contains("Waiting for the server"));
    }
    assert_eq!(arcade.truth(0).scores, [0, 0]);
}

#[test]
fn two_at_one_keyboard_each_move_their_rumble_paddle_the_way_that_their_keys_point() {
    let mut arcade = playing("rumble", "seats=2", 2, "");
    arcade.press(0, "s down");
    let rumble: Rumble = arcade.clients[0].snapshot.as_ref().unwrap().state.open().unwrap();
    // Down is anticlockwise on the left, and clockwise on the right.
    assert!(rumble.goals[0].paddle > 0 && rumble.goals[1].paddle < 0, "{:?}", rumble.goals);
}
