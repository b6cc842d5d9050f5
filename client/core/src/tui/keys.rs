//! Who gets a key or a click: the game, the screen on top, or the terminal itself.

use arcade_protocol::Buttons;
use ratatui::layout::Position;

use super::input::Input;
use super::pane::Reply;
use super::{Tui, hints, keymap};
use crate::description::{Action, Kind};
use crate::events::{Gesture, Key, Stroke};
use crate::input::Control;
use crate::words::say;

/// How many remarks PageUp goes back by: no more than the smallest log shows.
const CHAT_PAGE: isize = 2;

impl Tui {
    pub(super) fn take_stroke(&mut self, key: Key, stroke: Stroke) {
        self.releases.observe(self.context().now, key, stroke);
        self.app.context.keyboard.has_releases = self.releases.are_real();
        match (key, stroke) {
            (_, Stroke::Release) => _ = self.steer(key, stroke),
            (Key::Meta(letter), _) => self.press_meta(letter),
            _ => self.type_key(key, stroke),
        }
    }

    /// Says whether a text field refused it.
    pub(super) fn press(&mut self, key: Key, stroke: Stroke) -> bool {
        let folded = key.folded();
        if self.top().name == "question" && self.top().offers(Action::No) && self.moves_player(folded) {
            // Whoever plays on has said no, or never meant to ask.
            self.act(Action::No, "");
        }
        match folded {
            _ if self.steer(key, stroke) || self.answer_knock(folded) => false,
            // It has asked for a repaint, and is no screen's key.
            Key::Ctrl('l') => false,
            Key::Ctrl('c') => self.act(Action::Interrupt, ""),
            _ if self.is_typing() => self.offer(&Input::Key(key)),
            _ => self.offer(&Input::Key(keymap::standing_for(folded, self.top()))),
        }
    }

    /// Says whether the game took it.
    pub(super) fn steer(&mut self, key: Key, stroke: Stroke) -> bool {
        self.app.steer(self.app.context.now, key, stroke)
    }

    /// Says whether the input was refused.
    pub(super) fn offer(&mut self, input: &Input) -> bool {
        self.idle_since = None;
        self.app.note_activity();
        if matches!(input, &Input::Key(key) if self.keeps(key)) {
            return false;
        }
        let top = self.panes.len() - 1;
        let (screen, context) = (&self.outline.layers[top], &self.app.context);
        match (self.panes[top].handle(input, screen, context), input) {
            (Reply::Act(action, text), _) => return self.give(action, &text),
            (Reply::LookAt(action), _) => self.app.look_at(action),
            (Reply::TooLong(limit), _) => {
                self.app.context.tell(say!(self.words(), "too-long", limit = limit));
                return true;
            }
            (Reply::Ignored, &Input::Key(key)) => {
                let action = keymap::action_of(key, &self.outline.anywhere, screen, context);
                return action.is_some_and(|action| self.act(action, ""));
            }
            (Reply::Ignored, &Input::Mouse(gesture, at)) if screen.kind == Kind::Field => {
                return self.point(gesture, at);
            }
            (Reply::Ignored, Input::Paste(text)) if screen.kind == Kind::Title && !text.is_empty() => {
                self.act(Action::Join, "");
                self.offer(&Input::Key(Key::Ctrl('u')));
                return self.offer(input);
            }
            (Reply::Ignored | Reply::Done, _) => {}
        }
        false
    }

    /// Says whether the app refused it.
    pub(super) fn act(&mut self, action: Action, text: &str) -> bool {
        if action == Action::Help {
            let (screen, context) = (self.top(), self.context());
            self.help =
                [hints::of_screen(screen, self.pane(), context), hints::rare(screen, context)].concat();
        }
        let is_refused = self.app.act(self.app.context.now, action, text);
        self.refresh();
        is_refused
    }

    /// The same for an action that comes from the pane, which goes on with a value until that is taken.
    fn give(&mut self, action: Action, text: &str) -> bool {
        let (serial, was_chat) = (self.top().serial, self.is_in_chat());
        let is_refused = self.act(action, text);
        if !is_refused && was_chat && action == Action::Confirm {
            self.scrollback.scroll(isize::MIN, None);
        }
        let mut layers = self.panes.iter_mut().zip(&self.outline.layers);
        if let Some((pane, screen)) = layers.find(|(_, screen)| screen.serial == serial && !is_refused) {
            pane.finish(screen);
        }
        is_refused
    }

    pub(super) fn is_typing(&self) -> bool {
        self.pane().is_typing(self.top())
    }

    /// Until they are proved they are asked for before a match too, so that a key in a menu can prove them.
    pub(super) fn wants_releases(&self) -> bool {
        let is_on_trial = !self.releases.are_real() && self.panes.len() == 1 && !self.is_typing();
        is_on_trial || (self.is_seated() && self.app.is_steering())
    }

    /// Takes the keys that change only what the terminal shows, and those that were meant for a match.
    fn keeps(&mut self, key: Key) -> bool {
        let screen = &self.outline.layers[self.panes.len() - 1];
        let by = match key {
            _ if self.panes.len() == 1 && self.settling.swallows(key, &self.app.context) => return true,
            Key::Char('f') if screen.name == "match" => {
                self.hides_bars ^= true;
                return true;
            }
            Key::PageUp | Key::PageDown
                if screen.offers.iter().any(|offer| matches!(offer.action, Action::Tool(_))) =>
            {
                return false;
            }
            Key::PageUp => CHAT_PAGE,
            Key::PageDown => -CHAT_PAGE,
            Key::Up if screen.kind == Kind::Line => 1,
            Key::Down if screen.kind == Kind::Line => -1,
            _ => return false,
        };
        screen.chat().inspect(|&chat| self.scrollback.scroll(by, Some(chat))).is_some()
    }

    fn point(&mut self, gesture: Gesture, at: Position) -> bool {
        let on_bar =
            self.pane().buttons.iter().find(|(area, action)| *action == Action::SeekTo && area.contains(at));
        if let Some((&(bar, _), progress)) = on_bar.zip(self.app.live().and_then(|live| live.progress)) {
            let frame = progress.last * usize::from(at.x - bar.x) / usize::from(bar.width.max(2) - 1);
            return matches!(gesture, Gesture::Click | Gesture::Drag)
                && self.act(Action::SeekTo, &frame.to_string());
        }
        if let Some(place) = self.app.footage(None).map(|footage| footage.view.at_cell(at)) {
            self.app.point(gesture, place);
        }
        false
    }

    /// A multiplexer holds Esc back and sends it with the next key, so that is the likelier meaning. But a
    /// stray Alt must not take a player out of a match.
    fn press_meta(&mut self, letter: char) {
        match Key::word_key(letter).filter(|_| self.is_typing()) {
            Some(word_key) => self.type_key(word_key, Stroke::Press),
            None if self.steer(Key::Char(letter), Stroke::Press) => {}
            None => {
                [Key::Esc, Key::Char(letter)].into_iter().for_each(|key| self.type_key(key, Stroke::Press))
            }
        }
    }

    fn moves_player(&self, key: Key) -> bool {
        let is_direction =
            matches!(self.context().control(key), Some(Control::Button(way)) if way != Buttons::FIRE);
        is_direction
            && self.panes.len() == 2
            && self.outline.layers[0].kind == Kind::Field
            && self.is_seated()
    }

    fn is_seated(&self) -> bool {
        self.context().party().is_some_and(|party| party.is_seated())
    }
}
