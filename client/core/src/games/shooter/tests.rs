use arcade_protocol::Game;
use arcade_protocol::games::fleet::Point;

use super::*;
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
    for (width, height, ascii) in [(80, 21, true), (80, 21, false), (120, 37, false), (200, 47, true)] {
        let mut space = Rehearsal::<ShooterView>::new(6);
        (space.area, space.look.ascii) = (Rect::new(0, 0, width, height), ascii);
        let marks: String =
            space.text().matches(|c: char| c.is_ascii_uppercase() || "▸◂".contains(c)).collect();
        assert_eq!(marks, "▸A◂BCDEF");
    }
}

#[test]
fn a_ship_is_lost_on_screen_only_once_the_server_confirms_it() {
    let mut space = doomed();
    let before = space.game.clone();
    space.game.step(&[Buttons::NONE]);
    let explodes = |shown, confirmed| ShooterView::cues(shown, confirmed).contains(&(Cue::Explosion, 1));
    assert!(!explodes(&space.game, &before) && explodes(&space.game, &space.game));
    let has_ship_and_banner = |text: String| (text.contains("[A]"), text.contains("######"));
    assert_eq!(has_ship_and_banner(space.text_ahead_of(&before)), (true, false));
    assert_eq!(has_ship_and_banner(space.text()), (false, true));
}

#[test]
fn points_show_only_once_the_server_confirms_them() {
    let mut space = Rehearsal::<ShooterView>::new(1);
    let before = space.game.clone();
    (0..1000).find(|_| space.play(1).game.fleet.kills > 0).unwrap();
    assert!(space.play(10).text().contains("+100"));
    assert!(!space.text_ahead_of(&before).contains("+100"));
}

#[test]
fn one_player_in_a_large_window_is_sent_less_than_30_kb_a_second() {
    let bytes = Rehearsal::<ShooterView>::new(1).play(1800).bytes_per_second();
    assert!(bytes < 30_000, "{bytes}");
}
