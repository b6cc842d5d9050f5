//! The one thing to send to a friend, with who can use it and the keys that go with it.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::anywhere::open_to_anywhere;
use super::dialog::Dialog;
use super::hints::{hints, when};
use super::hosting::hosting;
use super::invite_list::invite_list;
use super::scanning::{Scanning, link_code};
use super::screen::Step;
use crate::context::Context;
use crate::events::{Audience, DoorReport, Effect, HostsRelay, Key};
use crate::settings::Consent;
use crate::ui::paint::{Hint, hint_line, wrap};
use crate::ui::widgets::take_rows;
use crate::words::{Words, say};

/// Takes the rows that it needs from `area`. The invite has a row to itself, for copying.
pub(super) fn take_invite(context: &Context, area: &mut Rect) -> (Rect, Vec<Line<'static>>) {
    let Some(invite) = context.invites().into_iter().next() else { return Default::default() };
    let (theme, words, width, mut lines) = (context.look.theme, context.words(), area.width, Vec::new());
    let mut add =
        |text: &str, style| lines.extend(wrap(text, width).into_iter().map(|line| Line::styled(line, style)));
    if let Some(report) = context.report() {
        match (&words.troubles(report)[..], report.tunnel.link()) {
            // A lesser fault is not to take the rows of a working link's code.
            ([_, ..], Some(_)) => add(&say!(words, "relay-aside"), theme.accent.plain()),
            (troubles, _) => troubles.iter().for_each(|trouble| add(trouble, theme.danger.plain())),
        }
        progress(report, words).iter().for_each(|step| add(step, theme.accent.plain()));
    }
    if context.invite().is_some() {
        let seclusion = context.report().and_then(|report| report.seclusion);
        let who: &str = match seclusion.filter(|_| invite.audience != Audience::Anywhere) {
            Some(seclusion) => seclusion.into(),
            None => invite.audience.into(),
        };
        let means: &str = invite.means.into();
        add(&say!(words, format!("invite-{who}"), means = means), theme.muted.plain());
        add(&invite.text, theme.good.bold());
    }
    if context.is_hosting() || context.is_in_browser || may_go_direct(context) {
        lines.push(hint_line(&invite_hints(context), theme));
    }
    let rows = take_rows(area, lines.len() as u16);
    take_rows(area, u16::from(area.height > 4));
    (rows, lines)
}

pub(super) fn invite_hints(context: &Context) -> Vec<Hint> {
    let (invites, may_offer) = (context.invites().len(), context.settings.internet != Consent::Never);
    hints(
        context,
        [
            (when(invites > 0, "L"), "copy"),
            (when(link_code(context).is_some(), "Z"), "code"),
            (when(may_open(context) && may_offer, "I"), "internet"),
            (when(may_go_direct(context) && may_offer, "I"), "direct"),
            (when(invites > 1, "U"), "other-ways"),
            (when(context.doors().is_some(), "H"), "hosting"),
        ],
    )
}

pub(super) fn invite_key(key: Key, context: &mut Context) -> Option<Step> {
    Some(match key {
        Key::Char('l') if !context.invites().is_empty() => {
            context.copy_invite();
            Step::Stay
        }
        Key::Char('u') if !context.invites().is_empty() => Step::Open(invite_list()),
        Key::Char('z') if link_code(context).is_some() => Step::Open(Box::new(Scanning)),
        Key::Char('i') if may_open(context) => open_to_anywhere(context),
        Key::Char('i') if may_go_direct(context) => {
            Step::Open(Box::new(Dialog::question(say!(context.words(), "ask-direct"), go_direct)))
        }
        Key::Char('h') if context.doors().is_some() => Step::Open(hosting()),
        _ => return None,
    })
}

/// Only of a first try, or the lines would jump at each one.
fn progress(report: &DoorReport, words: &Words) -> Option<String> {
    report.is_opening().then(|| match &report.tunnel.trying {
        Some((service, stage)) => {
            let stage: &str = stage.into();
            say!(words, format!("tunnel-{stage}"), service = service.name())
        }
        None => say!(words, "invite-connecting"),
    })
}

fn may_open(context: &Context) -> bool {
    context.doors().is_some_and(|doors| !doors.has_link_from_anywhere())
}

fn may_go_direct(context: &Context) -> bool {
    context.session.as_ref().is_some_and(|session| session.connection.relay == HostsRelay::NeedsConsent)
}

fn go_direct(context: &mut Context) -> Step {
    context.effects.push_back(Effect::AllowPublicRelays);
    let now = context.now;
    context.session.iter_mut().for_each(|session| session.connection.dial_again(now));
    Step::Close
}
