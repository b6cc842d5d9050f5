//! What a player who is out plays with.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{QUARTER_TURN, Vector};
use crate::Buttons;
use crate::games::party::{HARMLESS_TICKS, SAFE_COUNT};

/// From its middle to that of a ball that touches it.
pub const BUMPER_RADIUS: i32 = 950;
pub(super) const BUMPER_SPEED: i32 = 120;
/// It keeps clear of the goals, or it could shut one.
const RANGE: i32 = 5000;

/// The player steers a marker, and the bumper takes the same path half a second later. If it moved at once,
/// a ball that was wrongly guessed to hit it would reach a goal unseen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bumper {
    pub marker: Vector,
    pub at: Vector,
    /// The moves that the bumper has yet to make, oldest first.
    pub moves: VecDeque<Buttons>,
}

impl Bumper {
    pub fn is_solid(&self) -> bool {
        self.moves.len() >= HARMLESS_TICKS.into()
    }

    /// Directions are as seen with the player's own goal, at `bearing`, at the bottom.
    pub(super) fn steer(&mut self, held: Buttons, bearing: i32) {
        if self.moves.is_empty() {
            self.marker = Vector::polar(bearing, RANGE * 3 / 4);
            self.at = self.marker;
        }
        if self.is_solid() {
            self.at = moved(self.at, self.moves.pop_front().unwrap_or_default(), bearing);
        }
        self.marker = moved(self.marker, held, bearing);
        self.moves.push_back(held.without(Buttons::FIRE));
    }

    pub(super) fn is_struck_by(&self, ball: Vector, velocity: Vector) -> bool {
        let apart = ball - self.at;
        self.is_solid() && apart.is_within(BUMPER_RADIUS) && apart.dot(velocity) < 0
    }

    pub(super) fn is_sound(&self) -> bool {
        self.marker.is_sound() && self.at.is_sound() && self.moves.len() <= SAFE_COUNT
    }
}

fn moved(from: Vector, held: Buttons, bearing: i32) -> Vector {
    let right = Vector::polar(bearing + QUARTER_TURN, held.dx() * BUMPER_SPEED);
    let to = from + right + Vector::polar(bearing, held.dy() * BUMPER_SPEED);
    if to == from || to.is_within(RANGE) { to } else { Vector::polar(to.angle(), RANGE) }
}
