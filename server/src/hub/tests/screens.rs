//! A big screen is shown everything, and is nobody.

use super::records::host;
use super::*;
use crate::Admission;

fn screen(name: &str, token: Option<Token>) -> Hello {
    Hello { screen: true, token, ..Hello::new(name) }
}

fn show(arcade: &mut Arcade, hello: Hello, code: RoomCode) -> LinkId {
    let link = arcade.greet(Format::Binary, HOME, hello);
    arcade.ask(link, Join { code, people: 1 }).unwrap();
    link
}

fn by_invite() -> Config {
    Config { admission: Admission::ByInvite, ..Config::default() }
}

#[test]
fn nobody_hears_of_a_screen_though_it_has_a_player_s_name_and_token() {
    let mut arcade = Arcade::new();
    let ([ana], idler) = (arcade.party("pong", "", ["ana"]), arcade.connect("idler"));
    arcade.send(idler, Leave);
    arcade.wait(1.0);
    let (code, token, before) =
        (arcade.view(ana).code, arcade.token(ana), arcade.clients[&idler].inbox.len());
    let heard = arcade.hear(ana, |arcade| {
        let [in_room, in_lobby] =
            [screen("ana", Some(token)), screen("bo", None)].map(|hello| show(arcade, hello, code));
        assert_eq!((arcade.view(in_room), arcade.token(in_room)), (arcade.view(ana), token));
        arcade.send(in_lobby, Leave);
        arcade.wait(1.0);
        assert_eq!((arcade.list(in_lobby).len(), arcade.hub.screens()), (1, 2));
        assert_eq!(arcade.moderation().visitors().len(), 2);
        arcade.hang_up(in_room);
    });
    assert!(
        heard.iter().all(
            |it| matches!(it, ServerMessage::Room(view) if view.members.len() == 1 && view.spectators == 0)
        ),
        "{heard:?}"
    );
    assert_eq!(arcade.clients[&idler].inbox[before..], []);
    assert_eq!((arcade.moderation().visitors().len(), arcade.hub.screens()), (2, 1));
    let namesakes = ["bo", "ana"].map(|name| arcade.connect(name));
    assert_eq!(namesakes.map(|who| arcade.name(who)), ["bo", "ana-2"]);
}

#[test]
fn a_screen_follows_the_match_and_the_chat_and_has_no_say() {
    let mut arcade = Arcade::new();
    let [ana, _] = arcade.duel();
    let code = arcade.view(ana).code;
    let tv = show(&mut arcade, screen("tv", None), code);
    arcade.ask(tv, Join { code, people: 2 }).unwrap();
    let (vote, rename) = (vote("pong"), Rename { name: "cy".into() });
    for request in [Sit, say("hi"), vote, rename, find("maze", ""), create("maze", ""), Pause, NewCode] {
        assert_eq!(arcade.ask(tv, request), refused("not-now"));
    }
    assert_eq!(arcade.ask(ana, Lead { member: arcade.member(tv) }), refused("not-now"));
    arcade.send(ana, say("hello"));
    // Long enough to need its acknowledgements.
    arcade.wait(10.0);
    // A screen is sent every tick, so they are compared just as the player is sent one.
    let before = arcade.snapshot(ana).tick;
    while arcade.snapshot(ana).tick == before {
        arcade.pass(TICK);
    }
    assert_eq!((arcade.snapshot(tv), arcade.view(tv)), (arcade.snapshot(ana), arcade.view(ana)));
    assert_eq!(newest!(arcade, tv, ServerMessage::Chat { text, .. } => text.as_str()), Some("hello"));
    assert!(arcade.queue(ana).is_empty());
}

#[test]
fn a_room_closes_on_its_screens_when_its_last_member_goes() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.party("pong", "", ["ana"]);
    let code = arcade.view(ana).code;
    let tv = show(&mut arcade, screen("tv", None), code);
    arcade.send(ana, Leave);
    assert_eq!((arcade.room(tv), arcade.list(tv).len()), (None, 0));
    [ana, tv].into_iter().for_each(|who| arcade.hang_up(who));
    arcade.assert_nothing_is_left();
}

#[test]
fn a_screen_counts_against_the_limit_on_spectators_until_it_goes() {
    let mut arcade = Arcade::limited(|limits| limits.spectators = 2);
    let [ana] = arcade.party("pong", "", ["ana"]);
    let code = arcade.view(ana).code;
    let [first, second] = [(); 2].map(|()| show(&mut arcade, screen("tv", None), code));
    let third = arcade.greet(Format::Binary, HOME, screen("tv", None));
    assert_eq!(arcade.ask(third, Join { code, people: 1 }), refused("room-full limit=2"));
    arcade.hang_up(first);
    arcade.ask(third, Join { code, people: 1 }).unwrap();
    let bo = arcade.join("bo", ana, 1);
    assert_eq!([second, third].map(|tv| arcade.view(tv)), [arcade.view(bo); 2]);
}

#[test]
fn a_screen_needs_the_code_and_the_password_each_time_and_after_a_restart() {
    let mut store = MemoryStore::new();
    let mut before = Arcade::upon(&mut store, &by_invite(), ALL, 1);
    let hana = host(&mut before, None);
    before.send(hana, create("pong", ""));
    let code = before.view(hana).code;
    let tv = show(&mut before, screen("tv", None), code);
    before.flush_to(&mut store);

    let mut after = Arcade::upon(&mut store, &by_invite(), ALL, 2);
    assert_eq!((after.hub.inside.people.len(), after.hub.connections.door.guests.list.len()), (1, 1));
    for token in [tv, hana].map(|who| Some(before.token(who))) {
        let stranger = after.greet(Format::Binary, HOME, screen("tv", token));
        assert_eq!(after.ask(stranger, Scores), refused("invite-needed"));
        let back = show(&mut after, screen("tv", token), code);
        assert_eq!(after.seats(back), ["hana", "-"]);
    }
    after.moderation().set_password(Some("sesame"));
    let late = after.greet(Format::Binary, HOME, screen("tv", Some(before.token(hana))));
    assert_eq!(after.goodbye(late).unwrap(), "password-needed");
}

#[test]
fn a_new_code_is_never_told_to_a_screen() {
    for (config, private, ending) in
        [(Config::default(), true, None), (by_invite(), false, Some("invite-needed"))]
    {
        let mut arcade = Arcade::with(&config);
        let hana = host(&mut arcade, None);
        arcade.send(hana, Create { game: "pong".into(), options: options(""), people: 1, private });
        let old = arcade.view(hana).code;
        let [in_room, in_lobby] = [(); 2].map(|()| show(&mut arcade, screen("tv", None), old));
        arcade.send(in_lobby, Leave);
        let bo = arcade.join("bo", hana, 1);
        arcade.ask(bo, NewCode).unwrap_err();
        assert_eq!((arcade.room(in_room), arcade.goodbye(in_lobby)), (Some(old), None));
        arcade.ask(hana, NewCode).unwrap();
        arcade.wait(1.0);
        for tv in [in_room, in_lobby] {
            let heard = serde_json::to_string(&arcade.clients[&tv].inbox).unwrap();
            assert!(heard.contains(&old.to_string()) && !heard.contains(&arcade.view(hana).code.to_string()));
            assert_eq!(arcade.goodbye(tv).as_deref(), ending);
        }
    }
}

#[test]
fn the_host_turns_into_a_screen_that_keeps_the_room_for_phones_and_turns_back() {
    let mut store = MemoryStore::new();
    let mut arcade = Arcade::upon(&mut store, &by_invite(), ALL, 1);
    let tv = host(&mut arcade, None);
    [create("pong", ""), PlanCup { rounds: 3 }].into_iter().for_each(|it| arcade.ask(tv, it).unwrap());
    let (code, token) = (arcade.view(tv).code, arcade.token(tv));
    assert_eq!(arcade.ask(tv, Hello(Hello::new("hana"))), refused("not-now"));
    arcade.ask(tv, Hello(screen("hana", Some(token)))).unwrap();
    arcade.wait(600.0);
    let RoomView { members, leader, screens, cup, .. } = arcade.view(tv).clone();
    assert_eq!((members, leader, screens, cup.map(|cup| cup.rounds)), (vec![], None, 1, Some(3)));
    assert_eq!(arcade.ask(tv, Sit), refused("not-now"));
    arcade.flush_to(&mut store);
    assert!(store.recall(true).rooms.is_empty());

    let phone = show(&mut arcade, Hello::new("hana"), code);
    arcade.wait(0.5);
    let knock = newest!(arcade, tv, ServerMessage::Door(door) => door.knocks[0].id).unwrap();
    arcade.ask(tv, Answer { knock, lets_in: true }).unwrap();
    assert_eq!((arcade.leader(phone), arcade.view(phone).screens), ("hana", 1));

    for request in [Private { private: true }, NewCode, Private { private: false }] {
        arcade.ask(phone, request).unwrap();
    }
    assert_eq!((arcade.room(tv), arcade.view(phone).screens), (arcade.room(phone), 1));

    // A cup that all its players have left begins again for the next.
    arcade.ask(phone, Cup { rounds: 3 }).unwrap();
    arcade.until_stage(tv, CupStage::Round);
    arcade.send(phone, Leave);
    assert_eq!((arcade.cup(tv).stage, arcade.view(tv).phase), (CupStage::Gathering, Phase::Waiting));

    arcade.ask(tv, Hello(Hello { token: Some(token), ..Hello::new("hana") })).unwrap();
    assert_eq!((arcade.view(tv).code, arcade.leader(tv), arcade.view(tv).screens), (code, "hana", 0));
    let again = arcade.greet(
        Format::Binary,
        HOME,
        Hello { token: Some(arcade.token(phone)), code: Some(code), ..Hello::new("hana") },
    );
    assert_eq!([again, tv].map(|who| arcade.goodbye(who)), [Some("replaced".into()), None]);
    arcade.send(tv, Leave);
    [tv, phone].into_iter().for_each(|who| arcade.hang_up(who));
    arcade.wait(5.0);
    arcade.flush_to(&mut store);
    arcade.assert_nothing_is_left();
}

#[test]
fn a_screen_gets_every_tick_and_a_spectator_only_those_with_news() {
    let mut arcade = Arcade::new();
    let [ana, _] = arcade.duel();
    let (code, watcher) = (arcade.view(ana).code, arcade.join("cy", ana, 0));
    let tv = show(&mut arcade, screen("tv", None), code);
    let [all, some] = [tv, watcher].map(|who| snapshots(&arcade.hear(who, |arcade| arcade.wait(1.0))).len());
    assert!(all >= 60 && some < 20, "{all} and {some}");
}

#[test]
fn turning_into_a_screen_or_back_is_no_way_past_the_door() {
    let mut arcade = Arcade::with(&by_invite());
    let hana = host(&mut arcade, None);
    arcade.ask(hana, create("pong", "")).unwrap();
    let code = arcade.view(hana).code;
    let [bo, cy] = ["bo", "cy"].map(|name| show(&mut arcade, Hello::new(name), code));
    arcade.send(bo, Hello(screen("bo", None)));
    arcade.ask(cy, Hello(Hello { code: Some(code), ..screen("cy", None) })).unwrap();
    assert_eq!((arcade.goodbye(bo), arcade.view(hana).screens), (Some("invite-needed".into()), 1));
    arcade.send(cy, Hello(Hello::new("stranger")));
    assert_eq!((arcade.goodbye(cy), arcade.view(hana).screens), (Some("invite-needed".into()), 0));
}

#[test]
fn a_screen_does_not_pass_for_a_leader_who_has_its_name() {
    let mut arcade = Arcade::with(&Config { password: Some("sesame".into()), ..Config::default() });
    let hello = |hello| Hello { password: Some("sesame".into()), ..hello };
    let [leader, bo] =
        ["(screen)", "bo"].map(|name| arcade.greet(Format::Binary, HOME, hello(Hello::new(name))));
    [leader, bo].into_iter().for_each(|who| arcade.send(who, find("maze", "")));
    let code = arcade.view(leader).code;
    let tv = show(&mut arcade, hello(screen("tv", None)), code);
    assert_eq!([tv, leader].map(|who| arcade.ask(who, NewSeason)), [refused("not-leader"), Ok(())]);
}
