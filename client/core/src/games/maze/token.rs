//! A thing that fills one cell of the maze: two characters in a small window, a sprite in a larger one.

use crate::color::Rgb;
use crate::games::art::{Coat, badge, draw_art};
use crate::ui::paint::{Canvas, Look};

/// The pixels to a cell from which each size of art is used. The larger two overhang a cell a little.
const PIXELS: [f32; 3] = [2.5, 3.5, 6.0];

#[rustfmt::skip]
const RUNNER: [&[&str]; 3] = [&[
    "+++",
    "###",
    "###",
], &[
    ".+++. .+++.",
    "+o+o+ +o+o+",
    "##### #####",
    ".###. .###.",
    ".#..# #..#.",
], &[
    "..+++.. ..+++..",
    ".+o+o+. .+o+o+.",
    "..+++.. ..+++..",
    "######. .######",
    ".#####+ +#####.",
    ".##.##. .##.##.",
    "--..... .....--",
]];

/// At the smallest size it would have the outline of a ball, so there it stays text.
#[rustfmt::skip]
const GEM: [&[&str]; 3] = [&[], &[
    "..+..",
    ".+##.",
    "+###-",
    ".##-.",
    "..-..",
], &[
    ".++###.",
    "++####-",
    "+#####-",
    "#####--",
    ".###--.",
    "..#--..",
    "...-...",
]];

#[rustfmt::skip]
const BALL: [&[&str]; 3] = [&[
    ".#.",
    "###",
    ".#.",
], &[
    ".###.",
    "#+###",
    "#####",
    "####-",
    ".#--.",
], &[
    "..###..",
    ".++###.",
    "#+#####",
    "#######",
    "######-",
    ".###--.",
    "..---..",
]];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// The steps that it has taken, for its legs.
    Runner {
        stride: u32,
    },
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
        let (sizes, frame, letter) = match self.shape {
            Shape::Runner { stride } => (RUNNER, stride, &self.text[..]),
            Shape::Gem => (GEM, 0, self.text.trim_start_matches(|symbol: char| !symbol.is_alphabetic())),
            Shape::Ball => (BALL, 0, ""),
        };
        let fitting =
            sizes.into_iter().zip(PIXELS).rfind(|&(art, pixels)| scale >= pixels && !art.is_empty());
        let Some((art, pixels)) = fitting else { return canvas.label(x, y, &self.text, style) };
        let dot = (scale / pixels) as i32;
        let (_, chest) =
            draw_art(canvas, look, (x, y), (art, dot), frame, Coat { body: color, lamp: behind });
        canvas.label(x, if self.shape == Shape::Gem { y } else { chest }, letter, style.bg(behind.into()));
    }
}
