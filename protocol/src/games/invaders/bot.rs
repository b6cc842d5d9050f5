//! The computer's ship. It works on the lowest squad, and the better it is, the closer it dares to fly.

use super::{Invaders, SHIP, Squad};
use crate::games::fleet::{FLOOR, Point, SPRITE_HEIGHT, home};
use crate::{Buttons, Dice, Level, Seat};

/// Bots keep their buttons for this long, and all change them on the same tick, which spares snapshots.
const DECISION_TICKS: u32 = 6;
/// How long an error of aim lasts.
const MOOD_TICKS: u32 = 36;

pub(super) fn buttons(invaders: &Invaders, seat: Seat, level: Level) -> Buttons {
    let fleet = &invaders.fleet;
    let Some(ship) = fleet.ships.get(seat.index()) else { return Buttons::NONE };
    if !fleet.tick.is_multiple_of(DECISION_TICKS) {
        return ship.controls;
    }
    // How much it leads its target in percent, its widest error, and how far below the aliens it stays.
    let (lead, error, distance) = match level {
        Level::Easy => (0, 5, FLOOR),
        Level::Normal => (70, 3, 22),
        Level::Hard => (100, 1, 13),
    };
    let targets = invaders.squads.iter().take(2).flat_map(|squad| {
        let flight = (ship.at.y - squad.y - SPRITE_HEIGHT).max(0);
        let mut places = swept(squad, flight * invaders.sweep_speed() * lead / (100 * SHIP.shot_speed));
        places.sort_by_key(|place| fleet.ships.iter().map(|ship| (ship.at.x - place.x).abs()).min());
        places
    });
    let home = home(seat, fleet.ships.len());
    let x = fleet.claim(seat, targets).unwrap_or(home).x;
    let y = invaders.squads.first().map_or(0, |lowest| lowest.y) + distance;
    let aim = x + Dice::scatter((fleet.tick / MOOD_TICKS) << 3 | u32::from(seat.0), error);
    Buttons::towards((aim - ship.at.x) / 3, (y.min(FLOOR + 2) - ship.at.y) / 3)
        | Buttons::FIRE.when(!invaders.squads.is_empty())
}

/// Where the aliens of `squad` will be after sweeping `pixels` further.
fn swept(squad: &Squad, pixels: i32) -> Vec<Point> {
    let mut later = squad.clone();
    (0..pixels).for_each(|_| later.sweep());
    later.places().collect()
}
