//! Writing cells to a terminal, with the shortest moves and changes of colour that get there.

use ratatui::style::{Color, Modifier};

use super::cell::Cell;
use crate::color::{Depth, Rgb};

/// What the terminal would write next with, and where.
#[derive(Default)]
pub(super) struct Stylus {
    fg: Color,
    bg: Color,
    modifier: Modifier,
    /// `None` where terminals disagree: after an emoji, and after the last column.
    cursor: Option<(u16, u16)>,
}

impl Stylus {
    pub(super) fn lift(&mut self) {
        self.cursor = None;
    }

    pub(super) fn move_to(&mut self, (x, y): (u16, u16), out: &mut String) {
        match self.cursor.replace((x, y)) {
            Some(at) if at == (x, y) => {}
            Some((from, row)) if (from + 1, row) == (x, y) => *out += "\x1b[C",
            Some((from, row)) if row == y && from < x => command(&[x - from], 'C', out),
            // Down the edge of a sprite.
            Some((from, row)) if row + 1 == y && (x..=x + 4).contains(&from) => {
                *out += &"\x1b[B\x08\x08\x08\x08"[..usize::from(3 + from - x)];
            }
            _ => command(&[y + 1, x + 1], 'H', out),
        }
    }

    pub(super) fn write(&mut self, cell: Cell, cluster: Option<&str>, depth: Depth, out: &mut String) {
        self.dip(cell, depth, out);
        let at = self.cursor.take();
        if let Some(at) = at.filter(|_| is_of_doubtful_width(cell)) {
            // If it is drawn narrow, nothing old shows beside it.
            *out += "  ";
            command(&[at.1 + 1, at.0 + 1], 'H', out);
        }
        match cluster {
            Some(cluster) => *out += cluster,
            None => out.push(if cell.letter.is_control() { ' ' } else { cell.letter }),
        }
        self.cursor = at.filter(|_| cell.columns == 1 && is_simple(cell)).map(|(x, y)| (x + 1, y));
    }

    fn dip(&mut self, cell: Cell, depth: Depth, out: &mut String) {
        let start = out.len();
        let mut codes = |codes: &[u8]| {
            for &code in codes {
                *out += if out.len() == start { "\x1b[" } else { ";" };
                *out += itoa::Buffer::new().format(code);
            }
        };
        if cell.modifier() != self.modifier {
            *self = Self { modifier: cell.modifier(), cursor: self.cursor, ..Self::default() };
            codes(&[0]);
            for (modifier, code) in [(Modifier::BOLD, 1), (Modifier::UNDERLINED, 4), (Modifier::REVERSED, 7)]
            {
                if self.modifier.contains(modifier) {
                    codes(&[code]);
                }
            }
        }
        let fg = if cell.shows_fg() { reduce(cell.fg(), depth) } else { self.fg };
        let bg = if cell.is_see_through() { Color::Reset } else { reduce(cell.bg(), depth) };
        for (base, current, wanted) in [(30, &mut self.fg, fg), (40, &mut self.bg, bg)] {
            match wanted {
                _ if std::mem::replace(current, wanted) == wanted => {}
                Color::Rgb(r, g, b) => codes(&[base + 8, 2, r, g, b]),
                Color::Indexed(index @ 0..8) => codes(&[base + index]),
                Color::Indexed(index @ 8..16) => codes(&[base + 52 + index]),
                Color::Indexed(index) => codes(&[base + 8, 5, index]),
                _ => codes(&[base + 9]),
            }
        }
        if out.len() > start {
            out.push('m');
        }
    }
}

/// An emoji, which a terminal may draw narrow, or as all of its parts.
pub(super) fn is_of_doubtful_width(cell: Cell) -> bool {
    cell.columns > 1 && !is_simple(cell)
}

fn is_simple(cell: Cell) -> bool {
    let is_mosaic = matches!(cell.letter, '\u{1cd00}'..='\u{1cde5}' | '\u{1fb00}'..='\u{1fb3b}');
    cell.cluster == 0 && (cell.letter.len_utf8() <= 3 || is_mosaic)
}

fn command(numbers: &[u16], name: char, out: &mut String) {
    for (index, &number) in numbers.iter().enumerate() {
        *out += if index == 0 { "\x1b[" } else { ";" };
        *out += itoa::Buffer::new().format(number);
    }
    out.push(name);
}

fn reduce(color: Rgb, depth: Depth) -> Color {
    match depth {
        Depth::True => color.into(),
        Depth::Indexed => Color::Indexed(color.to_indexed()),
        Depth::Sixteen => Color::Indexed(color.to_sixteen()),
        Depth::None => Color::Reset,
    }
}
