//! Someone at the host's door. They get one line, over whichever screen is at the bottom, and never over a match.

use arcade_protocol::door::Knock;
use arcade_protocol::is_keyed;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::App;
use crate::events::Key;
use crate::ui::paint::{Hint, Page, hint_line};
use crate::words::say;

impl App {
    /// Says whether the key was an answer.
    pub(super) fn answer_knock(&mut self, key: Key) -> bool {
        let Some((knock, [yes, _])) = self.knock().filter(|(_, keys)| keys.contains(&key)) else {
            return false;
        };
        self.context.answer(&knock.clone(), key == yes);
        true
    }

    pub(super) fn draw_knock(&self, row: Rect, page: &mut Page<'_>) {
        let Some((knock, [yes, no])) = self.knock() else { return };
        let (words, theme) = (self.words(), page.look.theme);
        let (id, address) =
            (if is_keyed(knock.address) { "knock-by-relay" } else { "knock" }, knock.address.to_string());
        let who = say!(words, id, name = knock.name.as_str(), address = address);
        let hint = |key: Key, id: &str| Hint::new(key.to_string(), say!(words, id));
        let answers = hint_line(&[hint(yes, "hint-let-in"), hint(no, "hint-no")], theme);
        page.bar(row);
        let mut line = Line::from(Span::styled(who + "  ", theme.accent.bold()));
        line.extend(answers);
        page.line(row.inner(Margin::new(1, 0)), line);
    }

    /// Yes and no. Neither has another use on this screen, so nobody is let in by a key that was meant for that.
    fn answer_keys(&self) -> Option<[Key; 2]> {
        let hints = [self.top().hints(&self.context), self.top().more_hints(&self.context)].concat();
        let is_free = |key: &Key| {
            self.context.control(*key).is_none() && !hints.iter().flat_map(Hint::keys).any(|it| it == *key)
        };
        let yes = self.context.yes_keys().into_iter().find(is_free)?;
        Some([yes, [Key::Char('n'), Key::Ctrl('n')].into_iter().find(is_free)?])
    }

    /// Only one that is on the screen can be answered.
    fn knock(&self) -> Option<(&Knock, [Key; 2])> {
        let is_hidden = !self.above.is_empty() || self.context.message.is_some() || self.is_too_small();
        let is_busy = self.is_typing() || self.context.is_playing_match();
        let knock = self.context.door()?.knocks.first().filter(|_| !is_hidden && !is_busy)?;
        Some((knock, self.answer_keys()?))
    }
}
