//! Putting things on the screen: pictures, text, and the bytes that a terminal needs for them.

mod blocks;
mod buffer;
mod cell;
mod display;
mod frame;
mod labels;
mod look;
mod memo;
mod page;
mod palette;
mod pixels;
mod ragged;
mod raster;
mod scanline;
mod stand_ins;
mod stencils;
mod stylus;
mod theme;
mod viewport;
mod wrapping;

#[cfg(test)]
pub(crate) use self::buffer::Buffer;
#[cfg(test)]
pub(crate) use self::cell::Cell;
pub use self::display::{Display, ENTER, FRAME_END, FRAME_START, LEAVE, SET_UP};
pub(crate) use self::frame::Modes;
pub use self::frame::{Frame, MAX_FRAME_SIZE, Mouse};
pub(crate) use self::look::{Look, Pixels};
pub(crate) use self::memo::Memo;
pub(crate) use self::page::{Page, clip};
pub(crate) use self::pixels::paint;
pub use self::pixels::{ASK_ABOUT_PIXELS, Drawing, ERASE_PIXELS, Label, Painting, Path, SENDS_PIXELS};
pub(crate) use self::ragged::RaggedEdge;
pub(crate) use self::raster::{Raster, Surface};
pub(crate) use self::stand_ins::limit_to;
pub use self::theme::Colors;
pub(crate) use self::theme::Theme;
pub(crate) use self::viewport::Viewport;
pub(crate) use self::wrapping::wrap;

#[cfg(test)]
pub(crate) fn text_of(buffer: &Buffer) -> String {
    let text = |row: &[Cell]| row.iter().map(|&cell| buffer.symbol(cell)).collect::<String>();
    buffer.rows().map(|row| text(row).trim_end().to_owned() + "\n").collect()
}
