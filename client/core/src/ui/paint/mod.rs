//! Putting things on the screen: pixels, text, and the bytes that a terminal needs for them.

mod canvas;
mod display;
mod font;
mod frame;
mod grid;
mod look;
mod page;
mod picture;
mod ragged;
mod raster;
mod stand_ins;
mod theme;
mod wrapping;

pub(crate) use self::canvas::{Canvas, Ink, Viewport};
pub use self::display::{Display, ENTER, FRAME_END, FRAME_START, LEAVE, SET_UP};
pub(crate) use self::font::big_width;
pub use self::frame::{Field, Frame, MAX_FRAME_SIZE, Modes, Mouse};
pub use self::grid::Grid;
pub(crate) use self::look::Look;
pub(crate) use self::page::{Hint, Page, hint_line, panel_inside};
pub(crate) use self::picture::{Picture, PictureError, Skin, Skins};
pub use self::ragged::RaggedEdge;
pub use self::raster::{Raster, Surface};
pub(crate) use self::stand_ins::{limit_to, to_ascii};
pub(crate) use self::theme::Theme;
pub(crate) use self::wrapping::wrap;

#[cfg(test)]
pub(crate) fn text_of(buffer: &ratatui::buffer::Buffer) -> String {
    let rows = buffer.content.chunks(buffer.area.width.max(1).into());
    rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n")
        .collect()
}
