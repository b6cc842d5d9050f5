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
enum Stage {
    Playing,
    LastTicks,
    Saving,
    Saved,
}

#[test]
fn no_result_that_was_shown_as_saved_is_lost_in_fifty_kills() {
    let acknowledged: usize = std::thread::scope(|scope| {
        let lives: Vec<_> =
            (0..DATABASES).map(|n| scope.spawn(move || survive_kills(n * ROUNDS_EACH))).collect();
        lives.into_iter().map(|life| life.join().unwrap()).sum()
    });
    println!("{acknowledged} results were shown as saved");
    assert!(acknowledged >= 16);
}

fn survive_kills(first_round: u64) -> usize {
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
    acknowledged.len()
}

/// Says whether the server had called the result saved by the time it died.
fn play_and_kill(served: Served, name: &str, round: u64) -> bool {
    let (aim, delay) = match round % 3 {
        0 => (Stage::Saved, Duration::ZERO),
        1 => (Stage::Saving, Duration::from_micros(round * 60)),
        _ => (Stage::LastTicks, Duration::from_millis(round * 2)),
    };
    let mut players = [name, "rival"].map(|name| Peer::named(&served, name));
    for player in &mut players {
        player.find("pong", &[("points", "1"), ("speed", "fast")]).unwrap();
    }
    let mut reached = Stage::Playing;
    while reached < aim {
        // Both keep to a corner, so that the first point comes soon.
        for (seat, player) in Seat::all(2).zip(&mut players) {
            player.send(ClientMessage::Input { seat, buttons: Buttons::UP, tick: None, seen: None });
        }
        reached = stage(players[0].next());
    }
    std::thread::sleep(delay);
    drop(served);
    let last_words = std::iter::from_fn(|| players[0].socket.read().ok()).filter(|frame| frame.is_binary());
    let mut last_stages =
        last_words.map(|frame| stage(codec::decode(Format::Binary, &frame.into_data()).unwrap().unwrap()));
    reached == Stage::Saved || last_stages.any(|stage| stage == Stage::Saved)
}

fn stage(message: ServerMessage) -> Stage {
    match message {
        ServerMessage::Snapshot(snapshot) => match snapshot.state.open::<Pong>().unwrap().play {
            Play::Goal { ticks_left: ..=6, .. } => Stage::LastTicks,
            _ => Stage::Playing,
        },
        ServerMessage::Room(view) => match view.result.map(|result| result.saving) {
            None => Stage::Playing,
            Some(Saving::Pending) => Stage::Saving,
            Some(Saving::Saved(_)) => Stage::Saved,
            Some(Saving::Failed(why)) => panic!("{why}"),
        },
        _ => Stage::Playing,
    }
}
