//! What has been said and what has happened, in the lobby or in a room.

use std::collections::VecDeque;
use std::time::Duration;

use arcade_protocol::{Name, Notice, Reaction};

const LINES_KEPT: usize = 200;
const HAPPENINGS_KEPT: usize = 4;

/// The two are kept apart, so that no number of cheers or arrivals pushes out what someone typed.
#[derive(Default)]
pub(crate) struct Chat {
    /// Newest first, as are the happenings.
    talk: VecDeque<Remark>,
    happenings: VecDeque<(Duration, Happening)>,
    /// Remarks, with those that are no longer kept.
    pub(crate) heard: usize,
}

pub(crate) struct Remark {
    pub(crate) at: Duration,
    pub(crate) from: Name,
    pub(crate) text: String,
}

/// Kept as codes, so that a change of language applies to the past too.
pub(crate) enum Happening {
    Reaction(Name, Reaction),
    Notice(Notice),
}

impl Chat {
    pub(super) fn hear(&mut self, remark: Remark) {
        self.talk.push_front(remark);
        self.talk.truncate(LINES_KEPT);
        self.heard += 1;
    }

    pub(super) fn note(&mut self, at: Duration, happening: Happening) {
        self.happenings.push_front((at, happening));
        self.happenings.truncate(HAPPENINGS_KEPT);
    }

    pub(crate) fn talk(&self) -> impl Iterator<Item = &Remark> {
        self.talk.iter()
    }

    pub(crate) fn happenings(&self) -> impl Iterator<Item = &(Duration, Happening)> {
        self.happenings.iter()
    }
}
