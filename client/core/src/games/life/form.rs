//! A few lines to fill in, by typing or by stepping through examples.

use arcade_protocol::printable;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::text::{Line, Span};

use crate::events::{Gesture, Key};
use crate::input::Input;
use crate::ui::paint::Page;
use crate::ui::widgets::Editor;
use crate::words::say;

pub(super) const LABEL_COLUMNS: u16 = 20;
/// The longest path that Linux takes.
const MAX_CHARS: usize = 4096;

pub(super) struct Form {
    pub(super) blanks: Vec<Blank>,
    focus: usize,
    area: Rect,
}

pub(super) struct Blank {
    label: &'static str,
    editor: Editor,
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
    pub(super) fn typed(label: &'static str, text: impl ToString, examples: &[&str]) -> Self {
        let examples = examples.iter().map(|example| example.to_string()).collect();
        Self { label, editor: editor(&text.to_string()), examples, kind: Kind::Suggested }
    }

    pub(super) fn choice(label: &'static str, choices: Vec<String>) -> Self {
        let editor = editor(choices.first().map_or("", String::as_str));
        Self { label, editor, examples: choices, kind: Kind::Choice }
    }

    pub(super) fn text(&self) -> String {
        self.editor.text()
    }

    /// Which of the examples it holds.
    pub(super) fn chosen(&self) -> Option<usize> {
        self.examples.iter().position(|example| *example == self.text())
    }

    /// In text that the user has typed they move the cursor.
    fn arrows_cycle(&self) -> bool {
        !self.examples.is_empty() && (self.kind != Kind::Typed || self.text().is_empty())
    }

    fn cycle(&mut self, by: isize) {
        let count = self.examples.len();
        let next = self.chosen().map_or(0, |now| (now + count).saturating_add_signed(by) % count);
        if let Some(example) = self.examples.get(next) {
            self.editor = editor(example);
            self.kind = if self.kind == Kind::Choice { Kind::Choice } else { Kind::Suggested };
        }
    }

    fn edit(&mut self, input: &Input) {
        match (self.kind, input) {
            (Kind::Choice, _) => return,
            (Kind::Suggested, Input::Key(Key::Char(_)) | Input::Paste(_)) => self.editor = editor(""),
            _ => {}
        }
        self.kind = Kind::Typed;
        // No answer is as long as the limit, so there is nothing to explain.
        self.editor.handle(input).unwrap_or_default();
    }

    fn draw(&self, area: Rect, has_focus: bool, page: &mut Page<'_>) {
        let theme = page.look.theme;
        let [label, value] =
            Layout::horizontal([Constraint::Length(LABEL_COLUMNS), Constraint::Fill(1)]).areas(area);
        let (pointer, style) =
            if has_focus { ('▸', theme.accent.bold()) } else { (' ', theme.text.plain()) };
        page.line(label, Line::styled(format!("{pointer} {}", say!(page.look.words, self.label)), style));

        let ([before, after], text) =
            (if self.examples.is_empty() { ["  ", ""] } else { ["‹ ", " ›"] }, self.text());
        if has_focus && self.kind != Kind::Choice && (self.kind == Kind::Typed || text.is_empty()) {
            return self.editor.draw(value.inner(Margin::new(2, 0)), page);
        }
        let is_selected = has_focus && self.kind == Kind::Suggested;
        if is_selected {
            self.editor.offer(value.inner(Margin::new(2, 0)), true, page);
        }
        let text = Span::styled(
            printable(&text),
            if is_selected { theme.text.plain().reversed() } else { theme.text.bold() },
        );
        page.line(
            value,
            Line::from_iter([Span::raw(before), text, Span::raw(after)]).style(theme.muted.plain()),
        );
    }
}

impl Form {
    pub(super) fn new(blanks: Vec<Blank>) -> Self {
        Self { blanks, focus: 0, area: Rect::ZERO }
    }

    pub(super) fn handle(&mut self, input: &Input) {
        let (count, cycles) = (self.blanks.len(), self.blanks[self.focus].arrows_cycle());
        match input {
            Input::Key(Key::Down | Key::Tab) => self.focus = (self.focus + 1) % count,
            Input::Key(Key::Up | Key::BackTab) => self.focus = (self.focus + count - 1) % count,
            Input::Key(Key::Left) if cycles => self.blanks[self.focus].cycle(-1),
            Input::Key(Key::Right) if cycles => self.blanks[self.focus].cycle(1),
            Input::Mouse(Gesture::Click, at) => self.click(*at),
            _ => self.blanks[self.focus].edit(input),
        }
    }

    /// Takes a row for each blank.
    pub(super) fn arrange(&mut self, area: Rect) {
        self.area = area;
    }

    pub(super) fn draw(&self, page: &mut Page<'_>) {
        for (index, (blank, row)) in self.blanks.iter().zip(self.area.rows()).enumerate() {
            blank.draw(row, index == self.focus, page);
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

fn editor(text: &str) -> Editor {
    Editor::new(text, MAX_CHARS)
}
