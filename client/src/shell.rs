//! The one loop around the app, whichever terminal it is shown on.

use std::pin::pin;
use std::sync::Arc;

use arcade_client_core::events::{Effect, Event, Key, Stroke};
use arcade_client_core::{Launch, Tui};
use tokio::time::{Instant, sleep_until};

use crate::audio::Speaker;
use crate::console::Console;
use crate::net::{Dialer, Transport, WAITING_EVENTS};
use crate::peripherals::Peripherals;
use crate::surroundings::Surroundings;

/// Why the loop has stopped.
pub(crate) enum Halt<T> {
    Quit(Result<(), String>),
    TerminalGone,
    /// The app has seen the key, and carries on if it is run again.
    CtrlZ,
    /// The host wants the terminal back, with the server still running.
    SteppedOut,
    Stopped(T),
}

pub(crate) struct Shell {
    app: Tui,
    peripherals: Peripherals,
    epoch: Instant,
    transport: Transport,
    surroundings: Surroundings,
    guests: u32,
    /// Only then can the user hear its speaker, or ask its LAN.
    is_at_this_machine: bool,
    speaker: Option<Speaker>,
    knows_of_silence: bool,
    steps_out: bool,
    /// To be printed when the terminal is next given back.
    pub(crate) last_word: Option<String>,
    /// Someone who has stepped out is not to hear the lobby.
    is_unseen: bool,
    has_stalled: bool,
}

impl Shell {
    pub(crate) fn new(launch: Launch, dialer: Arc<dyn Dialer>) -> Self {
        Self {
            is_at_this_machine: launch.storage.is_some(),
            peripherals: Peripherals::new(&launch),
            app: Tui::new(launch),
            epoch: Instant::now(),
            surroundings: Surroundings::new(dialer.doors()),
            transport: Transport::new(dialer),
            guests: 0,
            speaker: None,
            knows_of_silence: false,
            steps_out: false,
            last_word: None,
            is_unseen: false,
            has_stalled: false,
        }
    }

    pub(crate) async fn run<T>(&mut self, console: &mut Console, stop: impl Future<Output = T>) -> Halt<T> {
        let mut stop = pin!(stop);
        self.is_unseen = false;
        loop {
            let first = tokio::select! {
                biased;
                reason = &mut stop => return Halt::Stopped(reason),
                is_there = console.wait() => match is_there {
                    Some(()) => None,
                    None => return Halt::TerminalGone,
                },
                event = self.next_event() => event,
            };
            // The server cannot tell from its own link that a distant terminal has gone silent.
            let has_stalled = !self.is_at_this_machine && console.has_stalled();
            let stall = (std::mem::replace(&mut self.has_stalled, has_stalled) != has_stalled)
                .then_some(Event::Stalled(has_stalled));
            let mut has_ctrl_z = false;
            let typed = std::iter::from_fn(|| console.try_next()).take(WAITING_EVENTS);
            let typed = typed
                .inspect(|event| has_ctrl_z |= matches!(event, Event::Key(Key::Ctrl('z'), Stroke::Press)));
            if let Some(outcome) = self.take_turn(first.into_iter().chain(stall).chain(typed)).await {
                return Halt::Quit(outcome);
            } else if std::mem::take(&mut self.steps_out) {
                return Halt::SteppedOut;
            } else if console.show(|| self.peripherals.draw(&mut self.app)).is_none() {
                return Halt::TerminalGone;
            } else if has_ctrl_z {
                return Halt::CtrlZ;
            }
        }
    }

    /// Keeps the connection up with no terminal, until `stop`.
    pub(crate) async fn run_unseen<T>(&mut self, stop: impl Future<Output = T>) -> Halt<T> {
        let mut stop = pin!(stop);
        self.is_unseen = true;
        loop {
            let event = tokio::select! {
                biased;
                reason = &mut stop => return Halt::Stopped(reason),
                event = self.next_event() => event,
            };
            if let Some(outcome) = self.take_turn(event).await {
                return Halt::Quit(outcome);
            }
        }
    }

    /// Gives what the app quit with, if it did.
    pub(crate) async fn take_turn(
        &mut self,
        events: impl IntoIterator<Item = Event>,
    ) -> Option<Result<(), String>> {
        self.take_events(events);
        self.app.advance(self.epoch.elapsed());
        self.carry_out_effects().await
    }

    pub(crate) fn has_guests(&self) -> bool {
        self.guests > 0
    }

    /// Sends what is left, and stops any server in this process.
    pub(crate) async fn finish(mut self) {
        self.speaker = None;
        self.transport.finish().await;
    }

    /// `None` when the app's deadline comes first.
    async fn next_event(&mut self) -> Option<Event> {
        let deadline = self.app.deadline().and_then(|deadline| self.epoch.checked_add(deadline));
        tokio::select! {
            biased;
            event = self.surroundings.next() => Some(event),
            event = self.transport.next() => Some(event),
            () = sleep_until(deadline.unwrap_or(self.epoch)), if deadline.is_some() => None,
        }
    }

    fn take_events(&mut self, events: impl IntoIterator<Item = Event>) {
        let now = self.epoch.elapsed();
        // These two matter only when something else happens, so they are looked at and not waited for.
        let guests = self.transport.dialer().guests();
        let guests = (std::mem::replace(&mut self.guests, guests) != guests).then_some(Event::Guests(guests));
        let is_silent = !self.is_at_this_machine || self.speaker.as_ref().is_some_and(Speaker::is_missing);
        let silence =
            (is_silent && !std::mem::replace(&mut self.knows_of_silence, true)).then_some(Event::NoAudio);

        let received = std::iter::from_fn(|| self.transport.try_next()).take(WAITING_EVENTS);
        for event in guests.into_iter().chain(events).chain(received).chain(silence) {
            self.app.handle(now, event);
        }
    }

    async fn carry_out_effects(&mut self) -> Option<Result<(), String>> {
        let mut has_sent = false;
        while let Some(effect) = self.peripherals.poll_effect(&mut self.app, self.epoch.elapsed()) {
            has_sent |= matches!(effect, Effect::Send(_) | Effect::SendDatagram(_));
            match effect {
                Effect::Dial(place) => self.transport.dial(place),
                Effect::Send(message) => self.transport.send(message),
                Effect::KeepToken(token) => self.transport.dialer().keep(token),
                Effect::SendDatagram(datagram) => self.transport.send_datagram(datagram),
                Effect::SetDoors(doors) => self.transport.dialer().set_doors(doors),
                Effect::AllowPublicRelays => self.transport.dialer().allow_public_relays(),
                Effect::LookNearby(looks) => self.surroundings.look_nearby(looks && self.is_at_this_machine),
                Effect::HangUp => self.transport.hang_up(),
                Effect::Sound { volume, music } if volume > 0 && self.is_at_this_machine => {
                    let speaker = self.speaker.get_or_insert_with(Speaker::new);
                    speaker.set_volume(volume);
                    speaker.set_music(music);
                }
                Effect::Sound { .. } => self.speaker = None,
                Effect::Cue(cue) => {
                    self.speaker.iter().filter(|_| !self.is_unseen).for_each(|speaker| speaker.play(cue))
                }
                Effect::StepOut => self.steps_out = true,
                Effect::LastWord(word) => self.last_word = Some(word),
                Effect::Quit(outcome) => return Some(outcome),
                // The peripherals take these.
                Effect::Replay(_) | Effect::Copy(_) => {}
            }
        }
        if has_sent {
            // The transport's task shares this thread, and an input should not wait for a frame to be drawn.
            tokio::task::yield_now().await;
        }
        None
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        self.peripherals.close(&mut self.app, self.epoch.elapsed());
    }
}
