//! From shapes to dots, and to characters for what is finer than a dot.

use super::dots::{BARE, Dots, Owner, Paint, PaintId, between_edges, centred};
use crate::abilities::Blocks;
use crate::color::{Depth, Rgb};
use crate::picture::sprite::Coat;
use crate::picture::{
    Band, Board, Form, Hue, Ink, LETTER_HEIGHT, Photo, Point, Pose, Shape, Text, Weight, letter_dots,
    lettering_width, point,
};
use crate::ui::paint::scanline::round;
use crate::ui::paint::{Look, Viewport};

/// With fewer dots than this from top to bottom a thing is a blot, and with fewer columns its letter hides it.
const LEGIBLE: f32 = 3.5;
/// Decoration that is thinner than this, in dots, is left out.
const THINNEST_WASH: f32 = 0.6;

pub(super) struct Plot<'a> {
    pub(super) dots: Dots,
    pub(super) writings: Vec<Writing>,
    look: &'a Look,
    /// Dots across and down one cell, and to one unit.
    pub(super) cell: Point,
    scale: Point,
    /// In dots.
    shift: Point,
    owner: Owner,
}

/// Characters, by their middle in columns and rows.
pub(super) struct Writing {
    pub(super) at: Point,
    pub(super) text: Text,
    pub(super) hue: Hue,
    pub(super) owner: Owner,
    pub(super) layer: Layer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layer {
    /// Under anything solid.
    Speck,
    /// Under anything solid that comes later in the picture.
    InOrder,
    /// Over everything, and moved in from the edge.
    Top,
}

impl<'a> Plot<'a> {
    pub(super) fn new(Viewport { area, scale }: Viewport, jolt: i8, look: &'a Look) -> Self {
        let (across, down) = look.blocks.dots();
        let cell = point(across.into(), down.into());
        Self {
            dots: Dots::new(
                i32::from(area.width) * i32::from(across),
                i32::from(area.height) * i32::from(down),
            ),
            writings: Vec::new(),
            look,
            cell,
            scale: scale * cell,
            shift: point(f32::from(jolt) * cell.x, 0.0),
            owner: 0,
        }
    }

    /// In columns and rows.
    pub(super) fn cell_of(&self, at: Point) -> Point {
        self.in_cells(at * self.scale + self.shift)
    }

    /// The shapes of a picture must come in their order.
    pub(super) fn add(&mut self, shape: &Shape) {
        self.owner = self.owner.saturating_add(1);
        let (at, ink) = (shape.at * self.scale + self.shift, shape.ink);
        let has_washes = self.look.depth.has_shades() && !self.is_ascii();
        if ink.weight == Weight::Glow || (ink.weight == Weight::Wash && !has_washes) {
            return;
        }
        match &shape.form {
            &Form::Slab { size, rounding } if rounding * self.scale.x < 1.5 => {
                self.slab(at, size * self.scale, ink)
            }
            &Form::Tile(side) => self.tile(at, self.scale * side, ink, has_washes),
            &Form::Oval(size) => self.oval(at, size, ink),
            &Form::Arc(band) => self.arc(at, band, ink),
            &Form::Bolt(size) => self.bolt(at, size * self.scale, ink),
            &Form::Speck(diameter) if self.cell.x > 1.0 && ink.weight >= Weight::Solid => {
                self.slab(at, self.scale * diameter, ink)
            }
            Form::Speck(_) => self.write(at, Text::plain(ink.glyph), ink.hue, Layer::Speck),
            &Form::Sprite(pose) => self.sprite(at, pose, ink, shape.caption.as_ref()),
            Form::Lettering { text, stroke } => self.lettering(at, text, self.scale * *stroke, ink),
            Form::Tag(text) if ink.weight < Weight::Solid => {
                self.write(at, Text::plain(text), ink.hue, Layer::Speck)
            }
            Form::Tag(text) => self.write(at, Text::badge(text), ink.hue, Layer::Top),
            Form::Label(text) => self.write(at, text.clone(), ink.hue, Layer::Top),
            Form::Board(board) => self.board(at, board, has_washes),
            Form::Photo { photo, size } => self.photo(at, photo, *size * self.scale, ink),
            form @ (Form::Slab { .. } | Form::Streak { .. }) => self.polygon(at, form, ink),
        }
    }

    fn slab(&mut self, at: Point, size: Point, ink: Ink) {
        let (columns, rows) = match ink.weight {
            Weight::Wash if size.x.min(size.y) < THINNEST_WASH => return,
            Weight::Solid | Weight::Piece => {
                // A character looks wider than a block.
                let width = round(if self.is_ascii() { size.x - 0.25 } else { size.x });
                (centred(at.x, width.max(1)), centred(at.y, round(size.y).max(1)))
            }
            _ => (between_edges(at.x, size.x), between_edges(at.y, size.y)),
        };
        let paint = self.mix(ink);
        self.dots.fill(columns, rows, paint);
    }

    fn tile(&mut self, at: Point, size: Point, ink: Ink, has_bevel: bool) {
        let (columns, rows, paint) =
            (between_edges(at.x, size.x), between_edges(at.y, size.y), self.mix(ink));
        self.dots.fill(columns.clone(), rows.clone(), paint);
        if has_bevel && size.y >= LEGIBLE {
            let paint = self.mix(Ink { hue: ink.hue.lit(2), ..ink });
            self.dots.fill(columns, rows.start..rows.start + 1, paint);
        }
    }

    /// It has the same dots wherever it is.
    fn oval(&mut self, at: Point, size: Point, ink: Ink) {
        let dots = size * self.scale;
        if self.is_ascii() && dots.y < 4.0 {
            self.write(at, Text::bold(ink.glyph), ink.hue, Layer::InOrder);
        } else if dots.y < LEGIBLE {
            self.slab(at, dots, ink);
        } else {
            let (width, height) = (round(dots.x), round(dots.y));
            let corner = point(centred(at.x, width).start as f32, centred(at.y, height).start as f32);
            let whole = point(width as f32, height as f32);
            let size = whole * point(0.98 / self.scale.x, 0.98 / self.scale.y);
            self.polygon(corner + whole * 0.5, &Form::Oval(size), ink);
        }
    }

    /// Never so thin that it breaks up, nor with joints that show only here and there.
    fn arc(&mut self, at: Point, band: Band, ink: Ink) {
        let radius = (band.radii * self.scale).y;
        if ink.weight > Weight::Wash || (1.0 - band.hollow) * radius >= THINNEST_WASH {
            let mortar =
                if 2.0 * band.mortar * radius >= 0.6 && !self.is_ascii() { band.mortar } else { 0.0 };
            let hollow = band.hollow.min(1.0 - 1.0 / radius).max(0.0);
            self.polygon(at, &Form::Arc(Band { hollow, mortar, ..band }), ink);
        }
    }

    /// In half blocks it keeps to whole cells, which cost the terminal half of what dots do.
    fn bolt(&mut self, at: Point, size: Point, ink: Ink) {
        let (columns, rows) = (round(size.x).max(1), round(size.y / 2.0).max(1));
        if self.cell.x > 1.0 {
            self.slab(at, size, ink);
        } else if columns > 1 && !self.is_ascii() {
            let (rows, paint) = (centred(at.y / 2.0, rows), self.mix(ink));
            self.dots.fill(centred(at.x, columns), 2 * rows.start..2 * rows.end, paint);
        } else {
            for row in centred(at.y / 2.0, rows.min(self.dots.height)) {
                self.write(
                    point(at.x, 2.0 * row as f32 + 1.0),
                    Text::plain(ink.glyph),
                    ink.hue,
                    Layer::Speck,
                );
            }
        }
    }

    fn sprite(&mut self, at: Point, pose: Pose, ink: Ink, caption: Option<&Text>) {
        let (size, text) = (pose.size() * self.scale, if self.is_ascii() { pose.sprite.text } else { &[] });
        let rows = pose.frame_of(text);
        let is_cramped = size.y < LEGIBLE || (pose.mark.is_some() && size.x < LEGIBLE * self.cell.x);
        let mut chest = at + pose.chest() * self.scale;
        if rows.first().is_some_and(|row| size.x < 1.34 * row.len() as f32) {
            for (index, row) in rows.iter().enumerate() {
                chest = at + point(0.0, (2 * index + 1) as f32 - rows.len() as f32);
                self.write(chest, Text::bold(*row), ink.hue, Layer::InOrder);
            }
        } else if let Some(caption) = caption.filter(|_| is_cramped || self.is_ascii()) {
            return self.write(at, caption.clone(), ink.hue, Layer::InOrder);
        } else {
            self.stencil(at, size, pose, ink);
        }
        if let Some(mark) = pose.mark.filter(|_| size.y >= 2.0) {
            self.write(chest, Text::badge(mark), ink.hue, Layer::InOrder);
        }
    }

    fn stencil(&mut self, at: Point, size: Point, pose: Pose, ink: Ink) {
        let count = |dots: f32| round(dots).clamp(1, self.dots.width.max(1)) as usize;
        let stencil = self.look.stencils.get(pose, (count(size.x), count(size.y)));
        let paints = Coat::ALL.map(|coat| {
            let (hue, glyph) =
                (coat.hue(ink.hue, pose.lamp), if coat == Coat::Lamp { 'o' } else { ink.glyph });
            match coat {
                Coat::Dark => BARE,
                Coat::Lamp | Coat::White if self.look.depth == Depth::None && !self.is_ascii() => BARE,
                _ => self.dots.mix(Paint { is_outlined: true, ..self.paint(Ink { hue, glyph, ..ink }) }),
            }
        });
        let left = centred(at.x, stencil.width as i32).start;
        for (row, coats) in centred(at.y, stencil.height() as i32).zip(stencil.coats.chunks(stencil.width)) {
            let (dots, hidden) =
                (self.dots.run(row, left..left + coats.len() as i32), (-left).max(0) as usize);
            for (dot, coat) in dots.iter_mut().zip(coats.iter().skip(hidden)) {
                *dot = coat.map_or(*dot, |coat| paints[coat as usize]);
            }
        }
    }

    /// Each stroke has the same whole number of dots. Letters that would be too small for that are text.
    fn lettering(&mut self, at: Point, text: &str, stroke: Point, ink: Ink) {
        let grain = if self.is_ascii() { 2 } else { 1 };
        let room = self.dots.width / i32::from(lettering_width(text).max(1));
        let [width, height] = [stroke.x, stroke.y].map(|dots| round(dots - 0.25).min(room) / grain * grain);
        if width == 0 || height == 0 {
            return self.write(at, Text::sign(text), ink.hue, Layer::Top);
        }
        let left = centred(at.x, width * i32::from(lettering_width(text))).start;
        let (top, paint) =
            (centred(at.y, height * i32::from(LETTER_HEIGHT)).start / grain * grain, self.mix(ink));
        for (column, row) in letter_dots(text) {
            let (x, y) = (left + i32::from(column) * width, top + i32::from(row) * height);
            self.dots.fill(x..x + width, y..y + height, paint);
        }
    }

    /// Where several squares share a dot, the weightiest shows.
    fn board(&mut self, at: Point, board: &Board, has_washes: bool) {
        let (corner, scale) = (at - board.size() * self.scale * 0.5, self.scale);
        let span =
            |start: f32, side: f32, index: usize| between_edges(start + side * (index as f32 + 0.5), side);
        let squares = (0..).flat_map(|y| (0..board.columns.max(1)).map(move |x| (x, y))).zip(&board.squares);
        for ((x, y), ink) in squares.filter_map(|(place, ink)| Some((place, (*ink)?))) {
            let (columns, rows) = (span(corner.x, scale.x, x), span(corner.y, scale.y, y));
            let under = self.dots.run(rows.start, columns.clone()).first().copied().unwrap_or(BARE);
            let is_hidden = self.dots.paints[usize::from(under)].weight > ink.weight.max(Weight::Scenery);
            if !is_hidden && (has_washes || ink.weight > Weight::Wash) {
                let paint = self.mix(ink);
                self.dots.fill(columns, rows, paint);
            }
        }
    }

    fn photo(&mut self, at: Point, photo: &Photo, size: Point, ink: Ink) {
        let [width, height] = [size.x, size.y].map(|dots| round(dots).clamp(1, self.dots.width.max(1)));
        let (scaled, paint) = (photo.scaled(width as u32, height as u32), self.paint(ink));
        let (left, top) = (centred(at.x, width).start, centred(at.y, height).start);
        let mut mixed = rustc_hash::FxHashMap::default();
        for (x, y, &image::Rgba([r, g, b, alpha])) in
            scaled.enumerate_pixels().filter(|(.., pixel)| pixel[3] >= 64)
        {
            // It is stored with the alpha multiplied in, so what shows through is simply added.
            let Rgb(r0, g0, b0) = self.look.theme.background.mix(Rgb(0, 0, 0), f32::from(alpha) / 255.0);
            let color = Rgb(r.saturating_add(r0), g.saturating_add(g0), b.saturating_add(b0));
            // Colours that are all but the same share a paint, or a large picture would use them up.
            let near = color.to_hex() & 0xf8f8f8;
            let paint = *mixed.entry(near).or_insert_with(|| self.dots.mix(Paint { color, ..paint }));
            self.dots.run(top + y as i32, left + x as i32..left + x as i32 + 1).fill(paint);
        }
    }

    fn polygon(&mut self, at: Point, form: &Form, ink: Ink) {
        let (mut corners, paint) = (form.outline(), self.mix(ink));
        corners.iter_mut().for_each(|corner| *corner = at + *corner * self.scale);
        self.dots.fill_polygon(&corners, paint);
    }

    fn write(&mut self, at: Point, text: Text, hue: Hue, layer: Layer) {
        self.writings.push(Writing { at: self.in_cells(at), text, hue, owner: self.owner, layer });
    }

    fn mix(&mut self, ink: Ink) -> PaintId {
        self.dots.mix(self.paint(ink))
    }

    fn paint(&self, Ink { hue, weight, glyph }: Ink) -> Paint {
        Paint { color: self.look.palette.color(hue), weight, glyph, is_outlined: false, owner: self.owner }
    }

    fn in_cells(&self, dots: Point) -> Point {
        point(dots.x / self.cell.x, dots.y / self.cell.y)
    }

    fn is_ascii(&self) -> bool {
        self.look.blocks == Blocks::Ascii
    }
}
