//! Getting in, coming back, and being told why not.

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;
use tokio::net::TcpSocket;

use crate::commands::impostor;
use crate::home::Home;
use crate::pty::{CTRL_C, Kind, Terminal};

fn names(room: &Value) -> Vec<&str> {
    room["players"].as_array().unwrap().iter().map(|player| player["name"].as_str().unwrap()).collect()
}

#[test]
fn every_spelling_of_an_address_joins() {
    let home = Home::new();
    let server = home.serve("");
    let _first = home.open(&format!("join {} --game pong", server.address));
    let code = server.room_when(|_| true)["code"].as_str().unwrap().to_owned();
    let (address, fingerprint) = server.invite.split_once('/').unwrap();
    let (port, lower) = (address.rsplit(':').next().unwrap(), code.to_lowercase());
    let spellings = [
        format!("localhost:{port}/{code}"),
        format!("  {address}/{lower}/{fingerprint} \n"),
        format!("ws://{address}/{lower}"),
    ];
    for spelling in spellings {
        Terminal::open(home.command("watch").arg(spelling), Kind::Xterm).wait_for(&format!("room {code}"));
    }
    if TcpListener::bind("[::1]:0").is_ok() {
        let server = home.serve("--bind [::1]:0");
        for spelling in [&server.address, &server.invite] {
            home.open(&format!("join {spelling}")).wait_for("Create a room");
        }
    }
}

#[test]
fn a_server_of_another_version_is_named_with_who_must_update_and_its_link() {
    let older = impostor(
        "HTTP/1.1 400 Bad Request\r\nContent-Length: 0\r\n\
         arcade-notice: {\"code\":\"version\",\"values\":{\"client\":\"2\",\"server\":\"1\"}}\r\n\r\n",
    );
    let home = Home::new();
    let (status, message) = home.open(&format!("join ws://{older}/K7QM2X")).wait_for_exit();
    let message = message.replace('\n', "");
    assert_eq!(status, 1);
    for says in ["version 2", "version 1", "Ask the host to update", &format!("http://{older}/K7QM2X")] {
        assert!(message.contains(says), "{says} is not in {message}");
    }
}

#[test]
fn each_failure_to_join_is_one_message_that_names_its_cause() {
    let home = Home::new();
    let server = home.serve("--password sesame");
    let deaf = TcpSocket::new_v4().unwrap();
    deaf.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let mute = TcpListener::bind("127.0.0.1:0").unwrap();
    let web = impostor("HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n");
    let attempts = [
        (deaf.local_addr().unwrap().to_string(), "refused the connection"),
        (mute.local_addr().unwrap().to_string(), "never answered"),
        // Not a name that DNS can carry, so no question leaves this machine.
        ("no..name".to_owned(), "was not found"),
        (web.clone(), "not an arcade server"),
        (format!("ws://{web}"), "is a web server"),
        (format!("{} --password open", server.address), "The password is wrong"),
    ];
    for (mut terminal, says) in attempts.map(|(args, says)| (home.open(&format!("join {args}")), says)) {
        let (status, message) = terminal.wait_for_exit();
        assert!(status == 1 && message.starts_with("arcade: ") && message.contains(says), "{message}");
    }
}

#[test]
fn a_password_is_asked_for_and_not_shown() {
    let home = Home::new();
    let server = home.serve("--password sesame");
    let ana = home.open(&format!("join {}", server.address));
    ana.wait_for("has a password");
    ana.press("sesame\r");
    ana.wait_for("Create a room");
    assert!(!ana.output().contains("sesame"));
}

#[test]
fn join_refuses_a_changed_certificate() {
    let (visitor, [old_home, new_home]) = (Home::new(), [Home::new(), Home::new()]);
    let old = old_home.serve("");
    let address = old.address.clone();
    visitor.open(&format!("join {address}")).wait_for("Create a room");
    drop(old);
    let new = new_home.serve(&format!("--bind {address}"));
    let (status, message) = visitor.open(&format!("join {address}")).wait_for_exit();
    assert!(status == 1 && message.contains("has changed"), "{message}");
    visitor.open(&format!("join {}", new.invite)).wait_for("Create a room");
}

#[test]
fn two_terminals_are_two_players_and_a_killed_one_gets_its_seat_back() {
    let home = Home::new();
    let server = home.serve("");
    let join = format!("join {} --game pong --set points=21 --set speed=fast", server.address);
    let first = home.open(&join);
    server.room_when(|_| true);
    let second = home.open(&join);
    let points = |room: &Value| [0, 1].map(|seat| room["players"][seat]["score"].as_i64().unwrap_or(0));
    let room = server.room_when(|room| {
        first.press("w");
        second.press("w");
        points(room) != [0, 0]
    });
    assert_eq!(names(&room), ["tester", "tester-2"]);

    drop(first);
    second.wait_for("Waiting for tester to reconnect");
    let held = server.room_when(|room| room["phase"] == "paused");
    let spectator = home.open(&format!("watch {}", server.address));
    spectator.wait_for("Waiting for tester to reconnect");
    let relaunched = home.open(&join);
    let resumed = server.room_when(|room| room["players"][0]["connected"] == true);
    assert_eq!((names(&resumed), points(&resumed)), (names(&held), points(&held)));
    relaunched.wait_for("first to 21");

    for file in std::fs::read_dir(home.path().join("profiles")).unwrap() {
        // A file that is being saved may be gone by now.
        let mode = file.unwrap().metadata().map_or(0, |metadata| metadata.permissions().mode());
        assert_eq!(mode & 0o077, 0);
    }
}

#[test]
fn a_frozen_server_does_not_freeze_the_screen_and_is_rejoined() {
    let home = Home::new();
    let server = home.serve("");
    let ana = home.open(&format!("join {} --game pong", server.address));
    ana.wait_for("play with bots");
    server.signal("STOP");
    ana.wait_for("reconnecting");
    ana.press("?");
    ana.wait_for("On this screen");
    ana.press("\x1b");
    server.signal("CONT");
    ana.wait_until(|text| (text.contains("play with bots") && !text.contains("reconnecting")).then_some(()));
    assert_eq!(names(&server.room_when(|_| true)), ["tester"]);
}

#[test]
fn a_host_is_asked_before_quitting_and_the_guests_are_told() {
    let (home, friends_home) = (Home::new(), Home::new());
    let mut host = home.open("host pong --bind 127.0.0.1:0 --name ana");
    host.wait_for("only on this machine");
    let friend = friends_home.open(&format!("join {} --name bo", host.link()));
    host.wait_for("first to 7");
    host.press(CTRL_C);
    host.wait_for("1 other person is here");
    host.press("n");
    host.wait_until(|text| (!text.contains("other person")).then_some(()));
    friend.wait_for("ana");
    host.press(CTRL_C);
    host.wait_for("1 other person is here");
    host.press("y");
    assert_eq!(host.wait_for_exit(), (0, String::new()));
    friend.wait_for("The host has stopped the server.");
}

#[test]
fn a_host_whose_window_closes_still_tells_the_guests() {
    let home = Home::new();
    let mut host = home.open("host --bind 127.0.0.1:0");
    let invite = host.link();
    let friend = home.open(&format!("join {invite}"));
    friend.wait_for("Create a room");
    host.close_window();
    friend.wait_for("The host has stopped the server.");
}

#[test]
fn an_invite_joins_as_people_pass_it_on_and_one_that_is_cut_short_says_so() {
    let home = Home::new();
    let server = home.serve("");
    let (start, end) = server.invite.split_at(server.invite.len() - 9);
    home.open(&format!("join come and play: <{start} {end}>.")).wait_for("Lobby");
    home.assert_fails(&format!("join come and play: {start}"), 2, "is cut short");
    home.assert_fails(&format!("join {} pong", server.address), 2, "unexpected argument 'pong'");

    let terminal = home.open("");
    terminal.wait_for("Play here");
    terminal.press(&format!("quick, come and play: {start}"));
    terminal.wait_for("Paste the invite");
    terminal.press("\r");
    terminal.wait_for("That invite is cut short");
    terminal.press(&format!("\x1b[200~\n{end}.\x1b[201~\r"));
    terminal.wait_for("Lobby");
}
