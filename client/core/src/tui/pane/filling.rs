//! Typing in an entry, or in the blanks of a form.

use super::{MAX_VALUE_CHARS, Pane, Reply, act, is_typed};
use crate::description::{Action, Description, Item};
use crate::events::{Gesture, Key};
use crate::tui::editor::Editor;
use crate::tui::input::Input;
use crate::tui::menu::Choice;

impl Pane {
    /// The item that Enter would take: the one moved to, or the first while nothing is typed.
    pub(super) fn beside_entry(&self, screen: &Description) -> Option<usize> {
        let (items, is_blank) = (screen.list()?, self.editor.as_ref()?.text().is_empty());
        items.iter().position(|item| self.list.focus.map_or(is_blank, |focus| focus == item.action))
    }

    pub(super) fn type_entry(&mut self, input: &Input, screen: &Description) -> Reply {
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
    pub(super) fn fill_in(&mut self, input: &Input, blanks: &[Item]) -> Reply {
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
}
