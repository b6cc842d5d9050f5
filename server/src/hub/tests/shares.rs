//! One address that asks for all it can, beside people who just play.

use arcade_protocol::games::life::{Life, MAX_TURNS, Pace};

use super::*;
use crate::fairness::Work;

const GREEDY: [u8; 4] = [203, 0, 113, 9];
const COSTLIEST_LIFE: &str = "size=128 density=0.5 rule=B012345678/S";

fn skip() -> ClientMessage {
    order(0, &life::Command::Run { pace: Pace::Skipping, turns: Some(MAX_TURNS) })
}

impl Arcade {
    /// People from `address`, each in a sandbox of their own that has just begun to skip.
    fn skippers(&mut self, address: [u8; 4], count: usize) -> Vec<LinkId> {
        self.skippers_from(vec![address.into(); count])
    }

    fn skippers_from(&mut self, addresses: Vec<IpAddr>) -> Vec<LinkId> {
        let all: Vec<_> =
            addresses.into_iter().map(|address| self.connect_from(address, "skipper")).collect();
        for &who in &all {
            [create("life", COSTLIEST_LIFE), Start { bots: false }]
                .into_iter()
                .for_each(|request| self.send(who, request));
        }
        self.wait(3.1);
        all.iter().for_each(|&who| self.post(who, &skip()));
        self.wait(0.5);
        all
    }

    /// The ticks that each one's match plays while `act` runs, to the nearest snapshot.
    fn ticks_during(&mut self, people: &[LinkId], act: impl FnOnce(&mut Self)) -> Vec<i64> {
        let before: Vec<_> = people.iter().map(|&who| self.snapshot(who).tick).collect();
        act(self);
        people.iter().zip(before).map(|(&who, before)| self.snapshot(who).tick - before).collect()
    }

    fn work_of(&mut self, address: [u8; 4]) -> Duration {
        self.hub.out.fairness.work_of(address.into())
    }
}

#[test]
fn forty_skipping_rooms_take_turns_at_a_quarter_of_the_core_and_pong_keeps_time() {
    let mut arcade = Arcade::new();
    let ([ana, _], skippers) = (arcade.duel(), arcade.skippers(GREEDY, 40));
    let before = arcade.work_of(GREEDY);
    let ticks = arcade.ticks_during(&[&[ana], &skippers[..]].concat(), |arcade| arcade.wait(4.0));
    let percent = (arcade.work_of(GREEDY) - before).as_millis() / 40;
    assert!((24..=27).contains(&percent), "{percent}%");
    assert!(ticks[0] >= 234 && ticks[1..].iter().all(|ticks| (12..=30).contains(ticks)), "{ticks:?}");
    assert!(skippers.iter().all(|&who| arcade.goodbye(who).is_none()));

    let busiest = arcade.moderation().busiest();
    let lines: Vec<_> = busiest.iter().map(|usage| (usage.address, usage.rooms, usage.slowed)).collect();
    assert_eq!(lines, [(GREEDY.into(), 40, true), (HOME.into(), 1, false)]);
}

#[test]
fn guests_with_twenty_keys_have_two_fifths_of_the_core_between_them() {
    let mut arcade = Arcade::new();
    arcade.connect("ana");
    arcade.skippers_from((0..20).map(keyed).collect());
    let before = arcade.hub.out.fairness.work_done;
    arcade.wait(4.0);
    let percent = (arcade.hub.out.fairness.work_done - before).as_millis() / 40;
    assert!((39..=44).contains(&percent), "{percent}%");
}

#[test]
fn someone_alone_has_the_whole_core_for_life() {
    let mut arcade = Arcade::new();
    let (skippers, before) = (arcade.skippers(HOME, 16), arcade.work_of(HOME));
    let ticks = arcade.ticks_during(&skippers, |arcade| arcade.wait(1.0));
    assert!(ticks.iter().all(|&ticks| ticks >= 54), "{ticks:?}");
    assert!(arcade.work_of(HOME) - before > Duration::from_millis(900));
    let life: Life = arcade.snapshot(skippers[0]).state.open().unwrap();
    assert!(life.turns_left < Some(MAX_TURNS - 4 * 70), "{:?}", life.turns_left);
}

#[test]
fn ten_friends_behind_one_address_are_never_made_to_wait() {
    let mut arcade = Arcade::new();
    arcade.connect_from(ELSEWHERE, "stranger");
    let six = [(); 6].map(|()| arcade.enter("ana", find("invaders", "seats=6")));
    let [left, right] = arcade.duel();
    let (fan, skipper) = (arcade.join("fan", left, 0), arcade.skippers(HOME, 1)[0]);
    let friends = [&six[..], &[left, right, skipper, fan]].concat();
    let (mut dice, put_off) = (Dice::new(1.into()), arcade.hub.out.metrics.put_off.get());
    let ticks = arcade.ticks_during(&friends, |arcade| {
        for tick in 0..600 {
            for (&who, seat) in friends.iter().zip([0, 1, 2, 3, 4, 5, 0, 1]) {
                arcade.post(who, &press(seat, Buttons::from_bits(dice.roll(0..32) as u8)));
            }
            if tick % 90 == 0 {
                friends.iter().for_each(|&who| arcade.ask(who, say("nice one")).unwrap());
            }
            arcade.pass(TICK);
        }
    });
    assert!(ticks.iter().all(|&ticks| ticks >= 594), "{ticks:?}");
    assert_eq!(arcade.hub.out.metrics.put_off.get(), put_off);
}

#[test]
fn spectators_who_keep_renaming_send_a_player_little_and_the_last_name_arrives() {
    let mut arcade = Arcade::new();
    let [ana, _] = arcade.party("pong", "", ["ana", "bo"]);
    let code = arcade.view(ana).code;
    let pests = [(); 16].map(|()| arcade.connect_from(GREEDY, "pest"));
    pests.into_iter().for_each(|who| arcade.send(who, Join { code, people: 0 }));
    let (mut dice, before) = (Dice::new(1.into()), arcade.clients[&ana].bytes);
    for _ in 0..5 {
        for who in pests.repeat(70) {
            let name =
                (0..15).map(|_| pick(&mut dice, &["q", "x"]).to_owned() + "\u{20d0}\u{301}\u{302}").collect();
            arcade.post(who, &Rename { name });
        }
        arcade.wait(2.2);
    }
    assert!(arcade.clients[&ana].bytes - before < (64 << 10) + 11 * (33 << 10));
    arcade.send(pests[0], Rename { name: "done".into() });
    arcade.wait(0.5);
    assert_eq!(arcade.view(ana).member(arcade.member(pests[0])).unwrap().name.as_str(), "done");
    assert!(pests.iter().all(|&who| arcade.goodbye(who).is_none()));
}

#[test]
fn three_hundred_json_spectators_who_arrive_at_once_are_each_sent_little() {
    let mut arcade = Arcade::new();
    let [ana, _] = arcade.duel();
    let code = arcade.view(ana).code;
    let fans: Vec<_> =
        (0..300).map(|n| arcade.greet(Format::Json, [10, 0, 0, (n / 3) as u8], Hello::new("fan"))).collect();
    fans.iter().for_each(|&who| arcade.post(who, &Join { code, people: 0 }));
    arcade.wait(1.0);
    assert!(
        fans.iter().all(|&who| arcade.clients[&who].bytes < 128 << 10 && arcade.view(who).spectators == 300)
    );
}

#[test]
fn a_client_that_was_made_to_wait_is_not_too_fast_when_it_is_read_again() {
    let mut arcade = Arcade::new();
    let (stranger, _) = (arcade.connect("stranger"), arcade.skippers(GREEDY, 20));
    let eager = arcade.connect_from(GREEDY, "eager");
    for _ in 0..20 {
        (0..9).for_each(|_| arcade.post(eager, &Leave));
        arcade.wait(0.25);
    }
    assert!(arcade.clients[&eager].unread.len() > 90);
    arcade.hang_up(stranger);
    arcade.wait(1.0);
    let lists =
        arcade.clients[&eager].inbox.iter().filter(|message| matches!(message, ServerMessage::Rooms(_)));
    assert!(lists.count() >= 180 && arcade.goodbye(eager).is_none());
}

#[test]
fn a_client_that_waits_behind_its_neighbours_keeps_hearing_from_the_server_and_can_dial_again() {
    let mut arcade = Arcade::new();
    arcade.connect("stranger");
    let [ana, crowd @ ..] = [(); 121].map(|()| arcade.connect_from(GREEDY, "x"));
    crowd.repeat(2).into_iter().for_each(|who| arcade.post(who, &Scores));
    [Leave, Ping { nonce: 1 }].iter().for_each(|request| arcade.post(ana, request));
    assert_eq!(arcade.hear(ana, |arcade| arcade.wait(1.1)), [ServerMessage::Slowed]);
    let dialled = arcade.now;
    arcade.connect_from(GREEDY, "bo");
    assert!(arcade.now - dialled < Duration::from_millis(50));
    arcade.wait(4.0);
    assert!(arcade.clients[&ana].inbox.contains(&ServerMessage::Pong { nonce: 1 }));
}

#[test]
fn a_guest_who_sets_another_persons_sandbox_skipping_pays_for_it_after_leaving() {
    let mut arcade = Arcade::new();
    let ([ana], pest) = (arcade.party("life", COSTLIEST_LIFE, ["ana"]), arcade.connect_from(GREEDY, "pest"));
    arcade.send(ana, Start { bots: false });
    arcade.send(pest, Join { code: arcade.view(ana).code, people: 1 });
    arcade.wait(3.1);
    arcade.ask(pest, order(1, &life::Command::Run { pace: Pace::Skipping, turns: Some(MAX_TURNS) })).unwrap();
    arcade.send(pest, Leave);
    let before = [HOME, GREEDY].map(|address| arcade.work_of(address));
    arcade.wait(1.0);
    let [leader, guest] = [arcade.work_of(HOME) - before[0], arcade.work_of(GREEDY) - before[1]];
    assert!(guest > Duration::from_millis(50) && leader < guest / 20, "{leader:?}, {guest:?}");
}

#[test]
fn a_command_sent_in_the_countdown_makes_its_sender_pay_for_the_run_only_if_it_changes_the_board() {
    let run = life::Command::Run { pace: Pace::Skipping, turns: Some(MAX_TURNS) };
    for (command, does_guest_pay) in
        [(life::Command::Point { at: life::Spot { x: 1, y: 1 } }, false), (run, true)]
    {
        let mut arcade = Arcade::new();
        let ([ana], guest) =
            (arcade.party("life", COSTLIEST_LIFE, ["ana"]), arcade.connect_from(GREEDY, "bo"));
        arcade.send(ana, Start { bots: false });
        arcade.send(guest, Join { code: arcade.view(ana).code, people: 1 });
        arcade.ask(ana, skip()).unwrap();
        arcade.ask(guest, order(1, &command)).unwrap();
        arcade.wait(3.1);
        let before = [HOME, GREEDY].map(|address| arcade.work_of(address));
        arcade.wait(1.0);
        let [leader, guest] = [arcade.work_of(HOME) - before[0], arcade.work_of(GREEDY) - before[1]];
        let (payer, other) = if does_guest_pay { (guest, leader) } else { (leader, guest) };
        assert!(payer > Duration::from_millis(50) && other < payer / 20, "{leader:?}, {guest:?}");
    }
}

#[test]
fn what_a_room_sends_to_others_unasked_counts_against_its_leader() {
    let mut arcade = Arcade::new();
    let ([ana], fan) =
        (arcade.party("maze", "seats=1 seconds=30", ["ana"]), arcade.connect_from(ELSEWHERE, "fan"));
    arcade.send(fan, Join { code: arcade.view(ana).code, people: 0 });
    arcade.send(ana, Start { bots: false });
    let imposed = |arcade: &mut Arcade| {
        let busiest = arcade.moderation().busiest();
        busiest.iter().find(|usage| usage.address == IpAddr::from(HOME)).unwrap().bytes_to_others_per_s
    };
    arcade.wait(30.0);
    assert_eq!(imposed(&mut arcade), 0);
    arcade.wait(4.0);
    assert!(arcade.view(fan).result.is_some() && imposed(&mut arcade) > 0);
}

#[test]
fn a_burst_of_handshakes_keeps_to_its_share_and_another_address_does_not_wait_for_it() {
    let mut arcade = Arcade::new();
    arcade.duel();
    let (go_ahead, gone_ahead) = std::sync::mpsc::channel();
    for address in [GREEDY; 512].into_iter().chain([ELSEWHERE]) {
        let go_ahead = go_ahead.clone();
        let go_ahead = Box::new(move || go_ahead.send(address).unwrap());
        arcade.hub.line_up(arcade.now, address.into(), Work::TlsHandshake, go_ahead);
    }
    let at_once = Vec::from_iter(gone_ahead.try_iter());
    assert!(at_once.len() <= 5 && at_once.contains(&ELSEWHERE), "{at_once:?}");
    arcade.wait(1.0);
    let work = Work::TlsHandshake.price() * gone_ahead.try_iter().count() as u32;
    assert!((150..=260).contains(&work.as_millis()), "{work:?}");
}

#[test]
fn a_flood_of_pings_has_no_more_than_the_share_and_its_connections_reserves() {
    let mut arcade = Arcade::limited(|limits| limits.messages_per_second = 10_000);
    arcade.connect("stranger");
    let flooders = [(); 20].map(|()| arcade.connect_from(GREEDY, "x"));
    let before = arcade.work_of(GREEDY);
    flooders.repeat(3000).into_iter().for_each(|who| arcade.post(who, &Ping { nonce: 0 }));
    arcade.wait(1.0);
    // A quarter of the core, a thousandth for each connection, and their bursts.
    let work = arcade.work_of(GREEDY) - before;
    assert!((240..=250 + 20 + 20).contains(&work.as_millis()), "{work:?}");
}

#[test]
fn a_board_costs_as_much_cut_short_as_whole_and_an_empty_one_that_will_fill_as_a_full_one() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.party("life", COSTLIEST_LIFE, ["ana"]);
    arcade.send(ana, Start { bots: false });
    arcade.wait(3.1);
    let mut cost = |request| {
        let before = arcade.work_of(HOME);
        arcade.send(ana, request);
        (arcade.work_of(HOME) - before).as_micros()
    };
    let cut_short = Command { seat: Seat(0), command: codec::Payload::Binary(Vec::new()) };
    let costs = [order(0, &life::Command::Clear), order(0, &life::Command::Step), cut_short].map(&mut cost);
    assert!(costs[0] < 200 && costs[1] > 490 && costs[2] > 650, "{costs:?}");
}

#[test]
fn rooms_that_wait_for_their_share_do_not_make_the_ticks_look_late() {
    let mut arcade = Arcade::new();
    let (_, runners) = (arcade.duel(), [(); 8].map(|()| arcade.connect_from(GREEDY, "runner")));
    for who in runners {
        let run = order(0, &life::Command::Run { pace: Pace::Running, turns: None });
        [create("life", COSTLIEST_LIFE), Start { bots: false }, run]
            .into_iter()
            .for_each(|m| arcade.send(who, m));
    }
    arcade.skippers(GREEDY, 30);
    arcade.wait(2.0);
    let metrics = arcade.hub.metrics(arcade.now, &[]);
    assert!(metrics.contains("\narcade_tick_late_seconds_sum 0.0\n"), "{metrics}");
}

#[test]
fn the_back_of_a_crowd_is_told_the_result_even_if_the_rematch_starts_at_once() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.party("pong", "points=1", ["ana", "bo"]);
    let last = [(); 70].map(|()| arcade.join("fan", ana, 0))[69];
    arcade.send(ana, Start { bots: false });
    arcade.win(ana, bo);
    assert!(arcade.view(last).result.is_some());
}

/// Any request that is valid, with a liking for the costly ones.
fn whim(dice: &mut Dice, honest_room: RoomCode) -> Vec<ClientMessage> {
    let duel = format!("{COSTLIEST_LIFE} mode=duel seats=6 level=hard seconds=10");
    let (game, set) =
        pick(dice, &[("life", COSTLIEST_LIFE), ("life", &duel), ("maze", "seats=6 seconds=5"), ("pong", "")]);
    let commands = [life::Command::Step, life::Command::Fill { size: 128, density: "0.5".parse().unwrap() }];
    let (yes, name) = (dice.roll(0..2) == 0, format!("{}{}", "é".repeat(9), dice.roll(0..1_000_000)));
    match dice.roll(0..40) {
        0 => vec![create(game, set), Start { bots: true }, skip()],
        1 => vec![Join { code: honest_room, people: 0 }],
        2 => {
            vec![pick(dice, &[Leave, WatchNext, WatchOnly, find(game, set), End, choose(game, set), NewCode])]
        }
        3..=9 => vec![pick(
            dice,
            &[Scores, Pause, Resume, Ready { ready: yes }, Private { private: yes }, say(&"📣".repeat(200))],
        )],
        10..=19 => vec![Rename { name }],
        20..=29 => vec![order(0, &pick(dice, &commands))],
        _ => vec![press(0, Buttons::FIRE.when(yes)), Ping { nonce: 0 }],
    }
}

#[test]
fn random_valid_traffic_from_one_address_stays_within_its_work_rooms_and_bytes_to_others() {
    const CONNECTIONS: u32 = 48;
    const ROOMS: u32 = 20;
    for seed in 0..3 {
        let (mut arcade, mut dice) =
            (Arcade::limited(|limits| limits.rooms = 2 * ROOMS), Dice::new(seed.into()));
        let [ana] = arcade.party("maze", "seats=1 seconds=600", ["ana"]);
        let code = arcade.view(ana).code;
        let fans = (0..40).map(|n| arcade.greet(Format::Json, [10, 0, 0, n], Hello::new("fan")));
        let mut honest: Vec<_> = fans.collect();
        honest.iter().for_each(|&who| arcade.send(who, Join { code, people: 0 }));
        honest.push(ana);
        let mut greedy: Vec<_> = (0..CONNECTIONS)
            .map(|n| arcade.greet(Format::ALL[n as usize % 2], GREEDY, Hello::new("x")))
            .collect();
        let (mut most_work, mut most_bytes, mut most_rooms) = (Duration::ZERO, 0, 0);
        for _ in 0..8 {
            let received =
                |arcade: &Arcade| honest.iter().map(|who| arcade.clients[who].bytes).sum::<usize>();
            let (work_before, bytes_before) = (arcade.hub.out.fairness.work_done, received(&arcade));
            // A redial waits for its turn, so this may run over.
            let began = arcade.now;
            while arcade.now < began + Duration::from_secs(1) {
                for who in &mut greedy {
                    if dice.roll(0..200) == 0 {
                        arcade.hang_up(*who);
                        *who = arcade.connect_from(GREEDY, "x");
                    }
                    let is_json = arcade.clients[who].format == Format::Json;
                    let can_say = |request: &ClientMessage| !is_json || !matches!(request, Command { .. });
                    whim(&mut dice, code)
                        .into_iter()
                        .filter(can_say)
                        .for_each(|request| arcade.post(*who, &request));
                }
                arcade.wait(0.05);
                most_rooms = most_rooms.max(arcade.hub.inside.rooms.iter().len() as u32 - 1);
            }
            let (work, bytes) =
                (arcade.hub.out.fairness.work_done - work_before, received(&arcade) - bytes_before);
            // A quarter of a core and a thousandth for each connection and room, or 2 MB a second; and a burst.
            let time = arcade.now - began;
            let work_allowed = time * (250 + CONNECTIONS + ROOMS) / 1000 + Duration::from_millis(30);
            let bytes_allowed = 2000 * time.as_millis() as usize + 300_000;
            assert!(
                work <= work_allowed && bytes <= bytes_allowed && most_rooms <= ROOMS,
                "seed {seed}: {work:?}, {bytes} bytes and {most_rooms} rooms in {time:?}"
            );
            (most_work, most_bytes) = (most_work.max(work), most_bytes.max(bytes));
        }
        assert!(
            most_rooms == ROOMS && most_work > Duration::from_millis(50) && most_bytes > 1_000_000,
            "seed {seed} never reached the limits: {most_work:?}, {most_bytes} bytes and {most_rooms} rooms"
        );
        assert!(greedy.iter().chain(&honest).all(|&who| arcade.goodbye(who).is_none()));
    }
}
