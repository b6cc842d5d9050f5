//! The first screen.

use std::time::Duration;

use arcade_protocol::evening::USUAL_CUP_ROUNDS;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;
use strum::VariantArray;

use super::demo::Demo;
use super::hints::hints;
use super::join::join;
use super::leaving::quit;
use super::replays::replays;
use super::screen::{Screen, Step};
use super::settings::settings;
use super::setup::{Purpose, setup};
use crate::context::Context;
use crate::events::{Key, Place};
use crate::games;
use crate::input::Input;
use crate::session::Destination;
use crate::ui::paint::{Hint, Page, panel_inside};
use crate::ui::widgets::{Choice, Item, Menu, banner, take_rows};
use crate::words::say;

const DEMO_AFTER: Duration = Duration::from_secs(15);
const MENU_WIDTH: u16 = 22;
const MENU_ROWS: u16 = Action::VARIANTS.len() as u16;

#[derive(Default)]
pub(super) struct Title {
    menu: Menu<Action>,
    /// `None` just after a key, and before the time is known.
    idle_since: Option<Duration>,
    demo: Option<Demo>,
    demos_shown: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Action {
    Play,
    Host,
    Join,
    Cup,
    Scores,
    Replays,
    Settings,
    Quit,
}

impl Screen for Title {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        (self.idle_since, self.demo, self.demos_shown) = (None, None, 0);
        let action = match (self.menu.handle(input, &items(context)), input) {
            (Some(Choice::Picked(action)), _) => action,
            (Some(_), _) => return Step::Stay,
            (None, Input::Key(Key::Esc)) => Action::Quit,
            (None, Input::Paste(_)) => {
                let mut prompt = join("", context);
                prompt.handle(input, context);
                return Step::Open(prompt);
            }
            (None, _) => return Step::Ignored,
        };
        match action {
            Action::Play => Step::Open(setup(Purpose::Offline, context)),
            Action::Host => Step::Open(setup(Purpose::Host, context)),
            Action::Join => Step::Open(join(&context.typed_address, context)),
            Action::Cup => {
                context.host_cup(USUAL_CUP_ROUNDS, context.settings.players.0.max(1));
                Step::Stay
            }
            Action::Scores => {
                context.visit(Place::Offline, Destination::Scores, 0);
                Step::Stay
            }
            Action::Replays => Step::Open(replays(context)),
            Action::Settings => Step::Open(settings(context)),
            Action::Quit => quit(context),
        }
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let around = match &mut self.demo {
            Some(demo) => {
                demo.arrange(Rect { height: area.height - 1, ..area }, &context.look);
                area
            }
            None => places(area)[2],
        };
        self.menu.arrange(items(context), panel_inside(around, MENU_WIDTH, MENU_ROWS));
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        if let Some(demo) = &self.demo {
            demo.draw(Rect { height: area.height - 1, ..area }, page);
            page.panel(area, MENU_WIDTH, MENU_ROWS, "arcade");
        } else {
            let [logo, tagline, menu] = places(area);
            banner(logo, "ARCADE", None, page);
            page.line(
                tagline,
                Line::styled(say!(context.words(), "title-tagline"), page.look.theme.muted.plain())
                    .centered(),
            );
            page.panel(menu, MENU_WIDTH, MENU_ROWS, "");
        }
        self.menu.draw(page);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        hints(context, [("↑↓", "choose"), ("Enter", "open"), (&context.quit_key().to_string(), "quit")])
    }

    fn about(&self, context: &Context) -> String {
        self.menu.about(&items(context))
    }

    fn advance(&mut self, context: &mut Context) {
        let is_idle = context.now >= *self.idle_since.get_or_insert(context.now) + DEMO_AFTER;
        self.demo = self.demo.take().and_then(|demo| demo.advance(context.now)).or_else(|| {
            let game = &games::all()[self.demos_shown % games::all().len()];
            self.demos_shown += usize::from(is_idle);
            is_idle.then(|| Demo::new(game, 2, context.now)).flatten()
        });
    }

    fn deadline(&self) -> Option<Duration> {
        self.demo.as_ref().map(|demo| demo.next_frame).or(self.idle_since.map(|since| since + DEMO_AFTER))
    }
}

/// For the logo, the tagline and the menu.
fn places(area: Rect) -> [Rect; 3] {
    let logo_rows = (area.height / 3 + 1).min(13);
    let mut rest = area.centered_vertically(Constraint::Length(logo_rows + MENU_ROWS + 5));
    let logo = take_rows(&mut rest, logo_rows);
    take_rows(&mut rest, 1);
    [logo, take_rows(&mut rest, 2), rest]
}

fn items(context: &Context) -> Vec<Item<Action>> {
    let item = |&action: &Action| {
        let id = format!("title-{}", <&str>::from(action));
        Item::new(action, say!(context.words(), id), say!(context.words(), format!("{id}-about")))
    };
    Action::VARIANTS.iter().map(item).collect()
}
