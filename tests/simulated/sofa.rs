//! A big screen, and the pads in front of it.

use arcade_client::{Goal, Launch, Place, Role};
use arcade_protocol::evening::Award;
use arcade_protocol::games::pong::Pong;
use arcade_protocol::games::rumble::{Rumble, Vector};
use arcade_protocol::{Buttons, Level, Seat, ServerMessage, TICK, World};

use crate::arcade::{Arcade, SECOND, launch, play, server};
use crate::knocks::{hosting, invite};
use crate::wire::Route;

fn add_screen(arcade: &mut Arcade, route: Route) -> usize {
    arcade.add(Launch { role: Role::Screen, ..launch(Goal::Watch { place: server() }, "") }, route)
}

fn add_pad(arcade: &mut Arcade, name: &str, goal: Goal) -> usize {
    let launch = Launch { role: Role::Pad, is_in_browser: true, ..launch(goal, &format!("name={name}")) };
    arcade.add(launch, Route::ping(10))
}

/// How many ticks the picture is behind the server, at most and at least, over a second.
fn lag(arcade: &mut Arcade, screen: usize) -> (i64, i64) {
    let lags = Vec::from_iter((0..60).map(|_| {
        arcade.run(TICK);
        let client = &arcade.clients[screen];
        client.snapshot.as_ref().unwrap().tick - client.app.sight().unwrap().0
    }));
    (*lags.iter().min().unwrap(), *lags.iter().max().unwrap())
}

#[test]
fn it_shows_the_present_until_the_link_stutters_and_again_once_that_is_over() {
    let mut arcade = Arcade::pong(1, Route::ping(20), "points=21");
    let screen = add_screen(&mut arcade, Route { jitter_ms: 5, ..Route::ping(10) });
    let stutter = |arcade: &mut Arcade| {
        arcade.clients[screen].cut_until = arcade.now + SECOND / 8;
        arcade.run(SECOND);
    };
    arcade.run(4 * SECOND);
    stutter(&mut arcade);
    assert!(lag(&mut arcade, screen).1 <= 1);
    (0..3).for_each(|_| stutter(&mut arcade));
    arcade.run(2 * SECOND);
    assert!(lag(&mut arcade, screen).0 >= 6);
    arcade.run(8 * SECOND);
    assert!(lag(&mut arcade, screen).1 <= 1);
}

#[test]
fn with_no_code_it_finds_the_first_match_and_outlasts_any_outage() {
    let mut arcade = Arcade::new(1);
    let screen = add_screen(&mut arcade, Route::ping(10));
    arcade.assert_shows(screen, "Waiting for a game");
    for name in ["ana", "bo"] {
        add_pad(&mut arcade, name, play(server(), "pong", "points=21", 1));
    }
    arcade.wait_to_show(screen, "A ana 0", 3);
    (0..3).for_each(|client| arcade.clients[client].cut_until = arcade.now + 1000 * SECOND);
    arcade.run(1003 * SECOND);
    arcade.assert_shows(screen, "Waiting for a game");
    add_pad(&mut arcade, "cy", play(server(), "bombs", "", 1));
    arcade.wait_to_show(screen, "Bombs · room", 3);
}

#[test]
fn the_host_s_terminal_turns_into_one_on_a_key_hides_its_code_and_names_a_phone_that_drops() {
    let mut arcade = hosting(Goal::Cup { place: Place::Host, rounds: 3, people: 1 });
    let place = invite(&mut arcade, 0);
    let code = arcade.clients[0].room.as_ref().unwrap().code.to_string();
    arcade.press(0, "f4");
    let [ana, bo] =
        ["ana", "bo"].map(|name| add_pad(&mut arcade, name, Goal::Visit { place: place.clone(), people: 1 }));
    arcade.assert_shows(0, "led by ana");
    arcade.press(0, "z");
    assert!(!arcade.text(0).contains(&code));
    arcade.press(0, "z");
    arcade.press(ana, "enter");
    arcade.wait_to_show(0, "vote for a game", 1);
    arcade.assert_shows(0, "Scan to play");
    arcade.clients[bo].cut_until = arcade.now + 5 * SECOND;
    arcade.wait_to_show(0, "Seat kept for bo", 4);
    arcade.wait_to_show(0, "B bo 0", 40);
    assert!(!arcade.text(0).contains("Seat kept"));
    arcade.press(0, "f4");
    let room = arcade.clients[0].room.as_ref().unwrap();
    assert_eq!((room.screens, room.members.last().unwrap().name.as_str()), (0, "hana"));
}

#[test]
fn long_awards_go_on_in_the_rows_that_the_smallest_window_has_to_spare() {
    let mut arcade = hosting(Goal::Cup { place: Place::Host, rounds: 3, people: 1 });
    let place = invite(&mut arcade, 0);
    arcade.press(0, "f4");
    let pads = ["ana", "bo", "cy", "dan", "eve"]
        .map(|name| add_pad(&mut arcade, name, Goal::Visit { place: place.clone(), people: 1 }));
    arcade.press(pads[0], "enter");
    arcade.wait_to_show(0, "the cup!", 600);
    let mut room = arcade.clients[0].room.clone().unwrap();
    for row in &mut room.cup.as_mut().unwrap().table {
        row.award = Some(Award { code: "best-round".into(), count: 2, game: Some("maze".into()) });
    }
    arcade.inject(0, &ServerMessage::Room(room.into()));
    let text = arcade.text(0);
    assert!(text.contains("Scan to play") && text.contains("another cup"), "{text}");
    assert_eq!(["Finest hour", "dodger"].map(|words| text.matches(words).count()), [5, 4], "{text}");
}

#[test]
fn a_push_moves_each_paddle_of_rumble_the_way_that_it_points_on_the_big_screen() {
    for seats in 3..=6 {
        let mut arcade = Arcade::new(1);
        for pad in 0..seats {
            add_pad(&mut arcade, &format!("p{pad}"), play(server(), "rumble", &format!("seats={seats}"), 1));
            arcade.claim_releases(pad);
        }
        arcade.run(3 * SECOND);
        // As on a big screen, which has the arena unturned.
        let places = |arcade: &Arcade| {
            let rumble: Rumble = arcade.clients[0].snapshot.as_ref().unwrap().state.open().unwrap();
            let place =
                |seat: Seat| Vector::polar(rumble.bearing(seat) + rumble.goals[seat.index()].paddle, 1000);
            Vec::from_iter(Seat::all(seats).map(place))
        };
        let mut moves = vec![0; seats];
        for push in [Buttons::LEFT, Buttons::RIGHT, Buttons::UP, Buttons::DOWN] {
            let before = places(&arcade);
            for (from, to) in [(Buttons::NONE, push), (push, Buttons::NONE)] {
                (0..seats).for_each(|pad| arcade.hold(pad, from, to));
                arcade.run(4 * TICK);
            }
            for (seat, (after, before)) in places(&arcade).into_iter().zip(before).enumerate() {
                let along = (after.x - before.x) * push.dx() + (after.y - before.y) * push.dy();
                assert!(after == before || along > 0, "seat {seat} of {seats}, {push:?}");
                moves[seat] += usize::from(along > 0);
            }
        }
        assert!(moves.iter().all(|&count| count >= 2), "{moves:?}");
    }
}

#[test]
fn a_pad_feels_each_goal_and_its_own_returns_but_not_its_rival_s() {
    let mut arcade = Arcade::new(1);
    let pads = ["ana", "bo"].map(|name| add_pad(&mut arcade, name, play(server(), "pong", "points=5", 1)));
    let (mut felt, mut dealt) = ([0, 0], [0, 0]);
    let pong = |arcade: &Arcade| arcade.clients[0].snapshot.as_ref().unwrap().state.open::<Pong>().unwrap();
    let (mut before, mut held) = (pong(&arcade), Buttons::NONE);
    arcade.claim_releases(1);
    while arcade.clients[0].room.as_ref().unwrap().phase.is_live() {
        // Only bo plays, who is served first.
        let wanted = before.bot_buttons(Seat(1), Level::Hard);
        arcade.hold(1, std::mem::replace(&mut held, wanted), wanted);
        arcade.run(TICK);
        let now = pong(&arcade);
        for pad in pads {
            felt[pad] += u16::from(arcade.clients[pad].app.app().take_hit());
            dealt[pad] += u16::from(now.scores != before.scores);
            dealt[pad] += u16::from(now.hits > before.hits && now.receiver().index() != pad);
        }
        before = now;
    }
    assert!(felt == dealt && felt[0] != felt[1], "{felt:?} {dealt:?}");
}

#[test]
fn with_a_code_it_waits_for_that_room_and_shows_no_other() {
    let mut arcade = Arcade::pong(1, Route::ping(20), "points=21");
    let place = Place::Remote("arcade.test/K7QM2X".parse().unwrap());
    let screen =
        arcade.add(Launch { role: Role::Screen, ..launch(Goal::Watch { place }, "") }, Route::ping(10));
    arcade.run(10 * SECOND);
    arcade.assert_shows(screen, "Waiting for a game");
}
