//! The result screen, and what it says happens next.

use arcade_client::{Goal, Place};
use arcade_protocol::Phase;

use crate::arcade::{Arcade, SECOND, launch, play, server};
use crate::wire::Route;

const NAMES: [&str; 3] = ["ana", "bo", "cy"];

/// The words of each row of the table.
fn rows(arcade: &mut Arcade, client: usize) -> Vec<String> {
    let text = arcade.text(client);
    let rows = text.lines().skip_while(|row| !row.contains("Players")).skip(1);
    let words = rows.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "));
    words.take_while(|row| !row.is_empty() && !row.starts_with("Result")).collect()
}

/// Gives the winner and the loser. Cy was in the queue.
fn pong_for_three() -> (Arcade, [usize; 2]) {
    let mut arcade = Arcade::pong(1, Route::ping(20), "points=1");
    arcade.add(launch(Goal::Visit { place: server(), people: 1 }, "name=cy ascii=true"), Route::ping(20));
    arcade.press(2, "enter");
    arcade.finish_match(0);
    arcade.run(SECOND);
    let winner = usize::from(arcade.truth(0).scores[1] > 0);
    (arcade, [winner, 1 - winner])
}

#[test]
fn everyone_sees_one_sorted_table_under_a_headline_of_their_own() {
    let (mut arcade, [winner, loser]) = pong_for_three();
    let ([won, lost], marks) = ([NAMES[winner], NAMES[loser]], ["A", "B"]);
    let wins = format!("{won} wins 1-0");
    let large =
        format!("{} W I N S", Vec::from_iter(won.to_uppercase().chars().map(String::from)).join(" ") + "  ");
    for (client, banner, headline, call) in [
        (winner, "Y O U   W I N", "You win 1-0", "Press Enter to play again"),
        (loser, "Y O U   L O S E", &wins, "Waiting for "),
        (2, &large, &wins, "Your turn: press Enter"),
    ] {
        [banner, headline, call, "Next: Pong, "]
            .into_iter()
            .for_each(|text| arcade.assert_shows(client, text));
        assert_eq!(
            rows(&mut arcade, client),
            [
                format!("1 {} {won} * 1 1016 +16 2 not ready", marks[winner]),
                format!("2 {} {lost} 0 984 -16 1 queue 1", marks[loser]),
                "cy 0 not ready".to_owned()
            ]
        );
        assert!(!arcade.text(client).contains("arcade join"));
    }
}

#[test]
fn whoever_is_waited_for_is_named_and_after_twenty_seconds_can_be_left_out() {
    let (mut arcade, [winner, loser]) = pong_for_three();
    [winner, loser].into_iter().for_each(|client| arcade.press(client, "enter"));
    arcade.assert_shows(winner, "Waiting for cy. In 20 s you can start without them");
    arcade.assert_shows(2, "the others can start without you");
    assert!(
        arcade.wait_to_show(loser, "Still waiting for cy. Press Enter to start without", 21) > 19 * SECOND
    );
    arcade.press(loser, "enter");
    let room = arcade.clients[2].room.clone().unwrap();
    assert!(room.phase == Phase::Countdown && room.seats.iter().all(|seat| seat.member.is_some()));
    arcade.assert_shows(2, "cy was not ready");
}

#[test]
fn a_tournament_shows_who_plays_next_and_after_that() {
    let mut arcade = Arcade::new(1);
    for name in NAMES {
        arcade.add(launch(play(server(), "maze", "seats=6", 1), &format!("name={name}")), Route::ping(20));
    }
    arcade.press(0, "o");
    arcade.choose(0, "Start a tournament");
    let room = arcade.clients[0].room.clone().unwrap();
    let [one, other] = [0, 1].map(|seat| room.seats[seat].name.clone().unwrap());
    arcade.assert_shows(2, &format!("Next: {one} v {other}. Then "));
    arcade.press(2, "v");
    assert_eq!(arcade.text(2).matches(" v ").count(), 3);
}

#[test]
fn a_tournament_goes_on_when_both_who_are_due_and_its_leader_are_idle() {
    let mut arcade = Arcade::new(1);
    for name in NAMES {
        arcade.add(launch(play(server(), "maze", "seats=6", 1), &format!("name={name}")), Route::ping(20));
    }
    arcade.press(0, "o");
    arcade.choose(0, "Start a tournament");
    arcade.press(0, "o");
    arcade.choose(0, "Let bo lead");
    arcade.assert_shows(0, "Waiting for bo, cy");
    arcade.press(0, "enter");
    arcade.wait_to_show(0, "Press Enter to start without", 21);
    arcade.press(0, "enter");
    assert_eq!(arcade.clients[0].room.clone().unwrap().tournament.unwrap().matches_left, 2);
    arcade.assert_shows(0, "you lead");
}

#[test]
fn offline_the_room_says_that_a_match_was_ended() {
    let mut arcade = Arcade::new(1);
    arcade.add(launch(play(Place::Offline, "maze", "", 1), "name=ana"), Route::default());
    arcade.press(0, "enter");
    arcade.run(4 * SECOND);
    arcade.press(0, "e y");
    arcade.assert_shows(0, "ana ended the match");
}
