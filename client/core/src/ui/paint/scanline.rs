//! Filling a polygon on a grid.

use std::ops::Range;

use crate::picture::Point;

/// Gives `fill` each run of dots whose middles are inside, with its row. Runs may reach past the sides.
pub(super) fn scan(corners: &[Point], rows: i32, mut fill: impl FnMut(i32, Range<i32>)) {
    let (least, most) = Point::bounds(corners.iter().copied());
    let mut crossings = Vec::new();
    for row in round(least.y).max(0)..round(most.y).min(rows) {
        let y = row as f32 + 0.5;
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        crossings.clear();
        for (a, b) in edges.filter(|(a, b)| (a.y <= y) != (b.y <= y)) {
            crossings.push(round(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)));
        }
        crossings.sort_unstable();
        crossings.chunks_exact(2).for_each(|run| fill(row, run[0]..run[1]));
    }
}

/// Bounded, so that sums of dots cannot overflow whatever a peer's state says.
pub(super) fn round(dots: f32) -> i32 {
    const BOUND: i32 = 1 << 16;
    // `floor` would be a call to the C library.
    (f64::from(dots) + f64::from(BOUND) + 0.5).clamp(0.0, f64::from(2 * BOUND)) as i32 - BOUND
}
