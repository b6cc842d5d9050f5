//! Asking the terminal about itself, and its user to hold a key down.
//!
//! All of it goes through stderr, so that the report can be sent to a file.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use arcade_client_core::events::{Event, Findings, Key, Stroke};
use arcade_client_core::{ASK_ABOUT_PIXELS, Abilities, Fineness, Launch, PixelTrial, Releases};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use tokio::time::{Instant, timeout_at};

use crate::console::Console;
use crate::terminal::reader::start_reading;
use crate::terminal::signals::{Call, Signals};

const ANSWER_TIME: Duration = Duration::from_secs(1);
const KEY_TIME: Duration = Duration::from_secs(5);
/// Longer than the usual wait for a key's first repeat.
const SILENCE: Duration = Duration::from_millis(900);
const LONGEST_HOLD: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Examination {
    /// `None` if it gave no answer.
    pub(super) findings: Option<Findings>,
    pub(super) round_trip: Option<Duration>,
    pub(super) pixel_trial: PixelTrial,
    pub(super) hold: Option<Hold>,
}

/// What one key sent. Times count from its press.
pub(super) struct Hold {
    pub(super) key: Key,
    pub(super) repeats: Vec<Duration>,
    pub(super) release: Option<Duration>,
    pub(super) releases: Releases,
}

/// `None` if there is no terminal.
pub(super) async fn examine(launch: &Launch) -> io::Result<Option<Examination>> {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return Ok(None);
    }
    let (mut signals, mut examination) = (Signals::listen()?, Examination::default());
    let (mut console, arrivals, _frames) = Console::new();
    enable_raw_mode()?;
    let reading = start_reading(arrivals);
    tokio::select! {
        () = examination.carry_out(&mut console, launch), if reading.is_ok() => {}
        () = async { while signals.next().await != Call::End {} }, if reading.is_ok() => {}
        else => {}
    }
    let protocol = examination.findings.as_ref().and_then(|findings| findings.keys);
    write(&[protocol.map_or("", |keys| keys.switch(false)), console.last_question(), "\r\n"].concat());
    console.settle().await;
    disable_raw_mode().and(reading).map(|_| Some(examination))
}

impl Examination {
    async fn carry_out(&mut self, console: &mut Console, launch: &Launch) {
        if !cfg!(windows) {
            write(&console.questions(launch.settings.ascii));
            let findings = |event| if let Event::Findings(findings) = event { Some(findings) } else { None };
            self.findings = next(console, ANSWER_TIME, findings).await;
            self.round_trip = console.round_trip();
        }
        let abilities = Abilities::judge(&launch.environment, &self.findings.clone().unwrap_or_default());
        if Fineness::choose(&launch.settings, &abilities, self.pixel_trial).asks_about_pixels() {
            write(ASK_ABOUT_PIXELS);
            let cell = |event| if let Event::Pixels(cell) = event { Some(cell) } else { None };
            self.pixel_trial.cell = next(console, ANSWER_TIME, cell).await;
        }
        let protocol = self.findings.as_ref().and_then(|findings| findings.keys);
        write(protocol.map_or("", |keys| keys.switch(true)));
        write(&format!("Hold down W for two seconds, and let go (waiting {} s)...", KEY_TIME.as_secs()));
        self.hold = try_key(console).await;
    }
}

async fn try_key(console: &mut Console) -> Option<Hold> {
    let key =
        next(console, KEY_TIME, |event| stroke_of(event).filter(|(_, stroke)| *stroke != Stroke::Release));
    let (key, start) = (key.await.filter(|(key, _)| *key != Key::Ctrl('c'))?.0, Instant::now());
    let mut hold = Hold { key, repeats: Vec::new(), release: None, releases: Releases::default() };
    hold.releases.observe(Duration::ZERO, key, Stroke::Press);
    while !hold.releases.are_real() && start.elapsed() < LONGEST_HOLD {
        let same_key = |event| stroke_of(event).filter(|(other, _)| other.folded() == key.folded());
        let Some((_, stroke)) = next(console, SILENCE, same_key).await else { break };
        hold.releases.observe(start.elapsed(), key, stroke);
        match stroke {
            Stroke::Release => hold.release = Some(start.elapsed()),
            Stroke::Press | Stroke::Repeat => hold.repeats.push(start.elapsed()),
        }
    }
    Some(hold)
}

fn stroke_of(event: Event) -> Option<(Key, Stroke)> {
    match event {
        Event::Key(key, stroke) => Some((key, stroke)),
        Event::Burst(text) => Some((Key::Char(text.chars().next()?), Stroke::Press)),
        _ => None,
    }
}

/// What `pick` makes of the first event that it wants.
async fn next<T>(console: &mut Console, patience: Duration, pick: impl Fn(Event) -> Option<T>) -> Option<T> {
    let end = Instant::now() + patience;
    loop {
        timeout_at(end, console.wait()).await.ok()??;
        if let Some(picked) = console.try_next().and_then(&pick) {
            return Some(picked);
        }
    }
}

/// A terminal that cannot be written to gives no answers, and the report says that.
fn write(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
