//! A match of short rounds, each won by the last player standing.

use serde::{Deserialize, Serialize};

use super::{HARMLESS_TICKS, seated};
use crate::{Dice, Feat, Outcome, Seat, Setup, TICKS_PER_SECOND};

const READY_TICKS: u16 = 90;
/// From the deciding fall to the next round.
const AFTERMATH_TICKS: u16 = 130;

const OUTLASTING_POINTS: i32 = 5;
const KNOCK_OUT_POINTS: i32 = 5;
const ROUND_POINTS: i32 = 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bout {
    /// From 1.
    pub round: u8,
    pub stakes: Stakes,
    /// Ticks since the round was laid out.
    pub clock: u16,
    /// The clock when the round was decided, and for whom.
    pub decided: Option<u16>,
    pub winner: Option<Seat>,
    pub ticks_left: u16,
    /// Drawn anew for each round. It varies whatever has no dice at hand, such as the bots' mistakes.
    pub luck: u16,
    /// In the whole match.
    pub falls: u16,
    pub players: Vec<Contender>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stakes {
    Ordinary,
    Last,
    /// One more, because the lead was shared after the last.
    Decider,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contender {
    pub score: i32,
    pub fall: Option<Fall>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fall {
    pub clock: u16,
    /// `None` for the arena's doing.
    pub by: Option<Seat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Ready,
    Fight,
    Over,
}

impl Stakes {
    fn with_time_for(ticks_left: u16, usual_ticks: u16) -> Self {
        if ticks_left > usual_ticks * 3 / 2 { Self::Ordinary } else { Self::Last }
    }
}

impl Bout {
    pub fn stage(&self) -> Stage {
        match self.decided {
            _ if self.clock <= READY_TICKS => Stage::Ready,
            // Play goes on for a moment, or a rival's fall that was only guessed would freeze the screen.
            Some(clock) if self.since(clock) >= HARMLESS_TICKS.into() => Stage::Over,
            _ => Stage::Fight,
        }
    }

    /// Ticks since the round's fight began.
    pub fn fought(&self) -> u16 {
        self.since(READY_TICKS)
    }

    pub fn since(&self, clock: u16) -> u16 {
        self.clock.saturating_sub(clock)
    }

    pub fn fall(&self, seat: Seat) -> Option<Fall> {
        self.players.get(seat.index())?.fall
    }

    pub fn is_standing(&self, seat: Seat) -> bool {
        self.players.get(seat.index()).is_some_and(|player| player.fall.is_none())
    }

    pub(crate) fn has_been_out_for(&self, seat: Seat, ticks: u8) -> bool {
        self.fall(seat).is_some_and(|fall| self.since(fall.clock) >= ticks.into())
    }

    pub fn standing(&self) -> impl Iterator<Item = Seat> {
        seated(&self.players).filter(|(_, player)| player.fall.is_none()).map(|(seat, _)| seat)
    }

    /// The first round needs no time to get ready, since the match has a countdown.
    pub(crate) fn new(setup: &Setup, usual_ticks: u16, dice: &mut Dice) -> Self {
        let ticks_left = (setup.number("seconds") * TICKS_PER_SECOND as i32) as u16;
        Self {
            round: 1,
            stakes: Stakes::with_time_for(ticks_left, usual_ticks),
            clock: READY_TICKS,
            decided: None,
            winner: None,
            ticks_left,
            luck: u16::from_le_bytes(dice.bytes()),
            falls: 0,
            players: vec![Contender::default(); setup.seats()],
        }
    }

    /// Lets a tick pass, and says whether it is one of the fight.
    pub(crate) fn pass_time(&mut self) -> bool {
        if !self.is_spent() {
            (self.clock, self.ticks_left) = (self.clock.saturating_add(1), self.ticks_left.saturating_sub(1));
        }
        self.stage() == Stage::Fight
    }

    /// Takes all of a tick's falls at once, each with who caused it, so that no seat goes first.
    pub(crate) fn knock_out(&mut self, falls: &[(Seat, Option<Seat>)]) {
        let mut fallen = 0;
        for &(seat, by) in falls {
            if self.is_standing(seat) {
                self.players[seat.index()].fall = Some(Fall { clock: self.clock, by });
                self.credit(by.filter(|&by| by != seat), KNOCK_OUT_POINTS);
                fallen += 1;
            }
        }
        if fallen == 0 {
            return;
        }
        self.falls = self.falls.saturating_add(fallen);
        let standing: Vec<_> = self.standing().collect();
        standing.iter().for_each(|&seat| self.credit(Some(seat), OUTLASTING_POINTS * i32::from(fallen)));
        if standing.len() <= 1 {
            self.decide(standing.first().copied());
        }
    }

    /// Points count only until the round is decided.
    pub(crate) fn credit(&mut self, seat: Option<Seat>, points: i32) {
        if let (Some(player), None) = (seat.and_then(|seat| self.players.get_mut(seat.index())), self.decided)
        {
            player.score = player.score.saturating_add(points);
        }
    }

    pub(crate) fn decide(&mut self, winner: Option<Seat>) {
        if self.decided.is_none() {
            self.credit(winner, ROUND_POINTS);
            (self.decided, self.winner) = (Some(self.clock), winner);
        }
    }

    /// Says whether a new round has begun, which the game must lay out. `usual_ticks` is how long one takes.
    pub(crate) fn begin_round(&mut self, usual_ticks: u16, dice: &mut Dice) -> bool {
        if !self.is_spent() || self.outcome().is_some() {
            return false;
        }
        self.stakes = match self.stakes {
            Stakes::Ordinary if self.ticks_left > 0 => Stakes::with_time_for(self.ticks_left, usual_ticks),
            _ => Stakes::Decider,
        };
        (self.round, self.clock, self.decided, self.winner) = (self.round.saturating_add(1), 0, None, None);
        self.luck = u16::from_le_bytes(dice.bytes());
        self.players.iter_mut().for_each(|player| player.fall = None);
        true
    }

    pub(crate) fn scores(&self) -> Vec<i32> {
        self.players.iter().map(|player| player.score).collect()
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        let is_last = self.stakes != Stakes::Ordinary || self.ticks_left == 0;
        let outcome = (self.is_spent() && is_last).then(|| Outcome::by_score(&self.scores()))?;
        (outcome.winner.is_some() || self.stakes == Stakes::Decider).then_some(outcome)
    }

    /// The winner's fall, after the round is decided, counts for nothing.
    pub(crate) fn feats(&self, before: &Self) -> Vec<Feat> {
        let fallen = before.standing().filter(|&seat| self.winner != Some(seat));
        fallen
            .filter_map(|of| Some(Feat::KnockOut { of, by: self.fall(of)?.by.filter(|&by| by != of) }))
            .collect()
    }

    /// `pieces` is the length of the game's own list of players.
    pub(crate) fn is_sound(&self, pieces: usize) -> bool {
        (2..=Seat::MAX).contains(&pieces) && self.players.len() == pieces
    }

    fn is_spent(&self) -> bool {
        self.decided.is_some_and(|clock| self.since(clock) >= AFTERMATH_TICKS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::party::versus;

    const ROUND: u16 = 20 * 60;

    fn bout(seats: usize) -> (Bout, Dice) {
        let (setup, mut dice) =
            (versus("").setup(&[("seats", seats)].into_iter().collect()), Dice::new(1.into()));
        (Bout::new(&setup.unwrap(), ROUND, &mut dice), dice)
    }

    /// Plays two-seat rounds of 20 s that the given seats lose, and lists what each was for.
    fn rounds(losers: &[&[u8]]) -> (Vec<Stakes>, Option<Outcome>) {
        let (mut bout, mut dice) = bout(2);
        let play = |losers: &&[u8]| {
            bout.begin_round(ROUND, &mut dice);
            while !bout.is_spent() {
                bout.pass_time();
                if bout.clock == ROUND - AFTERMATH_TICKS {
                    bout.knock_out(&Vec::from_iter(losers.iter().map(|&seat| (Seat(seat), None))));
                }
            }
            bout.stakes
        };
        (losers.iter().map(play).collect(), bout.outcome())
    }

    #[test]
    fn points_go_for_outlasting_for_knocking_out_and_for_the_round() {
        let (mut bout, _) = bout(4);
        bout.knock_out(&[(Seat(0), Some(Seat(1)))]);
        assert_eq!(bout.scores(), [0, 10, 5, 5]);
        bout.knock_out(&[(Seat(1), Some(Seat(1))), (Seat(2), Some(Seat(0)))]);
        assert_eq!((bout.scores(), bout.winner), (vec![5, 10, 5, 25], Some(Seat(3))));
        bout.knock_out(&[(Seat(3), Some(Seat(0)))]);
        assert_eq!((bout.scores(), bout.winner), (vec![5, 10, 5, 25], Some(Seat(3))));
    }

    #[test]
    fn the_last_round_is_announced_and_a_shared_lead_gets_one_more() {
        use Stakes::{Decider, Last, Ordinary};
        let (stakes, outcome) = rounds(&[&[0], &[0], &[1], &[0], &[0]]);
        assert_eq!(stakes, [Ordinary, Ordinary, Ordinary, Ordinary, Last]);
        assert_eq!(outcome, Some(Outcome { winner: Some(Seat(1)) }));
        assert_eq!(rounds(&[&[0], &[0], &[1], &[1], &[0, 1]]).1, None);
        let (stakes, outcome) = rounds(&[&[0, 1][..]; 6]);
        assert_eq!((stakes[5], outcome), (Decider, Some(Outcome { winner: None })));
    }
}
