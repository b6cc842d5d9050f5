//! Going back and quitting, with a question first when that would affect other people.

use arcade_protocol::{ClientMessage, Contest};

use super::Step;
use super::dialog::Dialog;
use crate::app::Core;
use crate::words::say;

pub(crate) fn quit(core: &mut Core) -> Step {
    match stops_server(core).or_else(|| abandons_match(core)) {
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
        Some(_) if !core.is_offline() => (abandons_match(core), leave_room),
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

fn abandons_match(core: &Core) -> Option<String> {
    let party =
        core.party().filter(|party| party.is_live() && party.is_seated() && !party.is_without_rivals())?;
    (party.contest() != Contest::FreePlay).then(|| say!(core.words(), "ask-leave-match"))
}
