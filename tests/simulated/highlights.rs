//! Finding the best moments of a replay, and sharing them.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use arcade_client::{ExportFormat, Files, Goal};
use arcade_protocol::games;
use arcade_protocol::replay::Replay;

use crate::arcade::{Arcade, SECOND, launch, play, server};
use crate::replays::{played, saved, start};
use crate::wire::Route;

/// In hundredths of a second, and how many of its pictures differ from the one before.
fn length_and_changes(gif: &[u8]) -> (u32, usize) {
    let frames: Vec<_> =
        gif::DecodeOptions::new().read_info(gif).unwrap().into_iter().map(Result::unwrap).collect();
    let changes =
        frames.iter().filter(|frame| frame.buffer.iter().any(|&pixel| Some(pixel) != frame.transparent));
    (frames.iter().map(|frame| u32::from(frame.delay)).sum(), changes.count())
}

fn export(home: &Path, format: ExportFormat, stretch: [f64; 2]) -> Vec<u8> {
    let mut launch = launch(Goal::Title, "");
    launch.storage = Some(Arc::new(Files::new(home.into(), home.into())));
    let mut export = arcade_client::export(launch, &saved(home)[0], format, stretch.map(Some)).unwrap();
    while export.step().unwrap() {}
    export.finish().unwrap()
}

#[test]
fn goals_are_marked_listed_with_their_scores_and_jumped_to() {
    let (mut arcade, home) = played("pong", "points=3");
    let [left, right] = arcade.truth(0).scores;
    let viewer = start(
        &mut arcade,
        home.path(),
        Goal::Replay(Some(saved(home.path()).remove(0))),
        "",
        Route::default(),
    );
    assert_eq!(arcade.text(viewer).matches('◆').count(), usize::from(left + right));
    arcade.press(viewer, "l");
    let list = arcade.text(viewer);
    assert!(
        list.matches(" scores ").count() == usize::from(left + right)
            && list.contains(&format!("{left}-{right}")),
        "{list}"
    );

    let goals = |arcade: &mut Arcade| -> u8 {
        arcade
            .text(viewer)
            .lines()
            .next()
            .unwrap()
            .split_whitespace()
            .filter_map(|word| word.parse::<u8>().ok())
            .take(2)
            .sum()
    };
    arcade.press(viewer, "down enter");
    arcade.run(2 * SECOND);
    assert_eq!(goals(&mut arcade), 1);
    arcade.run(3 * SECOND / 2);
    assert_eq!(goals(&mut arcade), 2);
    arcade.press(viewer, "n");
    arcade.run(7 * SECOND / 2);
    assert_eq!(goals(&mut arcade), 3);
    arcade.press(viewer, "b b");
    arcade.run(2 * SECOND);
    assert_eq!(goals(&mut arcade), 1);
}

#[test]
fn a_spectator_keeps_the_whole_of_what_they_saw_only_by_asking() {
    let (mut arcade, home) = (Arcade::pong(1, Route::ping(20), "points=7"), tempfile::tempdir().unwrap());
    let watcher = start(&mut arcade, home.path(), Goal::Watch { place: server() }, "", Route::ping(20));
    arcade.finish_match(0);
    arcade.run(SECOND);
    assert!(saved(home.path()).is_empty());
    arcade.press(watcher, "k");
    let (replay, last) = (
        Replay::read(&fs::read(&saved(home.path())[0]).unwrap()).unwrap(),
        arcade.clients[0].snapshot.clone().unwrap(),
    );
    assert_eq!(replay.frames() as i64, last.tick - last.runs_from.unwrap() + 1);
}

#[test]
fn one_key_saves_the_last_point_as_a_gif_and_a_failure_says_why() {
    let (mut arcade, home) = played("pong", "points=2");
    let folder = home.path().join("highlights");
    fs::write(&folder, "in the way").unwrap();
    arcade.press(0, "e");
    arcade.wait_to_show(0, "The GIF could not be saved: ", 5);
    fs::remove_file(&folder).unwrap();
    for _ in 0..2 {
        arcade.press(0, "e");
        arcade.wait_to_show(0, "Saved as ", 5);
    }
    let gifs: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
    let (length, changes) = length_and_changes(&gifs[0]);
    assert!(gifs.len() == 2 && (500..=2010).contains(&length) && changes > 50, "{length} {changes}");
}

/// With `-- --nocapture` it prints sizes and times.
#[test]
fn ten_seconds_of_any_game_are_a_gif_of_under_two_megabytes_and_a_cast_that_a_terminal_can_play() {
    for game in games::ALL.iter().map(|rules| &rules.info) {
        let (mut arcade, home) = (Arcade::new(1), tempfile::tempdir().unwrap());
        // The busiest of all is a late wave of Raid.
        let (options, people, from) = match game.name {
            "pong" => ("", 1, 8),
            "life" => ("seats=6 mode=duel", 1, 8),
            "raid" => ("seats=6 level=hard", 0, 220),
            _ => ("seats=6", 1, 8),
        };
        start(
            &mut arcade,
            home.path(),
            play(server(), game.name, options, people),
            "name=ana",
            Route::default(),
        );
        arcade.press(0, "b");
        arcade.run((from + 17) * SECOND);
        arcade.press(0, "k");
        arcade.clients.clear();

        let (began, stretch) = (Instant::now(), [from, from + 10].map(f64::from));
        let gif = export(home.path(), ExportFormat::Gif, stretch);
        let (took, (length, changes)) = (began.elapsed(), length_and_changes(&gif));
        println!("{}: {} kB and {changes} new pictures in {took:.2?}", game.name, gif.len() / 1000);
        assert!(gif.len() < 2_000_000 && length == 1000 && changes > 20, "{} {length} {changes}", game.name);

        let cast = String::from_utf8(export(home.path(), ExportFormat::Cast, stretch)).unwrap();
        let mut lines = cast.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let header = lines.next().unwrap();
        let mut terminal = vt100::Parser::new(
            header["height"].as_u64().unwrap() as u16,
            header["width"].as_u64().unwrap() as u16,
            0,
        );
        let times = lines.map(|event| {
            (terminal.process(event[2].as_str().unwrap().as_bytes()), event[0].as_f64().unwrap()).1
        });
        let times = Vec::from_iter(times);
        assert!(header["version"] == 2 && times.is_sorted() && (9.5..=10.1).contains(times.last().unwrap()));
        assert!(
            terminal.screen().contents().contains(if people > 0 { "A ana" } else { "team " }),
            "{}",
            terminal.screen().contents()
        );
    }
}
