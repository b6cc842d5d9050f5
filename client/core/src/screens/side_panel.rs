//! On a large window, the standings and the chat have a column of their own.

use ratatui::layout::{Margin, Rect, Size};
use ratatui::text::Line;

use super::chat_log::draw_log;
use super::tables::brief_table;
use crate::context::Context;
use crate::ui::paint::Page;
use crate::ui::widgets::take_rows;
use crate::words::say;

const WIDTH: u16 = 34;
/// From which games have their large sprites.
const SPRITE_COLUMNS: u16 = 160;
const SMALLEST_AREA: Size = Size::new(150, 30);

/// Takes it from the right of `area`, if there is room and anybody to talk to.
pub(super) fn take_panel(area: &mut Rect, context: &Context) -> Option<Rect> {
    (area.width >= SMALLEST_AREA.width && area.height >= SMALLEST_AREA.height && !context.is_offline()).then(
        || {
            area.width -= WIDTH;
            Rect { x: area.right(), width: WIDTH, ..*area }
        },
    )
}

/// The same, unless a field would be the poorer for it.
pub(super) fn take_spare_panel(area: &mut Rect, context: &Context) -> Option<Rect> {
    (area.width >= WIDTH + SPRITE_COLUMNS.min(4 * area.height)).then(|| take_panel(area, context)).flatten()
}

/// A screen that is all about the standings leaves them out here.
pub(super) fn draw_panel(panel: Rect, has_standings: bool, page: &mut Page<'_>, context: &Context) {
    let (Some(session), look) = (&context.session, page.look) else { return };
    page.bar(panel);
    let mut rest = panel.inner(Margin::new(2, 1));
    if let Some(party) = session.party().filter(|_| has_standings) {
        rest = page.lines(rest, brief_table(party, look).lines(rest.height / 2, look));
        take_rows(&mut rest, 1);
    }
    page.line(take_rows(&mut rest, 1), Line::styled(say!(look.words, "chat-title"), look.theme.good.bold()));
    draw_log(&session.chat, context.now, rest, page);
}
