//! arcade's client as plain state, with no runtime, socket, terminal, disk or clock.
//!
//! A driver hands [`App`] events and the time, carries out its effects, and shows its [`Frame`]s. The modules
//! are listed from the top down: each imports only from those after it.

mod app;

mod screens;

mod context;

mod session;

mod play;
mod playback;

mod games;

mod ui;

mod netcode;
pub mod sound;
pub mod words;

pub mod journal;
mod remembered;
pub mod settings;

mod input;

mod abilities;

mod color;
pub mod events;
pub mod storage;

pub use self::abilities::Abilities;
pub use self::app::{App, Button, Controls, SMALLEST_SIZE, export};
pub use self::color::Depth;
pub use self::context::Launch;
pub use self::input::{Releases, Thumb};
pub use self::playback::{Export, ExportFormat};
pub use self::ui::paint::{
    Buffer, Display, ENTER, FRAME_END, FRAME_START, Field, Frame, Grid, LEAVE, MAX_FRAME_SIZE, Modes, Mouse,
    RaggedEdge, Raster, SET_UP, Surface,
};
