//! A cup, as the people in it see it.

use std::time::Duration;

use arcade_client::{Files, Goal, Journal};
use arcade_protocol::evening::{Candidate, CupStage, CupStanding, CupView};
use arcade_protocol::{Buttons, Level, Phase, Seat, ServerMessage, TICK};
use data_encoding::BASE64;

use crate::arcade::{Arcade, SECOND, launch, server};
use crate::replays::start;
use crate::wire::Route;

const NAMES: [&str; 5] = ["ana", "bo", "cy", "dan", "eve"];

fn cup(arcade: &Arcade) -> &CupView {
    arcade.clients[0].room.as_ref().unwrap().cup.as_ref().unwrap()
}

/// Ana makes a room and the others come into it.
fn gather(arcade: &mut Arcade, names: &[&str]) {
    for name in names {
        let client = arcade.add(
            launch(Goal::Visit { place: server(), people: 1 }, &format!("name={name}")),
            Route::ping(60),
        );
        arcade.run(SECOND);
        arcade.press(client, if client == 0 { "c enter" } else { "enter" });
    }
}

fn until(arcade: &mut Arcade, stage: CupStage) {
    let limit = arcade.now + 900 * SECOND;
    while cup(arcade).stage != stage {
        assert!(arcade.now < limit, "the cup never comes to {stage:?}");
        arcade.run(SECOND / 4);
    }
    arcade.run(SECOND / 4);
}

/// Presses what a bot would on seeing this screen. Says whether they are in a match.
fn play_like_a_bot(arcade: &mut Arcade, client: usize, held: &mut Buttons) -> bool {
    let room = arcade.clients[client].room.as_ref().unwrap();
    let is_own = |seat: &Seat| {
        room.seats[seat.index()].name.as_ref().is_some_and(|name| name.as_str() == NAMES[client])
    };
    let seat = Seat::all(room.seats.len()).find(is_own).filter(|_| room.phase == Phase::Playing);
    let sight = seat.zip(arcade.clients[client].app.sight());
    let wanted =
        sight.map_or(Buttons::default(), |(seat, (_, shown, _))| shown.bot_buttons(seat, Level::Normal));
    arcade.hold(client, std::mem::replace(held, wanted), wanted);
    seat.is_some()
}

/// Countdowns count as waiting. `CUPS=20` plays that many.
#[test]
fn five_people_are_each_in_a_match_for_most_of_a_cup_of_under_twelve_minutes() {
    let mut shares = Vec::new();
    for seed in 1..=std::env::var("CUPS").map_or(1, |count| count.parse().unwrap()) {
        let mut arcade = Arcade::new(seed);
        gather(&mut arcade, &NAMES);
        let (began, mut held, mut played) = (arcade.now, [Buttons::default(); 5], [Duration::ZERO; 5]);
        arcade.press(0, "c");
        while cup(&arcade).stage != CupStage::Podium {
            assert!(arcade.now - began < 12 * 60 * SECOND, "{:?}", cup(&arcade));
            for client in 0..5 {
                played[client] += 3 * TICK * play_like_a_bot(&mut arcade, client, &mut held[client]).into();
            }
            arcade.run(3 * TICK);
        }
        let (length, games) = (arcade.now - began, &cup(&arcade).played);
        let share = played.iter().min().unwrap().div_duration_f64(length);
        println!("cup {seed}: {} s, at least {:.1}% in a match: {games:?}", length.as_secs(), 100.0 * share);
        assert_eq!(games.len(), 5);
        shares.push(share);
    }
    assert!(shares.iter().all(|&share| share >= 0.7), "{shares:.3?}");
}

#[test]
fn the_podium_suits_each_reader_and_its_recap_is_copied_and_kept() {
    let (mut arcade, home) = (Arcade::new(2), tempfile::tempdir().unwrap());
    gather(&mut arcade, &NAMES[..2]);
    let cy = start(
        &mut arcade,
        home.path(),
        Goal::Visit { place: server(), people: 1 },
        "name=cy",
        Route::ping(60),
    );
    arcade.press(cy, "enter");
    arcade.press(0, "o");
    arcade.go_to(0, "Start a cup");
    arcade.press(0, "left left left enter");
    let game = cup(&arcade).ballot[1].game.clone();
    arcade.press(cy, "down");
    arcade.assert_shows(0, ": cy");
    until(&mut arcade, CupStage::Briefing);
    assert_eq!(arcade.clients[0].room.as_ref().unwrap().game, game);
    until(&mut arcade, CupStage::Podium);
    (0..3).for_each(|client| arcade.press(client, "space"));
    arcade.wait_to_show(0, "the cup!", 9);
    assert_eq!((cup(&arcade).stage, cup(&arcade).played.len()), (CupStage::Podium, 3));

    let table = cup(&arcade).table.clone();
    for row in table.iter().filter(|row| row.place > 1) {
        let client = NAMES.iter().position(|name| *name == row.name.as_str()).unwrap();
        arcade.assert_shows(client, &format!("the cup! · you are number {} of 3", row.place));
    }
    arcade.run(SECOND);
    arcade.press(cy, "c");
    arcade.look(cy);
    let copied = arcade.clients[cy].written.split("\x1b]52;c;").nth(1).unwrap().split('\x1b').next().unwrap();
    let recap = String::from_utf8(BASE64.decode(copied.as_bytes()).unwrap()).unwrap();
    assert!(recap.starts_with("arcade cup, ") && recap.lines().count() == 4, "{recap}");
    for (line, row) in recap.lines().skip(1).zip(&table) {
        assert!(line.starts_with(&format!("{}. {} {} · ", row.place, row.name, row.points)), "{recap}");
    }
    let kept = Journal::read(&Files::new(home.path().into(), home.path().into())).unwrap();
    let table = Vec::from_iter(table.into_iter().map(|row| CupStanding { member: None, ..row }));
    assert_eq!((kept.matches.len(), &kept.cups[0].what.table), (3, &table));

    arcade.press(cy, "o");
    arcade.choose(cy, "Scores");
    arcade.press(cy, "left left");
    ["▸ cy", "Played", "Place"].into_iter().for_each(|text| arcade.assert_shows(cy, text));
}

#[test]
fn after_a_crash_in_a_round_everyone_dials_again_and_plays_that_round_from_its_start() {
    let mut arcade = Arcade::new(3);
    arcade.restart_server();
    gather(&mut arcade, &NAMES[..3]);
    arcade.press(0, "c");
    [CupStage::Standings, CupStage::Round].into_iter().for_each(|stage| until(&mut arcade, stage));
    arcade.run(10 * SECOND);
    let (before, room) = (cup(&arcade).clone(), arcade.clients[0].room.clone().unwrap());
    arcade.restart_server();
    (0..3).for_each(|client| _ = arcade.wait_to_show(client, "Round 2 of 5 · starts in", 5));
    arcade.wait_to_show(2, "Cup 2/5", 1);
    until(&mut arcade, CupStage::Round);
    let after = arcade.clients[0].room.clone().unwrap();
    assert_eq!(
        (cup(&arcade), after.code, after.game, after.seats),
        (&before, room.code, room.game, room.seats)
    );
    until(&mut arcade, CupStage::Standings);
    arcade.wait_to_show(1, "Round 3 of 5", 9);
}

#[test]
fn a_break_holds_the_cup_for_everyone_until_its_caller_goes_on() {
    let mut arcade = Arcade::new(4);
    gather(&mut arcade, &NAMES[..3]);
    arcade.press(0, "c");
    arcade.press(1, "p");
    arcade.run(60 * SECOND);
    arcade.assert_shows(2, "bo called a break");
    assert!(!arcade.text(2).contains("P go on"));
    arcade.press(1, "p");
    arcade.wait_to_show(2, "starts in", 8);
}

#[test]
fn a_latecomer_backs_a_winner_with_the_arrows() {
    let mut arcade = Arcade::new(4);
    gather(&mut arcade, &NAMES[..2]);
    arcade.press(0, "c");
    until(&mut arcade, CupStage::Round);
    gather(&mut arcade, &NAMES[2..3]);
    arcade.wait_to_show(2, "←→ back a winner, for up to +2", 2);
    assert!(!arcade.text(0).contains("back a winner"));
    for (keys, backed) in [("right", "ana"), ("right", "bo"), ("left left", "bo")] {
        arcade.press(2, keys);
        let text = arcade.text(2);
        assert_eq!(
            text.split('★').nth(1).and_then(|rest| rest.split_whitespace().nth(1)),
            Some(backed),
            "{text}"
        );
    }
}

#[test]
fn hosting_a_cup_after_a_restart_plans_one_in_the_room_that_was_kept() {
    let mut arcade = Arcade::new(4);
    arcade.restart_server();
    gather(&mut arcade, &NAMES[..2]);
    arcade.run(SECOND);
    arcade.clients[0].frozen_until = Duration::MAX;
    arcade.restart_server();
    let token = arcade.clients[0].token;
    let again = launch(Goal::Cup { place: arcade_client::Place::Host, rounds: 7, people: 1 }, "name=ana");
    arcade.add_with(again, Route::default(), |client| client.token = token);
    arcade.wait_to_show(1, "7 rounds", 5);
}

#[test]
fn a_ballot_or_a_table_of_any_size_is_drawn() {
    let mut arcade = Arcade::new(1);
    gather(&mut arcade, &NAMES[..2]);
    arcade.press(0, "c");
    until(&mut arcade, CupStage::Vote);
    let mut room = arcade.clients[0].room.clone().unwrap();
    let cup = room.cup.as_mut().unwrap();
    let candidate = |game: String| Candidate {
        game,
        voters: Vec::new(),
        twist: Some("\x1b".into()),
        teams: Some(u8::MAX),
    };
    cup.ballot = vec![candidate("chess".into()); 3000];
    cup.ballot.push(candidate("x".repeat(usize::from(u16::MAX) - 4)));
    cup.table = vec![CupStanding { points: u32::MAX, gained: u32::MAX, ..cup.table[0].clone() }; 3000];
    for (stage, text) in
        [(CupStage::Vote, "chess"), (CupStage::Standings, "more"), (CupStage::Podium, "more")]
    {
        room.cup.as_mut().unwrap().stage = stage;
        arcade.inject(0, &ServerMessage::Room(Box::new(room.clone())));
        for (width, height) in [(80, 23), (200, 50)] {
            arcade.resize(0, width, height);
            arcade.assert_shows(0, text);
        }
    }
}
