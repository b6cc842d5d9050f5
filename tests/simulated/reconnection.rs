//! Links that break, and clients that crash.

use arcade_client::{DialError, Effect, Event, Fault, Goal, Key, Launch, Stroke};
use arcade_protocol::codec::{Format, Payload, encode};
use arcade_protocol::games::pong::Play;
use arcade_protocol::{Buttons, Phase, ServerMessage, TICK};
use arcade_server::Config;

use crate::arcade::{Arcade, Client, SECOND, launch, play, server};
use crate::wire::Route;

/// A rally has just begun, with two points played.
fn mid_match() -> Arcade {
    let mut arcade = Arcade::pong(1, Route::jittery(80), "points=21");
    while arcade.truth(0).scores.iter().sum::<u8>() < 2 || arcade.truth(0).play != Play::Rally {
        arcade.run(TICK);
    }
    arcade
}

fn quit_with(arcade: &Arcade, client: usize) -> Option<&Result<(), String>> {
    arcade.clients[client]
        .effects
        .iter()
        .find_map(|effect| if let Effect::Quit(result) = effect { Some(result) } else { None })
}

#[test]
fn a_proxy_s_own_error_is_redialled_for_someone_who_was_in_and_is_named_if_it_lasts() {
    for (status, lasts) in [(404, false), (429, false), (500, false), (502, false), (530, false), (530, true)]
    {
        let mut arcade = Arcade::pong(1, Route::ping(20), "points=21");
        let seconds = if lasts { 70 } else { 4 };
        arcade.clients[1].cut_until = arcade.now + seconds * SECOND;
        arcade.event(1, Event::Disconnected);
        while arcade.now < arcade.clients[1].cut_until && quit_with(&arcade, 1).is_none() {
            let error = DialError::Failed("wss://a.example".parse().unwrap(), Fault::of_status(status));
            arcade.event(1, Event::DialFailed(error));
            arcade.run(SECOND);
        }
        if lasts {
            assert!(matches!(quit_with(&arcade, 1), Some(Err(why)) if why.contains("HTTP 530")));
        } else {
            arcade.wait_to_show(0, "bo is back", 6);
        }
    }
}

#[test]
fn a_link_cut_for_five_seconds_keeps_the_score_and_the_seats() {
    let mut arcade = mid_match();
    let (scores, seats) = (arcade.truth(0).scores, arcade.clients[0].room.clone().unwrap().seats);
    arcade.clients[1].cut_until = arcade.now + 5 * SECOND;

    let frozen = arcade.wait_to_show(1, "Waiting for the server", 1);
    let paused = frozen + arcade.wait_to_show(0, "Waiting for bo to reconnect", 1);
    let redialled = paused + arcade.wait_to_show(1, "Reconnecting", 3);
    let back = redialled + arcade.wait_to_show(0, "bo is back", 6);
    println!("paused after {paused:?}, redialling after {redialled:?}, back after {back:?}");
    assert!(paused <= SECOND && redialled <= 3 * SECOND);
    while arcade.clients[0].room.as_ref().unwrap().phase != Phase::Playing {
        arcade.run(TICK);
    }
    assert_eq!((arcade.truth(0).scores, &arcade.clients[1].room.as_ref().unwrap().seats), (scores, &seats));

    let before = arcade.truth(0).paddles[1].y;
    arcade.press(1, "up");
    arcade.run(SECOND / 4);
    assert!(arcade.truth(0).paddles[1].y < before);
}

#[test]
fn the_server_is_blamed_for_a_silence_but_not_for_the_client_s_own_stall() {
    for is_cut in [false, true] {
        let mut arcade = mid_match();
        // It draws slow frames without reading what came meanwhile, as a busy page does.
        for _ in 0..3 {
            arcade.now += SECOND / 5;
            arcade.resize(1, 80, 24);
        }
        arcade.clients[1].cut_until = arcade.now + SECOND * is_cut.into();
        let blamed = Vec::from_iter((0..30).map(|_| {
            let text = arcade.text(1);
            arcade.run(TICK);
            text.contains("Waiting for the server")
        }));
        assert_eq!((blamed[0], blamed.contains(&true)), (false, is_cut), "{blamed:?}");
    }
}

#[test]
fn a_crashed_client_gets_its_seat_back_and_a_namesake_does_not() {
    let mut arcade = mid_match();
    arcade.kill(1);
    arcade.run(2 * SECOND);
    let again = || launch(play(server(), "pong", "points=21", 1), "name=bo");
    let namesake = arcade.add(again(), Route::ping(80));
    arcade.assert_shows(namesake, "Waiting for players");

    let token = arcade.clients[1].token;
    let bo = arcade.add_with(again(), Route::ping(80), |client| client.token = token);
    arcade.assert_shows(bo, &format!("▸B bo {}", arcade.truth(0).scores[1]));
}

#[test]
fn someone_cut_off_for_too_long_loses_a_rated_match() {
    let mut arcade = mid_match();
    arcade.clients[1].cut_until = arcade.now + 35 * SECOND;
    arcade.wait_to_show(0, "bo left the match", 34);
    arcade.wait_to_show(1, "ana wins", 10);
    arcade.assert_shows(1, "984 -16");
}

#[test]
fn someone_cut_off_for_too_long_from_another_comes_back_to_the_stands_and_takes_over_from_the_bot() {
    let mut arcade = Arcade::new(1);
    for name in ["name=ana", "name=bo"] {
        arcade.add(launch(play(server(), "maze", "seats=2", 1), name), Route::jittery(80));
    }
    arcade.run(5 * SECOND);
    arcade.clients[1].cut_until = arcade.now + 35 * SECOND;
    arcade.wait_to_show(0, "B bot", 34);
    arcade.wait_to_show(1, "take the bot's seat", 10);
    arcade.press(1, "j");
    arcade.assert_shows(0, "B bo ");
}

#[test]
fn a_big_screen_with_a_player_s_token_is_shown_the_match_again_after_a_cut_and_a_restart() {
    let mut arcade = Arcade::new(1);
    // Only a restarted server keeps its rooms.
    arcade.restart_server();
    for name in ["name=ana", "name=bo"] {
        arcade.add(launch(play(server(), "pong", "points=21", 1), name), Route::ping(20));
        arcade.run(SECOND);
    }
    let (token, watch) = (arcade.clients[0].token, launch(Goal::Watch { place: server() }, "name=ana"));
    let screen =
        arcade.add_with(Launch { role: arcade_client::Role::Screen, ..watch }, Route::ping(20), |client| {
            client.token = token
        });
    let cut: fn(&mut Arcade) = |arcade| arcade.clients[2].cut_until = arcade.now + 4 * SECOND;
    let restart: fn(&mut Arcade) = |arcade| {
        arcade.restart_server();
        arcade.run(5 * SECOND);
        (0..2).for_each(|player| arcade.press(player, "enter"));
    };
    for mishap in [cut, restart] {
        mishap(&mut arcade);
        arcade.run(10 * SECOND);
        // A screen is sent every tick, so they are compared just as the player is sent one.
        let before = arcade.clients[0].snapshot.clone();
        let is_live = (0..6).any(|_| {
            arcade.run(TICK);
            arcade.clients[0].snapshot != before
        });
        assert!(is_live, "{}", arcade.text(0));
        let [ana, shown] = [0, screen].map(|client| &arcade.clients[client]);
        let ticks = [ana, shown].map(|client| client.snapshot.as_ref().unwrap().tick);
        let room = shown.room.as_ref().unwrap();
        assert_eq!((ticks[0], ana.room.as_ref()), (ticks[1], Some(room)));
        assert_eq!((room.phase, room.members.len(), room.spectators), (Phase::Playing, 2, 0));
        assert!(quit_with(&arcade, 0).or(quit_with(&arcade, screen)).is_none());
    }
}

#[test]
fn a_frozen_spectator_resumes_live() {
    let mut arcade = Arcade::new(1);
    arcade.add(launch(play(server(), "pong", "points=21 level=hard", 0), ""), Route::ping(20));
    let spectator = arcade.add(launch(Goal::Watch { place: server() }, "ascii=true"), Route::ping(20));
    arcade.clients[spectator].frozen_until = arcade.now + 60 * SECOND;
    arcade.run(62 * SECOND);
    let ticks = [0, spectator].map(|client| arcade.clients[client].snapshot.as_ref().unwrap().tick);
    assert_eq!(ticks[0], ticks[1]);
    let (column, truth) = (arcade.court(spectator).ball.unwrap().0, arcade.truth(0).ball.x as f32 / 256.0);
    assert!((column - truth).abs() < 12.0, "{column} is far from {truth}");
}

#[test]
fn a_server_that_never_comes_back_ends_the_command_with_a_message() {
    let mut arcade = mid_match();
    arcade.clients[0].cut_until = arcade.now + 600 * SECOND;
    arcade.run(70 * SECOND);
    assert!(quit_with(&arcade, 0).unwrap().as_ref().unwrap_err().contains("connection was lost"));
}

#[test]
fn nonsense_from_a_server_ends_the_command_with_a_message() {
    let mut arcade = mid_match();
    let mut snapshot = arcade.clients[0].snapshot.clone().unwrap();
    snapshot.state = Payload::Binary(vec![0xfd; 40]);
    arcade.inject(0, &ServerMessage::Snapshot(snapshot));
    arcade.event(1, Event::Received(vec![7, 0xff, 0xff].into()));
    for client in [0, 1] {
        assert!(quit_with(&arcade, client).unwrap().as_ref().unwrap_err().contains("cannot read"));
    }
}

#[test]
fn a_password_is_asked_for_until_it_is_right_and_is_never_shown() {
    let config = Config { password: Some("sésame".into()), ..Config::default() };
    let mut arcade = Arcade::with(&config, 1);
    arcade.add(launch(Goal::Visit { place: server(), people: 1 }, ""), Route::ping(20));
    for (typed, next) in [("wrong", "That was not it"), ("sésame", "Lobby")] {
        arcade.paste(0, typed);
        assert!(!arcade.text(0).contains(typed));
        arcade.press(0, "enter");
        arcade.wait_to_show(0, next, 1);
    }
}

/// Whatever decodes must be safe to follow and to draw.
#[test]
fn a_client_survives_any_damage_to_real_messages() {
    let mut dice = arcade_protocol::Dice::new(1.into());
    let mut survived = 0;
    for seed in 0..250 {
        let mut arcade = Arcade::pong(seed, Route::ping(0), "");
        let Client { snapshot, room, .. } = &arcade.clients[0];
        let messages = [
            ServerMessage::Snapshot(snapshot.clone().unwrap()),
            ServerMessage::Room(room.clone().unwrap().into()),
        ];
        for message in messages.iter().cycle().take(8) {
            let mut bytes = encode(Format::Binary, message);
            let at = dice.roll(1..bytes.len() as i32) as usize;
            bytes.splice(
                at..=at,
                [vec![dice.bytes::<1>()[0] % 8], vec![252, 255, 255, 255, 255]][seed as usize % 2].clone(),
            );
            arcade.event(0, Event::Received(bytes.into()));
            arcade.run(TICK);
            survived += u32::from(!arcade.text(0).is_empty() && quit_with(&arcade, 0).is_none());
        }
    }
    assert!(survived > 100, "only {survived} damaged messages got past the decoder");
}

#[test]
fn the_pause_key_costs_nothing_while_the_match_waits_for_someone() {
    let mut arcade = mid_match();
    arcade.clients[1].cut_until = arcade.now + 2 * SECOND;
    arcade.wait_to_show(0, "Waiting for bo", 2);
    arcade.press(0, "p");
    arcade.wait_to_show(0, "bo is back", 3);
    assert_eq!(arcade.clients[0].room.as_ref().unwrap().hold, None);
}

#[test]
fn every_game_goes_on_after_a_cut_with_the_same_seats() {
    for rules in arcade_protocol::games::ALL {
        let (mut arcade, game) = (Arcade::new(1), rules.info.name);
        let seats = if rules.info.option("seats").is_some() { "seats=3" } else { "" };
        for name in ["name=ana", "name=bo"] {
            arcade.add(launch(play(server(), game, seats, 1), name), Route::jittery(150));
        }
        arcade.press(0, "b");
        arcade.run(4 * SECOND);
        arcade.clients[1].cut_until = arcade.now + 5 * SECOND;
        arcade.run(12 * SECOND);
        arcade.assert_shows(1, "▸B bo");

        arcade.event(1, Event::Key(Key::Left, Stroke::Press));
        let is_heard = |_| {
            arcade.run(TICK);
            arcade.clients[0].snapshot.as_ref().unwrap().seats[1].buttons == Buttons::LEFT
        };
        assert!((0..30).any(is_heard), "{game}");
    }
}

#[test]
fn keys_pressed_while_dialling_again_do_not_cost_the_seat() {
    let mut arcade = mid_match();
    arcade.clients[1].cut_until = arcade.now + 4 * SECOND;
    for _ in 0..100 {
        arcade.event(1, Event::Key(Key::Char('3'), Stroke::Press));
        arcade.run(SECOND / 15);
    }
    arcade.wait_to_show(0, "bo: Wow!", 3);
    assert_eq!(arcade.clients[0].room.as_ref().unwrap().seats[1].name.as_ref().unwrap().as_str(), "bo");
}
