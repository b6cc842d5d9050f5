//! Each route, in plain text and over TLS.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener};

use arcade_protocol::codec::Format;
use arcade_protocol::{ClientMessage, Code, Hello, Saving, ServerMessage};
use serde_json::json;

use crate::eventually;
use crate::peer::Peer;
use crate::served::{Reply, Served};

#[test]
fn rooms_lists_a_match_as_it_is_played() {
    let served = Served::start("");
    let empty = served.get("/rooms");
    assert_eq!((empty.status, empty.json()), (200, json!([])));
    assert!(empty.head.contains("content-type: application/json"));

    let [mut ana, mut bo] = ["ana", "bo"].map(|name| Peer::named(&served, name));
    let code = ana.find("pong", &[]).unwrap();
    assert_eq!(bo.find("pong", &[]), Ok(code));
    let room = &served.get("/rooms").json()[0];
    assert_eq!((&room["code"], &room["game"]), (&json!(code), &json!("pong")));
    assert_eq!(
        room["players"][0],
        json!({"name": "ana", "score": 0, "bot": false, "connected": true, "left": false})
    );
}

#[test]
fn the_other_routes_answer_and_anything_else_is_told_what_this_is() {
    let served = Served::start("");
    let ask = |request| Reply::fetch(served.dial(), request, &[]);
    assert_eq!((ask("GET /healthz").status, ask("GET /healthz?x=1").body), (200, "ok\n".into()));
    assert_eq!((ask("HEAD /healthz").status, ask("HEAD /healthz").body), (200, String::new()));
    assert_eq!(ask("GET /scores").json()["matches"], json!([]));
    assert_eq!(
        ["GET /ws", "POST /rooms", "GET /../tls.pem"].map(|request| ask(request).status),
        [426, 405, 404]
    );
    assert!(ask("GET /").body.contains("arcade join"));
}

#[test]
fn metrics_count_connections_matches_ticks_and_refusals() {
    let served = Served::start("");
    let mut players = ["ana", "bo"].map(|name| Peer::named(&served, name));
    assert_eq!(players[0].find("pong", &[]), players[1].find("pong", &[]));
    players[0].until(|message| matches!(message, ServerMessage::Snapshot(_)).then_some(()));
    assert!(Peer::open(&served).greet(Hello::new("")).is_err());

    let metrics = served.get("/metrics");
    assert!(metrics.head.contains("application/openmetrics-text") && metrics.body.ends_with("# EOF\n"));
    let exact =
        ["connections", "rooms", "matches", "turned_away_total{why=\"bad-name\"}", "room_panics_total"];
    assert_eq!(exact.map(|name| metrics.metric(name)), [2, 1, 1, 1, 0]);
    assert!(metrics.metric("snapshots_total") >= 2 && metrics.metric("tick_late_seconds_count") >= 1);
}

#[test]
fn a_private_room_is_counted_but_is_in_no_list_or_log_and_only_its_players_see_its_result() {
    let served = Served::start("--log debug");
    let [mut ana, mut cy] = ["ana", "cy"].map(|name| Peer::named(&served, name));
    ana.send(ClientMessage::PrivateNext);
    let code = ana.find("maze", &[("seats", "1"), ("seconds", "5")]).unwrap();
    ana.until(|message| matches!(message, ServerMessage::Snapshot(_)).then_some(()));

    cy.send(ClientMessage::WatchOnly);
    assert_eq!(cy.next(), ServerMessage::Rooms(Vec::new()));
    assert_eq!(served.get("/rooms").json(), json!([]));
    let metrics = served.get("/metrics");
    assert_eq!(["rooms", "private_rooms", "matches"].map(|name| metrics.metric(name)), [1; 3]);

    ana.until(|message| match message {
        ServerMessage::Room(room) => matches!(room.result?.saving, Saving::Saved(_)).then_some(()),
        _ => None,
    });
    let listed = [&mut ana, &mut cy].map(|peer| {
        peer.send(ClientMessage::Scores);
        peer.until(|message| {
            if let ServerMessage::Scores(scores) = message { Some(scores.matches.len()) } else { None }
        })
    });
    assert_eq!((listed, &served.get("/scores").json()["matches"]), ([1, 0], &json!([])));
    drop(cy);
    eventually("the log", || served.log().contains("disconnected name=\"cy\"").then_some(()));
    // Every public server's warning speaks of rooms.
    let log = served.log().replace("read its rooms, names and scores", "");
    assert!([&code.to_string(), "room", "maze"].iter().all(|secret| !log.contains(secret)), "{log}");
}

#[test]
fn a_plain_request_for_the_websocket_is_told_how_to_upgrade() {
    let reply = Served::start("").get("/ws");
    let headers = ["\nupgrade: websocket", "\nsec-websocket-version: 13", "\nconnection: upgrade"];
    assert!(reply.status == 426 && headers.iter().all(|header| reply.head.contains(header)), "{reply:?}");
}

#[test]
fn a_request_followed_by_a_half_close_is_answered() {
    let served = Served::start("");
    for route in ["/healthz", "/rooms", "/scores"] {
        let (mut stream, mut reply) = (served.dial(), String::new());
        stream.write_all(format!("GET {route} HTTP/1.1\r\nHost: localhost\r\n\r\n").as_bytes()).unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        assert!(reply.starts_with("HTTP/1.1 200"), "{route}: {reply}");
    }
}

#[test]
fn one_port_takes_both_formats_with_and_without_tls() {
    let served = Served::start("");
    assert_eq!(Reply::fetch(served.dial_tls("tls.pem"), "GET /healthz", &[]).body, "ok\n");
    for format in Format::ALL {
        let plain = Peer::over(served.dial(), format, &[]).unwrap();
        let secure = Peer::over(served.dial_tls("tls.pem"), format, &[]).unwrap();
        let mut plain = plain.greet(Hello::new("ana")).unwrap();
        let mut secure = secure.greet(Hello::new("bo")).unwrap();
        assert_eq!(plain.find("pong", &[]).unwrap(), secure.find("pong", &[]).unwrap());
        secure.until(|message| matches!(message, ServerMessage::Snapshot(_)).then_some(()));
    }
}

#[test]
fn an_unknown_subprotocol_is_told_both_versions() {
    let handshake = [
        ("Connection", "Upgrade"),
        ("Upgrade", "websocket"),
        ("Sec-WebSocket-Version", "13"),
        ("Sec-WebSocket-Key", "dGhlIHNhbXBsZSBub25jZQ=="),
        ("Sec-WebSocket-Protocol", "arcade.v9"),
    ];
    let reply = Served::start("").get_with("/ws", &handshake);
    assert_eq!((reply.status, reply.json()), (400, json!(Code::Version.with("client", 9).with("server", 5))));
}

#[test]
fn an_ipv6_socket_takes_ipv6_and_ipv4_alike() {
    // Some machines have no IPv6 at all, not even on loopback.
    if TcpListener::bind((Ipv6Addr::LOCALHOST, 0)).is_ok() {
        Peer::named(&Served::start("--bind [::1]:0"), "ana").assert_is_served();

        let mut both = Served::start("--bind [::ffff:127.0.0.1]:0");
        both.address.set_ip(Ipv4Addr::LOCALHOST.into());
        Peer::named(&both, "bo").assert_is_served();
        eventually("the log", || both.log().contains("address=127.0.0.1").then_some(()));
    }
}
