//! Filling a polygon on a grid.

use std::ops::Range;

use crate::picture::Point;

/// Gives `fill` each run of dots whose middles are inside, with its row. Runs may reach past the sides.
pub(super) fn scan(corners: &[Point], rows: i32, mut fill: impl FnMut(i32, Range<i32>)) {
    let (mut crossings, Some(mut a)) = (Vec::with_capacity(64), corners.last()) else { return };
    for b in corners {
        let (from, to) = (round(a.y), round(b.y));
        for row in from.min(to).max(0)..from.max(to).min(rows) {
            crossings.push((row, round(a.x + (b.x - a.x) * (row as f32 + 0.5 - a.y) / (b.y - a.y))));
        }
        a = b;
    }
    crossings.sort_unstable();
    crossings.chunks_exact(2).for_each(|run| fill(run[0].0, run[0].1..run[1].1));
}

/// Bounded, so that sums of dots cannot overflow whatever a peer's state says.
pub(super) fn round(dots: f32) -> i32 {
    const BOUND: i32 = 1 << 16;
    // `floor` would be a call to the C library.
    (f64::from(dots) + f64::from(BOUND) + 0.5).clamp(0.0, f64::from(2 * BOUND)) as i32 - BOUND
}
