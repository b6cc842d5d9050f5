//! A thing that fills one cell of the maze: two characters in a small window, a shape in a larger one.

use crate::paint::{Canvas, Ink, Look, Rgb};
use crate::views::art::badge;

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
    /// Other people's tokens are duller, and hollow.
    pub(super) is_bright: bool,
}

impl Token {
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, look: &Look, (x, y): (f32, f32)) {
        let scale = canvas.viewport().scale;
        let is_dull = !self.is_bright && look.has_shades() && self.shape == Shape::Gem;
        let color = if is_dull { self.color.mix(look.theme.background, 0.4) } else { self.color };
        let hollow = if self.is_bright || self.shape == Shape::Runner { color.bold() } else { color.plain() };
        let solid = if self.is_bright { badge(color, look) } else { hollow.bg(look.theme.background.into()) };
        if scale.round() < self.shape.fewest_pixels() {
            return canvas.label(x, y, &self.text, if self.shape == Shape::Runner { solid } else { hollow });
        }
        // A gem has points, so it needs a middle pixel.
        let side = scale.round() as usize | usize::from(self.shape == Shape::Gem);
        let rows = self.shape.rows(side);
        let ink = Ink::solid(color, if self.shape == Shape::Ball { 'O' } else { '%' });
        canvas.sprite((x, y), &Vec::from_iter(rows.iter().map(String::as_str)), 1, |pixel| {
            (pixel == b'#').then_some(ink)
        });
        match self.shape {
            Shape::Runner => canvas.label(x, y, &self.text, solid),
            Shape::Gem => canvas.label(x, y, self.text.chars().skip(1).collect::<String>(), solid),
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
