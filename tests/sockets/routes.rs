//! Each route, in plain text and over TLS.

use std::net::{Ipv4Addr, Ipv6Addr, TcpListener};

use arcade_protocol::codec::Format;
use arcade_protocol::{ClientMessage, Code, Hello, ServerMessage};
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
    assert_eq!(room["players"][0], json!({"name": "ana", "score": 0, "bot": false, "connected": true}));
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
fn a_private_room_is_in_no_list_metric_or_log() {
    let served = Served::start("--log debug");
    let [mut ana, mut bo, mut cy] = ["ana", "bo", "cy"].map(|name| Peer::named(&served, name));
    let code = ana.find("pong", &[]).unwrap();
    ana.send(ClientMessage::Private { private: true });
    ana.until(|message| matches!(message, ServerMessage::Room(room) if room.private).then_some(()));
    assert_eq!(bo.enter(ClientMessage::Join { code, people: 1 }), Ok(code));
    bo.until(|message| matches!(message, ServerMessage::Snapshot(_)).then_some(()));

    cy.send(ClientMessage::WatchOnly);
    assert_eq!(cy.next(), ServerMessage::Rooms(Vec::new()));
    assert_eq!(served.get("/rooms").json(), json!([]));
    let metrics = served.get("/metrics");
    let about_rooms = ["rooms", "matches", "snapshots_total", "tick_late_seconds_count"];
    assert_eq!(about_rooms.map(|name| metrics.metric(name)), [0; 4]);
    eventually("the log", || served.log().contains("\"cy\"").then_some(()));
    assert!(!served.log().contains(&code.to_string()));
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
    assert_eq!((reply.status, reply.json()), (400, json!(Code::Version.with("client", 9).with("server", 1))));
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
