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
        let lets_in = self.context.yes_keys().contains(&key);
        let knock = self.knock().filter(|_| lets_in || key == Key::Char('n')).cloned();
        knock.map(|knock| self.context.answer(&knock, lets_in)).is_some()
    }

    pub(super) fn draw_knock(&self, row: Rect, page: &mut Page<'_>) {
        let (Some(knock), words, theme) = (self.knock(), self.words(), page.look.theme) else { return };
        let (id, address) =
            (if is_keyed(knock.address) { "knock-by-relay" } else { "knock" }, knock.address.to_string());
        let who = say!(words, id, name = knock.name.as_str(), address = address);
        let yes = Hint::new(self.context.yes_keys()[0].to_string(), say!(words, "hint-let-in"));
        let answers = hint_line(&[yes, Hint::new("N", say!(words, "hint-no"))], theme);
        page.bar(row);
        let mut line = Line::from(Span::styled(who + "  ", theme.accent.bold()));
        line.extend(answers);
        page.line(row.inner(Margin::new(1, 0)), line);
    }

    /// Only one that is on the screen can be answered.
    fn knock(&self) -> Option<&Knock> {
        let is_hidden = !self.above.is_empty() || self.context.message.is_some() || self.is_too_small();
        let is_busy = self.is_typing() || self.context.is_playing_match();
        self.context.door()?.knocks.first().filter(|_| !is_hidden && !is_busy)
    }
}
