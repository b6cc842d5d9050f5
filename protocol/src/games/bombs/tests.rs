use super::bomb::{CHAIN_TICKS, FUSE_TICKS, PATIENCE_TICKS, RELOAD_TICKS};
use super::*;
use crate::codec::{Format, pack};
use crate::games::party::{HARMLESS_TICKS, start};

const ANA: Seat = Seat(0);
const BO: Seat = Seat(1);
const PACE: u8 = 10;
const NONE: Buttons = Buttons::NONE;

const fn cell(x: i32, y: i32) -> Cell {
    Cell { x, y }
}

/// Pillars only, with Ana and Bo at these cells and a third runner out of the way.
fn cleared(ana: Cell, bo: Cell) -> (Bombs, Secret) {
    let (mut game, mut secret) = start::<Bombs>(3, 1);
    game.arena.replace(Floor::Crate, Floor::Free);
    game.runners = [ana, bo, cell(14, 6)].map(|cell| Runner::new(cell, PACE)).into();
    secret.hidden.clear();
    (game, secret)
}

fn run(game: &mut Bombs, held: [Buttons; 2], ticks: impl Into<u16>) {
    (0..ticks.into()).for_each(|_| game.step(&[held[0], held[1], NONE]));
}

fn bomb(cell: Cell, fuse: u8) -> Bomb {
    Bomb { cell, owner: Some(BO), reach: 2, fuse, arming: 0, lobbed: false }
}

fn burning(game: &Bombs) -> Vec<(i32, i32)> {
    let cells = Arena::cells().filter(|&cell| game.blasts.iter().any(|blast| blast.covers(cell)));
    cells.map(|cell| (cell.x, cell.y)).collect()
}

#[test]
fn an_arena_has_pillars_and_crates_and_a_corner_to_hide_behind_at_every_start() {
    for seats in 2..=6 {
        let (game, secret) = start::<Bombs>(seats, seats as u64);
        let count = |floor| Arena::cells().filter(|&cell| game.floor(cell) == floor).count();
        assert!(count(Floor::Pillar) == 36 && count(Floor::Crate) > 40);
        assert!(secret.hidden.iter().all(|&(cell, _)| game.floor(cell) == Floor::Crate));
        for runner in &game.runners {
            assert!(
                Arena::cells().all(|cell| cell.distance(runner.cell) > 2 || game.floor(cell) != Floor::Crate)
            );
        }
    }
}

#[test]
fn a_bomb_goes_off_after_two_and_a_half_seconds_along_four_corridors_and_breaks_the_first_crate() {
    let (mut game, _) = cleared(cell(4, 2), cell(10, 4));
    [cell(5, 2), cell(6, 2)].into_iter().for_each(|cell| game.arena.set(cell, Floor::Crate));
    run(&mut game, [Buttons::FIRE, NONE], 150u8);
    assert_eq!((game.bombs.len(), burning(&game)), (1, vec![]));
    run(&mut game, [NONE; 2], 1u8);
    assert_eq!(burning(&game), [(4, 0), (4, 1), (2, 2), (3, 2), (4, 2), (5, 2), (4, 3), (4, 4)]);
    assert_eq!((game.bout.fall(ANA).unwrap().by, game.scores()), (Some(ANA), vec![0, 5, 5]));
    run(&mut game, [NONE; 2], FLAME_TICKS);
    assert_eq!([cell(5, 2), cell(6, 2)].map(|cell| game.floor(cell)), [Floor::Free, Floor::Crate]);
}

#[test]
fn a_pillar_shelters_and_the_last_one_standing_wins_the_round() {
    let (mut game, _) = cleared(cell(3, 0), cell(3, 4));
    game.bombs = vec![bomb(cell(3, 2), 1), bomb(cell(14, 6), 1)];
    run(&mut game, [NONE; 2], 2u8);
    assert_eq!((game.bout.standing().count(), game.bout.winner), (2, None));
    game.bombs = vec![bomb(cell(5, 0), 1)];
    run(&mut game, [NONE; 2], 2u8);
    assert_eq!((game.bout.winner, game.scores()), (Some(BO), vec![5, 30, 0]));
}

#[test]
fn a_blast_sets_off_other_bombs_but_none_in_its_first_30_ticks() {
    let ticks_to_second_blast = |arming| {
        let (mut game, _) = cleared(cell(0, 8), cell(18, 8));
        game.bombs = vec![bomb(cell(4, 2), 1), Bomb { arming, ..bomb(cell(6, 2), FUSE_TICKS) }];
        (1..).find(|_| (run(&mut game, [NONE; 2], 1u8), game.bombs.is_empty()).1).unwrap()
    };
    assert_eq!(
        [0, HARMLESS_TICKS].map(ticks_to_second_blast),
        [1 + CHAIN_TICKS, HARMLESS_TICKS + CHAIN_TICKS]
    );
}

#[test]
fn to_others_a_bomb_is_solid_only_after_30_ticks() {
    let bo_ends_at = |wait: u8| {
        let (mut game, _) = cleared(cell(4, 2), cell(5, 2));
        run(&mut game, [Buttons::FIRE, NONE], wait);
        run(&mut game, [NONE, Buttons::LEFT], 1u8);
        game.runners[1].cell
    };
    assert_eq!([HARMLESS_TICKS - 1, HARMLESS_TICKS].map(bo_ends_at), [cell(4, 2), cell(5, 2)]);

    let (mut game, _) = cleared(cell(4, 2), cell(18, 8));
    run(&mut game, [Buttons::FIRE | Buttons::LEFT, NONE], PACE);
    run(&mut game, [Buttons::RIGHT, NONE], PACE);
    assert_eq!(game.runners[0].cell, cell(3, 2), "to its owner it is solid at once");
}

#[test]
fn a_tap_is_one_cell_and_a_turn_need_not_be_timed() {
    // Ana holds Right for so many ticks from `start`, and then taps Down.
    let ends_at = |start, ticks: u8| {
        let (mut game, _) = cleared(start, cell(18, 8));
        run(&mut game, [Buttons::RIGHT, NONE], ticks);
        run(&mut game, [Buttons::DOWN, NONE], 1u8);
        run(&mut game, [NONE; 2], 4 * PACE);
        game.runners[0].at()
    };
    assert_eq!(ends_at(cell(1, 2), 1), cell(2, 3));
    assert_eq!(ends_at(cell(0, 2), PACE - 1), cell(2, 3), "a cell early");
    assert_eq!(ends_at(cell(1, 2), PACE + 3), cell(2, 3), "just too late");
}

#[test]
fn the_forecast_names_the_tick_on_which_each_cell_first_burns() {
    let (mut game, _) = cleared(cell(0, 8), cell(18, 8));
    game.arena.set(cell(9, 4), Floor::Crate);
    let chained = Bomb { arming: 25, ..bomb(cell(6, 2), 140) };
    game.bombs = vec![
        bomb(cell(4, 2), 10),
        chained,
        bomb(cell(6, 4), 150),
        bomb(cell(10, 4), 5),
        Bomb { reach: 4, ..bomb(cell(12, 4), 90) },
    ];
    game.bombs.push(Bomb { arming: 70, ..bomb(cell(8, 4), 100) });
    let (forecast, mut burnt) =
        (Forecast::new(&game), crate::games::party::Grid::<_, WIDTH, HEIGHT>::filled(None));
    for tick in 1..=160 {
        run(&mut game, [NONE; 2], 1u8);
        for cell in burning(&game).into_iter().map(|(x, y)| cell(x, y)) {
            burnt.set(cell, burnt.get(cell).flatten().or(Some(tick)));
        }
    }
    assert!(Arena::cells().all(|cell| forecast.burns_in(cell) == burnt.get(cell).flatten()));
    assert_eq!(forecast.burns_in(cell(6, 6)), Some(37));
}

#[test]
fn only_the_server_knows_what_a_crate_hides_until_it_burns() {
    for (perk, gains) in
        [(Perk::Bomb, (3, 2, PACE)), (Perk::Reach, (2, 3, PACE)), (Perk::Speed, (2, 2, PACE - 1))]
    {
        let (mut game, mut secret) = cleared(cell(5, 2), cell(5, 2));
        game.arena.set(cell(4, 2), Floor::Crate);
        (game.bombs, secret.hidden) = (vec![bomb(cell(4, 0), 2)], vec![(cell(4, 2), perk)]);
        let mut is_public = || {
            run(&mut game, [NONE; 2], 1u8);
            game.referee(&mut secret);
            format!("{:?}", pack(Format::Json, &game)).contains("perk")
        };
        assert_eq!([is_public(), is_public()], [false, true]);
        run(&mut game, [NONE; 2], FLAME_TICKS);
        run(&mut game, [Buttons::LEFT, NONE], PACE - 2);
        run(&mut game, [NONE, Buttons::LEFT], PACE - 2);
        let both =
            [0, 1].map(|seat| game.runners[seat]).map(|runner| (runner.bombs, runner.reach, runner.pace));
        assert_eq!(both, [gains; 2], "whoever comes just after gets it too");
    }
}

#[test]
fn a_runner_has_only_so_many_bombs() {
    let (mut game, _) = cleared(cell(0, 0), cell(18, 8));
    for _ in 0..4 {
        run(&mut game, [Buttons::FIRE | Buttons::RIGHT, NONE], 1u8);
        run(&mut game, [NONE; 2], PACE);
    }
    assert_eq!(game.bombs.len(), 2);
}

#[test]
fn a_player_who_is_out_lobs_slow_bombs_anywhere() {
    let (mut game, _) = cleared(cell(4, 1), cell(6, 0));
    game.bombs = vec![bomb(cell(4, 1), 1)];
    run(&mut game, [NONE; 2], 60u8);
    run(&mut game, [Buttons::RIGHT, NONE], 10u8);
    run(&mut game, [NONE; 2], 10u8);
    for held in [Buttons::FIRE, NONE, Buttons::FIRE] {
        run(&mut game, [held, NONE], 1u8);
    }
    assert!(
        matches!(game.bombs[..], [Bomb { cell: Cell { x: 6, y: 1 }, lobbed: true, arming: 60.., .. }]),
        "{:?}",
        game.bombs
    );
    run(&mut game, [NONE; 2], FUSE_TICKS);
    assert_eq!(game.bout.fall(BO).unwrap().by, Some(ANA));
    assert!(game.runners[0].reload < RELOAD_TICKS - FUSE_TICKS);
}

#[test]
fn standing_still_draws_a_bomb() {
    let (mut game, _) = cleared(cell(4, 2), cell(10, 4));
    run(&mut game, [NONE; 2], PATIENCE_TICKS / 2);
    run(&mut game, [NONE, Buttons::UP], 1u8);
    run(&mut game, [NONE; 2], PATIENCE_TICKS / 2 + u16::from(FUSE_TICKS));
    assert_eq!(Vec::from_iter(game.bout.standing()), [BO]);
}

#[test]
fn late_in_a_round_the_walls_close_in_and_then_bombs_rain() {
    let (mut game, mut secret) = cleared(cell(0, 4), cell(8, 4));
    game.bout.clock = CLOSING - 1;
    run(&mut game, [NONE; 2], 1u8);
    assert_eq!((game.bout.fall(ANA).unwrap().by, game.floor(cell(1, 4))), (None, Floor::Pillar));
    game.bout.clock = CLOSING + RING_TICKS + 600;
    (0..100).for_each(|_| game.referee(&mut secret));
    assert!(
        game.bombs.len() > 5
            && game.bombs.iter().all(|bomb| bomb.arming == LOB_TICKS && Arena::ring(bomb.cell) >= 2)
    );
}
