//! Going back and quitting, with a question first when that would affect other people.

use arcade_protocol::{ClientMessage, Contest, Phase};

use super::dialog::{Act, Dialog};
use super::screen::Step;
use crate::context::Context;
use crate::events::Effect;
use crate::words::say;

/// Q is next to W and A, so it does not end a match without asking.
pub(crate) fn quit(context: &mut Context) -> Step {
    let is_playing =
        context.party().is_some_and(|party| party.is_seated() && party.view.phase == Phase::Playing);
    let slip = if context.has_work() { "ask-quit-work" } else { "ask-quit" };
    let may_be_a_slip = || is_playing.then(|| say!(context.words(), slip));
    let costs = stops_server(context).or_else(|| lets_others_down(context)).or_else(|| loses_work(context));
    quit_unless(costs.or_else(may_be_a_slip), context)
}

/// Ctrl+C is no slip. Only a host, who would take everyone with them, is asked, and whoever would lose a board.
pub(crate) fn interrupt(context: &mut Context) -> Step {
    quit_unless(stops_server(context).or_else(|| loses_work(context)), context)
}

fn quit_unless(question: Option<String>, context: &mut Context) -> Step {
    match question {
        Some(text) => {
            let on_keep = stepping_out(context);
            Step::Open(Box::new(Dialog {
                on_keep,
                is_about_quitting: true,
                ..Dialog::question(text, quit_now)
            }))
        }
        None => quit_now(context),
    }
}

fn quit_now(context: &mut Context) -> Step {
    context.part();
    Step::Close
}

/// From a room to the lobby, and from there to the title. Offline there is no lobby.
pub(super) fn go_back(context: &mut Context) -> Step {
    // A swipe from a phone's edge is Back too.
    let may_be_a_slip = || context.is_in_browser.then(|| say!(context.words(), "ask-leave-room"));
    let (question, act, on_keep): (_, Act, _) = match context.party() {
        Some(_) if !context.is_offline() => (
            lets_others_down(context)
                .or_else(|| loses_work(context))
                .or_else(|| costs_room(context))
                .or_else(may_be_a_slip),
            leave_room,
            None,
        ),
        _ => (stops_server(context), leave_server, stepping_out(context)),
    };
    match question {
        Some(text) => Step::Open(Box::new(Dialog { on_keep, ..Dialog::question(text, act) })),
        None => act(context),
    }
}

/// `None` unless there is a server here with guests to keep it running for.
pub(super) fn stepping_out(context: &Context) -> Option<Act> {
    stops_server(context).map(|_| step_out as Act)
}

pub(super) fn step_out(context: &mut Context) -> Step {
    match lets_others_down(context) {
        Some(text) => Step::Replace(Box::new(Dialog::question(text, leave_running))),
        None => leave_running(context),
    }
}

fn leave_running(context: &mut Context) -> Step {
    context.send(&ClientMessage::Leave);
    let invite = context.invites().into_iter().next().map(|invite| invite.text);
    let note = say!(context.words(), "stepped-out", invite = invite.unwrap_or_default());
    context.effects.extend([Effect::LastWord(note), Effect::StepOut]);
    Step::Close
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

/// An SSH guest has nowhere to save it.
pub(super) fn loses_work(context: &Context) -> Option<String> {
    (context.storage.is_none() && context.has_work()).then(|| say!(context.words(), "ask-lose-work"))
}

/// For a host, and for a leader who has company.
fn costs_room(context: &Context) -> Option<String> {
    let party = context.party().filter(|party| party.leads())?;
    match party.view.members.len() {
        ..=1 => context.is_hosting().then(|| say!(context.words(), "ask-close-room")),
        _ => Some(say!(context.words(), "ask-leave-lead")),
    }
}

pub(super) fn lets_others_down(context: &Context) -> Option<String> {
    let party = context.party().filter(|party| party.is_taking_part())?;
    let has_rivals = party.is_seated() && !party.is_without_rivals() && party.contest() != Contest::FreePlay;
    let id = match party.is_live() && has_rivals {
        _ if party.is_in_tournament() => "ask-leave-tournament",
        true if party.is_in_rated_match() => "ask-concede",
        _ if party.is_cup_running() => "ask-leave-cup",
        true => "ask-leave-match",
        false => return None,
    };
    Some(say!(context.words(), id))
}
