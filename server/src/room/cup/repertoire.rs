//! The games that a room's cups are made of, and what those have had of them lately.

use std::collections::VecDeque;

use arcade_protocol::evening::{CUP_ROUNDS, Candidate};
use arcade_protocol::{Contest, Dice, Notice, Rules, Seat, printable};
use serde::{Deserialize, Serialize};

const CANDIDATES: usize = 3;
/// No game comes with the same twist twice in this many cups, for as long as there is another to offer.
const CUPS_REMEMBERED: usize = 3;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::room) struct Repertoire {
    /// As the leader has chosen. Empty for the usual ones.
    pub(in crate::room) games: Vec<String>,
    /// Each round's game and twist, newest first.
    recent: VecDeque<(String, Option<String>)>,
}

/// The round that is to be voted on.
pub(super) struct Slot<'a> {
    /// The games of this cup so far.
    pub(super) played: &'a [String],
    pub(super) rounds: usize,
    pub(super) seats: usize,
    /// For the games that can have them.
    pub(super) teams: Option<u8>,
}

#[derive(Clone, Copy)]
struct Variant<'a> {
    rules: &'a Rules,
    twist: Option<&'a str>,
}

impl Repertoire {
    pub(in crate::room) fn choose(&mut self, typed: &[String], games: &[Rules]) -> Result<(), Notice> {
        let possible = || games.iter().filter(|game| game.cup_round.is_some()).map(|game| &game.info);
        if let Some(unknown) = typed.iter().find(|typed| !possible().any(|game| game.is_named(typed))) {
            let allowed = Vec::from_iter(possible().map(|game| game.name)).join(", ");
            return Err(Notice::bad_option("games", printable(unknown), allowed));
        }
        let chosen = possible().filter(|game| typed.iter().any(|typed| game.is_named(typed)));
        self.games = chosen.map(|game| game.name.to_owned()).collect();
        Ok(())
    }

    pub(super) fn note(&mut self, game: &str, twist: Option<&str>) {
        self.recent.push_front((game.to_owned(), twist.map(str::to_owned)));
        self.recent.truncate(CUPS_REMEMBERED * *CUP_ROUNDS.end() as usize);
    }

    /// Each game once if there are enough, and otherwise with several twists.
    pub(super) fn offer(&self, games: &[Rules], slot: &Slot<'_>, dice: &mut Dice) -> Vec<Candidate> {
        let mut variants = self.suitable(games, slot, dice);
        let mut offered: Vec<Variant<'_>> = Vec::new();
        while offered.len() < CANDIDATES {
            let times = |next: &Variant<'_>| offered.iter().filter(|it| it.game() == next.game()).count();
            let Some(next) = (0..variants.len()).min_by_key(|&index| times(&variants[index])) else { break };
            offered.push(variants.remove(next));
        }
        let candidate = |Variant { rules, twist }| Candidate {
            game: rules.info.name.to_owned(),
            twist: twist.map(str::to_owned),
            teams: slot.teams.filter(|_| rules.info.option("teams").is_some()),
            voters: Vec::new(),
        };
        offered.into_iter().map(candidate).collect()
    }

    /// The best first. Each wish gives way to those before it.
    fn suitable<'a>(&self, games: &'a [Rules], slot: &Slot<'_>, dice: &mut Dice) -> Vec<Variant<'a>> {
        let all = games.iter().filter(|rules| rules.cup_round.is_some()).flat_map(|rules| {
            let twists = [None].into_iter().chain(rules.info.twists().iter().copied().map(Some));
            twists.map(move |twist| Variant { rules, twist })
        });
        let mut variants = dice.shuffled(all.collect());
        let lately = || self.recent.iter().take((CUPS_REMEMBERED - 1) * slot.rounds + slot.played.len());
        let in_this_cup = |it: &Variant<'_>| slot.played.iter().filter(|game| *game == it.game()).count();
        let wishes: [&dyn Fn(&Variant<'_>) -> usize; 8] = [
            &|it| (!it.rules.is_in_cup_of(&self.games)).into(),
            &|it| (usize::from(*it.rules.info.seats.end()) < slot.seats.min(Seat::MAX)).into(),
            // The same points for all would leave the last round with nothing to decide.
            &|it| (slot.is_last() && it.is_together()).into(),
            &|it| lately().filter(|round| it.is(round)).count(),
            &in_this_cup,
            &|it| slot.played.last().is_some_and(|last| last == it.game()).into(),
            &|it| in_this_cup(it).min(1) * lately().filter(|(game, _)| game == it.game()).count(),
            &|it| (slot.has_twists() && it.twist.is_none() && !it.rules.info.twists().is_empty()).into(),
        ];
        for fault in wishes {
            let least = variants.iter().map(fault).min();
            variants.retain(|variant| Some(fault(variant)) == least);
        }
        variants.sort_by_key(|it| it.twist.is_some());
        variants
    }
}

impl Slot<'_> {
    /// The first rounds are for learning the games.
    pub(super) fn has_twists(&self) -> bool {
        self.played.len() >= (self.rounds / 2).min(2)
    }

    pub(super) fn is_last(&self) -> bool {
        self.played.len() + 1 == self.rounds
    }
}

impl Variant<'_> {
    fn game(&self) -> &'static str {
        self.rules.info.name
    }

    fn is(&self, (game, twist): &(String, Option<String>)) -> bool {
        game == self.game() && twist.as_deref() == self.twist
    }

    fn is_together(&self) -> bool {
        let options = self.rules.cup_round.iter().flat_map(|round| round.options).copied().collect();
        (self.rules.info.contest)(&options) == Contest::Together
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use arcade_protocol::games;

    use super::*;

    /// Five rounds, with whichever candidate the dice pick.
    fn cup(repertoire: &mut Repertoire, seats: usize, dice: &mut Dice) -> Vec<(String, Option<String>)> {
        let (mut played, mut rounds) = (Vec::new(), Vec::new());
        while played.len() < 5 {
            let ballot =
                repertoire.offer(games::ALL, &Slot { played: &played, rounds: 5, seats, teams: None }, dice);
            let Candidate { game, twist, .. } = dice.shuffled(ballot).remove(0);
            repertoire.note(&game, twist.as_deref());
            played.push(game.clone());
            rounds.push((game, twist));
        }
        rounds
    }

    #[test]
    fn a_cup_has_every_party_game_before_any_twice_and_three_cups_repeat_no_twist() {
        for (seed, seats) in (0..200).zip([2, 4, 5, 6].into_iter().cycle()) {
            let (mut repertoire, mut dice) = (Repertoire::default(), Dice::new(seed.into()));
            let cups = [(); 10].map(|()| cup(&mut repertoire, seats, &mut dice));
            for cup in &cups {
                assert_eq!(BTreeSet::from_iter(cup[..4].iter().map(|(game, _)| game)).len(), 4, "{cups:?}");
                assert_ne!(cup[4].0, "raid");
            }
            assert!(cups[0][2..].iter().all(|(game, twist)| twist.is_some() || game == "pong"));
            assert!(cups.windows(3).all(|three| BTreeSet::from_iter(three.concat()).len() == 15), "{cups:?}");
        }
    }

    #[test]
    fn the_leader_s_games_are_the_only_ones_and_one_that_cannot_be_in_a_cup_is_refused() {
        let (mut repertoire, mut dice) = (Repertoire::default(), Dice::new(1.into()));
        repertoire.choose(&["Bombs".into(), "invaders".into()], games::ALL).unwrap();
        let games = BTreeSet::from_iter(cup(&mut repertoire, 4, &mut dice).into_iter().map(|(game, _)| game));
        assert_eq!(Vec::from_iter(games), ["bombs", "invaders"]);
        let refusal = repertoire.choose(&["maze".into()], games::ALL).unwrap_err();
        assert_eq!(refusal.values["allowed"], "pong, shooter, invaders, life, rumble, cycles, bombs, raid");
    }
}
