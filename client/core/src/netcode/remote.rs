//! A pad's inputs. Its player watches another screen, so nothing is predicted, and each input applies as it arrives.

use std::time::Duration;

use arcade_protocol::{Buttons, ClientMessage, Seat, TICK};

/// The server lets go for someone who falls silent, so what is held is said again this often.
const RESTATE_EVERY: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(crate) struct Remote {
    next_sample: Duration,
    sent: Buttons,
    next_restatement: Duration,
}

impl Remote {
    /// Samples once a tick, and at once in a `hurry`. Gives the input to send, if one is due.
    pub(crate) fn advance(
        &mut self,
        now: Duration,
        hurry: bool,
        seat: Seat,
        sample: impl FnOnce() -> Buttons,
    ) -> Option<ClientMessage> {
        if now < self.next_sample && !hurry {
            return None;
        }
        self.next_sample = now + TICK;
        let buttons = sample();
        if std::mem::replace(&mut self.sent, buttons) == buttons && now < self.next_restatement {
            return None;
        }
        self.next_restatement = now + RESTATE_EVERY;
        Some(ClientMessage::Input { seat, buttons, tick: None, seen: None })
    }

    pub(crate) fn deadline(&self) -> Duration {
        self.next_sample
    }
}
