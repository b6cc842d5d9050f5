//! Curved shapes as polygons around their centres, which is all that a driver has to be able to fill.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use super::point::{Point, point};

pub(super) fn oval(size: Point) -> Vec<Point> {
    curve(size * 0.5, [0.0, TAU]).collect()
}

pub(super) fn slab(size: Point, rounding: f32) -> Vec<Point> {
    let rounding = rounding.min(size.x / 2.0).min(size.y / 2.0);
    let corners = [point(1.0, 1.0), point(-1.0, 1.0), point(-1.0, -1.0), point(1.0, -1.0)];
    if rounding <= 0.0 {
        return corners.map(|corner| corner * size * 0.5).into();
    }
    let rounded = |(corner, from): (Point, f32)| {
        let centre = corner * (size * 0.5 - Point::all(rounding));
        curve(Point::all(rounding), [from, from + FRAC_PI_2]).map(move |on_curve| centre + on_curve)
    };
    corners.into_iter().zip([0.0, FRAC_PI_2, PI, 3.0 * FRAC_PI_2]).flat_map(rounded).collect()
}

pub(super) fn band(radii: Point, hollow: f32, [from, to]: [f32; 2]) -> Vec<Point> {
    curve(radii, [from, to]).chain(curve(radii * hollow, [to, from])).collect()
}

pub(super) fn streak(tail: Point, width: f32) -> Vec<Point> {
    let back = tail.y.atan2(tail.x);
    curve(Point::all(width / 2.0), [back + FRAC_PI_2, back + 3.0 * FRAC_PI_2]).chain([tail]).collect()
}

/// With steps so short that it strays about a hundredth of a unit from the ellipse.
fn curve(radii: Point, [from, to]: [f32; 2]) -> impl Iterator<Item = Point> {
    let steps = ((to - from).abs() * 3.5 * radii.x.max(radii.y).sqrt()).ceil().clamp(2.0, 200.0) as u8;
    (0..=steps)
        .map(move |step| Point::heading(from + (to - from) * f32::from(step) / f32::from(steps)) * radii)
}
