use std::collections::BTreeSet;

use super::*;
use crate::codec::{Format, pack};

const MIDDLE: Cell = Cell { x: 20, y: 10 };
const DIAGONALS: [(i32, i32); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const CROWDED: [(&str, &str); 3] = [("seats", "6"), ("balls", "20"), ("mines", "20")];

fn start(options: &[(&str, &str)], seed: u64) -> (Maze, Secret) {
    Maze::start(&Maze::INFO.setup(&options.iter().copied().collect()).unwrap(), seed.into())
}

/// Two players in an arena with nothing in it. The first is in the middle, and both stand still.
fn empty() -> (Maze, Secret) {
    let (mut maze, secret) = start(&[("seats", "2"), ("balls", "0"), ("mines", "0")], 1);
    (maze.arena, maze.players[0].cell) = (Arena::default(), MIDDLE);
    (maze.players[0].item, maze.players[1].item) = (Some(Cell { x: 1, y: 1 }), Some(Cell { x: 2, y: 1 }));
    maze.players.iter_mut().for_each(|player| player.heading = None);
    (maze, secret)
}

/// Gives the first player `pulses`, one a tick, and plays on until `steps` steps are made.
fn walk(maze: &mut Maze, secret: &mut Secret, pulses: &[Buttons], steps: usize) {
    for tick in 0..steps * usize::from(maze.pace) {
        maze.step(&[pulses.get(tick).copied().unwrap_or_default(), Buttons::NONE]);
        maze.referee(secret);
    }
}

fn play_bots(maze: &mut Maze, secret: &mut Secret, levels: &[Level]) {
    let held: Vec<_> = Seat::all(6).zip(levels).map(|(seat, &level)| maze.bot(seat, level)).collect();
    maze.step(&held);
    maze.referee(secret);
}

fn blocked(offsets: &[(i32, i32)]) -> Arena {
    let mut arena = Arena::default();
    offsets.iter().for_each(|&(dx, dy)| arena.block(MIDDLE.offset(dx, dy)));
    arena
}

fn hazard(maze: &Maze) -> Option<Hazard> {
    maze.players[0].last_crash.map(|crash| crash.into)
}

#[test]
fn an_arena_is_walled_and_connected_and_has_no_one_cell_corridor() {
    let arenas: Vec<_> = (0..100).map(|seed| start(&[], seed).0.arena).collect();
    for arena in &arenas {
        let free: BTreeSet<_> = Cell::all().filter(|&cell| arena.is_free(cell)).collect();
        assert!((600..700).contains(&free.len()), "{} free cells", free.len());
        let (mut reached, mut frontier) = (BTreeSet::new(), vec![Cell { x: 1, y: 1 }]);
        while let Some(cell) = frontier.pop() {
            if arena.is_free(cell) && reached.insert(cell) {
                frontier.extend(Direction::ALL.map(|direction| cell.next(direction)));
            }
        }
        assert_eq!(reached, free);
        for cell in free {
            assert!(cell.x > 0 && cell.y > 0 && cell.x < WIDTH - 1 && cell.y < HEIGHT - 1);
            let between =
                |dx, dy| !arena.is_free(cell.offset(dx, dy)) && !arena.is_free(cell.offset(-dx, -dy));
            assert!(!between(1, 0) && !between(0, 1), "{cell:?}");
        }
    }
    assert!(arenas.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn each_ball_starts_on_a_path_of_30_cells() {
    for (maze, _) in (0..50).map(|seed| start(&CROWDED, seed)) {
        assert_eq!(maze.balls.len(), 20);
        for &ball in &maze.balls {
            let path = std::iter::successors(Some(ball), |ball| Some(ball.rolled(&maze.arena)));
            assert!(path.take(500).map(|ball| ball.cell).collect::<BTreeSet<_>>().len() >= 30);
        }
    }
}

#[test]
fn a_player_keeps_moving_whether_the_button_is_tapped_or_held() {
    for pulses in [&[Buttons::RIGHT][..], &[Buttons::RIGHT; 100]] {
        let (mut maze, mut secret) = empty();
        walk(&mut maze, &mut secret, pulses, 5);
        assert_eq!(maze.players[0].cell, MIDDLE.offset(5, 0));
    }
}

#[test]
fn two_quick_turns_both_count_and_a_third_replaces_the_second() {
    let after = |pulses: &[Buttons]| {
        let (mut maze, mut secret) = empty();
        walk(&mut maze, &mut secret, pulses, 3);
        maze.players[0].cell
    };
    assert_eq!(after(&[Buttons::UP, Buttons::LEFT]), MIDDLE.offset(-2, -1));
    assert_eq!(after(&[Buttons::UP, Buttons::NONE, Buttons::UP, Buttons::LEFT]), MIDDLE.offset(-2, -1));
    assert_eq!(after(&[Buttons::UP, Buttons::LEFT, Buttons::RIGHT]), MIDDLE.offset(2, -1));
}

#[test]
fn running_into_a_block_is_one_crash_and_stops_the_player_until_the_next_turn() {
    let (mut maze, mut secret) = empty();
    maze.arena = blocked(&[(2, 0)]);
    walk(&mut maze, &mut secret, &[Buttons::RIGHT, Buttons::NONE].repeat(200), 40);
    let crash = Crash { tick: 2 * u32::from(maze.pace), cell: MIDDLE.offset(1, 0), into: Hazard::Block };
    let player = &maze.players[0];
    assert_eq!((player.cell, player.score, player.last_crash), (crash.cell, -CRASH_COST, Some(crash)));
    walk(&mut maze, &mut secret, &[Buttons::UP], 2);
    assert_eq!(maze.players[0].cell, MIDDLE.offset(1, -2));
}

#[test]
fn a_crash_is_followed_by_a_short_grace_period() {
    let (mut maze, mut secret) = empty();
    maze.arena = blocked(&[(1, 0), (0, 1)]);
    walk(&mut maze, &mut secret, &[Buttons::RIGHT, Buttons::DOWN], 10);
    assert_eq!(maze.players[0].score, -CRASH_COST);
    walk(&mut maze, &mut secret, &[Buttons::RIGHT], 1);
    assert_eq!(maze.players[0].score, -2 * CRASH_COST);
}

#[test]
fn balls_bounce_by_the_table_in_all_four_directions() {
    for (dx, dy) in DIAGONALS {
        let (diagonal, vertical, horizontal) = ((dx, dy), (0, dy), (dx, 0));
        let table: [(&[_], _); 7] = [
            (&[], (dx, dy)),
            (&[vertical, horizontal], (dx, dy)),
            (&[diagonal, vertical, horizontal], (-dx, -dy)),
            (&[diagonal], (-dx, -dy)),
            (&[diagonal, vertical], (dx, -dy)),
            (&[diagonal, horizontal], (-dx, dy)),
            // The first bounce leads into another block, so it tries again.
            (&[diagonal, vertical, (dx, -dy)], (-dx, dy)),
        ];
        for (blocks, (x, y)) in table {
            let rolled = Ball { cell: MIDDLE, dx, dy }.rolled(&blocked(blocks));
            assert_eq!(rolled, Ball { cell: MIDDLE.offset(x, y), dx: x, dy: y }, "{blocks:?}");
        }
    }
}

#[test]
fn a_boxed_in_ball_stays_where_it_is() {
    for (dx, dy) in DIAGONALS {
        assert_eq!(Ball { cell: MIDDLE, dx, dy }.rolled(&blocked(&DIAGONALS)).cell, MIDDLE);
    }
}

#[test]
fn a_runner_moves_from_the_start_and_has_a_second_before_any_wall() {
    for seed in 0..20 {
        let (mut maze, _) = start(&[("seats", "6"), ("balls", "0"), ("seconds", "10")], seed);
        let homes: Vec<_> = maze.players.iter().map(|player| player.cell).collect();
        (0..56).for_each(|_| maze.step(&[Buttons::NONE; 6]));
        assert!(maze.players.iter().zip(homes).all(|(player, home)| player.cell.distance(home) == 8));
        maze.players.iter_mut().for_each(|player| player.item = None);
        (0..544).for_each(|_| maze.step(&[Buttons::NONE; 6]));
        assert_eq!(maze.scores(), [-CRASH_COST; 6], "doing nothing ends at a wall");
    }
}

#[test]
fn meeting_a_ball_is_a_crash_also_when_they_swap_places() {
    let meeting = |held, (x, y), (dx, dy)| {
        let (mut maze, mut secret) = empty();
        maze.balls = vec![Ball { cell: MIDDLE.offset(x, y), dx, dy }];
        walk(&mut maze, &mut secret, &[held], 1);
        hazard(&maze)
    };
    assert_eq!(meeting(Buttons::NONE, (1, 1), (-1, -1)), Some(Hazard::Ball));
    assert_eq!(meeting(Buttons::RIGHT, (2, 1), (-1, -1)), Some(Hazard::Ball));
    assert_eq!(meeting(Buttons::RIGHT, (1, 0), (-1, 1)), Some(Hazard::Ball), "swapped columns");
    assert_eq!(meeting(Buttons::UP, (0, -1), (1, 1)), Some(Hazard::Ball), "swapped rows");
    assert_eq!(meeting(Buttons::RIGHT, (1, 0), (1, 1)), None, "followed it");
    assert_eq!(meeting(Buttons::RIGHT, (1, 1), (-1, -1)), None, "got away");
}

#[test]
fn only_its_owner_takes_an_item_and_then_it_reappears() {
    let (mut maze, mut secret) = empty();
    let (theirs, mine) = (MIDDLE.offset(1, 0), MIDDLE.offset(2, 0));
    (maze.players[0].item, maze.players[1].item) = (Some(mine), Some(theirs));
    walk(&mut maze, &mut secret, &[Buttons::RIGHT], 2);
    assert_eq!((maze.scores(), maze.players[1].item), (vec![maze.worth.into(), 0], Some(theirs)));
    assert!(ITEM_DISTANCE.contains(&maze.players[0].item.unwrap().distance(mine)));
}

#[test]
fn an_item_is_worth_more_with_speed_and_with_balls() {
    let worth = |option, value| start(&[(option, value)], 1).0.worth;
    assert_eq!(["slow", "normal", "fast"].map(|speed| worth("speed", speed)), [40, 50, 60]);
    assert_eq!(["0", "4", "20"].map(|balls| worth("balls", balls)), [30, 50, 130]);
}

#[test]
fn a_mine_is_a_crash_that_does_not_stop_the_player_and_then_it_moves() {
    assert_eq!(start(&[], 1).1.mines.len(), 5);
    let (mut maze, mut secret) = empty();
    secret.mines = vec![MIDDLE.offset(1, 0)];
    walk(&mut maze, &mut secret, &[Buttons::RIGHT], 3);
    assert_eq!((hazard(&maze), maze.players[0].score), (Some(Hazard::Mine), -CRASH_COST));
    assert_eq!(maze.players[0].cell, MIDDLE.offset(3, 0));
    assert!(matches!(secret.mines[..], [mine] if mine != MIDDLE.offset(1, 0)));
}

#[test]
fn no_snapshot_differs_between_matches_that_differ_only_in_unexploded_mines() {
    let mut pickups = 0;
    for seed in 0..50 {
        let (mut one, mut secret) = start(&[("seats", "2"), ("seconds", "20")], seed);
        let (mut other, mut moved) = (one.clone(), secret.clone());
        moved.mine_dice = Dice::new((seed + 100).into());
        moved.mines = (0..5).map(|_| other.hiding_place(&mut moved).unwrap()).collect();
        assert_ne!(secret.mines, moved.mines);
        let exploded =
            |maze: &Maze| maze.players.iter().flat_map(|p| p.last_crash).any(|c| c.into == Hazard::Mine);
        while one.outcome().is_none() && !exploded(&one) && !exploded(&other) {
            assert_eq!(pack(Format::Binary, &one), pack(Format::Binary, &other));
            play_bots(&mut one, &mut secret, &[Level::Hard; 2]);
            play_bots(&mut other, &mut moved, &[Level::Hard; 2]);
            pickups += one.players.iter().flat_map(|p| p.last_pickup).filter(|p| p.tick == one.tick).count();
        }
    }
    assert!(pickups > 100, "only {pickups} items were placed while the matches were compared");
}

#[test]
fn nothing_appears_inside_a_block_or_on_a_player_or_an_item() {
    for seed in 0..5 {
        let (mut maze, mut secret) = start(&CROWDED, seed);
        let mut known = (vec![], vec![]);
        assert!(maze.balls.iter().all(|ball| maze.players.iter().all(|player| player.cell != ball.cell)));
        while maze.outcome().is_none() {
            let items: Vec<_> = maze.players.iter().map(|player| player.item.unwrap()).collect();
            assert_eq!(items.iter().collect::<BTreeSet<_>>().len(), 6);
            let new_items = items.iter().enumerate().filter(|&(i, item)| known.0.get(i) != Some(item));
            let new_mines = secret.mines.iter().enumerate().filter(|&(i, mine)| known.1.get(i) != Some(mine));
            for (_, &cell) in new_items.chain(new_mines) {
                assert!(maze.arena.is_free(cell) && maze.players.iter().all(|player| player.cell != cell));
            }
            assert!(maze.is_sound());
            known = (items, secret.mines.clone());
            play_bots(&mut maze, &mut secret, &[Level::Normal; 6]);
        }
    }
}

#[test]
fn the_highest_score_wins_when_time_is_up() {
    let (mut maze, _) = empty();
    maze.players[1].score = 1;
    (1..90 * 60).for_each(|_| maze.step(&[Buttons::NONE; 2]));
    assert_eq!(maze.outcome(), None);
    maze.step(&[Buttons::NONE; 2]);
    assert_eq!(maze.outcome(), Some(Outcome { winner: Some(Seat(1)) }));
}

#[test]
fn each_level_of_bot_outscores_the_one_below() {
    let mut totals = [0; 3];
    for (mut maze, mut secret) in (0..10).map(|seed| start(&[("seats", "3")], seed)) {
        while maze.outcome().is_none() {
            play_bots(&mut maze, &mut secret, &[Level::Easy, Level::Normal, Level::Hard]);
        }
        totals.iter_mut().zip(maze.scores()).for_each(|(total, score)| *total += score);
    }
    println!("{totals:?}");
    assert!(totals[0] > 0 && totals.is_sorted_by(|lower, higher| lower * 5 / 4 < *higher), "{totals:?}");
}

#[test]
fn json_shows_the_arena_as_rows_of_text() {
    let (maze, _) = start(&[], 1);
    let mut json = serde_json::to_value(&maze).unwrap();
    assert_eq!(json["arena"][1], format!("#{}#", ".".repeat(38)));
    assert_eq!(Maze::deserialize(&json).unwrap(), maze);
    json["arena"][1] = "#.#".into();
    assert_eq!(Maze::deserialize(&json).unwrap_err().to_string(), "each row of the arena must have 40 cells");
}
