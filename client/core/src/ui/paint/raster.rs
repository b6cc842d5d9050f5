//! From the cells that have changed to rectangles and letters, for a GIF.
//!
//! Blocks and lines are drawn as rectangles, since no font's meet their neighbours at every size.

use ratatui::layout::{Rect, Size};
use ratatui::style::Modifier;

use super::buffer::Buffer;
use super::cell::Cell;
use super::pixels::edges;

/// Places are left, top, right and bottom edges in pixels, and colours are `0xRRGGBB`.
pub(crate) trait Surface {
    fn fill(&mut self, place: [u32; 4], color: u32);

    /// Lets whatever is under the surface show.
    fn clear(&mut self, place: [u32; 4]);

    /// Nothing may show outside `place`.
    fn write(&mut self, letter: &str, place: [u32; 4], color: u32);
}

/// What the surface is showing.
pub(crate) struct Raster {
    /// In pixels.
    cell: Size,
    shown: Buffer,
}

impl Raster {
    /// The surface is blank.
    pub(crate) fn new(cell: Size) -> Self {
        Self { cell, shown: Buffer::default() }
    }

    /// `cells` comes back holding an old frame, to be drawn over.
    pub(crate) fn show(&mut self, cells: &mut Buffer, surface: &mut impl Surface) {
        let is_fresh = self.shown.area != cells.area;
        self.shown.prepare_to_compare(cells);
        for (y, row) in (0..).zip(cells.rows()) {
            let before = self.shown.row(y).filter(|_| !is_fresh);
            if before != Some(row) {
                self.show_row(cells, (y, row), before, surface);
            }
        }
        std::mem::swap(&mut self.shown, cells);
    }

    fn show_row(
        &self,
        cells: &Buffer,
        (y, row): (u16, &[Cell]),
        before: Option<&[Cell]>,
        surface: &mut impl Surface,
    ) {
        // A wide letter reaches over the next cell, which may not itself have changed.
        let mut old = before.into_iter().flat_map(letters).peekable();
        let changed = letters(row).filter(|&(x, columns, cell)| {
            while old.next_if(|(start, ..)| *start < x).is_some() {}
            old.peek() != Some(&(x, columns, cell))
        });
        let changed: Vec<_> = changed.collect();
        let is_run =
            |&(x, columns, a): &Letter, &(next, _, b): &Letter| x + columns == next && paper(a) == paper(b);
        for run in changed.chunk_by(is_run) {
            let ((x, _, first), columns) = (run[0], run.iter().map(|(_, columns, _)| columns).sum());
            let place = edges(Rect::new(x, y, columns, 1), self.cell);
            match paper(first) {
                Some(color) => surface.fill(place, color),
                None => surface.clear(place),
            }
        }
        for (x, columns, cell) in
            changed.into_iter().filter(|(.., cell)| cell.letter != ' ' || cell.cluster > 0)
        {
            let place = edges(Rect::new(x, y, columns, 1), self.cell);
            draw_symbol(cells, cell, place, surface);
        }
    }
}

/// Its column, how many it takes, and its cell.
type Letter = (u16, u16, Cell);

fn letters(row: &[Cell]) -> impl Iterator<Item = Letter> {
    let mut x = 0;
    std::iter::from_fn(move || {
        let cell = *row.get(x)?;
        let columns = usize::from(cell.columns).min(row.len() - x);
        x += columns;
        Some(((x - columns) as u16, columns as u16, cell))
    })
}

/// Of the ink and of the paper.
fn colors(cell: Cell) -> (u32, u32) {
    let (ink, paper) = (cell.fg().to_hex(), cell.bg().to_hex());
    if cell.modifier().contains(Modifier::REVERSED) { (paper, ink) } else { (ink, paper) }
}

fn paper(cell: Cell) -> Option<u32> {
    (!cell.is_see_through()).then(|| colors(cell).1)
}

fn draw_symbol(
    cells: &Buffer,
    cell: Cell,
    place @ [left, top, right, bottom]: [u32; 4],
    surface: &mut impl Surface,
) {
    let (ink, symbol) = (colors(cell).0, if cell.cluster == 0 { cell.letter } else { '\0' });
    let up_from_bottom = |eighths: u32| bottom - (bottom - top) * eighths / 8;
    let thickness = ((right - left) / if "━┃".contains(symbol) { 4 } else { 9 }).max(1);
    let middle = |from: u32, to: u32| (from + to).saturating_sub(thickness) / 2;
    let (x, y) = (middle(left, right), middle(top, bottom));
    let (west, east) = ([left, y, x + thickness, y + thickness], [x, y, right, y + thickness]);
    let (north, south) = ([x, top, x + thickness, y + thickness], [x, y, x + thickness, bottom]);
    let parts: &[_] = match symbol {
        '▀' => &[[left, top, right, up_from_bottom(4)]],
        '▁'..='█' => &[[left, up_from_bottom(u32::from(symbol) - u32::from('▀')), right, bottom]],
        '▏' => &[[left, top, left + thickness, bottom]],
        '─' | '━' => &[west, east],
        '│' | '┃' => &[north, south],
        '╭' | '┌' => &[east, south],
        '╮' | '┐' => &[west, south],
        '╰' | '└' => &[east, north],
        '╯' | '┘' => &[west, north],
        _ => return surface.write(&cells.symbol(cell), place, ink),
    };
    parts.iter().for_each(|&part| surface.fill(part, ink));
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Position;
    use ratatui::style::{Color, Style};

    use super::*;

    impl Surface for Vec<String> {
        fn fill(&mut self, place: [u32; 4], color: u32) {
            self.push(format!("{color} {place:?}"));
        }

        fn clear(&mut self, place: [u32; 4]) {
            self.push(format!("clear {place:?}"));
        }

        fn write(&mut self, letter: &str, place: [u32; 4], _: u32) {
            self.push(format!("{letter} {place:?}"));
        }
    }

    /// Shows each text in turn in cells of 10×20, and says what the last took.
    fn last_change(texts: &[&str]) -> Vec<String> {
        let (mut raster, mut drawn) = (Raster::new(Size::new(10, 20)), Vec::new());
        for text in texts {
            let mut cells = Buffer::empty(Rect::new(0, 0, 80, 24));
            cells.write(Position::ORIGIN, 80, &format!("{text:80}"), Style::new().fg(Color::Rgb(0, 0, 1)));
            drawn.clear();
            raster.show(&mut cells, &mut drawn);
        }
        drawn
    }

    #[test]
    fn only_what_has_changed_is_drawn_and_half_blocks_meet() {
        assert_eq!(last_change(&["same", "same"]), [""; 0]);
        assert_eq!(
            last_change(&["a", "a▀▄"]),
            ["0 [10, 0, 30, 20]", "1 [10, 0, 20, 10]", "1 [20, 10, 30, 20]"]
        );
    }

    #[test]
    fn a_wide_letter_takes_two_cells_and_leaves_no_half_behind() {
        assert_eq!(last_change(&["", "小"]), ["0 [0, 0, 20, 20]", "小 [0, 0, 20, 20]"]);
        assert_eq!(last_change(&["小", "a"]), ["0 [0, 0, 20, 20]", "a [0, 0, 10, 20]"]);
    }
}
