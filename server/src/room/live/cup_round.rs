//! What a match has besides when it is a cup's round: a limit, and exploits for the awards.

use arcade_protocol::{HEARTBEAT_TICKS, Seat, TICKS_PER_SECOND};

use super::Live;
use crate::room::exploits::{Exploit, Exploits};

const WARNING_SECONDS: u32 = 15;

pub(super) struct CupRound {
    /// In ticks played.
    limit: u32,
    exploits: Exploits,
}

impl Live {
    /// It then ends after `limit` ticks of play at the latest, as it stands.
    pub(in crate::room) fn make_cup_round(&mut self, limit: u32) {
        self.cup_round = Some(Box::new(CupRound { limit, exploits: Exploits::new(self.game.world()) }));
    }

    pub(in crate::room) fn is_cup_round(&self) -> bool {
        self.cup_round.is_some()
    }

    /// Once a round is near its limit.
    pub(in crate::room) fn last_seconds(&self) -> Option<u32> {
        let ticks = self.cup_round.as_ref()?.limit.saturating_sub(self.played);
        Some(ticks.div_ceil(TICKS_PER_SECOND)).filter(|&seconds| seconds <= WARNING_SECONDS)
    }

    pub(in crate::room) fn exploit(&self, seat: Seat) -> Exploit {
        self.cup_round.as_ref().map(|round| round.exploits.of(seat)).unwrap_or_default()
    }

    /// How far a team has got in a round, in percent. In a game that cannot be won, that is how long it has lasted.
    pub(in crate::room) fn headway(&self) -> u32 {
        let lasted = || self.cup_round.as_ref().map_or(0, |round| 100 * self.played / round.limit);
        self.game.world().percent_won().unwrap_or_else(lasted).min(100)
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        self.cup_round.as_ref().is_some_and(|round| self.played >= round.limit)
    }

    pub(super) fn note_exploits(&mut self) {
        if let Some(round) = self.cup_round.as_mut().filter(|_| self.played.is_multiple_of(HEARTBEAT_TICKS)) {
            round.exploits.observe(self.game.world());
        }
    }
}
