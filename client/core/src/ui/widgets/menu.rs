//! A list to choose from, by keys or by mouse. Its owner builds the items afresh each time.

use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Editor, pad};
use crate::events::{Gesture, Key};
use crate::input::Input;
use crate::ui::paint::Page;

const MAX_TYPED_CHARS: usize = 1024;

#[derive(Clone)]
pub(crate) struct Item<A> {
    pub(crate) action: A,
    label: String,
    value: Option<String>,
    /// Shown while the item has the focus.
    about: String,
    has_steps: bool,
    /// Shown in the margin beside the first of the items that share it.
    group: String,
}

impl<A> Item<A> {
    pub(crate) fn new(action: A, label: String, about: String) -> Self {
        Self { action, label, value: None, about, has_steps: false, group: String::new() }
    }

    pub(crate) fn showing(self, value: String) -> Self {
        Self { value: Some(value), ..self }
    }

    pub(crate) fn under(self, group: String) -> Self {
        Self { group, ..self }
    }

    /// Left and Right change the value.
    pub(crate) fn stepping(self, value: String) -> Self {
        Self { has_steps: true, ..self.showing(value) }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Choice<A> {
    /// The menu has dealt with the input itself.
    Nothing,
    Picked(A),
    Stepped(A, i32),
    /// The text from `Menu::edit`. Typing goes on until `Menu::stop_editing`, so a refusal loses nothing.
    Typed(A, String),
}

pub(crate) struct Menu<A> {
    /// The focus follows its item when the list changes. If the item goes, so does the focus, to the top:
    /// a key meant for one person or room must not land on the next.
    focused: Option<A>,
    editor: Option<Editor>,
    /// The list as it was last arranged, and the first of its items that is in sight.
    shown: Vec<Item<A>>,
    top: usize,
    area: Rect,
    group_columns: usize,
    label_columns: usize,
}

impl<A> Default for Menu<A> {
    fn default() -> Self {
        Self {
            focused: None,
            editor: None,
            shown: Vec::new(),
            top: 0,
            area: Rect::ZERO,
            group_columns: 0,
            label_columns: 0,
        }
    }
}

impl<A: Clone + PartialEq> Menu<A> {
    pub(crate) fn focused<'a>(&self, items: &'a [Item<A>]) -> Option<&'a Item<A>> {
        items.get(self.position(items))
    }

    pub(crate) fn focus(&mut self, action: A) {
        self.focused = Some(action);
    }

    pub(crate) fn about(&self, items: &[Item<A>]) -> String {
        self.focused(items).map(|item| item.about.clone()).unwrap_or_default()
    }

    pub(crate) fn edit(&mut self, text: &str) {
        self.editor = Some(Editor::new(text, MAX_TYPED_CHARS));
    }

    pub(crate) fn stop_editing(&mut self) {
        self.editor = None;
    }

    pub(crate) fn is_at(&self, position: Position) -> bool {
        self.area.contains(position)
    }

    pub(crate) fn is_editing(&self) -> bool {
        self.editor.is_some()
    }

    /// `None` if the input is not for a menu.
    pub(crate) fn handle(&mut self, input: &Input, items: &[Item<A>]) -> Option<Choice<A>> {
        let (index, last) = (self.position(items), items.len().checked_sub(1)?);
        let (item, page) = (&items[index], usize::from(self.area.height));
        if let Some(editor) = &mut self.editor {
            match input {
                Input::Key(Key::Enter) => return Some(Choice::Typed(item.action.clone(), editor.text())),
                Input::Key(Key::Esc) => self.editor = None,
                Input::Key(Key::F(_)) => return None,
                // No name or path is as long as the limit, so there is nothing to explain.
                _ => editor.handle(input).unwrap_or_default(),
            }
            return Some(Choice::Nothing);
        }
        let target = match input {
            Input::Key(Key::Enter | Key::Char(' ')) => return Some(Choice::Picked(item.action.clone())),
            Input::Key(Key::Left) if item.has_steps => return Some(Choice::Stepped(item.action.clone(), -1)),
            Input::Key(Key::Right) if item.has_steps => return Some(Choice::Stepped(item.action.clone(), 1)),
            Input::Mouse(Gesture::Click, position) => return self.click(*position, items),
            Input::Key(Key::Up | Key::BackTab) => index.checked_sub(1).unwrap_or(last),
            Input::Key(Key::Down | Key::Tab) => (index + 1) % items.len(),
            Input::Mouse(Gesture::ScrollUp, _) => index.saturating_sub(1),
            Input::Mouse(Gesture::ScrollDown, _) => index + 1,
            Input::Key(Key::PageUp) => index.saturating_sub(page),
            Input::Key(Key::PageDown) => index + page,
            Input::Key(Key::Home) => 0,
            Input::Key(Key::End) => last,
            _ => return None,
        };
        self.move_to(target.min(last), items);
        Some(Choice::Nothing)
    }

    /// Scrolls as little as will keep the focus in sight.
    pub(crate) fn arrange(&mut self, items: Vec<Item<A>>, area: Rect) {
        let (focus, rows) = (self.position(&items), usize::from(area.height).max(1));
        self.top =
            self.top.clamp((focus + 1).saturating_sub(rows), focus).min(items.len().saturating_sub(rows));
        self.group_columns = items
            .iter()
            .filter(|item| !item.group.is_empty())
            .map(|item| item.group.width() + 2)
            .max()
            .unwrap_or(0);
        let with_values = items.iter().filter(|item| item.value.is_some());
        self.label_columns = with_values.map(|item| item.label.width() + 2).max().unwrap_or(0);
        (self.shown, self.area) = (items, area);
    }

    pub(crate) fn draw(&self, page: &mut Page<'_>) {
        self.draw_as(true, page);
    }

    /// For a screen with two, of which only the one that `has_keys` shows its focus.
    pub(crate) fn draw_as(&self, has_keys: bool, page: &mut Page<'_>) {
        let (theme, items, top) = (page.look.theme, &self.shown, self.top);
        let (focus, rows) = (self.position(items), usize::from(self.area.height));
        for ((index, item), row) in items.iter().enumerate().skip(top).zip(self.area.rows()) {
            let is_focused = index == focus && has_keys;
            let more =
                [(index == top && top > 0, "↑ "), (index + 1 == top + rows && index + 1 < items.len(), "↓ ")];
            let mark = if is_focused {
                "▸ "
            } else {
                more.iter().find(|(is, _)| *is).map_or("  ", |(_, arrow)| arrow)
            };
            let style = if is_focused { theme.accent.bold() } else { theme.text.plain() };
            let opens_group = index == top || items[index - 1].group != item.group;
            let mut line = Line::from_iter([
                Span::styled(
                    pad(if opens_group { &item.group } else { "" }, self.group_columns),
                    theme.good.bold(),
                ),
                Span::styled(mark, theme.accent.plain()),
                Span::styled(pad(&item.label, self.label_columns), style),
            ]);
            let editor = self.editor.as_ref().filter(|_| is_focused);
            if let Some(value) = item.value.as_ref().filter(|_| editor.is_none()) {
                let text = if item.has_steps && is_focused {
                    format!("‹ {value} ›")
                } else {
                    format!("  {value}")
                };
                line += Span::styled(text, if is_focused { style } else { theme.muted.plain() });
            }
            page.line(row, line);
            if let Some(editor) = editor {
                editor.draw(Rect { x: self.value_column() + 2, ..row }.intersection(row), page);
            }
        }
    }

    fn click(&mut self, position: Position, items: &[Item<A>]) -> Option<Choice<A>> {
        let (area, top, values) = (self.area, self.top, self.value_column());
        let index = area.contains(position).then(|| top + usize::from(position.y - area.y))?;
        let item = items.get(index)?;
        let was_focused = index == self.position(items);
        self.move_to(index, items);
        Some(match position.x.checked_sub(values) {
            _ if !item.has_steps => Choice::Picked(item.action.clone()),
            None if !was_focused => Choice::Nothing,
            Some(0 | 1) => Choice::Stepped(item.action.clone(), -1),
            _ => Choice::Stepped(item.action.clone(), 1),
        })
    }

    fn value_column(&self) -> u16 {
        self.area.x + 2 + (self.group_columns + self.label_columns) as u16
    }

    fn move_to(&mut self, index: usize, items: &[Item<A>]) {
        self.focused = items.get(index).map(|item| item.action.clone());
    }

    fn position(&self, items: &[Item<A>]) -> usize {
        items.iter().position(|item| Some(&item.action) == self.focused.as_ref()).unwrap_or(0)
    }
}

/// The entry `by` places on from `current`, going round.
pub(crate) fn cycle<'a>(choices: &[&'a str], current: &str, by: i32) -> &'a str {
    let from =
        choices.iter().position(|choice| *choice == current).map_or(by.min(0) - by, |index| index as i32);
    choices.get((from + by).rem_euclid(choices.len().max(1) as i32) as usize).copied().unwrap_or_default()
}
