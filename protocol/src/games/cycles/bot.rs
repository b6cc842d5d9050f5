//! The computer's rider. The better it is, the further it looks for room and the seldomer it turns too late.

use super::{Arena, CELL, CHARGE, Cycles, Floor, Ghost, RING_TICKS, Rider, Twist};
use crate::games::party::{Cell, Direction, Whim};
use crate::{Buttons, Level, Seat};

/// How far ahead of a rival a wall must be laid to be solid when they get there.
const CUT_OFF_CELLS: usize = 7;

pub(super) fn buttons(cycles: &Cycles, seat: Seat, level: Level) -> Buttons {
    match cycles.riders.get(seat.index()) {
        Some(Rider { ghost: Some(ghost), .. }) => haunt(cycles, seat, ghost, level),
        Some(rider) if cycles.bout.is_standing(seat) => ride(cycles, seat, rider, level),
        _ => Buttons::NONE,
    }
}

fn ride(cycles: &Cycles, seat: Seat, rider: &Rider, level: Level) -> Buttons {
    let carry_on = rider.course().button();
    if rider.progress_after(cycles.speed, cycles.twist) < CELL || !rider.turns.is_empty() {
        return carry_on;
    }
    let whim = Whim::of(cycles.bout.luck, seat).and(cycles.bout.clock);
    let haste = 1 + i32::from(rider.burst > 0);
    if whim.happens(haste * level.pick(70, 25, 4)) {
        return carry_on;
    }
    let (prey, run) = (prey(cycles, seat, rider.cell), |way| clear_run(cycles, seat, rider.cell, way));
    let merit = |way: Direction| {
        let next = cycles.beyond(rider.cell, way);
        let is_doomed = cycles.closes_in(next) < RING_TICKS;
        let lure = if is_doomed { 6 * i32::from(Arena::ring(next)) + 6 } else { 60 };
        let is_trailing = cycles.riders.iter().any(|other| other.cell == next || other.has_laid(next));
        40 * cycles.room(seat, next, level.pick(5, 24, 90)) + lure + 2 * run(way).min(4)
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
    if cycles.twist == Some(Twist::Hop) {
        return hop(cycles, seat, rider, way, level).unwrap_or(way.button());
    }
    let is_racing = prey.is_some_and(|prey| rider.cell.distance(prey) < 12) && run(way) > 9;
    way.button()
        | Buttons::FIRE
            .when(is_racing && rider.energy >= CHARGE && whim.and(9).happens(level.pick(40, 120, 200)))
}

/// Straight on and over, when there is far more room there than by going `way`.
fn hop(cycles: &Cycles, seat: Seat, rider: &Rider, way: Direction, level: Level) -> Option<Buttons> {
    let (enough, ahead) = (level.pick(5, 24, 90), Vec::from_iter(rider.cell.ray(rider.heading).take(5)));
    let is_clear = ahead.iter().all(|&cell| cycles.floor_for(seat, cell) != Floor::Block);
    let is_worth_it =
        || cycles.room(seat, ahead[4], enough) > 2 * cycles.room(seat, rider.cell.next(way), enough);
    let can_hop = rider.burst > 0 || rider.energy >= CHARGE;
    (can_hop && is_clear && is_worth_it())
        .then(|| rider.heading.button() | Buttons::FIRE.when(rider.burst == 0))
}

/// Makes for a rival's path, and lays its trap across it.
fn haunt(cycles: &Cycles, seat: Seat, ghost: &Ghost, level: Level) -> Buttons {
    let is_leaving = ghost.progress.saturating_add(cycles.speed) >= CELL;
    let Some(prey) = prey(cycles, seat, ghost.cell).filter(|_| is_leaving && ghost.laying == 0) else {
        return ghost.heading.button();
    };
    let way = Direction::ALL
        .into_iter()
        .min_by_key(|&way| (ghost.cell.next(way).distance(prey), way != ghost.heading));
    way.unwrap_or(ghost.heading).button()
        | Buttons::FIRE.when(ghost.cell.distance(prey) <= level.pick(6, 3, 2))
}

/// A place some way in front of the nearest rival. The leader seems nearer.
fn prey(cycles: &Cycles, seat: Seat, from: Cell) -> Option<Cell> {
    let nearness = |&rival: &Seat| {
        cycles.riders[rival.index()].cell.distance(from) / (1 + i32::from(cycles.bout.leads(rival)))
    };
    let nearest = &cycles.riders[cycles.bout.rivals(seat).min_by_key(nearness)?.index()];
    nearest.cell.ray(nearest.heading).take(CUT_OFF_CELLS).filter(|&cell| Arena::ring(cell) > 1).last()
}

fn clear_run(cycles: &Cycles, seat: Seat, from: Cell, way: Direction) -> i32 {
    from.ray(way).take_while(|&cell| cycles.floor_for(seat, cell) == Floor::Free).count() as i32
}
