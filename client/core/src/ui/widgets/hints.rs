//! Keys and what they do, on one line.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::input::Hint;
use crate::ui::paint::Theme;

/// With the gap after it.
pub(crate) fn hint_width(hint: &Hint) -> usize {
    hint.key.width() + hint.label.width() + 3
}

pub(crate) fn hint_row(hints: &[Hint], width: u16, theme: &Theme) -> Line<'static> {
    let mut line = hint_line(fitting(hints, width), theme);
    line.spans.first_mut().into_iter().for_each(|first| first.content.to_mut().insert(0, ' '));
    line
}

/// As many as fit, in order. The last is always shown, as it leads to the rest.
fn fitting(hints: &[Hint], width: u16) -> impl Iterator<Item = &Hint> {
    let mut room = usize::from(width + 1).saturating_sub(hints.last().map_or(0, hint_width));
    let mut fits =
        move |hint: &Hint| room.checked_sub(hint_width(hint)).inspect(|left| room = *left).is_some();
    let shown = hints.iter().enumerate().filter(move |(index, hint)| index + 1 == hints.len() || fits(hint));
    shown.map(|(_, hint)| hint)
}

pub(crate) fn hint_line<'a>(hints: impl IntoIterator<Item = &'a Hint>, theme: &Theme) -> Line<'static> {
    let mut line = Line::default();
    for hint in hints {
        let gap = if line.spans.is_empty() { "" } else { "  " };
        line += Span::styled(format!("{gap}{}", hint.key), theme.accent.bold());
        line += Span::styled(format!(" {}", hint.label), theme.muted.plain());
    }
    line
}
