//! Each game through the hub, and Life's commands and board.

use arcade_protocol::codec::Payload;
use arcade_protocol::games;
use arcade_protocol::games::life::{Colony, Facing, Life, Owner, Pace, Spot, Stamp};

use super::*;

fn toggle(x: u8, y: u8) -> life::Command {
    life::Command::Toggle { at: Spot { x, y } }
}

fn board(arcade: &Arcade, who: LinkId) -> Colony {
    newest!(arcade, who, ServerMessage::Bulk { bulk, .. } => bulk.open().unwrap()).unwrap()
}

fn boards(messages: &[ServerMessage]) -> usize {
    messages.iter().filter(|message| matches!(message, ServerMessage::Bulk { .. })).count()
}

#[test]
fn every_game_is_played_to_one_result_that_both_formats_and_the_store_agree_on() {
    let matches = [
        ("pong", "points=2"),
        ("maze", "seats=2 seconds=10"),
        ("shooter", "seats=2 speed=fast level=easy"),
        ("invaders", "seats=2 speed=fast level=easy"),
        ("life", "seats=2 mode=duel seconds=10"),
        ("rumble", "seats=2 seconds=10"),
        ("cycles", "seats=2 seconds=10"),
        ("bombs", "seats=2 seconds=10"),
        ("raid", "seats=2 waves=1"),
    ];
    assert_eq!(matches.map(|(game, _)| game).join(", "), games::names());
    for (game, set) in matches {
        let mut arcade = Arcade::new();
        let ana = arcade.connect("ana");
        arcade.send(ana, create(game, set));
        let script = arcade.greet(Format::Json, HOME, Hello::new("script"));
        arcade.send(script, Join { code: arcade.view(ana).code, people: 0 });
        arcade.send(ana, Start { bots: true });
        arcade.until(ana, Phase::Finished);

        let players = arcade.view(script).result.clone().unwrap().players;
        for who in [ana, script] {
            let last = games::find(game).unwrap().decode(&arcade.snapshot(who).state).unwrap();
            assert!(last.verdict().is_some(), "{game}");
            assert_eq!(last.tally(), players.iter().map(|player| player.score).collect::<Vec<_>>());
        }
        let record = arcade.saved_match().unwrap();
        assert_eq!((record.game, record.is_rated), (game, false));
        assert_eq!(record.participants.into_iter().map(|entry| entry.result).collect::<Vec<_>>(), players);
        assert!(players[1].bot && players[1].score != 0, "{game}: {players:?}");
    }
}

#[test]
fn the_board_is_sent_on_arrival_and_on_change_at_most_five_times_a_second() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.party("life", "density=0 size=64", ["ana"]);
    arcade.send(ana, Start { bots: false });
    assert_eq!(boards(&arcade.hear(ana, |arcade| arcade.wait(5.0))), 1);
    let heard = arcade.hear(ana, |arcade| {
        for x in 1..=60 {
            arcade.ask(ana, order(0, &toggle(x, 5))).unwrap();
            arcade.pass(TICK);
        }
    });
    assert_eq!(boards(&heard), 5);
    arcade.wait(0.2);
    let bo = arcade.join("bo", ana, 1);
    arcade.pass(TICK);
    assert_eq!([ana, bo].map(|who| board(&arcade, who).board().live_cells().count()), [60; 2]);
    assert_eq!(arcade.seats(bo), ["ana", "bo", "-", "-"]);
}

#[test]
fn commands_are_checked_at_once_and_wait_in_order_for_the_countdown() {
    let mut arcade = Arcade::new();
    let [ana, bo] = ["ana", "bo"].map(|name| arcade.enter(name, find("life", "density=0 seats=2")));
    let nonsense = Command { seat: Seat(0), command: Payload::Binary(vec![99]) };
    assert!(arcade.ask(ana, nonsense.clone()).unwrap_err().starts_with("malformed"));
    assert_eq!(arcade.ask(ana, order(1, &toggle(1, 1))), refused("not-now"));
    for command in [toggle(2, 2), life::Command::Clear, toggle(3, 3)] {
        arcade.ask(bo, order(1, &command)).unwrap();
    }
    arcade.wait(3.5);
    assert_eq!(
        [1, 2, 3].map(|at| board(&arcade, ana).owner(at, at)),
        [None, None, Some(Owner::Player(Seat(1)))]
    );
    assert!(arcade.ask(ana, nonsense).unwrap_err().starts_with("malformed"));
    assert_eq!(arcade.goodbye(ana), None);
}

#[test]
fn people_come_and_go_in_a_sandbox_and_its_leader_ends_it() {
    let mut arcade = Arcade::new();
    let ana = arcade.enter("ana", find("life", "seats=2"));
    arcade.send(ana, Start { bots: false });
    let bo = arcade.enter("bo", find("life", ""));
    arcade.send(bo, Leave);
    assert_eq!((arcade.notice(ana).unwrap(), arcade.seats(ana)), ("left name=bo".into(), vec!["ana", "-"]));
    arcade.send(bo, find("life", ""));
    assert_eq!([bo, ana].map(|who| arcade.ask(who, End)), [refused("not-now"), Ok(())]);
    assert_eq!((arcade.view(bo).phase, arcade.seats(bo)), (Phase::Waiting, vec!["ana", "bo"]));
}

#[test]
fn the_largest_board_with_six_busy_players_costs_each_under_thirty_kilobytes_a_second() {
    const SECONDS: usize = 20;
    /// What WebSocket, TLS and TCP over IPv6 add to a message.
    const FRAMING: usize = 4 + 22 + 72;
    let (mut arcade, mut dice) = (Arcade::new(), Dice::new(3.into()));
    let players = [(); 6].map(|()| arcade.enter("ana", find("life", "size=128 density=0.35 seats=6")));
    arcade.until(players[0], Phase::Playing);
    arcade.send(players[0], order(0, &life::Command::Run { pace: Pace::Running, turns: None }));
    let cost = |client: &Client| client.bytes + FRAMING * client.inbox.len();
    let before = players.map(|who| cost(&arcade.clients[&who]));
    for tick in 0..SECONDS * 60 {
        // On every tick somebody steers, and each of them stamps twice a second.
        let (who, seat) = (players[tick % 6], (tick % 6) as u8);
        arcade.send(who, press(seat, Buttons::from_bits(dice.roll(0..16) as u8)));
        if tick % 30 < 6 {
            let at = Spot { x: dice.roll(1..127) as u8, y: dice.roll(1..127) as u8 };
            let stamp = life::Command::Stamp { stamp: Stamp::Acorn, at, facing: Facing::default() };
            arcade.ask(who, order(seat, &stamp)).unwrap();
        }
        arcade.pass(TICK);
    }
    let life: Life = arcade.snapshot(players[0]).state.open().unwrap();
    assert!(life.players.iter().all(|player| player.cells > 100), "{:?}", life.players);
    for (who, before) in players.into_iter().zip(before) {
        let rate = (cost(&arcade.clients[&who]) - before) / SECONDS;
        println!("{rate} bytes a second");
        assert!(rate < 30_000);
    }
}

#[test]
fn only_the_leader_loads_a_duels_board_and_then_it_sets_no_high_score() {
    let play = |loader: Option<usize>| {
        let mut arcade = Arcade::new();
        let players =
            ["ana", "bo"].map(|name| arcade.enter(name, find("life", "mode=duel seats=2 seconds=10")));
        arcade.until(players[0], Phase::Playing);
        let load = life::Command::Load { board: Colony::default().into(), rule: "B2/S".parse().unwrap() };
        let answer = loader.map_or(Ok(()), |seat| arcade.ask(players[seat], order(seat as u8, &load)));
        arcade.until(players[0], Phase::Finished);
        let life: Life = arcade.snapshot(players[0]).state.open().unwrap();
        (answer, life.rule.to_string(), arcade.saved_match().unwrap().participants[0].earned)
    };
    assert_eq!(play(None), (Ok(()), "B3/S23".into(), true));
    assert_eq!(play(Some(1)), (refused("not-leader"), "B3/S23".into(), true));
    assert_eq!(play(Some(0)), (Ok(()), "B2/S".into(), false));
}
