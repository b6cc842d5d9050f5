//! The one thing to send to a friend, with who can use it and what can be done with it.

use super::anywhere::open_to_anywhere;
use super::dialog::Dialog;
use super::hosting::Hosting;
use super::invite_list::InviteList;
use super::offers::offers;
use super::scanning::{Scanning, link};
use super::screen::Step;
use crate::context::Context;
use crate::description::{Action, Invite, Offer, Passage, Rank, Tone};
use crate::events::{Audience, DoorReport, Effect, HostsRelay};
use crate::settings::Consent;
use crate::words::{Words, say};

/// The invite, which is only its code unless it `is_spelt_out`, and whatever offers do not go with it.
pub(super) fn describe(is_spelt_out: bool, context: &Context) -> (Option<Invite>, Vec<Offer>) {
    let (count, may_offer) = (context.invites().len(), context.settings.internet != Consent::Never);
    let mut invite = Invite { link: link(context), ..Invite::default() };
    if is_spelt_out {
        (invite.notes, invite.text) = (notes(context), context.invite().map(|invite| invite.text));
    }
    let mut others = offers(
        context,
        [
            (count > 0, Action::CopyInvite, "copy", Rank::Rare),
            (invite.link.is_some(), Action::ShowCode, "code", Rank::Rare),
            (may_open(context), Action::OpenToAnywhere, "internet", Rank::Rare.when(may_offer)),
            (may_go_direct(context), Action::GoDirect, "direct", Rank::Rare.when(may_offer)),
            (count > 0, Action::OtherWays, "other-ways", Rank::Rare.when(count > 1)),
            (context.doors().is_some(), Action::Hosting, "hosting", Rank::Rare),
        ],
    );
    if is_spelt_out && count > 0 && (context.is_hosting() || context.is_in_browser || may_go_direct(context))
    {
        invite.offers = std::mem::take(&mut others);
    }
    ((count > 0).then_some(invite), others)
}

pub(super) fn act(action: Action, context: &mut Context) -> Option<Step> {
    Some(match action {
        Action::CopyInvite => {
            context.copy_invite();
            Step::Stay
        }
        Action::OtherWays => Step::Open(Box::new(InviteList)),
        Action::ShowCode => Step::Open(Box::new(Scanning)),
        Action::OpenToAnywhere => open_to_anywhere(context),
        Action::GoDirect => {
            Step::Open(Box::new(Dialog::question(say!(context.words(), "ask-direct"), go_direct)))
        }
        Action::Hosting => Step::Open(Box::new(Hosting)),
        _ => return None,
    })
}

fn notes(context: &Context) -> Vec<Passage> {
    let (words, mut notes) = (context.words(), Vec::new());
    if let Some(report) = context.report() {
        match words.troubles(report) {
            // A lesser fault is not to take the room of a working link's code.
            troubles if !troubles.is_empty() && report.tunnel.link().is_some() => {
                notes.push(Tone::Notice.passage(say!(words, "relay-aside")));
            }
            troubles => notes.extend(troubles.into_iter().map(|trouble| Tone::Trouble.passage(trouble))),
        }
        notes.extend(progress(report, words).map(|step| Tone::Notice.passage(step)));
    }
    if let Some(invite) = context.invite() {
        let seclusion = context.report().and_then(|report| report.seclusion);
        let who: &str = match seclusion.filter(|_| invite.audience != Audience::Anywhere) {
            Some(seclusion) => seclusion.into(),
            None => invite.audience.into(),
        };
        let means: &str = invite.means.into();
        notes.push(Tone::Muted.passage(say!(words, format!("invite-{who}"), means = means)));
    }
    notes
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
