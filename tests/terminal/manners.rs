//! How a program should treat its terminal.

use std::process::Command;

use arcade_client::{DoorReport, Doors, Files, Network, Venue, default_launch, run_in_terminal};
use arcade_protocol::Fingerprint;
use tokio::io::DuplexStream;
use tokio::sync::watch;

use crate::home::Home;
use crate::pty::{CTRL_C, DOWN, KITTY, Kind, PLACES_IMAGE, Terminal};

const PONG: &str = "play pong --set points=21";
const PANICKING: &str = "ARCADE_TEST_PANICKING";

/// In a match, with the mouse and any key releases turned on.
fn playing(command: &Command) -> Terminal {
    let terminal = Terminal::open(command, Kind::Kitty);
    terminal.wait_for("Press Enter to start");
    terminal.press("\r");
    terminal.wait_for("first to");
    assert!(terminal.output().contains("\x1b[>15u"));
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

/// Panics in the middle of the shell's loop, once there is a file that says so.
struct Faulty;

impl Venue for Faulty {
    async fn offline(&self) -> Result<DuplexStream, String> {
        Err(String::new())
    }

    async fn host(&self) -> Result<(DuplexStream, Option<Fingerprint>), String> {
        Err(String::new())
    }

    fn guests(&self) -> u32 {
        assert!(!std::path::Path::new(PANICKING).exists(), "a fault on purpose");
        0
    }

    fn doors(&self) -> watch::Receiver<DoorReport> {
        watch::channel(DoorReport::default()).1
    }

    fn set_doors(&self, _: Doors) {}

    async fn close(&self) {}
}

/// The binary has no way to make it panic, so this test runs itself in a terminal.
#[tokio::test]
async fn a_panic_is_reported_on_a_restored_terminal() {
    if std::env::var_os(PANICKING).is_some() {
        let (files, mut launch) = (Files::new(".".into(), ".".into()), default_launch());
        launch.storage = Some(std::sync::Arc::new(files.clone()));
        return run_in_terminal(launch, files.clone(), Network::new(files, None), Faulty).await.unwrap();
    }
    for (kind, drawn) in [(Kind::Silent, "\x1b[?1049h"), (KITTY, PLACES_IMAGE)] {
        let (home, mut command) = (Home::new(), Command::new(std::env::current_exe().unwrap()));
        command.args(["a_panic_is_reported", "--nocapture"]).env(PANICKING, "1").current_dir(home.path());
        let mut terminal = Terminal::open(&command, kind);
        terminal
            .wait_until(|text| (text.contains("quit") && terminal.output().contains(drawn)).then_some(()));
        std::fs::write(home.path().join(PANICKING), "").unwrap();
        terminal.press(DOWN);
        let (status, printed) = terminal.wait_for_exit();
        assert!(status != 0 && printed.contains("a fault on purpose"), "{printed}");
    }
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

/// The interactive shell that a user would start it from.
fn shell(home: &Home) -> Terminal {
    let (arcade, mut shell) = (home.command(""), Command::new("/bin/sh"));
    shell.arg("-i").env("ARCADE", arcade.get_program()).env("PS1", "prompt>").current_dir(home.path());
    shell.envs(arcade.get_envs().map(|(name, value)| (name, value.unwrap())));
    let terminal = Terminal::open(&shell, Kind::Kitty);
    terminal.wait_for("prompt>");
    terminal
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_takes_it_again() {
    let home = Home::new();
    let terminal = shell(&home);
    terminal.press(&format!("$ARCADE {PONG}\r"));
    terminal.wait_for("Press Enter to start");
    terminal.press("\r");
    for ctrl_z in ["\x1a", "\x1b[122;5u"] {
        terminal.wait_for("first to 21");
        terminal.press(ctrl_z);
        terminal.wait_until(|text| {
            (text.contains("Stopped") && text.trim_end().ends_with("prompt>")).then_some(())
        });
        assert!(!terminal.assert_given_back().contains("^["));
        terminal.press("fg\r");
    }
    terminal.wait_for("first to 21");
    assert!(terminal.is_raw());
}

#[test]
fn a_host_serves_from_the_background_and_leaves_the_keys_to_the_shell() {
    let home = Home::new();
    let terminal = shell(&home);
    terminal.press("$ARCADE host pong --bind 127.0.0.1:0\r");
    let invite = terminal.link();
    terminal.press("\x1a");
    terminal.wait_for("Stopped");
    terminal.press("bg\recho $((6 * 7))0\r");
    terminal.wait_for("420");
    let guest = Home::new();
    guest.open(&format!("join {invite}")).wait_for("first to");
    assert!(!terminal.assert_given_back().contains("first to"));
    terminal.press("fg\r");
    terminal.wait_for("first to");
}

#[test]
fn with_no_shell_to_go_back_to_only_a_signal_suspends() {
    let home = Home::new();
    let mut terminal = playing(&home.command(PONG));
    terminal.press("\x1a?");
    terminal.wait_for("Ctrl+L");
    terminal.signal("TSTP");
    terminal.wait_until(|text| (!terminal.is_raw() && text.trim().is_empty()).then_some(()));
    terminal.assert_given_back();
    // Until it has stopped, there is nothing to continue.
    terminal.wait_until(|text| {
        terminal.signal("CONT");
        text.contains("Ctrl+L").then_some(())
    });
    terminal.press(CTRL_C);
    assert_eq!(terminal.wait_for_exit(), (0, String::new()));
}

#[test]
fn ctrl_l_repaints_what_another_program_wrote_over() {
    let home = Home::new();
    let terminal = home.open("");
    let clean = terminal.wait_for("Q quit");
    terminal.scribble("\x1b[5;5HBroadcast message\x1b[24;1H\n\n\x1b[?2004l");
    terminal.press("\x0c");
    terminal.wait_until(|text| (text == clean).then_some(()));
    assert!(terminal.output().rsplit("\x1b[?2026h").next().unwrap().contains("\x1b[?2004h"));
}

#[test]
fn the_picture_follows_the_terminals_own_answer_about_its_encoding() {
    let home = Home::new();
    for (locale, kind, has_blocks) in [
        ("C", Kind::Silent, false),
        ("", Kind::Silent, true),
        ("C", Kind::Xterm, true),
        ("C.UTF-8", Kind::Latin1, false),
    ] {
        let terminal = Terminal::open(home.command("").env("LANG", locale), kind);
        terminal.wait_until(|text| (text.contains("Q quit") && text.is_ascii() != has_blocks).then_some(()));
    }
}

#[test]
fn the_doctor_reports_what_it_found_and_leaves_the_terminal_as_it_was() {
    let home = Home::new();
    for (kind, keys, verdict, advice) in [
        (Kind::Kitty, "\x1b[119u\x1b[119;1:3u", "no: each comes with its press", "config set steer true"),
        (Kind::Kitty, "w", "no: none came, and the terminal claims them", "Play outside them"),
        (Kind::Latin1, CTRL_C, "not tried; none are claimed", "LANG=C.UTF-8"),
    ] {
        let mut terminal = Terminal::open(&home.command("doctor"), kind);
        terminal.wait_for("Hold down W");
        terminal.press(keys);
        assert_eq!(terminal.wait_for_exit().0, 0);
        let report = terminal.output();
        assert!(
            [verdict, advice, "80x24", "(measured)"].iter().all(|part| report.contains(part)),
            "{report}"
        );
    }
    let report = home.run("doctor").unwrap();
    let folder = home.path().to_str().unwrap();
    for part in ["Colours        256", "UTF-8 (assumed)", "only the bell", folder] {
        assert!(report.contains(part) && !report.contains('\x1b'), "{report}");
    }
}

#[test]
fn the_doctor_s_report_leaves_out_the_secrets_in_the_settings() {
    let home = Home::new();
    home.run(&format!("config set relay relay://{0}@example.org/{0}", "a".repeat(26))).unwrap();
    home.run("config set tunnel ssh://sesame@example.org").unwrap();
    let report = home.run("doctor").unwrap();
    assert!(report.contains("relay=... tunnel=...") && !report.contains("example.org"), "{report}");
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
        assert!(
            frame.trim_end_matches("\x1b[5n").trim_end_matches('\x07').ends_with("\x1b[?2026l"),
            "{frame:?}"
        );
    }
}
