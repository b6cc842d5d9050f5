//! The host's menu: who can join, and how. Each change takes effect at once.

use ratatui::layout::Rect;

use super::anywhere::{close_to_anywhere, open_to_anywhere};
use super::dialog::Prompt;
use super::guests::guests;
use super::hints::hints;
use super::invite_list::invite_list;
use super::screen::{Cover, Screen, Step};
use crate::context::Context;
use crate::events::{Doors, MAX_PASSWORD_BYTES, Password};
use crate::input::Input;
use crate::ui::paint::{Hint, Page, panel_inside};
use crate::ui::widgets::{Choice, Item, Menu};
use crate::words::say;

const WIDTH: u16 = 60;

pub(super) fn hosting() -> Box<dyn Screen> {
    Box::new(Hosting { menu: Menu::default(), rows: 0 })
}

struct Hosting {
    menu: Menu<Row>,
    rows: u16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Anywhere,
    Announce,
    Ssh,
    Password,
    Guests,
    Invites,
}

impl Screen for Hosting {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let row = match self.menu.handle(input, &items(context)) {
            Some(Choice::Picked(row) | Choice::Stepped(row, _)) => row,
            Some(_) => return Step::Stay,
            None => return Step::Ignored,
        };
        match row {
            Row::Anywhere if context.doors().is_some_and(is_open_to_anywhere) => close_to_anywhere(context),
            Row::Anywhere => return open_to_anywhere(context),
            Row::Announce => context.change_doors(|doors| doors.is_announced ^= true),
            Row::Ssh => context.change_doors(|doors| doors.has_ssh ^= true),
            Row::Password => {
                let prompt = Prompt::new(say!(context.words(), "ask-new-password"), set_password);
                return Step::Open(Box::new(Prompt { editor: prompt.editor.secret(), ..prompt }));
            }
            Row::Guests => return Step::Replace(guests(context)),
            Row::Invites => return Step::Replace(invite_list()),
        }
        Step::Stay
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let items = items(context);
        self.rows = items.len() as u16;
        self.menu.arrange(items, panel_inside(area, WIDTH, self.rows));
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        page.panel(area, WIDTH, self.rows, &say!(context.words(), "hosting-title"));
        self.menu.draw(page);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        hints(context, [("↑↓", "choose"), ("←→/Enter", "change"), ("Esc", "back")])
    }

    fn about(&self, context: &Context) -> String {
        self.menu.about(&items(context))
    }

    fn cover(&self) -> Cover {
        Cover::Panel
    }
}

fn items(context: &Context) -> Vec<Item<Row>> {
    let (Some(doors), words) = (context.doors(), context.words()) else { return Vec::new() };
    let item = |row, id: &str| Item::new(row, say!(words, id), say!(words, format!("{id}-about")));
    let switch = |is_on: bool| words.value(&is_on.to_string());
    let anywhere = match context.report() {
        Some(report) if report.is_opening() => say!(words, "hosting-connecting"),
        Some(report) if report.has_failed() => {
            say!(words, "hosting-retrying")
        }
        _ => switch(is_open_to_anywhere(doors)),
    };
    let items = [
        item(Row::Anywhere, "hosting-anywhere").stepping(anywhere),
        item(Row::Announce, "hosting-announce").stepping(switch(doors.is_announced)),
        item(Row::Ssh, "hosting-ssh").stepping(switch(doors.has_ssh)),
        item(Row::Password, "hosting-password").showing(switch(doors.password.is_some())),
    ];
    let known = context.door().filter(|door| door.needs_invite).map_or(0, |door| door.guests.len());
    let guests = (known > 0).then(|| item(Row::Guests, "hosting-guests").showing(known.to_string()));
    items
        .into_iter()
        .chain(guests)
        .chain(context.is_hosting().then(|| item(Row::Invites, "room-invites")))
        .collect()
}

fn is_open_to_anywhere(doors: &Doors) -> bool {
    doors.relay.is_some() || !doors.tunnel.is_empty()
}

fn set_password(typed: &str, context: &mut Context) -> Result<(), String> {
    if typed.len() > MAX_PASSWORD_BYTES {
        return Err(say!(context.words(), "password-too-long", limit = MAX_PASSWORD_BYTES));
    }
    context.change_doors(|doors| doors.password = (!typed.is_empty()).then(|| Password(typed.to_owned())));
    Ok(())
}
