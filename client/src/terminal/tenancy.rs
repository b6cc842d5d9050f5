//! Running the shell's loop on this terminal, which is handed back while the process is suspended.

use std::io::{self, Write};
use std::ops::ControlFlow;

use arcade_client_core::events::Event;
use ratatui::layout::Size;

use super::modes::{Takeover, start_showing};
use super::reader::start_reading;
use super::signals::{Call, Signals};
use super::window::window;
use super::{absence, jobs};
use crate::console::Console;
use crate::shell::{Halt, Shell};

/// Gives what the app quit with, or `None` if it was told to end or the terminal went away. `host_note` is
/// printed for someone who suspends a server that has guests.
pub(super) async fn occupy(
    shell: &mut Shell,
    is_ascii: bool,
    host_note: &str,
) -> io::Result<Option<Result<(), String>>> {
    let mut signals = Signals::listen()?;
    let (mut console, arrivals, frames) = Console::new();
    start_showing(frames)?;
    let mut takeover = Some(Takeover::begin(&mut console, is_ascii)?);
    let mut closed = start_reading(arrivals)?;
    let outcome = loop {
        let call = async {
            tokio::select! {
                biased;
                call = signals.next() => Some(call),
                _ = &mut closed => Some(Call::End),
                () = jobs::until_foreground(), if takeover.is_none() => None,
            }
        };
        let (call, is_by_key) = match shell.run(&mut console, call).await {
            Halt::Quit(outcome) => break Some(outcome),
            Halt::TerminalGone | Halt::Stopped(Some(Call::End | Call::HangUp)) => break None,
            Halt::SteppedOut => {
                give_back(takeover.take(), &mut console, shell).await;
                if let ControlFlow::Break(outcome) =
                    absence::serve(shell, &mut console, &mut signals, &mut closed).await
                {
                    break outcome;
                }
                continue;
            }
            Halt::CtrlZ if jobs::has_shell() => (Some(Call::Suspend), true),
            Halt::CtrlZ => continue,
            Halt::Stopped(call) => (call, false),
        };
        match (call, &takeover) {
            (None, _) => takeover = Some(Takeover::begin(&mut console, is_ascii)?),
            (Some(Call::Suspend), _) => {
                // With no window, a match that holds nobody else up is paused.
                if let Some(outcome) = shell.take_turn([Event::Resize(Size::ZERO)]).await {
                    break Some(outcome);
                }
                shell.last_word = shell.has_guests().then(|| host_note.to_owned());
                give_back(takeover.take(), &mut console, shell).await;
                jobs::stop(is_by_key);
            }
            (Some(call), Some(takeover)) => {
                if call == Call::Continued {
                    takeover.reassert()?;
                }
                console.resize(window());
            }
            (Some(_), None) => {}
        }
    };
    give_back(takeover, &mut console, shell).await;
    Ok(outcome)
}

async fn give_back(takeover: Option<Takeover>, console: &mut Console, shell: &mut Shell) {
    if let Some(takeover) = takeover {
        takeover.end(console).await;
    }
    if let Some(word) = shell.last_word.take() {
        let _ = writeln!(io::stderr(), "{word}");
    }
}
