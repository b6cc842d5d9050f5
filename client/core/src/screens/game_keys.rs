//! Keys that the room and the match both offer.

use super::hints::{hints, when};
use crate::context::Context;
use crate::input::Steering;
use crate::session::Party;
use crate::ui::paint::Hint;

/// The game's own keys, as they are bound.
pub(super) fn controls(party: &Party, context: &Context) -> Vec<Hint> {
    let people = party.own_seats().len();
    let names = context.keyboard.bindings.names(people);
    let mut keys = match &party.play {
        _ if people == 0 && party.is_live() => return Vec::new(),
        Some(play) if party.is_live() => play.view.hints(&names, context.words()),
        _ => (party.game.new_view)().hints(&names, context.words()),
    };
    let needs_stop = context.keyboard.latches(people) && party.game.steering != Steering::Pulsed;
    keys.splice(
        keys.len().min(1)..keys.len().min(1),
        hints(context, [(when(needs_stop, &names.stop), "stop")]),
    );
    keys
}

/// Someone who waits for a turn would lose their place.
pub(super) fn may_switch(party: &Party, context: &Context) -> bool {
    !party.is_taking_part() && !context.is_offline()
}
