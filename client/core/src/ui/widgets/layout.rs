//! Dividing a screen up.

use ratatui::layout::{Constraint, Margin, Rect};

/// A column in the middle of `area` that is comfortable to read, above the row for messages.
pub(crate) fn column(area: Rect, width: u16) -> Rect {
    let above = Rect { height: area.height.saturating_sub(1), ..area };
    above.inner(Margin::new(1, 0)).centered_horizontally(Constraint::Max(width))
}

/// Splits the first `rows` rows off `area`.
pub(crate) fn take_rows(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect { height: rows.min(area.height), ..*area };
    (area.y, area.height) = (taken.bottom(), area.height - taken.height);
    taken
}

/// A count of rows or columns. What a server sends may be of any size, so it is cut to more than any frame has, and
/// little enough to be added to others.
pub(crate) fn extent(count: usize) -> u16 {
    count.min(2000) as u16
}
