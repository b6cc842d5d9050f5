//! A few lines to fill in, by typing or by stepping through examples.

use arcade_protocol::printable;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::keys::{Gesture, Input, Key};
use crate::paint::Page;
use crate::words::say;

pub(super) const LABEL_COLUMNS: u16 = 20;
/// The longest path that Linux takes.
const MAX_TEXT_BYTES: usize = 4096;

pub(super) struct Form {
    pub(super) blanks: Vec<Blank>,
    focus: usize,
    /// Where the blanks were drawn.
    area: Rect,
}

pub(super) struct Blank {
    label: &'static str,
    pub(super) text: String,
    examples: Vec<String>,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Only the examples will do.
    Choice,
    /// The first letter typed replaces the text.
    Suggested,
    Typed,
}

impl Blank {
    /// `label` is a message id.
    pub(super) fn text(label: &'static str, text: impl ToString, examples: &[&str]) -> Self {
        let examples = examples.iter().map(|example| example.to_string()).collect();
        Self { label, text: text.to_string(), examples, kind: Kind::Suggested }
    }

    pub(super) fn choice(label: &'static str, choices: Vec<String>) -> Self {
        Self {
            label,
            text: choices.first().cloned().unwrap_or_default(),
            examples: choices,
            kind: Kind::Choice,
        }
    }

    /// Which of the examples it holds.
    pub(super) fn chosen(&self) -> Option<usize> {
        self.examples.iter().position(|example| *example == self.text)
    }

    fn cycle(&mut self, by: isize) {
        let count = self.examples.len();
        let next = self.chosen().map_or(0, |now| (now + count).saturating_add_signed(by) % count);
        if let Some(example) = self.examples.get(next) {
            self.text.clone_from(example);
            self.kind = if self.kind == Kind::Choice { Kind::Choice } else { Kind::Suggested };
        }
    }

    fn edit(&mut self, input: &Input) {
        let typed = match input {
            _ if self.kind == Kind::Choice => return,
            Input::Key(Key::Char(letter)) if !letter.is_control() => letter.to_string(),
            Input::Paste(text) => printable(text.trim()),
            Input::Key(Key::Backspace) => return (self.kind, _) = (Kind::Typed, self.text.pop()),
            Input::Key(Key::Ctrl('u') | Key::Delete) => return self.text.clear(),
            _ => return,
        };
        if std::mem::replace(&mut self.kind, Kind::Typed) == Kind::Suggested {
            self.text.clear();
        }
        if self.text.len() + typed.len() <= MAX_TEXT_BYTES {
            self.text += &typed;
        }
    }

    /// As much of the end of the text as fits in `columns`.
    fn tail(&self, columns: usize) -> String {
        let text = printable(&self.text);
        if text.width() <= columns {
            return text;
        }
        let starts = text.char_indices().rev().map(|(start, _)| start);
        let start = starts.take_while(|&start| text[start..].width() < columns).last();
        format!("…{}", &text[start.unwrap_or(text.len())..])
    }
}

impl Form {
    pub(super) fn new(blanks: Vec<Blank>) -> Self {
        Self { blanks, focus: 0, area: Rect::ZERO }
    }

    pub(super) fn handle(&mut self, input: &Input) {
        let count = self.blanks.len();
        match input {
            Input::Key(Key::Down | Key::Tab) => self.focus = (self.focus + 1) % count,
            Input::Key(Key::Up | Key::BackTab) => self.focus = (self.focus + count - 1) % count,
            Input::Key(Key::Left) => self.blanks[self.focus].cycle(-1),
            Input::Key(Key::Right) => self.blanks[self.focus].cycle(1),
            Input::Mouse(Gesture::Click, at) => self.click(*at),
            _ => self.blanks[self.focus].edit(input),
        }
    }

    /// Takes a row for each blank.
    pub(super) fn draw(&mut self, area: Rect, page: &mut Page<'_>) {
        let (theme, words) = (page.look.theme, &page.look.words);
        self.area = area;
        for (index, (blank, row)) in self.blanks.iter().zip(area.rows()).enumerate() {
            let [label, value] =
                Layout::horizontal([Constraint::Length(LABEL_COLUMNS), Constraint::Fill(1)]).areas(row);
            let has_focus = index == self.focus;
            let (pointer, style) =
                if has_focus { ('▸', theme.accent.bold()) } else { (' ', theme.text.plain()) };
            page.line(label, Line::styled(format!("{pointer} {}", say!(words, blank.label)), style));

            let [before, after] = if blank.examples.is_empty() { ["", ""] } else { ["‹ ", " ›"] };
            let text =
                blank.tail(usize::from(value.width).saturating_sub(before.width() + after.width() + 1));
            let is_selected = has_focus && blank.kind == Kind::Suggested && !text.is_empty();
            let caret = if has_focus && blank.kind != Kind::Choice && !is_selected { "_" } else { "" };
            let line = [
                Span::styled(before, theme.muted.plain()),
                Span::styled(
                    text,
                    if is_selected { theme.text.plain().reversed() } else { theme.text.bold() },
                ),
                Span::styled(caret, theme.accent.bold()),
                Span::styled(after, theme.muted.plain()),
            ];
            page.line(value, Line::from_iter(line));
        }
    }

    fn click(&mut self, at: Position) {
        if !self.area.contains(at) {
            return;
        }
        self.focus = usize::from(at.y - self.area.y).min(self.blanks.len() - 1);
        match (at.x - self.area.x).checked_sub(LABEL_COLUMNS) {
            Some(0 | 1) => self.blanks[self.focus].cycle(-1),
            Some(_) => self.blanks[self.focus].cycle(1),
            None => {}
        }
    }
}
