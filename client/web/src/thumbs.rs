//! A thumb on glass or on a gamepad, as the keys that it stands for.

use std::time::Duration;

use arcade_client_core::Thumb;
use arcade_client_core::events::{Key, Stroke};

/// How far from the middle a stick must lean, of 1.
const DEAD_ZONE: f64 = 0.3;
/// A diagonal needs the lesser lean to be this share of the greater, so that straight lines are easy.
const DIAGONAL: f64 = 0.6;
const FIRST_REPEAT: Duration = Duration::from_millis(400);
const NEXT_REPEAT: Duration = Duration::from_millis(90);
const DOWN: usize = 2;

#[derive(Default)]
pub struct Stick {
    /// Up, left, down, right and fire: the key that each pressed, while it is held.
    held: [Option<Key>; 5],
    repeats_at: Duration,
}

impl Stick {
    /// Takes where the stick is now, with `y` downwards, and says what has changed.
    pub fn lean(
        &mut self,
        now: Duration,
        (x, y): (f64, f64),
        is_firing: bool,
        keys: [Key; 5],
        thumb: Thumb,
    ) -> Vec<(Key, Stroke)> {
        let y = if thumb == Thumb::Slider { 0.0 } else { y };
        let share = if thumb == Thumb::Stick { DIAGONAL } else { 1.0 };
        let leans = |along: f64, across: f64| along > DEAD_ZONE && along > share * across.abs();
        let wanted = [leans(-y, x), leans(-x, y), leans(y, x), leans(x, y), is_firing];
        let (was_moving, mut strokes) = (self.directions().next().is_some(), Vec::new());
        for ((held, is_wanted), key) in self.held.iter_mut().zip(wanted).zip(keys) {
            if !is_wanted {
                strokes.extend(held.take().map(|key| (key, Stroke::Release)));
            } else if held.is_none() {
                (*held, self.repeats_at) = (Some(key), now + FIRST_REPEAT);
                strokes.push((key, Stroke::Press));
            }
        }
        if thumb == Thumb::Slider && was_moving && self.directions().next().is_none() {
            strokes.extend([(keys[DOWN], Stroke::Press), (keys[DOWN], Stroke::Release)]);
        }
        if now >= self.repeats_at {
            self.repeats_at = now + NEXT_REPEAT;
            strokes.extend(self.directions().map(|key| (key, Stroke::Repeat)));
        }
        strokes
    }

    pub fn held(&self) -> impl Iterator<Item = Key> {
        self.held.iter().flatten().copied()
    }

    fn directions(&self) -> impl Iterator<Item = Key> {
        self.held[..4].iter().flatten().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Leans every 100 ms. A press is a letter, a release its capital and a repeat a plus.
    fn strokes(thumb: Thumb, leans: &[(f64, f64)]) -> String {
        let (mut stick, keys) = (Stick::default(), ['u', 'l', 'd', 'r', 'f'].map(Key::Char));
        let times = (0..).map(|step| Duration::from_millis(100 * step));
        let strokes = times.zip(leans).flat_map(|(now, &lean)| stick.lean(now, lean, false, keys, thumb));
        let letter = |(key, stroke): (Key, _)| match stroke {
            Stroke::Press => key.to_string().to_lowercase(),
            Stroke::Release => key.to_string(),
            Stroke::Repeat => "+".into(),
        };
        strokes.map(letter).collect()
    }

    #[test]
    fn each_kind_of_thumb_makes_its_own_keys_of_one_sweep() {
        let sweep = [(0.1, -0.2), (0.4, -1.0), (0.9, -0.8), (0.0, 0.0)];
        let kinds = [Thumb::Stick, Thumb::Cross, Thumb::Slider];
        assert_eq!(kinds.map(|thumb| strokes(thumb, &sweep)), ["urUR", "uUrR", "rRdD"]);
    }

    #[test]
    fn a_direction_that_is_held_repeats_after_a_while() {
        assert_eq!(strokes(Thumb::Cross, &[(0.0, 1.0); 6]), "d++");
    }
}
