//! The conversation with a terminal, the same for this machine's and an SSH guest's.

mod answer;
mod backlog;
mod decoder;
mod framing;
mod keys;
mod meter;
mod pacer;
mod survey;
mod win32;
mod window;

use std::collections::VecDeque;
use std::time::Duration;

use arcade_client_core::events::Event;
use arcade_client_core::{ENTER, FRAME_END, FRAME_START, LEAVE, SET_UP};
use tokio::sync::mpsc;
use tokio::sync::mpsc::error::TrySendError;
use tokio::time::{Instant, sleep_until, timeout_at};

use self::answer::Answer;
use self::backlog::Backlog;
use self::decoder::Decoder;
pub(crate) use self::keys::{chord, translations};
use self::meter::Meter;
use self::pacer::Pacer;
use self::survey::Survey;
pub(crate) use self::window::Window;

const WAITING_ARRIVALS: usize = 16;
/// How long a terminal has to answer at all, and to answer the last question.
const FIRST_ANSWER_TIME: Duration = Duration::from_millis(300);
const ANSWER_TIME: Duration = Duration::from_millis(800);

/// What comes from the terminal's end.
pub(crate) enum Arrival {
    /// One read, and when it was made.
    Bytes(Instant, Vec<u8>),
    Event(Event),
}

/// The shell's end of a terminal.
pub(crate) struct Console {
    arrivals: mpsc::Receiver<Arrival>,
    frames: mpsc::Sender<String>,
    epoch: Instant,
    decoder: Decoder,
    events: VecDeque<Event>,
    meter: Option<Meter>,
    /// Until the terminal has answered it.
    survey: Option<Survey>,
    pacer: Pacer,
    backlog: Backlog,
    /// Whether it has just said so. The size of its cells comes next.
    takes_images: bool,
    /// Between a greeting and a farewell.
    has_screen: bool,
    owes_frame: bool,
    owes_set_up: bool,
}

impl Console {
    /// Also gives the terminal's end: where it sends input, and where it takes frames from.
    pub(crate) fn new() -> (Self, mpsc::Sender<Arrival>, mpsc::Receiver<String>) {
        let (arrival_sender, arrivals) = mpsc::channel(WAITING_ARRIVALS);
        // A second frame in waiting would be stale by the time that it was shown.
        let (frames, frame_receiver) = mpsc::channel(1);
        let console = Self {
            arrivals,
            frames,
            epoch: Instant::now(),
            decoder: Decoder::default(),
            events: VecDeque::new(),
            meter: None,
            survey: None,
            pacer: Pacer::default(),
            backlog: Backlog::default(),
            takes_images: false,
            has_screen: false,
            owes_frame: false,
            owes_set_up: false,
        };
        (console, arrival_sender, frame_receiver)
    }

    /// Slows a flood of input.
    pub(crate) fn metered(self) -> Self {
        Self { meter: Some(Meter::default()), ..self }
    }

    /// To be written before any frame.
    pub(crate) fn greeting(&mut self, window: Window) -> String {
        self.has_screen = true;
        self.resize(window);
        format!("{ENTER}{SET_UP}")
    }

    pub(crate) fn resize(&mut self, window: Window) {
        self.events.extend(window.events());
    }

    /// To be written with the greeting, if the terminal's answers can be read. They lead to `Findings`.
    pub(crate) fn questions(&mut self, is_seven_bit: bool) -> String {
        (self.survey, self.pacer) = (Some(Survey::default()), Pacer::default());
        let now = self.epoch.elapsed();
        Survey::questions(is_seven_bit) + self.pacer.ask(now, true) + self.pacer.ask(now, false)
    }

    /// Lets whatever takes the frames finish, once it has taken them all.
    pub(crate) fn end_frames(&mut self) {
        self.frames = mpsc::channel(1).0;
    }

    /// To be written after the last frame, and followed by `settle`.
    pub(crate) fn farewell(&mut self) -> String {
        (self.has_screen, self.owes_frame) = (false, false);
        LEAVE.to_owned() + self.last_question()
    }

    pub(crate) fn last_question(&mut self) -> &'static str {
        if self.pacer.has_asked() { self.pacer.ask_last(self.epoch.elapsed()) } else { "" }
    }

    /// Waits for the answer to the last question. Until it comes, an earlier answer, a key's release or a
    /// move of the mouse may still be on its way, and would be typed into the user's shell.
    pub(crate) async fn settle(&mut self) {
        let start = Instant::now();
        while !self.pacer.is_settled() {
            let end =
                if self.pacer.has_answered() { start + ANSWER_TIME } else { self.epoch + FIRST_ANSWER_TIME };
            let Ok(Some(arrival)) = timeout_at(end, self.arrivals.recv()).await else { break };
            self.take(arrival);
            self.events.clear();
        }
    }

    /// Waits until there is an event, or a frame that was held back may go. `None` if the terminal is gone.
    pub(crate) async fn wait(&mut self) -> Option<()> {
        while !self.has_event() {
            let may_send = self.pacer.may_send(self.epoch.elapsed());
            let check = (self.owes_frame && !may_send).then(|| self.pacer.check_due());
            let input = if self.events.is_empty() {
                self.decoder.deadline()
            } else {
                self.meter.as_ref().map(Meter::due)
            };
            let until = |due: Option<Duration>| sleep_until(self.epoch + due.unwrap_or_default());
            let (checking, frames) = (until(check), &self.frames);
            let room = async {
                checking.await;
                frames.clone().reserve_owned().await
            };
            tokio::select! {
                biased;
                arrival = self.arrivals.recv(), if self.events.is_empty() => self.take(arrival?),
                () = until(input), if input.is_some() => self.take(Arrival::Bytes(Instant::now(), Vec::new())),
                room = room, if self.owes_frame => {
                    if may_send {
                        break;
                    }
                    room.ok()?.send(self.pacer.check(self.epoch.elapsed()).into());
                }
            }
        }
        Some(())
    }

    /// Whether the terminal should have answered by now.
    pub(crate) fn has_stalled(&self) -> bool {
        self.pacer.is_overdue(self.epoch.elapsed())
    }

    /// An event that has already come.
    pub(crate) fn try_next(&mut self) -> Option<Event> {
        if self.events.is_empty() {
            self.arrivals.try_recv().into_iter().for_each(|arrival| self.take(arrival));
        }
        let event = self.has_event().then(|| self.events.pop_front())??;
        self.meter.iter_mut().for_each(|meter| meter.charge(self.epoch.elapsed(), &event));
        self.owes_set_up |= event.repaints() || matches!(event, Event::Findings(_));
        Some(event)
    }

    /// Sends what `draw` gives, or does not call it if the terminal is behind. `None` if the terminal is gone.
    pub(crate) fn show(&mut self, draw: impl FnOnce() -> String) -> Option<()> {
        let now = self.epoch.elapsed();
        self.owes_frame = self.has_screen;
        let room = match self.frames.try_reserve() {
            Ok(room) if self.has_screen && self.pacer.may_send(now) => room,
            Err(TrySendError::Closed(())) => return None,
            _ => {
                self.has_screen.then(|| self.backlog.hold(now));
                return Some(());
            }
        };
        self.events.extend(self.backlog.send(now).then_some(Event::FellBehind));
        self.owes_frame = false;
        let mut frame = draw();
        if let Some(end) = frame.rfind(FRAME_END) {
            frame.insert_str(end, self.pacer.send(now));
            if std::mem::take(&mut self.owes_set_up) {
                frame.insert_str(FRAME_START.len(), SET_UP);
            }
        }
        if !frame.is_empty() {
            room.send(frame);
        }
        Some(())
    }

    pub(crate) fn round_trip(&self) -> Option<Duration> {
        self.pacer.round_trip()
    }

    fn has_event(&self) -> bool {
        !self.events.is_empty() && self.meter.as_ref().is_none_or(|meter| self.epoch.elapsed() >= meter.due())
    }

    fn take(&mut self, arrival: Arrival) {
        let (now, bytes) = match arrival {
            Arrival::Bytes(at, bytes) => (at - self.epoch, bytes),
            Arrival::Event(event) => return self.events.push_back(event),
        };
        let decoded = self.decoder.decode(now, &bytes);
        for answer in decoded.answers {
            match (answer, &mut self.survey) {
                (Answer::Status, _) => self.pacer.hear(now, true),
                (Answer::Attributes, survey) => {
                    self.events.extend(survey.take().map(|survey| Event::Findings(survey.conclude())));
                    self.pacer.hear(now, false);
                }
                (Answer::TakesImages, _) => self.takes_images = true,
                (Answer::CellSize(cell), _) => {
                    self.events.extend(std::mem::take(&mut self.takes_images).then_some(Event::Pixels(cell)))
                }
                (answer, Some(survey)) => survey.hear(answer),
                (_, None) => {}
            }
        }
        self.events.extend(decoded.events);
    }
}
