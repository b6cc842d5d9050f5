//! Taking the terminal over, writing to it, and giving it back whatever happens.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;
use std::{panic, thread};

use arcade_client_core::{ERASE_PIXELS, LEAVE, SENDS_PIXELS};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use tokio::sync::mpsc;

use super::console_keys::follow_mouse_mode;
use super::window::window;
use crate::console::Console;

/// How long a terminal that has stopped reading can hold up the exit.
const RESTORE_TIME: Duration = Duration::from_secs(1);

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
/// A terminal that has been sent no image may not know the words for erasing one.
static HAS_PIXELS: AtomicBool = AtomicBool::new(false);

/// Dropping it restores the terminal.
pub(super) struct Takeover;

impl Takeover {
    pub(super) fn begin(console: &mut Console, is_ascii: bool) -> io::Result<Self> {
        // Asking is what turns escape codes on in a Windows console.
        #[cfg(windows)]
        crossterm::ansi_support::supports_ansi();
        enable_raw_mode()?;
        IS_TAKEN.store(true, SeqCst);
        let (takeover, mut greeting) = (Self, console.greeting(window()));
        if !cfg!(windows) {
            greeting += &console.questions(is_ascii);
        }
        write(&mut io::stdout().lock(), &greeting)?;
        Ok(takeover)
    }

    /// A shell puts its own modes back when a job stops.
    pub(super) fn reassert(&self) -> io::Result<()> {
        disable_raw_mode().and_then(|()| enable_raw_mode())
    }

    /// Unlike dropping, this also swallows the reports that were on their way.
    pub(super) async fn end(self, console: &mut Console) {
        leave_screen(console.farewell());
        console.settle().await;
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        restore();
    }
}

/// Writes frames whenever the terminal is taken.
pub(super) fn start_showing(mut frames: mpsc::Receiver<String>) -> io::Result<()> {
    restore_before_panicking();
    let show = move || {
        while let Some(frame) = frames.blocking_recv() {
            // Checked under the lock, so that no frame can follow `LEAVE`.
            let mut screen = io::stdout().lock();
            if !HAS_PIXELS.load(SeqCst) && frame.contains(SENDS_PIXELS) {
                HAS_PIXELS.store(true, SeqCst);
            }
            if IS_TAKEN.load(SeqCst) && write(&mut screen, &frame).is_err() {
                return;
            }
        }
    };
    thread::Builder::new().name("screen".into()).spawn(show).map(drop)
}

fn write(screen: &mut impl Write, text: &str) -> io::Result<()> {
    screen.write_all(text.as_bytes())?;
    screen.flush()?;
    if cfg!(windows) {
        follow_mouse_mode(text);
    }
    Ok(())
}

fn restore() {
    leave_screen(LEAVE.to_owned());
    let _ = disable_raw_mode();
}

fn leave_screen(farewell: String) {
    if !IS_TAKEN.swap(false, SeqCst) {
        return;
    }
    let (done, wait) = std::sync::mpsc::sync_channel(1);
    let leave = move || {
        // Locked first, as the last frame may still be on its way.
        let mut screen = io::stdout().lock();
        let erasure = if HAS_PIXELS.swap(false, SeqCst) { ERASE_PIXELS } else { "" };
        done.send(write(&mut screen, &[erasure, &farewell].concat()))
    };
    if thread::Builder::new().spawn(leave).is_ok() {
        let _ = wait.recv_timeout(RESTORE_TIME);
    }
}

/// A panic on another thread ends only one room or one guest, so the screen stays up and is not written over.
fn restore_before_panicking() {
    let (report, owner) = (panic::take_hook(), thread::current().id());
    panic::set_hook(Box::new(move |panic| {
        if thread::current().id() == owner {
            restore();
        }
        tracing::error!("{panic}");
        if !IS_TAKEN.load(SeqCst) {
            report(panic);
        }
    }));
}
