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

/// From the top bits down: whether it is see-through, modifiers, background and foreground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pen(u64);

const FG: u32 = 0;
const BG: u32 = 24;
const MODIFIER: u32 = 48;
const SEE_THROUGH: u64 = 1 << 63;

impl Cell {
    pub(crate) fn blank(fg: Rgb, bg: Rgb) -> Self {
        Self { pen: Pen::default().with(FG, fg).with(BG, bg), letter: ' ', cluster: 0, columns: 1 }
    }

    /// Pixels show in place of its background, until it is given another.
    pub(super) fn see_through(self) -> Self {
        Self { pen: Pen(self.pen.0 | SEE_THROUGH), ..self }
    }

    pub(super) fn is_see_through(self) -> bool {
        self.pen.0 & SEE_THROUGH != 0 && !self.modifier().contains(Modifier::REVERSED)
    }

    /// The colours of its upper and lower half, in a picture of half blocks.
    #[cfg(test)]
    pub(crate) fn halves(self) -> [Rgb; 2] {
        match self.letter {
            '▀' => [self.fg(), self.bg()],
            '▄' => [self.bg(), self.fg()],
            _ if self.modifier().contains(Modifier::REVERSED) => [self.fg(); 2],
            _ => [self.bg(); 2],
        }
    }

    pub(crate) fn fg(self) -> Rgb {
        Rgb::hex((self.pen.0 >> FG) as u32)
    }

    pub(crate) fn bg(self) -> Rgb {
        Rgb::hex((self.pen.0 >> BG) as u32)
    }

    pub(crate) fn modifier(self) -> Modifier {
        Modifier::from_bits_truncate((self.pen.0 >> MODIFIER) as u16)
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
        self.pen = Pen(self.pen.with(BG, color).0 & !SEE_THROUGH);
        self
    }

    pub(super) fn set_modifier(&mut self, modifier: Modifier) -> &mut Self {
        self.pen.0 =
            self.pen.0 & (SEE_THROUGH | ((1 << MODIFIER) - 1)) | u64::from(modifier.bits()) << MODIFIER;
        self
    }

    /// Keeps whatever `style` does not set.
    pub(crate) fn set_style(&mut self, style: Style) -> &mut Self {
        if let Some(Color::Rgb(r, g, b)) = style.fg {
            self.set_fg(Rgb(r, g, b));
        }
        if let Some(Color::Rgb(r, g, b)) = style.bg {
            self.set_bg(Rgb(r, g, b));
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
