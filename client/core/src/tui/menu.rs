//! Items in a ratatui list, chosen by keys or by mouse.

use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::StatefulWidget;
use ratatui_widgets::list::{List, ListState};
use unicode_width::UnicodeWidthStr;

use super::editor::Editor;
use super::input::Input;
use crate::description::{Action, Item, Passage, Tone};
use crate::events::{Gesture, Key};
use crate::ui::paint::{Look, Page, clip};
use crate::ui::widgets::{extent, listing, pad, wrapped};
use crate::words::say;

#[derive(Default)]
pub(super) struct Menu {
    /// It follows its item when the list changes. If the item goes, so does the focus, to the top: a key meant for
    /// one person or room must not land on the next.
    pub(super) focus: Option<Action>,
    state: ListState,
    /// Where it was last drawn, and where its values began.
    pub(super) area: Rect,
    value_column: u16,
}

pub(super) enum Choice {
    Moved,
    Picked,
    Stepped(i32),
}

/// How the item with the focus is to be drawn.
#[derive(Clone, Copy)]
pub(super) enum Focus<'a> {
    /// The keys are elsewhere.
    Hidden,
    Shown,
    /// The first letter typed will replace its value.
    Selected,
    Editing(&'a Editor),
    AwaitingKey,
}

/// With the gap after each.
struct Widths {
    group: usize,
    label: usize,
    details: Vec<usize>,
}

impl Menu {
    pub(super) fn focused<'a>(&self, items: &'a [Item]) -> Option<&'a Item> {
        items.get(self.position(items))
    }

    /// How many items were above those in sight.
    pub(super) fn scrolled(&self) -> usize {
        self.state.offset()
    }

    /// `None` if the input is not for a menu. The choice is about the item that then has the focus.
    pub(super) fn handle(&mut self, input: &Input, items: &[Item]) -> Option<Choice> {
        let (index, last) = (self.position(items), items.len().checked_sub(1)?);
        let (has_steps, page) = (items[index].stepped(1).is_some(), usize::from(self.area.height));
        let target = match input {
            Input::Key(Key::Enter | Key::Char(' ')) => return Some(Choice::Picked),
            Input::Key(Key::Left) if has_steps => return Some(Choice::Stepped(-1)),
            Input::Key(Key::Right) if has_steps => return Some(Choice::Stepped(1)),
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
        self.focus = Some(items[target.min(last)].action);
        Some(Choice::Moved)
    }

    pub(super) fn draw(&mut self, items: &[Item], focus: Focus<'_>, area: Rect, page: &mut Page<'_>) {
        let (look, place, rows) = (page.look, self.position(items), usize::from(area.height).max(1));
        let widths = Widths::of(items);
        (self.area, self.value_column) = (area, area.x + extent(widths.group + 2 + widths.label));
        // It is settled here, as the first item in sight repeats its group and says that there is more.
        let top = self
            .state
            .offset()
            .clamp((place + 1).saturating_sub(rows), place)
            .min(items.len().saturating_sub(rows));
        let text = |(index, item): (usize, &Item)| {
            let is_focused = index == place && !matches!(focus, Focus::Hidden);
            let mark = match index {
                _ if is_focused => "▸ ",
                _ if index == top && top > 0 => "↑ ",
                _ if index + 1 == top + rows && index + 1 < items.len() => "↓ ",
                _ => "  ",
            };
            let opens_group = index <= top || items[index - 1].group != item.group;
            let mut line = Line::from_iter([
                Span::styled(
                    pad(if opens_group { &item.group } else { "" }, widths.group),
                    look.theme.good.bold(),
                ),
                Span::styled(mark, look.theme.accent.plain()),
            ]);
            let room = usize::from(area.width).saturating_sub(line.width());
            line.extend(widths.line(item, if is_focused { focus } else { Focus::Hidden }, room, look));
            // Only the one that would be copied stands out.
            let toned = |passage: &Passage| match passage.tone {
                Tone::Good if !is_focused => Tone::Plain.passage(passage.text.clone()),
                _ => passage.clone(),
            };
            let passages =
                item.passages.iter().flat_map(|passage| wrapped(&toned(passage), area.width, look));
            let gap = (!item.passages.is_empty()).then(Line::default);
            Text::from_iter([clip(line, area.width)].into_iter().chain(passages).chain(gap))
        };
        self.state = ListState::default().with_offset(top).with_selected(Some(place));
        let list = List::new(items.iter().enumerate().map(text));
        page.render(area, |area, buffer| list.render(area, buffer, &mut self.state));
        if let Focus::Editing(editor) = focus {
            let row = Rect { x: self.value_column + 2, y: area.y + (place - top) as u16, height: 1, ..area };
            editor.draw(row.intersection(area), page);
        }
    }

    /// The columns that it needs.
    pub(super) fn width(items: &[Item]) -> u16 {
        let widths = Widths::of(items);
        let rest = |item: &Item| {
            item.shown.as_ref().map_or(label(item).width(), |shown| widths.label + shown.width() + 4)
        };
        extent(widths.group + 2 + items.iter().map(rest).max().unwrap_or(0))
    }

    fn click(&mut self, position: Position, items: &[Item]) -> Option<Choice> {
        let index = self
            .area
            .contains(position)
            .then(|| self.state.offset() + usize::from(position.y - self.area.y))?;
        let (item, was_focused) = (items.get(index)?, index == self.position(items));
        self.focus = Some(item.action);
        Some(match position.x.checked_sub(self.value_column) {
            _ if item.stepped(1).is_none() => Choice::Picked,
            None if !was_focused => Choice::Moved,
            Some(0 | 1) => Choice::Stepped(-1),
            _ => Choice::Stepped(1),
        })
    }

    fn position(&self, items: &[Item]) -> usize {
        items
            .iter()
            .position(|item| self.focus.map_or(item.is_current, |focus| focus == item.action))
            .unwrap_or(0)
    }
}

impl Widths {
    fn of(items: &[Item]) -> Self {
        let has_more =
            |item: &&Item| item.shown.is_some() || !item.details.is_empty() || !item.names.is_empty();
        let count = items.iter().map(|item| item.details.len()).max().unwrap_or(0);
        let detail = |place: usize| widest(items.iter().filter_map(|item| item.details.get(place)));
        Self {
            group: widest(items.iter().map(|item| &item.group)),
            label: widest(items.iter().filter(has_more).map(label)),
            details: (0..count).map(detail).collect(),
        }
    }

    /// An item in at most `room` columns, if leaving out names can do it.
    fn line(&self, item: &Item, focus: Focus<'_>, room: usize, look: &Look) -> Line<'static> {
        let theme = look.theme;
        let style = if let Focus::Hidden = focus { theme.text.plain() } else { theme.accent.bold() };
        let value = match (focus, &item.shown) {
            (Focus::Editing(_), _) | (_, None) => None,
            (Focus::AwaitingKey, _) => Some(Span::raw(say!(look.words, "keys-press"))),
            (Focus::Selected, Some(shown)) => {
                Some(Span::styled(pad(shown, 1), theme.text.plain().reversed().not_bold()))
            }
            (Focus::Shown, Some(shown)) => Some(Span::raw(shown.clone())),
            (Focus::Hidden, Some(shown)) => Some(Span::styled(shown.clone(), theme.muted.plain())),
        };
        let has_arrows = !matches!(focus, Focus::Hidden) && item.stepped(1).is_some();
        let [before, after] = if has_arrows { ["‹ ", " ›"] } else { ["  ", ""] }.map(Span::raw);
        let value = value.map_or_else(Line::default, |value| Line::from_iter([before, value, after]));
        let details = item.details.iter().zip(&self.details).map(|(detail, &width)| pad(detail, width));
        let mut start = pad(&label(item), self.label) + &String::from_iter(details);
        start += &listing(&item.names, item.names.len(), room.saturating_sub(start.width() + value.width()));
        if value.spans.is_empty() {
            start.truncate(start.trim_end().len());
        }
        let spans = [Span::raw(start)].into_iter().chain(value);
        spans.map(|span| Span { style: style.patch(span.style), ..span }).collect()
    }
}

/// With a gap after it, unless all are empty.
fn widest(texts: impl Iterator<Item = impl AsRef<str>>) -> usize {
    texts.map(|text| text.as_ref().width()).max().filter(|&width| width > 0).map_or(0, |width| width + 2)
}

fn label(item: &Item) -> String {
    if item.tag.is_empty() { item.label.clone() } else { format!("{}  {}", item.tag, item.label) }
}
