//! A line of text being typed, with the editing keys of a shell.

use std::collections::VecDeque;

use arcade_protocol::printable;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use tui_input::{Input as Typed, InputRequest};
use unicode_segmentation::UnicodeSegmentation;
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use super::input::Input;
use crate::events::Key;
use crate::ui::paint::Page;
use crate::ui::widgets::shorten;

const MAX_UNDO_STEPS: usize = 100;

pub(crate) struct Editor {
    line: Typed,
    earlier: VecDeque<Typed>,
    max_chars: usize,
    is_secret: bool,
}

impl Editor {
    pub(crate) fn new(text: &str, max_chars: usize, is_secret: bool) -> Self {
        Self { line: text.into(), earlier: VecDeque::new(), max_chars, is_secret }
    }

    pub(crate) fn text(&self) -> String {
        self.line.value().to_owned()
    }

    /// What would not fit is refused whole, with the limit.
    pub(crate) fn handle(&mut self, input: &Input) -> Result<(), usize> {
        let mut line = self.line.clone();
        match input {
            Input::Key(Key::Ctrl('_' | '/')) => {
                self.line = self.earlier.pop_back().unwrap_or(line);
                return Ok(());
            }
            Input::Key(key) => edit(&mut line, *key),
            Input::Paste(text) => {
                let text = printable(&text.trim_matches(['\r', '\n']).replace("\r\n", "\n"));
                insert(&mut line, text.chars().take(self.max_chars + 1));
            }
            Input::Mouse(..) => {}
        }
        if line.value().chars().count() > self.max_chars.max(self.line.value().chars().count()) {
            return Err(self.max_chars);
        }
        let before = std::mem::replace(&mut self.line, line);
        if before.value() != self.line.value() {
            self.earlier.push_back(before);
            self.earlier.drain(..self.earlier.len().saturating_sub(MAX_UNDO_STEPS));
        }
        Ok(())
    }

    /// Scrolls sideways to keep the cursor in sight.
    pub(crate) fn draw(&self, area: Rect, page: &mut Page<'_>) {
        let show = |text: &str| {
            if self.is_secret { "•".repeat(text.graphemes(true).count()) } else { printable(text) }
        };
        let (before, after) = around_cursor(&self.line);
        let (before, after, room) = (show(before), show(after) + " ", usize::from(area.width));
        let before = before.unicode_truncate_start(room.saturating_sub(2)).0;
        let (cursor, after) = after.split_at(after.graphemes(true).next().map_or(0, str::len));
        let after = shorten(after, room.saturating_sub(before.width() + cursor.width()));
        let style = page.look.theme.text.plain();
        page.line(
            area,
            Line::from_iter([Span::raw(before), Span::styled(cursor, style.reversed()), Span::raw(after)])
                .style(style),
        );
    }
}

fn edit(line: &mut Typed, key: Key) {
    line.handle(match key {
        Key::Char(letter) if !letter.is_control() => InputRequest::InsertChar(letter),
        Key::Left | Key::Ctrl('b') => InputRequest::GoToPrevChar,
        Key::Right | Key::Ctrl('f') => InputRequest::GoToNextChar,
        Key::WordLeft => InputRequest::GoToPrevWord,
        Key::WordRight => InputRequest::GoToNextWord,
        Key::Home | Key::Ctrl('a') => InputRequest::GoToStart,
        Key::End | Key::Ctrl('e') => InputRequest::GoToEnd,
        Key::Backspace | Key::Ctrl('h') => InputRequest::DeletePrevChar,
        Key::Delete | Key::Ctrl('d') => InputRequest::DeleteNextChar,
        Key::WordBackspace => InputRequest::DeletePrevWord,
        Key::WordDelete => InputRequest::DeleteNextWord,
        Key::Ctrl('u') => InputRequest::DeleteFromStart,
        Key::Ctrl('k') => InputRequest::DeleteTillEnd,
        Key::Ctrl('y') => InputRequest::Yank,
        Key::Ctrl('w') => return cut_to_space(line),
        Key::Ctrl('t') => return transpose(line),
        _ => return,
    });
}

fn insert(line: &mut Typed, text: impl Iterator<Item = char>) {
    text.for_each(|letter| _ = line.handle(InputRequest::InsertChar(letter)));
}

/// A whole path or address goes, where `WordBackspace` takes a part.
fn cut_to_space(line: &mut Typed) {
    while line.handle(InputRequest::DeletePrevWord).is_some() && !around_cursor(line).0.ends_with(' ') {}
}

/// Swaps the letters on either side of the cursor, or the last two.
fn transpose(line: &mut Typed) {
    if around_cursor(line).0.is_empty() {
        return;
    }
    line.handle(InputRequest::GoToNextChar);
    let swapped: Vec<_> = around_cursor(line).0.graphemes(true).rev().take(2).map(str::to_owned).collect();
    swapped.iter().for_each(|_| _ = line.handle(InputRequest::DeletePrevChar));
    insert(line, swapped.concat().chars());
}

fn around_cursor(line: &Typed) -> (&str, &str) {
    line.value().split_at(line.value().chars().take(line.cursor()).map(char::len_utf8).sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn editing_goes_by_whole_letters_and_stops_at_the_limit() {
        let mut editor = Editor::new("Jose\u{301}小", 8, false);
        for key in [Key::Left, Key::Backspace, Key::Char('É'), Key::Delete, Key::Home, Key::Char('¡')] {
            editor.handle(&Input::Key(key)).unwrap();
        }
        assert_eq!(editor.handle(&Input::Paste("four".into())), Err(8));
        assert_eq!(editor.handle(&Input::Paste("\x1ba\r\n".into())), Ok(()));
        assert_eq!(editor.text(), "¡aJosÉ");
    }

    #[test]
    fn the_keys_of_a_shell_edit_the_line() {
        use Key::{Ctrl, WordBackspace, WordDelete, WordLeft, WordRight};
        for (keys, edited) in [
            (&[Ctrl('w')][..], "go to |"),
            (&[Ctrl('w'), Ctrl('w'), Ctrl('a'), Ctrl('y')], "to 10.0.0.2/añ|go "),
            (&[WordBackspace], "go to 10.0.0.2/|"),
            (&[WordLeft, Ctrl('b'), Ctrl('k')], "go to 10.0.0.2|"),
            (&[WordLeft, Ctrl('u')], "|añ"),
            (&[Ctrl('a'), Ctrl('d'), Ctrl('f'), Ctrl('h'), Ctrl('e')], " to 10.0.0.2/añ|"),
            (&[Ctrl('a'), WordRight, WordDelete], "go |10.0.0.2/añ"),
            (&[Ctrl('t')], "go to 10.0.0.2/ña|"),
            (&[Ctrl('a'), Ctrl('t'), Ctrl('f'), Ctrl('t')], "og| to 10.0.0.2/añ"),
            (&[Ctrl('w'), Ctrl('u'), Ctrl('_')], "go to |"),
        ] {
            let mut editor = Editor::new("go to 10.0.0.2/añ", 20, false);
            keys.iter().for_each(|&key| editor.handle(&Input::Key(key)).unwrap());
            let (before, after) = around_cursor(&editor.line);
            assert_eq!(format!("{before}|{after}"), edited, "{keys:?}");
        }
    }
}
