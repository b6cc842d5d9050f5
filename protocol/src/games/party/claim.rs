//! Who has had a pickup.

use serde::{Deserialize, Serialize};

use super::HARMLESS_TICKS;
use crate::Seat;

/// A pickup lingers once it is taken, and anyone else who reaches it in that time gets it too. So a
/// player whose screen showed them taking it has taken it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    pub taken_by: Vec<Seat>,
    /// Ticks since it was first taken.
    pub age: u8,
}

impl Claim {
    /// Says whether it is new to `seat`.
    pub(crate) fn take(&mut self, seat: Seat) -> bool {
        let is_new = !self.taken_by.contains(&seat);
        self.taken_by.extend(is_new.then_some(seat));
        is_new
    }

    /// Lets a tick pass, and says whether the pickup is still there.
    pub(crate) fn linger(&mut self) -> bool {
        self.age = self.age.saturating_add(u8::from(!self.taken_by.is_empty()));
        self.age < HARMLESS_TICKS
    }
}
