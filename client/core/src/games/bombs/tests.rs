use super::*;
use crate::games::rehearsal::Rehearsal;

#[test]
fn bombs_in_ascii() {
    insta::assert_snapshot!(Rehearsal::<BombsView>::new(4).play(340).text());
}

#[test]
fn sprites_are_the_size_of_a_cell() {
    [RUNNER, BOMB, CRATE].iter().for_each(|sprite| sprite.assert_covers(4, 4));
}

#[test]
fn the_cells_that_a_bomb_will_reach_are_marked_a_second_before_it_goes_with_or_without_colour() {
    for (ascii, depth) in [(true, Depth::None), (false, Depth::None), (false, Depth::True)] {
        let mut maze = Rehearsal::<BombsView>::new(2);
        (maze.look.ascii, maze.look.depth) = (ascii, depth);
        let cell = maze.game.runners[1].cell;
        let marks = [61, 60].map(|fuse| {
            maze.game.bombs = vec![Bomb { cell, owner: None, reach: 1, fuse, arming: 0, lobbed: false }];
            maze.game.bout.clock = 400;
            maze.text().matches('!').count()
        });
        assert_eq!(marks, [0, 2 * 4]);
    }
}
