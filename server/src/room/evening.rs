//! The points that people gather in one room, across all its games.

use std::collections::BTreeMap;

use arcade_protocol::{Contest, PlayerResult};
use serde::{Deserialize, Serialize};

use crate::errand::Participant;
use crate::player::PlayerId;

/// Past this many players, those who are no longer in the room are forgotten.
const REMEMBERED: usize = 256;

/// By player, so that stepping out for a moment loses nothing. JSON has no such keys, so it is saved as a list.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<(PlayerId, Tally)>", into = "Vec<(PlayerId, Tally)>")]
pub(super) struct Evening(BTreeMap<PlayerId, Tally>);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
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

    /// One point for playing, and one for each seat beaten. A team's players each count as beating half of it.
    pub(super) fn add(&mut self, participants: &[Participant], contest: Contest) {
        let merit = |result: &PlayerResult| (!result.left, result.won, result.score);
        for Participant { player, result, .. } in participants {
            let Some(player) = player else { continue };
            let beaten = match contest {
                _ if result.left => 0,
                Contest::Together => participants.len() / 2,
                _ => participants.iter().filter(|other| merit(&other.result) < merit(result)).count(),
            };
            let tally = self.0.entry(*player).or_default();
            tally.played += 1;
            tally.won += u32::from(result.won);
            tally.points += 1 + beaten as u32;
        }
    }
}

impl From<Vec<(PlayerId, Tally)>> for Evening {
    fn from(tallies: Vec<(PlayerId, Tally)>) -> Self {
        Self(tallies.into_iter().collect())
    }
}

impl From<Evening> for Vec<(PlayerId, Tally)> {
    fn from(evening: Evening) -> Self {
        evening.0.into_iter().collect()
    }
}
