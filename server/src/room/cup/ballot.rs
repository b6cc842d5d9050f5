//! The games that a cup offers for its next round, and the votes for them.

use arcade_protocol::evening::Candidate;
use arcade_protocol::{Contest, Dice, MemberId, Rules};
use serde::{Deserialize, Serialize};

const CANDIDATES: usize = 3;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::room) struct Ballot(pub(super) Vec<Candidate>);

impl Ballot {
    /// `people` is how many want a seat.
    pub(super) fn draw(
        games: &[Rules],
        played: &[String],
        people: usize,
        is_last_round: bool,
        dice: &mut Dice,
    ) -> Self {
        let most_seats = games.iter().map(|game| *game.info.seats.end()).max().unwrap_or(0);
        let is_eligible = |game: &&Rules| {
            game.cup_round.is_some()
                && usize::from(*game.info.seats.end()) >= people.min(most_seats.into())
                && played.last().is_none_or(|last| last != game.info.name)
        };
        let mut games = dice.shuffled(games.iter().filter(is_eligible).collect());
        games.sort_by_key(|game| {
            let options = game.cup_round.iter().flat_map(|round| round.options).copied().collect();
            // The same points for all would leave the last round with nothing to decide.
            let decides_nothing = is_last_round && (game.info.contest)(&options) == Contest::Together;
            let is_reserve = game.cup_round.is_some_and(|round| round.is_reserve);
            (decides_nothing, is_reserve, played.iter().filter(|name| *name == game.info.name).count())
        });
        let offer = |game: &Rules| Candidate { game: game.info.name.to_owned(), voters: Vec::new() };
        Self(games.into_iter().take(CANDIDATES).map(offer).collect())
    }

    /// Takes the place of any earlier vote. The error lists the games that there are to vote for.
    pub(super) fn vote(&mut self, voter: MemberId, game: &str) -> Result<(), String> {
        let is_meant = |candidate: &Candidate| candidate.game.eq_ignore_ascii_case(game.trim());
        let Some(chosen) = self.0.iter().position(is_meant) else {
            return Err(Vec::from_iter(self.0.iter().map(|candidate| candidate.game.as_str())).join(", "));
        };
        self.withdraw(voter);
        self.0[chosen].voters.push(voter);
        Ok(())
    }

    pub(in crate::room) fn withdraw(&mut self, voter: MemberId) {
        self.0.iter_mut().for_each(|candidate| candidate.voters.retain(|&other| other != voter));
    }

    /// Of the games that `is_possible` still holds for. The dice settle a tie.
    pub(super) fn winner(&self, is_possible: impl Fn(&str) -> bool, dice: &mut Dice) -> Option<&str> {
        let possible = self.0.iter().filter(|candidate| is_possible(&candidate.game)).collect();
        let winner = dice.shuffled(possible).into_iter().max_by_key(|candidate| candidate.voters.len());
        winner.map(|candidate| candidate.game.as_str())
    }
}
