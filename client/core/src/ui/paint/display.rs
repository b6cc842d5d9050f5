//! Frames to terminal bytes. Only what changed is sent, in the colours that the terminal has.
//!
//! ratatui's own backends cannot serve an SSH guest: they ask this process's terminal for its size and
//! take NO_COLOR from this process's environment. Nor do they reduce colours.

use super::buffer::Buffer;
use super::cell::{Cell, Pen};
use super::frame::{Frame, Modes, Mouse};
use super::pixels::{ASK_ABOUT_PIXELS, Placements};
use super::stylus::{Stylus, is_of_doubtful_width};
use crate::color::Depth;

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

const USUAL_BYTES_A_CELL: usize = 16;

/// What the terminal is showing.
#[derive(Default)]
pub struct Display {
    shown: Buffer,
    depth: Option<Depth>,
    modes: Modes,
    stylus: Stylus,
    placements: Placements,
    /// About pixels.
    has_asked: bool,
}

/// A cell that has to be written. They are written in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Change {
    /// Cells that look alike are written together, as a colour costs several times what a move does.
    /// `None` for those that go in reading order.
    batch: Option<Pen>,
    y: u16,
    x: u16,
}

impl Display {
    /// Empty if nothing has changed. `frame` comes back holding an old frame, to be drawn over.
    pub fn show(&mut self, frame: &mut Frame) -> String {
        let Frame { ref insets, cell_size, asks_about_pixels, depth, modes, ragged_edge, repaints, .. } =
            *frame;
        let frame = &mut frame.cells;
        if let Some(edge) = ragged_edge {
            frame.content.iter_mut().for_each(|cell| edge.avoid(cell, depth));
        }
        let is_fresh = repaints || self.shown.area != frame.area || self.depth != Some(depth);
        let changes = self.changes_to(frame, is_fresh, ragged_edge.is_some());

        let mut out = String::with_capacity(64 + USUAL_BYTES_A_CELL * changes.len()) + FRAME_START;
        if repaints {
            self.set_modes(Modes::default(), &mut out);
        }
        self.set_modes(modes, &mut out);
        if is_fresh {
            (self.stylus, self.depth) = (Stylus::default(), Some(depth));
            out += "\x1b[0m";
        }
        let has_asked = std::mem::replace(&mut self.has_asked, asks_about_pixels) && !is_fresh;
        if asks_about_pixels && !has_asked {
            out += ASK_ABOUT_PIXELS;
        }
        if is_fresh || cell_size.is_none() {
            self.placements.erase(&mut out);
        }
        if let Some(cell) = cell_size {
            self.placements.show(insets, cell, &mut out);
        }
        self.stylus.lift();
        for Change { x, y, .. } in changes {
            let cell = frame.content[usize::from(y) * usize::from(frame.area.width) + usize::from(x)];
            self.stylus.move_to((x, y), &mut out);
            self.stylus.write(cell, frame.cluster(cell), depth, &mut out);
            if x + 1 == frame.area.width {
                self.stylus.lift();
            }
        }
        std::mem::swap(&mut self.shown, frame);
        if out == FRAME_START { String::new() } else { out + FRAME_END }
    }

    fn changes_to(&mut self, frame: &Buffer, is_fresh: bool, spills: bool) -> Vec<Change> {
        self.shown.prepare_to_compare(frame);
        let (mut changes, mut old_rows) = (Vec::new(), self.shown.rows());
        for (y, row) in (0..).zip(frame.rows()) {
            let before = old_rows.next().filter(|_| !is_fresh);
            if before != Some(row) {
                add_changes(frame, (y, row), before, spills, &mut changes);
            }
        }
        changes.sort_unstable();
        changes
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

/// Writing over half of a wide letter erases its other half, a block that `spills` marks its neighbours, and
/// an emoji may be drawn as all of its parts. Either way more must be written, and in order.
fn add_changes(
    frame: &Buffer,
    (y, row): (u16, &[Cell]),
    before: Option<&[Cell]>,
    spills: bool,
    changes: &mut Vec<Change>,
) {
    let (first, mut x, mut spoiled_until) = (changes.len(), 0, 0);
    let mut is_ordered = spills || before.is_none();
    let old = |x: usize| before?.get(x);
    let wipes_block =
        |x: usize| old(x).is_some_and(|old| (!old.letter.is_ascii() || old.cluster > 0) && *old != row[x]);
    while let Some(&cell) = row.get(x) {
        let columns = usize::from(cell.columns);
        let is_marked = spills && (wipes_block(x + columns) || x.checked_sub(1).is_some_and(wipes_block));
        if old(x) != Some(&cell) || x < spoiled_until || is_marked {
            let halved = (x..x + columns).filter_map(|x| Some(x + usize::from(old(x)?.columns)));
            spoiled_until = halved.fold(spoiled_until, usize::max);
            if is_of_doubtful_width(cell) {
                spoiled_until = spoiled_until.max(x + 2 * frame.symbol(cell).chars().count());
            }
            is_ordered |= spoiled_until > x + 1;
            changes.push(Change { batch: Some(cell.visible_pen()), y, x: x as u16 });
        }
        x += columns;
    }
    if is_ordered {
        changes[first..].iter_mut().for_each(|change| change.batch = None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::color::Rgb;
    use crate::ui::paint::ragged::RaggedEdge;

    fn frame(text: &str) -> Buffer {
        Buffer::of_line(8, text, Rgb(255, 0, 0).plain())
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
            striped.content[x].set_fg(Rgb(0, 255, 0));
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
                    x += next.write((x, y).into(), 2, letter, Rgb(red, 0, 0).plain());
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
    fn a_terminal_follows_wide_letters_as_they_move_and_accents_as_they_change() {
        let (mut display, mut terminal) = (Display::default(), vt100::Parser::new(1, 8, 0));
        for text in ["小明x", "a小明", "ab", "小 小", " 明y", "e\u{301}", "e\u{300}", "e"] {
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
