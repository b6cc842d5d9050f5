//! Results that are right: who is named, who is placed, and what is said of them.

use arcade_protocol::evening::Award;
use arcade_protocol::games;
use serde_json::json;

use super::*;

/// Like `ana 0 won, bo 2 left`, but with no scores.
fn told(arcade: &Arcade, who: LinkId) -> String {
    let players = json!(arcade.view(who).result.as_ref().expect("has a result").players);
    let tell = |player: &serde_json::Value| {
        let marks = ["bot", "won", "left"].into_iter().filter(|&mark| player[mark] == true);
        Vec::from_iter([player["name"].as_str().unwrap()].into_iter().chain(marks)).join(" ")
    };
    Vec::from_iter(players.as_array().unwrap().iter().map(tell)).join(", ")
}

/// A server whose cups can play nothing else.
fn only(games: &'static [arcade_protocol::Rules]) -> Arcade {
    Arcade::with_games(&Config::default(), games, 1)
}

#[test]
fn a_cups_vote_closes_whatever_the_phase_of_the_clock() {
    for micros in (0..250_000).step_by(499) {
        let mut arcade = Arcade::new();
        let ana = arcade.enter("ana", create("pong", ""));
        arcade.pass(Duration::from_micros(micros));
        arcade.send(ana, Cup { rounds: 3 });
        arcade.wait(7.3);
        assert_eq!(arcade.cup(ana).stage, CupStage::Briefing, "begun {micros} µs in");
    }
}

#[test]
fn a_wait_and_a_pause_say_zero_only_once_they_are_over() {
    for micros in (0..250_000).step_by(4999).chain([1, 499, 999]) {
        let mut arcade = Arcade::new();
        let [ana, bo] = arcade.party("pong", "points=21", ["ana", "bo"]);
        let fan = arcade.join("fan", ana, 0);
        arcade.pass(Duration::from_micros(micros));
        arcade.send(bo, Ready { ready: true });
        arcade.pass(Duration::from_secs(20) - Duration::from_nanos(1));
        assert_eq!((arcade.agenda(fan).wait, arcade.leader(fan)), (Some(1), "ana"), "{micros}");
        arcade.wait(0.26);
        assert_eq!((arcade.agenda(fan).wait, arcade.leader(fan)), (Some(0), "bo"), "{micros}");

        arcade.send(ana, Ready { ready: true });
        arcade.hang_up(ana);
        arcade.pass(Duration::from_secs(30) - Duration::from_nanos(1));
        assert_eq!(arcade.view(fan).hold.as_ref().unwrap().seconds, Some(1), "{micros}");
        arcade.wait(0.26);
        assert_eq!(told(&arcade, fan), "ana left, bo won", "{micros}");
    }
}

#[test]
fn a_record_names_whoever_began_in_the_seat_and_says_that_they_left() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.party("maze", "seats=2 seconds=20", ["ana", "bo"]);
    arcade.send(ana, Start { bots: false });
    arcade.wait(5.0);
    arcade.send(bo, Leave);
    let cy = arcade.join("cy", ana, 1);
    arcade.send(cy, Sit);
    arcade.until(ana, Phase::Finished);
    assert_eq!(told(&arcade, ana), "ana won, bo left");
    let leaver = &arcade.saved_match().unwrap().participants[1];
    assert!(leaver.player.is_some() && !leaver.earned);
}

#[test]
fn someone_who_leaves_and_sits_down_again_has_not_left() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.party("maze", "seats=2 seconds=10", ["ana", "bo"]);
    arcade.send(ana, Start { bots: false });
    arcade.wait(5.0);
    [Stand, Sit].into_iter().for_each(|request| arcade.send(bo, request));
    arcade.until(ana, Phase::Finished);
    assert!(!told(&arcade, ana).contains("left") && told(&arcade, ana).contains("bo"));
}

#[test]
fn a_forfeit_is_marked_in_the_result_and_in_the_lobby() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.duel();
    arcade.send(bo, Leave);
    arcade.wait(0.5);
    assert_eq!(told(&arcade, ana), "ana won, bo left");
    assert_eq!(json!(arcade.list(bo))[0]["players"][1]["left"], true);
}

#[test]
fn a_tournaments_match_that_is_left_is_a_forfeit_in_any_game_and_in_its_last_match_too() {
    for (game, set) in [("pong", "points=21"), ("maze", "seconds=60")] {
        let mut arcade = Arcade::new();
        let people @ [ana, ..] = arcade.party(game, set, ["ana", "bo", "cy"]);
        let fan = arcade.join("fan", ana, 0);
        arcade.send(ana, Tournament { on: true });
        for leaver in [2, 1] {
            people.into_iter().for_each(|who| arcade.send(who, Ready { ready: true }));
            arcade.wait(9.0);
            arcade.send(people[leaver], Leave);
            assert!(told(&arcade, fan).contains(&format!("{} left", arcade.name(people[leaver]))), "{game}");
            assert!(arcade.saved_match().is_some());
        }
        let table = &arcade.view(fan).tournament.as_ref().unwrap().table;
        let rows = table.iter().map(|row| (row.name.as_str(), row.won, row.margin, row.left));
        assert_eq!(Vec::from_iter(rows), [("ana", 2, 0, false), ("bo", 1, 0, true), ("cy", 0, 0, true)]);
    }
}

#[test]
fn a_cup_of_twenty_has_as_many_rounds_as_it_takes_for_everyone_to_play() {
    let mut arcade = Arcade::new();
    let [ana, ..] = arcade.begin_cup(3, ["p"; 20]);
    assert_eq!(arcade.cup(ana).rounds, 4);
    arcade.until_stage(ana, CupStage::Podium);
    let played = std::iter::from_fn(|| arcade.saved_match()).flat_map(|finished| finished.participants);
    let played: std::collections::HashSet<_> = played.map(|it| it.result.name.to_string()).collect();
    assert_eq!((played.len(), arcade.cup(ana).table.len()), (20, 20));
}

#[test]
fn whoever_does_not_fit_in_a_cup_or_a_tournament_is_told() {
    let mut arcade = Arcade::new();
    let people = arcade.begin_cup(3, ["p"; 33]);
    assert_eq!(arcade.notice(people[32]).as_deref(), Some("cup-full limit=32"));
    assert!(!arcade.notice(people[31]).unwrap_or_default().contains("full"));

    let people = arcade.party("pong", "", ["q"; 16]);
    arcade.send(people[0], Tournament { on: true });
    let late = arcade.join("late", people[0], 1);
    assert_eq!(arcade.notice(late).as_deref(), Some("tournament-closed limit=16"));
}

#[test]
fn a_leavers_stand_in_takes_no_place_in_a_cup() {
    static GAMES: [arcade_protocol::Rules; 2] =
        [arcade_protocol::Rules::of::<Pong>(), arcade_protocol::Rules::of::<games::bombs::Bombs>()];
    let mut arcade = only(&GAMES);
    let people @ [ana, _, cy] = arcade.begin_cup(3, ["ana", "bo", "cy"]);
    people.into_iter().for_each(|who| arcade.send(who, vote("bombs")));
    arcade.until_stage(ana, CupStage::Round);
    arcade.wait(4.0);
    arcade.send(cy, Leave);
    arcade.until_stage(ana, CupStage::Standings);
    let players = &arcade.view(ana).result.as_ref().unwrap().players;
    assert!(players[2].score > players[0].score.max(players[1].score), "the bot is ahead: {players:?}");
    let level = players[0].score == players[1].score;
    let points = Vec::from_iter(arcade.cup_points(ana).into_iter().map(|(_, points)| points));
    assert_eq!(points, [10, if level { 10 } else { 7 }]);
}

#[test]
fn a_team_that_is_beaten_at_once_gets_no_award_for_it() {
    static GAMES: [arcade_protocol::Rules; 3] = [
        arcade_protocol::Rules::of::<Pong>(),
        arcade_protocol::Rules::of::<games::raid::Raid>(),
        arcade_protocol::Rules::of::<games::shooter::Shooter>(),
    ];
    let mut arcade = only(&GAMES);
    let [ana, ..] = arcade.begin_cup(3, ["ana", "bo", "cy"]);
    arcade.until_stage(ana, CupStage::Podium);
    assert!(arcade.cup(ana).played.contains(&"raid".to_owned()));
    for award in arcade.cup(ana).table.iter().map(|row| row.award.as_ref()) {
        assert!(
            matches!(award, Some(Award { code, .. }) if code == "rounds" || code == "falls"),
            "{award:?}"
        );
    }
}

#[test]
fn a_new_name_is_taken_up_while_a_place_is_held_and_one_chosen_since_outlasts_a_redial() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.duel();
    let token = Some(arcade.token(ana));
    let redial =
        |arcade: &mut Arcade| arcade.greet(Format::Binary, HOME, Hello { token, ..Hello::new("anna") });
    arcade.hang_up(ana);
    let anna = redial(&mut arcade);
    assert_eq!((arcade.name(anna), arcade.seats(bo)), ("anna", vec!["anna", "bo"]));
    arcade.send(anna, Rename { name: "annie".into() });
    let again = redial(&mut arcade);
    assert_eq!(arcade.name(again), "annie");
}

#[test]
fn a_room_waits_five_minutes_for_its_only_member_and_is_still_theirs() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.party("pong", "", ["ana"]);
    let code = arcade.view(ana).code;
    arcade.hang_up(ana);
    arcade.wait(200.0);
    let bo = arcade.enter("bo", Join { code, people: 1 });
    arcade.wait(95.0);
    let ana = arcade.relaunch(ana);
    arcade.ask(ana, Join { code, people: 1 }).unwrap();
    assert_eq!((arcade.leader(bo), arcade.seats(bo)), ("ana", vec!["ana", "bo"]));

    [ana, bo].into_iter().for_each(|who| arcade.hang_up(who));
    arcade.wait(301.0);
    assert_eq!(arcade.hub.inside.rooms.iter().len(), 0);
}

#[test]
fn rooms_that_wait_for_the_absent_give_way_to_new_ones_from_their_address() {
    let mut arcade = Arcade::limited(|limits| limits.per_address = 16);
    for _ in 0..40 {
        let script = arcade.enter("script", create("pong", ""));
        arcade.hang_up(script);
        arcade.wait(2.0);
    }
    assert_eq!(arcade.hub.inside.rooms.iter().len(), 16);
}

#[test]
fn a_private_matchs_result_is_not_shown_once_its_room_is_public() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.party("pong", "points=1", ["ana", "bo"]);
    let stranger = arcade.enter("cy", Leave);
    arcade.send(ana, Private { private: true });
    arcade.send(ana, Start { bots: false });
    arcade.win(ana, bo);
    arcade.send(ana, Private { private: false });
    arcade.wait(1.0);
    assert_eq!(arcade.list(stranger)[0].phase, Phase::Waiting);
    let code = arcade.view(ana).code;
    let heard = arcade.hear(stranger, |arcade| arcade.send(stranger, Join { code, people: 0 }));
    assert!(heard.iter().any(|message| matches!(message, ServerMessage::Room(_))));
    assert!(
        !heard.iter().any(|message| matches!(message, ServerMessage::Room(view) if view.result.is_some()))
    );
}

/// The host's client, as the server's own process connects it.
pub(super) fn host(arcade: &mut Arcade, token: Option<Token>) -> LinkId {
    let link = arcade.open_as(Caller {
        in_process: true,
        is_host: true,
        ..Caller::remote(Format::Binary, [127, 0, 0, 1].into())
    });
    arcade.send(link, Hello(Hello { token, ..Hello::new("hana") }));
    link
}

#[test]
fn a_host_who_has_not_touched_a_key_is_not_rated_and_cannot_be_kicked() {
    let mut arcade = Arcade::new();
    let hana = host(&mut arcade, None);
    arcade.send(hana, find("pong", "points=1"));
    let bo = arcade.join("bo", hana, 1);
    arcade.until(bo, Phase::Finished);
    assert!(!arcade.saved_match().unwrap().is_rated);

    arcade.send(bo, Ready { ready: true });
    arcade.wait(21.0);
    assert_eq!(arcade.leader(bo), "bo");
    assert_eq!(arcade.ask(bo, Kick { member: arcade.member(hana) }), refused("host-only"));
    arcade.send(hana, Ready { ready: true });
    arcade.until(bo, Phase::Finished);
    assert!(arcade.saved_match().unwrap().is_rated);
}
