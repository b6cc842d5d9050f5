//! How a program should treat its terminal.

use std::process::Command;

use arcade_client::{Address, Launch, Venue, run_in_terminal};
use tokio::io::DuplexStream;

use crate::home::Home;
use crate::pty::{CTRL_C, Kind, Terminal};

const PONG: &str = "play pong --set points=21";
const PANICKING: &str = "ARCADE_TEST_PANICKING";

/// In a match, with the mouse and any key releases turned on.
fn playing(command: &Command) -> Terminal {
    let terminal = Terminal::open(command, Kind::Kitty);
    terminal.wait_for("Press Enter to start");
    terminal.press("\r");
    terminal.wait_until(|_| terminal.output().contains("\x1b[>15u").then_some(()));
    terminal
}

#[test]
fn every_way_out_leaves_the_terminal_as_it_was() {
    let home = Home::new();
    let ways: [fn(&Terminal); 6] = [
        |terminal| terminal.press("qy"),
        |terminal| terminal.press(CTRL_C),
        |terminal| terminal.press("\x1b[1089;5u"),
        |terminal| terminal.signal("TERM"),
        |terminal| terminal.signal("HUP"),
        |terminal| terminal.signal("INT"),
    ];
    for way_out in ways {
        let mut terminal = playing(&home.command(PONG));
        way_out(&terminal);
        assert_eq!(terminal.wait_for_exit(), (0, String::new()));
    }
}

/// Panics in the middle of the shell's loop.
struct Faulty;

impl Venue for Faulty {
    async fn offline(&self) -> Result<DuplexStream, String> {
        Err(String::new())
    }

    async fn host(&self) -> Result<(DuplexStream, Vec<Address>), String> {
        Err(String::new())
    }

    fn guests(&self) -> u32 {
        panic!("a fault on purpose")
    }

    async fn close(&self) {}
}

/// The binary has no way to make it panic, so this test runs itself in a terminal.
#[tokio::test]
async fn a_panic_is_reported_on_a_restored_terminal() {
    if std::env::var_os(PANICKING).is_some() {
        return run_in_terminal(Launch::default(), Faulty).await.unwrap();
    }
    let home = Home::new();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["a_panic_is_reported", "--nocapture"]).env(PANICKING, "1").current_dir(home.path());
    let mut terminal = Terminal::open(&command, Kind::Silent);
    let (status, printed) = terminal.wait_for_exit();
    assert!(status != 0 && printed.contains("a fault on purpose"), "{printed}");
    assert!(terminal.output().contains("\x1b[?1049h"));
}

#[test]
fn closing_the_window_ends_the_client_even_with_no_signal() {
    let home = Home::new();
    playing(&home.command(PONG)).close_window();
    // The shell leads the session, so it is the one that is sent SIGHUP, and it keeps it to itself.
    let arcade = home.command("");
    let mut sheltered = Command::new("/bin/sh");
    sheltered.args(["-c", &format!("trap '' HUP; \"$0\" {PONG}; exit")]).arg(arcade.get_program());
    sheltered.envs(arcade.get_envs().map(|(name, value)| (name, value.unwrap()))).current_dir(home.path());
    playing(&sheltered).close_window();
}

#[test]
fn any_size_is_survived_in_mid_match() {
    let home = Home::new();
    let terminal = playing(&home.command(PONG));
    for (columns, rows) in [(1, 1), (2, 200), (300, 2), (200, 50), (79, 24)] {
        let before = terminal.output().len();
        terminal.resize(columns, rows);
        terminal.wait_until(|_| (terminal.output().len() > before).then_some(()));
    }
    assert!(terminal.wait_for("79x24").contains("80x24"));
    terminal.resize(80, 24);
    terminal.wait_for("first to 21");
}

#[test]
fn frames_are_synchronised_differences_in_the_colours_that_there_are() {
    let home = Home::new();
    let settings = [("COLORTERM", "truecolor"), ("COLORTERM", ""), ("NO_COLOR", "1")];
    let terminals = settings.map(|(name, value)| playing(home.command(PONG).env(name, value)));
    let [full, indexed, none] = terminals.map(|terminal| {
        terminal.wait_until(|_| {
            Some(terminal.output()).filter(|output| output.matches("\x1b[?2026h").count() > 40)
        })
    });
    assert!(full.contains("38;2;"));
    assert!(indexed.contains("38;5;") && !indexed.contains("8;2;2") && !indexed.contains("[38;2;"));
    assert!(["38;5;", "48;5;", "38;2;", "48;2;"].iter().all(|color| !none.contains(color)));

    assert!(!full.contains("\x1b[2J") && !full.contains("\x1b[J"));
    let frames: Vec<_> = full.split("\x1b[?2026h").collect();
    for frame in &frames[1..frames.len() - 1] {
        assert!(frame.trim_end_matches('\x07').ends_with("\x1b[?2026l"), "{frame:?}");
    }
}
