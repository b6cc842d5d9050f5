//! Whole-number geometry. Y grows downwards.
//!
//! Angles are in tenths of a degree. Zero points down, and they grow anticlockwise, so to the right from there.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

pub const TURN: i32 = 3600;
pub const HALF_TURN: i32 = TURN / 2;
pub const QUARTER_TURN: i32 = TURN / 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vector {
    pub x: i32,
    pub y: i32,
}

impl Vector {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn polar(angle: i32, length: i32) -> Self {
        Self { x: sine(angle, length), y: sine(angle + QUARTER_TURN, length) }
    }

    /// Right to a tenth of a degree.
    pub fn angle(self) -> i32 {
        let (across, down) = (i64::from(self.x).abs(), i64::from(self.y).abs());
        let ratio = 1000 * across.min(down) / across.max(down).max(1);
        let arc =
            ((450_000 * ratio + ratio * (1000 - ratio) * (140_200 + 38 * ratio) / 1000) / 1_000_000) as i32;
        let from_vertical = if across > down { QUARTER_TURN - arc } else { arc };
        let from_down = if self.y < 0 { HALF_TURN - from_vertical } else { from_vertical };
        if self.x < 0 { -from_down } else { from_down }
    }

    pub(crate) fn length(self) -> i32 {
        self.dot(self).isqrt() as i32
    }

    /// By a small angle. It rounds to the nearest, so that many turns leave the length much as it was.
    pub(crate) fn turned(self, angle: i32) -> Self {
        let Self { x: sine, y: cosine } = Self::polar(angle, 1 << 14);
        let mix = |along: i32, across: i32| {
            let sum = i64::from(along) * i64::from(cosine) + i64::from(across) * i64::from(sine);
            ((sum + (1 << 13)) >> 14).clamp(-20_000, 20_000) as i32
        };
        Self { x: mix(self.x, self.y), y: mix(self.y, -self.x) }
    }

    pub(crate) fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    pub(crate) fn is_within(self, radius: i32) -> bool {
        self.dot(self) < i64::from(radius).pow(2)
    }

    /// Whether it is less than this far each way.
    pub(crate) fn fits(self, x: i32, y: i32) -> bool {
        self.x.abs() < x && self.y.abs() < y
    }

    pub(crate) fn times(self, factor: i32) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }

    /// Whether sums and small multiples of it cannot overflow.
    pub(crate) fn is_sound(self) -> bool {
        [self.x, self.y].iter().all(|part| (-20_000..=20_000).contains(part))
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other.times(-1)
    }
}

/// The short way round from one angle to another.
pub fn swing(from: i32, to: i32) -> i32 {
    (to - from + HALF_TURN).rem_euclid(TURN) - HALF_TURN
}

/// Bhaskara's approximation, which is right to two parts in a thousand.
fn sine(angle: i32, length: i32) -> i32 {
    let angle = swing(0, angle);
    let product = i64::from(angle.abs() * (HALF_TURN - angle.abs()));
    (4 * product * i64::from(length * angle.signum()) / (4_050_000 - product)) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_and_lengths_agree_with_real_trigonometry() {
        for angle in 0..TURN {
            let (point, radians) = (Vector::polar(angle, 10_000), (f64::from(angle) / 10.0).to_radians());
            let exact = Vector { x: (10_000.0 * radians.sin()) as i32, y: (10_000.0 * radians.cos()) as i32 };
            assert!((point - exact).is_within(25) && swing(angle, exact.angle()).abs() <= 2, "{angle}");
        }
    }
}
