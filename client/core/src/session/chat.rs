//! What has been said and what has happened, in the lobby or in a room.

use std::collections::VecDeque;
use std::time::Duration;

use arcade_protocol::{MAX_CHAT_CHARS, Name, Notice, Reaction, printable};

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

impl Remark {
    pub(super) fn new(at: Duration, from: Name, text: &str) -> Self {
        Self { at, from, text: printable(text).chars().take(MAX_CHAT_CHARS).collect() }
    }
}

impl Chat {
    pub(super) fn hear(&mut self, remark: Remark) {
        self.talk.push_front(remark);
        self.talk.truncate(LINES_KEPT);
        self.heard += 1;
    }

    /// What the server has of it takes in whatever we have heard since we came.
    pub(super) fn catch_up(&mut self, earlier: impl Iterator<Item = Remark>) {
        self.talk.clear();
        earlier.for_each(|remark| self.hear(remark));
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
