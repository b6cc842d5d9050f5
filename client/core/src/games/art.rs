//! What the games draw alike: debris, balls, and the marks that go beside a piece.

use std::f32::consts::TAU;

use arcade_protocol::games::maze::Direction;
use arcade_protocol::{Dice, Seat};

use crate::picture::sprite::Coat::Body;
use crate::picture::{Form, Hue, Ink, Picture, Point, Pose, Skin, Sprite, Text, point};
use crate::ui::paint::Theme;

/// In blocks an explosion moves only this many times, as every spark costs the terminal a move and a colour.
const BURST_STAGES: f32 = 7.0;

/// It points at our own piece.
#[rustfmt::skip]
pub(super) static POINTER: Sprite = Sprite {
    size: point(2.0, 2.0), text: &[], dots: &[], chest: 0,
    figure: &[Body.symmetric(&[(0, -14), (20, 14), (0, 7)])],
};

/// Where something is about to burn or to arrive.
#[rustfmt::skip]
pub(super) static WARNING: Sprite = Sprite {
    size: point(1.0, 2.4), text: &[], dots: &[&["##", "##", "##", "..", "##"]], chest: 0,
    figure: &[Body.symmetric(&[(6, -20), (3, 6)]), Body.disc((0, 15), 5)],
};

/// Where the walls are about to close in.
#[rustfmt::skip]
pub(super) static CROSS: Sprite = Sprite {
    size: point(2.0, 2.0), text: &[], dots: &[], chest: 0,
    figure: &[Body.polygon(&[(-20, -13), (-13, -20), (20, 13), (13, 20)]).paired()],
};

/// Sparks that fly apart and cool from white heat to `hue`.
pub(super) struct Burst {
    pub(super) at: Point,
    pub(super) reach: f32,
    pub(super) sparks: u32,
    pub(super) hue: Hue,
}

impl Burst {
    /// Draws nothing once `age` reaches `lifetime`.
    pub(super) fn draw(&self, picture: &mut Picture, age: u32, lifetime: u32) {
        if age >= lifetime {
            return;
        }
        let progress = (age + 1) as f32 / lifetime as f32;
        let stage = (progress * BURST_STAGES).ceil() / BURST_STAGES;
        let (glyph, hue, size) = match stage {
            ..0.2 => ('*', Hue::TEXT, 1.0),
            ..0.5 => ('*', self.hue.lit(5), 0.8),
            ..0.7 => ('*', self.hue, 0.6),
            ..0.9 => ('+', self.hue, 0.45),
            _ => ('·', self.hue.dim(3), 0.3),
        };
        let size = size * (self.reach / 7.0).min(1.0);
        if stage < 0.3 {
            picture.disc(self.at, self.reach.min(14.0) * (0.5 + stage), self.hue.lit(5).glow());
        }
        for spark in 0..self.sparks {
            let luck = Dice::scatter(self.at.x.to_bits() ^ spark, 100) as f32 / 100.0;
            let way = Point::heading((spark as f32 + 0.4 * luck) * TAU / self.sparks as f32);
            let flight = way * (self.reach * ([0.9, 0.55][spark as usize % 2] + 0.1 * luck));
            let (staged, exact) = (flight * stage.powf(0.7), flight * progress.powf(0.7));
            picture.add(self.at + staged, Form::Speck(size), hue.solid(glyph)).drift = exact - staged;
        }
    }
}

/// A ball, lit from the top left.
pub(super) fn draw_orb(picture: &mut Picture, at: Point, diameter: f32, ink: Ink) {
    picture.disc(at, 1.6 * diameter, ink.hue.glow());
    picture.disc(at, diameter, ink);
    picture.disc(at - Point::all(0.16 * diameter), 0.27 * diameter, ink.hue.lit(8).wash());
}

/// Where a shot has struck the foe `at`. A whole foe that lit up for each hit would flicker under steady fire.
pub(super) fn draw_impact(picture: &mut Picture, at: Point) {
    let underside = at + point(0.0, 1.6);
    picture.disc(underside, 3.6, Hue::TEXT.glow());
    for spark in [point(-1.8, 0.9), point(0.0, 1.5), point(1.8, 0.9)] {
        picture.add(underside + spark, Form::Speck(0.5), Hue::TEXT.solid('*'));
    }
}

/// `form`, in the user's own colour or as their own picture if they have chosen one.
pub(super) fn draw_skinned(picture: &mut Picture, at: Point, form: Form, skin: Option<&Skin>, ink: Ink) {
    let (corner, far_corner) = Point::bounds(form.outline());
    match skin {
        Some(Skin::Photo(photo)) => {
            picture.add(at, Form::Photo { photo: photo.clone(), size: far_corner - corner }, ink)
        }
        Some(&Skin::Color(color)) => picture.add(at, form, Ink { hue: Hue::chosen(color), ..ink }),
        None => picture.add(at, form, ink),
    };
}

/// By the place of the pointer itself.
pub(super) fn draw_pointer(picture: &mut Picture, at: Point, facing: Direction, zoom: f32, hue: Hue) {
    picture
        .sprite(at, Pose { facing, has_heading: true, zoom, ..POINTER.pose(0) }, hue.solid('+'))
        .captioned(Text::bold(arrow(facing)));
}

/// A player's letter, and the way that they go.
pub(super) fn letter_and_arrow(mark: char, way: Direction) -> String {
    if way == Direction::Left { format!("{}{mark}", arrow(way)) } else { format!("{mark}{}", arrow(way)) }
}

/// One unit that way.
pub(super) fn step(way: Direction) -> Point {
    point(way.button().dx() as f32, way.button().dy() as f32)
}

/// Where something that hops from cell to cell is, from the middle of its cell, if it is to be seen to glide:
/// on its way in for half of its `stay`, and then on its way out.
pub(super) fn glide(came: Point, goes: Point, stay: f32) -> Point {
    (if stay < 0.5 { came } else { goes }) * (stay.min(1.0) - 0.5)
}

fn arrow(way: Direction) -> char {
    match way {
        Direction::Left => '◂',
        Direction::Right => '▸',
        Direction::Up => '▲',
        Direction::Down => '▼',
    }
}

/// One player's piece, of this `size`, in a square picture of its own.
pub(super) fn portrait(form: Form, size: Point, seat: Seat) -> Picture {
    let mut picture = Picture::new(Point::all(1.25 * size.x.max(size.y)));
    picture.add(picture.size * 0.5, form, Hue::of(seat).piece('#'));
    picture
}

pub(super) fn sprite_portrait(sprite: &'static Sprite, seat: Seat) -> Picture {
    portrait(Form::Sprite(sprite.pose(0).marked(Theme::mark(seat))), sprite.size, seat)
}
