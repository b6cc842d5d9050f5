//! The client as plain state: it is handed events, actions and the time, and hands back effects and descriptions.

mod export;
mod previews;
mod sight;

use std::time::Duration;

use arcade_protocol::{ClientMessage, Options, Phase, RoomCode};

pub use self::export::export;
use self::previews::Previews;
use crate::context::{Context, Launch};
use crate::description::{Action, Changes, Kind};
use crate::events::{Effect, Event, Gesture, Goal, Key, Role, Stroke};
use crate::picture::Point;
use crate::play::Play;
use crate::screens::{self, Base, Screen, Step};
use crate::session::{Destination, Ending, Party, Session};
use crate::words::{Words, say};

/// A match wakes the app on every tick, so a gap this long means that the process was stopped.
const STOPPED_AFTER: Duration = Duration::from_secs(1);

/// A driver reports each event and action, calls `advance`, drains `poll_effect`, and then draws what has changed.
pub struct App {
    pub(crate) context: Context,
    /// What the bottom screen stands for. It follows the session; the screens above it follow the user.
    base_kind: Base,
    base: Layer,
    above: Vec<Layer>,
    /// How many screens there have been.
    opened: u32,
    /// Waits for the first call that tells the time.
    goal: Option<Goal>,
    previews: Previews,
    /// Whether we paused the match to show something over it, and so must resume it.
    has_paused: bool,
    is_hidden: bool,
    looks_nearby: bool,
    changes: Changes,
}

struct Layer {
    screen: Box<dyn Screen>,
    serial: u32,
}

impl App {
    pub fn new(launch: Launch) -> Self {
        let goal = Some(launch.goal.clone());
        let context = Context::new(launch);
        let base_kind = Base::of(&context);
        Self {
            base_kind,
            base: Layer { screen: base_kind.screen(&context), serial: 0 },
            context,
            above: Vec::new(),
            opened: 0,
            goal,
            previews: Previews::default(),
            has_paused: false,
            is_hidden: false,
            looks_nearby: false,
            changes: Changes { is_stale: true, has_moved: false },
        }
    }

    /// `now` counts from any moment before the first call, and never goes back. What a terminal reports of
    /// itself and its keys is for `Tui`.
    pub fn handle(&mut self, now: Duration, event: Event) {
        if !self.wake(now) {
            return;
        }
        let was_stale = std::mem::replace(&mut self.changes.is_stale, true);
        match event {
            Event::Hidden(is_hidden) => self.is_hidden = is_hidden,
            Event::HasKeys(has_keys) => self.context.has_keys = has_keys,
            Event::FocusLost => self.let_go(),
            Event::NoAudio => self.context.jukebox.has_no_audio = true,
            Event::UnreadableProfile(file) => {
                let file = file.display().to_string();
                self.context.tell_too(say!(self.context.words(), "profile-unreadable", file = file));
            }
            Event::Doors(report) => self.context.hear_of_doors(*report),
            Event::Nearby(servers) => self.context.nearby = Some(servers),
            Event::Replay(outcome) => {
                self.context.hear_of_replay(&outcome);
                self.above.iter_mut().for_each(|layer| layer.screen.hear_of_replay(&outcome));
            }
            from_network => {
                match self.context.session.as_mut().map(|session| session.handle(now, from_network)) {
                    Some(Ok(has_changed)) => self.changes.is_stale = was_stale || has_changed,
                    Some(Err(ending)) => self.end_session(&ending),
                    None => {}
                }
            }
        }
        self.follow_session();
    }

    /// Takes an action that the outline has, with its value if it sets something. Says whether that was refused.
    pub fn act(&mut self, now: Duration, action: Action, text: &str) -> bool {
        if !self.wake(now) {
            return false;
        }
        // The pause is the user's from here on.
        self.has_paused &= action != Action::Pause;
        let entry = self.top().describe(&self.context).entry().map(|entry| entry.max_chars);
        let step = match entry.filter(|&limit| text.chars().count() > limit) {
            Some(limit) => {
                self.context.tell(say!(self.context.words(), "too-long", limit = limit));
                Step::Refused
            }
            None => {
                self.above.last_mut().unwrap_or(&mut self.base).screen.act(action, text, &mut self.context)
            }
        };
        let step = if let Step::Ignored = step { self.act_anywhere(action) } else { step };
        let is_refused = matches!(step, Step::Refused);
        self.take(step);
        self.note_activity();
        self.follow_session();
        is_refused
    }

    /// Offers the game a key, or what a thumb does in place of one. Says whether it took it.
    pub fn steer(&mut self, now: Duration, key: Key, stroke: Stroke) -> bool {
        let keyboard = self.context.keyboard;
        self.wake(now)
            && self.is_steering()
            && self.context.play_mut().is_some_and(|play| play.stroke(key.folded(), stroke, keyboard))
    }

    /// Whether keys go to the game first.
    pub fn is_steering(&self) -> bool {
        self.above.is_empty() && self.base_kind == Base::Match && self.top().question(&self.context).is_none()
    }

    /// Whether it is, and has no button down.
    pub fn holds_nothing(&self) -> bool {
        self.is_steering()
            && self.context.party().and_then(|party| party.play.as_ref()).is_some_and(Play::holds_nothing)
    }

    /// Up, left, down, right and fire, for the first or the second person here.
    pub fn steering_keys(&self, person: usize) -> [Key; 5] {
        let [steering @ .., _stop] = self.context.keyboard.bindings.0[person.min(1)];
        steering
    }

    /// At a place on the field that is on top.
    pub(crate) fn point(&mut self, gesture: Gesture, at: Point) {
        self.changes.has_moved = true;
        self.above.last_mut().unwrap_or(&mut self.base).screen.point(gesture, at, &mut self.context);
    }

    /// The user has come to the item with this action, without taking it.
    pub(crate) fn look_at(&mut self, action: Action) {
        self.above.last_mut().unwrap_or(&mut self.base).screen.look_at(action, &self.context);
    }

    /// Something that descriptions depend on has changed.
    pub(crate) fn invalidate(&mut self) {
        self.changes.is_stale = true;
    }

    /// The user is doing something, if only moving through a list.
    pub fn note_activity(&mut self) {
        self.changes.is_stale = true;
        self.context.session.iter_mut().for_each(|session| session.note_activity(self.context.now));
    }

    /// Does whatever is due. Called after each batch of events, and at the deadline.
    pub fn advance(&mut self, now: Duration) {
        if !self.wake(now) {
            return;
        }
        self.changes.is_stale |= self.next_redraw().is_some_and(|deadline| now >= deadline);
        match self.context.session.as_mut().map(|session| session.advance(now)) {
            Some(Ok(changes)) => self.changes |= changes,
            Some(Err(ending)) => self.end_session(&ending),
            None => {}
        }
        self.follow_session();
        self.changes |= self.above.last_mut().unwrap_or(&mut self.base).screen.advance(&mut self.context);
        self.context.catch_up();
        if self.context.quits_by.is_some_and(|until| now >= until) && !self.context.has_quit {
            self.context.quit(Ok(()));
        }
        self.changes.is_stale |= self.context.advance_export();
        let playing = self.context.party().filter(|party| party.view.phase == Phase::Playing);
        let tune = playing.map(|party| party.game.tune);
        // The big screen has the sound.
        let is_silent = self.context.is_pad() && self.context.party().is_some_and(|it| it.view.screens > 0);
        if let Context { jukebox, settings, effects, has_quit: false, .. } = &mut self.context {
            jukebox.flush(now, tune, is_silent, settings, effects);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        let session = self.context.session.as_ref().and_then(|session| session.deadline());
        session
            .into_iter()
            .chain(self.next_redraw())
            .chain(self.top().deadline())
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

    /// The room that the user is in, and whether they play there.
    pub fn room(&self) -> Option<(RoomCode, bool)> {
        self.context.party().map(|party| (party.view.code, party.is_taking_part()))
    }

    pub fn role(&self) -> Role {
        self.context.role
    }

    pub fn hides_code(&self) -> bool {
        self.context.hides_code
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
        message.into_iter().chain(self.context.export_deadline()).min()
    }

    fn top(&self) -> &dyn Screen {
        &*self.above.last().unwrap_or(&self.base).screen
    }

    /// Says whether the app is still running.
    pub(crate) fn wake(&mut self, now: Duration) -> bool {
        if now.saturating_sub(std::mem::replace(&mut self.context.now, now)) > STOPPED_AFTER {
            self.context.session.iter_mut().for_each(Session::note_stop);
        }
        if let Some(Err(why)) = self.goal.take().map(|goal| self.pursue(goal)) {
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
            Goal::Watch { place } => {
                // A big screen searches the lobby by itself.
                let otherwise = if context.is_screen() { Destination::Lobby } else { Destination::OnlyMatch };
                context.visit(place.clone(), place.code().map_or(otherwise, Destination::Room), 0);
            }
            Goal::Stands { place, people } => {
                context.visit(
                    place.clone(),
                    place.code().map_or(Destination::Lobby, Destination::Stands),
                    people,
                );
            }
            Goal::Play { place, game, options, people } => {
                match (context.game_choice(&game, &options)?, place.code()) {
                    (_, Some(code)) => context.visit(place, Destination::Room(code), people),
                    (choice, None) => context.play(place, choice, people),
                }
            }
            Goal::Cup { place, rounds, people } => {
                context.play_cup(place, rounds, Options::default(), people)
            }
            Goal::Replay(None) => self.open(screens::replays(&self.context)),
            Goal::Replay(Some(path)) => self.open(screens::replay(&path, &self.context)?),
        }
        self.context.is_on_errand = self.context.session.is_some();
        Ok(())
    }

    /// What works on every screen that has no other use for it.
    fn act_anywhere(&mut self, action: Action) -> Step {
        let context = &mut self.context;
        match action {
            Action::Back => return Step::Close,
            Action::Help => return Step::Open(Box::new(screens::Help)),
            Action::Settings => return Step::Open(screens::settings(context)),
            Action::Replays => return Step::Open(screens::replays(context)),
            Action::Quit => return screens::quit(context),
            Action::Interrupt => return screens::interrupt(context),
            Action::BigScreen => return screens::big_screen::turn(context),
            Action::Pad => context.take_role(if context.is_pad() { Role::Whole } else { Role::Pad }),
            Action::HideCode => context.hides_code ^= true,
            Action::Figures => context.shows_figures ^= true,
            Action::Mute => {
                context.jukebox.is_muted ^= true;
                context
                    .tell(say!(context.words(), if context.jukebox.is_muted { "muted" } else { "unmuted" }));
            }
            _ => {}
        }
        Step::Stay
    }

    fn layer(&mut self, screen: Box<dyn Screen>) -> Layer {
        (self.opened, self.previews) = (self.opened + 1, Previews::default());
        Layer { screen, serial: self.opened }
    }

    fn open(&mut self, screen: Box<dyn Screen>) {
        let layer = self.layer(screen);
        self.above.push(layer);
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Ignored | Step::Stay | Step::Refused => {}
            Step::Close => drop(self.above.pop()),
            Step::Open(screen) => self.open(screen),
            Step::Replace(screen) => {
                self.above.pop();
                self.open(screen);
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
        self.open(screens::notice(why));
        self.changes.is_stale = true;
    }

    fn follow_session(&mut self) {
        let base_kind = Base::of(&self.context);
        if base_kind != self.base_kind {
            self.base = self.layer(base_kind.screen(&self.context));
            (self.base_kind, self.has_paused, self.changes.is_stale) = (base_kind, false, true);
            // Someone who only watches is not pulled away from what they are reading.
            let is_bystander = self.context.party().is_some_and(|party| !party.is_seated());
            self.above.retain(|Layer { screen, .. }| {
                screen.holds_work() || (is_bystander && screen.kind().hides_all())
            });
            if self.is_missing_match() {
                self.context.jukebox.call();
            }
        }
        self.pause_under_screens();
        let looks_nearby = self.above.iter().any(|layer| layer.screen.lists_nearby());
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
        // In a browser even the chat covers the controls.
        is_on && self.above.iter().any(|layer| self.context.is_in_browser || layer.screen.kind().hides_all())
    }

    /// A match that holds up nobody else waits while it cannot be seen.
    fn pause_under_screens(&mut self) {
        let is_covered = self.is_hidden
            || self.above.iter().any(|layer| self.context.is_in_browser || layer.screen.kind() != Kind::Line);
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
