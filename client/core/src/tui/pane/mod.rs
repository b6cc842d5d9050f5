//! The terminal's own state for one screen: what has the focus, what is being typed, and what can be clicked.

mod choosing;
mod filling;
mod reader;

use ratatui::layout::Rect;

pub(super) use self::choosing::card_items;
use self::reader::Reader;
pub(super) use self::reader::open_tab;
use super::editor::Editor;
use super::input::Input;
use super::keymap::action_of;
use super::menu::{Focus, Menu};
use crate::context::Context;
use crate::description::{Action, Card, Control, Description, Item, Kind};
use crate::events::{Gesture, Key};
use crate::ui::paint::Page;

/// The longest path that Linux takes. No answer is as long, so there is nothing to explain at the limit.
const MAX_VALUE_CHARS: usize = 4096;

#[derive(Default)]
pub(super) struct Pane {
    serial: u32,
    name: &'static str,
    pub(super) list: Menu,
    pub(super) cards: Menu,
    /// And not among the cards.
    is_in_list: bool,
    /// The entry's, or that of the item with the focus.
    pub(super) editor: Option<Editor>,
    awaits_key: bool,
    pub(super) reader: Reader,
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

pub(super) enum Reply {
    Ignored,
    Done,
    Act(Action, String),
    LookAt(Action),
    /// What was typed or pasted would pass this many characters.
    TooLong(usize),
}

impl Pane {
    pub(super) fn new(screen: &Description) -> Self {
        let editor = screen.entry().map(|entry| Editor::new(&entry.text, entry.max_chars, entry.is_secret));
        Self { serial: screen.serial, name: screen.name, editor, ..Self::default() }
    }

    pub(super) fn is_for(&self, screen: &Description) -> bool {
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
    pub(super) fn is_typing(&self, screen: &Description) -> bool {
        matches!(self.mode(screen), Mode::Entry | Mode::Form(_) | Mode::Editing | Mode::AwaitingKey)
    }

    /// The screen's list or form.
    pub(super) fn draw_items(
        &mut self,
        items: &[Item],
        screen: &Description,
        area: Rect,
        page: &mut Page<'_>,
    ) {
        let focus = match self.mode(screen) {
            Mode::Entry if self.beside_entry(screen).is_some() => Focus::Shown,
            Mode::Entry | Mode::Cards(_) => Focus::Hidden,
            Mode::AwaitingKey => Focus::AwaitingKey,
            _ if let Some(editor) = &self.editor => Focus::Editing(editor),
            Mode::Form(blanks) if self.list.focused(blanks).is_some_and(is_typed) => Focus::Selected,
            _ => Focus::Shown,
        };
        self.list.draw(items, focus, area, page);
    }

    /// What the item with the focus is for.
    pub(super) fn about<'a>(&self, screen: &'a Description) -> &'a str {
        let items = screen.list().filter(|_| !matches!(self.mode(screen), Mode::Cards(_)));
        items.and_then(|items| self.list.focused(items)).map_or(&screen.footnote, |item| &item.about)
    }

    pub(super) fn handle(&mut self, input: &Input, screen: &Description, context: &Context) -> Reply {
        if let Input::Mouse(Gesture::Click, at) = input
            && let Some(&(_, action)) =
                self.buttons.iter().find(|(area, action)| area.contains(*at) && *action != Action::SeekTo)
        {
            self.reader = Reader::default();
            self.editor.take_if(|_| screen.entry().is_none());
            return act(action);
        }
        let reply = match self.mode(screen) {
            _ if matches!(input, Input::Key(Key::F(_))) && !self.awaits_key => Reply::Ignored,
            Mode::Entry => self.type_entry(input, screen),
            Mode::Form(blanks) => self.fill_in(input, blanks),
            Mode::Editing => self.edit(input, screen.list().unwrap_or_default()),
            Mode::AwaitingKey => self.take_key(input, screen.list().unwrap_or_default()),
            _ if screen.cards().is_some() && self.changes_side(input, screen) => Reply::Done,
            Mode::Cards(_) | Mode::List(_) | Mode::Plain => self.choose(input, screen, context),
        };
        match (reply, input) {
            (Reply::Ignored, &Input::Key(key)) => {
                action_of(key, screen.all_offers(), screen, context).map_or(Reply::Ignored, act)
            }
            (reply, _) => reply,
        }
    }

    /// The value that it has just given has been taken.
    pub(super) fn finish(&mut self, screen: &Description) {
        if matches!(self.mode(screen), Mode::Editing | Mode::AwaitingKey) {
            (self.editor, self.awaits_key, self.is_in_list) = (None, false, false);
        }
    }

    /// A click may just have moved the keys from the cards to the list, so the mode is asked again.
    fn choose(&mut self, input: &Input, screen: &Description, context: &Context) -> Reply {
        match self.mode(screen) {
            Mode::Cards(cards) => self.choose_card(input, cards, screen),
            Mode::List(items) => self.choose_item(input, items, screen, context),
            _ if screen.kind == Kind::Reading => self.reader.handle(input, screen),
            _ => Reply::Ignored,
        }
    }
}

fn is_typed(item: &Item) -> bool {
    matches!(item.control, Control::Text { .. })
}

fn act(action: Action) -> Reply {
    Reply::Act(action, String::new())
}
