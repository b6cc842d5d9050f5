//! What has been said and what has happened, in the lobby or in a room.

use std::collections::VecDeque;
use std::time::Duration;

use arcade_protocol::{Name, Notice, Reaction};

const LINES_KEPT: usize = 100;

#[derive(Default)]
pub(crate) struct Chat(VecDeque<Remark>);

pub(crate) struct Remark {
    pub(crate) at: Duration,
    pub(crate) said: Said,
}

/// Kept as codes, so that a change of language applies to the past too.
pub(crate) enum Said {
    Text(Name, String),
    Reaction(Name, Reaction),
    Notice(Notice),
}

impl Chat {
    pub(super) fn push(&mut self, at: Duration, said: Said) {
        if self.0.len() == LINES_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(Remark { at, said });
    }

    pub(crate) fn newest_first(&self) -> impl Iterator<Item = &Remark> {
        self.0.iter().rev()
    }
}
