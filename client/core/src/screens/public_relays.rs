//! Asking before n0's public relays are used.

use arcade_protocol::relay::Relay;
use ratatui::layout::Rect;

use super::hints::hints;
use super::screen::{Cover, Screen, Step};
use crate::context::Context;
use crate::events::Key;
use crate::input::Input;
use crate::settings::{Consent, Setting};
use crate::ui::paint::{Hint, Page, panel_inside, wrap};
use crate::ui::widgets::{Choice, Item, Menu, take_rows};
use crate::words::say;

const WIDTH: u16 = 70;
/// Whether to use them now, what to remember, and the text.
const ANSWERS: [(Answer, &str); 4] = [
    ((true, None), "public-once"),
    ((true, Some(Consent::Always)), "public-always"),
    ((false, None), "public-not-now"),
    ((false, Some(Consent::Never)), "public-never"),
];

type Answer = (bool, Option<Consent>);

#[derive(Default)]
struct Question {
    menu: Menu<Answer>,
    text: String,
    rows: u16,
}

pub(super) fn use_public_relays(context: &mut Context) -> Step {
    if context.settings.internet != Consent::Always {
        return Step::Open(Box::<Question>::default());
    }
    context.change_doors(|doors| doors.relay = Some(Relay::Public));
    Step::Stay
}

impl Screen for Question {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let (is_yes, remembered) = match (self.menu.handle(input, &items(context)), input) {
            (Some(Choice::Picked(answer)), _) => answer,
            (Some(_), _) => return Step::Stay,
            (None, Input::Key(key)) if context.yes_keys().contains(key) => (true, None),
            (None, Input::Key(Key::Char('n'))) => (false, None),
            (None, _) => return Step::Ignored,
        };
        if let Some(consent) = remembered {
            context.settings.internet = consent;
            context.save_settings(&[Setting::Internet]);
        }
        if is_yes {
            context.change_doors(|doors| doors.relay = Some(Relay::Public));
        }
        Step::Close
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        self.text = say!(context.words(), "public-about");
        let text_rows = wrap(&self.text, WIDTH).len() as u16 + 1;
        self.rows = text_rows + ANSWERS.len() as u16;
        let mut inside = panel_inside(area, WIDTH, self.rows);
        take_rows(&mut inside, text_rows);
        self.menu.arrange(items(context), inside);
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        let inside = page.panel(area, WIDTH, self.rows, &say!(context.words(), "public-title"));
        page.paragraph(inside, &self.text, page.look.theme.text.plain());
        self.menu.draw(page);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        hints(context, [("↑↓", "choose"), ("Enter", "confirm"), ("Esc", "cancel")])
    }

    fn cover(&self) -> Cover {
        Cover::Panel
    }
}

fn items(context: &Context) -> Vec<Item<Answer>> {
    ANSWERS.iter().map(|&(answer, id)| Item::new(answer, say!(context.words(), id), String::new())).collect()
}
