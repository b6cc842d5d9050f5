//! Sprites as dots, at the sizes that the window calls for.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::scanline::scan;
use crate::picture::sprite::Coat;
use crate::picture::{Point, Pose, point};

/// Samples along each side of a dot.
const SAMPLES: usize = 3;
/// Several windows' worth. Past it, they are all made again as they are needed.
const MOST_KEPT: usize = 500;

pub(super) struct Stencil {
    pub(super) width: usize,
    pub(super) coats: Vec<Option<Coat>>,
}

/// By the sprite's address, its frame, the way that it faces, and the dots across and down.
#[derive(Default)]
pub(crate) struct Stencils(Mutex<FxHashMap<[usize; 5], Arc<Stencil>>>);

impl Stencils {
    /// It may be a dot larger or smaller than is asked for.
    pub(super) fn get(&self, pose: Pose, (width, height): (usize, usize)) -> Arc<Stencil> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() > MOST_KEPT {
            kept.clear();
        }
        let key =
            [std::ptr::from_ref(pose.sprite).addr(), pose.frame.into(), pose.facing as usize, width, height];
        let make =
            || Stencil::drawn(pose, width, height).unwrap_or_else(|| Stencil::sampled(pose, width, height));
        kept.entry(key).or_insert_with(|| Arc::new(make())).clone()
    }
}

impl Stencil {
    pub(super) fn height(&self) -> usize {
        self.coats.len() / self.width
    }

    /// The nearest that was drawn dot by dot, if any is near.
    fn drawn(pose: Pose, width: usize, height: usize) -> Option<Self> {
        let sizes = pose.sprite.dots.iter().map(|rows| Self::turned(&pose.frame_of(rows), pose));
        let misfit = |stencil: &Self| [stencil.width.abs_diff(width), stencil.height().abs_diff(height)];
        let near = sizes.filter(|stencil| misfit(stencil).iter().all(|&dots| dots <= 1));
        near.min_by_key(|stencil| misfit(stencil).iter().sum::<usize>())
    }

    fn turned(rows: &[&str], pose: Pose) -> Self {
        let last = point(rows.first().map_or(0, |row| row.len()) as f32 - 1.0, rows.len() as f32 - 1.0);
        let (corner, far_corner) = Point::bounds([Point::ZERO, pose.turn(last)]);
        let width = (far_corner - corner).x as usize + 1;
        let mut coats = vec![None; width * ((far_corner - corner).y as usize + 1)];
        for (y, row) in rows.iter().enumerate() {
            for (x, letter) in row.bytes().enumerate() {
                let at = pose.turn(point(x as f32, y as f32)) - corner;
                coats[at.y as usize * width + at.x as usize] = Coat::of_letter(letter);
            }
        }
        Self { width, coats }
    }

    /// Each dot gets the coat that covers most of it, if enough is covered.
    fn sampled(pose: Pose, width: usize, height: usize) -> Self {
        let (columns, rows, size) = (width * SAMPLES, height * SAMPLES, pose.size());
        let scale = point(columns as f32 / size.x, rows as f32 / size.y);
        let mut samples = vec![None; columns * rows];
        for (coat, mut corners) in pose.polygons() {
            corners.iter_mut().for_each(|corner| *corner = (*corner + size * 0.5) * scale);
            scan(&corners, rows as i32, |row, run| {
                let index = |x: i32| row as usize * columns + x.clamp(0, columns as i32) as usize;
                samples[index(run.start)..index(run.end)].fill(Some(coat));
            });
        }
        let vote = |dot: usize| {
            let first = dot / width * SAMPLES * columns + dot % width * SAMPLES;
            let within = (0..SAMPLES).flat_map(|row| &samples[first + row * columns..][..SAMPLES]).flatten();
            let count = |&coat: &Coat| within.clone().filter(|&&sample| sample == coat).count();
            Coat::ALL
                .into_iter()
                .max_by_key(count)
                .filter(|_| 5 * within.clone().count() >= 2 * SAMPLES.pow(2))
        };
        Self { width, coats: (0..width * height).map(vote).collect() }
    }
}
