//! Moving between the seats and the stands, which several screens offer.

use arcade_protocol::ClientMessage;

use super::dialog::Dialog;
use super::leaving::lets_others_down;
use super::screen::Step;
use crate::context::Context;
use crate::session::Party;

/// What `sit_or_stand` would do, as the end of a message's id.
pub(super) fn seat_hint(party: &Party) -> &'static str {
    match party.is_live() && party.has_bot_seat() && !party.is_seated() && !party.is_in_cup() {
        true => "take-over",
        false if party.is_taking_part() => "stand",
        false => "sit",
    }
}

pub(super) fn sit_or_stand(context: &mut Context) -> Step {
    let Some(party) = context.party() else { return Step::Close };
    if seat_hint(party) == "stand" {
        let ask = |text| Step::Replace(Box::new(Dialog::question(text, stand)));
        return lets_others_down(context).map(ask).unwrap_or_else(|| stand(context));
    }
    context.send(&ClientMessage::Sit);
    Step::Close
}

/// Someone who waits for a turn would lose their place.
pub(super) fn may_switch(party: &Party, context: &Context) -> bool {
    !party.is_taking_part() && !context.is_offline()
}

fn stand(context: &mut Context) -> Step {
    context.send(&ClientMessage::Stand);
    Step::Close
}
