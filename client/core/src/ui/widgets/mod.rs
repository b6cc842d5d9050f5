//! The parts that screens are made of.

mod editor;
mod layout;
mod menu;
mod qr_code;
mod scoreline;
mod sheet;
mod table;
mod text;

pub(crate) use self::editor::Editor;
pub(crate) use self::layout::{below_title, column, take_rows};
pub(crate) use self::menu::{Choice, Item, Menu, cycle};
pub(crate) use self::qr_code::QrCode;
pub(crate) use self::scoreline::Scoreline;
pub(crate) use self::sheet::Sheet;
pub(crate) use self::table::Table;
pub(crate) use self::text::{
    banner, centred, clock_time, listing, options_text, pad, progress_bar, shorten, title_bar,
};
