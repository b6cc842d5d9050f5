//! Those who have been in at the host's door, and need no invite any more.

use arcade_protocol::{ClientMessage, Name};
use ratatui::layout::Rect;

use super::hints::hints;
use super::screen::{Cover, Screen, Step};
use crate::context::Context;
use crate::input::Input;
use crate::ui::paint::{Hint, Page, panel_inside};
use crate::ui::widgets::{Choice, Item, Menu};
use crate::words::say;

const WIDTH: u16 = 44;
const MAX_ROWS: usize = 14;

pub(super) fn guests(context: &Context) -> Box<dyn Screen> {
    let names = context.door().map(|door| door.guests.clone()).unwrap_or_default();
    Box::new(Guests { names, menu: Menu::default() })
}

struct Guests {
    /// As they were when it opened, so that a newcomer moves nobody under the cursor.
    names: Vec<Name>,
    menu: Menu<usize>,
}

impl Guests {
    fn items(&self, context: &Context) -> Vec<Item<usize>> {
        let words = context.words();
        let item = |(row, name): (usize, &Name)| {
            Item::new(
                row,
                say!(words, "guests-forget", name = name.as_str()),
                say!(words, "guests-forget-about"),
            )
        };
        self.names.iter().enumerate().map(item).collect()
    }

    fn rows(&self) -> u16 {
        self.names.len().min(MAX_ROWS) as u16
    }
}

impl Screen for Guests {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        match self.menu.handle(input, &self.items(context)) {
            Some(Choice::Picked(row)) if let Some(name) = self.names.get(row) => {
                context.send(&ClientMessage::Forget { name: name.to_string() });
                context.tell(say!(context.words(), "guests-forgotten", name = name.as_str()));
                Step::Close
            }
            Some(_) => Step::Stay,
            None => Step::Ignored,
        }
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        self.menu.arrange(self.items(context), panel_inside(area, WIDTH, self.rows()));
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        page.panel(area, WIDTH, self.rows(), &say!(context.words(), "hosting-guests"));
        self.menu.draw(page);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        hints(context, [("↑↓", "choose"), ("Enter", "confirm"), ("Esc", "back")])
    }

    fn about(&self, context: &Context) -> String {
        self.menu.about(&self.items(context))
    }

    fn cover(&self) -> Cover {
        Cover::Panel
    }
}
