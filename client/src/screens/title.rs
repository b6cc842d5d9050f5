//! The first screen.

use std::time::Duration;

use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;

use super::demo::Demo;
use super::dialog::Prompt;
use super::setup::{Purpose, setup};
use super::{Screen, Step, hints, quit, replays, settings, take_rows};
use crate::address::Address;
use crate::app::{Core, Place};
use crate::keys::{Input, Key};
use crate::paint::{Hint, Page};
use crate::session::Wish;
use crate::widgets::{Choice, Item, Menu, banner};
use crate::words::say;

const DEMO_AFTER: Duration = Duration::from_secs(15);
const MENU_WIDTH: u16 = 22;

#[derive(Default)]
pub(super) struct Title {
    menu: Menu<Action>,
    /// `None` just after a key, and before the time is known.
    idle_since: Option<Duration>,
    demo: Option<Demo>,
}

#[derive(Clone, Copy, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Action {
    Play,
    Host,
    Join,
    Scores,
    Replays,
    Settings,
    Quit,
}

impl Screen for Title {
    fn handle(&mut self, input: &Input, core: &mut Core) -> Step {
        (self.idle_since, self.demo) = (None, None);
        let action = match (self.menu.handle(input, &items(core)), input) {
            (Some(Choice::Picked(action)), _) => action,
            (Some(_), _) => return Step::Stay,
            (None, Input::Key(Key::Esc)) => Action::Quit,
            (None, _) => return Step::Ignored,
        };
        match action {
            Action::Play => Step::Open(setup(Purpose::Offline, core)),
            Action::Host => Step::Open(setup(Purpose::Host, core)),
            Action::Join => Step::Open(Box::new(
                Prompt::new(say!(core.words(), "ask-address"), join).offering(&core.typed_address),
            )),
            Action::Scores => {
                core.visit(Place::Offline, Wish::Scores, 0);
                Step::Stay
            }
            Action::Replays => Step::Open(replays(core)),
            Action::Settings => Step::Open(settings(core)),
            Action::Quit => quit(core),
        }
    }

    fn draw(&mut self, area: Rect, page: &mut Page<'_>, core: &mut Core) {
        let items = items(core);
        let rows = items.len() as u16;
        if let Some(demo) = &mut self.demo {
            demo.draw(Rect { height: area.height - 1, ..area }, page);
            let inside = page.panel(area, MENU_WIDTH, rows, "arcade");
            return self.menu.draw(&items, inside, page);
        }
        let logo_rows = (area.height / 3 + 1).min(13);
        let mut rest = area.centered_vertically(Constraint::Length(logo_rows + rows + 5));
        banner(take_rows(&mut rest, logo_rows), "ARCADE", None, page);
        take_rows(&mut rest, 1);
        let tagline = Line::styled(say!(core.words(), "title-tagline"), page.look.theme.muted.plain());
        page.line(take_rows(&mut rest, 2), tagline.centered());
        let inside = page.panel(rest, MENU_WIDTH, rows, "");
        self.menu.draw(&items, inside, page);
    }

    fn hints(&self, core: &Core) -> Vec<Hint> {
        hints(core, [("↑↓", "choose"), ("Enter", "open"), (&core.quit_key().to_string(), "quit")])
    }

    fn about(&self, core: &Core) -> String {
        self.menu.about(&items(core))
    }

    fn advance(&mut self, core: &mut Core) {
        let is_idle = core.now >= *self.idle_since.get_or_insert(core.now) + DEMO_AFTER;
        let demo = self.demo.take().or_else(|| is_idle.then(|| Demo::new(core.now, 0)).flatten());
        self.demo = demo.and_then(|demo| demo.advance(core.now));
    }

    fn deadline(&self) -> Option<Duration> {
        self.demo.as_ref().map(|demo| demo.next_frame).or(self.idle_since.map(|since| since + DEMO_AFTER))
    }
}

fn items(core: &Core) -> Vec<Item<Action>> {
    let item = |&action: &Action| {
        let id = format!("title-{}", <&str>::from(action));
        Item::new(action, say!(core.words(), id), say!(core.words(), format!("{id}-about")))
    };
    <Action as strum::VariantArray>::VARIANTS.iter().map(item).collect()
}

fn join(typed: &str, core: &mut Core) -> Result<(), String> {
    let address: Address = typed.parse().map_err(|_| say!(core.words(), "bad-address"))?;
    let wish = address.code().map_or(Wish::Lobby, Wish::Room);
    core.typed_address = typed.to_owned();
    core.visit(Place::Remote(address), wish, 1);
    Ok(())
}
