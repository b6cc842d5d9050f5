//! A match at one moment, with the view that draws it: live, from a replay, or as bots play it.

use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};

use super::any_view::{AnyView, Showing};
use crate::description::{Action, Panel};
use crate::picture::Point;
use crate::ui::paint::{Look, Page, Painting};
use crate::ui::widgets::panel;

/// A view that pans and zooms is told that a canvas has this many dots on its shorter side.
const CANVAS_DOTS: f32 = 128.0;

pub(crate) struct Footage<'a> {
    pub(crate) view: &'a mut dyn AnyView,
    pub(crate) showing: Showing<'a>,
}

impl Footage<'_> {
    /// In cells, with any panel that there is room for. Gives the places that can be clicked.
    pub(crate) fn draw(self, area: Rect, page: &mut Page<'_>) -> Vec<(Rect, Action)> {
        let (Self { view, showing }, look) = (self, page.look);
        let [field, side] = match view.tool_keys() {
            [_, ..] if area.width >= 2 * panel::WIDTH => {
                let widths =
                    [Constraint::Max(area.height.saturating_mul(5) / 2), Constraint::Length(panel::WIDTH)];
                Layout::horizontal(widths).spacing(2).flex(Flex::Center).areas(area.inner(Margin::new(1, 0)))
            }
            _ => [area, Rect::ZERO],
        };
        view.arrange(&showing, field, false, look);
        if let Some(picture) = view.picture(&showing, look) {
            view.present(&showing, picture, field, page);
        }
        let facts = (!side.is_empty()).then(|| view.panel(&showing, look)).flatten();
        facts.map(|facts| panel::draw(&facts, view.tool_keys(), side, page)).unwrap_or_default()
    }

    /// In so many pixels.
    pub(crate) fn paint(self, room: Point, look: &Look) -> Option<(Painting, Option<Panel>)> {
        let (Self { view, showing }, dots) = (self, room * (CANVAS_DOTS / room.x.min(room.y)));
        view.arrange(&showing, Rect::new(0, 0, dots.x as u16, dots.y as u16 / 2), room.y > room.x, look);
        let mut picture = view.picture(&showing, look)?;
        picture.jolt *= i8::from(look.shakes);
        Some((Painting::new(&picture, room, &look.palette), view.panel(&showing, look)))
    }
}
