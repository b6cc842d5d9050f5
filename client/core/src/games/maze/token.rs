//! A thing that fills one cell of the maze: two characters in a small window, a shape in a larger one.

use crate::color::Rgb;
use crate::games::art::badge;
use crate::ui::paint::{Canvas, Ink, Look};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Runner,
    Gem,
    Ball,
}

pub(super) struct Token {
    pub(super) shape: Shape,
    pub(super) text: String,
    pub(super) color: Rgb,
    pub(super) weight: Weight,
}

/// How much a token draws the eye. Solid is for what is ours, and shows without colour.
#[derive(Clone, Copy)]
pub(super) enum Weight {
    Dull,
    Plain,
    Solid,
}

impl Token {
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, look: &Look, (x, y): (f32, f32)) {
        let (scale, behind) = (canvas.viewport().scale, look.theme.background);
        let (color, style) = match self.weight {
            Weight::Dull if look.has_shades() => {
                (self.color.mix(behind, 0.35), self.color.mix(behind, 0.25).plain())
            }
            Weight::Dull => (self.color, self.color.plain()),
            Weight::Plain => (self.color, self.color.bold()),
            Weight::Solid => (self.color, badge(self.color, look)),
        };
        if scale.round() < self.shape.fewest_pixels() {
            return canvas.label(x, y, &self.text, style);
        }
        // A gem has points, so it needs a middle pixel.
        let side = scale.round() as usize | usize::from(self.shape == Shape::Gem);
        let rows = self.shape.rows(side);
        let ink = Ink::solid(color, if self.shape == Shape::Ball { 'O' } else { '%' });
        canvas.sprite((x, y), &Vec::from_iter(rows.iter().map(String::as_str)), 1, |pixel| {
            (pixel == b'#').then_some(ink)
        });
        match self.shape {
            Shape::Runner => canvas.label(x, y, &self.text, style.bg(behind.into())),
            Shape::Gem => {
                canvas.label(x, y, self.text.chars().skip(1).collect::<String>(), style.bg(behind.into()))
            }
            Shape::Ball => {}
        }
    }
}

impl Shape {
    /// With three pixels across, a gem would have the outline of a ball.
    fn fewest_pixels(self) -> f32 {
        if self == Self::Gem { 4.0 } else { 3.0 }
    }

    fn rows(self, side: usize) -> Vec<String> {
        let from_middle = |pixel: usize| ((2 * pixel + 1) as f32 / side as f32 - 1.0).abs();
        let covers = |u: f32, v: f32| match self {
            Self::Runner => true,
            Self::Gem => u + v < 1.0,
            Self::Ball => u.hypot(v) < 0.92,
        };
        let row =
            |y| (0..side).map(|x| if covers(from_middle(x), from_middle(y)) { '#' } else { '.' }).collect();
        (0..side).map(row).collect()
    }
}
