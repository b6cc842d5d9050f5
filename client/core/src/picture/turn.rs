//! Turning a wide field to stand in a tall window. Letters and figures stay upright.

use std::f32::consts::FRAC_PI_2;

use arcade_protocol::Buttons;
use arcade_protocol::games::maze::Direction;

use super::{Form, Picture, Point, Shape, lettering_width, point};

/// Which side of the field comes to the bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Turn {
    #[default]
    None,
    LeftDown,
    RightDown,
}

impl Turn {
    /// A step on the field, as a step on the screen.
    fn step(self, Point { x, y }: Point) -> Point {
        match self {
            Self::None => point(x, y),
            Self::LeftDown => point(y, -x),
            Self::RightDown => point(-y, x),
        }
    }

    fn reversed(self) -> Self {
        match self {
            Self::None => Self::None,
            Self::LeftDown => Self::RightDown,
            Self::RightDown => Self::LeftDown,
        }
    }

    fn size(self, size: Point) -> Point {
        if self == Self::None { size } else { point(size.y, size.x) }
    }

    /// Where on the field a place on the screen is. Both are shares of the sides.
    pub(crate) fn undo(self, share: Point) -> Point {
        self.reversed().step(share - Point::all(0.5)) + Point::all(0.5)
    }

    /// The buttons that move a piece the way that `pressed` point on the screen.
    pub(crate) fn buttons(self, pressed: Buttons) -> Buttons {
        if self == Self::None {
            return pressed;
        }
        let way = self.reversed().step(point(pressed.dx() as f32, pressed.dy() as f32));
        Buttons::towards(way.x as i32, way.y as i32) | (pressed & Buttons::FIRE)
    }

    fn direction(self, way: Direction) -> Direction {
        const CLOCKWISE: [Direction; 4] = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
        let place = CLOCKWISE.iter().position(|&other| other == way).unwrap_or(0);
        CLOCKWISE[(place + if self == Self::RightDown { 1 } else { 3 }) % 4]
    }
}

impl Picture {
    pub(crate) fn turned(mut self, turn: Turn) -> Self {
        if turn != Turn::None {
            let before = self.size;
            self.size = turn.size(before);
            self.shapes.iter_mut().for_each(|shape| shape.turn(turn, before));
        }
        self
    }
}

impl Shape {
    fn turn(&mut self, turn: Turn, field: Point) {
        let (place, turned) = (self.at, turn.size(field));
        (self.at, self.drift) = (turn.step(place - field * 0.5) + turned * 0.5, turn.step(self.drift));
        match &mut self.form {
            Form::Slab { size, .. } | Form::Oval(size) | Form::Bolt(size) | Form::Photo { size, .. } => {
                *size = turn.size(*size);
            }
            Form::Arc(band) => {
                let by = if turn == Turn::RightDown { FRAC_PI_2 } else { -FRAC_PI_2 };
                (band.radii, band.angles) = (turn.size(band.radii), band.angles.map(|angle| angle + by));
            }
            Form::Streak { tail, .. } => *tail = turn.step(*tail),
            Form::Sprite(pose) if pose.has_heading => pose.facing = turn.direction(pose.facing),
            Form::Lettering { text, stroke } => {
                let strokes = f32::from(lettering_width(text) + 2);
                *stroke = stroke.min(turned.x / strokes);
                let reach = *stroke * strokes / 2.0;
                let is_banner = place.x == field.x / 2.0;
                self.at = match is_banner {
                    true => place * point(turned.x / field.x, turned.y / field.y),
                    false => point(self.at.x.min(turned.x - reach).max(reach), self.at.y),
                };
            }
            Form::Label(text) if text.is_news => {
                self.at = place * point(turned.x / field.x, turned.y / field.y)
            }
            Form::Tile(_)
            | Form::Speck(_)
            | Form::Sprite(_)
            | Form::Tag(_)
            | Form::Label(_)
            | Form::Board(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::Hue;

    #[test]
    fn a_turned_piece_goes_where_the_thumb_pushes_and_is_found_where_it_is_drawn() {
        let (field, start) = (point(80.0, 40.0), point(10.0, 30.0));
        for turn in [Turn::None, Turn::LeftDown, Turn::RightDown] {
            let drawn = |at| {
                let mut picture = Picture::new(field);
                picture.disc(at, 1.0, Hue::TEXT.piece('O'));
                picture.turned(turn).shapes[0].at
            };
            for push in [Buttons::UP, Buttons::LEFT, Buttons::DOWN | Buttons::RIGHT] {
                let step = |held: Buttons| point(held.dx() as f32, held.dy() as f32);
                assert_eq!(drawn(start + step(turn.buttons(push))) - drawn(start), step(push), "{turn:?}");
            }
            let (at, size) = (drawn(start), turn.size(field));
            assert_eq!(turn.undo(point(at.x / size.x, at.y / size.y)) * field, start, "{turn:?}");
        }
    }
}
