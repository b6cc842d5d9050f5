//! Going back and quitting, with a question first when that would affect other people.

use arcade_protocol::{ClientMessage, Contest, Phase};

use super::Step;
use super::dialog::Dialog;
use crate::app::Core;
use crate::words::say;

/// Q is next to W and A, so it does not end a match without asking.
pub(crate) fn quit(core: &mut Core) -> Step {
    let is_playing =
        core.party().is_some_and(|party| party.is_seated() && party.view.phase == Phase::Playing);
    let may_be_a_slip = || is_playing.then(|| say!(core.words(), "ask-quit"));
    quit_unless(stops_server(core).or_else(|| lets_others_down(core)).or_else(may_be_a_slip), core)
}

/// Ctrl+C is no slip. Only a host, who would take everyone with them, is asked.
pub(crate) fn interrupt(core: &mut Core) -> Step {
    quit_unless(stops_server(core), core)
}

fn quit_unless(question: Option<String>, core: &mut Core) -> Step {
    match question {
        Some(text) => Step::Open(Box::new(Dialog { text, on_yes: Some(quit_now), is_about_quitting: true })),
        None => quit_now(core),
    }
}

pub(crate) fn quit_now(core: &mut Core) -> Step {
    core.quit(Ok(()));
    Step::Close
}

/// From a room to the lobby, and from there to the title. Offline there is no lobby.
pub(super) fn go_back(core: &mut Core) -> Step {
    let (question, act): (_, fn(&mut Core) -> Step) = match core.party() {
        Some(_) if !core.is_offline() => (lets_others_down(core), leave_room),
        _ if core.is_guest() => (None, quit_now),
        _ => (stops_server(core), leave_server),
    };
    match question {
        Some(text) => Step::Open(Box::new(Dialog { text, on_yes: Some(act), is_about_quitting: false })),
        None => act(core),
    }
}

fn leave_room(core: &mut Core) -> Step {
    // With the link down the request would go nowhere, and the user would be stuck here.
    if core.session.as_ref().is_some_and(|session| session.link.is_lost()) {
        return leave_server(core);
    }
    core.send(&ClientMessage::Leave);
    Step::Close
}

pub(super) fn leave_server(core: &mut Core) -> Step {
    core.hang_up();
    Step::Close
}

fn stops_server(core: &Core) -> Option<String> {
    let guests = Some(core.session.as_ref()?.guests).filter(|&guests| guests > 0)?;
    Some(say!(core.words(), "ask-stop-hosting", count = guests))
}

pub(super) fn lets_others_down(core: &Core) -> Option<String> {
    let party = core.party()?;
    if party.is_in_tournament() && party.is_taking_part() {
        return Some(say!(core.words(), "ask-leave-tournament"));
    }
    let has_rivals = party.is_seated() && !party.is_without_rivals() && party.contest() != Contest::FreePlay;
    (party.is_live() && has_rivals).then(|| say!(core.words(), "ask-leave-match"))
}
