//! A picture by itself, for a canvas of its own.

use serde::Serialize;

use super::tracing::{Drawing, Tracer};
use crate::picture::{Form, Picture, Point, Shape, TextStyle, point};
use crate::ui::paint::palette::Palette;

pub struct Painting {
    /// In whole pixels.
    pub size: Point,
    /// From the back to the front, over the theme's background.
    pub drawings: Vec<Drawing>,
    pub labels: Vec<Label>,
}

/// Text to lay over a painting.
#[derive(PartialEq, Serialize)]
pub struct Label {
    pub text: String,
    /// Its middle, as shares of the sides.
    pub at: [f32; 2],
    /// `0xRRGGBB`.
    pub color: u32,
    pub is_badge: bool,
    pub is_news: bool,
}

impl Painting {
    /// As large as fits in `room` pixels.
    pub(crate) fn new(picture: &Picture, room: Point, palette: &Palette) -> Self {
        let scale = (room.x / picture.size.x).min(room.y / picture.size.y);
        let size = point((picture.size.x * scale).round(), (picture.size.y * scale).round());
        let tracer = Tracer::new(picture, Point::ZERO, size.x, Point::all(scale), palette);
        let label = |shape: &Shape| match &shape.form {
            Form::Label(text) => Some(Label {
                text: text.text.trim().to_owned(),
                at: [shape.at.x / picture.size.x, shape.at.y / picture.size.y],
                color: palette.color(shape.ink.hue).to_hex(),
                is_badge: text.style == TextStyle::Badge,
                is_news: text.is_news,
            }),
            _ => None,
        };
        Self {
            size,
            drawings: picture.shapes.iter().map(|shape| tracer.trace(shape)).collect(),
            labels: picture.shapes.iter().filter_map(label).collect(),
        }
    }
}
