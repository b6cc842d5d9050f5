use super::*;
use crate::abilities::Blocks;
use crate::color::Depth;
use crate::games::rehearsal::Rehearsal;
use crate::picture::{Role, Weight};

#[test]
fn bombs_in_ascii() {
    insta::assert_snapshot!(Rehearsal::<BombsView>::new(4).play(340).text());
}

#[test]
fn sprites_are_the_size_of_a_cell() {
    [&RUNNER, &BOMB, &CRATE].iter().for_each(|sprite| sprite.assert_covers(4, 4));
}

#[test]
fn the_cells_that_a_bomb_will_reach_are_marked_a_second_before_it_goes_with_or_without_colour() {
    for (blocks, depth) in
        [(Blocks::Ascii, Depth::None), (Blocks::Halves, Depth::None), (Blocks::Halves, Depth::True)]
    {
        let mut maze = Rehearsal::<BombsView>::new(2);
        let cell = maze.on(blocks, depth, (80, 21)).game.runners[1].cell;
        let marks = [61, 60].map(|fuse| {
            maze.game.bombs = vec![Bomb { cell, owner: None, reach: 1, fuse, arming: 0, lobbed: false }];
            maze.game.bout.clock = 400;
            (maze.picture().showing(&WARNING).count(), maze.text().matches('!').count())
        });
        // The runner stands on the fifth.
        assert_eq!(marks, [(0, 0), (5, 2 * 4)]);
    }
}

#[test]
fn only_runners_have_much_of_a_players_colour_and_the_last_two_are_pointed_at() {
    let (mut maze, mut endgames) = (Rehearsal::<BombsView>::new(6), 0);
    maze.own.clear();
    for _ in 0..200 {
        let picture = maze.play(20).picture();
        for shape in picture.shapes.iter().filter(|shape| matches!(shape.ink.hue.role, Role::Seat(_))) {
            let is_large = match &shape.form {
                Form::Sprite(pose) => pose.size().y > 2.0 && !std::ptr::eq(pose.sprite, &RUNNER),
                form => Point::bounds(form.outline()).1.x > 1.01 && shape.ink.weight > Weight::Glow,
            };
            assert!(!is_large, "{shape:?}");
        }
        if maze.game.bout.standing().count() == 2 {
            assert_eq!(picture.showing(&crate::games::art::POINTER).count(), 2);
            endgames += 1;
        }
    }
    assert!(endgames > 0);
}

#[test]
fn the_arenas_bomb_is_told_from_its_walls_even_if_they_close_just_after() {
    for (ticks_to_closing, cause) in [(1, "the arena's bomb"), (0, "the walls closed in")] {
        let (mut maze, corner) = (Rehearsal::<BombsView>::new(3), Cell { x: 0, y: 0 });
        maze.game.bout.clock += maze.game.closes_in(corner) - ticks_to_closing;
        maze.game.bout.players[0].fall = Some(Fall { clock: maze.game.bout.clock, by: None });
        maze.game.runners[0].fell_at = corner;
        assert!(maze.says(cause));
        maze.game.bout.clock += 20;
        assert!(maze.says(cause) && maze.says("lob a bomb"));
    }
}
