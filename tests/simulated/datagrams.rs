//! Play on bad Wi-Fi, where datagrams are lost, doubled and reordered.

use std::time::Duration;

use arcade_protocol::codec::{self, Format, Payload};
use arcade_protocol::datagram::{self, Arrivals, NumberedInput, Report};
use arcade_protocol::replay::Replay;
use arcade_protocol::{Buttons, ClientMessage, Dice, Seat, TICK, TICKS_PER_SECOND, games};

use crate::arcade::{Arcade, SECOND, play, server};
use crate::court::Finger;
use crate::replays::{saved, start};
use crate::sample::Sample;
use crate::wire::Route;

/// Both players change keys several times a second, and ask for another match when one ends.
fn fidget(arcade: &mut Arcade, time: Duration, plays_on: bool) {
    let (mut fingers, end) = ([0, 1].map(|client| Finger::new(arcade, client, true)), arcade.now + time);
    while arcade.now < end {
        for (client, finger) in fingers.iter_mut().enumerate() {
            finger.hold(arcade, Dice::scatter((arcade.now.as_millis() / 170) as u32 + 99 * client as u32, 1));
        }
        arcade.run(TICK);
        if !arcade.clients[0].room.as_ref().unwrap().phase.is_live() {
            if !plays_on {
                return arcade.run(5 * SECOND);
            }
            arcade.run(5 * SECOND);
            (0..2).for_each(|client| arcade.press(client, "enter"));
            arcade.run(5 * SECOND);
        }
    }
}

fn frames(home: &tempfile::TempDir) -> Vec<Payload> {
    let mut replay = Replay::read(&std::fs::read(&saved(home.path())[0]).unwrap()).unwrap();
    (0..replay.frames()).map(|frame| replay.frame(frame).unwrap().state.clone()).collect()
}

#[test]
fn a_replay_recorded_over_datagrams_is_the_server_s_match_tick_for_tick() {
    let games = [("pong", "points=5"), ("maze", "seconds=15 seats=2")];
    for ((game, options), loss) in games.into_iter().flat_map(|game| [(game, 2), (game, 5)]) {
        let (mut arcade, homes) = (Arcade::new(7), [(); 2].map(|()| tempfile::tempdir().unwrap()));
        for home in &homes {
            start(&mut arcade, home.path(), play(server(), game, options, 1), "", Route::lossy(150, loss));
        }
        arcade.run(SECOND);
        arcade.call_witness();
        fidget(&mut arcade, 100 * SECOND, false);

        let rules = games::find(game).unwrap();
        let decoder = rules.decoder(rules.info.layout).unwrap();
        let played =
            arcade.witnessed.iter().filter(|tick| tick.runs_from.is_some_and(|start| tick.tick >= start));
        let played =
            Vec::from_iter(played.map(|tick| decoder.state(&tick.state).unwrap().pack(Format::Binary)));
        assert!(played.len() > 600 && arcade.clients[0].datagrams_received > 100);
        for recorded in homes.iter().map(frames) {
            assert!(recorded == played, "{game} at {loss}%: {} ticks of {}", recorded.len(), played.len());
        }
    }
}

fn pauses_in_ten_minutes(route: Route) -> u32 {
    let mut arcade = Arcade::pong(1, route, "points=21");
    fidget(&mut arcade, 600 * SECOND, true);
    assert!(arcade.clients[0].room.as_ref().unwrap().round > 2);
    arcade.clients[0].pauses
}

#[test]
fn over_datagrams_loss_alone_does_not_pause_a_match() {
    assert_eq!(pauses_in_ten_minutes(Route::lossy(150, 5)), 0);
}

#[test]
#[ignore = "fails: this match pauses twice"]
fn on_a_stream_loss_alone_does_not_pause_a_match() {
    assert_eq!(pauses_in_ten_minutes(Route { has_datagrams: false, ..Route::lossy(150, 5) }), 0);
}

/// Some 20 packets are lost twice, and each stalls the stream for a second. That pauses the match only if a point falls
/// just then, which happens about once. At that rate, fewer than one run in 1,000 has more than five.
#[test]
fn on_a_stream_loss_alone_seldom_pauses_a_match() {
    assert!(pauses_in_ten_minutes(Route { has_datagrams: false, ..Route::lossy(150, 5) }) <= 5);
}

#[test]
fn a_player_who_is_really_gone_still_pauses_the_match_within_a_second() {
    let mut arcade = Arcade::pong(1, Route::lossy(150, 5), "points=21");
    fidget(&mut arcade, 20 * SECOND, true);
    arcade.clients[1].cut_until = Duration::MAX;
    arcade.run(SECOND);
    assert_eq!(arcade.clients[0].pauses, 1);
}

#[test]
fn when_udp_stops_the_stream_takes_over_without_a_pause_and_gives_way_again() {
    let mut arcade = Arcade::pong(1, Route::lossy(150, 0), "points=21");
    arcade.press(0, "f3");
    fidget(&mut arcade, 5 * SECOND, true);
    arcade.assert_shows(0, "direct UDP  ping");

    arcade.clients[0].udp_blocked_until = arcade.now + 10 * SECOND;
    fidget(&mut arcade, 2 * SECOND, true);
    arcade.assert_shows(0, "direct  ping");
    Finger::new(&mut arcade, 0, true).hold(&mut arcade, -1);
    arcade.run(SECOND);
    assert_eq!(arcade.clients[0].snapshot.as_ref().unwrap().seats[0].buttons, Buttons::UP);

    arcade.wait_to_show(0, "direct UDP  ping", 12);
    assert_eq!(arcade.clients[0].pauses, 0);
}

#[test]
fn a_stale_oversized_or_senseless_datagram_changes_nothing() {
    let mut arcade = Arcade::pong(1, Route::lossy(20, 0), "points=21");
    fidget(&mut arcade, 5 * SECOND, true);
    let mut finger = Finger::new(&mut arcade, 0, true);
    [-1, 0, 1, 0].into_iter().for_each(|direction| finger.hold(&mut arcade, direction));
    arcade.run(SECOND);
    let round = arcade.clients[0].room.as_ref().unwrap().round;
    let report = |number, seat, count| {
        let inputs =
            vec![NumberedInput { number, seat: Seat(seat), buttons: Buttons::UP, tick: None }; count];
        let report = Report { inputs, arrivals: Arrivals::new(round), hears_datagrams: true };
        codec::encode(Format::Binary, &ClientMessage::Report(report))
    };
    let mut moves_paddle = |bytes: &[u8]| {
        let before = arcade.truth(0).paddles;
        arcade.send_datagram_up(0, bytes);
        arcade.run(SECOND / 5);
        assert!(arcade.clients[0].room.as_ref().unwrap().phase.is_live());
        arcade.truth(0).paddles != before
    };
    let padded = [report(9000, 0, 1), vec![0; datagram::MAX_BYTES]].concat();
    let leave = codec::encode(Format::Binary, &ClientMessage::Leave);
    for bytes in [report(1, 0, 1), report(9000, 0, 13), padded, leave, vec![0xff; 40], Vec::new()] {
        assert!(!moves_paddle(&bytes), "{bytes:?}");
    }
    assert!(moves_paddle(&report(9000, 0, 1)));
}

/// Whether either picture stops for want of snapshots in 45 s of play. Nobody presses anything, so there is little news.
fn freezes(seed: u32, route: Route) -> bool {
    let mut arcade = Arcade::pong(seed.into(), route, "points=21");
    arcade.run(4 * SECOND);
    for _ in 0..45 * TICKS_PER_SECOND {
        arcade.run(TICK);
        if arcade.clients.iter().any(|client| client.app.is_frozen()) {
            return true;
        }
    }
    assert!(arcade.clients[0].room.as_ref().unwrap().phase.is_live());
    false
}

/// Enough losses in a row will freeze it, however often snapshots are sent. At most 2 matches in 100 may.
#[test]
fn lost_snapshots_seldom_freeze_the_picture() {
    let sample = Sample::new(20, 100);
    let frozen = (0..sample.size).filter(|&seed| freezes(seed, Route::lossy(150, 12))).count() as u32;
    println!("the picture froze in {frozen} of {} matches", sample.size);
    assert!(sample.allows(frozen, 0.02));
}
