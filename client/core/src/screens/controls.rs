//! How the room's game is steered.

use crate::context::Context;
use crate::description::{Block, Controls};
use crate::input::{Hint, Steering};
use crate::session::Party;
use crate::words::say;

pub(super) fn controls(party: &Party, context: &Context) -> Block {
    let (game, people) = (party.game, party.own_seats().len());
    let names = context.keyboard.bindings.names(people);
    let view = (game.new_view)();
    let mut hints = view.hints(&names, context.words());
    if context.keyboard.latches(people) && game.steering != Steering::Pulsed {
        hints.insert(hints.len().min(1), Hint::new(&names.stop, say!(context.words(), "hint-stop")));
    }
    let fire = hints.iter_mut().find(|hint| hint.key == names.fire).map(|hint| {
        other_fire(party).into_iter().for_each(|word| hint.label = say!(context.words(), word));
        hint.label.clone()
    });
    Block::Controls(Controls {
        game: game.name(),
        hints,
        thumb: game.thumb,
        follows_pointer: game.uses_mouse && !context.is_pad(),
        is_drawn_on: !game.tool_keys.is_empty() && !context.is_pad(),
        fire,
        tools: view.tools(None, None, context.words()),
    })
}

/// Two at one keyboard share a hint, so theirs stays as it is.
fn other_fire(party: &Party) -> Option<&'static str> {
    let play = party.play.as_ref().filter(|_| party.is_live())?;
    let [seat] = play.own[..] else { return None };
    play.view.other_fire(&*play.moments()?.1.world, seat)
}
