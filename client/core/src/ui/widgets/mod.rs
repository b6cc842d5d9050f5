//! What a terminal's screens and an exported replay both draw in cells.

mod hints;
mod layout;
pub(crate) mod panel;
mod qr_code;
mod scoreline;
mod text;

pub(crate) use self::hints::{hint_line, hint_row, hint_width};
pub(crate) use self::layout::{column, extent, take_rows};
pub use self::qr_code::QrCode;
pub(crate) use self::scoreline::Scoreline;
pub(crate) use self::text::{banner, listing, pad, seat_mark, shorten, title_bar, wrapped};
