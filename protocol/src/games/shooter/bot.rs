//! The computer's ship. It goes for the lowest enemy that no other ship is closer to.

use super::{Enemy, Shooter};
use crate::games::fleet::{Point, home};
use crate::{Buttons, Dice, Level, Seat};

/// Bots keep their buttons for this long, and all change them on the same tick, which spares snapshots.
const DECISION_TICKS: u32 = 6;
/// How long an error of aim or a lapse of attention lasts.
const MOOD_TICKS: u32 = 24;

pub(super) fn buttons(shooter: &Shooter, seat: Seat, level: Level) -> Buttons {
    let fleet = &shooter.fleet;
    let Some(ship) = fleet.ships.get(seat.index()) else { return Buttons::NONE };
    // The widest error in pixels, and the chance in a hundred of a lapse.
    let (error, lapses) = match level {
        Level::Easy => (6, 30),
        Level::Normal => (4, 18),
        Level::Hard => (2, 5),
    };
    let luck = shooter.enemies.first().map_or(0, |enemy| enemy.at.x as u32);
    let mood = (fleet.tick / MOOD_TICKS) << 11 | luck << 4 | u32::from(seat.0) << 1;
    if !fleet.tick.is_multiple_of(DECISION_TICKS) || Dice::scatter(mood, 50) + 50 < lapses {
        return ship.controls;
    }

    let doomed =
        |enemy: &Enemy| fleet.ships.iter().flat_map(|ship| &ship.shots).any(|shot| enemy.is_over(shot.x));
    // Only the easy bot waits to see its shots land.
    let threats = || shooter.in_play().filter(|enemy| level == Level::Easy || !doomed(enemy));
    let Point { x: goal, .. } =
        fleet.claim(seat, threats().map(|enemy| enemy.at)).unwrap_or(home(seat, fleet.ships.len()));
    let believed_x = ship.at.x + Dice::scatter(mood | 1, error);
    let course = match (goal - believed_x) / 3 {
        0 => Buttons::DOWN,
        way => Buttons::towards(way, 0),
    };
    course | Buttons::FIRE.when(threats().any(|enemy| enemy.is_over(believed_x)))
}
