use std::collections::BTreeSet;

use arcade_protocol::{Contest, games};

use super::*;

fn ballot(arcade: &Arcade, who: LinkId) -> Vec<String> {
    arcade.cup(who).ballot.iter().map(|candidate| candidate.game.clone()).collect()
}

#[test]
fn a_cup_runs_by_itself_to_a_podium_with_an_award_for_everyone() {
    let mut arcade = Arcade::new();
    let people @ [ana, bo, cy] = arcade.begin_cup(4, ["ana", "bo", "cy"]);
    let mut last = String::new();
    for round in 1..=4 {
        arcade.until_stage(ana, CupStage::Vote);
        let offered = arcade.cup(ana).ballot.clone();
        let different = BTreeSet::from_iter(offered.iter().map(|it| (&it.game, &it.twist)));
        assert!(
            different.len() == 3 && different.iter().all(|(game, _)| **game != last),
            "{offered:?} after {last}"
        );
        for (who, choice) in [(ana, 0), (bo, 0), (cy, 2), (bo, 2)] {
            let twist = offered[choice].twist.clone().or(Some("none".into()));
            arcade.ask(who, Vote { game: offered[choice].game.clone(), twist }).unwrap();
        }
        arcade.until_stage(ana, CupStage::Round);
        let (began, view) = (arcade.now, arcade.view(ana).clone());
        assert_eq!((&view.game, view.options.get("twist")), (&offered[2].game, offered[2].twist.as_deref()));
        let seated = BTreeSet::from_iter(arcade.seats(ana).into_iter().filter(|&name| name != "bot"));
        assert_eq!(
            (Vec::from_iter(seated), view.seats.len()),
            (vec!["ana", "bo", "cy"], 3 + usize::from(offered[2].teams.is_some()))
        );
        arcade.until_stage(ana, if round < 4 { CupStage::Standings } else { CupStage::Podium });
        assert!(arcade.now - began <= Duration::from_secs(120));

        let players = arcade.view(ana).result.clone().unwrap().players;
        let is_together = (games::find(&view.game).unwrap().info.contest)(&view.options) == Contest::Together;
        for player in players.iter().filter(|player| !player.bot) {
            let ahead =
                players.iter().filter(|other| (other.won, other.score) > (player.won, player.score)).count();
            // Nobody fires, so a team gets nowhere.
            let due = if is_together { 2 } else { [10, 7, 5, 3][ahead] } * if round == 4 { 2 } else { 1 };
            let row = arcade.cup(ana).table.iter().find(|row| row.name == player.name).unwrap();
            assert_eq!(row.gained, due, "round {round}: {players:?}");
        }
        last = view.game;
    }
    assert!(people.iter().all(|&who| arcade.cup(who) == arcade.cup(ana)));
    assert!(arcade.cup(ana).table.iter().all(|row| row.award.is_some()));
    let saved = std::iter::from_fn(|| arcade.saved_match()).map(|finished| finished.cup.is_some());
    assert_eq!(Vec::from_iter(saved), [false, false, false, true]);
}

#[test]
fn past_six_people_sit_out_in_turn_and_lose_nothing() {
    let mut arcade = Arcade::new();
    let names = ["ana", "bo", "cy", "dan", "eve", "fay", "gus", "hal"];
    let [ana, ..] = arcade.begin_cup(4, names);
    let mut rested = Vec::new();
    for round in 1..=4 {
        arcade.until_stage(ana, CupStage::Round);
        let resting: Vec<_> = names.into_iter().filter(|name| !arcade.seats(ana).contains(name)).collect();
        arcade.until_stage(ana, if round < 4 { CupStage::Standings } else { CupStage::Podium });
        let (rest, play): (Vec<_>, Vec<_>) =
            arcade.cup(ana).table.iter().partition(|row| resting.contains(&row.name.as_str()));
        let usual = play.iter().map(|row| row.gained).sum::<u32>() / 6;
        assert!(rest.len() == 2 && rest.iter().all(|row| row.gained >= usual), "{rest:?} {play:?}");
        rested.extend(resting);
    }
    rested.sort();
    assert_eq!(rested, names);
}

#[test]
fn a_latecomer_watches_one_round_and_plays_the_next() {
    let mut arcade = Arcade::new();
    let [ana, _] = arcade.begin_cup(3, ["ana", "bo"]);
    // It has no teams, for which a bot might be needed.
    arcade.ask(ana, CupGames { games: vec!["raid".into()] }).unwrap();
    arcade.until_stage(ana, CupStage::Round);
    let cy = arcade.connect("cy");
    arcade.ask(cy, Join { code: arcade.view(ana).code, people: 1 }).unwrap();
    assert_eq!(arcade.seats(cy), ["ana", "bo"]);
    arcade.until_stage(ana, CupStage::Vote);
    assert_eq!(arcade.cup_points(cy).last(), Some(&("cy".into(), 0)));
    arcade.until_stage(ana, CupStage::Round);
    assert_eq!(arcade.seats(cy), ["ana", "bo", "cy"]);

    arcade.until_stage(ana, CupStage::Briefing);
    let dan = arcade.connect("dan");
    arcade.send(dan, Join { code: arcade.view(ana).code, people: 1 });
    assert_eq!(arcade.seats(dan), ["ana", "bo", "cy", "dan"]);
}

#[test]
fn those_with_no_seat_earn_by_backing_the_winner_and_players_cannot_back() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.begin_cup(3, ["ana"]);
    arcade.ask(ana, CupGames { games: vec!["cycles".into()] }).unwrap();
    arcade.until_stage(ana, CupStage::Round);
    let late = ["bo", "cy", "dan", "eve"];
    for (seat, name) in Seat::all(4).zip(late) {
        let backer = arcade.join(name, ana, 1);
        arcade.ask(backer, Back { seat }).unwrap();
        assert_eq!(
            arcade.ask(backer, Back { seat: Seat(4) }),
            refused("bad-option allowed=0-3 option=seat value=4")
        );
    }
    let watcher = arcade.join("fay", ana, 0);
    assert_eq!(
        [ana, watcher].map(|who| arcade.ask(who, Back { seat: Seat(1) })),
        [refused("not-now"), refused("not-now")]
    );
    arcade.until_stage(ana, CupStage::Standings);
    let (players, points) = (arcade.view(ana).result.clone().unwrap().players, arcade.cup_points(ana));
    assert!(players.iter().any(|player| player.won));
    for (player, name) in players.iter().zip(late) {
        assert!(points.contains(&(name.into(), 2 * u32::from(player.won))), "{points:?} {players:?}");
    }
}

#[test]
fn anyone_calls_a_break_which_they_or_the_leader_end_or_a_quarter_of_an_hour_does() {
    let mut arcade = Arcade::new();
    let [ana, bo, cy] = arcade.begin_cup(3, ["ana", "bo", "cy"]);
    arcade.ask(bo, Pause).unwrap();
    arcade.wait(300.0);
    assert_eq!(arcade.ask(cy, Resume), refused("not-leader"));
    let CupView { stage, seconds, hold, .. } = arcade.cup(ana).clone();
    assert_eq!(
        (stage, seconds, hold.map(|hold| hold.by.to_string())),
        (CupStage::Vote, None, Some("bo".into()))
    );
    for ender in [bo, ana] {
        arcade.ask(bo, Pause).unwrap();
        arcade.ask(ender, Resume).unwrap();
        assert_eq!((&arcade.cup(ana).hold, arcade.cup(ana).seconds), (&None, Some(7)));
    }
    arcade.ask(cy, Pause).unwrap();
    arcade.wait(15.0 * 60.0 + 8.0);
    assert_eq!(arcade.cup(ana).stage, CupStage::Briefing);
}

#[test]
fn someone_alone_has_bots_for_rivals_in_the_table_until_a_friend_comes() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.begin_cup(4, ["ana"]);
    arcade.ask(ana, CupGames { games: vec!["cycles".into()] }).unwrap();
    arcade.until_stage(ana, CupStage::Standings);
    let table = arcade.cup_points(ana);
    assert_eq!((table.len(), table[0].1, &table[3]), (4, 10, &("ana".into(), 3)), "{table:?}");
    arcade.until_stage(ana, CupStage::Round);
    arcade.wait(1.0);
    let bout = arcade.snapshot(ana).state.open::<games::cycles::Cycles>().unwrap().bout;
    assert!(
        bout.shields(Seat(0)) > 0
            && bout.leader.is_some_and(|leader| arcade.seats(ana)[leader.index()] == table[0].0)
    );
    arcade.join("bo", ana, 1);
    assert_eq!(arcade.cup_points(ana), [("ana".into(), 3), ("bo".into(), 0)]);
}

#[test]
fn a_team_is_paid_by_how_far_it_got() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.begin_cup(3, ["ana"]);
    arcade.ask(ana, CupGames { games: vec!["raid".into()] }).unwrap();
    arcade.until_stage(ana, CupStage::Standings);
    let raid = arcade.snapshot(ana).state.open::<games::raid::Raid>().unwrap();
    let cleared = u32::from(raid.wave) - u32::from(!raid.ending.is_some_and(|ending| ending.won));
    assert!(cleared >= 2 && arcade.cup(ana).table.iter().all(|row| row.gained == 2 + 8 * cleared / 5));
}

#[test]
fn json_has_the_cup_and_the_agenda_as_messages_too_and_binary_only_in_the_room() {
    let mut arcade = Arcade::new();
    let [ana, _] = arcade.party("pong", "", ["ana", "bo"]);
    let script = arcade.greet(Format::Json, HOME, Hello::new("script"));
    arcade.send_bytes(script, br#"{"shows": {"layouts": {"pong": [1]}}}"#);
    arcade.ask(script, Join { code: arcade.view(ana).code, people: 0 }).unwrap();
    let parts = |arcade: &Arcade, who| {
        let cup = newest!(arcade, who, ServerMessage::Cup(cup) => cup.clone());
        (cup, newest!(arcade, who, ServerMessage::Agenda(agenda) => agenda.clone()))
    };
    for request in [Active, Ready { ready: true }, Cup { rounds: 3 }, EndCup] {
        arcade.ask(ana, request).unwrap();
        arcade.wait(1.5);
        let RoomView { cup, agenda, .. } = arcade.view(ana).clone();
        assert_eq!([script, ana].map(|who| parts(&arcade, who)), [(Some(cup), Some(agenda)), (None, None)]);
    }
}

#[test]
fn only_the_leader_begins_or_ends_a_cup_and_bad_requests_say_what_is_allowed() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.party("pong", "", ["ana", "bo"]);
    assert_eq!(arcade.ask(bo, Cup { rounds: 3 }), refused("not-leader"));
    for rounds in [0, 2, 11] {
        assert_eq!(
            arcade.ask(ana, Cup { rounds }),
            refused(&format!("bad-option allowed=3-10 option=rounds value={rounds}"))
        );
    }
    arcade.send_bytes(
        ana,
        &codec::encode(
            Format::Binary,
            &codec::decode::<ClientMessage>(Format::Json, br#"{"cup":{}}"#).unwrap().unwrap(),
        ),
    );
    assert_eq!(arcade.cup(bo).rounds, 5);
    assert!(arcade.ask(bo, vote("chess")).unwrap_err().contains(&ballot(&arcade, bo)[0]));
    arcade.until(bo, Phase::Playing);
    assert_eq!(arcade.ask(bo, EndCup), refused("not-leader"));
    arcade.send(ana, EndCup);
    assert_eq!(
        (arcade.view(bo).phase, arcade.notice(bo).unwrap()),
        (Phase::Waiting, "cup-ended name=ana".into())
    );
}

#[test]
fn what_a_cup_added_to_the_options_ends_with_it_and_the_leader_s_own_outlast_one_that_never_began() {
    let mut arcade = Arcade::new();
    let [ana, _] = arcade.party("cycles", "twist=wrap level=hard", ["ana", "bo"]);
    let extras = |arcade: &Arcade| {
        let options = &arcade.view(ana).options;
        ["level", "twist", "help"].map(|name| options.get(name).unwrap_or("-").to_owned())
    };
    for request in [CupGames { games: vec!["cycles".into()] }, Cup { rounds: 3 }, EndCup] {
        arcade.ask(ana, request).unwrap();
    }
    assert_eq!(extras(&arcade), ["hard", "wrap", "-"]);
    for (stage, next) in [(CupStage::Round, EndCup), (CupStage::Podium, Start { bots: true })] {
        arcade.ask(ana, Cup { rounds: 3 }).unwrap();
        arcade.until_stage(ana, stage);
        assert_eq!(extras(&arcade)[2], "on");
        arcade.ask(ana, next).unwrap();
        assert_eq!(extras(&arcade), ["hard", "-", "-"]);
    }
}
