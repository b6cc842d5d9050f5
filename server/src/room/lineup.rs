//! Who began a match in each seat. Seats change hands, but the record is of these people.

use arcade_protocol::{Name, Seat};

use super::cup::Entry;

/// `None` for a bot's seat.
#[derive(Default)]
pub(super) struct Lineup([Option<Starter>; Seat::MAX]);

#[derive(Clone)]
pub(super) struct Starter {
    pub(super) entry: Entry,
    pub(super) name: Name,
    pub(super) is_program: bool,
}

impl Lineup {
    /// `person` is in `seat` now. Once play has begun, that can only be news of a starter's name.
    pub(super) fn note(&mut self, seat: Seat, person: Starter, has_begun: bool) {
        let earlier = self.seat_of(person.entry);
        if !has_begun || earlier == Some(seat) {
            earlier.into_iter().for_each(|earlier| self.0[earlier.index()] = None);
            self.0[seat.index()] = Some(person);
        }
    }

    pub(super) fn starter(&self, seat: Seat) -> Option<&Starter> {
        self.0.get(seat.index())?.as_ref()
    }

    pub(super) fn seat_of(&self, entry: Entry) -> Option<Seat> {
        Seat::all(Seat::MAX).find(|&seat| self.starter(seat).is_some_and(|starter| starter.entry == entry))
    }
}
