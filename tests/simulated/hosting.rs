//! The host's doors, the invite, and the list of servers nearby, with the test as the driver.

use std::sync::Arc;

use arcade_client::{Address, DoorReport, Doors, Effect, Event, Files, Goal, Nearby, Password, Place, Web};
use arcade_protocol::Authority;
use arcade_protocol::relay::{HostKey, LentPorts, Relay, RelayFault, RelayState};
use tempfile::TempDir;

use crate::arcade::{Arcade, launch, play};
use crate::wire::Route;

fn start(goal: Goal, settings: &str) -> (Arcade, TempDir) {
    let (mut arcade, home, mut launch) =
        (Arcade::new(1), tempfile::tempdir().unwrap(), launch(goal, settings));
    launch.storage = Some(Arc::new(Files::new(home.path().into(), home.path().into())));
    arcade.add_with(launch, Route::default(), |client| client.invites = vec!["192.168.1.7".parse().unwrap()]);
    arcade.event(0, Event::Doors(Box::default()));
    (arcade, home)
}

fn waiting_room(settings: &str) -> (Arcade, TempDir) {
    start(play(Place::Host, "pong", "", 1), settings)
}

fn asked_for(arcade: &Arcade) -> Option<Doors> {
    let doors =
        |effect: &Effect| if let Effect::SetDoors(doors) = effect { Some(doors.clone()) } else { None };
    arcade.clients[0].effects.iter().rev().find_map(doors)
}

fn report(arcade: &mut Arcade, relay: RelayState) {
    let doors = asked_for(arcade).unwrap();
    arcade.event(0, Event::Doors(Box::new(DoorReport { doors, relay, ..DoorReport::default() })));
}

fn remembered(home: &TempDir) -> String {
    std::fs::read_to_string(home.path().join("config.toml")).unwrap_or_default()
}

#[test]
fn the_public_relays_are_used_only_after_a_yes_and_the_answer_can_be_remembered() {
    for (keys, is_yes, kept) in [
        ("enter", true, ""),
        ("down enter", true, "always"),
        ("down down enter", false, ""),
        ("up enter", false, "never"),
        ("esc", false, ""),
    ] {
        let (mut arcade, home) = waiting_room("");
        arcade.assert_shows(0, "I invite friends anywhere");
        arcade.press(0, "i");
        ["n0", "IP address", "cannot read"].into_iter().for_each(|fact| arcade.assert_shows(0, fact));
        assert_eq!(asked_for(&arcade), None);
        arcade.press(0, keys);
        assert_eq!(
            asked_for(&arcade).and_then(|doors| doors.relay),
            is_yes.then_some(Relay::Public),
            "{keys}"
        );
        assert_eq!(remembered(&home).split('"').nth(1).unwrap_or_default(), kept);
        assert_eq!(arcade.text(0).contains("I invite friends anywhere"), !is_yes && kept != "never");
    }
}

#[test]
fn the_public_invite_is_one_line_in_every_language_and_l_copies_it() {
    let (key, at) = (HostKey::Whole([3; 32]), Authority { host: "usw".into(), port: 7879 });
    for language in ["en", "es", "ca", "pt"] {
        let (mut arcade, _home) = waiting_room(&format!("language={language}"));
        arcade.press(0, "i enter");
        assert!(!arcade.text(0).contains("arcade join"));
        report(&mut arcade, RelayState::Ready { key, at: at.clone(), lent: None });
        let line = format!("arcade join {key}@usw/{}", arcade.clients[0].room.as_ref().unwrap().code);
        arcade.assert_shows(0, &line);
        arcade.press(0, "l");
        arcade.look(0);
        let copied = format!("\x1b]52;c;{}\x1b\\", data_encoding::BASE64.encode(line.as_bytes()));
        assert!(arcade.clients[0].written.contains(&copied));
        arcade.press(0, "h");
        assert!(!arcade.text(0).contains('{'));
    }
}

#[test]
fn a_relay_that_fails_is_named_above_the_invite_for_the_lan() {
    let (mut arcade, _home) = waiting_room("internet=always");
    arcade.press(0, "i");
    report(&mut arcade, RelayState::Failed(RelayFault::Unreachable));
    for text in ["The relay cannot be reached. Trying again.", "arcade join 192.168.1.7:7878/"] {
        arcade.assert_shows(0, text);
    }
}

#[test]
fn each_door_can_be_chosen_before_hosting_and_a_mistyped_relay_is_kept_to_be_corrected() {
    let (mut arcade, home) = start(Goal::Title, "");
    let relay = format!("relay://{0}@example.org:7879/{0}", "a".repeat(26));
    arcade.press(0, "down enter right end enter down down enter");
    arcade.paste(0, &relay[..relay.len() - 1]);
    arcade.press(0, "enter");
    arcade.assert_shows(0, "not a relay's whole name");
    arcade.press(0, "a enter down down enter down enter down enter");
    arcade.paste(0, "sesame");
    arcade.press(0, "enter");
    let password = Some(Password("sesame".into()));
    let all = Doors {
        relay: Some(Relay::Own(relay.parse().unwrap())),
        is_announced: true,
        has_ssh: true,
        password,
    };
    assert_eq!(asked_for(&arcade), Some(all));
    assert!(remembered(&home).contains(&relay) && !remembered(&home).contains("sesame"));
    assert!(!arcade.text(0).contains("aaaa") && !arcade.text(0).contains("sesame"));
}

#[test]
fn a_guest_on_another_s_server_has_no_doors_to_open() {
    let (mut arcade, _home) = start(play(crate::arcade::server(), "pong", "", 1), "internet=always");
    arcade.press(0, "i h enter");
    assert_eq!(asked_for(&arcade), None);
}

#[test]
fn the_lan_is_asked_only_while_the_list_is_shown_and_the_choice_follows_its_server() {
    let (mut arcade, _home) = start(Goal::Title, "");
    let looks = |arcade: &Arcade| {
        let look = |effect: &Effect| if let Effect::LookNearby(looks) = effect { Some(*looks) } else { None };
        Vec::from_iter(arcade.clients[0].effects.iter().filter_map(look))
    };
    let list = |names: &[&str]| {
        let server =
            |name: &&str| Nearby { name: name.parse().unwrap(), address: name.parse::<Address>().unwrap() };
        Event::Nearby(names.iter().map(server).collect())
    };
    arcade.press(0, "down down");
    assert!(looks(&arcade).is_empty());
    arcade.press(0, "enter");
    arcade.event(0, list(&["bo", "cy"]));
    arcade.press(0, "down");
    arcade.event(0, list(&["ana", "bo", "cy"]));
    arcade.assert_shows(0, "▸ cy");
    arcade.press(0, "enter");
    arcade.assert_shows(0, "arcade join cy:7878");
    assert_eq!(looks(&arcade), [true, false]);
}

#[test]
fn the_link_says_who_can_use_it_and_everything_fits_beside_its_code_in_every_language() {
    let (key, at) = (HostKey::start_of(&[3; 32]), Authority { host: "192.0.2.1".into(), port: 7879 });
    let ready = |lent| RelayState::Ready { key, at: at.clone(), lent };
    for language in ["en", "es", "ca", "pt"] {
        for (relay, link, who) in [
            (None, "http://192.168.1.7:7878", "in a browser on this network"),
            (Some(ready(None)), "http://192.168.1.7:7878", "in a browser on this network"),
            (
                Some(ready(Some(LentPorts { game: 40000, ssh: 40001 }))),
                "http://192.0.2.1:40000",
                "from anywhere",
            ),
        ] {
            let (mut arcade, _home) = waiting_room(&format!("language={language}"));
            let doors = Doors { relay: relay.as_ref().map(|_| Relay::Public), ..Doors::default() };
            let (relay, web) = (relay.unwrap_or_default(), Some(Web::Http));
            arcade
                .event(0, Event::Doors(Box::new(DoorReport { doors, relay, web, ..DoorReport::default() })));
            let link = format!("{link}/{}", arcade.clients[0].room.as_ref().unwrap().code);
            let text = arcade.text(0);
            let line = text.lines().find(|line| line.contains(&link)).unwrap_or_else(|| panic!("{text}"));
            assert!(language != "en" || line.contains(who), "{text}");
            assert!(text.contains("██ ▄▄▄▄▄ █") && !text.contains('…'), "{text}");
        }
    }
}

#[test]
fn z_shows_the_code_of_a_link_that_is_too_long_to_have_it_beside_the_players() {
    let (mut arcade, launch) = (Arcade::new(1), launch(play(Place::Host, "pong", "", 1), ""));
    let tunnel = Address::of_page("https://quiet-river-sample-words-and-more.tunnel.example").unwrap();
    arcade.add_with(launch, Route::default(), |client| client.invites = vec![tunnel]);
    arcade.event(0, Event::Doors(Box::new(DoorReport { web: Some(Web::Http), ..DoorReport::default() })));
    let corners = |arcade: &mut Arcade| arcade.text(0).matches("█ ▄▄▄▄▄ █").count();
    arcade.assert_shows(0, "Z QR");
    assert_eq!(corners(&mut arcade), 0);
    arcade.press(0, "z");
    assert_eq!(corners(&mut arcade), 3);
}
