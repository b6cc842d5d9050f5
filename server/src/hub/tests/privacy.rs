//! Private rooms.

use super::*;

fn has_heard_of(arcade: &Arcade, who: LinkId, code: RoomCode) -> bool {
    format!("{:?}", arcade.clients[&who].inbox).contains(&format!("{code:?}"))
}

#[test]
fn a_private_room_counts_in_the_metrics_shows_nowhere_and_opens_only_to_its_code() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.party("life", "", ["ana"]);
    let code = arcade.view(ana).code;
    arcade.ask(ana, Private { private: true }).unwrap();
    arcade.ask(ana, Start { bots: false }).unwrap();

    let cy = arcade.enter("cy", WatchOnly);
    assert_eq!(arcade.ask(cy, WatchNext), refused("no-other-match"));
    arcade.wait(5.0);
    let metrics = arcade.hub.metrics(arcade.now, &[]);
    for figure in ["rooms 1", "private_rooms 1", "matches 1", "tick_late_seconds_count 299"] {
        assert!(metrics.contains(&format!("\narcade_{figure}\n")), "{figure} in {metrics}");
    }
    assert!(!metrics.contains(&code.to_string()) && arcade.hub.inside.rooms.summaries().is_empty());
    assert!(arcade.moderation().visitors().iter().all(|visitor| visitor.room.is_none()));
    arcade.ask(cy, find("life", "")).unwrap();
    assert!(!has_heard_of(&arcade, cy, code));

    arcade.ask(cy, Join { code, people: 1 }).unwrap();
    assert_eq!(arcade.seats(ana), ["ana", "cy", "-", "-"]);
}

#[test]
fn a_room_that_is_private_from_birth_is_never_listed() {
    let mut arcade = Arcade::new();
    let (watcher, _) = (arcade.enter("cy", Leave), arcade.enter("di", find("pong", "")));
    let script = arcade.greet(Format::Json, HOME, Hello::new("script"));
    arcade.send_bytes(script, br#"{"create": {"game": "pong", "private": true}}"#);
    let [maker, finder] = [create("pong", ""), find("pong", "")].map(|request| {
        let who = arcade.enter("ana", PrivateNext);
        arcade.ask(who, request).map(|()| who).unwrap()
    });
    arcade.wait(1.0);
    for who in [script, maker, finder] {
        assert!(arcade.view(who).private && !has_heard_of(&arcade, watcher, arcade.view(who).code));
    }
    arcade.ask(maker, create("maze", "")).unwrap();
    assert!(!arcade.view(maker).private);
    arcade.send_bytes(script, br#"{"create": {"game": "pong", "private": "yes"}}"#);
    assert!(arcade.goodbye(script).unwrap().starts_with("malformed"));
}

#[test]
fn someone_who_asks_for_a_private_room_is_not_put_back_in_their_public_one() {
    let mut arcade = Arcade::new();
    let ana = arcade.enter("ana", find("pong", ""));
    arcade.hang_up(ana);
    let again = arcade.relaunch(ana);
    arcade.ask(again, Find { game: "pong".into(), options: options(""), people: 1, private: true }).unwrap();
    assert!(arcade.view(again).private && arcade.view(again).code != arcade.view(ana).code);
}

#[test]
fn a_new_code_shuts_out_the_old_one_but_for_a_member_who_was_away() {
    let mut arcade = Arcade::new();
    let [ana, bo, cy] = arcade.party("maze", "seats=3", ["ana", "bo", "cy"]);
    let (old, stranger) = (arcade.view(ana).code, arcade.connect("di"));
    arcade.hang_up(cy);
    assert_eq!([bo, ana].map(|who| arcade.ask(who, NewCode)), [refused("not-leader"), Ok(())]);
    let new = arcade.view(bo).code;
    assert!(new != old && arcade.room(bo) == Some(new));
    assert_eq!(arcade.ask(stranger, Join { code: old, people: 0 }), Err(format!("no-such-room code={old}")));

    let cy = arcade.relaunch(cy);
    arcade.ask(cy, Join { code: old, people: 1 }).unwrap();
    arcade.ask(stranger, Join { code: new, people: 0 }).unwrap();
    assert_eq!((arcade.room(cy), arcade.seats(stranger)), (Some(new), vec!["ana", "bo", "cy"]));
}

#[test]
fn a_match_is_private_if_its_room_was_at_any_time_during_it() {
    let is_private = |before: bool, during: &[bool]| {
        let mut arcade = Arcade::new();
        let [ana] = arcade.party("maze", "seconds=5", ["ana"]);
        let changes = during.iter().map(|&private| Private { private });
        for request in [Private { private: before }, Start { bots: true }].into_iter().chain(changes) {
            arcade.ask(ana, request).unwrap();
        }
        arcade.until(ana, Phase::Finished);
        arcade.saved_match().unwrap().is_private
    };
    assert_eq!(
        [is_private(false, &[]), is_private(true, &[false]), is_private(false, &[true, false])],
        [false, true, true]
    );
}

#[test]
fn a_private_result_stays_out_of_the_list_when_its_room_is_made_public() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.party("pong", "points=1", ["ana", "bo"]);
    [Private { private: true }, Start { bots: false }]
        .into_iter()
        .for_each(|request| arcade.send(ana, request));
    arcade.win(ana, bo);
    arcade.send(bo, Leave);
    arcade.ask(ana, Private { private: false }).unwrap();
    let listed = arcade.hub.inside.rooms.summaries().remove(0).players;
    assert_eq!(
        listed.iter().map(|player| (player.name.as_str(), player.score)).collect::<Vec<_>>(),
        [("ana", 0)]
    );
}
