//! The one loop around the app, whichever terminal it is shown on.

use std::pin::pin;

use arcade_client_core::events::{Effect, Event};
use ratatui::layout::Size;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::mpsc::{self};
use tokio::time::{Instant, sleep_until};

use crate::app::App;
use crate::audio::Speaker;
use crate::launch::Launch;
use crate::net::{Dialer, Transport, WAITING_EVENTS};

const USUAL_SIZE: Size = Size::new(80, 24);

/// The shell's end of a terminal.
pub(crate) struct Console {
    events: mpsc::Receiver<Event>,
    frames: mpsc::Sender<String>,
}

impl Console {
    /// Also gives the terminal's end: where it sends events, and where it takes frames from.
    pub(crate) fn new(size: Size) -> (Self, mpsc::Sender<Event>, mpsc::Receiver<String>) {
        let (event_sender, events) = mpsc::channel(WAITING_EVENTS);
        let _ = event_sender.try_send(Event::Resize(size));
        // A second frame in waiting would be stale by the time that it was shown.
        let (frames, frame_receiver) = mpsc::channel(1);
        (Self { events, frames }, event_sender, frame_receiver)
    }
}

/// A size as a terminal reports it, which is zero if it does not know.
pub(crate) fn window_size(columns: u32, rows: u32, most: Size) -> Size {
    let clamp = |count: u32, most: u16| u16::try_from(count).map_or(most, |count| count.min(most));
    if columns == 0 || rows == 0 {
        USUAL_SIZE
    } else {
        Size::new(clamp(columns, most.width), clamp(rows, most.height))
    }
}

pub(crate) struct Shell<D> {
    app: App,
    epoch: Instant,
    transport: Transport<D>,
    guests: u32,
    /// Whether the user is at this machine, and so can hear it.
    is_in_earshot: bool,
    speaker: Option<Speaker>,
    knows_of_silence: bool,
}

impl<D: Dialer> Shell<D> {
    pub(crate) fn new(launch: Launch, dialer: D) -> Self {
        Self {
            is_in_earshot: launch.files.is_some(),
            app: App::new(launch),
            epoch: Instant::now(),
            transport: Transport::new(dialer),
            guests: 0,
            speaker: None,
            knows_of_silence: false,
        }
    }

    /// Gives what the app quit with, or `None` if the terminal went away or `stop` came first.
    pub(crate) async fn run(
        &mut self,
        mut console: Console,
        stop: impl Future,
    ) -> Option<Result<(), String>> {
        let mut stop = pin!(stop);
        let mut owes_frame = false;
        loop {
            let deadline = self.app.deadline().and_then(|deadline| self.epoch.checked_add(deadline));
            let first = tokio::select! {
                biased;
                _ = &mut stop => return None,
                event = console.events.recv() => Some(event?),
                event = self.transport.next() => Some(event),
                _ = console.frames.reserve(), if owes_frame => None,
                () = sleep_until(deadline.unwrap_or(self.epoch)), if deadline.is_some() => None,
            };
            self.take_events(first, &mut console);
            self.app.advance(self.epoch.elapsed());
            if let Some(outcome) = self.carry_out_effects().await {
                return Some(outcome);
            }
            owes_frame = match console.frames.try_reserve() {
                Ok(room) => {
                    let frame = self.app.draw();
                    if !frame.is_empty() {
                        room.send(frame);
                    }
                    false
                }
                Err(TrySendError::Full(())) => true,
                Err(TrySendError::Closed(())) => return None,
            };
        }
    }

    /// Sends what is left, and stops any server in this process.
    pub(crate) async fn finish(mut self) {
        self.speaker = None;
        self.transport.finish().await;
    }

    fn take_events(&mut self, first: Option<Event>, console: &mut Console) {
        let now = self.epoch.elapsed();
        // These two matter only when something else happens, so they are looked at and not waited for.
        let guests = self.transport.guests();
        let guests = (std::mem::replace(&mut self.guests, guests) != guests).then_some(Event::Guests(guests));
        let is_silent = !self.is_in_earshot || self.speaker.as_ref().is_some_and(Speaker::is_missing);
        let silence =
            (is_silent && !std::mem::replace(&mut self.knows_of_silence, true)).then_some(Event::NoAudio);

        let typed = std::iter::from_fn(|| console.events.try_recv().ok()).take(WAITING_EVENTS);
        let received = std::iter::from_fn(|| self.transport.try_next()).take(WAITING_EVENTS);
        for event in guests.into_iter().chain(first).chain(typed).chain(received).chain(silence) {
            self.app.handle(now, event);
        }
    }

    async fn carry_out_effects(&mut self) -> Option<Result<(), String>> {
        let mut has_sent = false;
        while let Some(effect) = self.app.poll_effect() {
            has_sent |= matches!(effect, Effect::Send(_));
            match effect {
                Effect::Dial(place) => self.transport.dial(place),
                Effect::Send(message) => self.transport.send(message),
                Effect::KeepToken(token) => self.transport.keep(token),
                Effect::HangUp => self.transport.hang_up(),
                Effect::Sound { volume, music } if volume > 0 && self.is_in_earshot => {
                    let speaker = self.speaker.get_or_insert_with(Speaker::new);
                    speaker.set_volume(volume);
                    speaker.set_music(music);
                }
                Effect::Sound { .. } => self.speaker = None,
                Effect::Cue(cue) => self.speaker.iter().for_each(|speaker| speaker.play(cue)),
                Effect::Quit(outcome) => return Some(outcome),
                _ => {}
            }
        }
        if has_sent {
            // The transport's task shares this thread, and an input should not wait for a frame to be drawn.
            tokio::task::yield_now().await;
        }
        None
    }
}
