//! Choosing among cards or the items of a list, and giving an item its value.

use super::{MAX_VALUE_CHARS, Pane, Reply, act};
use crate::context::Context;
use crate::description::{Action, Card, Control, Description, Item, Kind};
use crate::events::{Gesture, Key};
use crate::tui::editor::Editor;
use crate::tui::input::Input;
use crate::tui::keymap::action_of;
use crate::tui::menu::{Choice, Menu};

impl Pane {
    /// Between the cards and the list. Says whether the input did nothing else.
    pub(super) fn changes_side(&mut self, input: &Input, screen: &Description) -> bool {
        let Some(items) = screen.list() else { return false };
        let is_at_top =
            self.list.focused(items).map(|item| item.action) == items.first().map(|item| item.action);
        let changes = match (input, self.is_in_list) {
            (Input::Mouse(Gesture::Click | Gesture::ScrollUp | Gesture::ScrollDown, at), _) => {
                self.is_in_list = self.list.area.contains(*at);
                false
            }
            (Input::Key(Key::Up), true) => is_at_top,
            (Input::Key(Key::Tab | Key::BackTab), _)
            | (Input::Key(Key::Right), false)
            | (Input::Key(Key::Esc), true) => true,
            _ => false,
        };
        self.is_in_list ^= changes;
        changes
    }

    /// Moving to a card is choosing it, as a vote lasts only a few seconds.
    pub(super) fn choose_card(&mut self, input: &Input, cards: &[Card], screen: &Description) -> Reply {
        let items = card_items(cards);
        let before = self.cards.focused(&items).map(|item| item.action);
        let Some((choice, item)) = self.cards.handle(input, &items).zip(self.cards.focused(&items)) else {
            return Reply::Ignored;
        };
        if before != Some(item.action) {
            self.list = Menu::default();
        } else if matches!(choice, Choice::Picked) && screen.kind == Kind::Page {
            return act(Action::Start);
        }
        act(item.action)
    }

    pub(super) fn choose_item(
        &mut self,
        input: &Input,
        items: &[Item],
        screen: &Description,
        context: &Context,
    ) -> Reply {
        let choice = self.list.handle(input, items);
        let Some(item) = self.list.focused(items) else { return Reply::Ignored };
        let offered = |key| action_of(key, item.offers.iter().chain(&screen.offers), screen, context);
        let by = match (choice, &item.control, input) {
            (None, _, &Input::Key(key)) => return offered(key).map_or(Reply::Ignored, act),
            (None, ..) => return Reply::Ignored,
            (Some(Choice::Moved), ..) => return Reply::LookAt(item.action),
            (Some(Choice::Stepped(by)), ..) => by,
            (_, Control::Button, _) => return act(item.action),
            (_, Control::Key, _) => {
                self.awaits_key = true;
                return Reply::Done;
            }
            (_, Control::Text { .. }, _) => {
                self.editor = Some(Editor::new(&item.value, MAX_VALUE_CHARS, false));
                return Reply::Done;
            }
            _ if let Some(action) = offered(Key::Enter) => return act(action),
            _ => 1,
        };
        item.stepped(by).map_or(Reply::Done, |value| Reply::Act(item.action, value))
    }

    /// Typing goes on until `finish`, so a refusal loses nothing.
    pub(super) fn edit(&mut self, input: &Input, items: &[Item]) -> Reply {
        match (input, self.editor.as_mut().zip(self.list.focused(items))) {
            (Input::Key(Key::Enter), Some((editor, item))) => return Reply::Act(item.action, editor.text()),
            (Input::Key(Key::Esc), _) | (_, None) => self.editor = None,
            (_, Some((editor, _))) => editor.handle(input).unwrap_or_default(),
        }
        Reply::Done
    }

    pub(super) fn take_key(&mut self, input: &Input, items: &[Item]) -> Reply {
        match (input, self.list.focused(items)) {
            (Input::Key(Key::F(1)), _) => return Reply::Ignored,
            (Input::Key(Key::Esc), _) => self.awaits_key = false,
            (Input::Key(key), Some(item)) => {
                return Reply::Act(item.action, key.spelling().unwrap_or_else(|| key.to_string()));
            }
            _ => {}
        }
        Reply::Done
    }
}

/// With how many can play each, or else its votes.
pub(in crate::tui) fn card_items(cards: &[Card]) -> Vec<Item> {
    let item = |card: &Card| {
        let votes = if card.votes > 6 { format!("● {}", card.votes) } else { "●".repeat(card.votes) };
        let figures = match card.players.as_str() {
            "" => votes,
            players => format!("{:<12} {players:>3}", card.best.as_deref().unwrap_or_default()),
        };
        Item { is_current: card.is_chosen, ..Item::new(card.action, card.title.clone()).showing(figures) }
    };
    cards.iter().map(item).collect()
}
