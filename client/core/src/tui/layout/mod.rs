//! Where a description's blocks go, by its kind.

mod big_screen;
mod dialog;
mod field;
mod lines;
mod page;
mod picker;
mod podium;
mod reading;
mod roster;
mod stack;
mod stage;

use ratatui::layout::Rect;

use super::chat_log::draw_log;
use super::pane::Pane;
use crate::app::App;
use crate::description::{Description, Item, Kind};
use crate::input::Hint;
use crate::ui::paint::Page;
use crate::ui::widgets::{Scoreline, title_bar};

/// One screen that is being drawn.
pub(super) struct Layout<'a, 'p> {
    pub(super) screen: &'a Description,
    pub(super) pane: &'a mut Pane,
    pub(super) page: &'a mut Page<'p>,
    /// For its fields and the user's keys.
    pub(super) app: &'a mut App,
    pub(super) chat_scrolled: usize,
    pub(super) help: &'a [Hint],
    pub(super) demo: Option<&'static str>,
    /// `None` if a field is to have the whole window.
    pub(super) scoreline: Option<&'a Scoreline>,
}

impl Layout<'_, '_> {
    /// The last row of `area` may be drawn over by a message.
    pub(super) fn draw(&mut self, area: Rect) {
        self.pane.buttons.clear();
        match self.screen.kind {
            Kind::Title => self.title(area),
            Kind::Page if self.screen.cards().is_some() => self.picker(area),
            Kind::Page => self.page(area),
            Kind::Reading => self.reading(area),
            Kind::Stage => self.stage(area),
            Kind::Field => self.field(area),
            Kind::Dialog => self.dialog(area),
            Kind::Line => self.line(area),
        }
    }

    /// Returns the rest of `area`.
    fn title_bar(&mut self, area: Rect) -> Rect {
        let Description { title, status, .. } = self.screen;
        if title.is_empty() { area } else { title_bar(area, title, status, self.page) }
    }

    fn list(&mut self, items: &[Item], area: Rect) {
        self.pane.draw_items(items, self.screen, area, self.page);
    }

    fn chat(&mut self, area: Rect) {
        if let Some(chat) = self.screen.chat() {
            draw_log(chat, self.chat_scrolled, self.app.context.now, area, self.page);
        }
    }

    fn preview(&mut self, game: &str, area: Rect) {
        self.app.footage(Some(game)).into_iter().for_each(|footage| _ = footage.draw(area, self.page));
    }
}
