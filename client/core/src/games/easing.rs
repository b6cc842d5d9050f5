//! Spreading a correction over a few frames. Only the picture is smoothed, never the state.

/// About 100 ms: over before a ball that was wrongly guessed at the far end can reach this one.
const EASE_TICKS: f32 = 6.0;

/// Something that moves, in the view's own units. A thing that is put somewhere new gets a new id.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mover {
    pub(crate) id: u32,
    pub(crate) x: f32,
    pub(crate) y: f32,
}

#[derive(Default)]
pub(super) struct Easing {
    /// How far each mover was drawn from where it was, and on which frame.
    errors: Vec<(Mover, u32)>,
}

impl Easing {
    /// Says whether anything moved.
    pub(super) fn correct(&mut self, before: &[Mover], after: &[Mover], frame: u32) -> bool {
        self.errors.retain(|&(_, since)| remaining(since, frame) > 0.0);
        let mut moved = false;
        for new in after {
            let Some(&old) = before.iter().find(|old| old.id == new.id && *old != new) else { continue };
            let (x, y) = self.apply(old, frame);
            self.errors.retain(|(error, _)| error.id != new.id);
            self.errors.push((Mover { id: new.id, x: x - new.x, y: y - new.y }, frame));
            moved = true;
        }
        moved
    }

    pub(super) fn apply(&self, mover: Mover, frame: u32) -> (f32, f32) {
        let error = self.errors.iter().find(|(error, _)| error.id == mover.id);
        let (dx, dy) = error.map_or((0.0, 0.0), |&(error, since)| {
            (error.x * remaining(since, frame), error.y * remaining(since, frame))
        });
        (mover.x + dx, mover.y + dy)
    }
}

fn remaining(since: u32, frame: u32) -> f32 {
    (1.0 - since.abs_diff(frame) as f32 / EASE_TICKS).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_correction_starts_where_the_picture_was_and_is_gone_in_six_frames() {
        let (guessed, real) = (Mover { id: 1, x: 12.0, y: 0.0 }, Mover { id: 1, x: 0.0, y: 0.0 });
        let mut easing = Easing::default();
        assert!(easing.correct(&[guessed], &[real], 100));
        assert_eq!([100, 103, 106, 200].map(|frame| easing.apply(real, frame).0), [12.0, 6.0, 0.0, 0.0]);
    }
}
