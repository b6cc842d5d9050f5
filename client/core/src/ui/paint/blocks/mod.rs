//! A picture as characters: ASCII, half blocks, sextants or octants.

mod dots;
mod glyphs;
mod mosaic;
mod plot;
#[cfg(test)]
mod tests;

use ratatui::layout::{Position, Rect};

use self::dots::{Dots, Owner};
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
    /// For each, the solid shapes that show in it.
    owners: Vec<[Owner; 2]>,
    /// How many of them each owner shows in.
    counts: Vec<usize>,
}

pub(super) fn draw(picture: &Picture, viewport: Viewport, buffer: &mut Buffer, look: &Look) {
    let (area, mut plot) = (viewport.area, Plot::new(viewport, picture.jolt, look));
    picture.shapes.iter().for_each(|shape| plot.add(shape));
    let (owners, counts) = (vec![[0; 2]; area.area() as usize], vec![0; picture.shapes.len() + 1]);
    let mut cells = Cells { buffer, area, look, owners, counts };
    cells.lay(&plot.dots);
    for is_top in [false, true] {
        let layer = plot.writings.iter().filter(|writing| (writing.layer == Layer::Top) == is_top);
        layer.for_each(|writing| cells.write(writing));
    }
    cells.find_lost_pieces(picture, &plot);
}

impl Cells<'_> {
    /// Most cells are like the one to their left, so each run of them is worked out once.
    fn lay(&mut self, dots: &Dots) {
        let (columns, mut seams) = (usize::from(self.area.width), Vec::new());
        for (row, owners) in (0..).zip(self.owners.chunks_exact_mut(columns.max(1))) {
            let cells = self.buffer.row_mut(self.area.y + row, self.area.x, self.area.width);
            let (strip, mut column) = (dots.strip(row.into(), self.look.blocks, &mut seams), 0);
            while let Some(&under) = cells.get(column) {
                let (own, mut alike) = strip.run_from(column);
                if let Some(own) = own {
                    alike = cells[column..].iter().take(alike).take_while(|&&cell| cell == under).count();
                    let mut laid = under;
                    let shown = mosaic::lay(&mut laid, &own[..strip.dots_in_cell()], &dots.paints, self.look);
                    let shown = shown.map(|paint| dots.solid_owner(paint));
                    cells[column..][..alike].fill(laid);
                    owners[column..][..alike].fill(shown);
                    distinct(shown).for_each(|owner| self.counts[owner] += alike);
                }
                column += alike;
            }
        }
    }

    fn write(&mut self, Writing { at, text, hue, owner, layer }: &Writing) {
        let row = at.y.floor() as i32;
        if *layer == Layer::Top {
            for column in write_label(self.buffer, self.area, *at, text, *hue, self.look) {
                self.index(column, row).into_iter().for_each(|index| self.hand_over(index, *owner));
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
        let is_piece =
            |owner: Owner| owner > 0 && picture.shapes[usize::from(owner - 1)].ink.weight == Weight::Piece;
        for (owner, shape) in (1..=Owner::MAX).zip(&picture.shapes).filter(|&(owner, _)| is_piece(owner)) {
            let is_on_field =
                |at: Point| (0.0..=picture.size.x).contains(&at.x) && (0.0..=picture.size.y).contains(&at.y);
            if self.counts[usize::from(owner)] > 0 || !is_on_field(shape.anchor()) {
                continue;
            }
            let is_spare = |&index: &usize| {
                self.owners[index]
                    .iter()
                    .all(|&other| !is_piece(other) || self.counts[usize::from(other)] > 1)
            };
            let Some(index) = self.around(plot.cell_of(shape.anchor())).find(is_spare) else { continue };
            let token = token_of(shape, self.look.blocks);
            let style = style_of(token.style, shape.ink.hue, self.look);
            token.text.chars().for_each(|letter| self.put(index, letter, style, owner));
        }
    }

    /// The nearest first.
    fn around(&self, at: Point) -> impl Iterator<Item = usize> {
        let nudges = || -FURTHEST_NUDGE..=FURTHEST_NUDGE;
        let mut steps: Vec<_> = nudges().flat_map(|dx| nudges().map(move |dy| (dx, dy))).collect();
        steps.sort_by_key(|(dx, dy)| dx * dx + 4 * dy * dy);
        steps.into_iter().filter_map(move |(dx, dy)| self.index(at.x as i32 + dx, at.y as i32 + dy))
    }

    fn put(&mut self, index: usize, letter: char, style: ratatui::style::Style, owner: Owner) {
        let columns = usize::from(self.area.width);
        let at =
            Position::new(self.area.x + (index % columns) as u16, self.area.y + (index / columns) as u16);
        let letter = if self.look.blocks == Blocks::Ascii { to_ascii(letter) } else { letter };
        self.buffer.cell_mut(at).into_iter().for_each(|cell| _ = cell.set_char(letter).set_style(style));
        self.hand_over(index, owner);
    }

    fn hand_over(&mut self, index: usize, owner: Owner) {
        distinct(self.owners[index]).for_each(|loser| self.counts[loser] -= 1);
        self.owners[index] = [owner; 2];
        self.counts[usize::from(owner)] += 1;
    }

    fn index(&self, column: i32, row: i32) -> Option<usize> {
        let (columns, rows) = (i32::from(self.area.width), i32::from(self.area.height));
        ((0..columns).contains(&column) && (0..rows).contains(&row))
            .then(|| (row * columns + column) as usize)
    }
}

/// The shapes among a cell's owners, each once.
fn distinct([a, b]: [Owner; 2]) -> impl Iterator<Item = usize> {
    [a, if a == b { 0 } else { b }].into_iter().filter(|&owner| owner > 0).map(usize::from)
}

/// One character for a whole piece.
fn token_of(shape: &Shape, blocks: Blocks) -> Text {
    match shape.form {
        Form::Sprite(pose) if let Some(mark) = pose.mark => Text::badge(mark),
        _ if blocks == Blocks::Ascii => Text::bold(shape.ink.glyph),
        _ => Text::bold('●'),
    }
}
