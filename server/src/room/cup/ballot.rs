//! The games that a cup offers for its next round, and the votes for them.

use std::cmp::Reverse;

use arcade_protocol::evening::Candidate;
use arcade_protocol::{Dice, MemberId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::room) struct Ballot(pub(super) Vec<Candidate>);

impl Ballot {
    /// Takes the place of any earlier vote. The error lists what there is to vote for.
    pub(super) fn vote(&mut self, voter: MemberId, game: &str, twist: Option<&str>) -> Result<(), String> {
        let is = |offered: &str, typed: &str| offered.eq_ignore_ascii_case(typed.trim());
        let is_meant = |it: &Candidate| {
            is(&it.game, game) && twist.is_none_or(|twist| is(it.twist.as_deref().unwrap_or("none"), twist))
        };
        let Some(chosen) = self.0.iter().position(is_meant) else {
            let name = |it: &Candidate| {
                it.twist.as_ref().map_or(it.game.clone(), |twist| format!("{} ({twist})", it.game))
            };
            return Err(Vec::from_iter(self.0.iter().map(name)).join(", "));
        };
        self.withdraw(voter);
        self.0[chosen].voters.push(voter);
        Ok(())
    }

    pub(in crate::room) fn withdraw(&mut self, voter: MemberId) {
        self.0.iter_mut().for_each(|candidate| candidate.voters.retain(|&other| other != voter));
    }

    /// The most wanted first. The dice settle a tie.
    pub(super) fn ranking(&self, dice: &mut Dice) -> Vec<&Candidate> {
        let mut candidates = dice.shuffled(self.0.iter().collect());
        candidates.sort_by_key(|candidate| Reverse(candidate.voters.len()));
        candidates
    }
}
