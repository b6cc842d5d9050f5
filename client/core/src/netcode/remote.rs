//! A pad's inputs. Its player watches another screen, so nothing is predicted, and each input applies as it arrives.

use std::time::Duration;

use arcade_protocol::{Buttons, ClientMessage, Seat, TICK};

#[derive(Default)]
pub(crate) struct Remote {
    next_sample: Duration,
    /// `None` until the server has been told anything.
    sent: Option<Buttons>,
}

impl Remote {
    /// Samples once a tick, and at once in a `hurry`. Gives the input to send, if it has changed.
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
        let is_news = self.sent.replace(buttons) != Some(buttons);
        is_news.then_some(ClientMessage::Input { seat, buttons, tick: None, seen: None })
    }

    pub(crate) fn deadline(&self) -> Duration {
        self.next_sample
    }
}
