//! arcade's terminal client.
//!
//! [`run_in_terminal`] and [`SshDoor`] give the core's [`Tui`] a terminal, a network and a speaker.

mod audio;
mod calendar;
mod console;
mod disk;
mod net;
mod peripherals;
mod shell;
mod ssh;
mod surroundings;
mod terminal;

pub use arcade_client_core::events::{
    Acquaintance, Address, BadAddress, Cue, DEFAULT_PORT, DialError, Effect, Event, Fault, Gesture, Goal,
    Key, Place, Reach, Role, Stroke, Tune,
};
pub use arcade_client_core::events::{
    DoorReport, Doors, HostsRelay, MAX_PASSWORD_BYTES, Nearby, OpenSsh, Password, Seclusion, Web,
};
pub use arcade_client_core::settings::{Consent, Problem, Setting, SettingError, Settings};
pub use arcade_client_core::words::Words;
pub use arcade_client_core::{Export, ExportFormat, Launch, Tui, export, journal::Journal};

pub use self::calendar::default_launch;
pub use self::disk::Files;
pub use self::net::{Enquiry, Network};
pub use self::peripherals::Peripherals;
pub use self::ssh::{Doorkeeper, SshDoor};
pub use self::terminal::diagnose;
pub use self::terminal::{Venue, run_in_terminal};
