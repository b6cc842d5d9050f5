//! What a full room of each game costs the server, with no sockets: the hub on a virtual clock, with hard bots
//! in every seat and a spectator for whom each snapshot is encoded.

use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use arcade_protocol::codec::{self, Format};
use arcade_protocol::{ClientMessage, Hello, Rules, Seat, ServerMessage, TICK, games};
use arcade_server::{Caller, Config, Hub, Outgoing};

const MATCHES: u64 = 20;
/// Of each match, if it lasts so long.
const LONGEST: Duration = Duration::from_secs(600);

#[derive(Default)]
struct Cost {
    played: Duration,
    busy: Duration,
    snapshots: u32,
    bytes: usize,
    largest: usize,
}

fn main() {
    println!("game      % of a core  × pong  snapshots/s  mean bytes  largest");
    let mut pong = None;
    for game in games::ALL.iter().filter(|game| game.info.name != "life") {
        let mut cost = Cost::default();
        (0..MATCHES).for_each(|seed| play(game, seed, &mut cost));
        let share = 100.0 * cost.busy.div_duration_f64(cost.played);
        println!(
            "{:10}{share:>11.3}{:>8.1}{:>13.0}{:>12}{:>9}",
            game.info.name,
            share / *pong.get_or_insert(share),
            f64::from(cost.snapshots) / cost.played.as_secs_f64(),
            cost.bytes / cost.snapshots as usize,
            cost.largest
        );
    }
}

fn play(game: &Rules, seed: u64, cost: &mut Cost) {
    let (mut hub, mut now, name) =
        (Hub::new(&Config::default(), games::ALL, seed.into()), Duration::ZERO, game.info.name);
    let link = hub.open(now, Caller::remote(Format::Binary, Ipv4Addr::LOCALHOST.into()));
    let seats = game.info.option("seats").map(|_| ("seats", Seat::MAX.to_string()));
    let mut outbox = vec![
        ClientMessage::Hello(Hello::new("bench")),
        ClientMessage::Create {
            game: name.into(),
            options: seats.into_iter().chain([("level", "hard".into())]).collect(),
            people: 0,
            private: false,
        },
        ClientMessage::Start { bots: true },
    ];
    while now < LONGEST {
        let sent: Vec<_> = outbox.drain(..).map(|message| codec::encode(Format::Binary, &message)).collect();
        let start = Instant::now();
        sent.iter().for_each(|bytes| assert!(hub.receive(now, link, bytes)));
        hub.advance(now);
        let outputs: Vec<_> = std::iter::from_fn(|| hub.poll_outgoing()).collect();
        (cost.busy, cost.played, now) = (cost.busy + start.elapsed(), cost.played + TICK, now + TICK);
        for output in outputs {
            let Outgoing::Message(_, _, bytes) = output else { continue };
            match codec::decode(Format::Binary, &bytes) {
                Ok(Some(ServerMessage::Room(room))) if room.result.is_some() => return,
                Ok(Some(ServerMessage::Snapshot(snapshot))) => {
                    (cost.snapshots, cost.bytes) = (cost.snapshots + 1, cost.bytes + bytes.len());
                    cost.largest = cost.largest.max(bytes.len());
                    outbox.push(ClientMessage::Ack { seen: snapshot.tick });
                }
                _ => {}
            }
        }
    }
}
