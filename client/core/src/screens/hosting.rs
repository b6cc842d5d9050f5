//! The host's menu: who can join, and how. Each change takes effect at once.

use arcade_protocol::relay::{Relay, RelayState};
use ratatui::layout::Rect;
use strum::VariantNames;

use super::dialog::Prompt;
use super::draft::Draft;
use super::guests::guests;
use super::hints::hints;
use super::public_relays::use_public_relays;
use super::screen::{Cover, Screen, Step};
use crate::context::Context;
use crate::events::{Effect, MAX_PASSWORD_BYTES, Password};
use crate::input::Input;
use crate::settings::{Consent, Setting};
use crate::ui::paint::{Hint, Page, panel_inside};
use crate::ui::widgets::{Choice, Item, Menu, cycle};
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
    Public,
    Consent,
    Own,
    OwnName,
    Announce,
    Ssh,
    Password,
    Guests,
    Copy,
}

impl Screen for Hosting {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let (row, by) = match self.menu.handle(input, &items(context)) {
            Some(Choice::Picked(row)) => (row, 1),
            Some(Choice::Stepped(row, by)) => (row, by),
            Some(_) => return Step::Stay,
            None => return Step::Ignored,
        };
        let relay = context.doors().and_then(|doors| doors.relay.clone());
        match (row, relay, context.settings.relay.clone()) {
            (Row::Public, Some(Relay::Public), _) | (Row::Own, Some(Relay::Own(_)), _) => {
                context.change_doors(|doors| doors.relay = None);
            }
            (Row::Public, ..) => return use_public_relays(context),
            (Row::Own, _, Some(kept)) => context.change_doors(|doors| doors.relay = Some(Relay::Own(kept))),
            (Row::Own | Row::OwnName, ..) => {
                return Step::Open(Box::new(Prompt::new(say!(context.words(), "ask-relay"), set_relay)));
            }
            (Row::Consent, ..) => {
                let next = cycle(Consent::VARIANTS, context.settings.internet.into(), by);
                Draft::set(context, Setting::Internet, next);
                context.save_settings(&[Setting::Internet]);
            }
            (Row::Announce, ..) => context.change_doors(|doors| doors.is_announced ^= true),
            (Row::Ssh, ..) => context.change_doors(|doors| doors.has_ssh ^= true),
            (Row::Password, ..) => {
                let prompt = Prompt::new(say!(context.words(), "ask-new-password"), set_password);
                return Step::Open(Box::new(Prompt { editor: prompt.editor.secret(), ..prompt }));
            }
            (Row::Guests, ..) => return Step::Replace(guests(context)),
            (Row::Copy, ..) => return copy_invite(context),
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

pub(super) fn copy_invite(context: &mut Context) -> Step {
    let invite = context.invites().first().map(|invite| format!("arcade join {invite}"));
    copy(invite, "invite-copied", context)
}

pub(super) fn copy_link(context: &mut Context) -> Step {
    copy(context.link().map(|(link, _)| link), "link-copied", context)
}

fn copy(text: Option<String>, message_id: &str, context: &mut Context) -> Step {
    let Some(text) = text else { return Step::Ignored };
    if context.relay_state() == Some(&RelayState::Connecting) {
        context.tell(say!(context.words(), "invite-connecting"));
    } else {
        context.effects.push_back(Effect::Copy(text));
        context.tell(say!(context.words(), message_id));
    }
    Step::Stay
}

fn items(context: &Context) -> Vec<Item<Row>> {
    let (Some(doors), words) = (context.doors(), context.words()) else { return Vec::new() };
    let item = |row, id: &str| Item::new(row, say!(words, id), say!(words, format!("{id}-about")));
    let switch = |is_on: bool| words.value(&is_on.to_string());
    let relay = |is_on: bool| match context.relay_state().filter(|_| is_on) {
        Some(RelayState::Connecting) => say!(words, "hosting-connecting"),
        Some(RelayState::Failed(_)) => say!(words, "hosting-retrying"),
        _ => switch(is_on),
    };
    let own = if let Some(Relay::Own(own)) = &doors.relay { Some(own) } else { None };
    let own_name =
        own.or(context.settings.relay.as_ref()).map_or_else(|| words.value("none"), |own| own.at.to_string());
    let items = [
        item(Row::Public, "hosting-public").stepping(relay(doors.relay == Some(Relay::Public))),
        item(Row::Consent, "hosting-consent").stepping(words.value(context.settings.internet.into())),
        item(Row::Own, "hosting-own").stepping(relay(own.is_some())),
        item(Row::OwnName, "hosting-own-name").showing(own_name),
        item(Row::Announce, "hosting-announce").stepping(switch(doors.is_announced)),
        item(Row::Ssh, "hosting-ssh").stepping(switch(doors.has_ssh)),
        item(Row::Password, "hosting-password").showing(switch(doors.password.is_some())),
    ];
    let known = context.door().filter(|door| door.needs_invite).map_or(0, |door| door.guests.len());
    let guests = (known > 0).then(|| item(Row::Guests, "hosting-guests").showing(known.to_string()));
    items
        .into_iter()
        .chain(guests)
        .chain(context.is_hosting().then(|| item(Row::Copy, "hosting-copy")))
        .collect()
}

/// Nothing at all forgets the relay.
fn set_relay(typed: &str, context: &mut Context) -> Result<(), String> {
    context.settings.set(Setting::Relay, typed).map_err(|_| say!(context.words(), "bad-relay"))?;
    context.save_settings(&[Setting::Relay]);
    let own = context.settings.relay.clone().map(Relay::Own);
    context.change_doors(|doors| {
        doors.relay = own.or(doors.relay.take().filter(|relay| *relay == Relay::Public))
    });
    Ok(())
}

fn set_password(typed: &str, context: &mut Context) -> Result<(), String> {
    if typed.len() > MAX_PASSWORD_BYTES {
        return Err(say!(context.words(), "password-too-long", limit = MAX_PASSWORD_BYTES));
    }
    context.change_doors(|doors| doors.password = (!typed.is_empty()).then(|| Password(typed.to_owned())));
    Ok(())
}
