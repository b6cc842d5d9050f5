//! Each limit: the refusal says why, and nobody else is the worse for it.

use std::io::{ErrorKind, Read, Write};

use arcade_protocol::codec::Format;
use arcade_protocol::{ClientMessage, Code, Hello, ServerMessage};
use arcade_server::{Config, Limits, Server};
use tokio_tungstenite::tungstenite::Message;

use crate::eventually;
use crate::peer::Peer;
use crate::served::Served;

/// The start of a masked binary frame from a client, with a mask that changes nothing.
fn frame_header(length: u64) -> Vec<u8> {
    [&[0x82, 0xff][..], &length.to_be_bytes(), &[0; 4]].concat()
}

#[test]
fn a_full_server_says_so_even_over_tls_and_has_room_again_when_someone_leaves() {
    let served = Served::start("--max-connections 2");
    let [ana, mut bo] = ["ana", "bo"].map(|name| Peer::named(&served, name));
    let full = Code::ServerFull.with("limit", 2);
    assert_eq!(Peer::over(served.dial_tls("tls.pem"), Format::Binary, &[]).err(), Some(full.clone()));
    assert_eq!((served.get("/rooms").status, served.get("/rooms").notice()), (503, full));
    assert_eq!(served.get("/healthz").body, "ok\n");
    bo.assert_is_served();
    drop(ana);
    eventually("a free place", || Peer::over(served.dial(), Format::Binary, &[]).ok());
}

#[test]
fn a_lan_party_fits_behind_one_address() {
    let served = Served::start("");
    let mut party: Vec<_> = (0..32).map(|_| Peer::named(&served, "guest")).collect();
    assert!(party.iter_mut().all(|guest| guest.find("pong", &[]).is_ok()));
}

#[test]
fn one_address_cannot_take_more_than_its_share() {
    let direct = Served::start("--max-per-address 1");
    let _ana = Peer::named(&direct, "ana");
    let full = Code::AddressFull.with("limit", 1);
    assert_eq!((direct.get("/rooms").status, direct.get("/rooms").notice()), (429, full.clone()));

    let behind = Served::start("--max-per-address 1 --trusted-proxy 127.0.0.1");
    let _others =
        ["198.51.100.1", "198.51.100.2", "2001:db8::1"].map(|from| Peer::proxied(&behind, from).unwrap());
    for same in ["198.51.100.1", "::ffff:198.51.100.2", "2001:db8::2"] {
        assert_eq!(Peer::proxied(&behind, same).err(), Some(full.clone()));
    }
}

#[test]
fn rooms_and_spectators_run_out() {
    let served = Served::start("--max-rooms 1 --max-spectators 1");
    let [mut ana, mut bo, mut cy] = ["ana", "bo", "cy"].map(|name| Peer::named(&served, name));
    let code = ana.find("pong", &[]).unwrap();
    assert_eq!(bo.find("maze", &[]), Err(Code::TooManyRooms.with("limit", 1)));
    assert_eq!(bo.enter(ClientMessage::Join { code, people: 0 }), Ok(code));
    assert_eq!(cy.enter(ClientMessage::Join { code, people: 0 }), Err(Code::RoomFull.with("limit", 1)));
    assert_eq!(cy.enter(ClientMessage::Join { code, people: 1 }), Ok(code));
}

#[test]
fn chatting_too_fast_is_refused_and_sending_too_fast_ends_the_connection() {
    let served = Served::start("--max-chat-rate 1 --max-message-rate 60");
    let [mut ana, mut bo] = ["ana", "bo"].map(|name| Peer::named(&served, name));
    ana.find("pong", &[]).unwrap();
    (0..12).for_each(|_| ana.send(ClientMessage::Chat { text: "hi".into() }));
    assert_eq!(ana.refusal().code, Code::ChatTooFast);
    ana.assert_is_served();

    let pings = [0x82, 0x82, 0, 0, 0, 0, 1, 0].repeat(5000);
    ana.socket.get_mut().write_all(&pings).unwrap();
    assert_eq!(ana.goodbye(), Code::TooFast.with("limit", 60));
    bo.assert_is_served();
}

#[test]
fn a_message_of_endless_empty_fragments_counts_as_sending_too_fast() {
    let served = Served::start("--max-message-rate 1");
    let mut ana = Peer::named(&served, "ana");
    let fragments = [vec![0x02, 0x80, 0, 0, 0, 0], [0x00, 0x80, 0, 0, 0, 0].repeat(100_000)].concat();
    ana.socket.get_mut().write_all(&fragments).unwrap();
    assert_eq!(ana.goodbye().code, Code::TooFast);
}

#[test]
fn a_malformed_or_oversized_message_ends_that_connection_and_no_other() {
    let served = Served::start("--max-message-size 8000");
    let [mut ana, mut bo] = ["ana", "bo"].map(|name| Peer::named(&served, name));
    let code = ana.find("pong", &[]).unwrap();
    let check = |format, cause: &str, misbehave: &dyn Fn(&mut Peer)| {
        let mut peer = Peer::over(served.dial(), format, &[]).unwrap().greet(Hello::new("cy")).unwrap();
        peer.enter(ClientMessage::Join { code, people: 0 }).unwrap();
        misbehave(&mut peer);
        let why = peer.goodbye();
        assert!(why.code == Code::Malformed && why.values["cause"].contains(cause), "{why}");
    };
    let raw = |bytes: Vec<u8>| move |peer: &mut Peer| peer.socket.get_mut().write_all(&bytes).unwrap();
    check(Format::Binary, "limit of 4096", &|peer| peer.send(ClientMessage::Chat { text: "a".repeat(5000) }));
    check(Format::Binary, "8001 > 8000", &raw(frame_header(8001)));
    check(Format::Binary, "> 8000", &raw(frame_header(1 << 62)));
    check(Format::Binary, "unmasked", &raw(vec![0x82, 0x01, 0x00]));
    check(Format::Binary, "", &|peer| peer.socket.send(Message::binary(vec![0, 1, 200])).unwrap());
    check(Format::Json, "UTF-8", &raw(vec![0x81, 0x81, 0, 0, 0, 0, 0xff]));
    check(Format::Json, "EOF", &|peer| peer.socket.send(Message::text("{")).unwrap());
    assert_eq!(bo.find("pong", &[]), Ok(code));
    ana.assert_is_served();
}

#[test]
fn junk_and_stalled_handshakes_are_hung_up_on() {
    let served = Served::start("--handshake-timeout 3");
    let endless_header = format!("GET /rooms HTTP/1.1\r\nX: {}", "x".repeat(20_000));
    let openings =
        [&b""[..], b"GET /ws HT", b"\x16\x03\x01\x02", b"\x16junk!", b"\0\r\n", endless_header.as_bytes()];
    let streams = openings.map(|opening| {
        let mut stream = served.dial();
        stream.write_all(opening).map(|()| stream).unwrap()
    });
    let mut mute = Peer::open(&served);
    for mut stream in streams {
        let end = stream.read_to_end(&mut Vec::new()).map_err(|error| error.kind());
        assert!(matches!(end, Ok(_) | Err(ErrorKind::ConnectionReset)), "{end:?}");
    }
    assert_eq!(mute.goodbye(), Code::Idle.with("seconds", 3));
}

#[test]
fn a_peer_that_answers_no_ping_is_dropped() {
    let served = Served::start("--idle-timeout 2");
    let mut ana = Peer::named(&served, "ana");
    eventually("the drop", || (served.get("/metrics").metric("connections") == 0).then_some(()));
    let mut rest = Vec::new();
    ana.socket.get_mut().read_to_end(&mut rest).unwrap();
    let goodbye = arcade_protocol::codec::encode(
        Format::Binary,
        &ServerMessage::Goodbye(Code::Idle.with("seconds", 2)),
    );
    assert!(rest.windows(goodbye.len()).any(|bytes| bytes == goodbye), "{rest:?}");
}

#[test]
fn a_peer_that_asks_and_never_reads_is_dropped_before_it_costs_much() {
    let served = Served::start("--max-message-rate 1000000");
    let [mut deaf, mut bo] = ["deaf", "bo"].map(|name| Peer::named(&served, name));
    let unknown_game = ClientMessage::Find {
        game: "x".repeat(4000),
        options: Default::default(),
        people: 1,
        private: false,
    };
    let request = arcade_protocol::codec::encode(Format::Binary, &unknown_game);
    let was_dropped = (0..200_000).any(|_| deaf.socket.send(Message::binary(request.clone())).is_err());
    assert!(was_dropped && served.get("/metrics").metric("connections") == 1);
    eventually("the log", || {
        served.log().contains("name=\"deaf\" address=127.0.0.1 why=not-reading").then_some(())
    });
    bo.assert_is_served();
}

#[test]
fn a_peer_that_is_behind_is_kept_whatever_others_do_and_wakes_to_the_newest_state() {
    let served = Served::start("--max-message-rate 1000000");
    let mut sleeper =
        Peer::over(served.dial(), Format::Json, &[]).unwrap().greet(Hello::new("sleeper")).unwrap();
    let mut leader = Peer::named(&served, "leader");
    let code = leader
        .enter(ClientMessage::Create {
            game: "maze".into(),
            options: Default::default(),
            people: 1,
            private: false,
        })
        .unwrap();
    sleeper.enter(ClientMessage::Join { code, people: 0 }).unwrap();
    // Each start and end is a view that cannot be put off: some ten megabytes in all.
    for _ in 0..100 {
        for request in [ClientMessage::Start { bots: false }, ClientMessage::End].iter().cycle().take(200) {
            leader.send(request.clone());
        }
        leader.assert_is_served();
    }
    leader.send(ClientMessage::Rename { name: "the last".into() });
    let round = sleeper.until(|message| match message {
        ServerMessage::Room(room) if room.members[0].name.as_str() == "the last" => Some(room.round),
        _ => None,
    });
    assert_eq!(round, 10_000);
}

#[test]
fn a_big_screen_takes_a_connection_and_is_no_guest() {
    let (home, listener) =
        (tempfile::tempdir().unwrap(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let (address, limits) = (listener.local_addr().unwrap(), Limits { connections: 2, ..Limits::default() });
    let server =
        Server::start(Config { folder: home.path().into(), limits, ..Config::default() }, listener).unwrap();
    let open = || Peer::over(std::net::TcpStream::connect(address).unwrap(), Format::Binary, &[]);
    let _both =
        [true, false].map(|screen| open().unwrap().greet(Hello { screen, ..Hello::new("ana") }).unwrap());
    assert_eq!(open().err(), Some(Code::ServerFull.with("limit", 2)));
    eventually("only the player to count", || (server.guests() == 1).then_some(()));
    tokio::runtime::Runtime::new().unwrap().block_on(server.shut_down());
}
