//! Whole matches: a server, two players and a spectator, each in a terminal of its own.

use serde_json::Value;

use crate::home::{Home, Served};
use crate::keys::left_paddle;
use crate::pty::{CTRL_C, Kind, Terminal, UP};

struct Evening {
    ana: Terminal,
    bo: Terminal,
    spectator: Terminal,
    server: Served,
    home: Home,
}

impl Evening {
    fn begin(game: &str) -> Self {
        let home = Home::new();
        let server = home.serve("");
        let ana = home.open(&format!("join {} --game {game} --name ana --ascii", server.invite));
        server.room_when(|_| true);
        let bo = home.open(&format!("join {} --game {game} --name bo", server.address));
        server.room_when(|room| room["phase"] != "waiting");
        let spectator = home.open(&format!("watch {}", server.address));
        spectator.wait_for("ana");
        Self { ana, bo, spectator, server, home }
    }

    /// Presses each player's keys again and again until the end. Gives the room as the server has it.
    fn play_out(&self, anas_keys: &str, bos_keys: &str) -> Value {
        let room = self.server.room_when(|room| {
            self.ana.press(anas_keys);
            self.bo.press(bos_keys);
            room["phase"] == "finished"
        });
        for (name, score) in ["ana", "bo"].into_iter().zip(scores(&room)) {
            for terminal in [&self.ana, &self.bo, &self.spectator] {
                let is_listed = |text: &str| text.lines().any(|line| lists(line, name, score));
                terminal.wait_until(|text| (text.contains("Result saved") && is_listed(text)).then_some(()));
            }
        }
        assert!(self.ana.output().is_ascii(), "--ascii is 7-bit");
        room
    }
}

/// Whether a line is that player's row of the result.
fn lists(line: &str, name: &str, score: i64) -> bool {
    let words: Vec<_> = line.split_whitespace().filter(|word| !["★", "*"].contains(word)).collect();
    words.windows(2).any(|pair| pair == [name, &score.to_string()])
}

fn scores(room: &Value) -> [i64; 2] {
    [0, 1].map(|seat| room["players"][seat]["score"].as_i64().unwrap())
}

#[test]
fn pong_is_played_to_its_end_and_all_three_screens_show_the_result() {
    let mut evening = Evening::begin("pong --set points=1");
    let start = evening.ana.wait_until(left_paddle);
    evening.ana.wait_until(|text| {
        evening.ana.press("w");
        evening.bo.press(UP);
        left_paddle(text).filter(|&top| top < start)
    });
    let [theirs, anas, bos] = match scores(&evening.play_out("w", UP)) {
        [1, 0] => ["ana wins 1-0", "You win 1-0", "ana wins 1-0"],
        [0, 1] => ["bo wins 1-0", "bo wins 1-0", "You win 1-0"],
        other => panic!("{other:?}"),
    };
    let mut screens = [(&mut evening.spectator, theirs), (&mut evening.ana, anas), (&mut evening.bo, bos)];
    screens.iter().for_each(|(terminal, headline)| drop(terminal.wait_for(headline)));
    for (terminal, _) in &mut screens {
        terminal.press(CTRL_C);
        assert_eq!(terminal.wait_for_exit(), (0, String::new()));
    }

    let home = &evening.home;
    let table = home.run(&format!("scores {}", evening.server.address)).unwrap();
    assert!(table.contains("Ratings") && table.contains("ana") && table.contains("bo"), "{table}");
    let own = home.run("scores").unwrap();
    let joined = own.strip_prefix(&format!("{table}\nYour matches on servers that you joined\n"));
    assert!(joined.is_some_and(|rows| rows.contains(&evening.server.address)), "{own}");
    let replay = std::fs::read_dir(home.path().join("replays")).unwrap().next().unwrap().unwrap();
    let screen = home.open(&format!("replay replays/{}", replay.file_name().display())).wait_for("ana");
    assert!(screen.contains("bo") && screen.contains("replay"), "{screen}");
}

#[test]
fn maze_is_played_to_its_end() {
    Evening::begin("maze --set seats=2 --set seconds=5").play_out("w", UP);
}

#[test]
fn shooter_is_played_to_its_end() {
    Evening::begin("shooter --set seats=2 --set speed=fast").play_out("a", "d");
}

#[test]
fn invaders_is_played_to_its_end() {
    Evening::begin("invaders --set seats=2 --set speed=fast").play_out("w", UP);
}

#[test]
fn cycles_is_played_to_its_end() {
    Evening::begin("cycles --set seats=2 --set seconds=10").play_out("w", " ");
}

#[test]
fn a_duel_of_life_is_played_to_its_end() {
    Evening::begin("life --set seats=2 --set mode=duel --set seconds=10").play_out("d ", "a ");
}

#[test]
fn with_nobody_online_a_bot_is_one_key_away() {
    let home = Home::new();
    let server = home.serve("");
    let ana = home.open(&format!("join {} --game pong", server.address));
    ana.wait_for("Press Enter to play with bots");
    ana.press("\r");
    server.room_when(|room| room["phase"] == "playing" && room["players"][1]["bot"] == true);
}

#[test]
fn play_works_in_a_home_where_nothing_can_be_written() {
    let home = Home::new();
    // Permissions would not stop a test that runs as root, but nobody can make a folder inside a file.
    std::fs::write(home.path().join("file"), "").unwrap();
    let mut command = home.command("play pong --ascii --set points=1");
    let terminal = Terminal::open(command.env("ARCADE_HOME", "file/home"), Kind::Xterm);
    terminal.wait_for("Press Enter to start");
    terminal.press("\r");
    terminal.wait_until(|text| {
        terminal.press("w");
        text.contains(" wins ").then_some(())
    });
}
