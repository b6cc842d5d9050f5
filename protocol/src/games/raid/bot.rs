//! The computer's ship. It overlooks some of what is coming, looks only so far ahead, and aims by eye.

use super::combat::SHOT_TO_FOE;
use super::ship::{ROWS, SHOT_SPEED, SHOTGUN_RANGE, SPEED, on_field};
use super::{FINE, Kind, Raid, Ship, Twist};
use crate::games::party::{Vector, Whim, seated};
use crate::{Buttons, Level, Seat, TICKS_PER_SECOND};

/// Bots keep their buttons for this long, and all change them on the same tick, which spares snapshots.
const DECISION_TICKS: u16 = 6;
/// How long an error of aim, or a lapse of attention, lasts.
const MOOD_TICKS: u16 = 36;
/// Between the moments at which a move is checked for danger, and how long it is taken to go on.
const LOOK_TICKS: u8 = 4;
const MOVE_TICKS: u8 = 12;

pub(super) fn buttons(raid: &Raid, seat: Seat, level: Level) -> Buttons {
    let Some(ship) = raid.ships.get(seat.index()) else { return Buttons::NONE };
    if !raid.tick.is_multiple_of(DECISION_TICKS) {
        return ship.held;
    }
    if ship.down.is_some() {
        let ways = raid.flying().filter(|_| ship.steers_beacon()).map(|friend| friend.at - ship.at);
        return ways
            .min_by_key(|way| way.dot(*way))
            .map_or(Buttons::NONE, |way| Buttons::towards(way.x / 3, way.y / 3));
    }
    let whim = Whim::of(raid.tick / MOOD_TICKS, seat);
    let goal = errand(raid, ship).unwrap_or_else(|| firing_place(raid, seat, ship, level));
    let goal = goal + Vector::new(whim.within(level.pick(3, 2, 1)), 0);
    let foresight = if whim.and(1).happens(level.pick(220, 130, 40)) { 0 } else { level.pick(28, 32, 40) };
    let dangers = dangers_near(raid, ship, foresight);
    let cost = |way: &Buttons| {
        let after = |ticks: u8| {
            let (ticks, second) = (i32::from(ticks.min(MOVE_TICKS)), TICKS_PER_SECOND as i32);
            on_field(
                ship.at
                    + Vector::new(way.dx() * SPEED.x * ticks / second, way.dy() * SPEED.y * ticks / second),
            )
        };
        let hits = dangers.iter().filter(|&&(ticks, place, reach)| {
            (place - after(ticks).times(FINE)).fits(reach.x + FINE, reach.y + FINE)
        });
        let off = goal - after(DECISION_TICKS as u8);
        hits.map(|&(ticks, ..)| 2000 / i32::from(ticks)).sum::<i32>()
            + 2 * off.x.abs()
            + off.y.abs()
            + i32::from(*way != Buttons::NONE)
    };
    let ways = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| Buttons::towards(dx, dy)));
    ways.min_by_key(cost).unwrap_or_default() | Buttons::FIRE.when(should_fire(raid, ship, level))
}

/// A beacon or a pickup to which this ship is the nearest.
fn errand(raid: &Raid, ship: &Ship) -> Option<Vector> {
    let beacons = raid.ships.iter().filter(|ship| ship.down.is_some()).map(|ship| ship.at);
    let pickups = raid.pickups.iter().filter(|pickup| pickup.claim.taken_by.is_empty() && pickup.at.y > 24);
    let distance = |ship: &Ship, to: Vector| (to - ship.at).dot(to - ship.at);
    let is_ours =
        |&place: &Vector| raid.flying().all(|friend| distance(friend, place) >= distance(ship, place));
    beacons.chain(pickups.map(|pickup| pickup.at)).find(is_ours)
}

/// Under a foe that can be hurt. Each ship prefers its own part of the sky, so that the team spreads out.
fn firing_place(raid: &Raid, seat: Seat, ship: &Ship, level: Level) -> Vector {
    let home = crate::games::fleet::home(seat, raid.ships.len()).x;
    let is_crowded =
        |x: i32| seated(&raid.ships).any(|(other, friend)| other < seat && (friend.at.x - x).abs() < 4);
    let targets = raid.foes.iter().filter(|foe| raid.is_open_to_shots(foe)).filter_map(|foe| {
        let height = ship.at.y - foe.at.y;
        let flight = height * TICKS_PER_SECOND as i32 / SHOT_SPEED * level.pick(1, 2, 2) / 2;
        (height > if raid.twist.is_some() { 3 } else { 8 }).then(|| raid.pixel(foe, flight as u8))
    });
    let urgency = if raid.twist == Some(Twist::Siege) { level.pick(2, 5, 6) } else { 0 };
    let effort = |&Vector { x, y }: &Vector| {
        3 * (x - ship.at.x).abs() + (x - home).abs() + 30 * i32::from(is_crowded(x)) - urgency * y
    };
    let target = targets.min_by_key(effort);
    let row = match (raid.twist, target) {
        (Some(Twist::Shotgun), Some(target)) => target.y + SHOTGUN_RANGE - 2,
        (Some(Twist::Siege), _) => *ROWS.end(),
        _ => ROWS.end() - 2 - 4 * i32::from(seat.0 % 3),
    };
    Vector::new(target.map_or(home, |target| target.x), row)
}

/// Only the easy bot shoots at shut clams.
fn should_fire(raid: &Raid, ship: &Ship, level: Level) -> bool {
    let above = raid.foes.iter().filter(|foe| foe.is_alive()).map(|foe| (raid.pixel(foe, 10) - ship.at, foe));
    let leeway = if raid.twist == Some(Twist::Sniper) { SHOT_TO_FOE.0 - 1 } else { 2 * SHOT_TO_FOE.0 };
    let first = above
        .filter(|(way, _)| way.y < 0 && way.x.abs() <= leeway)
        .max_by_key(|(way, _)| (way.x.abs() < SHOT_TO_FOE.0, way.y));
    first.is_some_and(|(_, foe)| level == Level::Easy || foe.kind != Kind::Clam || raid.is_open_to_shots(foe))
}

/// When, where and how large.
fn dangers_near(raid: &Raid, ship: &Ship, foresight: u8) -> Vec<(u8, Vector, Vector)> {
    let at_each_look = (LOOK_TICKS..=foresight).step_by(LOOK_TICKS.into()).flat_map(|ticks| {
        let foes = raid.foes.iter().filter(|foe| foe.is_alive());
        raid.dangers(ticks, foes).map(move |(place, reach)| (ticks, place, reach))
    });
    at_each_look
        .filter(|&(_, place, reach)| {
            (place - ship.at.times(FINE)).fits(reach.x + 10 * FINE, reach.y + 8 * FINE)
        })
        .collect()
}
