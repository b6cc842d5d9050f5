//! A grid of dots, several to a cell, and filling parts of it.

use std::ops::Range;

use crate::abilities::Blocks;
use crate::color::Rgb;
use crate::picture::{Point, Weight};
use crate::ui::paint::scanline::{round, scan};

/// A place among the paints. The first is for a dot that nothing covers.
pub(super) type PaintId = u16;
pub(super) const BARE: PaintId = 0;
/// A shape's place in its picture, from 1.
pub(super) type Owner = u16;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Paint {
    pub(super) color: Rgb,
    pub(super) weight: Weight,
    pub(super) glyph: char,
    /// Whether ASCII is to keep its outline, with smaller marks where it covers half a cell.
    pub(super) is_outlined: bool,
    pub(super) owner: Owner,
}

pub(super) struct Dots {
    pub(super) width: i32,
    pub(super) height: i32,
    dots: Vec<PaintId>,
    pub(super) paints: Vec<Paint>,
}

/// The dots of one row of cells.
pub(super) struct Strip<'a> {
    dots: &'a [PaintId],
    width: usize,
    /// Dots across and down one cell.
    cell: (usize, usize),
    /// For each column of dots, 0 if the column that is one cell further on is the same.
    seams: &'a [PaintId],
}

impl Dots {
    pub(super) fn new(width: i32, height: i32) -> Self {
        let bare =
            Paint { color: Rgb(0, 0, 0), weight: Weight::Glow, glyph: ' ', is_outlined: false, owner: 0 };
        Self { width, height, dots: vec![BARE; (width * height) as usize], paints: vec![bare] }
    }

    /// Once there are too many, the latest stands in.
    pub(super) fn mix(&mut self, paint: Paint) -> PaintId {
        if self.paints.len() <= PaintId::MAX.into() && self.paints.last() != Some(&paint) {
            self.paints.push(paint);
        }
        (self.paints.len() - 1) as PaintId
    }

    /// As much of a run as is on the grid.
    pub(super) fn run(&mut self, row: i32, columns: Range<i32>) -> &mut [PaintId] {
        let index = |column: i32| (row * self.width + column.clamp(0, self.width)) as usize;
        let run =
            if (0..self.height).contains(&row) { index(columns.start)..index(columns.end) } else { 0..0 };
        self.dots.get_mut(run).unwrap_or_default()
    }

    pub(super) fn fill(&mut self, columns: Range<i32>, rows: Range<i32>, paint: PaintId) {
        for row in rows.start.max(0)..rows.end.min(self.height) {
            self.run(row, columns.clone()).fill(paint);
        }
    }

    pub(super) fn fill_polygon(&mut self, corners: &[Point], paint: PaintId) {
        scan(corners, self.height, |row, columns| self.run(row, columns).fill(paint));
    }

    pub(super) fn solid_owner(&self, paint: PaintId) -> Owner {
        let Paint { weight, owner, .. } = self.paints[usize::from(paint)];
        if weight >= Weight::Solid { owner } else { 0 }
    }

    /// `seams` is only room to work in.
    pub(super) fn strip<'a>(&'a self, row: usize, blocks: Blocks, seams: &'a mut Vec<PaintId>) -> Strip<'a> {
        let (width, (across, down)) = (self.width as usize, blocks.dots());
        let (across, down) = (usize::from(across), usize::from(down));
        let dots = &self.dots[row * down * width..][..down * width];
        seams.clear();
        seams.resize(width - across, 0);
        for line in dots.chunks_exact(width) {
            seams.iter_mut().zip(line).zip(&line[across..]).for_each(|((seam, a), b)| *seam |= a ^ b);
        }
        Strip { dots, width, cell: (across, down), seams }
    }
}

impl Strip<'_> {
    /// The dots of a cell in reading order, unless all are bare, and how many cells in a row have the same.
    pub(super) fn run_from(&self, column: usize) -> (Option<[PaintId; 8]>, usize) {
        let ((across, down), mut own, mut is_painted) = (self.cell, [BARE; 8], false);
        for line in 0..down {
            let first = line * self.width + column * across;
            let (left, right) = (self.dots[first], self.dots[first + across - 1]);
            (own[line * across], own[line * across + across - 1]) = (left, right);
            is_painted |= (left, right) != (BARE, BARE);
        }
        let seamless = self.seams[column * across..].iter().take_while(|&&seam| seam == 0).count();
        (is_painted.then_some(own), 1 + seamless / across)
    }

    pub(super) fn dots_in_cell(&self) -> usize {
        self.cell.0 * self.cell.1
    }
}

/// The dots of something that moves: so many, wherever its middle is.
pub(super) fn centred(middle: f32, count: i32) -> Range<i32> {
    let start = round(middle - count as f32 / 2.0);
    start..start + count
}

/// The dots of something that is fixed, which meets its neighbours with no gap and no overlap.
pub(super) fn between_edges(middle: f32, length: f32) -> Range<i32> {
    // Two tiles work out the edge between them by different sums, so it must not lie where those could round apart.
    let edge = |at: f32| round(at + 0.003);
    let start = edge(middle - length / 2.0);
    start..edge(middle + length / 2.0).max(start + 1)
}
