//! Who began a match in each seat. Seats change hands, but the record is of these people.

use arcade_protocol::{Name, Seat};
use serde::{Deserialize, Serialize};

use crate::identity::PlayerId;

/// `None` for a bot's seat.
#[derive(Default)]
pub(super) struct Lineup(Box<[Option<Person>; Seat::MAX]>);

#[derive(Clone)]
pub(super) struct Person {
    pub(super) entry: Entry,
    pub(super) name: Name,
    pub(super) is_program: bool,
}

/// Tells one person from another. By player, so that stepping out of the room loses nothing.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) player: PlayerId,
    /// The second at that player's keyboard.
    pub(super) is_partner: bool,
}

impl Entry {
    pub(super) fn identity(self) -> Option<PlayerId> {
        (!self.is_partner).then_some(self.player)
    }
}

impl Lineup {
    /// `person` is in `seat` now. Once play has begun, that can only be news of a starter's name.
    pub(super) fn note(&mut self, seat: Seat, person: Person, has_begun: bool) {
        let earlier = self.seat_of(person.entry);
        if !has_begun || earlier == Some(seat) {
            earlier.into_iter().for_each(|earlier| self.0[earlier.index()] = None);
            self.0[seat.index()] = Some(person);
        }
    }

    /// Unless both began the match.
    pub(super) fn merge(&mut self, earlier: PlayerId, now: PlayerId) {
        if self.seat_of(Entry { player: now, is_partner: false }).is_none() {
            let entries = self.0.iter_mut().flatten().map(|person| &mut person.entry);
            entries.filter(|entry| entry.identity() == Some(earlier)).for_each(|entry| entry.player = now);
        }
    }

    pub(super) fn starter(&self, seat: Seat) -> Option<&Person> {
        self.0.get(seat.index())?.as_ref()
    }

    pub(super) fn seat_of(&self, entry: Entry) -> Option<Seat> {
        Seat::all(Seat::MAX).find(|&seat| self.starter(seat).is_some_and(|starter| starter.entry == entry))
    }
}
