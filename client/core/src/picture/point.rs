//! A place, a size or a step.

use std::ops::{Add, Mul, Sub};

/// `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

pub(crate) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    pub(crate) const ZERO: Self = Self::all(0.0);

    pub(crate) const fn all(both: f32) -> Self {
        point(both, both)
    }

    /// One unit from the origin. The angle is in radians, clockwise from the right.
    pub(crate) fn heading(angle: f32) -> Self {
        let (sin, cos) = angle.sin_cos();
        point(cos, sin)
    }

    pub(crate) fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub(crate) fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    /// The least and the greatest of each coordinate.
    pub(crate) fn bounds(points: impl IntoIterator<Item = Self>) -> (Self, Self) {
        points.into_iter().fold((Self::all(f32::MAX), Self::all(f32::MIN)), |(least, most), Self { x, y }| {
            (point(least.x.min(x), least.y.min(y)), point(most.x.max(x), most.y.max(y)))
        })
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        self * Self::all(factor)
    }
}

/// Each coordinate by its own factor.
impl Mul for Point {
    type Output = Self;

    fn mul(self, factors: Self) -> Self {
        point(self.x * factors.x, self.y * factors.y)
    }
}
