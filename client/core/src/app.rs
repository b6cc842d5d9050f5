//! The client as plain state: it is handed events and the time, and hands back effects and frames.

mod controls;
mod export;
mod frame;
mod keys;
mod knocks;
mod typing;

use std::time::Duration;

use arcade_protocol::{ClientMessage, Phase};
use arcade_protocol::{Tick, World};
use ratatui::layout::Size;
use ratatui::text::Line;

pub use self::controls::{Button, Controls};
pub use self::export::export;
pub use self::frame::SMALLEST_SIZE;
use self::typing::Typist;
use crate::context::{Context, Launch};
use crate::events::{Effect, Event, Goal, KeyProtocol};
use crate::input::{Input, Releases};
use crate::screens;
use crate::screens::{Base, Cover, Screen, Step};
use crate::session::{Destination, Ending, Party, Progress, Session};
use crate::words::{Words, say};

/// A match wakes the app on every tick, so a gap this long means that the process was stopped.
const STOPPED_AFTER: Duration = Duration::from_secs(1);

/// A driver calls `handle` for each event, then `advance`, then drains `poll_effect`, and then `draw`.
pub struct App {
    context: Context,
    /// What the bottom screen stands for. It follows the session; the screens above it follow the user.
    base_kind: Base,
    base: Box<dyn Screen>,
    above: Vec<Box<dyn Screen>>,
    /// Waits for the first call that tells the time, and for a name if one is being asked.
    goal: Option<Goal>,
    /// Whether we paused the match to show something over it, and so must resume it.
    has_paused: bool,
    is_hidden: bool,
    looks_nearby: bool,
    releases: Releases,
    typist: Typist,
    size: Size,
    cell_height: u16,
    is_stale: bool,
    /// Whether the match has gone on. That alone leaves `hint_row` as it is.
    has_moved: bool,
    hint_row: Line<'static>,
    repaints: bool,
    /// Whether the last frame had any.
    shows_pixels: bool,
}

impl App {
    pub fn new(launch: Launch) -> Self {
        let goal = Some(launch.goal.clone());
        let context = Context::new(launch);
        let base_kind = Base::of(&context);
        Self {
            base_kind,
            base: base_kind.screen(&context),
            context,
            above: Vec::new(),
            goal,
            has_paused: false,
            is_hidden: false,
            looks_nearby: false,
            releases: Releases::default(),
            typist: Typist::default(),
            size: Size::ZERO,
            cell_height: 0,
            is_stale: true,
            has_moved: false,
            hint_row: Line::default(),
            repaints: false,
            shows_pixels: false,
        }
    }

    /// `now` counts from any moment before the first call, and never goes back.
    pub fn handle(&mut self, now: Duration, event: Event) {
        if !self.wake(now) {
            return;
        }
        let was_stale = std::mem::replace(&mut self.is_stale, true);
        self.repaints |= event.repaints();
        match event {
            Event::Resize(size) => self.size = size,
            Event::CellHeight(pixels) => self.cell_height = pixels,
            Event::Pixels(cell) => self.context.learn_of_pixels(cell),
            Event::FellBehind if self.shows_pixels => self.context.step_down(),
            Event::FellBehind => {}
            Event::Key(key, stroke) => self.take_stroke(key, stroke),
            Event::Burst(text) => self.take_burst(&text),
            // A terminal is asked not to report it, and a browser cannot be.
            Event::Mouse(..)
                if self.context.is_in_browser && self.is_steering() && !self.context.settings.mouse => {}
            Event::Mouse(gesture, position) => _ = self.offer(&Input::Mouse(gesture, position)),
            Event::Paste(text) => _ = self.offer(&Input::Paste(text)),
            Event::Retyped(text) => _ = self.offer(&Input::Retyped(text)),
            Event::Hidden(is_hidden) => self.is_hidden = is_hidden,
            Event::FocusLost => self.let_go(),
            Event::ReportsReleases => self.context.findings.keys = Some(KeyProtocol::Kitty),
            Event::Findings(findings) => {
                let before = self.context.abilities;
                self.context.learn(findings);
                self.repaints |= self.context.abilities != before;
            }
            Event::NoAudio => self.context.jukebox.has_no_audio = true,
            Event::UnreadableProfile(file) => {
                let file = file.display().to_string();
                self.context.tell_too(say!(self.context.words(), "profile-unreadable", file = file));
            }
            Event::Doors(report) => self.context.hear_of_doors(*report),
            Event::Nearby(servers) => self.context.nearby = Some(servers),
            Event::Replay(outcome) => {
                self.context.hear_of_replay(&outcome);
                self.above.iter_mut().for_each(|screen| screen.hear_of_replay(&outcome, &self.context));
            }
            from_network => {
                match self.context.session.as_mut().map(|session| session.handle(now, from_network)) {
                    Some(Ok(has_changed)) => self.is_stale = was_stale || has_changed,
                    Some(Err(ending)) => self.end_session(&ending),
                    None => {}
                }
            }
        }
        self.follow_session();
    }

    /// Does whatever is due. Called after each batch of events, and at the deadline.
    pub fn advance(&mut self, now: Duration) {
        if !self.wake(now) {
            return;
        }
        self.is_stale |= self.next_redraw().is_some_and(|deadline| now >= deadline);
        match self.context.session.as_mut().map(|session| session.advance(now)) {
            Some(Ok(Progress { has_moved, has_changed })) => {
                self.has_moved |= has_moved;
                self.is_stale |= has_changed;
            }
            Some(Err(ending)) => self.end_session(&ending),
            None => {}
        }
        self.follow_session();
        self.above.last_mut().unwrap_or(&mut self.base).advance(&mut self.context);
        self.context.catch_up();
        if self.context.quits_by.is_some_and(|until| now >= until) && !self.context.has_quit {
            self.context.quit(Ok(()));
        }
        self.is_stale |= self.context.advance_export();
        let playing = self.context.party().filter(|party| party.view.phase == Phase::Playing);
        let tune = playing.map(|party| party.game.tune);
        if let Context { jukebox, settings, effects, has_quit: false, .. } = &mut self.context {
            jukebox.flush(now, tune, settings, effects);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        let session = self.context.session.as_ref().and_then(|session| session.deadline());
        session
            .into_iter()
            .chain(self.next_redraw())
            .chain(self.context.quits_by.filter(|_| !self.context.has_quit))
            .min()
    }

    pub fn poll_effect(&mut self) -> Option<Effect> {
        self.context.effects.pop_front().or_else(|| self.context.session.as_mut()?.poll_effect())
    }

    /// Whether the user has a seat for which others would be kept waiting.
    pub fn would_be_missed(&self) -> bool {
        let has_company =
            |party: &Party| !party.is_without_rivals() || (party.is_live() && party.view.members.len() > 1);
        !self.context.is_cut_off()
            && self.context.party().is_some_and(|party| party.is_seated() && has_company(party))
    }

    /// Whether the user has made something that is saved only when they leave by way of the app.
    pub fn has_work(&self) -> bool {
        self.context.has_work()
    }

    /// For a simulated player: the tick that is on the screen, its state, and the newest that is confirmed.
    pub fn sight(&self) -> Option<(Tick, &dyn World, &dyn World)> {
        let (shown, confirmed) = self.context.party()?.play.as_ref()?.moments()?;
        Some((shown.tick, &*shown.world, &*confirmed.world))
    }

    pub fn words(&self) -> &Words {
        self.context.words()
    }

    /// For a driver that stops before the user quits. The effects that follow finish any replay.
    pub fn close(&mut self) {
        self.context.finish_export();
        self.context.hang_up();
    }

    fn next_redraw(&self) -> Option<Duration> {
        let message = self.context.message.as_ref().and_then(|(_, until)| *until);
        message.into_iter().chain(self.top().deadline()).chain(self.context.export_deadline()).min()
    }

    fn top(&self) -> &dyn Screen {
        &**self.above.last().unwrap_or(&self.base)
    }

    /// Says whether the app is still running.
    fn wake(&mut self, now: Duration) -> bool {
        if now.saturating_sub(std::mem::replace(&mut self.context.now, now)) > STOPPED_AFTER {
            self.context.session.iter_mut().for_each(Session::note_stop);
        }
        if let Some(Err(why)) = self.goal.take_if(|_| !self.context.needs_name).map(|goal| self.pursue(goal))
        {
            self.context.quit(Err(why));
        }
        !self.context.has_quit
    }

    fn pursue(&mut self, goal: Goal) -> Result<(), String> {
        let context = &mut self.context;
        match goal {
            Goal::Title => {}
            Goal::Visit { place, people } => context.visit(
                place.clone(),
                place.code().map_or(Destination::Lobby, Destination::Room),
                people,
            ),
            Goal::Watch { place } => context.visit(
                place.clone(),
                place.code().map_or(Destination::OnlyMatch, Destination::Room),
                0,
            ),
            Goal::Play { place, game, options, people } => {
                match (context.game_choice(&game, &options)?, place.code()) {
                    (_, Some(code)) => context.visit(place, Destination::Room(code), people),
                    (choice, None) => context.play(place, choice, people),
                }
            }
            Goal::Cup { rounds, people } => context.host_cup(rounds, people),
            Goal::Replay(None) => self.above.push(screens::replays(context)),
            Goal::Replay(Some(path)) => self.above.push(screens::replay(&path, context)?),
        }
        context.is_on_errand = context.session.is_some();
        Ok(())
    }

    /// Says whether the input was refused.
    fn offer(&mut self, input: &Input) -> bool {
        let step = self.above.last_mut().unwrap_or(&mut self.base).handle(input, &mut self.context);
        let step = match (step, input) {
            (Step::Ignored, &Input::Key(key)) => self.press_anywhere(key),
            (step, _) => step,
        };
        self.context.session.iter_mut().for_each(|session| session.note_activity(self.context.now));
        let is_refused = matches!(step, Step::Refused);
        self.take(step);
        self.follow_session();
        is_refused
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Ignored | Step::Stay | Step::Refused => {}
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
        self.context.play_mut().into_iter().for_each(|play| play.let_go());
    }

    fn end_session(&mut self, ending: &Ending) {
        let why = ending.explain(self.context.words());
        if self.context.quits_by.is_some() {
            return self.context.quit(Ok(()));
        } else if self.context.is_on_errand {
            return self.context.quit(Err(why));
        }
        self.context.hang_up();
        self.follow_session();
        self.above.push(screens::notice(why));
        self.is_stale = true;
    }

    fn follow_session(&mut self) {
        let base_kind = Base::of(&self.context);
        if base_kind != self.base_kind {
            (self.base_kind, self.base, self.has_paused, self.is_stale) =
                (base_kind, base_kind.screen(&self.context), false, true);
            // Someone who only watches is not pulled away from what they are reading.
            let is_bystander = self.context.party().is_some_and(|party| !party.is_seated());
            self.above
                .retain(|screen| screen.holds_work() || (is_bystander && screen.cover() == Cover::Full));
            if self.is_missing_match() {
                self.context.jukebox.call();
            }
        }
        self.pause_under_screens();
        let looks_nearby = self.above.iter().any(|screen| screen.lists_nearby());
        if std::mem::replace(&mut self.looks_nearby, looks_nearby) != looks_nearby && !self.context.has_quit {
            self.context.nearby = None;
            self.context.effects.push_back(Effect::LookNearby(looks_nearby));
        }
    }

    /// Whether a match that cannot wait for us is going on behind another screen.
    fn is_missing_match(&self) -> bool {
        let is_on = self
            .context
            .party()
            .is_some_and(|party| party.is_running() && party.is_seated() && !party.is_without_rivals());
        is_on && self.above.iter().any(|screen| screen.cover() == Cover::Full)
    }

    /// A match that holds up nobody else waits while it cannot be seen.
    fn pause_under_screens(&mut self) {
        let is_covered = self.is_hidden
            || self.is_too_small()
            || self.above.iter().any(|screen| screen.cover() != Cover::BottomRow);
        let is_ours = self
            .context
            .party()
            .is_some_and(|party| party.is_running() && party.is_in_charge() && party.is_without_rivals());
        if is_covered && is_ours && !self.has_paused {
            self.has_paused = true;
            self.context.send(&ClientMessage::Pause);
        } else if !is_covered && !self.context.is_cut_off() && std::mem::take(&mut self.has_paused) {
            self.context.send(&ClientMessage::Resume);
        }
    }
}
