//! Frames to terminal bytes. Only what changed is sent, in the colours that the terminal has.
//!
//! ratatui's own backends cannot serve an SSH guest: they ask this process's terminal for its size and
//! take NO_COLOR from this process's environment. Nor do they reduce colours.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::frame::{Frame, Modes, Mouse};
use crate::color::{Depth, Rgb};

/// The alternate screen. `SET_UP` follows it.
pub const ENTER: &str = "\x1b[?1049h";
/// No cursor, no line wrap, focus reports and bracketed paste. Then what stray output may have left on is
/// turned off: a scrolling region, insertion, line-drawing letters and protection from erasing.
pub const SET_UP: &str = "\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[?2004h\x1b[r\x1b[4l\x1b(B\x0f\x1bW";
/// Undoes `ENTER` and every mode, whichever are on. It erases first, as there may be no alternate screen.
pub const LEAVE: &str = concat!(
    "\x1b[?2026l\x1b[<u\x1b[?9001l\x1b[?1003l\x1b[?1000l\x1b[?1006l\x1b[?2004l\x1b[?1004l",
    "\x1b[0m\x1b[H\x1b[J\x1b[?7h\x1b[?25h\x1b[?1049l"
);

/// Around each frame, so that it is shown all at once.
pub const FRAME_START: &str = "\x1b[?2026h";
pub const FRAME_END: &str = "\x1b[?2026l";

/// What the terminal is showing.
#[derive(Default)]
pub struct Display {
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

/// A cell that has to be written.
struct Change<'a> {
    x: usize,
    y: usize,
    cell: &'a Cell,
    /// Cells that look alike are written together, as a colour costs several times what a move does.
    /// `None` for those that go in reading order.
    batch: Option<(u16, u32, u32)>,
}

impl Display {
    /// Empty if nothing has changed. `frame` comes back holding an old frame, to be drawn over.
    pub fn show(&mut self, frame: &mut Frame) -> String {
        let Frame { cells: ref mut frame, depth, modes, ragged_edge, repaints, .. } = *frame;
        let mut out = String::new();
        if repaints {
            self.set_modes(Modes::default(), &mut out);
        }
        self.set_modes(modes, &mut out);
        let is_fresh = repaints || self.shown.area != frame.area || self.depth != Some(depth);
        if is_fresh {
            (self.pen, self.depth) = (Pen::default(), Some(depth));
            out += "\x1b[0m";
        }
        if let Some(edge) = ragged_edge {
            frame.content.iter_mut().for_each(|cell| edge.avoid(cell, depth));
        }
        let width = usize::from(frame.area.width).max(1);
        let mut changes = Vec::new();
        for (y, row) in frame.content.chunks(width).enumerate() {
            let before = self.shown.content.get(y * width..(y + 1) * width).filter(|_| !is_fresh);
            if before.is_none_or(|before| !row.iter().zip(before).all(|(cell, old)| looks_same(cell, old))) {
                changes.extend(changes_in(y, row, before, ragged_edge.is_some()));
            }
        }
        changes.sort_by_key(|change| change.batch);
        self.pen.write(&changes, width, depth, &mut out);
        std::mem::swap(&mut self.shown, frame);
        if out.is_empty() { out } else { format!("{FRAME_START}{out}{FRAME_END}") }
    }

    fn set_modes(&mut self, modes: Modes, out: &mut String) {
        if modes.key_releases != self.modes.key_releases {
            out.extend(self.modes.key_releases.map(|protocol| protocol.switch(false)));
            out.extend(modes.key_releases.map(|protocol| protocol.switch(true)));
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

fn looks_same(cell: &Cell, old: &Cell) -> bool {
    cell.bg == old.bg && cell.fg == old.fg && cell.modifier == old.modifier && cell.symbol() == old.symbol()
}

/// Writing over half of a wide letter erases its other half, a block that `spills` marks its neighbours, and
/// an emoji may be drawn as all of its parts. Either way more must be written, and in order.
fn changes_in<'a>(y: usize, row: &'a [Cell], before: Option<&[Cell]>, spills: bool) -> Vec<Change<'a>> {
    let (mut changes, mut x, mut spoiled_until) = (Vec::new(), 0, 0);
    let mut is_ordered = spills || before.is_none();
    let wipes_block = |x: usize| {
        let old = before.and_then(|before| before.get(x));
        old.is_some_and(|old| !old.symbol().is_ascii() && !looks_same(&row[x], old))
    };
    while let Some(cell) = row.get(x) {
        let (old, columns) = (before.map(|before| &before[x]), width_of(cell));
        let is_marked = spills && (wipes_block(x + columns) || x.checked_sub(1).is_some_and(wipes_block));
        if x < spoiled_until || is_marked || old.is_none_or(|old| !looks_same(cell, old)) {
            let halved = (x..x + columns).filter_map(|x| Some(x + width_of(before?.get(x)?)));
            spoiled_until = halved.fold(spoiled_until, usize::max);
            if is_of_doubtful_width(cell) {
                spoiled_until = spoiled_until.max(x + 2 * cell.symbol().chars().count());
            }
            is_ordered |= spoiled_until > x + 1;
            changes.push(Change { x, y, cell, batch: Some(batch_of(cell)) });
        }
        x += columns;
    }
    changes.iter_mut().filter(|_| is_ordered).for_each(|change| change.batch = None);
    changes
}

fn width_of(cell: &Cell) -> usize {
    if cell.symbol().len() == 1 { 1 } else { cell.symbol().width().max(1) }
}

fn is_of_doubtful_width(cell: &Cell) -> bool {
    cell.symbol().len() > 3 && width_of(cell) > 1
}

fn batch_of(cell: &Cell) -> (u16, u32, u32) {
    let number = |color| if let Color::Rgb(r, g, b) = color { u32::from_be_bytes([1, r, g, b]) } else { 0 };
    (cell.modifier.bits(), number(cell.bg), if shows_fg(cell) { number(cell.fg) } else { 0 })
}

fn shows_fg(cell: &Cell) -> bool {
    cell.symbol() != " " || !cell.modifier.is_empty()
}

impl Pen {
    fn write(&mut self, changes: &[Change<'_>], width: usize, depth: Depth, out: &mut String) {
        let mut cursor = None;
        for &Change { x, y, cell, .. } in changes {
            let _ = match cursor {
                Some(at) if at == (x, y) => Ok(()),
                Some(at) if (at.0 + 1, at.1) == (x, y) => write!(out, "\x1b[C"),
                Some((from, row)) if row == y && from < x => write!(out, "\x1b[{}C", x - from),
                // Down the edge of a sprite.
                Some((from, row)) if row + 1 == y && (x..=x + 4).contains(&from) => {
                    write!(out, "\x1b[B{}", &"\x08\x08\x08\x08"[..from - x])
                }
                _ => write!(out, "\x1b[{};{}H", y + 1, x + 1),
            };
            self.dip(cell, depth, out);
            if is_of_doubtful_width(cell) {
                // If it is drawn narrow, nothing old shows beside it.
                let _ = write!(out, "  \x1b[{};{}H", y + 1, x + 1);
            }
            *out += if cell.symbol().contains(char::is_control) { " " } else { cell.symbol() };
            // Terminals disagree on the width of emoji, and on where the cursor is after the last column.
            cursor = (width_of(cell) == 1 && cell.symbol().len() <= 3 && x + 1 < width).then_some((x + 1, y));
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
        let fg = if shows_fg(cell) { reduce(cell.fg, depth) } else { self.fg };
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
    use crate::ui::paint::ragged::RaggedEdge;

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
            let mut show = |text| display.show(&mut Frame { cells: frame(text), depth, ..Frame::default() });
            show("");
            assert_eq!(show(""), "");
            assert_eq!(show("ab"), format!("\x1b[?2026h\x1b[1;1H{red}ab\x1b[?2026l"));
        }
    }

    #[test]
    fn each_colour_is_sent_once_a_frame() {
        let (mut display, mut striped) = (Display::default(), frame("abcdef"));
        display.show(&mut Frame { cells: frame(""), depth: Depth::Sixteen, ..Frame::default() });
        for x in [1, 2, 5] {
            striped[(x, 0)].set_fg(Rgb(0, 255, 0).into());
        }
        let sent = display
            .show(&mut Frame { cells: striped, depth: Depth::Sixteen, ..Frame::default() })
            .replace('\x1b', "");
        assert_eq!(sent, "[?2026h[1;2H[92mbc[2Cf[1;1H[91ma[2Cde[?2026l");
    }

    #[test]
    fn a_terminal_follows_any_run_of_frames() {
        let (mut display, mut terminal) = (Display::default(), vt100::Parser::new(3, 8, 0));
        let mut dice = arcade_protocol::Dice::new(1.into());
        for round in 0..2000 {
            let (mut next, mut letters) = (Buffer::empty(ratatui::layout::Rect::new(0, 0, 8, 3)), Vec::new());
            for y in 0..3 {
                let mut x = 0;
                while x < 8 {
                    let kinds = if x < 7 && round % 10 == 0 { 4 } else { 3 };
                    let (letter, red) =
                        (["a", "b", "▀", "小"][dice.roll(0..kinds) as usize], dice.roll(0..3) as u8);
                    letters.push((x, y, letter, red));
                    x = next.set_stringn(x, y, letter, 2, Rgb(red, 0, 0).plain()).0;
                }
            }
            terminal.process(
                display.show(&mut Frame { cells: next, depth: Depth::True, ..Frame::default() }).as_bytes(),
            );
            for (x, y, letter, red) in letters {
                let cell = terminal.screen().cell(y, x).unwrap();
                assert_eq!((cell.contents(), cell.fgcolor()), (letter, vt100::Color::Rgb(red, 0, 0)));
            }
        }
    }

    #[test]
    fn a_terminal_follows_wide_letters_as_they_move() {
        let (mut display, mut terminal) = (Display::default(), vt100::Parser::new(1, 8, 0));
        for text in ["小明x", "a小明", "ab", "小 小", " 明y"] {
            terminal.process(
                display
                    .show(&mut Frame { cells: frame(text), depth: Depth::True, ..Frame::default() })
                    .as_bytes(),
            );
            assert_eq!(terminal.screen().contents().trim_end(), text);
        }
    }

    /// This emulator measures an emoji by its parts: one column for the heart and six for the family.
    #[test]
    fn an_emoji_of_another_width_leaves_no_stale_letter_and_costs_none() {
        let (mut display, mut terminal) = (Display::default(), vt100::Parser::new(1, 8, 0));
        for (text, columns) in [("abcdefgh", "bcdefgh"), ("❤️cdefgh", " cdefgh"), ("👨‍👩‍👧cdefgh", "cdefgh")]
        {
            terminal.process(display.show(&mut Frame { cells: frame(text), ..Frame::default() }).as_bytes());
            let shown: String = (1..8).map(|x| terminal.screen().cell(0, x).unwrap().contents()).collect();
            assert_eq!(shown, columns);
        }
    }

    #[test]
    fn both_neighbours_of_a_ragged_block_are_written_again_when_it_goes() {
        let mut display = Display::default();
        let ragged_edge = Some(RaggedEdge::Top);
        let mut show =
            |text| display.show(&mut Frame { cells: frame(text), ragged_edge, ..Frame::default() });
        show("ab▄de");
        assert_eq!(show("abcde"), format!("{FRAME_START}\x1b[1;2Hbcd{FRAME_END}"));
    }
}
