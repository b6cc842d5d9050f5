//! What gives the app a terminal, a network and a speaker.
//!
//! `shell` is the one loop around the app. `terminal` runs it for the person at this machine, who can
//! reach the `network` and has a `profile`. `ssh` runs it for guests, who have neither.

mod decoder;
mod link;
mod network;
mod profile;
mod shell;
mod ssh;
mod terminal;
mod traveller;

pub use self::network::Enquiry;
pub use self::ssh::{Doorkeeper, SshDoor};
pub use self::terminal::run_in_terminal;
pub use self::traveller::Venue;
use crate::app::Launch;
use crate::words::Words;

/// For what a driver has to say before the app starts, or without it.
fn words_for(launch: &Launch) -> Words {
    Words::chosen(&launch.settings, &launch.environment)
}
