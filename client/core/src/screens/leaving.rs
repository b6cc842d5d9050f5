//! Going back and quitting, with a question first when that would affect other people.

use arcade_protocol::{ClientMessage, Contest, Phase};

use super::dialog::Dialog;
use super::screen::Step;
use crate::context::Context;
use crate::words::say;

/// Q is next to W and A, so it does not end a match without asking.
pub(crate) fn quit(context: &mut Context) -> Step {
    let is_playing =
        context.party().is_some_and(|party| party.is_seated() && party.view.phase == Phase::Playing);
    let may_be_a_slip = || is_playing.then(|| say!(context.words(), "ask-quit"));
    quit_unless(stops_server(context).or_else(|| lets_others_down(context)).or_else(may_be_a_slip), context)
}

/// Ctrl+C is no slip. Only a host, who would take everyone with them, is asked.
pub(crate) fn interrupt(context: &mut Context) -> Step {
    quit_unless(stops_server(context), context)
}

fn quit_unless(question: Option<String>, context: &mut Context) -> Step {
    match question {
        Some(text) => Step::Open(Box::new(Dialog { text, on_yes: Some(quit_now), is_about_quitting: true })),
        None => quit_now(context),
    }
}

pub(crate) fn quit_now(context: &mut Context) -> Step {
    context.quit(Ok(()));
    Step::Close
}

/// From a room to the lobby, and from there to the title. Offline there is no lobby.
pub(super) fn go_back(context: &mut Context) -> Step {
    let (question, act): (_, fn(&mut Context) -> Step) = match context.party() {
        Some(_) if !context.is_offline() => (lets_others_down(context), leave_room),
        _ => (stops_server(context), leave_server),
    };
    match question {
        Some(text) => Step::Open(Box::new(Dialog { text, on_yes: Some(act), is_about_quitting: false })),
        None => act(context),
    }
}

fn leave_room(context: &mut Context) -> Step {
    // With the link down the request would go nowhere, and the user would be stuck here.
    if context.is_cut_off() {
        return leave_server(context);
    }
    context.send(&ClientMessage::Leave);
    Step::Close
}

pub(super) fn leave_server(context: &mut Context) -> Step {
    if context.has_one_server() {
        return quit_now(context);
    }
    context.hang_up();
    Step::Close
}

fn stops_server(context: &Context) -> Option<String> {
    let guests = Some(context.session.as_ref()?.guests).filter(|&guests| guests > 0)?;
    Some(say!(context.words(), "ask-stop-hosting", count = guests))
}

pub(super) fn lets_others_down(context: &Context) -> Option<String> {
    let party = context.party()?;
    if party.is_in_tournament() && party.is_taking_part() {
        return Some(say!(context.words(), "ask-leave-tournament"));
    }
    let has_rivals = party.is_seated() && !party.is_without_rivals() && party.contest() != Contest::FreePlay;
    (party.is_live() && has_rivals).then(|| say!(context.words(), "ask-leave-match"))
}
