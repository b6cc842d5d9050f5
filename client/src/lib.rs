//! arcade's terminal client.
//!
//! [`App`] is the whole client as plain state. The drivers give it a terminal, a network and a speaker.

mod address;
mod app;
mod bindings;
mod driver;
mod failure;
mod files;
mod keys;
mod netcode;
mod pad;
mod paint;
mod play;
mod screens;
mod session;
mod settings;
mod shelf;
mod sound;
mod views;
mod widgets;
mod words;

pub use address::{Address, BadAddress, DEFAULT_PORT, Reach};
pub use app::{App, Effect, Event, Goal, Launch, Place};
pub use driver::{Doorkeeper, Enquiry, SshDoor, Venue, run_in_terminal};
pub use failure::{DialError, Fault};
pub use files::Files;
pub use keys::{Gesture, Key, Stroke};
pub use settings::{Problem, SettingError, Settings};
pub use sound::{Cue, Tune};
