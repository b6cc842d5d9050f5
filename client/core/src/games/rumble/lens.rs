//! From the round arena to the field, on which it is turned so that our goal is at the bottom, and stretched.

use arcade_protocol::Seat;
use arcade_protocol::games::rumble::{HALF_TURN, QUARTER_TURN, Rumble, Vector, swing};

use crate::games::field::MIDDLE;
use crate::picture::{Band, Point, Turn, point};

/// The distance from the arena's centre that reaches the field's edge.
pub(super) const EDGE: i32 = 10_000;

#[derive(Clone, Copy, Default)]
pub(super) struct Lens {
    /// The angle that is drawn at the bottom.
    pub(super) bottom: i32,
}

impl Lens {
    /// Two people at one keyboard have the bottom between them, and two rivals face each other as in pong.
    pub(super) fn new(rumble: &Rumble, own: &[Seat], turn: Turn) -> Self {
        let bottom = match Vec::from_iter(own.iter().map(|&seat| rumble.bearing(seat)))[..] {
            // The field's left side is then the bottom of the screen.
            [only] if turn == Turn::LeftDown => only + QUARTER_TURN,
            [only] => only,
            [first, second] if swing(first, second).abs() == HALF_TURN => first + QUARTER_TURN,
            [first, second] => first + swing(first, second) / 2,
            _ if rumble.goals.len() == 2 => QUARTER_TURN,
            _ => 0,
        };
        Self { bottom }
    }

    /// A step in the arena, as a step on the field.
    pub(super) fn turn(self, Point { x, y }: Point) -> Point {
        let Point { x: cos, y: sin } = Point::heading(radians(self.bottom));
        point(x * cos - y * sin, x * sin + y * cos) * MIDDLE * (1.0 / EDGE as f32)
    }

    pub(super) fn place(self, at: Vector) -> Point {
        MIDDLE + self.turn(in_arena(at))
    }

    /// The part of the rim between two distances from the centre, and between two angles.
    pub(super) fn band(self, [inner, outer]: [i32; 2], [from, to]: [i32; 2]) -> Band {
        let angles = [to, from].map(|angle| radians(QUARTER_TURN - angle + self.bottom));
        Band {
            radii: MIDDLE * (outer as f32 / EDGE as f32),
            hollow: inner as f32 / outer as f32,
            angles,
            mortar: 0.0,
        }
    }

    /// Undoes the stretch, but not the turn, of a point on the field.
    pub(super) fn unstretch(at: Point) -> Vector {
        let along = |at: f32, middle: f32| ((at / middle - 1.0) * EDGE as f32) as i32;
        Vector { x: along(at.x, MIDDLE.x), y: along(at.y, MIDDLE.y) }
    }
}

pub(super) fn in_arena(vector: Vector) -> Point {
    point(vector.x as f32, vector.y as f32)
}

pub(super) fn radians(angle: i32) -> f32 {
    (angle as f32 / 10.0).to_radians()
}
