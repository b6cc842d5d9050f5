//! The terminal that arcade was started in.
//!
//! Reading it and writing it can each block for ever, so each has a thread that nothing waits for.

mod console_keys;
mod dialer;
mod modes;
mod signals;

use std::io::{self, IsTerminal, Read};
use std::thread;
use std::time::Duration;

use arcade_client_core::MAX_FRAME_SIZE;
use arcade_client_core::events::{Event, Goal};
use arcade_client_core::settings::Setting;
use arcade_client_core::words::say;
use ratatui::layout::Size;
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

use self::dialer::LocalDialer;
pub use self::dialer::Venue;
use self::modes::Takeover;
use self::signals::Signals;
use crate::decoder::Decoder;
use crate::disk::{Profile, Role};
use crate::launch::Launch;
use crate::net::Network;
use crate::shell::{Console, Shell, window_size};

/// How long a process that has been told to end may take over its goodbyes.
const LAST_WORDS: Duration = Duration::from_millis(1500);

/// Runs the client until its user quits, a signal ends it or the terminal closes. The terminal is left as
/// it was found, even after a panic. An error is for the user to read.
pub async fn run_in_terminal(launch: Launch, venue: impl Venue) -> Result<(), String> {
    let words = launch.words();
    let unusable = |error: io::Error| say!(words, "terminal-failed", cause = error.to_string());
    if !io::stdout().is_terminal() || !io::stdin().is_terminal() {
        venue.close().await;
        return Err(say!(words, "terminal-needed"));
    }
    let role = if matches!(launch.goal, Goal::Watch { .. }) { Role::Spectator } else { Role::Player };
    let profile = Profile::new(launch.files.clone(), role, launch.settings.text(Setting::Name));
    let dialer = LocalDialer::new(venue, Network::new(launch.files.clone()), profile.clone());
    let mut shell = Shell::new(launch, dialer);

    let mut signals = Signals::listen().map_err(unusable)?;
    let (console, events, frames) = Console::new(size());
    let takeover = Takeover::begin(frames).map_err(unusable)?;
    let decoder = Decoder::default();
    let answers = decoder.answers();
    let closed = start_reading(events.clone(), decoder).map_err(unusable)?;
    let stop = async {
        tokio::select! {
            () = signals.until_told_to_end(&events) => {}
            _ = closed => {}
        }
    };
    let outcome = shell.run(console, stop).await;

    takeover.end(answers).await;
    // After a quit there is no hurry, and a result that is being saved must not be lost.
    let _ = timeout(if outcome.is_some() { Duration::MAX } else { LAST_WORDS }, shell.finish()).await;
    profile.put_away(outcome.is_some());
    outcome.unwrap_or(Ok(()))
}

fn size() -> Size {
    let (columns, rows) = crossterm::terminal::size().unwrap_or_default();
    window_size(columns.into(), rows.into(), MAX_FRAME_SIZE)
}

/// What it gives resolves when the terminal has closed.
fn start_reading(events: mpsc::Sender<Event>, decoder: Decoder) -> io::Result<oneshot::Receiver<()>> {
    let (closing, closed) = oneshot::channel();
    thread::Builder::new().name("keys".into()).spawn(move || {
        if cfg!(windows) {
            drop(decoder);
            console_keys::read(&events);
        } else {
            read_bytes(&events, decoder);
        }
        closing.send(())
    })?;
    Ok(closed)
}

/// crossterm's own reader holds keys back for 2 s while it probes a silent terminal, and spins on a
/// closed one.
fn read_bytes(events: &mpsc::Sender<Event>, mut decoder: Decoder) {
    let mut buffer = [0; 16 << 10];
    loop {
        let count = match io::stdin().read(&mut buffer) {
            Ok(count @ 1..) => count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            _ => return,
        };
        for event in decoder.decode(&buffer[..count]) {
            let _ = events.blocking_send(event);
        }
    }
}
