//! Who gets a key: the game, the screen on top, or the app.

use arcade_protocol::Buttons;

use super::App;
use crate::events::{Key, Stroke};
use crate::input::{Control, Input};
use crate::screens::{self, Base, Step};
use crate::words::say;

impl App {
    pub(super) fn take_stroke(&mut self, key: Key, stroke: Stroke) {
        self.releases.observe(self.context.now, key, stroke);
        self.context.keyboard.has_releases = self.context.is_in_browser || self.releases.are_real();
        match (key, stroke) {
            (_, Stroke::Release) => _ = self.steer(key, stroke),
            (Key::Meta(letter), _) => self.press_meta(letter),
            _ => self.type_key(key, stroke),
        }
    }

    /// Says whether a text field refused it.
    pub(super) fn press(&mut self, key: Key, stroke: Stroke) -> bool {
        let folded = key.folded();
        if self.top().is_question() && self.above.len() == 1 && self.moves_player(folded) {
            // Whoever plays on has said no, or never meant to ask.
            self.take(Step::Close);
        }
        match folded {
            _ if self.steer(key, stroke) || self.answer_knock(folded) => {}
            // It has asked for a repaint, and is no screen's key.
            Key::Ctrl('l') => {}
            Key::Ctrl('c') => {
                let quit = if self.top().asks_to_quit() { screens::quit_now } else { screens::interrupt };
                let step = quit(&mut self.context);
                self.take(step);
            }
            _ => return self.offer(&Input::Key(if self.is_typing() { key } else { folded })),
        }
        false
    }

    /// Says whether the game took it.
    pub(super) fn steer(&mut self, key: Key, stroke: Stroke) -> bool {
        let keyboard = self.context.keyboard;
        self.is_steering()
            && self.context.play_mut().is_some_and(|play| play.stroke(key.folded(), stroke, keyboard))
    }

    /// The keys that work on every screen that has no other use for them.
    pub(super) fn press_anywhere(&mut self, key: Key) -> Step {
        let is_busy = self.above.iter().any(|screen| screen.holds_work());
        match key {
            Key::Char('?') | Key::F(1) => return Step::Open(screens::help(self.top(), &self.context)),
            Key::F(2) if !is_busy => return Step::Open(screens::settings(&self.context)),
            Key::F(3) => self.context.shows_figures ^= true,
            Key::Char('m') => {
                self.context.jukebox.is_muted ^= true;
                self.context.tell(say!(
                    self.context.words(),
                    if self.context.jukebox.is_muted { "muted" } else { "unmuted" }
                ));
            }
            Key::Esc => return Step::Close,
            _ if key == self.context.quit_key() && !is_busy => return screens::quit(&mut self.context),
            _ => {}
        }
        Step::Stay
    }

    pub(super) fn is_typing(&self) -> bool {
        self.top().is_typing(&self.context)
    }

    /// Whether keys go to the game first.
    pub(super) fn is_steering(&self) -> bool {
        self.above.is_empty() && self.base_kind == Base::Match && !self.is_typing()
    }

    /// Until they are proved they are asked for before a match too, so that a key in a menu can prove them.
    pub(super) fn wants_releases(&self) -> bool {
        let is_on_trial = !self.releases.are_real() && self.above.is_empty() && !self.is_typing();
        is_on_trial || (self.is_seated() && self.is_steering())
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
            matches!(self.context.control(key), Some(Control::Button(way)) if way != Buttons::FIRE);
        is_direction && self.base_kind == Base::Match && self.is_seated()
    }

    pub(super) fn is_seated(&self) -> bool {
        self.context.party().is_some_and(|party| party.is_seated())
    }
}
