//! On a large window, the score or the standings, and the chat, have a column of their own.

use arcade_protocol::Contest;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::text::Line;

use super::chat_log::draw_log;
use super::large_score;
use super::tables::brief_table;
use crate::context::Context;
use crate::play::Play;
use crate::ui::paint::Page;
use crate::ui::widgets::take_rows;
use crate::words::say;

const WIDTH: u16 = 34;
/// From which a field is drawn at twice its smallest size.
const SPRITE_COLUMNS: u16 = 160;
const SMALLEST_AREA: Size = Size::new(150, 30);

/// Takes it from the right of `area`, if there is room and anybody to talk to.
pub(super) fn take_panel(area: &mut Rect, context: &Context) -> Option<Rect> {
    (!context.is_offline()).then(|| take_column(area)).flatten()
}

/// Beside a match it has the score, so it is taken for anybody, unless the field would be the poorer for it.
pub(super) fn take_spare_panel(area: &mut Rect) -> Option<Rect> {
    (area.width >= WIDTH + SPRITE_COLUMNS.min(4 * area.height)).then(|| take_column(area)).flatten()
}

fn take_column(area: &mut Rect) -> Option<Rect> {
    (area.width >= SMALLEST_AREA.width && area.height >= SMALLEST_AREA.height).then(|| {
        area.width -= WIDTH;
        Rect { x: area.right(), width: WIDTH, ..*area }
    })
}

/// A screen that is all about the standings leaves them out here.
pub(super) fn draw_panel(panel: Rect, has_standings: bool, page: &mut Page<'_>, context: &Context) {
    let mut rest = draw_ground(panel, page);
    if let Some(party) = context.party().filter(|_| has_standings) {
        rest = page.lines(rest, brief_table(party, page.look).lines(rest.height / 2, page.look));
        take_rows(&mut rest, 1);
    }
    draw_chat(rest, page, context);
}

pub(super) fn draw_match_panel(
    panel: Rect,
    play: &Play,
    contest: Contest,
    page: &mut Page<'_>,
    context: &Context,
) {
    let rest = large_score::draw_down(draw_ground(panel, page), play, contest, page);
    if !context.is_offline() {
        draw_chat(rest, page, context);
    }
}

/// Gives the room inside it.
fn draw_ground(panel: Rect, page: &mut Page<'_>) -> Rect {
    page.bar(panel);
    panel.inner(Margin::new(2, 1))
}

fn draw_chat(mut area: Rect, page: &mut Page<'_>, context: &Context) {
    let look = page.look;
    page.line(take_rows(&mut area, 1), Line::styled(say!(look.words, "chat-title"), look.theme.good.bold()));
    context.session.iter().for_each(|session| draw_log(&session.chat, context.now, area, page));
}
