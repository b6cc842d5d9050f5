//! The cells of one frame, and writing text into them.

use std::borrow::Cow;

use ratatui::buffer::CellWidth;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;

use super::cell::Cell;

/// No buffer gives a cluster this number.
const OUTDATED: u16 = u16::MAX;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Buffer {
    /// It starts at the origin.
    pub(crate) area: Rect,
    pub(crate) content: Vec<Cell>,
    /// What its cells hold that is more than one `char`.
    clusters: Vec<String>,
}

impl Buffer {
    pub(super) fn reset(&mut self, area: Rect, blank: Cell) {
        self.area = area;
        self.clusters.clear();
        self.content.clear();
        self.content.resize(area.area() as usize, blank);
    }

    pub(crate) fn cell(&self, at: Position) -> Option<Cell> {
        self.row(at.y)?.get(usize::from(at.x)).copied()
    }

    pub(crate) fn cell_mut(&mut self, at: impl Into<Position>) -> Option<&mut Cell> {
        let at = at.into();
        self.row_mut(at.y, at.x, 1).first_mut()
    }

    pub(super) fn row(&self, y: u16) -> Option<&[Cell]> {
        self.rows().nth(y.into())
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.content.chunks(usize::from(self.area.width).max(1))
    }

    /// As much of it as is on the screen.
    pub(super) fn row_mut(&mut self, y: u16, x: u16, width: u16) -> &mut [Cell] {
        let start = usize::from(y) * usize::from(self.area.width);
        let index = |x: u16| start + usize::from(x.min(self.area.width));
        self.content.get_mut(index(x)..index(x.saturating_add(width))).unwrap_or_default()
    }

    pub(super) fn fill(&mut self, area: Rect, cell: Cell) {
        area.rows().for_each(|row| self.row_mut(row.y, row.x, row.width).fill(cell));
    }

    /// Writes as much of `text` as fits in `room` columns, and says how many it took. Control characters are left out.
    pub(crate) fn write(&mut self, at: Position, room: u16, text: &str, style: Style) -> u16 {
        if text.is_ascii() {
            let letters = text.chars().filter(|letter| !letter.is_control());
            let cells = self.row_mut(at.y, at.x, room).iter_mut().zip(letters);
            return cells
                .map(|(cell, letter)| cell.set_char(letter).set_style(style))
                .fold(0, |used, _| used + 1);
        }
        let mut used = 0;
        for symbol in text.graphemes(true).filter(|symbol| !symbol.contains(char::is_control)) {
            let (columns, Some(letter)) = (symbol.cell_width(), symbol.chars().next()) else { continue };
            if self.row_mut(at.y, at.x + used, room - used).len() < columns.into() {
                break;
            }
            let cluster = if letter.len_utf8() < symbol.len() { self.add_cluster(symbol) } else { 0 };
            if let Some((cell, covered)) = self.row_mut(at.y, at.x + used, columns).split_first_mut() {
                *cell = Cell { letter, cluster, columns, ..*cell.set_style(style) };
                covered.fill(*cell.clone().set_char(' '));
            }
            used += columns;
        }
        used
    }

    /// What a cell of this buffer shows, if that is more than its letter.
    pub(super) fn cluster(&self, cell: Cell) -> Option<&str> {
        self.clusters.get(usize::from(cell.cluster).checked_sub(1)?).map(String::as_str)
    }

    pub(crate) fn symbol(&self, cell: Cell) -> Cow<'_, str> {
        self.cluster(cell).map_or_else(|| cell.letter.to_string().into(), Cow::from)
    }

    /// After this, a cell here equals one of `next` only if they look the same.
    pub(super) fn prepare_to_compare(&mut self, next: &Self) {
        if self.clusters != next.clusters {
            for index in 0..self.content.len() {
                if self.cluster(self.content[index]) != next.cluster(self.content[index]) {
                    self.content[index].cluster = OUTDATED;
                }
            }
        }
    }

    /// Gives its number, or that of none if there are too many.
    fn add_cluster(&mut self, symbol: &str) -> u16 {
        if self.clusters.len() + 1 >= OUTDATED.into() {
            return 0;
        }
        self.clusters.push(symbol.to_owned());
        self.clusters.len() as u16
    }
}

#[cfg(test)]
impl Buffer {
    pub(crate) fn empty(area: Rect) -> Self {
        let (mut buffer, black) = (Self::default(), crate::color::Rgb(0, 0, 0));
        buffer.reset(area, Cell::blank(black, black));
        buffer
    }

    pub(super) fn of_line(width: u16, text: &str, style: Style) -> Self {
        let mut buffer = Self::empty(Rect::new(0, 0, width, 1));
        buffer.write(Position::ORIGIN, width, text, style);
        buffer
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::paint::text_of;

    #[test]
    fn text_takes_the_columns_that_ratatui_gives_it() {
        for text in ["a\tb\r\nc", "é\u{301}小\x1b[m", "\u{200b}❤️ｶﾞx", "👨‍👩‍👧小小", "abcdefg"]
        {
            for (x, room) in [(0, 6), (1, 3), (3, 9), (5, 0)] {
                let area = Rect::new(0, 0, 6, 1);
                let (mut ours, mut theirs) = (Buffer::empty(area), ratatui::buffer::Buffer::empty(area));
                let used = ours.write(Position::new(x, 0), room, text, Style::new());
                assert_eq!(x + used, theirs.set_stringn(x, 0, text, room.into(), Style::new()).0, "{text:?}");
                let expected: String = theirs.content.iter().map(|cell| cell.symbol()).collect();
                assert_eq!(text_of(&ours).trim_end(), expected.trim_end());
            }
        }
    }

    #[test]
    fn nothing_is_written_off_the_screen() {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 4, 2));
        for (at, text) in [((4, 0), "a"), ((0, 2), "a"), ((3, 0), "小"), ((u16::MAX, u16::MAX), "é")] {
            assert_eq!(buffer.write(at.into(), u16::MAX, text, Style::new()), 0);
        }
        assert_eq!(text_of(&buffer), "\n\n");
    }
}
