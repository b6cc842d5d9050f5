//! Ticks, inputs and snapshots.

use arcade_protocol::{Dice, games};

use super::*;

fn played(arcade: &Arcade) -> Vec<u32> {
    arcade.hub.inside.rooms.summaries().iter().map(|room| room.tick).collect()
}

/// A spectator in JSON, who is sent every tick.
fn witness(arcade: &mut Arcade, host: LinkId) -> LinkId {
    let who = arcade.greet(Format::Json, HOME, Hello::new("witness"));
    arcade.ask(who, Join { code: arcade.view(host).code, people: 0 }).unwrap();
    arcade.pass(TICK);
    who
}

#[test]
fn every_room_ticks_sixty_times_a_second_however_unevenly_the_hub_is_woken() {
    let mut arcade = Arcade::new();
    for _ in 0..10 {
        let [who] = arcade.party("life", "size=8", ["ana"]);
        arcade.send(who, Start { bots: false });
    }
    arcade.wait(4.0);
    let (before, end, mut dice) = (played(&arcade), arcade.now + TICK * 1800, Dice::new(1.into()));
    while arcade.now < end {
        arcade.now = end.min(arcade.now + Duration::from_millis(dice.roll(1..60) as u64));
        arcade.hub.advance(arcade.now);
        arcade.deliver();
    }
    assert_eq!(played(&arcade), before.iter().map(|tick| tick + 1800).collect::<Vec<_>>());
}

#[test]
fn after_a_stall_a_room_catches_up_twelve_ticks_and_keeps_time_again() {
    let mut arcade = Arcade::new();
    let [ana, _] = arcade.duel();
    let before = played(&arcade)[0];
    arcade.now += TICK * 600;
    arcade.wait(0.0);
    assert_eq!(played(&arcade)[0] - before, 1 + 12);
    arcade.pass(TICK * 60);
    assert_eq!((played(&arcade)[0] - before, arcade.view(ana).phase), (1 + 12 + 60, Phase::Playing));
}

#[test]
fn an_input_applies_on_its_tick_and_its_sender_learns_how_early_it_was() {
    let mut arcade = Arcade::new();
    let [ana, _] = arcade.duel();
    let witness = witness(&mut arcade, ana);
    for (lead, buttons, applies_after) in [(5, Buttons::UP, 5), (-3, Buttons::DOWN, 1), (1, Buttons::NONE, 1)]
    {
        let now = arcade.snapshot(witness).tick;
        let stamp = Some(Tick(now.0.strict_add_signed(lead)));
        arcade.send(ana, Input { seat: Seat(0), buttons, tick: stamp, seen: None });
        let heard = arcade.hear(ana, |arcade| arcade.pass(TICK * 20));
        let first =
            snapshots(&heard).into_iter().find(|snapshot| snapshot.seats[0].buttons == buttons).unwrap();
        assert_eq!(first.tick - now, applies_after);
        assert_eq!((first.seats[0].stamp, i32::from(first.seats[0].early)), (stamp, lead - 1));
        assert_eq!(arcade.snapshot(ana).seats[0].buttons, buttons, "a missing input repeats");
    }
}

#[test]
fn a_tap_shorter_than_a_tick_moves_one_step_and_a_far_stamp_none() {
    let mut arcade = Arcade::new();
    let [ana, _] = arcade.duel();
    let (start, far) = (arcade.pong(ana).paddles[0].y, arcade.snapshot(ana).tick + 100);
    arcade.send(ana, press(0, Buttons::DOWN));
    arcade.send(ana, press(0, Buttons::NONE));
    arcade.send(ana, Input { seat: Seat(0), buttons: Buttons::UP, tick: Some(far), seen: None });
    arcade.wait(3.0);
    assert_eq!(arcade.pong(ana).paddles[0].y - start, pong::PADDLE_SPEED);
}

#[test]
fn a_quiet_match_costs_a_snapshot_every_six_ticks_and_json_gets_them_all() {
    let mut arcade = Arcade::new();
    let [ana, _] = arcade.duel();
    let bot = arcade.greet(Format::Json, HOME, Hello::new("bot"));
    arcade.send(bot, WatchOnly);
    for (who, count) in [(ana, 10), (bot, 60)] {
        assert_eq!(snapshots(&arcade.hear(who, |arcade| arcade.pass(TICK * 60))).len(), count);
    }
}

#[test]
fn stepping_the_rules_between_snapshots_gives_every_tick_of_every_game_exactly() {
    for rules in games::ALL {
        let (mut arcade, mut dice) = (Arcade::new(), Dice::new(2.into()));
        let ana = arcade.connect("ana");
        arcade.send(ana, create(rules.info.name, ""));
        let witness = witness(&mut arcade, ana);
        arcade.send(ana, AddBot);
        arcade.send(ana, Start { bots: false });
        for turn in 0..60 {
            let mashed = press(0, Buttons::from_bits(dice.bytes::<1>()[0]));
            arcade.send(
                ana,
                [(30, Pause), (33, Resume)]
                    .into_iter()
                    .find(|(at, _)| *at == turn)
                    .map_or(mashed, |(_, order)| order),
            );
            arcade.pass(TICK * dice.roll(1..30) as u32);
        }
        let (sparse, all) =
            (snapshots(&arcade.clients[&ana].inbox), snapshots(&arcade.clients[&witness].inbox));
        assert!(sparse.len() < all.len() * 2 / 3, "{}: {} of {}", rules.info.name, sparse.len(), all.len());
        for [from, to] in sparse.array_windows() {
            assert!(to.tick - from.tick <= 6);
            let mut world = rules.decode(&from.state).unwrap();
            for tick in from.tick.0 + 1..to.tick.0 {
                if from.runs_from.is_some_and(|start| Tick(tick) >= start) {
                    world.advance(&from.seats.iter().map(|seat| seat.buttons).collect::<Vec<_>>());
                }
                assert_eq!(
                    world.pack(Format::Json),
                    all[tick as usize - 1].state,
                    "{} {tick}",
                    rules.info.name
                );
            }
        }
    }
}

#[test]
fn a_frozen_spectator_has_thirty_stale_snapshots_to_read_and_then_is_live() {
    let mut arcade = Arcade::new();
    let ana = arcade.enter("ana", find("maze", "seats=1 seconds=600"));
    arcade.until(ana, Phase::Playing);
    let cy = arcade.join("cy", ana, 0);
    arcade.freeze(cy);
    let before = played(&arcade)[0];
    arcade.pass(TICK * 60 * 60);
    assert_eq!(played(&arcade)[0] - before, 60 * 60);

    let stale = arcade.hear(cy, |arcade| arcade.thaw(cy));
    assert_eq!((snapshots(&stale).len(), stale.len()), (30, 30));
    arcade.pass(TICK);
    assert!(arcade.snapshot(cy).tick >= arcade.snapshot(ana).tick);
}

#[test]
fn the_last_snapshot_and_the_result_reach_even_someone_who_is_behind() {
    let mut arcade = Arcade::new();
    let [ana, bo] = ["ana", "bo"].map(|name| arcade.enter(name, find("pong", "points=1")));
    let cy = arcade.join("cy", ana, 0);
    arcade.freeze(cy);
    arcade.win(bo, ana);
    arcade.thaw(cy);
    assert_eq!((arcade.pong(cy).scores, arcade.view(cy)), ([0, 1], arcade.view(ana)));
}

#[test]
fn nothing_that_a_spectator_or_an_opponent_sends_moves_my_paddle_or_the_match() {
    let play = |meddle: bool| {
        let mut arcade = Arcade::new();
        let [ana, bo] = arcade.duel();
        let cy = arcade.join("cy", ana, 0);
        let command = Command { seat: Seat(0), command: codec::pack(Format::Binary, &()) };
        let kick = Kick { member: arcade.member(ana) };
        let orders =
            [command, kick, Pause, Resume, End, Sit, Stand, AddBot, Start { bots: true }, choose("maze", "")];
        for order in orders.into_iter().chain([0, 1, 200].map(|seat| press(seat, Buttons::UP))) {
            if meddle {
                arcade.send(cy, order);
                arcade.send(bo, press(0, Buttons::DOWN));
            }
            arcade.wait(0.5);
        }
        snapshots(&arcade.clients[&ana].inbox).into_iter().cloned().collect::<Vec<_>>()
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn a_crowd_is_sent_a_few_views_as_it_gathers_and_then_follows_the_match() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.party("pong", "points=1", ["ana"]);
    let first = (0..65).map(|_| arcade.join("fan", ana, 0)).last().unwrap();
    let mut bo = first;
    let heard = arcade.hear(first, |arcade| {
        (0..20).for_each(|_| _ = arcade.join("fan", ana, 0));
        bo = arcade.join("bo", ana, 1);
        arcade.wait(0.3);
    });
    assert_eq!(heard, [ServerMessage::Room(Box::new(arcade.view(ana).clone()))]);
    assert_eq!((arcade.view(ana).spectators, arcade.view(ana).members.len()), (85, 32));

    arcade.send(ana, Start { bots: false });
    assert_eq!(snapshots(&arcade.hear(first, |arcade| arcade.pass(TICK * 61))).len(), 10);
    arcade.win(bo, ana);
    arcade.wait(0.3);
    assert_eq!((arcade.snapshot(first), arcade.view(first)), (arcade.snapshot(bo), arcade.view(bo)));
}
