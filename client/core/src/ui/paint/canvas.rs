//! A field of square pixels, two to a terminal cell, that scales to the window.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::cell::Cell;
use super::{Buffer, Look, Picture, Skin, Viewport, font};
use crate::color::{Depth, Rgb};

/// What a pixel is painted with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ink {
    pub(crate) color: Rgb,
    /// What stands for it with `--ascii`. A space leaves it out.
    pub(crate) glyph: char,
    /// Scenery, which gives way to a solid pixel where a cell can show only one of the two.
    pub(crate) is_faint: bool,
}

impl Ink {
    pub(crate) const fn solid(color: Rgb, glyph: char) -> Self {
        Self { color, glyph, is_faint: false }
    }

    pub(crate) const fn faint(color: Rgb, glyph: char) -> Self {
        Self { color, glyph, is_faint: true }
    }
}

/// A place on every canvas with the same viewport.
#[derive(Clone, Copy)]
pub(crate) struct Pixel(usize);

/// Positions and sizes are in the field's own units. Anything may be drawn off the edge.
pub(crate) struct Canvas<'a> {
    look: &'a Look,
    viewport: Viewport,
    pixels: Vec<Option<Ink>>,
    specks: Vec<(i32, i32, char, Rgb)>,
    labels: Vec<(i32, i32, String, Style)>,
}

impl<'a> Canvas<'a> {
    /// A field that fills `Viewport::fit`, over the user's background.
    pub(crate) fn field(look: &'a Look, area: Rect, width: f32, height: f32) -> Self {
        let mut canvas = Self::over(look, Viewport::fit(area, width, height));
        match &look.skins.background {
            Some(Skin::Color(color)) => canvas.tile(0.0, 0.0, width, height, Ink::faint(*color, ' ')),
            Some(Skin::Picture(picture)) => {
                canvas.picture(0.0, 0.0, width, height, picture, Ink::faint(look.theme.faint, ' '))
            }
            None => {}
        }
        canvas
    }

    /// All of `area`, one pixel to the unit, with no background of its own.
    pub(crate) fn plain(look: &'a Look, area: Rect) -> Self {
        Self::over(look, Viewport { area, scale: 1.0 })
    }

    pub(crate) fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// A moving thing, by its centre. It keeps its size in pixels wherever it is, and is never lost.
    pub(crate) fn piece(&mut self, x: f32, y: f32, width: f32, height: f32, ink: Ink) {
        let (left, top, width, height) = self.place(x, y, width, height);
        self.fill(left, top, width, height, |_, _| Some(ink));
    }

    /// Like `piece`, in the user's own colour or picture if they have chosen one.
    pub(crate) fn skinned(
        &mut self,
        (x, y): (f32, f32),
        (width, height): (f32, f32),
        skin: Option<&Skin>,
        ink: Ink,
    ) {
        match skin {
            Some(Skin::Picture(picture)) => {
                self.picture(x - width / 2.0, y - height / 2.0, width, height, picture, ink)
            }
            Some(Skin::Color(color)) => self.piece(x, y, width, height, Ink { color: *color, ..ink }),
            None => self.piece(x, y, width, height, ink),
        }
    }

    /// A fixed thing, by its top left corner. Neighbouring tiles meet with no gap and no overlap.
    pub(crate) fn tile(&mut self, x: f32, y: f32, width: f32, height: f32, ink: Ink) {
        let (left, top) = (self.snap(x), self.snap(y));
        let (width, height) = (self.snap(x + width) - left, self.snap(y + height) - top);
        self.fill(left, top, width.max(1), height.max(1), |_, _| Some(ink));
    }

    /// Any shape within a rectangle, which is given by its centre. `ink` is asked about each pixel, by
    /// where its middle is from that centre.
    pub(crate) fn shape(
        &mut self,
        (x, y): (f32, f32),
        (width, height): (f32, f32),
        ink: impl Fn(f32, f32) -> Option<Ink>,
    ) {
        let ((left, top, width, height), scale) = (self.place(x, y, width, height), self.viewport.scale);
        self.fill(left, top, width, height, |dx, dy| {
            ink(from_centre(dx, width, scale), from_centre(dy, height, scale))
        });
    }

    /// The pixels for which `survey` has an answer, when it is asked as by `shape`. For a large shape that keeps its place,
    /// they hold for as long as the viewport does.
    pub(crate) fn chart<T>(
        &self,
        (x, y): (f32, f32),
        (width, height): (f32, f32),
        survey: impl Fn(f32, f32) -> Option<T>,
    ) -> Vec<(Pixel, T)> {
        let ((left, top, width, height), scale) = (self.place(x, y, width, height), self.viewport.scale);
        let columns = usize::from(self.viewport.area.width);
        let find = |index: usize| {
            let (dx, dy) = ((index % columns) as i32 - left, (index / columns) as i32 - top);
            let is_inside = (0..width).contains(&dx) && (0..height).contains(&dy);
            let ask = || survey(from_centre(dx, width, scale), from_centre(dy, height, scale));
            Some((Pixel(index), is_inside.then(ask)??))
        };
        (0..self.pixels.len()).filter_map(find).collect()
    }

    pub(crate) fn dot(&mut self, Pixel(index): Pixel, ink: Ink) {
        self.pixels[index] = Some(ink);
    }

    /// Pixel art, by its centre, with `dot` whole pixels to a character so that it is never distorted.
    /// `ink` says what each character stands for.
    pub(crate) fn sprite(
        &mut self,
        (x, y): (f32, f32),
        rows: &[&str],
        dot: i32,
        ink: impl Fn(u8) -> Option<Ink>,
    ) {
        let (width, height) = (dot * rows.first().map_or(0, |row| row.len() as i32), dot * rows.len() as i32);
        let scale = self.viewport.scale;
        let (left, top) = (round(x * scale - width as f32 / 2.0), round(y * scale - height as f32 / 2.0));
        if !self.look.ascii {
            for (row, top) in rows.iter().zip((0..).map(|row| top + row * dot)) {
                let mut left = left;
                for run in row.as_bytes().chunk_by(u8::eq) {
                    let width = run.len() as i32 * dot;
                    ink(run[0])
                        .into_iter()
                        .for_each(|ink| self.fill(left, top, width, dot, |_, _| Some(ink)));
                    left += width;
                }
            }
            return;
        }
        let at = |dx: i32, dy: i32| {
            let row = rows.get(usize::try_from(dy.div_euclid(dot)).ok()?)?;
            ink(*row.as_bytes().get((dx / dot) as usize)?)
        };
        // ASCII has one character for two pixels, so it needs smaller marks to keep the outline.
        self.fill(left, top, width, height, |dx, dy| {
            let (other_half, mark) = if (top + dy) % 2 == 0 { (dy + 1, '"') } else { (dy - 1, '.') };
            at(dx, dy).map(|ink| if at(dx, other_half).is_some() { ink } else { Ink { glyph: mark, ..ink } })
        });
    }

    /// Large text, by its centre, with dots of about `size` units.
    pub(crate) fn big_text(&mut self, x: f32, y: f32, size: f32, text: &str, ink: Ink) {
        // ASCII has one character for two pixels, so its dots must cover whole cells.
        let grain = if self.look.ascii { 2 } else { 1 };
        let dot = (self.snap(size) / grain).max(1) * grain;
        let left = self.snap(x) - i32::from(font::big_width(text)) * dot / 2;
        let top = (self.snap(y) - i32::from(font::HEIGHT) * dot / 2) / grain * grain;
        for (column, row) in font::dots(text) {
            self.fill(left + i32::from(column) * dot, top + i32::from(row) * dot, dot, dot, |_, _| Some(ink));
        }
    }

    /// One character, for something finer than a pixel. It goes over scenery and under anything solid.
    pub(crate) fn speck(&mut self, x: f32, y: f32, glyph: char, color: Rgb) {
        let scale = self.viewport.scale;
        self.specks.push((round(x * scale - 0.5), round(y * scale / 2.0 - 0.5), glyph, color));
    }

    /// Ordinary text over the pixels, by its centre, nudged to stay on the field.
    pub(crate) fn label(&mut self, x: f32, y: f32, text: impl Into<String>, style: Style) {
        let text = text.into();
        let (width, area) = (text.width() as i32, self.viewport.area);
        let column = ((x * self.viewport.scale - width as f32 / 2.0).round() as i32)
            .min(i32::from(area.width) - width);
        self.labels.push((column.max(0), (y * self.viewport.scale / 2.0).floor() as i32, text, style));
    }

    /// Takes away the labels so far that would hide something at this point.
    pub(crate) fn uncover(&mut self, x: f32, y: f32) {
        let (x, y) = (round(x * self.viewport.scale - 0.5), round(y * self.viewport.scale / 2.0 - 0.5));
        self.labels.retain(|(column, row, text, _)| {
            *row != y || !(*column..column + text.width() as i32).contains(&x)
        });
    }

    /// Shifts all that has been drawn one column to the right, or to the left.
    pub(crate) fn jolt(&mut self, is_rightwards: bool) {
        let (width, by) = (usize::from(self.viewport.area.width).max(1), if is_rightwards { 1 } else { -1 });
        for row in self.pixels.chunks_exact_mut(width) {
            let (kept, to) = if is_rightwards { (0..width - 1, 1) } else { (1..width, 0) };
            row.copy_within(kept, to);
        }
        self.specks.iter_mut().for_each(|(column, ..)| *column += by);
        self.labels.iter_mut().for_each(|(column, ..)| *column = (*column + by).max(0));
    }

    pub(crate) fn finish(self, buffer: &mut Buffer) {
        let area = self.viewport.area;
        let width = usize::from(area.width).max(1);
        for (y, rows) in (area.y..).zip(self.pixels.chunks_exact(2 * width)) {
            let (tops, bottoms) = rows.split_at(width);
            for ((cell, &top), &bottom) in
                buffer.row_mut(y, area.x, area.width).iter_mut().zip(tops).zip(bottoms)
            {
                if top.is_some() || bottom.is_some() {
                    self.paint_cell(cell, top, bottom);
                }
            }
        }
        for &(column, row, glyph, color) in &self.specks {
            let is_clear =
                |y: i32| self.pixels[y as usize * width + column as usize].is_none_or(|ink| ink.is_faint);
            if (0..i32::from(area.width)).contains(&column)
                && (0..i32::from(area.height)).contains(&row)
                && is_clear(2 * row)
                && is_clear(2 * row + 1)
                && let Some(cell) = buffer.cell_mut((area.x + column as u16, area.y + row as u16))
            {
                cell.set_char(glyph).set_fg(color);
            }
        }
        for (column, row, text, style) in &self.labels {
            if (0..i32::from(area.height)).contains(row) && *column < i32::from(area.width) {
                let (x, y) = (*column as u16, *row as u16);
                buffer.write(Position::new(area.x + x, area.y + y), area.width - x, text, *style);
            }
        }
    }

    fn over(look: &'a Look, viewport: Viewport) -> Self {
        Self {
            look,
            viewport,
            pixels: vec![None; 2 * viewport.area.area() as usize],
            specks: Vec::new(),
            labels: Vec::new(),
        }
    }

    fn paint_cell(&self, cell: &mut Cell, top: Option<Ink>, bottom: Option<Ink>) {
        let visible = |ink: Option<Ink>| ink.filter(|ink| ink.glyph != ' ');
        if self.look.ascii {
            if let Some(ink) = [top, bottom].into_iter().filter_map(visible).min_by_key(|ink| ink.is_faint) {
                cell.set_char(ink.glyph).set_fg(ink.color);
            }
        } else if self.look.depth == Depth::None {
            let is_solid = |ink: Option<Ink>| ink.is_some_and(|ink| !ink.is_faint);
            cell.set_char(match (is_solid(top), is_solid(bottom)) {
                (true, true) => '█',
                (true, false) => '▀',
                (false, true) => '▄',
                (false, false) => visible(top).or(visible(bottom)).map_or(' ', |_| '░'),
            });
        } else {
            let color = |ink: Option<Ink>| ink.map_or(cell.bg(), |ink| ink.color);
            match (color(top), color(bottom)) {
                (upper, lower) if upper == lower && visible(top).or(visible(bottom)).is_none() => {
                    cell.set_char(' ').set_bg(upper)
                }
                // The colour is set twice because many fonts leave a hairline around a block.
                (upper, lower) if upper == lower => cell.set_char('█').set_fg(upper).set_bg(upper),
                (upper, lower) if top.is_none_or(|ink| ink.is_faint) && bottom.is_some() => {
                    cell.set_char('▄').set_fg(lower).set_bg(upper)
                }
                (upper, lower) => cell.set_char('▀').set_fg(upper).set_bg(lower),
            };
        }
    }

    fn picture(&mut self, x: f32, y: f32, width: f32, height: f32, picture: &Picture, ink: Ink) {
        let (left, top, width, height) = self.place(x + width / 2.0, y + height / 2.0, width, height);
        let (scaled, behind) = (picture.scaled(width as u32, height as u32), self.look.theme.background);
        self.fill(left, top, width, height, |dx, dy| {
            let [r, g, b, alpha] = scaled.get_pixel_checked(dx as u32, dy as u32)?.0;
            // Stored with the alpha multiplied in, so what shows through is simply added.
            let Rgb(r0, g0, b0) = behind.mix(Rgb(0, 0, 0), f32::from(alpha) / 255.0);
            (alpha >= 64).then(|| Ink {
                color: Rgb(r.saturating_add(r0), g.saturating_add(g0), b.saturating_add(b0)),
                ..ink
            })
        });
    }

    /// Left, top, width and height in pixels.
    fn place(&self, x: f32, y: f32, width: f32, height: f32) -> (i32, i32, i32, i32) {
        let (width, height, scale) = (self.snap(width).max(1), self.snap(height).max(1), self.viewport.scale);
        (round(x * scale - width as f32 / 2.0), round(y * scale - height as f32 / 2.0), width, height)
    }

    fn snap(&self, units: f32) -> i32 {
        round(units * self.viewport.scale)
    }

    fn fill(&mut self, left: i32, top: i32, width: i32, height: i32, ink: impl Fn(i32, i32) -> Option<Ink>) {
        let (columns, rows) = (i32::from(self.viewport.area.width), 2 * i32::from(self.viewport.area.height));
        let (from, to) = (left.clamp(0, columns), (left + width.max(0)).clamp(0, columns));
        for y in top.max(0)..(top + height).min(rows) {
            let row = &mut self.pixels[(y * columns + from) as usize..(y * columns + to) as usize];
            for (x, pixel) in (from..).zip(row) {
                *pixel = ink(x - left, y - top).or(*pixel);
            }
        }
    }
}

/// How far, in the field's units, the middle of one of `count` pixels is from the middle of them all.
fn from_centre(index: i32, count: i32, scale: f32) -> f32 {
    (2 * index + 1 - count) as f32 * (1.0 / scale) / 2.0
}

/// Bounded, so that sums of pixels cannot overflow whatever a peer's state says.
fn round(pixels: f32) -> i32 {
    ((pixels + 0.5).floor() as i32).clamp(-1 << 16, 1 << 16)
}
