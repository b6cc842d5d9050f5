//! The twinkling stars. Each client has its own, and they never cross the network.

use arcade_protocol::Dice;

use crate::picture::{Form, Hue, Picture, Point, point};

const SLOTS: usize = 99;
/// By then the sky is as full as it gets, so a longer gap between frames needs no more steps.
const LONGEST_CATCH_UP: u32 = 300;
/// A star's place is in these parts of the sky's width and height.
const GRID: i32 = 1 << 12;

pub(super) struct Stars {
    slots: [Option<(i32, i32)>; SLOTS],
    dice: Dice,
    frame: u32,
}

impl Default for Stars {
    fn default() -> Self {
        Self { slots: [None; SLOTS], dice: Dice::new(0.into()), frame: 0 }
    }
}

impl Stars {
    /// Takes one step for each frame since the last call.
    pub(super) fn twinkle(&mut self, frame: u32) {
        let steps = frame.abs_diff(std::mem::replace(&mut self.frame, frame));
        for _ in 0..steps.min(LONGEST_CATCH_UP) {
            let slot = &mut self.slots[self.dice.roll(0..SLOTS as i32) as usize];
            *slot = slot.is_none().then(|| (self.dice.roll(0..GRID), self.dice.roll(0..GRID)));
        }
    }

    pub(super) fn draw(&self, picture: &mut Picture, sky: Point) {
        for (slot, (x, y)) in self.slots.iter().enumerate().filter_map(|(slot, star)| Some((slot, (*star)?)))
        {
            let (size, ink) = match slot % 11 {
                0 => (0.42, Hue::MUTED.scenery('+')),
                1..=3 => (0.28, Hue::TEXT.scenery('·')),
                _ => (0.2, Hue::MUTED.scenery('.')),
            };
            picture.add(point(x as f32, y as f32) * sky * (1.0 / GRID as f32), Form::Speck(size), ink);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_step_lights_one_dark_slot_at_a_new_place_or_darkens_a_lit_one() {
        let (mut stars, mut picked, mut places) = (Stars::default(), BTreeSet::new(), Vec::new());
        for frame in 1..2000 {
            let before = stars.slots;
            stars.twinkle(frame);
            let changed: Vec<_> = (0..SLOTS).filter(|&slot| before[slot] != stars.slots[slot]).collect();
            let [slot] = changed[..] else { panic!("{changed:?} changed on frame {frame}") };
            assert_ne!(before[slot].is_some(), stars.slots[slot].is_some());
            picked.insert(slot);
            places.extend(stars.slots[slot]);
        }
        assert_eq!(picked.len(), 99);
        assert_eq!(places.iter().collect::<BTreeSet<_>>().len(), places.len());
    }

    #[test]
    fn the_sky_follows_the_clock_and_not_how_often_it_is_drawn() {
        let (mut often, mut seldom) = (Stars::default(), Stars::default());
        (0..200).for_each(|call| often.twinkle(call / 2));
        seldom.twinkle(99);
        assert_eq!(often.slots, seldom.slots);
    }
}
