//! Finding, making, joining and watching rooms.

use super::*;

#[test]
fn two_who_ask_for_pong_meet_and_start_after_three_seconds() {
    let mut arcade = Arcade::new();
    let ana = arcade.enter("ana", find("pong", ""));
    arcade.wait(5.0);
    assert_eq!((arcade.view(ana).phase, arcade.seats(ana)), (Phase::Waiting, vec!["ana", "-"]));
    let bo = arcade.enter("bo", find(" Pong", ""));
    assert_eq!((arcade.view(bo).phase, arcade.seats(bo)), (Phase::Countdown, vec!["ana", "bo"]));
    assert!((180..=181).contains(&arcade.until(bo, Phase::Playing)));
    let cy = arcade.enter("cy", find("pong", ""));
    assert_eq!(arcade.seats(cy), ["cy", "-"]);
}

#[test]
fn find_honours_the_options_that_were_asked_for_and_no_others() {
    let mut arcade = Arcade::new();
    let [three, five, any, also_five] =
        ["points=3", "points=5", "", "points=05"].map(|set| arcade.enter("ana", find("pong", set)));
    assert_eq!((arcade.room(any), arcade.room(also_five)), (arcade.room(three), arcade.room(five)));
    assert_ne!(arcade.room(three), arcade.room(five));
}

#[test]
fn a_created_room_waits_until_everyone_seated_is_ready() {
    let mut arcade = Arcade::new();
    let [ana, bo, cy] = arcade.party("pong", "", ["ana", "bo", "cy"]);
    arcade.ask(ana, Ready { ready: true }).unwrap();
    arcade.ask(cy, Ready { ready: true }).unwrap();
    let fan = arcade.join("fan", ana, 0);
    assert_eq!(arcade.ask(fan, Ready { ready: true }), refused("not-now"));
    assert_eq!((arcade.view(ana).phase, arcade.queue(ana)), (Phase::Waiting, vec!["cy"]));
    arcade.ask(bo, Ready { ready: true }).unwrap();
    assert_eq!(arcade.view(ana).phase, Phase::Countdown);
}

#[test]
fn a_bad_request_is_refused_by_name_and_changes_nothing() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.party("pong", "", ["ana"]);
    let room = arcade.room(ana);
    for (request, why) in [
        (
            find("chess\x1b", ""),
            "unknown-game game=chess known=pong, maze, shooter, invaders, life, rumble, cycles, bombs, raid",
        ),
        (create("pong", "balls=2"), "unknown-option game=pong known=points, speed, level option=balls"),
        (choose("pong", "points=22"), "bad-option allowed=1-21 option=points value=22"),
        (Join { code: "AAAAAA".parse().unwrap(), people: 1 }, "no-such-room code=AAAAAA"),
        (Join { code: room.unwrap(), people: 3 }, "bad-option allowed=0-2 option=people value=3"),
        (Start { bots: false }, "needs-players count=2"),
        (WatchNext, "no-other-match"),
    ] {
        assert_eq!(arcade.ask(ana, request), refused(why));
        assert_eq!((arcade.room(ana), arcade.hub.inside.rooms.iter().len()), (room, 1));
    }
}

#[test]
fn rooms_and_stands_have_limits() {
    let mut arcade = Arcade::limited(|limits| (limits.rooms, limits.spectators) = (1, 1));
    let [ana] = arcade.party("pong", "", ["ana"]);
    let (code, late) = (arcade.view(ana).code, arcade.connect("di"));
    arcade.join("cy", ana, 0);
    assert_eq!(arcade.ask(late, create("maze", "")), refused("too-many-rooms limit=1"));
    assert_eq!(arcade.ask(late, Join { code, people: 0 }), refused("room-full limit=1"));
    assert_eq!(arcade.ask(late, Join { code, people: 1 }), Ok(()));
}

#[test]
fn a_room_with_no_stands_still_lets_in_whoever_made_it() {
    let mut arcade = Arcade::limited(|limits| limits.spectators = 0);
    let ana =
        arcade.enter("ana", Create { game: "pong".into(), options: options(""), people: 0, private: false });
    arcade.send(ana, Leave);
    assert_eq!(arcade.hub.inside.rooms.iter().len(), 0);
}

#[test]
fn code_guesses_run_out_but_never_keep_a_player_from_their_own_room() {
    let mut arcade = Arcade::new();
    let ([ana, _], guesser) = (arcade.duel(), arcade.connect("cy"));
    arcade.send(ana, Private { private: true });
    let (right, wrong) = (arcade.view(ana).code, "AAAAAA".parse().unwrap());
    for _ in 0..10 {
        assert_eq!(arcade.ask(guesser, Join { code: wrong, people: 0 }), refused("no-such-room code=AAAAAA"));
    }
    for code in [wrong, right] {
        assert_eq!(arcade.ask(guesser, Join { code, people: 0 }), refused("too-many-guesses seconds=6"));
    }
    let ana = arcade.relaunch(ana);
    assert_eq!(arcade.ask(ana, Join { code: right, people: 1 }), Ok(()));
}

#[test]
fn the_lobby_is_told_of_changes_and_of_nothing_else() {
    let mut arcade = Arcade::new();
    let cy = arcade.enter("cy", Leave);
    let [ana] = arcade.party("maze", "", ["ana"]);
    arcade.wait(0.3);
    assert_eq!(arcade.list(cy)[0].players[0].name.as_str(), "ana");
    assert_eq!(arcade.hear(cy, |arcade| arcade.wait(5.0)), []);
    arcade.send(ana, Leave);
    arcade.wait(0.3);
    assert_eq!(arcade.list(cy), []);
}

#[test]
fn a_room_that_comes_and_goes_between_two_lists_is_taken_off_a_newcomers() {
    let mut arcade = Arcade::new();
    arcade.enter("early", Leave);
    arcade.wait(0.3);
    let ([ana], cy) = (arcade.party("maze", "", ["ana"]), arcade.enter("cy", Leave));
    assert_eq!(arcade.list(cy).len(), 1);
    arcade.send(ana, Leave);
    arcade.wait(0.3);
    assert_eq!(arcade.list(cy), []);
}

#[test]
fn watching_takes_the_only_match_or_else_gives_the_list() {
    let mut arcade = Arcade::new();
    let none = arcade.enter("cy", WatchOnly);
    let [ana, _] = arcade.duel();
    let one = arcade.enter("di", WatchOnly);
    arcade.duel();
    let two = arcade.enter("ed", WatchOnly);
    assert_eq!([none, one, two].map(|who| arcade.room(who)), [None, arcade.room(ana), None]);
    assert_eq!(arcade.list(two).len(), 2);
    assert_eq!(arcade.snapshot(one), arcade.snapshot(ana));
}

#[test]
fn watch_next_goes_round_the_live_matches_without_a_stop_in_the_lobby() {
    let mut arcade = Arcade::new();
    let mut live = [(); 3].map(|()| arcade.duel()[0]).map(|who| arcade.room(who));
    live.sort();
    arcade.party("pong", "", ["idle"]);
    let cy = arcade.connect("cy");
    let visited = [(); 4].map(|()| (arcade.send(cy, WatchNext), arcade.room(cy)).1);
    assert_eq!(visited, [live[0], live[1], live[2], live[0]]);
    assert_eq!(newest!(arcade, cy, ServerMessage::Rooms(_) => ()), None);
}
