//! The host's menu: who can join, and how. Each change takes effect at once.

use super::anywhere::{close_to_anywhere, open_to_anywhere};
use super::dialog::Prompt;
use super::guests::guests;
use super::invite_list::InviteList;
use super::offers::back;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Control, Description, Item, Kind};
use crate::events::{Doors, MAX_PASSWORD_BYTES, Password};
use crate::words::say;

pub(super) struct Hosting;

impl Screen for Hosting {
    fn describe(&self, context: &Context) -> Description {
        Description::new("hosting", say!(context.words(), "hosting-title"))
            .with(context.doors().map(|doors| Block::List(items(doors, context))))
            .offering(back("back", context))
    }

    fn act(&mut self, action: Action, _: &str, context: &mut Context) -> Step {
        match action {
            Action::Anywhere if context.doors().is_some_and(is_open_to_anywhere) => {
                close_to_anywhere(context)
            }
            Action::Anywhere => return open_to_anywhere(context),
            Action::Announce => context.change_doors(|doors| doors.is_announced ^= true),
            Action::Ssh => context.change_doors(|doors| doors.has_ssh ^= true),
            Action::Password => {
                let prompt = Prompt::new(say!(context.words(), "ask-new-password"), set_password);
                return Step::Open(Box::new(Prompt { is_secret: true, ..prompt }));
            }
            Action::Guests => return Step::Replace(guests(context)),
            Action::OtherWays => return Step::Replace(Box::new(InviteList)),
            _ => return Step::Ignored,
        }
        Step::Stay
    }

    fn kind(&self) -> Kind {
        Kind::Dialog
    }
}

fn items(doors: &Doors, context: &Context) -> Vec<Item> {
    let words = context.words();
    let item = |action, id: &str| Item::worded(action, id, words);
    let switch = |action, id: &str, is_on: bool| item(action, id).set_by(Control::Switch, is_on, words);
    let anywhere = switch(Action::Anywhere, "hosting-anywhere", is_open_to_anywhere(doors));
    let items = [
        match context.report() {
            Some(report) if report.is_opening() => anywhere.showing(say!(words, "hosting-connecting")),
            Some(report) if report.has_failed() => anywhere.showing(say!(words, "hosting-retrying")),
            _ => anywhere,
        },
        switch(Action::Announce, "hosting-announce", doors.is_announced),
        switch(Action::Ssh, "hosting-ssh", doors.has_ssh),
        item(Action::Password, "hosting-password")
            .showing(words.value(&doors.password.is_some().to_string())),
    ];
    let known = context.door().filter(|door| door.needs_invite).map_or(0, |door| door.guests.len());
    let guests = (known > 0).then(|| item(Action::Guests, "hosting-guests").showing(known.to_string()));
    let invites = context.is_hosting().then(|| item(Action::OtherWays, "room-invites"));
    items.into_iter().chain(guests).chain(invites).collect()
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
