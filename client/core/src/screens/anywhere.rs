//! The one question before anything outside the LAN is contacted.

use arcade_protocol::relay::{self, Relay};
use arcade_protocol::tunnel::{Service, Services};
use ratatui::layout::Rect;

use super::dialog::Prompt;
use super::hints::{hints, when};
use super::screen::{Cover, Screen, Step};
use crate::context::Context;
use crate::events::Key;
use crate::input::Input;
use crate::settings::{Consent, Setting};
use crate::ui::paint::{Hint, Page, panel_inside, wrap};
use crate::ui::widgets::{Choice, Item, Menu, take_rows};
use crate::words::say;

const WIDTH: u16 = 72;

#[derive(Default)]
struct Question {
    /// Whether it offers what the user has set up themselves, and not strangers' services.
    is_about_own: bool,
    menu: Menu<Answer>,
    text: String,
    rows: u16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Once,
    Always,
    Own,
    NameOwn,
    Public,
    NotNow,
    Never,
}

pub(super) fn open_to_anywhere(context: &mut Context) -> Step {
    let is_about_own = !own_names(context).is_empty();
    match context.settings.internet.clone() {
        Consent::Always(agreed) if !agreed.is_empty() && !is_about_own => use_public(agreed, context),
        _ => return Step::Open(Box::new(Question { is_about_own, ..Question::default() })),
    }
    Step::Stay
}

/// Also takes back an answer that was to hold every time.
pub(super) fn close_to_anywhere(context: &mut Context) {
    context.change_doors(|doors| (doors.relay, doors.tunnel) = Default::default());
    if matches!(context.settings.internet, Consent::Always(_)) {
        remember(Consent::Ask, context);
    }
}

impl Screen for Question {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let answer = match (self.menu.handle(input, &self.items(context)), input) {
            (Some(Choice::Picked(answer)), _) => answer,
            (Some(_), _) => return Step::Stay,
            (None, Input::Key(key)) if context.yes_keys().contains(key) => self.answers()[0].0,
            (None, Input::Key(Key::Char('a'))) if !self.is_about_own => Answer::Always,
            (None, Input::Key(Key::Char('n'))) => Answer::NotNow,
            (None, _) => return Step::Ignored,
        };
        match answer {
            Answer::Once => use_public(context.public_tunnels(), context),
            Answer::Always => {
                remember(Consent::Always(context.public_tunnels()), context);
                use_public(context.public_tunnels(), context);
            }
            Answer::Own => use_own(context),
            Answer::NameOwn => {
                return Step::Replace(Box::new(Prompt::new(say!(context.words(), "ask-own"), name_own)));
            }
            Answer::Public => return Step::Replace(Box::<Self>::default()),
            Answer::NotNow => {}
            Answer::Never => remember(Consent::Never, context),
        }
        Step::Close
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let words = context.words();
        self.text = if self.is_about_own {
            say!(words, "anywhere-about-own", names = own_names(context).join(", "))
        } else {
            let has_both = context.public_tunnels().0.contains(&Service::Cloudflare);
            let who = if has_both { "anywhere-by-both" } else { "anywhere-by-srv-us" };
            let tunnel = format!("{} {}", say!(words, who), say!(words, "anywhere-tunnel-sees"));
            [tunnel, say!(words, "anywhere-relays-see")].join("\n\n")
        };
        let text_rows = wrap(&self.text, WIDTH).len() as u16 + 1;
        self.rows = text_rows + self.answers().len() as u16;
        let mut inside = panel_inside(area, WIDTH, self.rows);
        take_rows(&mut inside, text_rows);
        self.menu.arrange(self.items(context), inside);
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        let inside = page.panel(area, WIDTH, self.rows, &say!(context.words(), "anywhere-title"));
        page.paragraph(inside, &self.text, page.look.theme.text.plain());
        self.menu.draw(page);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let always = when(!self.is_about_own, "A");
        hints(context, [("↑↓", "choose"), ("Enter", "confirm"), (always, "always"), ("Esc", "cancel")])
    }

    fn cover(&self) -> Cover {
        Cover::Panel
    }
}

impl Question {
    fn answers(&self) -> &'static [(Answer, &'static str)] {
        if self.is_about_own {
            &[
                (Answer::Own, "anywhere-own"),
                (Answer::NameOwn, "anywhere-change-own"),
                (Answer::Public, "anywhere-public"),
                (Answer::NotNow, "anywhere-not-now"),
            ]
        } else {
            &[
                (Answer::Once, "anywhere-once"),
                (Answer::Always, "anywhere-always"),
                (Answer::NameOwn, "anywhere-name-own"),
                (Answer::NotNow, "anywhere-not-now"),
                (Answer::Never, "anywhere-never"),
            ]
        }
    }

    fn items(&self, context: &Context) -> Vec<Item<Answer>> {
        let item =
            |&(answer, id): &(Answer, &str)| Item::new(answer, say!(context.words(), id), String::new());
        self.answers().iter().map(item).collect()
    }
}

fn own_names(context: &Context) -> Vec<&str> {
    let relay = context.settings.relay.iter().map(|relay| relay.at.host.as_str());
    relay.chain(context.settings.tunnel.0.iter().map(Service::name)).collect()
}

fn use_public(tunnel: Services, context: &mut Context) {
    context.change_doors(|doors| (doors.relay, doors.tunnel) = (Some(Relay::Public), tunnel));
}

fn use_own(context: &mut Context) {
    let own = (context.settings.relay.clone().map(Relay::Own), context.settings.tunnel.clone());
    context.change_doors(|doors| (doors.relay, doors.tunnel) = own);
}

/// Nothing at all forgets both.
fn name_own(typed: &str, context: &mut Context) -> Result<(), String> {
    let which: &[_] = match typed.trim() {
        "" => &[Setting::Relay, Setting::Tunnel],
        name if name.to_lowercase().contains(relay::SCHEME) => &[Setting::Relay],
        _ => &[Setting::Tunnel],
    };
    for &setting in which {
        let id = if setting == Setting::Relay { "bad-relay" } else { "bad-own" };
        context.settings.set(setting, typed).map_err(|_| say!(context.words(), id))?;
    }
    context.save_settings(which);
    use_own(context);
    Ok(())
}

fn remember(consent: Consent, context: &mut Context) {
    context.settings.internet = consent;
    context.save_settings(&[Setting::Internet]);
}
