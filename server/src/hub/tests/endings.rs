use super::*;

fn rated_winner(arcade: &mut Arcade) -> String {
    let finished = arcade.saved_match().unwrap();
    assert!(finished.is_rated && finished.participants.iter().all(|entry| entry.player.is_some()));
    finished.participants.iter().find(|entry| entry.result.won).unwrap().result.name.to_string()
}

#[test]
fn every_way_out_of_a_rated_match_is_a_loss() {
    type Exit = fn(&mut Arcade, [LinkId; 2]);
    let exits: [Exit; 4] = [
        |arcade, [ana, _]| arcade.send(ana, Leave),
        |arcade, [ana, _]| arcade.send(ana, Stand),
        |arcade, [ana, bo]| arcade.send(ana, Kick { member: arcade.member(bo) }),
        |arcade, [ana, _]| {
            arcade.hang_up(ana);
            arcade.wait(31.0);
        },
    ];
    for exit in exits {
        let mut arcade = Arcade::new();
        let players = arcade.duel();
        let cy = arcade.join("fan", players[0], 0);
        exit(&mut arcade, players);
        assert_eq!(rated_winner(&mut arcade), "bo");
        assert_eq!(
            (arcade.view(cy).phase, arcade.agenda(cy).forfeit.as_ref().unwrap().as_str()),
            (Phase::Finished, "ana")
        );
    }
}

#[test]
fn after_the_first_match_a_newcomer_starts_nothing_by_filling_a_seat() {
    let mut arcade = Arcade::new();
    let [ana, bo] = ["ana", "bo"].map(|name| arcade.enter(name, find("pong", "points=1")));
    arcade.win(ana, bo);
    arcade.send(bo, Leave);
    let cy = arcade.enter("cy", find("pong", ""));
    arcade.wait(10.0);
    assert_eq!((arcade.seats(cy), arcade.view(cy).phase), (vec!["ana", "cy"], Phase::Finished));
    [ana, cy].into_iter().for_each(|who| arcade.send(who, Ready { ready: true }));
    assert_eq!(arcade.view(cy).phase, Phase::Countdown);
}

#[test]
fn after_twenty_seconds_the_ready_start_without_an_idle_leader_who_loses_the_lead() {
    let mut arcade = Arcade::new();
    let [ana, bo, cy, dan] = arcade.party("pong", "", ["ana", "bo", "cy", "dan"]);
    let fan = arcade.join("fan", ana, 0);
    arcade.wait(60.0);
    [bo, dan].into_iter().for_each(|who| arcade.send(who, Ready { ready: true }));
    arcade.wait(19.5);
    assert_eq!((arcade.agenda(fan).wait, arcade.leader(cy)), (Some(1), "ana"));
    assert_eq!(arcade.ask(bo, Start { bots: false }), refused("not-leader"));
    arcade.wait(1.0);
    assert_eq!((arcade.agenda(fan).wait, arcade.leader(cy)), (Some(0), "bo"));
    assert_eq!(arcade.ask(cy, Start { bots: false }), refused("not-leader"));
    arcade.ask(dan, Start { bots: false }).unwrap();
    assert_eq!((arcade.seats(ana), arcade.view(ana).phase), (vec!["dan", "bo"], Phase::Countdown));
}

#[test]
fn a_leader_who_is_busy_keeps_the_lead_and_can_hand_it_on_and_only_the_host_can_take_it() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.party("pong", "", ["ana", "bo"]);
    arcade.send(bo, Ready { ready: true });
    for _ in 0..6 {
        arcade.wait(10.0);
        arcade.send(ana, Active);
    }
    assert_eq!(arcade.ask(bo, Lead { member: arcade.member(bo) }), refused("not-leader"));
    arcade.send(bo, Ready { ready: false });
    arcade.ask(ana, Lead { member: arcade.member(bo) }).unwrap();
    assert_eq!(arcade.leader(ana), "bo");

    let host = arcade.open_as(Caller { is_host: true, ..Caller::remote(Format::Binary, HOME.into()) });
    arcade.send(host, Hello(Hello::new("host")));
    arcade.send(host, Join { code: arcade.view(ana).code, people: 0 });
    arcade.ask(host, Lead { member: arcade.member(host) }).unwrap();
    assert_eq!(arcade.leader(ana), "host");
}

#[test]
fn a_team_shares_the_evenings_points_alike() {
    let mut arcade = Arcade::new();
    let [ana, ..] = arcade.party("shooter", "seats=3", ["ana", "bo", "cy"]);
    arcade.send(ana, Start { bots: false });
    arcade.until(ana, Phase::Playing);
    arcade.send(ana, press(0, Buttons::FIRE));
    arcade.until(ana, Phase::Finished);
    let view = arcade.view(ana);
    assert_ne!(
        view.result.as_ref().unwrap().players[0].score,
        view.result.as_ref().unwrap().players[1].score
    );
    assert_eq!(Vec::from_iter(view.members.iter().map(|member| member.points)), [2, 2, 2]);
}

#[test]
fn a_tournament_lists_its_fixtures_takes_a_late_entry_and_does_not_wait_for_ever() {
    let mut arcade = Arcade::new();
    let people = arcade.party("pong", "points=1", ["ana", "bo", "cy"]);
    arcade.send(people[0], Tournament { on: true });
    let dan = arcade.connect("dan");
    arcade.send(dan, Join { code: arcade.view(people[0]).code, people: 1 });
    let fixtures = arcade.agenda(dan).fixtures.clone();
    let pairs = fixtures
        .iter()
        .map(|pair| std::collections::BTreeSet::from_iter(pair.iter().map(|name| name.as_str())));
    assert_eq!((fixtures.len(), std::collections::BTreeSet::from_iter(pairs).len()), (6, 6));
    assert_eq!(arcade.seats(dan), fixtures[0].each_ref().map(|name| name.as_str()));

    let present = *people.iter().find(|&&who| arcade.name(who) == fixtures[0][0].as_str()).unwrap();
    arcade.send(present, Ready { ready: true });
    arcade.wait(21.0);
    arcade.ask(present, Start { bots: false }).unwrap();
    let first = &arcade.view(dan).tournament.as_ref().unwrap().table[0];
    assert_eq!(
        (&first.name, first.won, &arcade.agenda(dan).fixtures[..]),
        (&fixtures[0][0], 1, &fixtures[1..])
    );
}

#[test]
fn someone_who_is_put_in_without_being_ready_has_no_rating_at_stake_until_they_play() {
    for plays in [false, true] {
        let mut arcade = Arcade::new();
        let [ana, bo] = arcade.party("pong", "points=21", ["ana", "bo"]);
        [Ready { ready: true }, Start { bots: false }]
            .into_iter()
            .for_each(|request| arcade.send(ana, request));
        assert!(!arcade.view(bo).rated);
        arcade.send(bo, press(1, if plays { Buttons::UP } else { Buttons::default() }));
        arcade.wait(0.1);
        assert_eq!(arcade.view(bo).rated, plays);
        arcade.send(bo, Leave);
        arcade.until(ana, Phase::Finished);
        assert_eq!(arcade.saved_match().unwrap().is_rated, plays);
    }
}
