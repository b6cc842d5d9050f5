//! A line of text being typed.

use arcade_protocol::printable;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::keys::{Input, Key};
use crate::paint::Page;

pub(crate) struct Editor {
    before: String,
    after: String,
    max_chars: usize,
    is_secret: bool,
}

impl Editor {
    pub(crate) fn new(text: &str, max_chars: usize) -> Self {
        Self { before: text.to_owned(), after: String::new(), max_chars, is_secret: false }
    }

    pub(crate) fn secret(self) -> Self {
        Self { is_secret: true, ..self }
    }

    pub(crate) fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    /// What would not fit is refused whole, with the limit.
    pub(crate) fn handle(&mut self, input: &Input) -> Result<(), usize> {
        let last = self.before.grapheme_indices(true).next_back().map_or(0, |(start, _)| start);
        let first = self.after.graphemes(true).next().map_or(0, str::len);
        match input {
            Input::Key(Key::Char(letter)) if !letter.is_control() => return self.insert(&letter.to_string()),
            Input::Paste(text) => return self.insert(&printable(text.trim_matches(['\r', '\n']))),
            Input::Key(Key::Backspace | Key::Ctrl('h')) => self.before.truncate(last),
            Input::Key(Key::Delete) => self.after.replace_range(..first, ""),
            Input::Key(Key::Left) => self.after.insert_str(0, &self.before.split_off(last)),
            Input::Key(Key::Right) => self.before.extend(self.after.drain(..first)),
            Input::Key(Key::Home | Key::Ctrl('a')) => {
                self.after.insert_str(0, &std::mem::take(&mut self.before))
            }
            Input::Key(Key::End | Key::Ctrl('e')) => self.before += &std::mem::take(&mut self.after),
            Input::Key(Key::Ctrl('u')) => self.before.clear(),
            _ => {}
        }
        Ok(())
    }

    /// Scrolls sideways to keep the cursor in sight.
    pub(crate) fn draw(&self, area: Rect, page: &mut Page<'_>) {
        let show = |text: &str| {
            if self.is_secret { "•".repeat(text.graphemes(true).count()) } else { printable(text) }
        };
        let (before, after, room) = (show(&self.before), show(&self.after) + " ", usize::from(area.width));
        let mut starts = before.grapheme_indices(true).map(|(start, _)| start);
        let before =
            starts.find(|&start| before[start..].width() + 2 <= room).map_or("", |start| &before[start..]);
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
        self.before += text;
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
