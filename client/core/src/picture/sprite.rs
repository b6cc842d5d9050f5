//! A drawing of one thing, at every fineness.

use arcade_protocol::games::maze::Direction;

use super::ink::Hue;
use super::outline;
use super::point::{Point, point};

/// A figure is drawn on a grid that is this high, with its middle at 0, 0.
const FIGURE_HEIGHT: f32 = 40.0;

/// In `text` and `dots`, a row holds its frames side by side, with a space between them.
#[derive(Debug)]
pub(crate) struct Sprite {
    pub(crate) size: Point,
    /// For ASCII in a small window.
    pub(crate) text: &'static [&'static str],
    /// Sizes that are drawn dot by dot, as a figure does not survive so few. Each letter is a `Coat`'s, or `.` for nothing.
    pub(crate) dots: &'static [&'static [&'static str]],
    /// From the back to the front.
    pub(crate) figure: &'static [Part],
    /// How far down the figure a player's letter goes.
    pub(crate) chest: i16,
}

/// A sprite as it is to be drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub(crate) sprite: &'static Sprite,
    /// It alternates between two.
    pub(crate) frame: u8,
    /// Sprites are drawn facing up.
    pub(crate) facing: Direction,
    /// Whether `facing` is a way on the field, and so turns with it.
    pub(crate) has_heading: bool,
    /// Times its own size.
    pub(crate) zoom: f32,
    pub(crate) lamp: Hue,
    /// A player's letter.
    pub(crate) mark: Option<char>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coat {
    /// `#`, the shape's own colour.
    Body,
    /// `+`
    Light,
    /// `-`
    Shade,
    /// `o`, a second colour.
    Lamp,
    /// `x`
    Dark,
    /// `w`
    White,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    coat: Coat,
    cut: Cut,
    is_paired: bool,
    frame: Option<u8>,
}

#[derive(Clone, Copy, Debug)]
enum Cut {
    Oval { at: (i16, i16), radii: (i16, i16) },
    Slab { at: (i16, i16), reach: (i16, i16), rounding: i16 },
    Polygon(&'static [(i16, i16)]),
    Symmetric(&'static [(i16, i16)]),
}

impl Sprite {
    pub(crate) fn pose(&'static self, frame: u32) -> Pose {
        Pose {
            sprite: self,
            frame: (frame % 2) as u8,
            facing: Direction::Up,
            has_heading: false,
            zoom: 1.0,
            lamp: Hue::TEXT,
            mark: None,
        }
    }
}

impl Pose {
    pub(crate) fn marked(self, mark: char) -> Self {
        Self { mark: Some(mark), ..self }
    }

    pub(crate) fn size(self) -> Point {
        let turned = self.turn(self.sprite.size * self.zoom);
        point(turned.x.abs(), turned.y.abs())
    }

    /// Before it is turned.
    pub(crate) fn height(self) -> f32 {
        self.sprite.size.y * self.zoom
    }

    /// Where its letter goes, from its centre.
    pub(crate) fn chest(self) -> Point {
        self.turn(point(0.0, f32::from(self.sprite.chest) * self.height() / FIGURE_HEIGHT))
    }

    /// Its figure, around its centre.
    pub(crate) fn polygons(self) -> Vec<(Coat, Vec<Point>)> {
        let unit = self.height() / FIGURE_HEIGHT;
        let parts =
            self.sprite.figure.iter().filter(|part| part.frame.is_none_or(|frame| frame == self.frame));
        let mut polygons = Vec::new();
        for part in parts {
            let outline = part.cut.outline();
            for &side in &[1.0, -1.0][..1 + usize::from(part.is_paired)] {
                let place = |&corner: &Point| self.turn(corner * point(side * unit, unit));
                polygons.push((part.coat, outline.iter().map(place).collect()));
            }
        }
        polygons
    }

    /// This frame of `rows`.
    pub(crate) fn frame_of(self, rows: &[&'static str]) -> Vec<&'static str> {
        rows.iter().filter_map(|row| row.split(' ').cycle().nth(self.frame.into())).collect()
    }

    pub(crate) fn turn(self, Point { x, y }: Point) -> Point {
        match self.facing {
            Direction::Up => point(x, y),
            Direction::Down => point(-x, -y),
            Direction::Left => point(y, -x),
            Direction::Right => point(-y, x),
        }
    }
}

impl Coat {
    pub(crate) const ALL: [Self; 6] =
        [Self::Body, Self::Light, Self::Shade, Self::Lamp, Self::Dark, Self::White];

    pub(crate) fn of_letter(letter: u8) -> Option<Self> {
        b"#+-oxw".iter().position(|&known| known == letter).map(|index| Self::ALL[index])
    }

    pub(crate) fn hue(self, body: Hue, lamp: Hue) -> Hue {
        match self {
            Self::Body => body,
            Self::Light => body.lit(6),
            Self::Shade => body.dim(4),
            Self::Lamp => lamp,
            Self::Dark => Hue::BACKGROUND,
            Self::White => Hue::TEXT,
        }
    }

    pub(crate) const fn oval(self, at: (i16, i16), radii: (i16, i16)) -> Part {
        self.part(Cut::Oval { at, radii })
    }

    pub(crate) const fn disc(self, at: (i16, i16), radius: i16) -> Part {
        self.oval(at, (radius, radius))
    }

    /// `reach` is from its middle to its sides.
    pub(crate) const fn slab(self, at: (i16, i16), reach: (i16, i16), rounding: i16) -> Part {
        self.part(Cut::Slab { at, reach, rounding })
    }

    pub(crate) const fn polygon(self, corners: &'static [(i16, i16)]) -> Part {
        self.part(Cut::Polygon(corners))
    }

    /// A polygon by its right half, from the top down.
    pub(crate) const fn symmetric(self, half: &'static [(i16, i16)]) -> Part {
        self.part(Cut::Symmetric(half))
    }

    const fn part(self, cut: Cut) -> Part {
        Part { coat: self, cut, is_paired: false, frame: None }
    }
}

impl Part {
    /// With its mirror image on the other side.
    pub(crate) const fn paired(self) -> Self {
        Self { is_paired: true, ..self }
    }

    /// In one of the two frames.
    pub(crate) const fn on(self, frame: u8) -> Self {
        Self { frame: Some(frame), ..self }
    }
}

impl Cut {
    fn outline(self) -> Vec<Point> {
        let place = |&(x, y): &(i16, i16)| point(x.into(), y.into());
        // Curves are cut at about their size on a field, which decides how many corners they need.
        let around =
            |at, outline: Vec<Point>| outline.into_iter().map(|corner| place(&at) + corner * 10.0).collect();
        match self {
            Self::Oval { at, radii } => around(at, outline::oval(place(&radii) * 0.2)),
            Self::Slab { at, reach, rounding } => {
                around(at, outline::slab(place(&reach) * 0.2, f32::from(rounding) * 0.1))
            }
            Self::Polygon(corners) => corners.iter().map(place).collect(),
            Self::Symmetric(half) => {
                let mirrored = half.iter().rev().map(|corner| place(corner) * point(-1.0, 1.0));
                half.iter().map(place).chain(mirrored).collect()
            }
        }
    }
}

#[cfg(test)]
impl Sprite {
    /// Checks that it is just what can be hit, in every form, and that each frame is a rectangle.
    pub(crate) fn assert_covers(&'static self, width: usize, height: usize) {
        let widths = |rows: &[&str]| {
            std::collections::BTreeSet::from_iter(rows.iter().flat_map(|row| row.split(' ')).map(str::len))
        };
        assert_eq!(self.size, point(width as f32, height as f32));
        assert_eq!((widths(self.text), 2 * self.text.len()), ([width].into(), height), "{:?}", self.text);
        assert_eq!((widths(self.dots[0]), self.dots[0].len()), ([width].into(), height), "{:?}", self.text);
        assert!(self.dots.iter().all(|rows| widths(rows).len() == 1), "{:?}", self.text);
        for frame in 0..2 {
            let (least, most) =
                Point::bounds(self.pose(frame).polygons().into_iter().flat_map(|(_, corners)| corners));
            let is_within = |corner: Point| {
                corner.x.abs() <= self.size.x / 2.0 + 0.01 && corner.y.abs() <= self.size.y / 2.0 + 0.01
            };
            assert!(
                is_within(least) && is_within(most) && (most - least).length() > 0.7 * self.size.length(),
                "{:?}",
                self.text
            );
        }
    }
}
