//! A picture as characters: ASCII, half blocks, sextants or octants.

mod dots;
mod glyphs;
mod mosaic;
mod plot;
#[cfg(test)]
mod tests;

use ratatui::layout::{Position, Rect};

use self::dots::{BARE, Dots};
use self::plot::{Layer, Plot, Writing};
use super::buffer::Buffer;
use super::labels::{columns_of, style_of, write_label};
use super::look::Look;
use super::viewport::Viewport;
use crate::abilities::Blocks;
use crate::picture::{Form, Picture, Point, Shape, Text, Weight};
use crate::words::to_ascii;

/// How many cells from its place a piece may be shown, when others leave it no room.
const FURTHEST_NUDGE: i32 = 3;

/// The cells that a picture covers.
struct Cells<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
    look: &'a Look,
    /// For each, the solid shapes that show in it, by their places in the picture from 1.
    owners: Vec<[usize; 2]>,
}

pub(super) fn draw(picture: &Picture, viewport: Viewport, buffer: &mut Buffer, look: &Look) {
    let (area, mut plot) = (viewport.area, Plot::new(viewport, picture.jolt, look));
    picture.shapes.iter().for_each(|shape| plot.add(shape));
    let mut cells = Cells { buffer, area, look, owners: vec![[0; 2]; area.area() as usize] };
    cells.lay(&plot.dots);
    for is_top in [false, true] {
        let layer = plot.writings.iter().filter(|writing| (writing.layer == Layer::Top) == is_top);
        layer.for_each(|writing| cells.write(writing));
    }
    cells.find_lost_pieces(picture, &plot);
}

impl Cells<'_> {
    fn lay(&mut self, Dots { width, dots, paints, .. }: &Dots) {
        let ((across, down), width) = (self.look.blocks.dots(), *width as usize);
        let (across, down, columns) = (usize::from(across), usize::from(down), usize::from(self.area.width));
        let bands =
            dots.chunks_exact((width * down).max(1)).zip(self.owners.chunks_exact_mut(columns.max(1)));
        for (y, (band, owners)) in (self.area.y..).zip(bands) {
            let (mut before, row) = (None, self.buffer.row_mut(y, self.area.x, self.area.width));
            for (column, (cell, owners)) in row.iter_mut().zip(owners).enumerate() {
                let mut own = [BARE; 8];
                for line in 0..down {
                    let first = line * width + column * across;
                    (own[line * across], own[line * across + across - 1]) =
                        (band[first], band[first + across - 1]);
                }
                match before {
                    _ if own == [BARE; 8] => {}
                    // Most cells are like the one to their left.
                    Some((dots, under, laid)) if (dots, under) == (own, *cell) => (*cell, *owners) = laid,
                    _ => {
                        let under = *cell;
                        let shown = mosaic::lay(cell, &own[..across * down], paints, self.look);
                        let solid =
                            |paint: &dots::Paint| if paint.weight >= Weight::Solid { paint.owner } else { 0 };
                        *owners = shown.map(|paint| solid(&paints[usize::from(paint)]));
                        before = Some((own, under, (*cell, *owners)));
                    }
                }
            }
        }
    }

    fn write(&mut self, Writing { at, text, hue, owner, layer }: &Writing) {
        let row = at.y.floor() as i32;
        if *layer == Layer::Top {
            for column in write_label(self.buffer, self.area, *at, text, *hue, self.look) {
                self.index(column, row).into_iter().for_each(|index| self.owners[index] = [*owner; 2]);
            }
            return;
        }
        let style = style_of(text.style, *hue, self.look);
        for (column, letter) in columns_of(&text.text, at.x).zip(text.text.chars()) {
            let Some(index) = self.index(column, row).filter(|_| letter != ' ' || *layer != Layer::Speck)
            else {
                continue;
            };
            let highest_under = if *layer == Layer::Speck { 0 } else { *owner };
            if self.owners[index].iter().all(|&other| other <= highest_under) {
                self.put(index, letter, style, if *layer == Layer::Speck { 0 } else { *owner });
            }
        }
    }

    /// A piece that nothing shows gets the nearest cell that is not all there is to see of another.
    fn find_lost_pieces(&mut self, picture: &Picture, plot: &Plot<'_>) {
        let is_piece = |owner: usize| owner > 0 && picture.shapes[owner - 1].ink.weight == Weight::Piece;
        let mut cells_of = vec![0; picture.shapes.len() + 1];
        let distinct = |[a, b]: [usize; 2]| [a, if a == b { 0 } else { b }];
        for &owners in self.owners.iter().filter(|&&owners| owners != [0; 2]) {
            distinct(owners).into_iter().for_each(|owner| cells_of[owner] += 1);
        }
        for (owner, shape) in (1..).zip(&picture.shapes).filter(|&(owner, _)| is_piece(owner)) {
            let is_on_field =
                |at: Point| (0.0..=picture.size.x).contains(&at.x) && (0.0..=picture.size.y).contains(&at.y);
            if cells_of[owner] > 0 || !is_on_field(shape.anchor()) {
                continue;
            }
            let is_spare = |&index: &usize| {
                self.owners[index].iter().all(|&other| !is_piece(other) || cells_of[other] > 1)
            };
            let Some(index) = self.around(plot.cell_of(shape.anchor())).find(is_spare) else { continue };
            distinct(self.owners[index])
                .into_iter()
                .filter(|&other| other > 0)
                .for_each(|other| cells_of[other] -= 1);
            let token = token_of(shape, self.look.blocks);
            let style = style_of(token.style, shape.ink.hue, self.look);
            token.text.chars().for_each(|letter| self.put(index, letter, style, owner));
            cells_of[owner] = 1;
        }
    }

    /// The nearest first.
    fn around(&self, at: Point) -> impl Iterator<Item = usize> {
        let nudges = || -FURTHEST_NUDGE..=FURTHEST_NUDGE;
        let mut steps: Vec<_> = nudges().flat_map(|dx| nudges().map(move |dy| (dx, dy))).collect();
        steps.sort_by_key(|(dx, dy)| dx * dx + 4 * dy * dy);
        steps.into_iter().filter_map(move |(dx, dy)| self.index(at.x as i32 + dx, at.y as i32 + dy))
    }

    fn put(&mut self, index: usize, letter: char, style: ratatui::style::Style, owner: usize) {
        let columns = usize::from(self.area.width);
        let at =
            Position::new(self.area.x + (index % columns) as u16, self.area.y + (index / columns) as u16);
        let letter = if self.look.blocks == Blocks::Ascii { to_ascii(letter) } else { letter };
        self.buffer.cell_mut(at).into_iter().for_each(|cell| _ = cell.set_char(letter).set_style(style));
        self.owners[index] = [owner; 2];
    }

    fn index(&self, column: i32, row: i32) -> Option<usize> {
        let (columns, rows) = (i32::from(self.area.width), i32::from(self.area.height));
        ((0..columns).contains(&column) && (0..rows).contains(&row))
            .then(|| (row * columns + column) as usize)
    }
}

/// One character for a whole piece.
fn token_of(shape: &Shape, blocks: Blocks) -> Text {
    match shape.form {
        Form::Sprite(pose) if let Some(mark) = pose.mark => Text::badge(mark),
        _ if blocks == Blocks::Ascii => Text::bold(shape.ink.glyph),
        _ => Text::bold('●'),
    }
}
