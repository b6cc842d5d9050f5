//! On a large window, the score or the standings, and the chat, have a column of their own.

use ratatui::layout::{Margin, Rect, Size};

use crate::ui::paint::Page;

const WIDTH: u16 = 34;
/// From which a field is drawn at twice its smallest size.
const SPRITE_COLUMNS: u16 = 160;
const SMALLEST_AREA: Size = Size::new(150, 30);

/// Beside a match it has the score, so it is taken for anybody, unless the field would be the poorer for it.
pub(super) fn take_spare_panel(area: &mut Rect) -> Option<Rect> {
    (area.width >= WIDTH + SPRITE_COLUMNS.min(4 * area.height)).then(|| take_column(area)).flatten()
}

/// From the right of `area`, if there is room.
pub(super) fn take_column(area: &mut Rect) -> Option<Rect> {
    (area.width >= SMALLEST_AREA.width && area.height >= SMALLEST_AREA.height).then(|| {
        area.width -= WIDTH;
        Rect { x: area.right(), width: WIDTH, ..*area }
    })
}

/// Gives the room inside it.
pub(super) fn draw_ground(panel: Rect, page: &mut Page<'_>) -> Rect {
    page.bar(panel);
    panel.inner(Margin::new(2, 1))
}
