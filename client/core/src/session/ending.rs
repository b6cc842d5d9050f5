//! The ways in which a stay on a server ends unasked.

use arcade_protocol::Notice;
use arcade_protocol::codec::CodecError;

use crate::events::DialError;
use crate::words::{Words, say};

/// Why a session cannot go on.
#[derive(Debug)]
pub(crate) enum Ending {
    Dial(DialError),
    Told(Notice),
    Unanswered,
    Lost,
    /// One has taken the place of the server that we were on.
    OtherServer,
    Nonsense(CodecError),
}

impl Ending {
    pub(crate) fn explain(&self, words: &Words) -> String {
        match self {
            Self::Dial(error) => words.dial_error(error),
            Self::Told(notice) => words.notice(notice),
            Self::Unanswered => say!(words, "ending-unanswered"),
            Self::Lost => say!(words, "ending-lost"),
            Self::OtherServer => say!(words, "ending-other-server"),
            Self::Nonsense(error) => say!(words, "ending-nonsense", cause = error.to_string()),
        }
    }
}
