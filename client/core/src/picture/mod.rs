//! A picture as a plain list of shapes, which any screen can draw as finely as it is able.
//!
//! Nothing here knows of cells or pixels. Places and sizes are in the units of the picture's own field.

mod font;
mod ink;
mod outline;
mod photo;
mod point;
mod shape;
pub(crate) mod sprite;
mod turn;

use arcade_protocol::Seat;

pub(crate) use self::font::{LETTER_HEIGHT, letter_dots, letter_strokes, lettering_width};
pub(crate) use self::ink::{Hue, Ink, Role, Weight, hue_of};
pub(crate) use self::photo::{Photo, Skin, Skins};
pub use self::point::Point;
pub(crate) use self::point::point;
pub(crate) use self::shape::{Band, Board, Form, Shape, Text, TextStyle};
pub(crate) use self::sprite::{Pose, Sprite};
pub(crate) use self::turn::Turn;

/// Nothing moves further than this in one tick.
const LONGEST_STEP: f32 = 2.5;

#[derive(Clone, Debug, Default)]
pub(crate) struct Picture {
    pub(crate) size: Point,
    /// From the back to the front. They may reach past the edge.
    pub(crate) shapes: Vec<Shape>,
    /// Whether a blow has knocked it a little to the left (-1) or to the right (1).
    pub(crate) jolt: i8,
}

impl Picture {
    pub(crate) fn new(size: Point) -> Self {
        Self { size, ..Self::default() }
    }

    pub(crate) fn add(&mut self, at: Point, form: Form, ink: Ink) -> &mut Shape {
        self.shapes.push_mut(Shape { at, drift: Point::ZERO, form, ink, caption: None })
    }

    /// By its top left corner.
    pub(crate) fn slab(&mut self, corner: Point, size: Point, ink: Ink) -> &mut Shape {
        self.add(corner + size * 0.5, Form::Slab { size, rounding: 0.0 }, ink)
    }

    pub(crate) fn disc(&mut self, at: Point, diameter: f32, ink: Ink) -> &mut Shape {
        self.add(at, Form::Oval(Point::all(diameter)), ink)
    }

    pub(crate) fn sprite(&mut self, at: Point, pose: Pose, ink: Ink) -> &mut Shape {
        self.add(at, Form::Sprite(pose), ink)
    }

    pub(crate) fn label(&mut self, at: Point, text: Text, hue: Hue) {
        self.add(at, Form::Label(text), hue.solid(' '));
    }

    /// Lets all that `draw` adds drift together.
    pub(crate) fn drifting(&mut self, drift: Point, draw: impl FnOnce(&mut Self)) {
        let first = self.shapes.len();
        draw(self);
        self.shapes[first..].iter_mut().for_each(|shape| shape.drift = shape.drift + drift);
    }

    /// Gives what has one seat's colour that of another.
    pub(crate) fn recolour(&mut self, new: impl Fn(Seat) -> Seat) {
        for Shape { ink, form, .. } in &mut self.shapes {
            let lamp = if let Form::Sprite(pose) = form { Some(&mut pose.lamp) } else { None };
            for hue in lamp.into_iter().chain([&mut ink.hue]) {
                if let Role::Seat(seat) = &mut hue.role {
                    *seat = new(*seat);
                }
            }
        }
    }

    /// Moves whatever is moving `share` of the way to where it is in `next`, which is a tick later.
    pub(crate) fn lean_towards(&mut self, next: &Self, share: f32) {
        for (index, shape) in self.shapes.iter_mut().enumerate().filter(|(_, shape)| shape.can_move()) {
            let is_still = |twin: &Shape| shape.is_like(twin) && shape.distance(twin) == 0.0;
            if next.shapes.get(index).is_some_and(is_still) {
                continue;
            }
            let alike = next.shapes.iter().filter(|other| shape.is_like(other));
            let nearest = alike.min_by(|a, b| shape.distance(a).total_cmp(&shape.distance(b)));
            if let Some(twin) = nearest.filter(|twin| shape.distance(twin) < LONGEST_STEP) {
                shape.lean_towards(twin, share);
            }
        }
    }
}

#[cfg(test)]
impl Picture {
    /// What its labels say.
    pub(crate) fn labels(&self) -> Vec<&str> {
        let texts = self.shapes.iter().filter_map(|shape| match &shape.form {
            Form::Label(text) => Some(text.text.trim()),
            Form::Lettering { text, .. } => Some(text),
            _ => None,
        });
        texts.collect()
    }

    pub(crate) fn showing<'a>(&'a self, sprite: &'a Sprite) -> impl Iterator<Item = (&'a Shape, &'a Pose)> {
        self.shapes.iter().filter_map(move |shape| match &shape.form {
            Form::Sprite(pose) if std::ptr::eq(pose.sprite, sprite) => Some((shape, pose)),
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn balls(places: &[f32]) -> Picture {
        let mut picture = Picture::new(point(80.0, 42.0));
        places.iter().for_each(|&x| _ = picture.disc(point(x, 0.0), 2.0, Hue::TEXT.piece('O')));
        picture
    }

    #[test]
    fn between_two_ticks_what_moves_is_on_its_way_and_what_goes_or_jumps_stays_put() {
        let mut picture = balls(&[5.0, 10.0, 20.0, 30.0, 40.0]);
        picture.lean_towards(&balls(&[12.0, 20.0, 29.0, 50.0]), 0.25);
        let places: Vec<_> = picture.shapes.iter().map(|shape| shape.fine_place().x).collect();
        assert_eq!(places, [5.0, 10.5, 20.0, 29.75, 40.0]);
    }
}
