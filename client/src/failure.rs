//! Why a server could not be reached, and what to try.

use arcade_protocol::Notice;

use crate::words::Words;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DialError {
    /// The server answered, and said no.
    TurnedAway(Notice),
}

impl DialError {
    /// Whether trying again could help.
    pub(crate) fn may_pass(&self) -> bool {
        false
    }

    pub(crate) fn explain(&self, words: &Words) -> String {
        match self {
            Self::TurnedAway(notice) => words.notice(notice),
        }
    }
}
