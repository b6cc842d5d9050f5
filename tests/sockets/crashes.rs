//! Killing the server around the end of a match.

use std::time::Duration;

use arcade_protocol::codec::{self, Format};
use arcade_protocol::games::pong::{Play, Pong};
use arcade_protocol::{Buttons, ClientMessage, Saving, Scores, Seat, ServerMessage};

use crate::peer::Peer;
use crate::served::Served;

/// A match takes six seconds, so the rounds run side by side. Each database lives through two of them.
const DATABASES: u64 = 25;
const ROUNDS_EACH: u64 = 2;

/// How near the end of the match a message shows it to be.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Progress {
    Playing,
    LastTicks,
    Saving,
    Saved,
}

#[test]
fn no_result_that_was_shown_as_saved_is_lost_in_fifty_kills() {
    std::thread::scope(|scope| {
        (0..DATABASES).for_each(|n| _ = scope.spawn(move || survive_kills(n * ROUNDS_EACH)));
    });
}

/// The kills above may all miss the moment before the write. Here it lasts for as long as the lock is held.
#[test]
fn a_result_is_not_called_saved_until_it_is_written() {
    let served = Served::start("");
    assert_eq!(served.get("/scores").status, 200);
    let database = rusqlite::Connection::open(served.home.path().join("arcade.db")).unwrap();
    database.execute_batch("BEGIN IMMEDIATE").unwrap();

    let ([mut ana, _rival], reached) = play_until(&served, "ana", Progress::Saving);
    assert!(reached == Progress::Saving);
    let outcome = ana.until(|message| match message {
        ServerMessage::Room(view) => {
            view.result.map(|result| result.saving).filter(|saving| *saving != Saving::Pending)
        }
        _ => None,
    });
    assert!(matches!(outcome, Saving::Failed(_)), "{outcome:?}");
}

fn survive_kills(first_round: u64) {
    let (mut served, mut acknowledged) = (Served::start(""), Vec::new());
    for round in first_round..first_round + ROUNDS_EACH {
        let (home, name) = (served.home.clone(), format!("round {round}"));
        if play_and_kill(served, &name, round) {
            acknowledged.push(name);
        }
        served = Served::start_in(home, "");
        let reply = served.get("/scores");
        assert_eq!(reply.status, 200, "{reply:?}");
        let scores: Scores = serde_json::from_str(&reply.body).unwrap();
        let stored: Vec<_> = scores.matches.iter().map(|past| past.players[0].name.to_string()).collect();
        assert!(acknowledged.iter().all(|name| stored.contains(name)), "{acknowledged:?} but {stored:?}");
        let whole = [2 * stored.len(), stored.len()];
        assert_eq!(
            [scores.ratings.len(), scores.head_to_head.len()],
            whole,
            "a match is stored whole or not at all"
        );
    }
}

/// Says whether the server had called the result saved by the time it died.
fn play_and_kill(served: Served, name: &str, round: u64) -> bool {
    let (aim, delay) = match round % 3 {
        0 => (Progress::Saved, Duration::ZERO),
        1 => (Progress::Saving, Duration::from_micros(round * 60)),
        _ => (Progress::LastTicks, Duration::from_millis(round * 2)),
    };
    let (mut players, reached) = play_until(&served, name, aim);
    std::thread::sleep(delay);
    drop(served);
    let last_words = std::iter::from_fn(|| players[0].socket.read().ok()).filter(|frame| frame.is_binary());
    let mut last_seen =
        last_words.map(|frame| progress(codec::decode(Format::Binary, &frame.into_data()).unwrap().unwrap()));
    reached == Progress::Saved || last_seen.any(|progress| progress == Progress::Saved)
}

fn play_until(served: &Served, name: &str, aim: Progress) -> ([Peer; 2], Progress) {
    let mut players = [name, "rival"].map(|name| Peer::named(served, name));
    for player in &mut players {
        player.find("pong", &[("points", "1"), ("speed", "fast")]).unwrap();
    }
    let mut reached = Progress::Playing;
    while reached < aim {
        // Both keep to a corner, so that the first point comes soon.
        for (seat, player) in Seat::all(2).zip(&mut players) {
            player.send(ClientMessage::Input { seat, buttons: Buttons::UP, tick: None, seen: None });
        }
        reached = progress(players[0].next());
    }
    (players, reached)
}

fn progress(message: ServerMessage) -> Progress {
    match message {
        ServerMessage::Snapshot(snapshot) => match snapshot.state.open::<Pong>().unwrap().play {
            Play::Goal { ticks_left: ..=6, .. } => Progress::LastTicks,
            _ => Progress::Playing,
        },
        ServerMessage::Room(view) => match view.result.map(|result| result.saving) {
            None => Progress::Playing,
            Some(Saving::Pending) => Progress::Saving,
            Some(Saving::Saved(_)) => Progress::Saved,
            Some(Saving::Failed(why)) => panic!("{why}"),
        },
        _ => Progress::Playing,
    }
}

#[test]
fn a_damaged_saved_room_is_named_and_skipped() {
    let mut first = Served::start("");
    let (home, port) = (first.home.clone(), first.dial().peer_addr().unwrap().port());
    let mut peers = [("ana", "pong"), ("bo", "maze")].map(|(name, game)| {
        let mut peer = Peer::named(&first, name);
        peer.find(game, &[]).unwrap();
        peer
    });
    first.stop("TERM");
    peers.iter_mut().for_each(|peer| drop(peer.goodbye()));
    let database = rusqlite::Connection::open(home.path().join("arcade.db")).unwrap();
    let spoil = "UPDATE rooms SET state = substr(state, 1, 50) WHERE state LIKE '%maze%' RETURNING key, code";
    let (key, code): (i64, String) = database.query_row(spoil, [], |row| row.try_into()).unwrap();

    let mut command = crate::served::arcade(home.path());
    command.args(["serve", "--bind", &format!("127.0.0.1:{port}")]);
    let second = Served::spawn(home, command, None);
    let rooms = second.get("/rooms").json();
    assert_eq!((rooms.as_array().unwrap().len(), rooms[0]["game"].as_str()), (1, Some("pong")));
    let named = format!("saved room {key} was skipped: it is damaged");
    crate::eventually(&named, || second.log().contains(&named).then_some(()));
    assert!(!second.log().contains(&code));
}
