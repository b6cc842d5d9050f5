//! The computer's rider. The better it is, the further it looks for room and the seldomer it turns too late.

use std::collections::VecDeque;

use super::{Arena, CELL, CHARGE, Cycles, Floor, HEIGHT, RING_TICKS, Rider, WIDTH};
use crate::games::party::{Cell, Direction, Grid, Whim};
use crate::{Buttons, Level, Seat};

/// How far ahead of a rival a wall must be laid to be solid when they get there.
const CUT_OFF_CELLS: usize = 7;

pub(super) fn buttons(cycles: &Cycles, seat: Seat, level: Level) -> Buttons {
    let Some(rider) = cycles.riders.get(seat.index()).filter(|_| cycles.bout.is_standing(seat)) else {
        return Buttons::NONE;
    };
    let carry_on = rider.course().button();
    if rider.progress_after(cycles.speed) < CELL || !rider.turns.is_empty() {
        return carry_on;
    }
    let whim = Whim::of(cycles.bout.luck, seat).and(cycles.bout.clock);
    let haste = 1 + i32::from(rider.burst > 0);
    if whim.happens(haste * level.pick(70, 25, 4)) {
        return carry_on;
    }
    let (prey, run) = (prey(cycles, seat, rider), |way| clear_run(cycles, seat, rider.cell, way));
    let merit = |way: Direction| {
        let next = rider.cell.next(way);
        let is_doomed = cycles.closes_in(next) < RING_TICKS;
        let lure = if is_doomed { 6 * i32::from(Arena::ring(next)) + 6 } else { 60 };
        let is_trailing = cycles.riders.iter().any(|other| other.cell == next || other.has_laid(next));
        40 * room(cycles, seat, next, level.pick(5, 24, 90)) + lure + 2 * run(way).min(4)
            - 16 * i32::from(is_trailing)
            - prey.map_or(0, |prey| next.distance(prey)) * level.pick(0, 1, 2)
            + if way == rider.heading {
                level.pick(7, 6, 5)
            } else {
                whim.and(way as u8).within(level.pick(9, 5, 3))
            }
    };
    let [left, right] = rider.heading.sideways();
    let way = [left, right, rider.heading].into_iter().max_by_key(|&way| merit(way)).unwrap_or(left);
    let is_racing = prey.is_some_and(|prey| rider.cell.distance(prey) < 12) && run(way) > 9;
    way.button()
        | Buttons::FIRE
            .when(is_racing && rider.energy >= CHARGE && whim.and(9).happens(level.pick(40, 120, 200)))
}

/// A place some way in front of the nearest rival.
fn prey(cycles: &Cycles, seat: Seat, rider: &Rider) -> Option<Cell> {
    let rivals =
        cycles.bout.standing().filter(|&rival| rival != seat).map(|rival| &cycles.riders[rival.index()]);
    let nearest = rivals.min_by_key(|rival| rival.cell.distance(rider.cell))?;
    nearest.cell.ray(nearest.heading).take(CUT_OFF_CELLS).filter(|&cell| Arena::ring(cell) > 1).last()
}

fn clear_run(cycles: &Cycles, seat: Seat, from: Cell, way: Direction) -> i32 {
    from.ray(way).take_while(|&cell| cycles.floor_for(seat, cell) == Floor::Free).count() as i32
}

/// How many cells can be reached through `first` before they close, up to `enough`.
fn room(cycles: &Cycles, seat: Seat, first: Cell, enough: i32) -> i32 {
    let (mut seen, mut count) = (Grid::<bool, WIDTH, HEIGHT>::filled(false), 0);
    seen.set(cycles.riders[seat.index()].cell, true);
    let ticks_per_cell = u16::from(CELL / cycles.speed) + 1;
    let mut frontier = VecDeque::from([(first, ticks_per_cell + 1)]);
    while let Some((cell, leaves_in)) = frontier.pop_front().filter(|_| count < enough) {
        if seen.get(cell) == Some(false)
            && cycles.closes_in(cell) > leaves_in
            && cycles.floor_for(seat, cell) == Floor::Free
        {
            seen.set(cell, true);
            count += 1;
            frontier.extend(Direction::ALL.map(|way| (cell.next(way), leaves_in + ticks_per_cell)));
        }
    }
    count
}
