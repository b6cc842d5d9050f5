//! The points that people gather in one room, across all its games.

use std::collections::HashMap;

use crate::errand::Participant;
use crate::player::PlayerId;

/// Past this many players, those who are no longer in the room are forgotten.
const REMEMBERED: usize = 256;

/// By player, so that stepping out for a moment loses nothing.
#[derive(Default)]
pub(super) struct Evening(HashMap<PlayerId, Tally>);

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) played: u32,
    pub(super) won: u32,
    pub(super) points: u32,
}

impl Evening {
    pub(super) fn of(&self, player: PlayerId) -> Tally {
        self.0.get(&player).copied().unwrap_or_default()
    }

    pub(super) fn tidy(&mut self, members: impl Iterator<Item = PlayerId>) {
        if self.0.len() > REMEMBERED {
            self.0 = members.filter_map(|player| self.0.remove_entry(&player)).collect();
        }
    }

    /// One point for playing, and one for each seat outscored.
    pub(super) fn add(&mut self, participants: &[Participant], scores: &[i32]) {
        for Participant { player, result, .. } in participants {
            let Some(player) = player else { continue };
            let tally = self.0.entry(*player).or_default();
            tally.played += 1;
            tally.won += u32::from(result.won);
            tally.points += 1 + scores.iter().filter(|&&score| score < result.score).count() as u32;
        }
    }
}
