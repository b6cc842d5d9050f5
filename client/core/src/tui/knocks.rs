//! Someone at the host's door gets one line, over whichever screen is at the bottom.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::Tui;
use super::keymap::{action_of, yes_keys};
use crate::events::Key;
use crate::input::Hint;
use crate::ui::paint::Page;
use crate::ui::widgets::hint_line;
use crate::words::say;

impl Tui {
    /// Says whether the key was an answer.
    pub(super) fn answer_knock(&mut self, key: Key) -> bool {
        let answer = self.knock().and_then(|(_, keys)| keys.iter().position(|&answer| answer == key));
        answer.map(|place| self.app.answer_knock(place == 0)).is_some()
    }

    pub(super) fn draw_knock(&self, row: Rect, page: &mut Page<'_>) {
        let Some(((who, agreeing), [yes, no])) = self.knock() else { return };
        let hint = |key: Key, id: &str| Hint::new(key.to_string(), say!(self.words(), id));
        let mut line = Line::from(Span::styled(who + "  ", page.look.theme.accent.bold()));
        line.extend(hint_line(&[hint(yes, agreeing), hint(no, "hint-no")], page.look.theme));
        page.bar(row);
        page.line(row.inner(Margin::new(1, 0)), line);
    }

    /// Only one that is on the screen can be answered. Its yes and its no have no other use there, so nobody is let
    /// in by a key that was meant for that.
    fn knock(&self) -> Option<((String, &'static str), [Key; 2])> {
        let who = self.app.knock().filter(|_| !self.is_too_small() && !self.is_typing())?;
        let (screen, context) = (self.top(), self.context());
        let is_free = |&key: &Key| {
            context.control(key).is_none() && action_of(key, screen.all_offers(), screen, context).is_none()
        };
        let yes = yes_keys(context).into_iter().find(is_free)?;
        Some((who, [yes, [Key::Char('n'), Key::Ctrl('n')].into_iter().find(is_free)?]))
    }
}
