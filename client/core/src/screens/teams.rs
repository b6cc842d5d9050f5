//! Changing the teams by hand: the leader picks two seats, which change places.

use arcade_protocol::{ClientMessage, Seat, SeatView};

use super::offers::back;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Description, Item, Kind, Tone};
use crate::words::say;

#[derive(Default)]
pub(super) struct TeamPicker {
    first: Option<Seat>,
}

impl Screen for TeamPicker {
    fn describe(&self, context: &Context) -> Description {
        let (seats, words) = (context.party().map_or(&[][..], |party| &party.view.seats), context.words());
        let name =
            |view: &SeatView| view.name.as_ref().map_or(say!(words, "status-free"), ToString::to_string);
        let item = |(seat, view): (Seat, &SeatView)| Item {
            details: Vec::from_iter(
                view.team.map(|team| say!(words, "teams-number", number = u32::from(team) + 1)),
            ),
            ..Item::new(Action::Swap(seat), name(view))
        };
        let question = match self.first.and_then(|seat| seats.get(seat.index())) {
            Some(first) => say!(words, "teams-pick-other", name = name(first)),
            None => say!(words, "teams-pick"),
        };
        Description::new("teams", say!(words, "option-teams"))
            .with([
                Tone::Notice.says(question),
                Block::List(Seat::all(Seat::MAX).zip(seats).map(item).collect()),
            ])
            .offering(back("back", context))
    }

    fn act(&mut self, action: Action, _: &str, context: &mut Context) -> Step {
        let Action::Swap(seat) = action else { return Step::Ignored };
        match self.first.take() {
            Some(first) => context.send(&ClientMessage::Swap { seats: [first, seat] }),
            None => self.first = Some(seat),
        }
        Step::Stay
    }

    fn kind(&self) -> Kind {
        Kind::Dialog
    }
}
