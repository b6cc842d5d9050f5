//! Datagrams in a running match: to the server and to a client, and as packets that claim to be sealed.
#![no_main]

#[path = "../../tests/simulated/arcade/mod.rs"]
#[expect(dead_code, clippy::unwrap_used, reason = "it is the tests' harness")]
mod arcade;
#[path = "../../tests/simulated/wire.rs"]
#[expect(dead_code, reason = "it is the tests' network")]
mod wire;

use arcade_client::Event;
use arcade_net::sealed::{BUFFER_BYTES, Offer, Seal, Sender};
use arcade_protocol::{TICK, games};

use self::arcade::{Arcade, SECOND, launch, play, server};
use self::wire::Route;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&game, input)) = input.split_first() else { return };
    Offer::from_header(input);
    let (mut arcade, game) = (Arcade::new(1), games::ALL[usize::from(game) % games::ALL.len()].info.name);
    let player = arcade
        .add(launch(play(server(), game, "", 1), ""), Route { has_datagrams: true, ..Route::default() });
    arcade.press(player, "b");
    arcade.run(3 * SECOND);
    assert!(arcade.clients[player].app.sight().is_some(), "the match has begun");
    for datagram in arcade_fuzz::parts(input).take(12) {
        check_seal(datagram);
        arcade.send_datagram_up(player, datagram);
        arcade.event(player, Event::ReceivedDatagram(datagram.to_vec().into()));
        arcade.run(TICK);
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
