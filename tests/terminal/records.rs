//! A real server's records, through stops, crashes and a wrong clock.

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::eventually;
use crate::home::{Home, Served};
use crate::script::Script;

fn database(home: &Home) -> Connection {
    Connection::open(home.path().join("arcade.db")).unwrap()
}

/// Both are in a match of pong when this returns.
fn duel(server: &Served, hellos: [Value; 2]) -> [Script; 2] {
    let mut pair = hellos.map(|hello| Script::greet(&server.address, hello));
    for script in &mut pair {
        script.send(json!({"find": {"game": "pong"}}));
        script.next("entered");
    }
    pair[0].until("room", |room| room["phase"] == "countdown");
    pair
}

fn token(name: &str, digit: &str) -> Value {
    json!({"name": name, "token": digit.repeat(32)})
}

fn scores(server: &Served) -> Value {
    serde_json::from_str(&server.get("/scores", "")).unwrap()
}

#[test]
fn points_are_never_on_disk_without_their_match() {
    let home = Home::new();
    let server = home.serve("");
    let [mut ana, mut bo] = duel(&server, [token("ana", "a"), token("bo", "b")]);
    let db = database(&home);
    db.execute_batch("BEGIN IMMEDIATE").unwrap();
    bo.send(json!("stand"));
    ana.until("room", |room| room["result"]["saving"].get("failed").is_some());
    db.execute_batch("ROLLBACK").unwrap();
    let count = |sql| db.query_row(sql, [], |row| row.get::<_, u32>(0)).unwrap();
    eventually(|| match count(r#"SELECT count(*) FROM rooms WHERE state LIKE '%"played":1%'"#) {
        0 => Err("the room's points are not written".into()),
        _ => Ok(()),
    });
    drop(server);
    assert_eq!(count("SELECT count(*) FROM matches"), 1);
    assert!(home.run("scores").unwrap().contains("ana 0 (won), bo 0 (forfeit)"));
}

#[test]
fn one_start_with_the_clock_seven_hours_ahead_deletes_no_room() {
    let home = Home::new();
    let server = home.serve("");
    let _pair = duel(&server, [token("ana", "a"), token("bo", "b")]);
    let (port, code) = (format!("--bind {}", server.address), server.rooms()[0]["code"].clone());
    server.stop();
    let set_clock_on =
        |hours: i64| database(&home).execute("UPDATE rooms SET saved_at = saved_at - ? * 3600", [hours]);
    assert_eq!(set_clock_on(7), Ok(1));
    home.serve(&port).stop();
    assert_eq!(set_clock_on(-7), Ok(1));
    assert_eq!(home.serve(&port).rooms()[0]["code"], code);
}

#[test]
fn a_client_in_the_lobby_dials_again_after_a_clean_stop() {
    let home = Home::new();
    let server = home.serve("");
    let (client, port) =
        (home.open(&format!("join {} --name ana", server.address)), format!("--bind {}", server.address));
    client.wait_for("Lobby");
    server.stop();
    client.wait_for("server stopped, waiting");
    let _server = home.serve(&port);
    client.wait_until(|text| (!text.contains("server stopped, waiting")).then_some(()));
    assert!(home.run("admin list").unwrap().contains("connected"));
}

#[test]
fn guests_are_told_that_the_host_has_stopped_and_not_that_a_connection_was_lost() {
    let home = Home::new();
    let host = home.host("maze");
    let mut script = Script::greet(&host.address, json!({"name": "cy"}));
    script.send(json!({"join": {"code": host.code}}));
    let bo = home.open(&format!("join {} --name bo", host.invite));
    host.terminal.wait_for("bo joined");
    host.terminal.press("q");
    host.terminal.wait_for("Y yes");
    host.terminal.press("y");
    assert_eq!(script.next("goodbye")["values"], json!({"by": "host", "room": "kept"}));
    assert!(!script.heard.contains(r#""code":"away""#), "{}", script.heard);
    assert!(!bo.wait_for("The host has stopped the server.").contains("lost"));
}

#[test]
fn a_program_is_not_rated_and_a_regulars_name_waits_for_them_until_they_are_forgotten() {
    let home = Home::new();
    let server = home.serve("");
    for rival in [json!({"name": "script", "bot": true}), token("rude", "b")] {
        let [mut ana, mut rival] = duel(&server, [token("ana", "a"), rival]);
        rival.send(json!("leave"));
        ana.until("room", |room| room["result"]["saving"].get("saved").is_some());
        ana.send(json!("leave"));
        ana.next("rooms");
    }
    let (records, port) = (scores(&server), format!("--bind {}", server.address));
    assert_eq!(
        (&records["ratings"][0]["won"], &records["matches"][1]["players"][1]["bot"]),
        (&json!(1), &json!(true))
    );
    server.stop();

    let server = home.serve(&port);
    let called = |hello| Script::greet(&server.address, hello).next("welcome")["name"].clone();
    assert_eq!(
        [called(token("Ana", "c")), called(token("ana", "a")), called(token("rude", "b"))],
        ["Ana-2", "ana", "rude"]
    );
    home.run("admin ban rude").unwrap();
    assert_eq!(home.run("admin forget rude").unwrap(), "forgot rude\n");
    assert!(!server.get("/scores", "").contains("rude") && scores(&server)["ratings"][0]["name"] == "ana");
    home.assert_fails("admin forget nobody", 1, "nobody here is called 'nobody'");
}
