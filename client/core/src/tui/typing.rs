//! Keeping text from being run as commands.
//!
//! It gets outside its field in three ways: a paste that the terminal did not mark goes on after its first
//! line, is made where there is no field, or the field goes away while someone is typing in it.

use std::collections::BTreeSet;
use std::time::Duration;

use super::Tui;
use super::input::Input;
use crate::description::{Action, Kind};
use crate::events::{Key, Stroke};
use crate::words::say;

/// Letters that come closer together than this were not typed.
const PASTE_GAP: Duration = Duration::from_millis(30);
/// Someone who stops typing for this long has looked at the screen.
const TYPING_PAUSE: Duration = Duration::from_millis(1500);
/// As many as a server takes at once.
const MAX_PASTED_LINES: usize = 8;
/// How many keys may lead up to a field, and how much of a text is read to tell if it is prose.
const MAX_TYPED_AHEAD: usize = 4;
const PROSE_SAMPLE: usize = 64;
const LINE_ENDS: [char; 2] = ['\r', '\n'];

#[derive(Default)]
pub(super) struct Typist {
    /// When a key last went into a line that the user has not finished.
    typed_at: Option<Duration>,
    flow: Option<Flow>,
}

/// Text that has been coming without a gap.
#[derive(Clone, Copy)]
struct Flow {
    at: Duration,
    /// How many keys came one by one. A person's two fingers can land together, but not three.
    lone_keys: usize,
    /// `None` if more of it would not be chat.
    chat_lines: Option<usize>,
}

impl Tui {
    pub(super) fn type_key(&mut self, key: Key, stroke: Stroke) {
        let (now, is_text) = (self.context().now, matches!(key, Key::Char(_) | Key::Enter | Key::Tab));
        let flow = self.current_flow().filter(|_| is_text && stroke == Stroke::Press);
        let is_pasted = flow.is_some_and(|flow| flow.lone_keys > 1 || flow.at == now);
        let was_typing = self.typist.typed_at.take().is_some_and(|at| now < at + TYPING_PAUSE);
        if is_pasted && matches!(key, Key::Char(_)) {
            self.resume_chat();
        }
        if self.is_typing() {
            let flow = flow.unwrap_or_else(|| self.new_flow());
            self.typist.flow = is_text.then_some(Flow { at: now, lone_keys: flow.lone_keys + 1, ..flow });
            self.press(key, stroke);
            self.typist.typed_at = (self.is_typing() && key != Key::Enter).then_some(now);
        } else if is_pasted {
            self.typist.flow = flow.map(|flow| Flow { at: now, ..flow });
        } else if was_typing && (is_text || key == Key::Backspace) {
            self.steer(key, stroke);
            self.typist.typed_at = (key != Key::Enter).then_some(now);
        } else {
            self.press(key, stroke);
        }
    }

    /// Keys that came together are still keys, until they reach a field or read like a sentence.
    pub(super) fn take_burst(&mut self, text: &str) {
        for (index, letter) in text.char_indices() {
            let rest = &text[index..];
            let may_open_field = matches!(letter, 't' | '\r' | '\n') && index < MAX_TYPED_AHEAD;
            if self.context().has_quit {
                return;
            } else if self.is_typing()
                || self.current_flow().is_some()
                || (!may_open_field && self.is_prose(rest))
            {
                return self.paste(rest);
            }
            self.type_key(
                if LINE_ENDS.contains(&letter) { Key::Enter } else { Key::Char(letter) },
                Stroke::Press,
            );
        }
    }

    /// A stalled link delivers a run of controls, and a quick player a command with its answer.
    fn is_prose(&self, text: &str) -> bool {
        let letters = text.chars().take(PROSE_SAMPLE).filter(|letter| !LINE_ENDS.contains(letter));
        let letters: BTreeSet<_> = letters.collect();
        letters.len() > 2 && letters.iter().filter(|&&letter| !self.is_control(letter)).count() > 1
    }

    fn is_control(&self, letter: char) -> bool {
        self.context().control(Key::Char(letter).folded()).is_some()
    }

    fn paste(&mut self, text: &str) {
        let (now, flow) = (self.context().now, self.current_flow());
        self.typist.flow = Some(Flow { at: now, ..flow.unwrap_or_else(|| self.new_flow()) });
        if self.typist.flow.is_some_and(|flow| flow.chat_lines.is_some()) {
            for line in text.split_inclusive(LINE_ENDS) {
                // Over a stalled link, the moves that follow a line come along with it.
                if self.app.is_steering() && line.chars().all(|letter| self.is_control(letter)) {
                    line.chars().for_each(|letter| _ = self.steer(Key::Char(letter), Stroke::Press));
                } else if !line.starts_with(LINE_ENDS) {
                    self.resume_chat();
                }
                if self.is_in_chat() && self.paste_line(line) {
                    self.typist.flow.iter_mut().for_each(|flow| flow.chat_lines = None);
                    break;
                }
            }
        } else if self.is_typing() {
            self.paste_line(text);
        } else if flow.is_none() {
            self.offer(&Input::Paste(text.to_owned()));
        }
        self.typist.typed_at = self.is_typing().then_some(now);
    }

    /// A line end after it is Enter. Says whether the field refused either.
    fn paste_line(&mut self, line: &str) -> bool {
        self.offer(&Input::Paste(line.to_owned()))
            || (line.ends_with(LINE_ENDS) && self.press(Key::Enter, Stroke::Press))
    }

    /// Opens the chat again for the next line of a paste.
    fn resume_chat(&mut self) {
        let is_closed = !self.is_typing();
        let Some(flow) = self.typist.flow.as_mut().filter(|_| is_closed) else { return };
        let Some(lines) = flow.chat_lines else { return };
        flow.chat_lines = (lines < MAX_PASTED_LINES).then_some(lines + 1);
        if flow.chat_lines.is_some() {
            self.act(Action::Chat, "");
        } else {
            self.app.context.tell(say!(self.words(), "too-many-lines", limit = MAX_PASTED_LINES));
        }
    }

    pub(super) fn is_in_chat(&self) -> bool {
        self.top().kind == Kind::Line
    }

    fn current_flow(&self) -> Option<Flow> {
        self.typist.flow.filter(|flow| self.context().now < flow.at + PASTE_GAP)
    }

    fn new_flow(&self) -> Flow {
        Flow { at: self.context().now, lone_keys: 0, chat_lines: self.is_in_chat().then_some(1) }
    }
}
