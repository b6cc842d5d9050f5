//! Typing a line of chat, in place of the key hints.

use arcade_protocol::{ClientMessage, MAX_CHAT_CHARS, Reaction};
use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::{Cover, Screen, Step, hints};
use crate::app::Core;
use crate::keys::{Input, Key};
use crate::paint::{Hint, Mouse, Page};
use crate::widgets::Editor;
use crate::words::say;

const REACTIONS: [(char, Reaction); 4] =
    [('1', Reaction::Nice), ('2', Reaction::Oops), ('3', Reaction::Wow), ('4', Reaction::GoodGame)];

/// T and the reactions, on any screen where there are others to hear.
pub(super) fn chat_key(key: Key, core: &mut Core) -> Step {
    match REACTIONS.iter().find(|(digit, _)| key == Key::Char(*digit)) {
        _ if core.is_offline() => Step::Ignored,
        Some(&(_, reaction)) => {
            core.send(&ClientMessage::React { reaction });
            Step::Stay
        }
        None if key == Key::Char('t') => Step::Open(Box::new(ChatLine(Editor::new("", MAX_CHAT_CHARS)))),
        None => Step::Ignored,
    }
}

pub(super) fn reaction_hints(core: &Core) -> Vec<Hint> {
    let hint = |&(digit, reaction): &(char, Reaction)| Hint::new(digit, core.words().reaction(reaction));
    REACTIONS.iter().filter(|_| !core.is_offline()).map(hint).collect()
}

struct ChatLine(Editor);

impl Screen for ChatLine {
    fn handle(&mut self, input: &Input, core: &mut Core) -> Step {
        match input {
            Input::Key(Key::Esc | Key::F(_)) => return Step::Ignored,
            Input::Key(Key::Enter) if core.session.as_ref().is_some_and(|session| session.link.is_lost()) => {
                core.tell(say!(core.words(), "reconnecting"));
            }
            Input::Key(Key::Enter) => {
                core.drop_message();
                core.send(&ClientMessage::Chat { text: self.0.text() });
                return Step::Close;
            }
            _ => self
                .0
                .handle(input)
                .unwrap_or_else(|limit| core.tell(say!(core.words(), "too-long", limit = limit))),
        }
        Step::Stay
    }

    fn draw(&mut self, area: Rect, page: &mut Page<'_>, core: &mut Core) {
        let (row, label) = (
            Rect { y: area.bottom() - 1, height: 1, ..area },
            format!(" {} ", say!(core.words(), "chat-say")),
        );
        let keys = self.hints(core);
        let keys_width =
            keys.iter().map(|hint| hint.key.width() + hint.label.width() + 3).sum::<usize>() as u16;
        let (start, end) = (label.width() as u16, row.width.saturating_sub(keys_width));
        page.bar(row);
        page.line(row, Line::styled(label, page.look.theme.good.bold()));
        self.0.draw(Rect { x: start, width: end.saturating_sub(start), ..row }, page);
        page.hints(Rect { x: end, width: keys_width, ..row }, &keys);
    }

    fn hints(&self, core: &Core) -> Vec<Hint> {
        hints(core, [("Enter", "send"), ("Esc", "cancel")])
    }

    fn cover(&self) -> Cover {
        Cover::BottomRow
    }

    fn mouse(&self, _: &Core) -> Mouse {
        Mouse::Off
    }

    fn is_typing(&self, _: &Core) -> bool {
        true
    }

    fn holds_work(&self) -> bool {
        true
    }
}
