//! The parts that screens are made of.

pub(crate) mod chat;
mod editor;
mod menu;
mod sheet;
mod text;

pub(crate) use self::editor::Editor;
pub(crate) use self::menu::{Choice, Item, Menu};
pub(crate) use self::sheet::Sheet;
pub(crate) use self::text::{banner, clock_time, date, options_text, pad, shorten, title_bar};
