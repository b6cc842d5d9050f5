//! The line that friends paste and the link that they open, with their keys, in the waiting room and the lobby.

use arcade_protocol::relay::RelayState;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::hints::{hints, when};
use super::hosting::{copy_invite, copy_link, hosting};
use super::public_relays::use_public_relays;
use super::scanning::{Scanning, link_code};
use super::screen::Step;
use crate::context::Context;
use crate::events::{Address, Key, Reach, Scheme};
use crate::settings::Consent;
use crate::ui::paint::{Hint, hint_line, wrap};
use crate::ui::widgets::take_rows;
use crate::words::say;

/// Takes the rows that it needs from `area`. Each command has a row to itself, for copying.
pub(super) fn take_invite(context: &Context, area: &mut Rect) -> (Rect, Vec<Line<'static>>) {
    let Some(invite) = context.invites().into_iter().next() else { return Default::default() };
    let (theme, words, width, mut lines) = (context.look.theme, context.words(), area.width, Vec::new());
    let mut add =
        |text: &str, style| lines.extend(wrap(text, width).into_iter().map(|line| Line::styled(line, style)));
    if let Some(RelayState::Failed(fault)) = context.relay_state() {
        add(&words.relay_fault(fault), theme.danger.plain());
    }
    // A line that is about to give way to a better one would be the one that gets sent.
    if context.relay_state() == Some(&RelayState::Connecting) {
        add(&say!(words, "invite-connecting"), theme.muted.plain());
    } else {
        add(&say!(words, audience(&invite)), theme.muted.plain());
        add(&context.invite_commands(&invite).join("\n"), theme.good.bold());
        lines.extend(link_lines(context, width));
    }
    if context.is_hosting() || context.is_in_browser {
        lines.push(hint_line(&invite_hints(context), theme));
    }
    let rows = take_rows(area, lines.len() as u16);
    take_rows(area, u16::from(area.height > 4));
    (rows, lines)
}

pub(super) fn invite_hints(context: &Context) -> Vec<Hint> {
    let (has_invite, has_link) = (!context.invites().is_empty(), context.link().is_some());
    let offer = when(may_go_public(context) && context.settings.internet != Consent::Never, "I");
    hints(
        context,
        [
            (when(has_invite, "L"), "copy"),
            (when(has_link, "U"), "link"),
            (when(has_link && !context.look.ascii, "Z"), "code"),
            (offer, "internet"),
            (when(context.doors().is_some(), "H"), "hosting"),
        ],
    )
}

pub(super) fn invite_key(key: Key, context: &mut Context) -> Option<Step> {
    match key {
        Key::Char('l') => Some(copy_invite(context)),
        Key::Char('u') => Some(copy_link(context)),
        Key::Char('z') if link_code(context).is_some() => Some(Step::Open(Box::new(Scanning))),
        Key::Char('i') if may_go_public(context) => Some(use_public_relays(context)),
        Key::Char('h') if context.doors().is_some() => Some(Step::Open(hosting())),
        _ => None,
    }
}

fn link_lines(context: &Context, width: u16) -> Vec<Line<'static>> {
    let Some((link, reach)) = context.link() else { return Vec::new() };
    let id = match reach {
        Reach::Internet => "link-internet",
        Reach::Network => "link-network",
        Reach::Machine => "link-machine",
    };
    let theme = context.look.theme;
    let who = Span::styled(format!("  {}", say!(context.words(), id)), theme.muted.plain());
    let mut lines: Vec<_> = wrap(&link, width)
        .into_iter()
        .map(|part| Line::from(Span::styled(part, theme.good.bold())))
        .collect();
    match lines.last_mut() {
        Some(last) if last.width() + who.width() <= width.into() => last.push_span(who),
        _ => lines.push(who.into()),
    }
    lines
}

fn may_go_public(context: &Context) -> bool {
    context.doors().is_some_and(|doors| doors.relay.is_none())
}

fn audience(invite: &Address) -> &'static str {
    match invite.reach() {
        Reach::Internet if invite.key.is_some() || invite.scheme != Scheme::Bare => "invite-anywhere",
        Reach::Internet => "invite-internet",
        Reach::Network => "invite-network",
        Reach::Machine => "invite-machine",
    }
}
