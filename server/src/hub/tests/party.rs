//! The leader, bots, kicks, and moving between the seats and the stands.

use arcade_protocol::Saving;

use super::*;
use crate::store::errand::Answer;

fn leader(arcade: &Arcade, who: LinkId) -> &str {
    let view = arcade.view(who);
    view.member(view.leader.unwrap()).unwrap().name.as_str()
}

#[test]
fn only_the_leader_arranges_the_room_and_only_between_matches() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.party("maze", "", ["ana", "bo"]);
    let plans = [Start { bots: true }, choose("pong", ""), AddBot, RemoveBot, Tournament { on: true }];
    for order in plans.iter().cloned().chain([Private { private: true }, Kick { member: arcade.member(ana) }])
    {
        assert_eq!(arcade.ask(bo, order), refused("not-leader"));
    }
    arcade.ask(ana, Start { bots: false }).unwrap();
    for order in plans {
        assert_eq!(arcade.ask(ana, order), refused("not-now"));
    }
}

#[test]
fn bots_come_and_go_and_give_way_to_people() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.party("maze", "seats=3", ["ana"]);
    assert_eq!([(); 3].map(|()| arcade.ask(ana, AddBot)), [Ok(()), Ok(()), refused("no-free-seat")]);
    assert_eq!(arcade.seats(ana), ["ana", "bot-2", "bot-3"]);
    arcade.join("bo", ana, 1);
    assert_eq!(arcade.seats(ana), ["ana", "bo", "bot"]);
    arcade.ask(ana, RemoveBot).unwrap();
    arcade.ask(ana, Start { bots: false }).unwrap();
    assert_eq!((arcade.seats(ana), arcade.view(ana).options.get("seats")), (vec!["ana", "bo"], Some("2")));
}

#[test]
fn a_change_of_game_keeps_the_people_and_seats_as_many_as_it_can() {
    let mut arcade = Arcade::new();
    let [ana, bo, ..] = arcade.party("pong", "", ["ana", "bo", "cy", "di", "ed"]);
    arcade.send(bo, Ready { ready: true });
    arcade.ask(ana, choose("invaders", "speed=fast")).unwrap();
    assert_eq!(arcade.seats(bo), ["ana", "bo", "cy", "di", "ed"]);
    assert!(arcade.view(bo).members.iter().all(|member| !member.ready));
    arcade.ask(ana, choose("pong", "")).unwrap();
    assert_eq!((arcade.seats(bo), arcade.queue(bo)), (vec!["ana", "bo"], vec!["cy", "di", "ed"]));
}

#[test]
fn passing_pong_in_the_menu_does_not_start_it_but_a_newcomer_still_does() {
    let mut arcade = Arcade::new();
    let [ana, _] = ["ana", "bo"].map(|name| arcade.enter(name, find("maze", "")));
    arcade.send(ana, choose("pong", ""));
    assert_eq!(arcade.view(ana).phase, Phase::Waiting);
    arcade.send(ana, choose("maze", "seats=3"));
    arcade.join("cy", ana, 1);
    assert_eq!(arcade.view(ana).phase, Phase::Countdown);
}

#[test]
fn a_kick_holds_and_its_target_is_found_another_room() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.party("maze", "", ["ana", "bo"]);
    let code = arcade.view(ana).code;
    arcade.ask(ana, Kick { member: arcade.member(bo) }).unwrap();
    assert_eq!((arcade.notice(bo).unwrap(), arcade.room(bo)), ("kicked".into(), None));
    arcade.ask(bo, find("maze", "")).unwrap();
    assert_ne!(arcade.room(bo), Some(code));

    arcade.send(bo, Rename { name: "not bo".into() });
    for who in [arcade.relaunch(bo), arcade.connect("bo")] {
        assert_eq!(arcade.ask(who, Join { code, people: 0 }), refused("kicked"));
    }
    arcade.join("cy", ana, 1);
    assert_eq!(arcade.seats(ana), ["ana", "cy", "-", "-"]);
}

#[test]
fn leadership_passes_to_the_longest_serving_player_who_keeps_it_in_the_stands() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.party("maze", "", ["ana"]);
    let [fan, bo, _] =
        [("fan", 0), ("bo", 1), ("cy", 1)].map(|(name, people)| arcade.join(name, ana, people));
    arcade.send(ana, Leave);
    assert_eq!(arcade.notice(fan).unwrap(), "new-leader name=bo");
    arcade.send(bo, Stand);
    arcade.join("di", bo, 1);
    assert_eq!(leader(&arcade, fan), "bo");
}

#[test]
fn a_spectator_leads_only_until_somebody_plays() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.party("maze", "", ["ana"]);
    let [fan, bo] = ["fan", "bo"].map(|name| arcade.join(name, ana, 0));
    arcade.send(ana, Leave);
    assert_eq!(leader(&arcade, fan), "fan");
    arcade.send(bo, Sit);
    assert_eq!(leader(&arcade, fan), "bo");
}

#[test]
fn standing_up_gives_the_seat_to_the_next_in_line() {
    let mut arcade = Arcade::new();
    let [ana, ..] = arcade.party("pong", "", ["ana", "bo", "cy", "di"]);
    arcade.send(ana, Stand);
    assert_eq!((arcade.seats(ana), arcade.queue(ana)), (vec!["cy", "bo"], vec!["di"]));
    (0..2).for_each(|_| arcade.send(ana, Sit));
    assert_eq!(arcade.queue(ana), ["di", "ana"]);
}

#[test]
fn two_at_one_keyboard_get_a_second_seat_when_there_is_one_and_steer_both() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.party("pong", "points=1", ["ana"]);
    let pair = arcade.join("bo", ana, 2);
    assert_eq!(arcade.seats(pair), ["ana", "bo"]);
    arcade.send(ana, Leave);
    assert_eq!(arcade.seats(pair), ["bo+1", "bo"]);
    for order in [Stand, Sit, Ready { ready: true }, press(0, Buttons::UP), press(1, Buttons::DOWN)] {
        arcade.ask(pair, order).unwrap();
    }
    arcade.until(pair, Phase::Finished);
    assert_eq!(arcade.pong(pair).paddles.map(|paddle| paddle.y > pong::HEIGHT / 2), [false, true]);
    let participants = arcade.saved_match().unwrap().participants;
    assert_eq!(participants.iter().map(|entry| entry.player.is_some()).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_spectator_takes_over_from_a_bot_only_by_asking() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.party("pong", "points=1", ["ana"]);
    arcade.send(ana, Start { bots: true });
    arcade.until(ana, Phase::Playing);
    let bo = arcade.join("bo", ana, 1);
    assert_eq!(arcade.seats(bo), ["ana", "bot"]);
    arcade.send(bo, Sit);
    assert_eq!((arcade.seats(bo), arcade.queue(bo)), (vec!["ana", "bo"], vec![]));
    arcade.win(ana, bo);
    assert!(!arcade.saved_match().unwrap().is_rated);
}

#[test]
fn a_score_that_changes_hands_in_a_pause_is_nobodys_record() {
    let mut arcade = Arcade::new();
    let [ana, bo] = ["ana", "bo"].map(|name| arcade.enter(name, find("maze", "seats=2 seconds=5")));
    let cy = arcade.join("cy", ana, 0);
    arcade.wait(7.0);
    for (who, order) in [(ana, Pause), (bo, Leave), (cy, Sit), (ana, Resume)] {
        arcade.ask(who, order).unwrap();
    }
    arcade.until(ana, Phase::Finished);
    let record = arcade.saved_match().unwrap();
    assert_eq!(
        [record.is_rated, record.participants[0].earned, record.participants[1].earned],
        [false, true, false]
    );
}

#[test]
fn a_result_shows_as_saved_only_once_the_store_says_so_and_a_late_failure_is_told() {
    let mut arcade = Arcade::new();
    let [ana, bo] = ["ana", "bo"].map(|name| arcade.enter(name, find("pong", "points=1")));
    arcade.win(ana, bo);
    assert_eq!(arcade.view(bo).result.as_ref().unwrap().saving, Saving::Pending);
    arcade.write_to(&mut MemoryStore::new());
    let saving = &arcade.view(bo).result.as_ref().unwrap().saving;
    assert!(matches!(saving, Saving::Saved(receipt) if receipt.ratings.len() == 2), "{saving:?}");

    arcade.send(ana, Start { bots: false });
    let why = Code::ScoresUnavailable.with("cause", "locked");
    arcade.hub.take_answer(arcade.now, Answer::NotKept(why, vec![(arcade.room_id(ana), 1)]));
    arcade.deliver();
    assert_eq!(arcade.notice(bo).unwrap(), "scores-unavailable cause=locked");
}
