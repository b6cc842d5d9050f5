//! Five friends and a whole evening: a tournament that one of them leaves, and then another game.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::home::{Home, Served};
use crate::pty::{CTRL_C, ESC, Terminal};

const NAMES: [&str; 5] = ["ana", "bo", "cy", "dee", "eli"];
const LEAVER: &str = "eli";
const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";

/// The evening as someone with a pencil would have it: played, won and points.
#[derive(Default)]
struct Paper(BTreeMap<String, [u32; 3]>);

impl Paper {
    /// Returns the players, best first.
    fn note(&mut self, room: &Value) -> Vec<String> {
        let score_of =
            |player: &Value| (player["score"].as_i64().unwrap(), player["name"].as_str().unwrap().to_owned());
        let mut players: Vec<_> = room["players"].as_array().unwrap().iter().map(score_of).collect();
        players.sort_by(|a, b| b.cmp(a));
        for (score, name) in &players {
            let outscored = players.iter().filter(|(other, _)| other < score).count();
            let [played, won, points] = self.0.entry(name.clone()).or_default();
            (*played, *points) = (*played + 1, *points + 1 + outscored as u32);
            *won += u32::from(outscored + 1 == players.len());
        }
        players.into_iter().map(|(_, name)| name).collect()
    }
}

fn play_match(leader: &Terminal, server: &Served) -> Value {
    leader.press("g");
    server.room_when(|room| room["phase"] == "countdown" || room["phase"] == "playing");
    let room = server.room_when(|room| room["phase"] == "finished");
    leader.wait_for("saved");
    room
}

/// The figures beside `name` in the table under `heading`.
fn row(text: &str, heading: &str, name: &str) -> Option<Vec<u32>> {
    let rows = text.lines().skip_while(|line| !line.contains(heading)).map(|line| line.split_whitespace());
    let figures = rows
        .map(|words| words.skip(1).filter(|word| *word != "★"))
        .find_map(|mut words| (words.next() == Some(name)).then_some(words))?;
    figures.take(3).map(|figure| figure.parse().ok()).collect()
}

#[test]
fn a_tournament_survives_a_dropout_and_the_evening_adds_up() {
    let home = Home::new();
    let server = home.serve("");
    let mut friends =
        vec![home.open(&format!(
            "join {} --game pong --set points=1 --set speed=fast --name ana",
            server.address
        ))];
    let code = server.room_when(|_| true)["code"].as_str().unwrap().to_owned();
    for name in &NAMES[1..] {
        friends.push(home.open(&format!("join {}/{code} --name {name}", server.address)));
        friends.last().unwrap().wait_for("leave");
    }
    // The room starts by itself once it is full, and the others queue.
    let mut paper = Paper::default();
    paper.note(&server.room_when(|room| room["phase"] == "finished"));
    let (mut leaver, ana) = (friends.pop().unwrap(), &friends[0]);
    ana.wait_until(|text| (text.contains("saved") && text.contains(LEAVER)).then_some(()));
    ana.press("o");
    ana.choose("Start a tournament");
    ana.wait_for(". Then ");

    let mut fixtures: Vec<Vec<String>> = Vec::new();
    while !fixtures.iter().flatten().any(|name| name == LEAVER) {
        fixtures.push(paper.note(&play_match(ana, &server)));
    }
    leaver.wait_for("Result");
    leaver.press(CTRL_C);
    leaver.wait_for_exit();
    ana.wait_for("  left");
    while !ana.text().contains("champion") {
        fixtures.push(paper.note(&play_match(ana, &server)));
    }
    assert_eq!(
        fixtures.len(),
        6 + 1,
        "everyone who stayed has met, and the leaver played once: {fixtures:?}"
    );

    let wins = |name: &str| 4 - fixtures.iter().filter(|players| players[1] == name).count() as u32;
    let champion = NAMES.into_iter().find(|name| ana.text().contains(&format!("{name} ★"))).unwrap();
    assert_eq!(Some(wins(champion)), NAMES[..4].iter().map(|name| wins(name)).max());
    friends[1].wait_for("champion");
    friends[1].press("v");
    for name in &NAMES[..4] {
        let table = friends[1]
            .wait_until(|text| text.contains("Standings").then(|| row(text, "Tournament", name))?);
        assert_eq!(table, [wins(name), 0, 4 - wins(name)], "{name}");
    }
    friends[1].press(ESC);

    ana.press("o\r");
    ana.wait_for("Next game");
    ana.go_to("Maze");
    ana.press(RIGHT);
    ana.wait_for("▸ Seats");
    ana.go_to("Seconds");
    ana.press(&format!("{}\r", LEFT.repeat(90)));
    server.room_when(|room| room["game"] == "maze");
    assert_eq!(paper.note(&play_match(ana, &server)).len(), 4);

    for friend in &friends {
        friend.wait_for("saved");
        friend.press("v");
        for name in &NAMES[..4] {
            assert_eq!(friend.wait_until(|text| row(text, "This evening", name)), paper.0[*name], "{name}");
        }
    }
    let scores: Value =
        serde_json::from_str(&home.run(&format!("scores {} --json", server.address)).unwrap()).unwrap();
    assert_eq!(scores["matches"].as_array().unwrap().len(), 1 + fixtures.len() + 1);
}

#[test]
fn a_host_can_leave_come_back_and_close_the_window_and_the_server_runs_on() {
    let (home, other) = (Home::new(), Home::new());
    let mut ana = home.open("host maze --bind 127.0.0.1:0 --name ana");
    let invite = ana.link();
    let bo = other.open(&format!("join {invite} --name bo"));
    bo.wait_for("led by ana");
    let step_out = |ana: &Terminal, times: usize| {
        ana.press("q");
        ana.wait_for("keep it running");
        ana.press("r");
        // An earlier note is back on the screen before the terminal is out of raw mode.
        let note = "The server is still running: http://127.0.0.1:";
        ana.wait_until(|text| (text.matches(note).count() == times).then_some(()));
        ana.assert_given_back();
    };
    ana.wait_for("you lead");
    step_out(&ana, 1);
    bo.wait_for("play with bots");

    ana.press("\r");
    ana.wait_for("seat free");
    ana.press("\r");
    ana.wait_for("led by bo");
    ana.press("o");
    ana.choose("Take the lead");
    bo.wait_for("led by ana");

    step_out(&ana, 2);
    ana.hang_up();
    bo.wait_for("play with bots");
    bo.press("b");
    bo.wait_for("1:27");
    ana.signal("TERM");
    bo.wait_for("The host has stopped the server");
}
