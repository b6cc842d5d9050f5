//! Keys, as terminals with and without releases send them.

use crate::home::Home;
use crate::pty::{CTRL_C, DOWN, ESC, Kind, Terminal};

/// The release of the key that started the match.
const ENTER_UP: &str = "\x1b[13;1:3u";

/// The top row of the left paddle, on an ASCII screen of pong.
pub(crate) fn left_paddle(text: &str) -> Option<usize> {
    text.lines()
        .position(|line| line.chars().take(30).any(|c| c == '#'))
        .filter(|_| text.contains("first to"))
}

/// A match at the moment when its ball first moves, and where the left paddle is.
fn rally(home: &Home, kind: Kind) -> (Terminal, usize) {
    let terminal = Terminal::open(&home.command("play pong --ascii --set points=21 --set speed=slow"), kind);
    terminal.wait_for("Press Enter to start");
    terminal.press("\r");
    let ball = |text: &str| {
        text.lines().skip(1).find_map(|line| line.find('O')).filter(|_| text.contains("first to"))
    };
    let served_from = terminal.wait_until(ball);
    terminal.wait_until(|text| ball(text).filter(|&column| column != served_from));
    let start = terminal.wait_until(left_paddle);
    (terminal, start)
}

/// Where the paddle is once the ball has moved a good way and the paddle has not.
fn rest(terminal: &Terminal) -> usize {
    let (mut last, mut frames) = ((0, String::new()), 0);
    terminal.wait_until(|text| {
        let top = left_paddle(text)?;
        frames = if top == last.0 { frames + u32::from(text != last.1) } else { 0 };
        last = (top, text.to_owned());
        (frames >= 10).then_some(top)
    })
}

#[test]
fn a_key_is_held_until_it_comes_up_in_whatever_case() {
    let home = Home::new();
    let (terminal, start) = rally(&home, Kind::Kitty);
    assert!(terminal.output().contains("\x1b[>15u"));
    terminal.press(ENTER_UP);
    terminal.press("\x1b[119u");
    let top = rest(&terminal);
    assert!(top + 5 <= start, "one press with no repeats took it from {start} only to {top}");
    // Were W still held, it would cancel the Cyrillic letter on the S key.
    terminal.press("\x1b[119:87;2:3u\x1b[1099u");
    terminal.wait_until(|text| left_paddle(text).filter(|&top| top > start));
}

#[test]
fn a_terminal_that_only_claims_releases_moves_a_stride_for_a_tap() {
    let home = Home::new();
    let (terminal, start) = rally(&home, Kind::Kitty);
    terminal.press("\x1b[119u");
    terminal.wait_until(|text| left_paddle(text).filter(|&top| top < start));
    assert!(rest(&terminal) + 4 > start);
}

#[test]
fn win32_input_mode_is_asked_for_and_holds_a_key_until_it_comes_up() {
    let home = Home::new();
    let (mut terminal, start) = rally(&home, Kind::Xterm);
    assert!(terminal.output().contains("\x1b[?9001h"));
    terminal.press("\x1b[13;28;13;0;0;1_\x1b[38;72;0;1;256;1_");
    terminal.wait_until(|text| left_paddle(text).filter(|&top| top + 5 <= start));
    terminal.press("\x1b[38;72;0;0;256;1_\x1b[67;46;3;1;8;1_");
    assert_eq!(terminal.wait_for_exit(), (0, String::new()));
}

#[test]
fn two_lines_pasted_into_chat_unmarked_are_both_chat() {
    let home = Home::new();
    let server = home.serve("");
    let terminal = home.open(&format!("join {}", server.address));
    terminal.wait_for("Lobby");
    terminal.press("t");
    terminal.wait_for("send");
    terminal.press("see you at eight\rquick games only\r");
    assert!(terminal.wait_for("tester: quick games only").contains("tester: see you at eight"));
}

#[test]
fn losing_focus_lets_go_of_a_key() {
    let home = Home::new();
    let (terminal, start) = rally(&home, Kind::Kitty);
    terminal.press(ENTER_UP);
    terminal.press("\x1b[119u\x1b[O");
    assert!(rest(&terminal) + 3 > start);
}

#[test]
fn a_press_and_its_release_move_a_menu_once() {
    let home = Home::new();
    let terminal = Terminal::open(&home.command(""), Kind::Kitty);
    terminal.wait_for("Play here");
    terminal.press("\x1b[1;1:1B\x1b[1;1:3B\x1b[1;1:1B\x1b[1;1:3B\x1b[13u\x1b[13;1:3u");
    terminal.wait_for("Paste the invite");
    terminal.press("\x1b[122u\x1b[122;1:3u\x1b[57u\x1b[57;1:3u");
    assert!(!terminal.wait_for("z9").contains("zz"));
}

#[test]
fn a_silent_terminal_loses_no_key_and_is_not_asked_for_releases() {
    let home = Home::new();
    let (mut terminal, start) = rally(&home, Kind::Silent);
    terminal.press(DOWN);
    terminal.wait_until(|text| left_paddle(text).filter(|&top| top > start));
    assert!(!terminal.output().contains("\x1b[>15u"));
    terminal.press(CTRL_C);
    assert_eq!(terminal.wait_for_exit().0, 0);
}

#[test]
fn keys_rebound_to_zqsd_last_across_restarts_and_q_does_not_quit() {
    let home = Home::new();
    let mut first = home.open("");
    first.wait_for("Play here");
    first.press("\x1bOQ");
    first.wait_for("Language");
    first.choose("Keys");
    first.wait_for("Preset");
    first.press("\x1b[C");
    first.wait_for("AZERTY");
    first.press("a");
    first.wait_for("Language");
    first.press("a");
    first.wait_for("Play here");
    first.press(CTRL_C);
    first.wait_for_exit();
    assert_eq!(home.run("config get keys.player1.left").unwrap(), "q\n");

    let (second, start) = rally(&home, Kind::Xterm);
    second.press("q");
    rest(&second);
    second.press("z");
    second.wait_until(|text| left_paddle(text).filter(|&top| top < start));
    second.press(ESC);
    second.wait_for("Play here");
}
