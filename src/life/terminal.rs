//! What a person at a terminal gets on stderr: the progress of a long run, and a wait between turns.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};

const FIRST_REPORT: Duration = Duration::from_millis(500);
const REPORT_INTERVAL: Duration = Duration::from_millis(200);

/// A line that appears once a run has proved long, and is wiped when this is dropped.
pub(super) struct Progress {
    turns: u64,
    started: Instant,
    /// `None` if nothing is to be shown.
    due: Option<Duration>,
}

impl Progress {
    pub(super) fn new(turns: u64, wanted: bool) -> Self {
        let due = (wanted && io::stderr().is_terminal()).then_some(FIRST_REPORT);
        Self { turns, started: Instant::now(), due }
    }

    pub(super) fn report(&mut self, played: u64) {
        let elapsed = self.started.elapsed();
        if played > 0 && self.due.is_some_and(|due| elapsed >= due) {
            self.due = Some(elapsed + REPORT_INTERVAL);
            let done = played as f64 / self.turns as f64;
            let seconds_left = elapsed.as_secs_f64() * (1.0 - done) / done;
            status(&format!(
                "turn {played} of {} ({:.0}%), {seconds_left:.0} s left",
                self.turns,
                done * 100.0
            ));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.due > Some(FIRST_REPORT) {
            status("");
        }
    }
}

/// Whether someone sees the boards and has a keyboard, which need not be stdin.
pub(super) fn is_attended() -> bool {
    io::stdout().is_terminal()
        && terminal::enable_raw_mode().and_then(|()| terminal::disable_raw_mode()).is_ok()
}

/// Waits for a key. Q, Esc, Ctrl-C and Ctrl-D say no.
pub(super) fn wants_next(played: u64, turns: u64) -> io::Result<bool> {
    terminal::enable_raw_mode()?;
    status(&format!("turn {played} of {turns}: any key for the next, q to stop"));
    let key = std::iter::repeat_with(event::read)
        .find_map(|event| event.map(|event| event.as_key_press_event()).transpose());
    status("");
    terminal::disable_raw_mode()?;
    Ok(key.transpose()?.is_some_and(|key| match key.code {
        KeyCode::Char('c' | 'd') => !key.modifiers.contains(KeyModifiers::CONTROL),
        code => !matches!(code, KeyCode::Char('q' | 'Q') | KeyCode::Esc),
    }))
}

/// Replaces the current line. A run is not worth stopping for a line that cannot be shown.
fn status(text: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r{text}{}", Clear(ClearType::UntilNewLine));
    }
}
