//! The points that people gather in one room, across all its games.

use std::collections::BTreeMap;

use arcade_protocol::Contest;
use serde::{Deserialize, Serialize};

use super::finish::{Finish, Finisher};
use super::lineup::Entry;
use super::members::Members;
use crate::identity::PlayerId;

/// Past this many players, those who are no longer in the room are forgotten.
const REMEMBERED: usize = 256;

/// By player, so that stepping out for a moment loses nothing. JSON has no such keys, so it is saved as a list.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<(PlayerId, Tally)>", into = "Vec<(PlayerId, Tally)>")]
pub(super) struct Points(BTreeMap<PlayerId, Tally>);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub(super) played: u32,
    pub(super) won: u32,
    pub(super) points: u32,
}

impl Points {
    pub(super) fn of(&self, player: PlayerId) -> Tally {
        self.0.get(&player).copied().unwrap_or_default()
    }

    pub(super) fn merge(&mut self, earlier: PlayerId, now: PlayerId) {
        let (Tally { played, won, points }, tally) =
            (self.0.remove(&earlier).unwrap_or_default(), self.0.entry(now).or_default());
        *tally = Tally { played: tally.played + played, won: tally.won + won, points: tally.points + points };
    }

    /// Hundredths of a point for each match. A newcomer is taken to be as good as the rest are on average.
    pub(super) fn strength(&self, player: Option<PlayerId>) -> u32 {
        let rate = |points: u32, played: u32| points.saturating_mul(100).checked_div(played);
        let sum = |part: fn(&Tally) -> u32| self.0.values().map(part).fold(0, u32::saturating_add);
        let own = player.map(|player| self.of(player)).and_then(|own| rate(own.points, own.played));
        own.or_else(|| rate(sum(|it| it.points), sum(|it| it.played))).unwrap_or(1).min(1000)
    }

    /// One point for playing, and one for each seat beaten. A team's players each count as beating half of it.
    pub(super) fn add(&mut self, finish: &Finish, members: &Members) {
        if self.0.len() > REMEMBERED {
            self.0 = members.iter().filter_map(|(_, member)| self.0.remove_entry(&member.player)).collect();
        }
        for finisher @ Finisher { entry, result, .. } in &finish.finishers {
            let Some(player) = entry.and_then(Entry::identity) else { continue };
            let beaten = match finish.live.contest {
                _ if result.left => 0,
                Contest::Together => finish.finishers.len() / 2,
                Contest::Versus | Contest::FreePlay => finish.beaten(finisher).count(),
            };
            let tally = self.0.entry(player).or_default();
            tally.played += 1;
            tally.won += u32::from(result.won);
            tally.points += 1 + beaten as u32;
        }
    }
}

impl From<Vec<(PlayerId, Tally)>> for Points {
    fn from(tallies: Vec<(PlayerId, Tally)>) -> Self {
        Self(tallies.into_iter().collect())
    }
}

impl From<Points> for Vec<(PlayerId, Tally)> {
    fn from(points: Points) -> Self {
        points.0.into_iter().collect()
    }
}
