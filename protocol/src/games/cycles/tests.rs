use std::collections::BTreeSet;

use super::rider::{BURST_TICKS, GAP_CELLS, GAP_EVERY};
use super::*;
use crate::games::party::{Direction, Stage, start};

const ANA: Seat = Seat(0);
const BO: Seat = Seat(1);
const TICKS_PER_CELL: u32 = 10;

/// An open arena with these riders, at a round speed, and with no gap coming soon.
fn riding(riders: &[(i32, i32, Direction)]) -> Cycles {
    let (mut cycles, mut secret) = start::<Cycles>(riders.len(), 1);
    let rider = |&(x, y, heading): &_| Rider {
        since_gap: GAP_CELLS,
        ..Rider::new(Cell { x, y }, heading, &mut secret.dice)
    };
    (cycles.riders, cycles.speed) = (riders.iter().map(rider).collect(), CELL / TICKS_PER_CELL as u8);
    cycles
}

/// Ana in the open, and two others on long straights of their own.
fn alone() -> Cycles {
    riding(&[(5, 9, Direction::Right), (2, 3, Direction::Right), (2, 15, Direction::Right)])
}

/// Gives Ana `pulses`, one a tick.
fn ride(cycles: &mut Cycles, pulses: &[Buttons], cells: u32) {
    for tick in 0..(cells * TICKS_PER_CELL) as usize {
        cycles.step(&[pulses.get(tick).copied().unwrap_or_default(), Buttons::NONE, Buttons::NONE]);
    }
}

#[test]
fn a_rider_never_stops_cannot_reverse_and_makes_two_quick_turns_in_order() {
    let place = |pulses: &[Buttons]| {
        let mut cycles = alone();
        ride(&mut cycles, pulses, 3);
        (cycles.riders[0].cell.x, cycles.riders[0].cell.y)
    };
    assert_eq!(
        [place(&[]), place(&[Buttons::LEFT]), place(&[Buttons::UP, Buttons::LEFT])],
        [(8, 9), (8, 9), (3, 8)]
    );
}

#[test]
fn our_own_wall_is_solid_at_once() {
    let mut cycles = alone();
    cycles.speed = CELL / 2;
    for turn in [Buttons::NONE, Buttons::UP, Buttons::LEFT, Buttons::DOWN] {
        (0..2).for_each(|_| cycles.step(&[turn, Buttons::NONE, Buttons::NONE]));
    }
    assert_eq!((cycles.bout.fall(ANA).unwrap().by, cycles.scores()), (Some(ANA), vec![0, 5, 5]));
}

#[test]
fn a_rivals_wall_is_solid_after_30_ticks_and_scores_for_its_owner() {
    // Bo leaves (10, 9) on tick 10, and Ana gets there after `cells`.
    let [early, late] = [3, 4].map(|cells| {
        let mut cycles =
            riding(&[(10 - cells, 9, Direction::Right), (10, 9, Direction::Up), (2, 15, Direction::Right)]);
        ride(&mut cycles, &[], 5);
        (cycles.bout.fall(ANA).map(|fall| fall.by), cycles.scores())
    });
    assert_eq!((early, late), ((None, vec![0, 0, 0]), (Some(Some(BO)), vec![0, 10, 5])));
}

#[test]
fn riders_never_collide() {
    let mut cycles = riding(&[(9, 9, Direction::Right), (10, 10, Direction::Up)]);
    ride(&mut cycles, &[], 1);
    assert_eq!(cycles.riders[0].cell, cycles.riders[1].cell);
    ride(&mut cycles, &[], 4);
    assert_eq!(cycles.bout.falls, 0);
}

#[test]
fn a_wall_has_a_gap_now_and_then() {
    let mut cycles = alone();
    ride(&mut cycles, &[], 24);
    let is_gap = |&x: &i32| cycles.floor_for(ANA, Cell { x, y: 9 }) == Floor::Free;
    let first = 5 + i32::from(GAP_EVERY - GAP_CELLS);
    assert_eq!(Vec::from_iter((5..29).filter(is_gap)), [first, first + 1]);
}

#[test]
fn fire_spends_a_charge_on_a_burst_and_riding_beside_a_wall_earns_it_back() {
    let mut cycles = alone();
    ride(&mut cycles, &[Buttons::FIRE; 100], 10);
    let gained = i32::from(BURST_TICKS) / TICKS_PER_CELL as i32;
    assert_eq!((cycles.riders[0].cell.x, cycles.riders[0].energy, cycles.bursts), (15 + gained, 0, 1));
    cycles.riders[0].cell.y = 0;
    ride(&mut cycles, &[], CHARGE.into());
    assert_eq!(cycles.riders[0].energy, CHARGE);
}

#[test]
fn a_crashed_riders_wall_goes_after_a_moment() {
    let mut cycles = alone();
    cycles.arena.set(Cell { x: 12, y: 9 }, Floor::Block);
    let walls = |cycles: &Cycles| {
        Arena::cells().filter(|&cell| cycles.floor_for(BO, cell) == Floor::Wall(ANA)).count()
    };
    ride(&mut cycles, &[], 10);
    assert_eq!((cycles.bout.fall(ANA).unwrap().by, walls(&cycles)), (None, 6));
    ride(&mut cycles, &[], 1);
    assert_eq!(walls(&cycles), 0);
}

#[test]
fn the_arena_closes_in_and_sooner_after_a_crash() {
    let (mut cycles, corner) = (alone(), Cell { x: 0, y: 0 });
    assert_eq!(cycles.closes_in(Cell { x: 2, y: 1 }) - cycles.closes_in(corner), RING_TICKS);
    cycles.bout.knock_out(&[(BO, None)]);
    cycles.riders[0].cell.y = 0;
    ride(&mut cycles, &[], u32::from(RING_TICKS) / TICKS_PER_CELL);
    assert!(cycles.floor_for(ANA, corner) == Floor::Block && !cycles.bout.is_standing(ANA));
}

#[test]
fn arenas_vary_and_every_rider_has_a_clear_start() {
    for layout in (0..arena::LAYOUTS.len()).map(arena::layout) {
        for (start, heading) in (2..=6).flat_map(|seats| arena::starts(seats, &mut Dice::new(1.into()))) {
            assert!(
                start.ray(heading).take(20).all(|cell| layout.get(cell) == Some(Floor::Free)),
                "{start:?}"
            );
        }
    }
    let (mut cycles, mut secret) = start::<Cycles>(2, 1);
    let arenas: Vec<_> =
        (0..20).map(|_| (cycles.lay_out(&mut secret), format!("{:?}", cycles.arena)).1).collect();
    assert!(
        arenas.windows(2).all(|pair| pair[0] != pair[1])
            && BTreeSet::from_iter(&arenas).len() == arena::LAYOUTS.len()
    );
}

#[test]
fn whoever_crashes_first_is_riding_again_within_20_seconds() {
    let (mut cycles, mut secret) = start::<Cycles>(3, 1);
    cycles.bout.knock_out(&[(ANA, None)]);
    let wait = (1..).find(|_| {
        // The other two last as long as anyone could.
        for rider in &mut cycles.riders {
            (rider.cell, rider.progress) = (Cell { x: 19, y: 9 }, 0);
        }
        cycles.step(&[Buttons::NONE; 3]);
        cycles.referee(&mut secret);
        cycles.bout.is_standing(ANA) && cycles.bout.stage() == Stage::Fight
    });
    assert!((18 * 60..=20 * 60).contains(&wait.unwrap()), "{wait:?}");
}
