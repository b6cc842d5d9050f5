//! Typing a line of chat, in place of the key hints.

use arcade_protocol::{ClientMessage, MAX_CHAT_CHARS, Reaction};
use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::hints::{hints, when};
use super::screen::{Cover, Screen, Step};
use crate::context::Context;
use crate::events::Key;
use crate::input::Input;
use crate::ui::paint::{Hint, Mouse, Page};
use crate::ui::widgets::Editor;
use crate::words::say;

const REACTIONS: [(char, Reaction); 4] =
    [('1', Reaction::Nice), ('2', Reaction::Oops), ('3', Reaction::Wow), ('4', Reaction::GoodGame)];

/// How many remarks PageUp goes back by: no more than the smallest log shows.
const PAGE: isize = 2;

/// T, the reactions and scrolling, on any screen where there are others to hear.
pub(super) fn chat_key(key: Key, context: &mut Context) -> Step {
    match REACTIONS.iter().find(|(digit, _)| key == Key::Char(*digit)) {
        _ if context.is_offline() => Step::Ignored,
        Some(&(_, reaction)) => {
            context.send(&ClientMessage::React { reaction });
            Step::Stay
        }
        None if key == Key::Char('t') => Step::Open(chat_line()),
        None if key == Key::PageUp => scroll(PAGE, context),
        None if key == Key::PageDown => scroll(-PAGE, context),
        None => Step::Ignored,
    }
}

fn scroll(back: isize, context: &mut Context) -> Step {
    context.session.iter_mut().for_each(|session| session.chat.scroll(back));
    Step::Stay
}

pub(super) fn scroll_hints(context: &Context) -> Vec<Hint> {
    let has_more = context.session.as_ref().is_some_and(|session| session.chat.talk().nth(1).is_some());
    hints(context, [(when(has_more, "PageUp"), "older-chat"), (when(has_more, "PageDown"), "newer-chat")])
}

pub(super) fn reaction_hints(context: &Context) -> Vec<Hint> {
    let hint = |&(digit, reaction): &(char, Reaction)| Hint::new(digit, context.words().reaction(reaction));
    REACTIONS.iter().filter(|_| !context.is_offline()).map(hint).collect()
}

pub(crate) fn chat_line() -> Box<dyn Screen> {
    Box::new(ChatLine(Editor::new("", MAX_CHAT_CHARS)))
}

struct ChatLine(Editor);

impl Screen for ChatLine {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let refusal = match input {
            Input::Key(Key::Esc | Key::F(_)) => return Step::Ignored,
            Input::Key(Key::Up) => return scroll(1, context),
            Input::Key(Key::Down) => return scroll(-1, context),
            Input::Key(key @ (Key::PageUp | Key::PageDown)) => return chat_key(*key, context),
            Input::Key(Key::Enter) if context.is_cut_off() => {
                say!(context.words(), "reconnecting")
            }
            Input::Key(Key::Enter) => {
                context.drop_message();
                scroll(isize::MIN, context);
                context.send(&ClientMessage::Chat { text: self.0.text() });
                return Step::Close;
            }
            _ => match self.0.handle(input) {
                Ok(()) => return Step::Stay,
                Err(limit) => say!(context.words(), "too-long", limit = limit),
            },
        };
        context.tell(refusal);
        Step::Refused
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        let (row, label) = (
            Rect { y: area.bottom() - 1, height: 1, ..area },
            format!(" {} ", say!(context.words(), "chat-say")),
        );
        let keys = self.hints(context);
        let keys_width = keys.iter().map(Hint::width).sum::<usize>() as u16;
        let (start, end) = (label.width() as u16, row.width.saturating_sub(keys_width));
        page.bar(row);
        page.line(row, Line::styled(label, page.look.theme.good.bold()));
        self.0.draw(Rect { x: start, width: end.saturating_sub(start), ..row }, page);
        page.hints(Rect { x: end, width: keys_width, ..row }, &keys);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        hints(context, [("Enter", "send"), ("Esc", "cancel")])
    }

    fn cover(&self) -> Cover {
        Cover::BottomRow
    }

    fn mouse(&self, _: &Context) -> Mouse {
        Mouse::Off
    }

    fn is_typing(&self, _: &Context) -> bool {
        true
    }

    fn is_chat(&self) -> bool {
        true
    }

    fn holds_work(&self) -> bool {
        true
    }
}
