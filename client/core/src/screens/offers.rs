//! Saying what can be done.

use crate::context::Context;
use crate::description::{Action, Offer, Rank};
use crate::words::say;

/// `id` is the end of the label's.
pub(crate) fn offer(action: Action, id: &str, rank: Rank, context: &Context) -> Offer {
    match rank {
        Rank::Unlisted => action.unlisted(),
        _ => Offer { action, label: say!(context.words(), format!("hint-{id}")), rank },
    }
}

/// Those that work just now.
pub(crate) fn offers<const N: usize>(context: &Context, rows: [(bool, Action, &str, Rank); N]) -> Vec<Offer> {
    let working = rows.into_iter().filter(|(works, ..)| *works);
    working.map(|(_, action, id, rank)| offer(action, id, rank, context)).collect()
}

pub(super) fn back(id: &str, context: &Context) -> [Offer; 1] {
    [offer(Action::Back, id, Rank::Menu, context)]
}

impl Rank {
    /// For something that works at other times too, but is of no use then.
    pub(super) fn when(self, is_of_use: bool) -> Self {
        if is_of_use { self } else { Self::Unlisted }
    }
}
