//! One described screen with a terminal's keys and layout, for tests of whatever describes it.

use ratatui::layout::Rect;

pub(crate) use super::input::Input;
use super::layout::Layout;
use super::pane::{Pane, Reply};
use crate::app::App;
use crate::context::Launch;
use crate::description::{Action, Description};
use crate::ui::paint::Page;

pub(crate) struct Stand {
    /// Only for the user's keys and words.
    app: App,
    screen: Description,
    pane: Pane,
}

impl Stand {
    pub(crate) fn new() -> Self {
        let app = App::new(Launch::new(|_| String::new(), || 0));
        Self { app, screen: Description::default(), pane: Pane::default() }
    }

    /// It keeps its pane for as long as it is the same screen.
    pub(crate) fn put(&mut self, screen: Description) {
        if !self.pane.is_for(&screen) {
            self.pane = Pane::new(&screen);
        }
        self.screen = screen;
    }

    pub(crate) fn draw(&mut self, area: Rect, page: &mut Page<'_>) {
        let Self { app, screen, pane } = self;
        Layout { screen, pane, page, app, chat_scrolled: 0, help: &[], demo: None, scoreline: None }
            .draw(area);
    }

    /// For a field, which the test draws itself.
    pub(crate) fn set_buttons(&mut self, buttons: Vec<(Rect, Action)>) {
        self.pane.buttons = buttons;
    }

    /// The action that `input` takes, with its value.
    pub(crate) fn handle(&mut self, input: &Input) -> Option<(Action, String)> {
        match self.pane.handle(input, &self.screen, &self.app.context) {
            Reply::Act(action, text) => Some((action, text)),
            _ => None,
        }
    }
}
