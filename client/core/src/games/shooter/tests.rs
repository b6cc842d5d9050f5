use arcade_protocol::Game;
use arcade_protocol::games::fleet::Point;
use arcade_protocol::games::shooter::HALF_WIDTH;

use super::*;
use crate::abilities::Blocks;
use crate::color::Depth;
use crate::games::art::POINTER;
use crate::games::rehearsal::Rehearsal;

/// An enemy is about to touch the only ship.
fn doomed() -> Rehearsal<ShooterView> {
    let mut space = Rehearsal::<ShooterView>::new(1);
    space.game.enemies = vec![Enemy { at: Point { x: 45, y: FLOOR - 2 }, fraction: 0, due_in: 0 }];
    space
}

#[test]
fn shooter_in_ascii() {
    insta::assert_snapshot!(Rehearsal::<ShooterView>::new(2).play(400).text());
}

#[test]
fn sprites_are_the_size_of_what_they_stand_for() {
    for sprite in ENEMIES.iter().chain([&FIGHTER]) {
        sprite.assert_covers(2 * HALF_WIDTH as usize + 1, 4);
    }
}

#[test]
fn every_ship_has_its_letter_and_only_ours_has_pointers_at_any_size() {
    for (blocks, size) in [
        (Blocks::Ascii, (80, 21)),
        (Blocks::Halves, (80, 21)),
        (Blocks::Octants, (120, 37)),
        (Blocks::Ascii, (200, 47)),
    ] {
        let mut space = Rehearsal::<ShooterView>::new(6);
        assert_eq!(
            String::from_iter(space.on(blocks, Depth::None, size).text().matches(char::is_uppercase)),
            "ABCDEF"
        );
        let sides = Vec::from_iter(space.picture().showing(&POINTER).map(|(pointer, _)| pointer.at.x));
        assert_eq!(
            (sides.len(), sides[0].midpoint(sides[1]).round()),
            (2, fleet::centre(space.game.fleet.ships[0].at).x.round())
        );
    }
}

#[test]
fn a_ship_is_lost_on_screen_only_once_the_server_confirms_it() {
    let mut space = doomed();
    let before = space.game.clone();
    space.game.step(&[Buttons::NONE]);
    let explodes = |shown, confirmed| ShooterView::cues(shown, confirmed).contains(&(Cue::Explosion, 1));
    assert!(!explodes(&space.game, &before) && explodes(&space.game, &space.game));
    let (guessed, known) = (space.picture_ahead_of(&before), space.picture());
    assert_eq!((guessed.showing(&FIGHTER).count(), guessed.labels()), (1, vec![]));
    assert_eq!(
        (known.showing(&FIGHTER).count(), known.labels()),
        (0, vec!["GAME OVER", "An enemy hit the last ship"])
    );
}

#[test]
fn points_show_only_once_the_server_confirms_them() {
    let mut space = Rehearsal::<ShooterView>::new(1);
    let before = space.game.clone();
    (0..1000).find(|_| space.play(1).game.fleet.kills > 0).unwrap();
    assert!(space.play(10).says("+100"));
    assert!(space.picture_ahead_of(&before).labels().is_empty());
}

#[test]
fn one_player_in_a_large_window_is_sent_less_than_30_kb_a_second() {
    let bytes = Rehearsal::<ShooterView>::new(1).play(1800).bytes_per_second();
    assert!(bytes < 30_000, "{bytes}");
}
