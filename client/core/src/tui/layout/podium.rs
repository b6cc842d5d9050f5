//! A cup's first three, on their steps.

use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::widgets::Widget;
use ratatui_widgets::paragraph::Paragraph;

use crate::description::Place;
use crate::tui::table::name_line;
use crate::ui::paint::Page;
use crate::ui::widgets::take_rows;

const STEP_COLUMNS: u16 = 19;

/// The first in the middle. Those who share a place stand equally high.
pub(super) fn draw(places: &[Place], area: Rect, page: &mut Page<'_>) {
    let steps = Layout::horizontal([Constraint::Length(STEP_COLUMNS); 3]).flex(Flex::Center).spacing(1);
    let ([second, first, third], look) = (steps.areas(area), page.look);
    for (Place { place, name, is_own }, mut step) in places.iter().zip([first, second, third]) {
        let level = (*place).clamp(1, 3) as u16 - 1;
        take_rows(&mut step, level * (area.height / 3));
        page.line(take_rows(&mut step, 1), name_line(name, *is_own, *place == 1, look).centered());
        let color = [look.theme.accent, look.theme.muted, look.theme.timber][usize::from(level)];
        let block = Paragraph::new(place.to_string()).centered().style(color.bold().reversed());
        page.render(step, |area, buffer| block.render(area, buffer));
    }
}
