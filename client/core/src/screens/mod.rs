//! The screens. Each handles its own keys, draws itself, and says what its keys are.

mod arrival;
mod base;
mod bindings;
mod chat_line;
mod chat_log;
mod demo;
mod dialog;
mod draft;
mod game_keys;
mod help;
mod hints;
mod leaving;
mod live_match;
mod lobby;
mod replay;
mod replays;
mod room;
mod room_menu;
mod scoreline;
mod scores;
mod screen;
mod seating;
mod settings;
mod setup;
mod standings;
mod status;
mod title;

pub(crate) use self::base::Base;
pub(crate) use self::chat_line::chat_line;
pub(crate) use self::dialog::notice;
pub(crate) use self::help::help;
pub(crate) use self::leaving::{interrupt, quit, quit_now};
pub(crate) use self::replay::replay;
pub(crate) use self::replays::replays;
pub(crate) use self::screen::{Cover, Screen, Step};
pub(crate) use self::settings::settings;
