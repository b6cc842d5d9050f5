//! One place on the screen.
//!
//! Every frame fills and compares ten thousand of them, so it is sixteen bytes that copy. ratatui's holds a
//! string, which made that a third of all drawing.

use ratatui::style::{Color, Modifier, Style};

use crate::color::Rgb;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    pub(super) pen: Pen,
    /// Of a cluster, such as an emoji with a skin tone, this is the first part.
    pub(super) letter: char,
    /// The cluster's number in its buffer, counting from 1.
    pub(super) cluster: u16,
    pub(super) columns: u16,
}

/// From the top bits down: modifiers, background and foreground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pen(u64);

const FG: u32 = 0;
const BG: u32 = 24;
const MODIFIER: u32 = 48;

impl Cell {
    pub(crate) fn blank(fg: Rgb, bg: Rgb) -> Self {
        Self { pen: Pen::default().with(FG, fg).with(BG, bg), letter: ' ', cluster: 0, columns: 1 }
    }

    pub(crate) fn letter(self) -> char {
        self.letter
    }

    pub(crate) fn fg(self) -> Rgb {
        Rgb::hex((self.pen.0 >> FG) as u32)
    }

    pub(crate) fn bg(self) -> Rgb {
        Rgb::hex((self.pen.0 >> BG) as u32)
    }

    pub(crate) fn modifier(self) -> Modifier {
        Modifier::from_bits_retain((self.pen.0 >> MODIFIER) as u16)
    }

    /// For a letter of one column.
    pub(crate) fn set_char(&mut self, letter: char) -> &mut Self {
        (self.letter, self.cluster, self.columns) = (letter, 0, 1);
        self
    }

    pub(crate) fn set_fg(&mut self, color: Rgb) -> &mut Self {
        self.pen = self.pen.with(FG, color);
        self
    }

    pub(crate) fn set_bg(&mut self, color: Rgb) -> &mut Self {
        self.pen = self.pen.with(BG, color);
        self
    }

    pub(super) fn set_modifier(&mut self, modifier: Modifier) -> &mut Self {
        self.pen.0 = self.pen.0 & ((1 << MODIFIER) - 1) | u64::from(modifier.bits()) << MODIFIER;
        self
    }

    /// Keeps whatever `style` does not set.
    pub(crate) fn set_style(&mut self, style: Style) -> &mut Self {
        for (place, color) in [(FG, style.fg), (BG, style.bg)] {
            if let Some(Color::Rgb(r, g, b)) = color {
                self.pen = self.pen.with(place, Rgb(r, g, b));
            }
        }
        self.set_modifier((self.modifier() | style.add_modifier) - style.sub_modifier)
    }

    pub(super) fn shows_fg(self) -> bool {
        self.letter != ' ' || self.cluster > 0 || !self.modifier().is_empty()
    }

    /// The same for cells that can be written with no change of colour between them.
    pub(super) fn visible_pen(self) -> Pen {
        if self.shows_fg() { self.pen } else { self.pen.with(FG, Rgb(0, 0, 0)) }
    }
}

impl Pen {
    fn with(self, place: u32, color: Rgb) -> Self {
        Self(self.0 & !(0xff_ffff << place) | u64::from(color.to_hex()) << place)
    }
}
