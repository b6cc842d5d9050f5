//! One picture of the whole screen.

use ratatui::layout::Size;

use super::buffer::Buffer;
use super::pixels::Inset;
use super::ragged::RaggedEdge;
use crate::color::Depth;
use crate::events::KeyProtocol;

/// Past any real terminal. It bounds the memory that a reported size can claim.
pub const MAX_FRAME_SIZE: Size = Size::new(1000, 500);

/// `Display` turns it into a terminal's bytes.
#[derive(Default)]
pub struct Frame {
    /// Always in full colour.
    pub cells: Buffer,
    /// The pictures under them, where there are real pixels.
    pub insets: Vec<Inset>,
    /// The pixels of a cell, in a terminal that is to be sent those.
    pub cell_size: Option<Size>,
    /// Whether the terminal is to be asked if it has pixels, and how many.
    pub asks_about_pixels: bool,
    /// The colours that the cells were chosen to be reduced to.
    pub depth: Depth,
    pub modes: Modes,
    pub ragged_edge: Option<RaggedEdge>,
    /// Whether the terminal may be showing something other than the last frame.
    pub repaints: bool,
}

/// The input that the screen wants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modes {
    /// Never on over a text field, where it would get in the way of typing.
    pub key_releases: Option<KeyProtocol>,
    pub mouse: Mouse,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mouse {
    /// Left to the terminal, so that text can be selected.
    #[default]
    Off,
    Clicks,
    Motion,
}
