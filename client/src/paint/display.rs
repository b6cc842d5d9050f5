//! Frames to terminal bytes. Only what changed is sent, in the colours that the terminal has.
//!
//! ratatui's own backends cannot serve an SSH guest: they ask this process's terminal for its size and
//! take NO_COLOR from this process's environment. Nor do they reduce colours.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::{Depth, Rgb};

/// Alternate screen, no cursor, no line wrap, focus reports, bracketed paste.
pub(crate) const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[?2004h";
/// Undoes `ENTER` and every mode, whichever are on.
pub(crate) const LEAVE: &str = "\x1b[?2026l\x1b[<u\x1b[?1003l\x1b[?1000l\x1b[?1006l\x1b[?2004l\x1b[?1004l\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Modes {
    /// Off outside play, where it would get in the way of typing.
    pub(crate) key_releases: bool,
    pub(crate) mouse: Mouse,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mouse {
    /// Left to the terminal, so that text can be selected.
    #[default]
    Off,
    Clicks,
    Motion,
}

/// What the terminal is showing.
#[derive(Default)]
pub(crate) struct Display {
    /// xterm takes block characters from the font, where they often stop short of the top of the cell and
    /// run over its right edge. Other terminals draw their own, which fit.
    has_ragged_blocks: bool,
    shown: Buffer,
    depth: Option<Depth>,
    modes: Modes,
    pen: Pen,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Pen {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

impl Display {
    pub(crate) fn new(is_xterm: bool) -> Self {
        Self { has_ragged_blocks: is_xterm, ..Self::default() }
    }
    /// Empty if nothing has changed. `frame` comes back holding an old frame, to be drawn over.
    pub(crate) fn show(&mut self, frame: &mut Buffer, depth: Depth, modes: Modes) -> String {
        let mut out = String::new();
        self.set_modes(modes, &mut out);
        let is_fresh = self.shown.area != frame.area || self.depth.replace(depth) != Some(depth);
        if is_fresh {
            (self.pen, self.depth) = (Pen::default(), Some(depth));
            out += "\x1b[0m";
        }
        if self.has_ragged_blocks && depth != Depth::None {
            frame.content.iter_mut().for_each(paint_with_background);
        }
        let width = usize::from(frame.area.width).max(1);
        for (y, row) in frame.content.chunks(width).enumerate() {
            let before = self.shown.content.get(y * width..(y + 1) * width).filter(|_| !is_fresh);
            if before.is_none_or(|before| !row.iter().zip(before).all(|(cell, old)| looks_same(cell, old))) {
                self.pen.draw_row(y, row, before, (depth, self.has_ragged_blocks), &mut out);
            }
        }
        std::mem::swap(&mut self.shown, frame);
        if out.is_empty() { out } else { format!("\x1b[?2026h{out}\x1b[?2026l") }
    }

    fn set_modes(&mut self, modes: Modes, out: &mut String) {
        if modes.key_releases != self.modes.key_releases {
            // Disambiguate, report event types, report shifted keys, report all keys.
            *out += if modes.key_releases { "\x1b[>15u" } else { "\x1b[<u" };
        }
        if modes.mouse != self.modes.mouse {
            *out += match modes.mouse {
                Mouse::Off => "\x1b[?1003l\x1b[?1000l\x1b[?1006l",
                Mouse::Clicks => "\x1b[?1003l\x1b[?1000h\x1b[?1006h",
                Mouse::Motion => "\x1b[?1000h\x1b[?1003h\x1b[?1006h",
            };
        }
        self.modes = modes;
    }
}

/// The same picture, with the top of each cell left to its background.
fn paint_with_background(cell: &mut Cell) {
    let (fg, bg) = (cell.fg, cell.bg);
    match cell.symbol() {
        "▀" => cell.set_char('▄').set_fg(bg).set_bg(fg),
        "█" => cell.set_char(' ').set_bg(fg),
        _ => cell,
    };
}

fn looks_same(cell: &Cell, old: &Cell) -> bool {
    cell.bg == old.bg && cell.fg == old.fg && cell.modifier == old.modifier && cell.symbol() == old.symbol()
}

impl Pen {
    fn draw_row(
        &mut self,
        y: usize,
        row: &[Cell],
        before: Option<&[Cell]>,
        (depth, spills): (Depth, bool),
        out: &mut String,
    ) {
        let (mut x, mut cursor, mut spoiled_until) = (0, None, 0);
        while let Some(cell) = row.get(x) {
            let old = before.map(|before| &before[x]);
            let columns = cell.symbol().width().max(1);
            if x < spoiled_until || old.is_none_or(|old| !looks_same(cell, old)) {
                // Writing over half of a wide letter erases its other half.
                spoiled_until = (x..x + columns)
                    .filter_map(|x| Some(x + before?.get(x)?.symbol().width()))
                    .max()
                    .unwrap_or(0);
                if spills && old.is_some_and(|old| old.symbol() == "▄" && !looks_same(cell, old)) {
                    spoiled_until = spoiled_until.max(x + 2);
                }
                if cursor != Some(x) {
                    let _ = write!(out, "\x1b[{};{}H", y + 1, x + 1);
                }
                self.dip(cell, depth, out);
                *out += if cell.symbol().contains(char::is_control) { " " } else { cell.symbol() };
                // Terminals disagree on the width of emoji, so the next cell is placed afresh.
                cursor = (columns == 1 && cell.symbol().len() <= 3).then_some(x + 1);
            }
            x += columns;
        }
    }

    fn dip(&mut self, cell: &Cell, depth: Depth, out: &mut String) {
        let start = out.len();
        let mut code = |code: std::fmt::Arguments<'_>| {
            let _ = write!(out, "{}{code}", if out.len() == start { "\x1b[" } else { ";" });
        };
        if cell.modifier != self.modifier {
            *self = Self { modifier: cell.modifier, ..Self::default() };
            code(format_args!("0"));
            for (modifier, number) in
                [(Modifier::BOLD, 1), (Modifier::UNDERLINED, 4), (Modifier::REVERSED, 7)]
            {
                if cell.modifier.contains(modifier) {
                    code(format_args!("{number}"));
                }
            }
        }
        let shows_fg = cell.symbol() != " " || !cell.modifier.is_empty();
        let fg = if shows_fg { reduce(cell.fg, depth) } else { self.fg };
        for (base, current, wanted) in [(30, &mut self.fg, fg), (40, &mut self.bg, reduce(cell.bg, depth))] {
            match wanted {
                _ if std::mem::replace(current, wanted) == wanted => {}
                Color::Rgb(r, g, b) => code(format_args!("{};2;{r};{g};{b}", base + 8)),
                Color::Indexed(index @ 0..8) => code(format_args!("{}", base + index)),
                Color::Indexed(index @ 8..16) => code(format_args!("{}", base + 52 + index)),
                Color::Indexed(index) => code(format_args!("{};5;{index}", base + 8)),
                _ => code(format_args!("{}", base + 9)),
            }
        }
        if out.len() > start {
            out.push('m');
        }
    }
}

fn reduce(color: Color, depth: Depth) -> Color {
    match (color, depth) {
        (Color::Rgb(..), Depth::True) => color,
        (Color::Rgb(r, g, b), Depth::Indexed) => Color::Indexed(Rgb(r, g, b).to_indexed()),
        (Color::Rgb(r, g, b), Depth::Sixteen) => Color::Indexed(Rgb(r, g, b).to_sixteen()),
        _ => Color::Reset,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(text: &str) -> Buffer {
        let mut frame = Buffer::empty(ratatui::layout::Rect::new(0, 0, 8, 1));
        frame.set_string(0, 0, text, Rgb(255, 0, 0).plain());
        frame
    }

    #[test]
    fn only_changes_are_sent_in_the_colours_available() {
        for (depth, red) in [
            (Depth::True, "\x1b[38;2;255;0;0m"),
            (Depth::Indexed, "\x1b[38;5;196m"),
            (Depth::Sixteen, "\x1b[91m"),
            (Depth::None, ""),
        ] {
            let mut display = Display::default();
            let mut show = |text| display.show(&mut frame(text), depth, Modes::default());
            show("");
            assert_eq!(show(""), "");
            assert_eq!(show("ab"), format!("\x1b[?2026h\x1b[1;1H{red}ab\x1b[?2026l"));
        }
    }

    #[test]
    fn a_terminal_follows_wide_letters_as_they_move() {
        let (mut display, mut terminal) = (Display::default(), vt100::Parser::new(1, 8, 0));
        for text in ["小明x", "a小明", "ab", "小 小", " 明y"] {
            terminal.process(display.show(&mut frame(text), Depth::True, Modes::default()).as_bytes());
            assert_eq!(terminal.screen().contents().trim_end(), text);
        }
    }
}
