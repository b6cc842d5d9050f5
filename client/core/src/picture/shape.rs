//! The kinds of shape.

use std::mem::discriminant;
use std::sync::Arc;

use super::ink::{Ink, Weight};
use super::outline;
use super::photo::Photo;
use super::point::Point;
use super::sprite::Pose;

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    /// Its centre.
    pub(crate) at: Point,
    /// Finer movement, which is added where there are real pixels. Elsewhere it would only cost bytes.
    pub(crate) drift: Point,
    pub(crate) form: Form,
    pub(crate) ink: Ink,
    /// What stands for it where it is too small to be made out.
    pub(crate) caption: Option<Text>,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Slab {
        size: Point,
        rounding: f32,
    },
    /// A square of wall, which meets its neighbours.
    Tile(f32),
    Oval(Point),
    Arc(Band),
    /// It narrows from `width` to nothing at its `tail`.
    Streak {
        tail: Point,
        width: f32,
    },
    /// A shot of this size.
    Bolt(Point),
    /// A star or a spark, of this diameter. It never hides anything solid.
    Speck(f32),
    Sprite(Pose),
    /// Large letters, with strokes of `stroke` units.
    Lettering {
        text: String,
        stroke: f32,
    },
    /// A few letters on a badge, which move with a piece.
    Tag(String),
    /// Ordinary text, over everything. In blocks, a piece that it hides is shown beside it.
    Label(Text),
    Board(Board),
    Photo {
        photo: Arc<Photo>,
        size: Point,
    },
}

/// A part of the space between two ellipses.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Band {
    /// Of the outer one.
    pub(crate) radii: Point,
    /// The inner one's size, as a share of that.
    pub(crate) hollow: f32,
    /// Where it starts and ends, as `Point::heading` takes them.
    pub(crate) angles: [f32; 2],
    /// The angle that is taken off each end, where that can be seen.
    pub(crate) mortar: f32,
}

/// Squares of one unit, in reading order.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub(crate) columns: usize,
    pub(crate) squares: Vec<Option<Ink>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub(crate) text: String,
    pub(crate) style: TextStyle,
    /// It tells of the match, and belongs to no place on the field.
    pub(crate) is_news: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextStyle {
    Plain,
    Bold,
    /// Cut out of a solid colour.
    Badge,
}

impl Shape {
    pub(crate) fn captioned(&mut self, caption: Text) -> &mut Self {
        self.caption = Some(caption);
        self
    }

    pub(crate) fn fine_place(&self) -> Point {
        self.at + self.drift
    }

    /// A point of it: for an arc, that is not its centre.
    pub(crate) fn anchor(&self) -> Point {
        match self.form {
            Form::Arc(Band { radii, hollow, angles: [from, to], .. }) => {
                self.at + Point::heading(from.midpoint(to)) * radii * hollow.midpoint(1.0)
            }
            _ => self.at,
        }
    }

    pub(super) fn can_move(&self) -> bool {
        !matches!(self.form, Form::Tile(_) | Form::Label(_) | Form::Board(_))
    }

    /// Whether it could be the same thing, a moment later.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let is_same_form = match (&self.form, &other.form) {
            (Form::Sprite(a), Form::Sprite(b)) => std::ptr::eq(a.sprite, b.sprite),
            (Form::Arc(a), Form::Arc(b)) => a.radii == b.radii,
            (Form::Oval(a), Form::Oval(b)) | (Form::Slab { size: a, .. }, Form::Slab { size: b, .. }) => {
                a == b
            }
            (a, b) => discriminant(a) == discriminant(b),
        };
        // A piece that changes colour, as a ball does when it is hit, still moves.
        let is_same_hue = self.ink.hue.role == other.ink.hue.role || self.ink.weight == Weight::Piece;
        is_same_form && self.ink.weight == other.ink.weight && is_same_hue
    }

    pub(super) fn distance(&self, other: &Self) -> f32 {
        let turn = match (&self.form, &other.form) {
            (Form::Arc(a), Form::Arc(b)) => (a.angles[0] - b.angles[0]).abs() * a.radii.y,
            _ => 0.0,
        };
        (self.fine_place() - other.fine_place()).length() + turn
    }

    pub(super) fn lean_towards(&mut self, twin: &Self, share: f32) {
        self.drift = self.drift + (twin.fine_place() - self.fine_place()) * share;
        if let (Form::Arc(band), Form::Arc(next)) = (&mut self.form, &twin.form) {
            band.angles = [0, 1].map(|end| band.angles[end] + (next.angles[end] - band.angles[end]) * share);
        }
    }
}

impl Form {
    /// Empty for a form that is more than one polygon.
    pub(crate) fn outline(&self) -> Vec<Point> {
        match *self {
            Self::Slab { size, rounding } => outline::slab(size, rounding),
            Self::Tile(side) => outline::slab(Point::all(side), 0.0),
            Self::Bolt(size) => outline::slab(size, size.x / 2.0),
            Self::Oval(size) => outline::oval(size),
            Self::Speck(diameter) => outline::oval(Point::all(diameter)),
            Self::Arc(Band { radii, hollow, angles: [from, to], mortar }) => {
                outline::band(radii, hollow, [from + mortar, to - mortar])
            }
            Self::Streak { tail, width } => outline::streak(tail, width),
            _ => Vec::new(),
        }
    }
}

impl Band {
    pub(crate) fn ring(radii: Point, hollow: f32) -> Self {
        Self { radii, hollow, angles: [0.0, std::f32::consts::TAU], mortar: 0.0 }
    }
}

impl Board {
    pub(crate) fn size(&self) -> Point {
        Point { x: self.columns as f32, y: (self.squares.len() / self.columns.max(1)) as f32 }
    }
}

impl Text {
    pub(crate) fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), style: TextStyle::Plain, is_news: false }
    }

    pub(crate) fn bold(text: impl Into<String>) -> Self {
        Self { text: text.into(), style: TextStyle::Bold, is_news: false }
    }

    pub(crate) fn badge(text: impl Into<String>) -> Self {
        Self { text: text.into(), style: TextStyle::Badge, is_news: false }
    }

    /// A badge with a margin, for words.
    pub(crate) fn sign(text: &str) -> Self {
        Self::badge(format!(" {text} "))
    }

    pub(crate) fn news(text: &str) -> Self {
        Self { is_news: true, ..Self::sign(text) }
    }
}
