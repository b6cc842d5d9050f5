//! Spreading a correction, or a step, over a few frames. Only the picture is smoothed, never the state.

use crate::picture::Point;

/// About 100 ms: over before a ball that was wrongly guessed at the far end can reach this one.
const EASE_TICKS: f32 = 6.0;
/// Enough to even out something that moves a whole unit on two ticks in three.
const AVERAGED_TICKS: u32 = 3;

/// Something that moves, in the view's own units. A thing that is put somewhere new gets a new id.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mover {
    pub(crate) id: u32,
    pub(crate) at: Point,
}

#[derive(Default)]
pub(super) struct Easing {
    /// How far each mover was drawn from where it was, and on which frame.
    errors: Vec<(Mover, u32)>,
    /// Where each was drawn on the latest frames.
    past: Vec<(Mover, u32)>,
}

impl Easing {
    /// Says whether anything moved.
    pub(super) fn correct(&mut self, before: &[Mover], after: &[Mover], frame: u32) -> bool {
        self.errors.retain(|&(_, since)| remaining(since, frame) > 0.0);
        let mut moved = false;
        for new in after {
            let Some(&old) = before.iter().find(|old| old.id == new.id && *old != new) else { continue };
            let drawn = self.apply(old, frame);
            self.errors.retain(|(error, _)| error.id != new.id);
            self.errors.push((Mover { id: new.id, at: drawn - new.at }, frame));
            moved = true;
        }
        moved
    }

    pub(super) fn apply(&self, mover: Mover, frame: u32) -> Point {
        let error = self.errors.iter().find(|(error, _)| error.id == mover.id);
        mover.at + error.map_or(Point::ZERO, |&(error, since)| error.at * remaining(since, frame))
    }

    pub(super) fn remember(&mut self, movers: Vec<Mover>, frame: u32) {
        self.past.retain(|&(_, then)| is_just_before(then, frame));
        for mover in movers {
            self.past.push((Mover { at: self.apply(mover, frame), ..mover }, frame));
        }
    }

    /// From where it is drawn to where it has been, on average, of late.
    pub(super) fn lag(&self, mover: Mover, frame: u32) -> Point {
        let past =
            self.past.iter().filter(|&&(past, then)| past.id == mover.id && is_just_before(then, frame));
        let now = self.apply(mover, frame);
        past.fold(Point::ZERO, |sum, (past, _)| sum + past.at - now) * (1.0 / AVERAGED_TICKS as f32)
    }
}

fn remaining(since: u32, frame: u32) -> f32 {
    (1.0 - since.abs_diff(frame) as f32 / EASE_TICKS).max(0.0)
}

fn is_just_before(then: u32, frame: u32) -> bool {
    (1..AVERAGED_TICKS).contains(&frame.wrapping_sub(then))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::point;

    fn at(x: f32) -> Mover {
        Mover { id: 1, at: point(x, 0.0) }
    }

    #[test]
    fn a_correction_starts_where_the_picture_was_and_is_gone_in_six_frames() {
        let mut easing = Easing::default();
        assert!(easing.correct(&[at(12.0)], &[at(0.0)], 100));
        assert_eq!([100, 103, 106, 200].map(|frame| easing.apply(at(0.0), frame).x), [12.0, 6.0, 0.0, 0.0]);
    }

    #[test]
    fn uneven_steps_are_evened_out() {
        let (mut easing, mut places) = (Easing::default(), Vec::new());
        for (frame, x) in (0..).zip([0.0, 3.0, 6.0, 6.0, 9.0, 12.0, 12.0]) {
            easing.remember(vec![at(x)], frame);
            places.push(x + easing.lag(at(x), frame).x);
        }
        assert_eq!(places[2..], [3.0, 5.0, 7.0, 9.0, 11.0]);
    }
}
