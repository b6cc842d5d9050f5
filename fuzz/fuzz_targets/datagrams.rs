//! Datagrams in a running match: to the server and to a client, and as packets that claim to be sealed.
#![no_main]

use std::net::Ipv4Addr;
use std::time::Duration;

use arcade_client_core::events::{Effect, Event, Goal, Place};
use arcade_client_core::{App, Launch};
use arcade_net::sealed::{BUFFER_BYTES, Offer, Seal, Sender};
use arcade_protocol::codec::{self, Format};
use arcade_protocol::{ClientMessage, Options, TICK, games};
use arcade_server::{Caller, Config, Hub, LinkId, Output};

/// Past the countdown.
const WARM_UP: Duration = Duration::from_millis(3100);

struct Pair {
    now: Duration,
    hub: Hub,
    link: LinkId,
    client: App,
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&game, input)) = input.split_first() else { return };
    Offer::from_header(input);
    let mut pair = Pair::playing(games::ALL[usize::from(game) % games::ALL.len()].info.name);
    for datagram in arcade_fuzz::parts(input).take(12) {
        check_seal(datagram);
        pair.hub.receive_datagram(pair.now, pair.link, datagram);
        pair.client.handle(pair.now, Event::ReceivedDatagram(datagram.to_vec().into()));
        pair.step(TICK);
    }
});

fn check_seal(bytes: &[u8]) {
    let offer = Offer::from_header(format!("1 7 {}", "ab".repeat(32)).as_bytes()).expect("it is an offer");
    let [mut client, mut server] =
        [Sender::Client, Sender::Server].map(|end| Seal::new(offer, end).expect("it has a key"));
    assert!(server.open(&mut bytes.to_vec()).is_none());
    if let Some(packet) = client.close(bytes, &mut [0; BUFFER_BYTES]) {
        assert_eq!(server.open(&mut packet.to_vec()).map(|opened| opened.datagram), Some(bytes));
    }
}

impl Pair {
    fn playing(game: &str) -> Self {
        let (now, mut hub) = (Duration::ZERO, Hub::new(&Config::default(), 1.into()));
        let link = hub.open(now, Caller::remote(Format::Binary, Ipv4Addr::LOCALHOST.into()));
        let mut launch = Launch::new(|_| String::new(), || 0);
        let place = Place::Remote("arcade.test".parse().expect("it is an address"));
        launch.goal = Goal::Play { place, game: game.into(), options: Options::default(), people: 1 };
        let mut pair = Self { now, hub, link, client: App::new(launch) };
        pair.client.handle(now, Event::Resize((80, 24).into()));
        pair.client.handle(now, Event::Connected { server: Default::default(), invites: Vec::new() });
        pair.client.handle(now, Event::DatagramsOffered);
        (0..3).for_each(|_| pair.step(TICK));
        pair.hub.receive(
            pair.now,
            link,
            &codec::encode(Format::Binary, &ClientMessage::Start { bots: true }),
        );
        while pair.now < WARM_UP {
            pair.step(10 * TICK);
        }
        assert!(pair.client.sight().is_some(), "the match has begun");
        pair
    }

    fn step(&mut self, time: Duration) {
        self.now += time;
        let Self { now, link, .. } = *self;
        self.client.advance(now);
        while let Some(effect) = self.client.poll_effect() {
            match effect {
                Effect::Send(bytes) => self.hub.receive(now, link, &bytes),
                Effect::SendDatagram(bytes) => self.hub.receive_datagram(now, link, &bytes),
                _ => {}
            }
        }
        self.hub.advance(now);
        while let Some(output) = self.hub.poll_output() {
            match output {
                Output::Send(_, bytes) | Output::Snapshot(_, bytes) => {
                    self.client.handle(now, Event::Received(bytes))
                }
                Output::Datagram(_, bytes) => self.client.handle(now, Event::ReceivedDatagram(bytes)),
                _ => {}
            }
        }
    }
}
