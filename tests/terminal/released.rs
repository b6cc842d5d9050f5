//! A home folder that the first release wrote opens whole.

use std::fs;
use std::path::{Path, PathBuf};

use arcade_protocol::Scores;
use serde_json::Value;

use crate::home::{Home, Served};

const PIN: &str = "servers/127.0.0.1+44509.json";
const PROFILE: &str = "profiles/player-1.json";

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/0.1.0").join(name)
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

fn released_home() -> Home {
    let home = Home::new();
    copy(&released("home"), home.path());
    home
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
fn its_scores_are_all_there() {
    let scores: Value = serde_json::from_str(&released_home().run("scores --json").unwrap()).unwrap();
    for (part, printed) in json(&released("scores.json")).as_object().unwrap() {
        assert_eq!(&scores[part], printed);
    }
    assert_eq!(scores["matches"].as_array().unwrap().len(), 5);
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
    let home = released_home();
    let scores: Scores = serde_json::from_value(json(&released("scores.json"))).unwrap();
    for past in scores.matches {
        let mut files =
            fs::read_dir(home.path().join("replays")).unwrap().map(|file| file.unwrap().file_name());
        let file = files.find(|file| file.to_str().unwrap().contains(&past.game)).unwrap();
        let terminal = home.open(&format!("replay replays/{}", file.display()));
        terminal.wait_for("Space pause");
        terminal.press("\x1b[F");
        terminal.wait_for("|| ");
        terminal.wait_for(&format!("A ana {}  B bo {}", past.players[0].score, past.players[1].score));
    }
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
