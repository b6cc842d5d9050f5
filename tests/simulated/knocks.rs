//! A host's door, as the host and a neighbour see it.

use arcade_client::{DoorReport, Effect, Event, Goal, Key, Place, Stroke};
use arcade_server::{Admission, Config};

use crate::arcade::{Arcade, SECOND, launch, play, server};
use crate::wire::Route;

pub(crate) fn hosting(goal: Goal) -> Arcade {
    let config = Config { admission: Admission::ByInvite, ..Config::default() };
    let mut arcade = Arcade::with(&config, 1);
    // Only a server that has read its database keeps names for their owners.
    arcade.restart_server();
    arcade.add(launch(goal, "name=hana"), Route::default());
    let addresses = vec!["192.168.1.7".parse().unwrap()];
    arcade.event(0, Event::Doors(Box::new(DoorReport { addresses, ..DoorReport::default() })));
    arcade
}

fn visit(arcade: &mut Arcade, name: &str, place: Place) -> usize {
    arcade.add(launch(Goal::Visit { place, people: 1 }, &format!("name={name}")), Route::ping(10))
}

pub(crate) fn invite(arcade: &mut Arcade, client: usize) -> Place {
    let text = arcade.text(client);
    Place::Remote(
        text.split_once("arcade join ").unwrap().1.split_whitespace().next().unwrap().parse().unwrap(),
    )
}

fn ending(arcade: &Arcade, client: usize) -> &str {
    let why = arcade.clients[client]
        .effects
        .iter()
        .find_map(|it| if let Effect::Quit(why) = it { why.as_ref().err() } else { None });
    why.expect("has been turned away")
}

#[test]
fn one_key_answers_a_knock_and_a_key_pressed_twice_answers_no_second_one() {
    let mut arcade = hosting(play(Place::Host, "pong", "", 1));
    let [bo, mal] = ["bo", "mal"].map(|name| visit(&mut arcade, name, server()));
    arcade.assert_shows(0, "bo (10.0.0.1) is knocking  Y let in  N no");
    arcade.press(0, "y y");
    arcade.assert_shows(bo, "hana");
    arcade.assert_shows(mal, "You have knocked");
    arcade.wait_to_show(0, "mal (10.0.0.1) is knocking", 5);
    arcade.press(0, "n");
    assert_eq!(ending(&arcade, mal), "The host has not let you in. Ask them for their invite.");
}

#[test]
fn a_knock_waits_until_the_hosts_match_is_over() {
    let mut arcade = hosting(play(Place::Host, "pong", "points=1", 1));
    arcade.press(0, "b");
    let bo = visit(&mut arcade, "bo", server());
    arcade.press(0, "y");
    assert!(!arcade.text(0).contains("knocking") && arcade.text(bo).contains("You have knocked"));
    arcade.finish_match(0);
    arcade.wait_to_show(0, "bo (10.0.0.1) is knocking", 1);
}

#[test]
fn a_key_that_the_screen_uses_lets_nobody_in() {
    let mut arcade = hosting(play(Place::Host, "life", "seats=1", 1));
    arcade.run(5 * SECOND);
    let bo = visit(&mut arcade, "bo", server());
    arcade.assert_shows(0, "is knocking  Ctrl+Y let in  N no");
    arcade.press(0, "y esc");
    arcade.assert_shows(bo, "You have knocked");
    arcade.event(0, Event::Key(Key::Ctrl('y'), Stroke::Press));
    arcade.run(SECOND);
    arcade.assert_shows(bo, "hana");
}

#[test]
fn a_guest_in_the_lobby_has_an_invite_to_pass_on() {
    let mut arcade = hosting(Goal::Visit { place: Place::Host, people: 1 });
    let hosts = invite(&mut arcade, 0);
    let bo = visit(&mut arcade, "bo", hosts);
    arcade.run(SECOND);
    let passed_on = invite(&mut arcade, bo);
    let cy = visit(&mut arcade, "cy", passed_on);
    arcade.assert_shows(cy, "Lobby");
}

#[test]
fn a_hosts_room_that_is_made_private_is_shut_to_the_lasting_invite() {
    let mut arcade = hosting(play(Place::Host, "pong", "", 1));
    let lasting = invite(&mut arcade, 0);
    arcade.press(0, "o");
    arcade.choose(0, "Private");
    let bo = visit(&mut arcade, "bo", lasting);
    arcade.assert_shows(bo, "No rooms yet");
}

#[test]
fn the_lobbys_invite_opens_the_door_and_the_menus_forget_a_guest_and_change_the_code() {
    let mut arcade = hosting(Goal::Visit { place: Place::Host, people: 1 });
    let old = invite(&mut arcade, 0);
    let bo = visit(&mut arcade, "bo", old.clone());
    arcade.assert_shows(bo, "Lobby");
    arcade.press(0, "h");
    arcade.choose(0, "Guests");
    arcade.choose(0, "Forget bo");
    assert_eq!(ending(&arcade, bo), "The host has removed you from this server.");

    arcade.press(0, "c enter");
    arcade.run(10 * SECOND);
    assert_eq!(invite(&mut arcade, 0), old);
    arcade.press(0, "o");
    arcade.choose(0, "New code");
    let mal = visit(&mut arcade, "mal", old);
    assert!(ending(&arcade, mal).contains("Ask the host for their invite"));
    let new = invite(&mut arcade, 0);
    let cy = visit(&mut arcade, "cy", new);
    arcade.assert_shows(cy, "hana");
}

#[test]
fn a_client_that_finds_another_server_on_dialling_again_says_so_and_sends_nothing() {
    let mut arcade = Arcade::new(1);
    let ana = visit(&mut arcade, "ana", server());
    arcade.identity = "second";
    arcade.restart_server();
    arcade.run(SECOND);
    assert!(ending(&arcade, ana).starts_with("Another server has taken this address"));
    let bo = visit(&mut arcade, "bo", server());
    arcade.wait_to_show(bo, "Online (1): bo", 1);
}

#[test]
fn a_yes_that_comes_before_a_claim_can_have_been_read_grants_nothing() {
    let mut arcade = hosting(play(Place::Host, "pong", "points=1", 1));
    let invite = invite(&mut arcade, 0);
    let dee = visit(&mut arcade, "dee", invite.clone());
    arcade.finish_match(0);
    arcade.press(dee, "esc");
    arcade.kill(dee);
    let new_device = visit(&mut arcade, "phone", invite);
    arcade.press(new_device, "o");
    arcade.choose(new_device, "I have played here before");
    arcade.choose(new_device, "dee");
    arcade.wait_to_show(0, "says that they are dee", 1);
    arcade.press(0, "y");
    arcade.assert_shows(0, "says that they are dee");
    arcade.run(SECOND);
    arcade.press(0, "y");
    arcade.wait_to_show(new_device, "Welcome back, dee!", 1);
    arcade.press(new_device, "esc");
    arcade.wait_to_show(new_device, "Lobby", 2);
    arcade.press(new_device, "d");
    assert!(
        !arcade.text(new_device).contains("▸ dee"),
        "they could mute themselves: {}",
        arcade.text(new_device)
    );
}
