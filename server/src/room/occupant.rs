//! Who has a seat.

use arcade_protocol::MemberId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Occupant {
    Empty,
    Bot,
    Member(MemberId),
    /// The second person at a member's keyboard.
    Partner(MemberId),
}

impl Occupant {
    pub(super) fn member(self) -> Option<MemberId> {
        match self {
            Self::Member(id) | Self::Partner(id) => Some(id),
            Self::Empty | Self::Bot => None,
        }
    }

    pub(super) fn is_partner(self) -> bool {
        matches!(self, Self::Partner(_))
    }
}
