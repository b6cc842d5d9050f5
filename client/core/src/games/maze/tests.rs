use arcade_protocol::games::maze::Crash;

use super::*;
use crate::abilities::Blocks;
use crate::color::Depth;
use crate::games::art::POINTER;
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
    let caption = |picture: Picture| picture.showing(&RUNNER).next().unwrap().0.caption.clone().unwrap().text;
    assert_eq!(caption(floor.picture_ahead_of(&before)), "A▸");
    assert!(caption(floor.picture()) == "A*" && floor.says("ball! -20"));
    floor.game.tick = NEWS_TICKS;
    assert_eq!(caption(floor.picture()), "A▸");
}

#[test]
fn every_runner_has_its_letter_at_any_size_without_colour_and_only_ours_a_pointer() {
    for size in [(80, 21), (100, 27), (120, 37), (200, 47)] {
        let mut floor = Rehearsal::<MazeView>::new(6);
        assert_eq!(floor.on(Blocks::Halves, Depth::None, size).text().matches(char::is_uppercase).count(), 6);
        let places = Vec::from_iter(floor.picture().showing(&POINTER).map(|(pointer, _)| pointer.at.x));
        assert_eq!(places, [centre(floor.game.players[0].cell).x]);
    }
}

#[test]
fn a_runner_and_a_ball_glide_from_cell_to_cell() {
    let mut floor = Rehearsal::<MazeView>::new(1);
    let places = |picture: Picture| {
        [&RUNNER, &BALL].map(|sprite| picture.showing(sprite).next().unwrap().0.fine_place())
    };
    let mut before = places(floor.picture());
    for _ in 0..600 {
        let now = places(floor.play(1).picture());
        // A turn may be chosen when the runner is already on its way out of a cell.
        assert!((0..2).all(|index| (now[index] - before[index]).length() < 0.75), "{before:?} {now:?}");
        before = now;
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
