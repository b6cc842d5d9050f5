use arcade_protocol::games::maze::Crash;
use ratatui::style::Modifier;

use super::*;
use crate::color::Depth;
use crate::games::rehearsal::Rehearsal;

#[test]
fn maze_in_ascii() {
    insta::assert_snapshot!(Rehearsal::<MazeView>::new(3).play(300).text());
}

#[test]
fn a_crash_shows_a_star_on_the_players_cell_for_a_moment_once_it_is_confirmed() {
    let mut floor = Rehearsal::<MazeView>::new(1);
    let (before, cell) = (floor.game.clone(), floor.game.players[0].cell);
    floor.game.players[0].last_crash = Some(Crash { tick: 0, cell, into: Hazard::Ball });
    let on_cell = |text: String| -> String {
        text.lines().nth(cell.y as usize).unwrap().chars().skip(2 * cell.x as usize).take(2).collect()
    };
    assert_eq!(on_cell(floor.text_ahead_of(&before)), "A▸");
    assert_eq!(on_cell(floor.text()), "A*");
    floor.game.tick = NEWS_TICKS;
    assert_eq!(on_cell(floor.text()), "A▸");
}

#[test]
fn only_our_runner_and_gem_are_solid_without_colour_at_any_size() {
    for (width, height) in [(80, 21), (100, 27), (120, 37), (200, 47)] {
        let mut floor = Rehearsal::<MazeView>::new(6);
        (floor.area, floor.look.ascii, floor.look.depth) =
            (Rect::new(0, 0, width, height), false, Depth::None);
        let buffer = floor.draw(&floor.game.clone());
        let solid = buffer.content.iter().filter(|cell| cell.modifier().contains(Modifier::REVERSED));
        let mut letters: Vec<_> =
            solid.map(|cell| cell.letter()).filter(|letter| letter.is_alphabetic()).collect();
        letters.sort_unstable();
        assert_eq!(letters, ['A', 'a']);
        assert_eq!(floor.text().matches(char::is_uppercase).count(), 6);
    }
}

#[test]
fn the_clock_counts_down_and_is_heard_for_the_last_five_seconds() {
    let mut floor = Rehearsal::<MazeView>::new(1);
    let clock = [0, 30 * 60 + 1, 85 * 60 - 1, 85 * 60, 89 * 60, 90 * 60].map(|tick| {
        floor.game.tick = tick;
        let beeps = MazeView::cues(&floor.game, &floor.game).into_iter().find(|(cue, _)| *cue == Cue::Count);
        format!("{} {}", MazeView.status(&floor.game, &floor.look.words), beeps.unwrap().1)
    });
    assert_eq!(clock, ["1:30 0", "1:00 0", "0:06 0", "0:05 1", "0:01 5", "0:00 5"]);
}

#[test]
fn a_large_window_is_sent_less_than_30_kb_a_second() {
    let bytes = Rehearsal::<MazeView>::new(2).bytes_per_second();
    assert!(bytes < 30_000, "{bytes}");
}
