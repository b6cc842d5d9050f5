//! Rooms and the lobby, as people meet them.

use arcade_client::{Effect, Event, Goal, Place};
use arcade_protocol::Phase;
use arcade_protocol::evening::CupStage;
use arcade_server::{Admission, Config};

use crate::arcade::{Arcade, SECOND, launch, play, server};
use crate::wire::Route;

fn visitor(arcade: &mut Arcade, name: &str) -> usize {
    arcade.add(launch(Goal::Visit { place: server(), people: 1 }, &format!("name={name}")), Route::ping(20))
}

fn phase(arcade: &Arcade, client: usize) -> Phase {
    arcade.clients[client].room.as_ref().unwrap().phase
}

#[test]
fn alone_in_the_lobby_or_in_a_room_a_bot_is_one_key_away() {
    let mut arcade = Arcade::new(1);
    visitor(&mut arcade, "ana");
    arcade.add(launch(play(server(), "maze", "", 1), "name=bo"), Route::ping(20));
    for (client, hint, key) in [(0, "B play a bot", "b"), (1, "Enter play with bots", "enter")] {
        arcade.assert_shows(client, hint);
        arcade.press(client, key);
        assert_eq!(phase(&arcade, client), Phase::Countdown);
    }
}

#[test]
fn enter_is_the_only_key_that_it_takes_to_start_with_empty_seats_or_to_begin_a_cup() {
    let mut arcade = Arcade::new(1);
    for name in ["ana", "bo"] {
        arcade.add(launch(play(server(), "maze", "seats=4", 1), &format!("name={name}")), Route::ping(20));
    }
    assert!(!arcade.text(0).contains("B play") && !arcade.text(0).contains("G start"));
    arcade.press(1, "enter");
    arcade.assert_shows(0, "Enter start");
    arcade.press(0, "enter");
    let room = arcade.clients[0].room.clone().unwrap();
    assert_eq!((room.phase, room.seats.len()), (Phase::Countdown, 2));

    let mut arcade = Arcade::new(1);
    arcade.add(launch(Goal::Cup { place: Place::Host, rounds: 3, people: 1 }, ""), Route::default());
    arcade.assert_shows(0, "Enter begin");
    arcade.press(0, "enter");
    assert_eq!(arcade.clients[0].room.clone().unwrap().cup.unwrap().stage, CupStage::Vote);
}

#[test]
fn the_lobby_lists_rooms_as_they_come_and_leads_to_a_seat_or_the_stands() {
    let mut arcade = Arcade::new(1);
    let [ana, bo, cy] = ["ana", "bo", "cy"].map(|name| visitor(&mut arcade, name));
    arcade.press(ana, "c enter");
    arcade.wait_to_show(bo, "1/6 ● seat free  ana", 2);
    arcade.assert_shows(bo, "Online (3): ana, bo, cy");
    arcade.press(cy, "w");
    arcade.press(bo, "enter enter");
    arcade.press(ana, "enter");
    arcade.assert_shows(cy, "A ana 0  B bo 0");
    arcade.assert_shows(ana, "1 watching");
}

#[test]
fn the_lobby_s_menu_stays_where_it_is_when_the_names_arrive() {
    let mut arcade = Arcade::new(1);
    let ana = visitor(&mut arcade, "ana");
    let row = |arcade: &mut Arcade| arcade.text(ana).lines().position(|row| row.contains("Create a room"));
    assert!(!arcade.text(ana).contains("Online"));
    let before = row(&mut arcade).unwrap();
    arcade.wait_to_show(ana, "Online (1): ana", 2);
    assert_eq!(row(&mut arcade), Some(before));
}

#[test]
fn the_next_in_the_queue_hears_a_bell_when_the_loser_gives_way() {
    let mut arcade = Arcade::pong(1, Route::ping(20), "points=1");
    let cy = visitor(&mut arcade, "cy");
    arcade.press(cy, "enter");
    arcade.look(cy);
    assert!(!arcade.clients[cy].written.contains('\x07'));
    arcade.finish_match(cy);
    arcade.assert_shows(cy, "Your turn");
    assert!(arcade.clients[cy].written.contains('\x07'));
}

#[test]
fn chat_keeps_any_script_and_stays_off_the_field() {
    let mut arcade = Arcade::new(1);
    for name in ["José", "小明"] {
        arcade.add(launch(play(server(), "pong", "", 1), &format!("name={name}")), Route::ping(20));
    }
    arcade.press(0, "t П q");
    arcade.paste(0, &format!("\x1b[2J\u{202e} 你好 {} fin", "bla ".repeat(40)));
    arcade.press(0, "enter");
    let text = arcade.text(1);
    assert_eq!(text.lines().position(|row| row.contains("José: Пq[2J 你好 bla")), Some(22), "{text}");
    assert_eq!(text.lines().filter(|row| row.contains("bla")).count(), 1);
    arcade.wait_to_show(1, "fin", 10);
    arcade.press(1, "4");
    arcade.assert_shows(0, "小明: Good game!");
}

#[test]
fn a_newcomer_reads_what_was_said_and_can_mute_someone_whatever_they_are_called() {
    let mut arcade = three_in_a_room();
    arcade.press(0, "t h e l l o enter");
    let dan = visitor(&mut arcade, "dan");
    arcade.press(dan, "enter");
    arcade.assert_shows(dan, "ana: hello");
    arcade.press(dan, "o");
    arcade.choose(dan, "Mute someone");
    arcade.press(dan, "right esc");
    arcade.press(1, "t h i enter");
    arcade.press(0, "f2 enter x enter a t a g a i n enter 1");
    arcade.assert_shows(2, "x: again");
    let text = arcade.text(dan);
    assert!(
        text.contains("bo: hi") && ["hello", "again", "Nice"].iter().all(|said| !text.contains(said)),
        "{text}"
    );
}

#[test]
fn the_leader_changes_the_teams_by_picking_two_people() {
    let mut arcade = Arcade::new(1);
    for name in ["ana", "bo"] {
        arcade.add(
            launch(play(server(), "bombs", "teams=2 seats=4", 1), &format!("name={name}")),
            Route::ping(20),
        );
    }
    arcade.press(0, "x down enter down enter esc");
    let seats = arcade.clients[1].room.clone().unwrap().seats;
    let team_of = |name| {
        seats.iter().find(|seat| seat.name.as_ref().is_some_and(|it| it.as_str() == name)).unwrap().team
    };
    assert_eq!([team_of("ana"), team_of("bo")], [Some(0); 2]);
}

#[test]
fn a_spectator_switches_matches_with_one_key() {
    let mut arcade = Arcade::pong(1, Route::ping(20), "");
    let spectator = arcade.add(launch(Goal::Watch { place: server() }, ""), Route::ping(20));
    let cy = visitor(&mut arcade, "cy");
    arcade.press(cy, "b");
    for player in ["A cy", "A ana"] {
        arcade.press(spectator, "n");
        arcade.wait_to_show(spectator, player, 1);
    }
}

#[test]
fn a_host_with_guests_is_asked_before_quitting_and_so_is_a_player_in_a_match() {
    let mut arcade = Arcade::pong(1, Route::ping(20), "");
    let host = arcade.add(launch(Goal::Visit { place: Place::Host, people: 1 }, ""), Route::default());
    arcade.event(host, Event::Guests(2));
    for (client, keys, question) in
        [(host, "q n ctrl+c", "2 other people are here"), (0, "q", "It counts as a loss")]
    {
        let has_quit = |arcade: &Arcade| arcade.clients[client].effects.contains(&Effect::Quit(Ok(())));
        arcade.press(client, keys);
        arcade.assert_shows(client, question);
        assert!(!has_quit(&arcade));
        arcade.press(client, "y");
        assert!(has_quit(&arcade));
    }
    arcade.run(SECOND);
    arcade.assert_shows(1, "You win by forfeit . ana left the match");
}

#[test]
fn leaving_is_called_a_loss_only_once_it_is_one() {
    let mut arcade = Arcade::with(&Config { admission: Admission::Open, ..Config::default() }, 1);
    let [ana, bo] = [(Place::Host, "name=ana"), (server(), "name=bo")]
        .map(|(place, name)| arcade.add(launch(play(place, "pong", "", 1), name), Route::default()));
    arcade.wait_to_show(bo, "first to", 2);
    arcade.press(bo, "esc");
    arcade.assert_shows(bo, "A bot will take your seat");
    arcade.press(ana, "w");
    arcade.press(bo, "n esc");
    arcade.assert_shows(bo, "It counts as a loss");
}

#[test]
fn an_ssh_guest_has_no_way_to_the_title() {
    let mut arcade = Arcade::new(1);
    arcade.add(launch(Goal::Visit { place: Place::Here(None), people: 1 }, ""), Route::default());
    arcade.press(0, "b esc");
    arcade.assert_shows(0, "Lobby");
    arcade.press(0, "esc");
    assert_eq!(arcade.clients[0].effects.last(), Some(&Effect::Quit(Ok(()))));
}

#[test]
fn the_title_left_alone_plays_a_match_and_a_key_ends_it() {
    let mut arcade = Arcade::new(1);
    arcade.add(launch(Goal::Title, "ascii=true"), Route::default());
    arcade.run(17 * SECOND);
    let before = arcade.text(0);
    arcade.run(SECOND);
    assert!(before.contains('#') && before.contains("Play here") && before != arcade.text(0));
    arcade.press(0, "down");
    assert!(!arcade.text(0).contains('#'));
}

/// Three people in a room that waits, led by the first.
fn three_in_a_room() -> Arcade {
    let mut arcade = Arcade::new(1);
    for (name, keys) in [("ana", "c enter"), ("bo", "enter"), ("cy", "enter")] {
        let client = visitor(&mut arcade, name);
        arcade.press(client, keys);
    }
    arcade
}

#[test]
fn leaving_a_tournament_is_asked_about_even_between_matches() {
    let mut arcade = three_in_a_room();
    arcade.press(0, "o down down down enter");
    for keys in ["esc", "n j", "n o enter"] {
        arcade.press(2, keys);
        arcade.assert_shows(2, "Leave the tournament?");
    }
}

#[test]
fn a_kick_meant_for_someone_who_has_just_left_hits_nobody_else() {
    let mut arcade = three_in_a_room();
    arcade.press(0, "o end");
    arcade.assert_shows(0, "▸ Kick cy");
    arcade.press(2, "esc");
    arcade.press(0, "enter");
    assert_eq!(arcade.clients[0].room.as_ref().unwrap().members.len(), 2);
}

#[test]
fn a_match_that_starts_behind_the_settings_rings_and_says_so() {
    let mut arcade = three_in_a_room();
    arcade.press(1, "f2");
    arcade.look(1);
    arcade.press(0, "g");
    arcade.assert_shows(1, "Your match is on!");
    assert!(arcade.clients[1].written.contains('\x07'));
}

#[test]
fn ending_a_match_through_its_question_is_not_followed_by_a_complaint() {
    let mut arcade = Arcade::new(1);
    visitor(&mut arcade, "ana");
    arcade.press(0, "b e y");
    assert_eq!(phase(&arcade, 0), Phase::Waiting);
    assert!(!arcade.text(0).contains("cannot"));
}

#[test]
fn a_result_is_saved_and_both_players_see_what_it_did_to_their_ratings() {
    let mut arcade = Arcade::pong(1, Route::ping(80), "points=1");
    arcade.finish_match(0);
    for client in [0, 1] {
        ["saved", "1016 +16", "984 -16"].into_iter().for_each(|text| arcade.assert_shows(client, text));
    }
    let stored = arcade_server::read_scores(arcade.home.path()).unwrap();
    assert_eq!(stored.matches[0].players, arcade.clients[0].room.clone().unwrap().result.unwrap().players);
}

#[test]
fn a_room_can_be_private_from_the_start_and_one_made_private_later_gets_a_new_code() {
    let mut arcade = Arcade::new(1);
    let [ana, bo, cy] = ["ana", "bo", "cy"].map(|name| visitor(&mut arcade, name));
    arcade.press(ana, "c right end right enter");
    arcade.press(bo, "c enter");
    arcade.wait_to_show(cy, "seat free  bo", 2);
    assert!(
        arcade.clients[ana].room.as_ref().unwrap().private && !arcade.clients[cy].written.contains("ana")
    );

    let listed = arcade.clients[bo].room.as_ref().unwrap().code;
    arcade.press(bo, "o");
    arcade.choose(bo, "Private");
    let room = arcade.clients[bo].room.clone().unwrap();
    assert!(room.private && room.code != listed);
    arcade.assert_shows(bo, &room.code.to_string());
    arcade.assert_shows(bo, "The old one no longer works");
}

#[test]
fn a_stray_escape_costs_a_host_neither_the_room_nor_the_lead_and_they_can_leave_it_running() {
    let mut arcade = Arcade::new(1);
    let host = arcade.add(launch(play(Place::Host, "maze", "", 1), "name=ana"), Route::default());
    arcade.press(host, "esc");
    arcade.assert_shows(host, "Leave the room? It closes.");
    let bo = visitor(&mut arcade, "bo");
    arcade.press(bo, "enter");
    arcade.press(host, "esc esc");
    arcade.assert_shows(host, "Someone else will lead it");
    arcade.press(host, "esc o");
    arcade.choose(host, "Let bo lead");
    arcade.assert_shows(host, "led by bo");

    arcade.event(host, Event::Guests(1));
    arcade.press(host, "q r");
    assert!(arcade.clients[host].effects.contains(&Effect::StepOut));
    assert_eq!(arcade.clients[bo].room.as_ref().unwrap().members.len(), 1);
}

#[test]
fn talk_outlasts_any_number_of_cheers_and_arrivals_and_can_be_scrolled_back() {
    let mut arcade = Arcade::new(1);
    let [ana, bo] = ["ana", "bo"].map(|name| {
        arcade.add(launch(play(server(), "maze", "seats=6", 1), &format!("name={name}")), Route::default())
    });
    for line in 1..=12 {
        arcade.press(bo, "t");
        arcade.paste(bo, &format!("line {line}."));
        arcade.press(bo, "enter");
        arcade.run(2 * SECOND);
    }
    for name in ["cy", "dan", "fay"] {
        let guest = visitor(&mut arcade, name);
        arcade.press(guest, "enter 1 3");
        arcade.run(2 * SECOND);
    }
    ["line 11.", "line 12.", "fay: Wow!"].into_iter().for_each(|text| arcade.assert_shows(ana, text));
    arcade.press(ana, &"pageup ".repeat(6));
    ["bo: line 1.", "11 newer"].into_iter().for_each(|text| arcade.assert_shows(ana, text));
    arcade.press(ana, &"pagedown ".repeat(6));
    arcade.resize(ana, 160, 45);
    ["This evening", "line 1.", "line 12."].into_iter().for_each(|text| arcade.assert_shows(ana, text));
}
