//! The UDP port beside the TCP one.

use std::net::UdpSocket;

use arcade_net::sealed::{self, BUFFER_BYTES, Seal, Sender};
use arcade_protocol::codec::{self, Format};
use arcade_protocol::datagram::{Arrivals, Report};
use arcade_protocol::{ClientMessage, Hello, ServerMessage};

use crate::PATIENCE;
use crate::peer::Peer;
use crate::served::Served;

const ASKING: [(&str, &str); 1] = [(sealed::HEADER, sealed::VERSION)];

#[test]
fn a_key_for_datagrams_is_given_only_inside_tls_and_not_through_a_proxy() {
    let [direct, proxied] = ["", "--trusted-proxy 127.0.0.1"].map(Served::start);
    let is_offered = |served: &Served, headers| {
        Peer::over(served.dial_tls("tls.pem"), Format::Binary, headers).unwrap().offer.is_some()
    };
    assert!(is_offered(&direct, &ASKING[..]) && !is_offered(&direct, &[]) && !is_offered(&proxied, &ASKING));
    assert!(Peer::over(direct.dial(), Format::Binary, &ASKING).unwrap().offer.is_none());
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "it calls from a loopback address that macOS lacks")]
fn only_a_fresh_sealed_packet_from_the_player_s_own_address_is_taken_or_answered() {
    let served = Served::start("");
    let ana = Peer::over(served.dial_tls("tls.pem"), Format::Binary, &ASKING).unwrap();
    let mut ana = ana.greet(Hello::new("ana")).unwrap();
    ana.find("pong", &[]).unwrap();
    ana.send(ClientMessage::Start { bots: true });
    let round =
        ana.until(|message| if let ServerMessage::Snapshot(it) = message { Some(it.round) } else { None });

    let mut seal = Seal::new(ana.offer.unwrap(), Sender::Client).unwrap();
    let report = Report { inputs: Vec::new(), arrivals: Arrivals::new(round), hears_datagrams: true };
    let report = codec::encode(Format::Binary, &ClientMessage::Report(report));
    let [first, second] = [(); 2].map(|()| seal.close(&report, &mut [0; BUFFER_BYTES]).unwrap().to_vec());
    let [own, neighbour, stranger] =
        ["127.0.0.1:0", "127.0.0.1:0", "127.0.0.2:0"].map(|at| UdpSocket::bind(at).unwrap());
    let forged = [&first[..8], &[0; 24]].concat();
    let oversized = [&first[..], &[0; 5000]].concat();
    for (from, packet) in [
        (&stranger, &first),
        (&neighbour, &forged),
        (&neighbour, &oversized),
        (&neighbour, &Vec::new()),
        (&own, &first),
        (&neighbour, &first),
        (&own, &second),
    ] {
        from.send_to(packet, served.address).unwrap();
    }

    let mut buffer = [0; BUFFER_BYTES];
    own.set_read_timeout(Some(PATIENCE)).unwrap();
    let length = own.recv(&mut buffer).unwrap();
    assert!(seal.open(&mut buffer[..length]).is_some());
    crate::eventually("both to be taken", || {
        (served.get("/metrics").metric("datagrams_total") == 2).then_some(())
    });
    for other in [neighbour, stranger] {
        other.set_nonblocking(true).unwrap();
        assert_eq!(other.recv(&mut buffer).unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
    }
}
