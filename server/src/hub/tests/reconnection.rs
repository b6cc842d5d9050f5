//! Dropping out, coming back, and leaving for good.

use super::*;

fn hold(arcade: &Arcade, who: LinkId) -> Option<(&str, bool, Option<u32>)> {
    arcade.view(who).hold.as_ref().map(|hold| (hold.by.as_str(), hold.away, hold.seconds))
}

#[test]
fn a_duel_waits_for_a_dropped_player_and_resumes_where_it_was_after_a_countdown() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.duel();
    arcade.send(bo, press(1, Buttons::UP));
    arcade.wait(10.0);
    arcade.hang_up(bo);
    assert_eq!((arcade.view(ana).phase, hold(&arcade, ana)), (Phase::Paused, Some(("bo", true, Some(30)))));
    arcade.pass(TICK);
    let frozen = arcade.pong(ana);
    assert_ne!(frozen.scores, [0, 0]);
    arcade.wait(5.3);
    assert_eq!(hold(&arcade, ana), Some(("bo", true, Some(25))));

    let (code, bo) = (arcade.view(ana).code, arcade.relaunch(bo));
    assert_eq!(newest!(arcade, bo, ServerMessage::Welcome { room, .. } => *room), Some(Some(code)));
    arcade.ask(bo, Join { code, people: 1 }).unwrap();
    arcade.wait(2.9);
    assert_eq!((arcade.view(bo).phase, arcade.seats(bo)), (Phase::Countdown, vec!["ana", "bo"]));
    assert_eq!((arcade.pong(bo), arcade.snapshot(bo).seats[1].buttons), (frozen, Buttons::NONE));
    arcade.wait(0.2);
    assert_eq!((arcade.view(bo).phase, arcade.notice(ana).unwrap()), (Phase::Playing, "back name=bo".into()));
}

#[test]
fn a_silent_link_is_noticed_within_three_seconds_and_may_simply_wake_up() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.duel();
    arcade.freeze(bo);
    assert!((120..180).contains(&arcade.until(ana, Phase::Paused)));
    arcade.wait(2.0);
    arcade.thaw(bo);
    arcade.until(bo, Phase::Playing);
    assert_eq!(arcade.seats(bo), ["ana", "bo"]);
}

#[test]
fn a_client_that_stamps_its_inputs_is_missed_within_a_second() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.duel();
    let tick = Some(arcade.snapshot(bo).tick + 3);
    arcade.send(bo, Input { seat: Seat(1), buttons: Buttons::NONE, tick, seen: None });
    arcade.freeze(bo);
    assert!((36..60).contains(&arcade.until(ana, Phase::Paused)));
}

#[test]
fn with_more_players_a_bot_minds_the_seat_and_play_goes_on() {
    let mut arcade = Arcade::new();
    let [ana, bo, _] = ["ana", "bo", "cy"].map(|name| arcade.enter(name, find("maze", "seats=3")));
    arcade.until(ana, Phase::Playing);
    arcade.hang_up(bo);
    let heard = arcade.hear(ana, |arcade| arcade.wait(5.0));
    assert!(snapshots(&heard).iter().any(|snapshot| snapshot.seats[1].buttons != Buttons::NONE));
    assert_eq!((arcade.view(ana).phase, arcade.view(ana).seats[1].bot), (Phase::Playing, true));

    let bo = arcade.relaunch(bo);
    arcade.ask(bo, find("maze", "seats=3")).unwrap();
    assert_eq!((arcade.seats(bo), arcade.view(bo).seats[1].bot), (vec!["ana", "bo", "cy"], false));
    assert_eq!(arcade.view(bo).phase, Phase::Playing);
}

#[test]
fn one_of_ten_at_an_address_relaunches_into_their_own_seat_before_the_server_noticed() {
    let mut arcade = Arcade::new();
    let players = [(); 10].map(|()| arcade.enter("ana", find("pong", "points=21")));
    arcade.wait(15.0);
    let (crashed, scores) = (players[5], arcade.pong(players[5]).scores);
    assert_ne!(scores, [0, 0]);
    arcade.freeze(crashed);
    let again = arcade.relaunch(crashed);
    arcade.ask(again, find("pong", "points=21")).unwrap();
    arcade.pass(TICK);
    assert_eq!((arcade.name(again), arcade.seats(again)), ("ana-6", vec!["ana-5", "ana-6"]));
    assert_eq!((arcade.member(again), arcade.pong(again).scores), (arcade.member(crashed), scores));
    arcade.thaw(crashed);
    assert_eq!(arcade.goodbye(crashed).unwrap(), "replaced");
}

#[test]
fn the_same_command_finds_a_party_that_changed_game_and_another_command_does_not() {
    for (game, returns) in [("maze", true), ("shooter", true), ("life", false)] {
        let mut arcade = Arcade::new();
        let [ana, bo] = ["ana", "bo"].map(|name| arcade.enter(name, find("maze", "")));
        arcade.ask(ana, choose("shooter", "")).unwrap();
        arcade.hang_up(bo);
        let bo = arcade.relaunch(bo);
        arcade.ask(bo, find(game, "")).unwrap();
        assert_eq!(arcade.room(bo) == arcade.room(ana), returns, "{game}");
    }
}

#[test]
fn a_held_seat_is_not_given_for_a_name_or_for_the_asking() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.duel();
    arcade.hang_up(bo);
    let impostor = arcade.join("bo", ana, 1);
    arcade.send(impostor, Sit);
    assert_eq!((arcade.seats(ana), arcade.queue(ana)), (vec!["ana", "bo"], vec!["bo-2"]));
    assert_eq!(arcade.view(ana).seats_of(arcade.member(impostor)), []);
}

#[test]
fn after_thirty_seconds_a_bot_takes_over_and_the_other_may_end_the_match() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.unrated_duel();
    arcade.hang_up(ana);
    arcade.wait(29.9);
    assert_eq!((arcade.view(bo).phase, arcade.ask(bo, End)), (Phase::Paused, refused("not-now")));
    arcade.wait(2.0);
    assert_eq!((arcade.view(bo).phase, arcade.seats(bo)), (Phase::Playing, vec!["bot", "bo"]));
    assert_eq!(arcade.view(bo).leader, Some(arcade.member(bo)));
    arcade.ask(bo, End).unwrap();
    assert_eq!((arcade.view(bo).phase, arcade.seats(bo)), (Phase::Waiting, vec!["-", "bo"]));
    assert!(arcade.saved_match().is_none());
}

#[test]
fn a_terminal_that_was_suspended_too_long_wakes_in_the_stands_and_can_sit_again() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.unrated_duel();
    arcade.freeze(bo);
    arcade.wait(40.0);
    arcade.thaw(bo);
    arcade.pass(TICK);
    assert_eq!((arcade.seats(bo), arcade.view(bo).spectators), (vec!["ana", "bot"], 1));
    arcade.send(bo, Sit);
    assert_eq!(arcade.seats(ana), ["ana", "bo"]);
}

#[test]
fn dropping_again_and_again_cannot_stall_a_match() {
    for (away, back) in [(25.0, 0.1), (0.1, 2.5), (4.0, 3.5)] {
        let mut arcade = Arcade::new();
        let [ana, mut bo] = arcade.duel();
        let start = arcade.now;
        while arcade.now - start < Duration::from_secs(60) {
            arcade.hang_up(bo);
            arcade.wait(away);
            bo = arcade.relaunch(bo);
            arcade.send(bo, find("pong", ""));
            arcade.wait(back);
        }
        let lost = (arcade.now - start - TICK * arcade.hub.inside.rooms.summaries()[0].tick).as_secs();
        assert!(lost <= 33, "{lost} s lost to drops of {away} s");
        assert_eq!(arcade.seats(ana), ["ana", "bo"]);
    }
}

#[test]
fn whoever_leaves_an_unrated_match_is_replaced_by_a_bot_at_once_and_it_reaches_a_result() {
    let mut arcade = Arcade::new();
    let [ana, bo] = ["ana", "bo"].map(|name| arcade.enter(name, find("maze", "seats=2 seconds=5")));
    arcade.until(ana, Phase::Playing);
    arcade.send(bo, Leave);
    assert_eq!((arcade.room(bo), arcade.notice(ana).unwrap()), (None, "bot-took-over name=bo".into()));
    assert_eq!((arcade.view(ana).phase, arcade.seats(ana)), (Phase::Playing, vec!["ana", "bot"]));
    arcade.until(ana, Phase::Finished);
    let leaver = arcade.saved_match().unwrap().participants.remove(1).result;
    assert_eq!((leaver.name.as_str(), leaver.bot, leaver.left), ("bo", false, true));
}

#[test]
fn nobody_is_sent_to_a_room_whose_people_are_all_away_and_in_the_end_it_is_forgotten() {
    let mut arcade = Arcade::new();
    let ana = arcade.enter("ana", find("pong", ""));
    arcade.hang_up(ana);
    let bo = arcade.enter("bo", find("pong", ""));
    assert_eq!(arcade.seats(bo), ["bo", "-"]);
    arcade.hang_up(bo);
    arcade.wait(301.0);
    arcade.assert_nothing_is_left();
}
