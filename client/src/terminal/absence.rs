//! Keeping the server running for its guests, after its host has left.

use std::ops::ControlFlow;
use std::time::Duration;

use arcade_client_core::events::{Event, Key, Stroke};
use tokio::sync::oneshot;
use tokio::time::sleep;

use super::jobs;
use super::signals::{Call, Signals};
use crate::console::Console;
use crate::shell::{Halt, Shell};

/// With no terminal left to stop it from, it stops on finding no guests twice running.
const LOOK_EVERY: Duration = Duration::from_secs(30);

/// Continues once the host is back. Otherwise gives what the app quit with, if it did.
pub(super) async fn serve(
    shell: &mut Shell,
    console: &mut Console,
    signals: &mut Signals,
    closed: &mut oneshot::Receiver<()>,
) -> ControlFlow<Option<Result<(), String>>> {
    loop {
        let call = async {
            tokio::select! {
                biased;
                call = signals.next() => Some(call),
                _ = &mut *closed => Some(Call::HangUp),
                entered = until_enter(console) => entered.is_none().then_some(Call::HangUp),
            }
        };
        match shell.run_unseen(call).await {
            Halt::Stopped(None) => return ControlFlow::Continue(()),
            Halt::Stopped(Some(Call::HangUp)) => {
                return ControlFlow::Break(until_empty(shell, signals).await);
            }
            Halt::Stopped(Some(Call::End)) => return ControlFlow::Break(None),
            Halt::Stopped(Some(Call::Suspend)) => jobs::stop(false),
            Halt::Quit(outcome) => return ControlFlow::Break(Some(outcome)),
            _ => {}
        }
    }
}

async fn until_empty(shell: &mut Shell, signals: &mut Signals) -> Option<Result<(), String>> {
    let mut empty_looks = 0;
    while empty_looks < 2 {
        let call = async {
            tokio::select! {
                call = signals.next() => Some(call),
                () = sleep(LOOK_EVERY) => None,
            }
        };
        match shell.run_unseen(call).await {
            Halt::Stopped(None) => empty_looks = if shell.has_guests() { 0 } else { empty_looks + 1 },
            Halt::Stopped(Some(Call::End)) => break,
            Halt::Quit(outcome) => return Some(outcome),
            _ => {}
        }
    }
    None
}

/// `None` if the terminal is gone. One that is not in raw mode sends Enter as a line feed.
async fn until_enter(console: &mut Console) -> Option<()> {
    loop {
        console.wait().await?;
        if let Some(Event::Key(Key::Enter | Key::Ctrl('j'), Stroke::Press)) = console.try_next() {
            return Some(());
        }
    }
}
