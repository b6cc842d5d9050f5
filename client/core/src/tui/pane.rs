//! The terminal's own state for one screen: what has the focus, what is being typed, and what can be clicked.

use ratatui::layout::Rect;

use super::editor::Editor;
use super::input::Input;
use super::keymap::action_of;
use super::menu::{Choice, Focus, Menu};
use crate::context::Context;
use crate::description::{Action, Card, Control, Description, Item, Kind, Offer, Rank};
use crate::events::{Gesture, Key};

/// The longest path that Linux takes. No answer is as long, so there is nothing to explain at the limit.
const MAX_VALUE_CHARS: usize = 4096;

#[derive(Default)]
pub(crate) struct Pane {
    serial: u32,
    name: &'static str,
    pub(super) list: Menu,
    pub(super) cards: Menu,
    /// And not among the cards.
    is_in_list: bool,
    /// The entry's, or that of the item with the focus.
    pub(super) editor: Option<Editor>,
    awaits_key: bool,
    /// Of something to read: the rows above what is in sight, and those in sight.
    pub(super) scrolled: u16,
    pub(super) page_rows: u16,
    /// As it was last drawn.
    pub(super) buttons: Vec<(Rect, Action)>,
}

/// What has the keys.
pub(super) enum Mode<'a> {
    Entry,
    Form(&'a [Item]),
    /// An item of the list is being typed in.
    Editing,
    AwaitingKey,
    List(&'a [Item]),
    Cards(&'a [Card]),
    Plain,
}

pub(crate) enum Reply {
    Ignored,
    Done,
    Act(Action, String),
    LookAt(Action),
    /// What was typed or pasted would pass this many characters.
    TooLong(usize),
}

impl Pane {
    pub(crate) fn new(screen: &Description) -> Self {
        let editor = screen.entry().map(|entry| Editor::new(&entry.text, entry.max_chars, entry.is_secret));
        Self { serial: screen.serial, name: screen.name, editor, ..Self::default() }
    }

    pub(crate) fn is_for(&self, screen: &Description) -> bool {
        (self.serial, self.name) == (screen.serial, screen.name)
    }

    pub(super) fn mode<'a>(&self, screen: &'a Description) -> Mode<'a> {
        match (screen.form(), screen.cards(), screen.list()) {
            _ if screen.entry().is_some() => Mode::Entry,
            (Some(blanks), ..) => Mode::Form(blanks),
            _ if self.editor.is_some() => Mode::Editing,
            _ if self.awaits_key => Mode::AwaitingKey,
            (_, Some(cards), _) if !self.is_in_list => Mode::Cards(cards),
            (.., Some(items)) => Mode::List(items),
            _ => Mode::Plain,
        }
    }

    /// Whether letters are to arrive as they were typed.
    pub(crate) fn is_typing(&self, screen: &Description) -> bool {
        matches!(self.mode(screen), Mode::Entry | Mode::Form(_) | Mode::Editing | Mode::AwaitingKey)
    }

    /// How the list's item with the focus looks. `awaiting` is for one that waits for a key.
    pub(super) fn focus<'a>(&'a self, screen: &Description, awaiting: &'a str) -> Focus<'a> {
        match (self.mode(screen), &self.editor) {
            (Mode::Entry, _) if self.beside_entry(screen).is_some() => Focus::Shown,
            (Mode::Entry | Mode::Cards(_), _) => Focus::Hidden,
            (Mode::AwaitingKey, _) => Focus::Saying(awaiting),
            (_, Some(editor)) => Focus::Editing(editor),
            (Mode::Form(blanks), _) if self.list.focused(blanks).is_some_and(is_typed) => Focus::Selected,
            _ => Focus::Shown,
        }
    }

    /// What the item with the focus is for.
    pub(super) fn about<'a>(&self, screen: &'a Description) -> &'a str {
        let items = screen.list().filter(|_| !matches!(self.mode(screen), Mode::Cards(_)));
        items.and_then(|items| self.list.focused(items)).map_or(&screen.footnote, |item| &item.about)
    }

    pub(crate) fn handle(&mut self, input: &Input, screen: &Description, context: &Context) -> Reply {
        if let Input::Mouse(Gesture::Click, at) = input
            && let Some(&(_, action)) =
                self.buttons.iter().find(|(area, action)| area.contains(*at) && *action != Action::SeekTo)
        {
            (self.scrolled, self.editor) = (0, self.editor.take().filter(|_| screen.entry().is_some()));
            return act(action);
        }
        let reply = match self.mode(screen) {
            _ if matches!(input, Input::Key(Key::F(_))) && !self.awaits_key => Reply::Ignored,
            Mode::Entry => self.type_entry(input, screen),
            Mode::Form(blanks) => self.fill_in(input, blanks),
            Mode::Editing => self.edit(input, screen.list().unwrap_or_default()),
            Mode::AwaitingKey => self.take_key(input, screen.list().unwrap_or_default()),
            _ if screen.cards().is_some() && self.changes_side(input, screen) => Reply::Done,
            _ => self.choose(input, screen, context),
        };
        match (reply, input) {
            (Reply::Ignored, &Input::Key(key)) => {
                action_of(key, screen.all_offers(), screen, context).map_or(Reply::Ignored, act)
            }
            (reply, _) => reply,
        }
    }

    /// The value that it has just given has been taken.
    pub(crate) fn finish(&mut self, screen: &Description) {
        if matches!(self.mode(screen), Mode::Editing | Mode::AwaitingKey) {
            (self.editor, self.awaits_key, self.is_in_list) = (None, false, false);
        }
    }

    fn choose(&mut self, input: &Input, screen: &Description, context: &Context) -> Reply {
        match self.mode(screen) {
            Mode::Cards(cards) => self.choose_card(input, cards, screen),
            Mode::List(items) => self.choose_item(input, items, screen, context),
            _ if screen.kind == Kind::Reading => self.read(input, screen),
            _ => Reply::Ignored,
        }
    }

    /// Between the cards and the list. Says whether the input did nothing else.
    fn changes_side(&mut self, input: &Input, screen: &Description) -> bool {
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
    fn choose_card(&mut self, input: &Input, cards: &[Card], screen: &Description) -> Reply {
        let items = card_items(cards);
        let before = self.cards.focused(&items).map(|item| item.action);
        let Some((choice, item)) = self.cards.handle(input, &items).zip(self.cards.focused(&items)) else {
            return Reply::Ignored;
        };
        if before != Some(item.action) {
            self.list = Menu::default();
        } else if matches!(choice, Choice::Picked) && screen.offers(Action::Start) {
            return act(Action::Start);
        }
        act(item.action)
    }

    fn choose_item(
        &mut self,
        input: &Input,
        items: &[Item],
        screen: &Description,
        context: &Context,
    ) -> Reply {
        let Some((choice, item)) = Some(self.list.handle(input, items)).zip(self.list.focused(items)) else {
            return Reply::Ignored;
        };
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
    fn edit(&mut self, input: &Input, items: &[Item]) -> Reply {
        match (input, self.editor.as_mut().zip(self.list.focused(items))) {
            (Input::Key(Key::Enter), Some((editor, item))) => return Reply::Act(item.action, editor.text()),
            (Input::Key(Key::Esc), _) | (_, None) => self.editor = None,
            (_, Some((editor, _))) => editor.handle(input).unwrap_or_default(),
        }
        Reply::Done
    }

    fn take_key(&mut self, input: &Input, items: &[Item]) -> Reply {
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

    /// The item that Enter would take: the one moved to, or the first while nothing is typed.
    fn beside_entry(&self, screen: &Description) -> Option<usize> {
        let (items, is_blank) = (screen.list()?, self.editor.as_ref()?.text().is_empty());
        items.iter().position(|item| self.list.focus.map_or(is_blank, |focus| focus == item.action))
    }

    fn type_entry(&mut self, input: &Input, screen: &Description) -> Reply {
        let (items, place) = (screen.list().unwrap_or_default(), self.beside_entry(screen));
        let Some(editor) = &mut self.editor else { return Reply::Ignored };
        let target = match (input, place) {
            (Input::Key(Key::Esc), _) => return Reply::Ignored,
            (Input::Key(Key::Enter), Some(place)) => return act(items[place].action),
            (Input::Key(Key::Enter), None) => return Reply::Act(Action::Confirm, editor.text()),
            (Input::Key(Key::Down | Key::Tab), _) => {
                Some(place.map_or(0, |place| (place + 1).min(items.len() - 1)))
            }
            (Input::Key(Key::Up | Key::BackTab), _) => place.and_then(|place| place.checked_sub(1)),
            _ => {
                self.list.focus = None;
                return editor.handle(input).map_or_else(Reply::TooLong, |()| Reply::Done);
            }
        };
        self.list.focus = target.and_then(|target| Some(items.get(target)?.action));
        Reply::Done
    }

    /// The first letter replaces a value. Left and Right step through examples until then, and move the cursor after.
    fn fill_in(&mut self, input: &Input, blanks: &[Item]) -> Reply {
        let Some(blank) = self.list.focused(blanks) else { return Reply::Ignored };
        let is_own = self.editor.as_ref().is_some_and(|editor| !editor.text().is_empty());
        let is_for_menu = match input {
            Input::Key(Key::Enter | Key::Esc) => return Reply::Ignored,
            Input::Key(Key::Left | Key::Right) => !is_own && blank.stepped(1).is_some(),
            Input::Key(key) => matches!(key, Key::Up | Key::Down | Key::Tab | Key::BackTab),
            Input::Mouse(gesture, _) => *gesture == Gesture::Click,
            Input::Paste(_) => false,
        };
        if is_for_menu {
            let choice = self.list.handle(input, blanks);
            self.editor.take_if(|_| choice.is_some());
            return match choice.zip(self.list.focused(blanks)) {
                Some((Choice::Stepped(by), blank)) => {
                    Reply::Act(blank.action, blank.stepped(by).unwrap_or_default())
                }
                _ => Reply::Done,
            };
        } else if !is_typed(blank) || matches!(input, Input::Mouse(..)) {
            return Reply::Done;
        }
        let start =
            if matches!(input, Input::Key(Key::Char(_)) | Input::Paste(_)) { "" } else { &blank.value };
        let editor = self.editor.get_or_insert_with(|| Editor::new(start, MAX_VALUE_CHARS, false));
        editor.handle(input).unwrap_or_default();
        Reply::Act(blank.action, editor.text())
    }

    fn read(&mut self, input: &Input, screen: &Description) -> Reply {
        let (tabs, by) = match input {
            Input::Key(Key::Left | Key::BackTab) => (screen.tabs(), -1),
            Input::Key(Key::Right | Key::Tab) => (screen.tabs(), 1),
            Input::Key(Key::Up) | Input::Mouse(Gesture::ScrollUp, _) => (screen.index(), -1),
            Input::Key(Key::Down) | Input::Mouse(Gesture::ScrollDown, _) => (screen.index(), 1),
            _ => (None, 0),
        };
        if let Some(tabs) = tabs {
            self.scrolled = 0;
            return act(tabs[(open_tab(tabs) + tabs.len()).saturating_add_signed(by) % tabs.len()].action);
        }
        self.scrolled = match input {
            Input::Key(Key::Up) | Input::Mouse(Gesture::ScrollUp, _) => self.scrolled.saturating_sub(1),
            Input::Key(Key::Down) | Input::Mouse(Gesture::ScrollDown, _) => self.scrolled.saturating_add(1),
            Input::Key(Key::PageUp) => self.scrolled.saturating_sub(self.page_rows),
            Input::Key(Key::PageDown) => self.scrolled.saturating_add(self.page_rows),
            Input::Key(Key::Home) => 0,
            _ => return Reply::Ignored,
        };
        Reply::Done
    }
}

/// With how many can play each, or else its votes.
pub(super) fn card_items(cards: &[Card]) -> Vec<Item> {
    let item = |card: &Card| {
        let votes = if card.votes > 6 { format!("● {}", card.votes) } else { "●".repeat(card.votes) };
        Item {
            is_current: card.is_chosen,
            ..Item::new(card.action, card.title.clone()).showing(votes + &card.players)
        }
    };
    cards.iter().map(item).collect()
}

pub(super) fn open_tab(tabs: &[Offer]) -> usize {
    tabs.iter().position(|tab| tab.rank == Rank::Main).unwrap_or(0)
}

fn is_typed(item: &Item) -> bool {
    matches!(item.control, Control::Text { .. })
}

fn act(action: Action) -> Reply {
    Reply::Act(action, String::new())
}
