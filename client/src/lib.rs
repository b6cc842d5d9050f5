//! arcade's terminal client.
//!
//! [`App`] is the whole client, to be driven by hand. [`run_in_terminal`] and [`SshDoor`] give it a terminal, a
//! network and a speaker.

mod app;
mod audio;
mod console;
mod disk;
mod launch;
mod net;
mod settings;
mod shell;
mod ssh;
mod surroundings;
mod terminal;

pub use arcade_client_core::events::{
    Acquaintance, Address, BadAddress, Cue, DEFAULT_PORT, DialError, Effect, Event, Fault, Gesture, Goal,
    Key, Place, Reach, Stroke, Tune,
};
pub use arcade_client_core::events::{DoorReport, Doors, MAX_PASSWORD_BYTES, Nearby, Password, Web};
pub use arcade_client_core::settings::{Problem, SettingError};
pub use arcade_client_core::words::Words;
pub use arcade_client_core::{Export, ExportFormat, journal::Journal};

pub use self::app::App;
pub use self::disk::Files;
pub use self::launch::Launch;
pub use self::net::Enquiry;
pub use self::settings::Settings;
pub use self::ssh::{Doorkeeper, SshDoor};
pub use self::terminal::diagnose;
pub use self::terminal::{Venue, run_in_terminal};
