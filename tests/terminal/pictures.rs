//! How finely each terminal is drawn in, and what is left of that afterwards.

use crate::home::Home;
use crate::pty::{CTRL_C, ERASES_IMAGES, ESC, KITTY, Kind, PLACES_IMAGE, Terminal};

const RUMBLE: &str = "play rumble --players 0";

fn wait_for_pixels_after(terminal: &Terminal, start: usize) {
    terminal.wait_until(|text| {
        (text.contains("round 1") && terminal.output()[start..].contains(PLACES_IMAGE)).then_some(())
    });
}

fn has_octants(text: &str) -> bool {
    text.contains(|letter| ('\u{1cd00}'..='\u{1cde5}').contains(&letter))
}

#[test]
fn each_terminal_gets_the_finest_blocks_that_it_is_known_to_have_and_is_asked_about_images_only_if_it_is_safe()
 {
    for (kind, letters) in [
        (Kind::Named("foot(1.21.0)"), '\u{1cd00}'..='\u{1cde5}'),
        (Kind::Named("foot(1.13.1)"), '\u{1fb00}'..='\u{1fb3b}'),
        (Kind::Named("tmux 3.3a"), '▀'..='▄'),
        (Kind::Xterm, '▀'..='▄'),
        (Kind::Silent, '▀'..='▄'),
    ] {
        let home = Home::new();
        let mut terminal = Terminal::open(home.command(RUMBLE).env("TERM", "xterm-kitty"), kind);
        let text = terminal.wait_until(|text| {
            (text.contains("round 1") && text.matches(|letter| letters.contains(&letter)).count() > 40)
                .then(|| text.to_owned())
        });
        assert!(text.chars().all(|letter| letter <= '\u{ffff}' || letters.contains(&letter)), "{text}");
        terminal.press(CTRL_C);
        terminal.wait_for_exit();
        assert!(!terminal.output().contains("\x1b_"));
    }
}

#[test]
fn no_picture_outlives_a_resize_a_suspension_or_an_exit() {
    let home = Home::new();
    home.run("config set picture pixels").unwrap();
    let mut terminal = Terminal::open(&home.command(RUMBLE), KITTY);
    wait_for_pixels_after(&terminal, 0);
    assert!(!has_octants(&terminal.text()));

    let start = terminal.output().len();
    terminal.resize(70, 24);
    terminal.wait_for("70x24");
    let output = terminal.output();
    assert!(output.rfind(ERASES_IMAGES) > output.rfind(PLACES_IMAGE).max(Some(start)));
    terminal.resize(100, 30);
    wait_for_pixels_after(&terminal, output.len());

    terminal.signal("TSTP");
    terminal.wait_until(|text| (!terminal.is_raw() && text.trim().is_empty()).then_some(()));
    terminal.assert_given_back();
    let start = terminal.output().len();
    terminal.wait_until(|_| {
        terminal.signal("CONT");
        terminal.output()[start..].contains("\x1b_Ga=t").then_some(())
    });
    terminal.signal("TERM");
    assert_eq!(terminal.wait_for_exit(), (0, String::new()));
}

#[test]
fn a_terminal_that_falls_behind_steps_down_to_blocks_and_is_told() {
    let home = Home::new();
    let terminal = Terminal::open(&home.command(RUMBLE), Kind::SlowKitty);
    terminal.wait_until(|text| (text.contains("too slow for pixels") && has_octants(text)).then_some(()));
    let output = terminal.output();
    assert!(output.contains(PLACES_IMAGE) && output.rfind(ERASES_IMAGES) > output.rfind(PLACES_IMAGE));
}

#[test]
fn the_setting_is_chosen_over_a_match_that_shows_it_and_the_doctor_gives_the_reason() {
    let home = Home::new();
    let doctor = |kind| {
        let mut terminal = Terminal::open(&home.command("doctor"), kind);
        terminal.wait_for("Hold down W");
        terminal.press(CTRL_C);
        terminal.wait_for_exit();
        terminal.output()
    };
    assert!(
        doctor(KITTY)
            .contains("pixels: the terminal answers for the kitty graphics protocol, with cells of 6x12")
    );
    let report = doctor(Kind::Named("tmux 3.3a"));
    assert!(
        report.contains("halves: the terminal is not known") && report.contains("not inside tmux"),
        "{report}"
    );

    let terminal = Terminal::open(&home.command(""), Kind::Xterm);
    terminal.choose("Settings");
    terminal.choose("Picture");
    terminal.wait_for("Drawn in half blocks");
    terminal.press("\x1b[C");
    terminal.wait_for("Not to be had here");
    terminal.press("\x1b[C");
    terminal.wait_until(|text| (text.contains("If you see boxes") && has_octants(text)).then_some(()));
    terminal.press(ESC);
    terminal.wait_until(|text| {
        text.lines().any(|line| line.contains("▸ Picture") && line.contains("automatic")).then_some(())
    });
    terminal.press("\x1b[C\x1b[C\ra");
    terminal.wait_for("Q quit");
    assert!(doctor(KITTY).contains("octants: by the settings"));
}
