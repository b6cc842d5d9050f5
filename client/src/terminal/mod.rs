//! The terminal that arcade was started in.
//!
//! Reading it and writing it can each block for ever, so each has a thread that nothing waits for.

mod absence;
mod console_keys;
mod dialer;
mod doctor;
#[cfg_attr(not(unix), path = "no_jobs.rs")]
mod jobs;
mod modes;
mod reader;
mod signals;
mod tenancy;
mod window;

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::time::Duration;

use arcade_client_core::Launch;
use arcade_client_core::events::Goal;
use arcade_client_core::settings::Setting;
use arcade_client_core::words::say;
use tokio::time::timeout;

use self::dialer::LocalDialer;
pub use self::dialer::Venue;
pub use self::doctor::diagnose;
use crate::disk::{Files, Profile, Role};
use crate::net::Network;
use crate::shell::Shell;

/// How long a process that has been told to end may take over its goodbyes.
const LAST_WORDS: Duration = Duration::from_millis(1500);

/// Runs the client until its user quits, a signal ends it or the terminal closes. The terminal is left as
/// it was found, even after a panic. An error is for the user to read.
pub async fn run_in_terminal(
    launch: Launch,
    files: Files,
    network: Network,
    venue: impl Venue,
) -> Result<(), String> {
    let words = launch.words();
    let unusable = |error: io::Error| say!(words, "terminal-failed", cause = error.to_string());
    if !io::stdout().is_terminal() || !io::stdin().is_terminal() {
        venue.close().await;
        return Err(say!(words, "terminal-needed"));
    }
    let role = if matches!(launch.goal, Goal::Watch { .. }) { Role::Spectator } else { Role::Player };
    let profile = Profile::new(files, role, &launch.settings.text(Setting::Name));
    let dialer = LocalDialer::new(venue, network, profile.clone());
    let (is_ascii, host_note) = (launch.settings.ascii, say!(words, "suspended-host"));
    let mut shell = Shell::new(launch, Arc::new(dialer));

    let outcome = tenancy::occupy(&mut shell, is_ascii, &host_note).await;
    let outcome = outcome.unwrap_or_else(|error| Some(Err(unusable(error))));
    // After a quit there is no hurry, and a result that is being saved must not be lost.
    let _ = timeout(if outcome.is_some() { Duration::MAX } else { LAST_WORDS }, shell.finish()).await;
    profile.put_away(outcome.is_some());
    outcome.unwrap_or(Ok(()))
}
