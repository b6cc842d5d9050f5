//! Moving between the seats and the stands, which several screens offer.

use arcade_protocol::ClientMessage;

use super::Step;
use super::dialog::Dialog;
use super::leaving::lets_others_down;
use crate::app::Core;
use crate::session::Party;
use crate::words::say;

/// What `sit_or_stand` would do, as the end of a message's id.
pub(super) fn seat_hint(party: &Party) -> &'static str {
    match party.is_live() && party.has_bot_seat() && !party.is_seated() {
        true => "take-over",
        false if party.is_taking_part() => "stand",
        false => "sit",
    }
}

pub(super) fn sit_or_stand(core: &mut Core) -> Step {
    let Some(party) = core.party() else { return Step::Close };
    if seat_hint(party) == "stand" {
        let ask =
            |text| Step::Replace(Box::new(Dialog { text, on_yes: Some(stand), is_about_quitting: false }));
        return lets_others_down(core).map(ask).unwrap_or_else(|| stand(core));
    }
    if party.is_in_tournament() {
        core.tell(say!(core.words(), "after-tournament"));
    }
    core.send(&ClientMessage::Sit);
    Step::Close
}

fn stand(core: &mut Core) -> Step {
    core.send(&ClientMessage::Stand);
    Step::Close
}
