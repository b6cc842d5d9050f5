//! A player who has gone quiet on a link that loses packets. It may only have stalled, so play goes on. If they
//! prove to be away, or a point falls first, the match goes back to where a sound link would have paused it.

use std::time::Duration;

use arcade_protocol::{Match, MemberId};

/// No point falls after this long a silence.
const LONGEST_SILENCE: Duration = Duration::from_secs(1);

pub(super) struct Doubt {
    /// With the time at which each was last heard.
    quiet: Vec<(MemberId, Duration)>,
    /// It never has other scores than those that people have been shown.
    checkpoint: Box<dyn Match>,
}

impl Doubt {
    pub(super) fn new(game: &dyn Match) -> Self {
        Self { quiet: Vec::new(), checkpoint: game.duplicate() }
    }

    pub(super) fn add(&mut self, id: MemberId, heard: Duration) {
        self.quiet.push((id, heard));
    }

    /// Says whether they were doubted.
    pub(super) fn remove(&mut self, id: MemberId) -> bool {
        self.quiet.extract_if(.., |(quiet, _)| *quiet == id).count() > 0
    }

    pub(super) fn is_over(&self) -> bool {
        self.quiet.is_empty()
    }

    pub(super) fn checkpoint(&self) -> Box<dyn Match> {
        self.checkpoint.duplicate()
    }

    /// Called after each tick. If a point fell on it that must not stand, gives whose silence is the reason.
    pub(super) fn judge(&mut self, game: &dyn Match, now: Duration) -> Option<MemberId> {
        let (world, before) = (game.world(), self.checkpoint.world());
        let is_point = world.verdict().is_some() || !world.feats_since(before).is_empty();
        let silent = self.quiet.iter().find(|(_, heard)| is_point && now >= *heard + LONGEST_SILENCE);
        if silent.is_none() && (is_point || world.tally() != before.tally()) {
            self.checkpoint = game.duplicate();
        }
        silent.map(|(id, _)| *id)
    }
}
