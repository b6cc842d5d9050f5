//! From the round arena to the field, on which it is turned so that our goal is at the bottom, and stretched.

use arcade_protocol::Seat;
use arcade_protocol::games::rumble::{HALF_TURN, QUARTER_TURN, Rumble, Vector, swing};

use crate::games::field::MIDDLE;

/// The distance from the arena's centre that reaches the field's edge.
pub(super) const EDGE: i32 = 10_000;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Lens {
    /// The angle that is drawn at the bottom.
    pub(super) bottom: i32,
}

impl Lens {
    /// Two people at one keyboard have the bottom between them, and two rivals face each other as in pong.
    pub(super) fn new(rumble: &Rumble, own: &[Seat]) -> Self {
        let bottom = match Vec::from_iter(own.iter().map(|&seat| rumble.bearing(seat)))[..] {
            [only] => only,
            [first, second] if swing(first, second).abs() == HALF_TURN => first + QUARTER_TURN,
            [first, second] => first + swing(first, second) / 2,
            _ if rumble.goals.len() == 2 => QUARTER_TURN,
            _ => 0,
        };
        Self { bottom }
    }

    pub(super) fn project(self, x: f32, y: f32) -> (f32, f32) {
        let (sin, cos) = (self.bottom as f32 / 10.0).to_radians().sin_cos();
        let (right, down) = ((x * cos - y * sin) / EDGE as f32, (x * sin + y * cos) / EDGE as f32);
        (MIDDLE.0 * (1.0 + right), MIDDLE.1 * (1.0 + down))
    }

    pub(super) fn place(self, at: Vector) -> (f32, f32) {
        self.project(at.x as f32, at.y as f32)
    }

    /// Undoes the stretch, but not the turn, of a point that is given from the field's middle.
    pub(super) fn unstretch(x: f32, y: f32) -> Vector {
        Vector { x: (x * (EDGE as f32 / MIDDLE.0)) as i32, y: (y * (EDGE as f32 / MIDDLE.1)) as i32 }
    }
}
