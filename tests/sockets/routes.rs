//! Each route, and starting and stopping.

use arcade_protocol::{Code, ServerMessage};
use serde_json::json;

use crate::eventually;
use crate::peer::Peer;
use crate::served::Served;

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
    assert_eq!(served.run("admin list").unwrap().matches(&code.to_string()).count(), 2);
}

#[cfg(unix)]
#[test]
fn a_signal_stops_the_server_and_clients_are_told_why() {
    for signal in ["INT", "TERM"] {
        let mut served = Served::start("");
        let mut ana = Peer::named(&served, "ana");
        assert!(ana.token.is_some());
        eventually("the log", || served.log().contains("connected").then_some(()));
        assert!(served.stop(signal).success());
        assert_eq!(ana.next(), ServerMessage::Goodbye(Code::Shutdown.into()));
        assert_eq!(served.home.path().join("admin").read_dir().unwrap().count(), 0);
    }
}
