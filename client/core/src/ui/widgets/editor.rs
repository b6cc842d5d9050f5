//! A line of text being typed.

use arcade_protocol::printable;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use tui_input::InputRequest;
use unicode_segmentation::UnicodeSegmentation;
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use crate::events::Key;
use crate::input::Input;
use crate::ui::paint::Page;

pub(crate) struct Editor {
    line: tui_input::Input,
    max_chars: usize,
    is_secret: bool,
}

impl Editor {
    pub(crate) fn new(text: &str, max_chars: usize) -> Self {
        Self { line: text.into(), max_chars, is_secret: false }
    }

    pub(crate) fn secret(self) -> Self {
        Self { is_secret: true, ..self }
    }

    pub(crate) fn text(&self) -> String {
        self.line.value().to_owned()
    }

    /// What would not fit is refused whole, with the limit.
    pub(crate) fn handle(&mut self, input: &Input) -> Result<(), usize> {
        let request = match input {
            Input::Key(Key::Char(letter)) if !letter.is_control() => return self.insert(&letter.to_string()),
            Input::Paste(text) => return self.insert(&printable(text.trim_matches(['\r', '\n']))),
            Input::Key(Key::Backspace | Key::Ctrl('h')) => InputRequest::DeletePrevChar,
            Input::Key(Key::Delete) => InputRequest::DeleteNextChar,
            Input::Key(Key::Left) => InputRequest::GoToPrevChar,
            Input::Key(Key::Right) => InputRequest::GoToNextChar,
            Input::Key(Key::Home | Key::Ctrl('a')) => InputRequest::GoToStart,
            Input::Key(Key::End | Key::Ctrl('e')) => InputRequest::GoToEnd,
            Input::Key(Key::Ctrl('u')) => InputRequest::DeleteFromStart,
            _ => return Ok(()),
        };
        self.line.handle(request);
        Ok(())
    }

    /// Scrolls sideways to keep the cursor in sight.
    pub(crate) fn draw(&self, area: Rect, page: &mut Page<'_>) {
        let show = |text: &str| {
            if self.is_secret { "•".repeat(text.graphemes(true).count()) } else { printable(text) }
        };
        let text = self.line.value();
        let (before, after) = text.split_at(text.chars().take(self.line.cursor()).map(char::len_utf8).sum());
        let (before, after, room) = (show(before), show(after) + " ", usize::from(area.width));
        let before = before.unicode_truncate_start(room.saturating_sub(2)).0;
        let (cursor, after) = after.split_at(after.graphemes(true).next().map_or(0, str::len));
        let after = super::shorten(after, room.saturating_sub(before.width() + cursor.width()));
        let style = page.look.theme.text.plain();
        page.line(
            area,
            Line::from_iter([Span::raw(before), Span::styled(cursor, style.reversed()), Span::raw(after)])
                .style(style),
        );
    }

    fn insert(&mut self, text: &str) -> Result<(), usize> {
        if self.text().chars().count() + text.chars().count() > self.max_chars {
            return Err(self.max_chars);
        }
        text.chars().for_each(|letter| _ = self.line.handle(InputRequest::InsertChar(letter)));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn editing_goes_by_whole_letters_and_stops_at_the_limit() {
        let mut editor = Editor::new("Jose\u{301}小", 8);
        for key in [Key::Left, Key::Backspace, Key::Char('É'), Key::Delete, Key::Home, Key::Char('¡')] {
            editor.handle(&Input::Key(key)).unwrap();
        }
        assert_eq!(editor.handle(&Input::Paste("four".into())), Err(8));
        assert_eq!(editor.handle(&Input::Paste("\x1ba\r\n".into())), Ok(()));
        assert_eq!(editor.text(), "¡aJosÉ");
    }
}
