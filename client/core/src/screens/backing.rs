//! What there is to do in a cup's round for someone who has no seat in it: backing a winner.

use arcade_protocol::evening::MOST_FOR_BACKING;
use arcade_protocol::{ClientMessage, Seat};

use super::screen::Step;
use crate::context::Context;
use crate::description::{Action, Block, Favourite, Offer, Player, Rank};
use crate::session::Party;
use crate::words::{Words, say};

#[derive(Default)]
pub(super) struct Backing {
    pub(super) favourite: Option<Seat>,
}

impl Backing {
    pub(super) fn describe(&self, party: &Party, words: &Words) -> (Option<Block>, Vec<Offer>) {
        if !party.sits_out() {
            return (None, Vec::new());
        }
        let label = say!(words, "cup-back", points = MOST_FOR_BACKING);
        let choice = |player: Player| {
            let seat = player.mark.seat;
            let is_favourite = self.favourite == Some(seat);
            Favourite { action: Action::Favour(seat), player: Player { is_favourite, ..player } }
        };
        let choices = Player::all(&party.view.seats, &[], &[]).into_iter().map(choice).collect();
        let step = |by| Offer { action: Action::NextFavourite(by), label: label.clone(), rank: Rank::Beside };
        let steps = vec![step(-1), Action::NextFavourite(1).unlisted()];
        (Some(Block::Backing { label, choices }), steps)
    }

    pub(super) fn step(&mut self, by: i8, context: &mut Context) -> Step {
        let Some(seats @ 1..) = context.party().map(|party| party.view.seats.len().min(Seat::MAX) as i8)
        else {
            return Step::Stay;
        };
        let next = self.favourite.map_or(by.min(0), |seat| seat.0 as i8 + by);
        self.choose(Seat(next.rem_euclid(seats) as u8), context)
    }

    pub(super) fn choose(&mut self, seat: Seat, context: &mut Context) -> Step {
        self.favourite = Some(seat);
        context.send(&ClientMessage::Back { seat });
        Step::Stay
    }
}
