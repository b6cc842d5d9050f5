//! arcade's client as plain state, with no runtime, socket, terminal, disk or clock.
//!
//! A driver hands [`App`] events, actions and the time, carries out its effects, and draws its descriptions. [`Tui`] does
//! that drawing for any terminal. The modules are listed from the top down: each imports only from those after it.

pub mod shortcuts;
mod tui;

mod app;

mod screens;

mod context;

mod session;

mod play;
mod playback;

mod games;

mod ui;

pub mod description;

mod picture;

mod netcode;
pub mod sound;
pub mod words;

mod fineness;
mod groups;
pub mod journal;
mod remembered;
pub mod settings;

mod input;

mod abilities;

mod color;
pub mod events;
pub mod storage;

pub use self::abilities::{Abilities, Blocks};
pub use self::app::{App, export};
pub use self::color::Depth;
pub use self::context::Launch;
pub use self::fineness::{Fineness, Obstacle, PixelTrial};
pub use self::input::{Hint, Releases, Thumb};
pub use self::picture::Point;
pub use self::playback::{Export, ExportFormat};
pub use self::tui::{SMALLEST_SIZE, Tui};
pub use self::ui::paint::{
    ASK_ABOUT_PIXELS, Colors, Display, Drawing, ENTER, ERASE_PIXELS, FRAME_END, FRAME_START, Frame, LEAVE,
    Label, MAX_FRAME_SIZE, Mouse, Painting, Path, SENDS_PIXELS, SET_UP,
};
pub use self::ui::widgets::QrCode;
