//! The client as plain state: it is handed events and the time, and hands back effects and frames.

mod appearance;
mod core;
mod frame;
mod jukebox;
mod port;

use std::time::Duration;

use arcade_protocol::{ClientMessage, Phase};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

pub(crate) use self::core::Core;
pub use self::port::{Effect, Event, Goal, Launch, Place};
use crate::keys::{Input, Key, Stroke};
use crate::paint::Display;
use crate::screens::{self, Cover, Scene, Screen, Step};
use crate::session::{Ending, Wish};
use crate::words::say;

/// A driver calls `handle` for each event, then `advance`, then drains `poll_effect`, and then `draw`.
pub struct App {
    core: Core,
    /// What the bottom screen stands for. It follows the session; the screens above it follow the user.
    scene: Scene,
    base: Box<dyn Screen>,
    above: Vec<Box<dyn Screen>>,
    /// Waits for the first call that tells the time.
    goal: Option<Goal>,
    /// Whether we paused the match to show something over it, and so must resume it.
    has_paused: bool,
    size: Size,
    is_stale: bool,
    frame: Buffer,
    display: Display,
}

impl App {
    pub fn new(launch: Launch) -> Self {
        let goal = Some(launch.goal.clone());
        let core = Core::new(launch);
        Self {
            scene: Scene::Title,
            base: Scene::Title.screen(&core),
            display: Display::new(core.environment.contains_key("XTERM_VERSION")),
            core,
            above: Vec::new(),
            goal,
            has_paused: false,
            size: Size::ZERO,
            is_stale: true,
            frame: Buffer::default(),
        }
    }

    /// `now` counts from any moment before the first call, and never goes back.
    pub fn handle(&mut self, now: Duration, event: Event) {
        if !self.wake(now) {
            return;
        }
        let was_stale = std::mem::replace(&mut self.is_stale, true);
        match event {
            Event::Resize(size) => self.size = size,
            Event::Key(key, stroke) => self.press(key, stroke),
            Event::Mouse(gesture, position) => self.offer(&Input::Mouse(gesture, position)),
            Event::Paste(text) => self.offer(&Input::Paste(text)),
            Event::FocusLost => self.let_go(),
            Event::ReportsReleases => self.core.keyboard.has_releases = true,
            Event::NoAudio => self.core.jukebox.has_no_audio = true,
            from_network => match self.core.session.as_mut().map(|session| session.handle(now, from_network))
            {
                Some(Ok(has_changed)) => self.is_stale = was_stale || has_changed,
                Some(Err(ending)) => self.end_session(&ending),
                None => {}
            },
        }
        self.follow_session();
    }

    /// Does whatever is due. Called after each batch of events, and at the deadline.
    pub fn advance(&mut self, now: Duration) {
        if !self.wake(now) {
            return;
        }
        self.is_stale |= self.next_redraw().is_some_and(|deadline| now >= deadline);
        match self.core.session.as_mut().map(|session| session.advance(now)) {
            Some(Ok(has_moved)) => self.is_stale |= has_moved,
            Some(Err(ending)) => self.end_session(&ending),
            None => {}
        }
        self.follow_session();
        self.above.last_mut().unwrap_or(&mut self.base).advance(&mut self.core);
        self.core.catch_up();
        let playing = self.core.party().filter(|party| party.view.phase == Phase::Playing);
        let tune = playing.map(|party| party.entry.tune);
        if let Core { jukebox, settings, effects, has_quit: false, .. } = &mut self.core {
            jukebox.flush(now, tune, settings, effects);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        let session = self.core.session.as_ref().and_then(|session| session.deadline());
        session.into_iter().chain(self.next_redraw()).min()
    }

    pub fn poll_effect(&mut self) -> Option<Effect> {
        self.core.effects.pop_front().or_else(|| self.core.session.as_mut()?.poll_effect())
    }

    fn next_redraw(&self) -> Option<Duration> {
        let message = self.core.message.as_ref().and_then(|(_, until)| *until);
        message.into_iter().chain(self.top().deadline()).min()
    }

    fn top(&self) -> &dyn Screen {
        &**self.above.last().unwrap_or(&self.base)
    }

    /// Says whether the app is still running.
    fn wake(&mut self, now: Duration) -> bool {
        self.core.now = now;
        if let Some(Err(why)) = self.goal.take().map(|goal| self.pursue(goal)) {
            self.core.quit(Err(why));
        }
        !self.core.has_quit
    }

    fn pursue(&mut self, goal: Goal) -> Result<(), String> {
        let core = &mut self.core;
        match goal {
            Goal::Title => {}
            Goal::Visit { place, people } => {
                core.visit(place.clone(), place.code().map_or(Wish::Lobby, Wish::Room), people)
            }
            Goal::Watch { place } => {
                core.visit(place.clone(), place.code().map_or(Wish::OnlyMatch, Wish::Room), 0)
            }
            Goal::Play { place, game, options, people } => match (core.order(&game, &options)?, place.code())
            {
                (_, Some(code)) => core.visit(place, Wish::Room(code), people),
                (order, None) => core.play(place, order, people),
            },
            Goal::Replay(None) => self.above.push(screens::replays(core)),
            Goal::Replay(Some(path)) => self.above.push(screens::replay(&path, core)?),
        }
        core.is_on_errand = core.session.is_some();
        Ok(())
    }

    fn press(&mut self, key: Key, stroke: Stroke) {
        let (folded, keyboard) = (key.folded(), self.core.keyboard);
        let steers = self.is_steering()
            && self.core.play_mut().is_some_and(|play| play.stroke(folded, stroke, keyboard));
        if steers || stroke == Stroke::Release {
            return;
        }
        if folded == Key::Ctrl('c') {
            let step = if self.top().asks_to_quit() {
                screens::quit_now(&mut self.core)
            } else {
                screens::interrupt(&mut self.core)
            };
            return self.take(step);
        }
        self.offer(&Input::Key(if self.top().is_typing(&self.core) { key } else { folded }));
    }

    /// Whether keys go to the game first.
    fn is_steering(&self) -> bool {
        self.above.is_empty() && self.scene == Scene::Field && !self.base.is_typing(&self.core)
    }

    fn offer(&mut self, input: &Input) {
        let step = self.above.last_mut().unwrap_or(&mut self.base).handle(input, &mut self.core);
        let step = match (step, input) {
            (Step::Ignored, &Input::Key(key)) => self.press_anywhere(key),
            (step, _) => step,
        };
        self.take(step);
    }

    /// The keys that work on every screen that has no other use for them.
    fn press_anywhere(&mut self, key: Key) -> Step {
        let is_busy = self.above.iter().any(|screen| screen.holds_work());
        match key {
            Key::Char('?') | Key::F(1) => return Step::Open(screens::help(self.top(), &self.core)),
            Key::F(2) if !is_busy => return Step::Open(screens::settings(&self.core)),
            Key::F(3) => self.core.shows_figures ^= true,
            Key::Char('m') => {
                self.core.jukebox.is_muted ^= true;
                self.core.tell(say!(
                    self.core.words(),
                    if self.core.jukebox.is_muted { "muted" } else { "unmuted" }
                ));
            }
            Key::Esc => return Step::Close,
            _ if key == self.core.quit_key() && !is_busy => return screens::quit(&mut self.core),
            _ => {}
        }
        Step::Stay
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Ignored | Step::Stay => {}
            Step::Close => drop(self.above.pop()),
            Step::Open(screen) => self.above.push(screen),
            Step::Replace(screen) => {
                self.above.pop();
                self.above.push(screen);
            }
        }
        // The release of a key that is down now would go to another screen, or not be reported at all.
        if !self.is_steering() {
            self.let_go();
        }
    }

    fn let_go(&mut self) {
        self.core.play_mut().into_iter().for_each(|play| play.let_go());
    }

    fn end_session(&mut self, ending: &Ending) {
        let why = ending.explain(self.core.words());
        if self.core.is_on_errand {
            return self.core.quit(Err(why));
        }
        self.core.hang_up();
        self.follow_session();
        self.above.push(screens::notice(why));
        self.is_stale = true;
    }

    fn follow_session(&mut self) {
        let scene = Scene::of(&self.core);
        if scene != self.scene {
            (self.scene, self.base, self.has_paused, self.is_stale) =
                (scene, scene.screen(&self.core), false, true);
            // Someone who only watches is not pulled away from what they are reading.
            let is_bystander = self.core.party().is_some_and(|party| !party.is_seated());
            self.above
                .retain(|screen| screen.holds_work() || (is_bystander && screen.cover() == Cover::Full));
            if self.is_missing_match() {
                self.core.jukebox.call();
            }
        }
        self.pause_under_screens();
    }

    /// Whether a match that cannot wait for us is going on behind another screen.
    fn is_missing_match(&self) -> bool {
        let is_on = self
            .core
            .party()
            .is_some_and(|party| party.is_running() && party.is_seated() && !party.is_without_rivals());
        is_on && self.above.iter().any(|screen| screen.cover() == Cover::Full)
    }

    /// A match that holds up nobody else waits while it cannot be seen.
    fn pause_under_screens(&mut self) {
        let is_covered =
            self.is_too_small() || self.above.iter().any(|screen| screen.cover() != Cover::BottomRow);
        let is_ours = self
            .core
            .party()
            .is_some_and(|party| party.is_running() && party.is_in_charge() && party.is_without_rivals());
        if is_covered && is_ours && !self.has_paused {
            self.has_paused = true;
            self.core.send(&ClientMessage::Pause);
        } else if !is_covered && std::mem::take(&mut self.has_paused) {
            self.core.send(&ClientMessage::Resume);
        }
    }
}
