//! A home folder that an earlier release wrote opens whole.

use std::fs;
use std::path::{Path, PathBuf};

use arcade_protocol::Scores;
use serde_json::{Value, json};

use crate::eventually;
use crate::home::{Home, Served, get};
use crate::script::Script;

const RELEASES: [&str; 2] = [FIRST, SECOND];
const FIRST: &str = "2edaec1";
const SECOND: &str = "1e6306c";
const PIN: &str = "servers/127.0.0.1+44509.json";
const PROFILE: &str = "profiles/player-1.json";

fn left_by(release: &str, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(release).join(name)
}

fn released(name: &str) -> PathBuf {
    left_by(FIRST, name)
}

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        for name in fs::read_dir(from).unwrap().map(|entry| entry.unwrap().file_name()) {
            copy(&from.join(&name), &to.join(&name));
        }
    } else {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::copy(from, to).unwrap();
    }
}

fn home_of(release: &str) -> Home {
    let home = Home::new();
    copy(&left_by(release, "home"), home.path());
    home
}

fn released_home() -> Home {
    home_of(FIRST)
}

fn json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// A pin is filed under its server's port, which is new on each run.
fn move_pin(home: &Home, served: &Served) {
    let name = format!("servers/{}.json", served.address.replace(':', "+"));
    copy(&released("home").join(PIN), &home.path().join(name));
}

#[test]
fn its_scores_are_all_there_before_and_after_the_database_is_upgraded() {
    for release in RELEASES {
        let (home, printed) = (home_of(release), json(&left_by(release, "scores.json")));
        for is_upgraded in [false, true] {
            let scores = home.run("scores --json").unwrap().replace(r#","left":false"#, "");
            let mut scores: Value = serde_json::from_str(&scores).unwrap();
            let seasons = scores.as_object_mut().unwrap().remove("seasons").unwrap_or_default();
            assert_eq!(scores, printed);
            // Its cups are the first season.
            let winner = &printed["cups"][0]["table"][0];
            if is_upgraded && !winner.is_null() {
                assert_eq!(seasons[0]["champion"], winner["name"]);
                assert_eq!(seasons[0]["table"][0]["points"], winner["points"]);
            }
            home.serve("").stop();
        }
    }
}

#[test]
fn its_settings_are_all_there() {
    let home = released_home();
    let values = ["name", "theme", "volume", "steer", "looks.ball", "keys.player1.fire"]
        .map(|key| home.run(&format!("config get {key}")).unwrap());
    assert_eq!(values.concat(), "José\namber\n30\ntrue\nred\nz\n");
}

#[test]
fn its_replay_of_each_game_plays_to_the_score_that_was_saved() {
    for (release, games) in RELEASES.into_iter().zip([5, 9]) {
        let home = home_of(release);
        let scores: Scores = serde_json::from_value(json(&left_by(release, "scores.json"))).unwrap();
        let files = Vec::from_iter(
            fs::read_dir(home.path().join("replays")).unwrap().map(|it| it.unwrap().file_name()),
        );
        assert_eq!(files.len(), games);
        for file in files.iter().map(|file| file.to_str().unwrap()) {
            let past = scores.matches.iter().rfind(|past| file.contains(&past.game)).unwrap();
            let terminal = home.open(&format!("replay replays/{file}"));
            terminal.wait_for("Space pause");
            terminal.press("\x1b[F");
            terminal.wait_for("|| ");
            past.players
                .iter()
                .for_each(|player| drop(terminal.wait_for(&format!("{} {}", player.name, player.score))));
        }
    }
}

#[test]
fn its_cup_goes_on_with_the_same_people_and_the_same_invite() {
    let home = home_of(SECOND);
    // The room was saved for one port, and some time ago.
    let address = Home::new().serve("").address.clone();
    let db = rusqlite::Connection::open(home.path().join("arcade.db")).unwrap();
    let port = address.rsplit_once(':').unwrap().1;
    assert_eq!(db.execute("UPDATE rooms SET port = ?, saved_at = unixepoch()", [port]), Ok(1));
    drop(db);

    let ana = home.open(&format!("host --cup --bind {address}"));
    ana.wait_for("room KWFYTF · you lead");
    let bo = home.open(&format!("join {address} --name bo"));
    bo.wait_for("room KWFYTF");
    let token = &json(&left_by(SECOND, "browser.json"))["arcade.1:/:token-1"];
    let mut cy = Script::greet(&address, json!({"name": "cy", "token": token}));
    assert_eq!(cy.next("welcome")["room"], "KWFYTF");
    cy.send(json!({"join": {"code": "KWFYTF"}}));
    let cup = cy.next("cup");
    let rows = cup["table"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| format!("{} {} {}", row["name"], row["member"], row["points"]));
    assert_eq!(
        (Vec::from_iter(rows).join(", "), &cup["played"]),
        (r#""ana" 1 5, "bo" 2 5, "cy" 3 5"#.into(), &json!(["raid"]))
    );
    cy.until("cup", |cup| cup["stage"] == "vote");
    assert!(get(&address, "/rooms", "").contains("invite-needed"));

    ana.signal("KILL");
    eventually(|| std::net::TcpStream::connect(&address).err().ok_or("it is still serving".into()));
    assert_eq!(home.host("maze").code, "KWFYTF");
}

#[test]
fn its_keys_are_still_those_that_invites_and_relays_go_by() {
    let home = home_of(SECOND);
    let (_relay, name) = crate::relay::relay(&home, "");
    let server = crate::relay::serve(&home, &name, "");
    assert!(server.after("\ninvite ").starts_with("77dcx63csnwg5skvozazp5mk56yz4@"));
    let secret = "relay/secret.json";
    assert_eq!(json(&home.path().join(secret)), json(&left_by(SECOND, "home").join(secret)));
}

#[test]
fn its_pin_still_knows_its_server_and_its_profile_is_still_the_same_player() {
    let home = released_home();
    let (own, stranger) = (home.serve("--ssh 127.0.0.1:0"), Home::new());
    let stranger = stranger.serve("");
    [&own, &stranger].into_iter().for_each(|served| move_pin(&home, served));
    home.assert_fails(&format!("rooms {}", stranger.address), 1, "has changed since your last visit");

    let mut ana = home.open(&format!("join {} --name ana", own.address));
    ana.wait_for("Lobby");
    ana.press("q");
    assert_eq!(ana.wait_for_exit().0, 0);
    assert_eq!(json(&home.path().join(PROFILE))["tokens"], json(&released("home").join(PROFILE))["tokens"]);
    for key in ["tls.pem", "ssh_host_key"] {
        assert_eq!(fs::read(home.path().join(key)).unwrap(), fs::read(released("home").join(key)).unwrap());
    }
}

#[test]
fn its_ban_still_keeps_that_player_out() {
    let (home, banned) = (released_home(), Home::new());
    let served = home.serve("");
    copy(&released("banned-profile.json"), &banned.path().join(PROFILE));
    let (status, text) = banned.open(&format!("join {} --name mal", served.address)).wait_for_exit();
    assert!(status == 1 && text.contains("banned you"), "{status}: {text}");
}
