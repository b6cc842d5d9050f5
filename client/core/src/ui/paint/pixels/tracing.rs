//! From shapes to polygons and lines in pixels, which is all that a canvas, a GIF or a terminal is asked to draw.

use std::sync::Arc;

use crate::color::Rgb;
use crate::picture::sprite::Coat;
use crate::picture::{
    Board, Form, Hue, Ink, LETTER_HEIGHT, Photo, Picture, Point, Pose, Shape, Weight, letter_strokes,
    lettering_width, point,
};
use crate::storage::Bitmap;
use crate::ui::paint::palette::Palette;

/// How far a blow moves a picture, as a share of its width.
const JOLT: f32 = 0.005;
const GLOW_OPACITY: f32 = 0.2;
/// Of a sprite's height: the dark line that parts a piece from what is behind it, and the strokes of its letter.
const RIM: f32 = 0.11;
const MARK_STROKE: f32 = 0.058;
/// A square with fewer pixels to its side has none to spare for a joint.
const SMALLEST_TILE: f32 = 6.0;

/// One shape. Its paths do not change as it moves, so a driver may keep what it has made of them.
pub struct Drawing {
    pub origin: Point,
    pub paths: Vec<Path>,
    /// With its size, from the origin.
    pub(super) photo: Option<(Arc<Photo>, Point)>,
}

pub struct Path {
    pub points: Vec<Point>,
    /// `0xRRGGBB`.
    pub color: u32,
    pub opacity: f32,
    /// Of a line with round ends and corners. With none, it is a polygon to be filled.
    pub width: f32,
}

pub(super) struct Tracer<'a> {
    /// Where the field starts, and the pixels to one of its units.
    corner: Point,
    scale: Point,
    tag_stroke: f32,
    /// Whether letters may lie over something else, and so need a dark rim.
    is_crowded: bool,
    palette: &'a Palette,
}

impl Drawing {
    /// If it is one of the user's own pictures: a hash of its pixels, and the size to stretch it to from the origin.
    pub fn photo(&self) -> Option<(u64, Point)> {
        self.photo.as_ref().map(|(photo, size)| (photo.fingerprint, *size))
    }

    /// Up to 4 MB, so a driver asks once for each hash.
    pub fn photo_pixels(&self) -> Option<Bitmap> {
        self.photo.as_ref().map(|(photo, _)| photo.to_bitmap())
    }
}

impl<'a> Tracer<'a> {
    /// For a picture that starts at `corner`, and is `width` pixels wide.
    pub(super) fn new(
        picture: &Picture,
        corner: Point,
        width: f32,
        scale: Point,
        palette: &'a Palette,
    ) -> Self {
        Self {
            corner: corner + point((f32::from(picture.jolt) * JOLT * width).round(), 0.0),
            scale,
            tag_stroke: picture.size.x.min(picture.size.y) / 130.0,
            is_crowded: !picture.shapes.iter().all(|shape| matches!(shape.form, Form::Lettering { .. })),
            palette,
        }
    }

    pub(super) fn ground(&self, corner: Point, far_corner: Point, color: Rgb) -> Drawing {
        let slab = self.slab(Point::ZERO, far_corner - corner, 0.0, Hue::chosen(color).wash());
        Drawing { origin: corner, paths: vec![slab], photo: None }
    }

    pub(super) fn trace(&self, shape: &Shape) -> Drawing {
        let (centre, ink) = (self.corner + shape.fine_place() * self.scale, shape.ink);
        let mut drawing = Drawing { origin: centre, paths: Vec::new(), photo: None };
        match &shape.form {
            &Form::Slab { size, rounding: 0.0 } => {
                let (corner, size) = whole_pixels(centre, size * self.scale);
                (drawing.origin, drawing.paths) = (corner, vec![self.slab(Point::ZERO, size, 0.0, ink)]);
            }
            &Form::Tile(side) => {
                let (corner, size) = whole_pixels(centre, self.scale * side);
                (drawing.origin, drawing.paths) = (corner, self.tile(Point::ZERO, size, ink));
            }
            &Form::Sprite(pose) => drawing.paths = self.sprite(pose, ink),
            Form::Lettering { text, stroke } => {
                let rim = (self.is_crowded && ink.weight >= Weight::Solid).then_some((1.5, Hue::BACKGROUND));
                for (boldness, hue) in rim.into_iter().chain([(0.9, ink.hue)]) {
                    drawing.paths.extend(self.letters(text, Point::ZERO, *stroke, boldness, hue));
                }
            }
            Form::Tag(text) => {
                let size = point(f32::from(lettering_width(text) + 3), f32::from(LETTER_HEIGHT + 2))
                    * self.tag_stroke;
                drawing
                    .paths
                    .push(self.fill(Form::Slab { size, rounding: 2.0 * self.tag_stroke }.outline(), ink));
                drawing.paths.extend(self.letters(text, Point::ZERO, self.tag_stroke, 0.9, Hue::BACKGROUND));
            }
            Form::Board(board) => (drawing.origin, drawing.paths) = (Point::ZERO, self.board(centre, board)),
            Form::Photo { photo, size } => {
                let size = whole_pixels(Point::ZERO, *size * self.scale).1;
                (drawing.origin, drawing.photo) = (centre - size * 0.5, Some((photo.clone(), size)));
            }
            Form::Label(_) => {}
            form => drawing.paths.push(self.fill(form.outline(), ink)),
        }
        drawing
    }

    fn sprite(&self, pose: Pose, ink: Ink) -> Vec<Path> {
        let (polygons, height) = (pose.polygons(), pose.height());
        let is_hull = |coat| ink.weight == Weight::Piece && matches!(coat, Coat::Body | Coat::Shade);
        let rims = polygons.iter().filter(|(coat, _)| is_hull(*coat)).map(|(_, corners)| {
            let closed = corners.iter().chain(corners.first()).copied().collect();
            Path { width: RIM * height * self.scale.y, ..self.fill(closed, Hue::BACKGROUND.solid(' ')) }
        });
        let mut paths: Vec<_> = rims.collect();
        for (coat, corners) in polygons {
            paths.push(self.fill(corners, Ink { hue: coat.hue(ink.hue, pose.lamp), ..ink }));
        }
        if let Some(mark) = pose.mark {
            paths.extend(self.letters(
                &mark.to_string(),
                pose.chest(),
                MARK_STROKE * height,
                1.0,
                Hue::BACKGROUND,
            ));
        }
        paths
    }

    fn letters(
        &self,
        text: &str,
        at: Point,
        stroke: f32,
        boldness: f32,
        hue: Hue,
    ) -> impl Iterator<Item = Path> {
        letter_strokes(text).into_iter().map(move |ends| Path {
            width: boldness * stroke * self.scale.y,
            ..self.fill(ends.map(|end| at + end * stroke).into(), hue.solid(' '))
        })
    }

    /// What is solid is tiles, and the rest lies flat.
    fn board(&self, centre: Point, board: &Board) -> Vec<Path> {
        let (first, mut paths) = (centre - (board.size() - Point::all(1.0)) * self.scale * 0.5, Vec::new());
        for (index, ink) in board.squares.iter().enumerate().filter_map(|(index, ink)| Some((index, (*ink)?)))
        {
            let place = point((index % board.columns) as f32, (index / board.columns) as f32);
            let (corner, size) = whole_pixels(first + place * self.scale, self.scale);
            match ink.weight {
                Weight::Solid | Weight::Piece => paths.extend(self.tile(corner, size, ink)),
                _ => paths.push(self.slab(corner, size, 0.0, ink)),
            }
        }
        paths
    }

    /// In pixels.
    fn tile(&self, corner: Point, size: Point, ink: Ink) -> Vec<Path> {
        if size.y < SMALLEST_TILE {
            return vec![self.slab(corner, size, 0.0, ink)];
        }
        let (joint, bevel) = ((0.05 * size.y).round().max(1.0), point(0.0, (0.14 * size.y).round()));
        let (size, rounding) = (size - Point::all(joint), 0.16 * size.y);
        let lit = Ink { hue: ink.hue.lit(2), ..ink };
        vec![
            self.slab(corner, size - bevel, rounding, lit),
            self.slab(corner + bevel, size - bevel, rounding, ink),
        ]
    }

    /// In pixels.
    fn slab(&self, corner: Point, size: Point, rounding: f32, ink: Ink) -> Path {
        let in_units = Form::Slab { size: size * (1.0 / self.scale.y), rounding: rounding / self.scale.y };
        let points = in_units.outline().into_iter().map(|at| corner + size * 0.5 + at * self.scale.y);
        Path { points: points.collect(), ..self.fill(Vec::new(), ink) }
    }

    /// In units.
    fn fill(&self, mut points: Vec<Point>, ink: Ink) -> Path {
        points.iter_mut().for_each(|at| *at = *at * self.scale);
        let opacity = if ink.weight == Weight::Glow { GLOW_OPACITY } else { 1.0 };
        Path { points, color: self.palette.color(ink.hue).to_hex(), opacity, width: 0.0 }
    }
}

/// The corner and the size of a rectangle with sharp edges, which meets its neighbours.
fn whole_pixels(centre: Point, size: Point) -> (Point, Point) {
    let snap = |at: Point| point((at.x + 0.01).round(), (at.y + 0.01).round());
    let (corner, far_corner) = (snap(centre - size * 0.5), snap(centre + size * 0.5));
    (corner, point((far_corner.x - corner.x).max(1.0), (far_corner.y - corner.y).max(1.0)))
}
