//! A match of short rounds, each won by the last player or team standing.

use serde::{Deserialize, Serialize};

use super::help::{SAFE_TICKS, most_shields, shields_due};
use super::{HARMLESS_TICKS, Help, seated};
use crate::{Buttons, Dice, Feat, Outcome, Seat, Setup, TICKS_PER_SECOND, Teams};

const READY_TICKS: u16 = 90;
/// From the deciding fall to the next round.
const AFTERMATH_TICKS: u16 = 130;

const OUTLASTING_POINTS: i32 = 5;
const KNOCK_OUT_POINTS: i32 = 5;
const LEADER_POINTS: i32 = 15;
const ROUND_POINTS: i32 = 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bout {
    /// From 1.
    pub round: u8,
    pub stakes: Stakes,
    /// Ticks since the round was laid out.
    pub clock: u16,
    /// The clock when the round was decided, and for whom. Their teammates have won it too.
    pub decided: Option<u16>,
    pub winner: Option<Seat>,
    pub ticks_left: u16,
    /// Drawn anew for each round. It varies whatever has no dice at hand, such as the bots' mistakes.
    pub luck: u16,
    /// In the whole match.
    pub falls: u16,
    pub players: Vec<Contender>,
    pub team_size: Teams,
    /// Whether those who are behind get help. Putting out the `leader`, or one of that team, is then worth more.
    pub helps: bool,
    pub leader: Option<Seat>,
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
    /// The team's, if there are teams.
    pub score: i32,
    pub fall: Option<Fall>,
    pub help: Help,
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

    /// A winner's fall, after the round is decided, counts for nothing.
    pub fn loss(&self, seat: Seat) -> Option<Fall> {
        self.fall(seat).filter(|fall| !self.has_won(seat) || Some(fall.clock) <= self.decided)
    }

    pub fn has_won(&self, seat: Seat) -> bool {
        self.winner.is_some_and(|winner| self.are_allies(winner, seat))
    }

    pub fn leads(&self, seat: Seat) -> bool {
        self.leader.is_some_and(|leader| self.are_allies(leader, seat))
    }

    pub fn are_allies(&self, one: Seat, other: Seat) -> bool {
        self.team_size.are_allies(one, other)
    }

    /// Whether what belongs to `owner` is harmless to `seat`, for being a teammate's.
    pub fn spares(&self, seat: Seat, owner: Option<Seat>) -> bool {
        owner.is_some_and(|owner| owner != seat && self.team_size.are_allies(seat, owner))
    }

    /// Those who are still in.
    pub fn rivals(&self, of: Seat) -> impl Iterator<Item = Seat> {
        self.standing().filter(move |&seat| !self.are_allies(seat, of))
    }

    pub fn shields(&self, seat: Seat) -> u8 {
        self.players.get(seat.index()).map_or(0, |player| player.help.shields)
    }

    /// Ticks since one of their shields took a blow, for as long as that keeps them safe.
    pub fn saved_for(&self, seat: Seat) -> Option<u16> {
        Some(self.since(self.players.get(seat.index())?.help.saved?)).filter(|&ticks| ticks < SAFE_TICKS)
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
        let cup = Vec::from_iter(setup.cup_points.iter().map(|&points| points as i32));
        let most = if setup.helps() { most_shields(setup.seats() / setup.teams().size()) } else { 0 };
        let contender = |index| {
            let owed = shields_due(&cup, index).min(most);
            Contender { help: Help { shields: owed, owed, ..Help::default() }, ..Contender::default() }
        };
        let is_for_each = setup.helps() && setup.teams() == Teams::NONE;
        Self {
            round: 1,
            stakes: Stakes::with_time_for(ticks_left, usual_ticks),
            clock: READY_TICKS,
            decided: None,
            winner: None,
            ticks_left,
            luck: u16::from_le_bytes(dice.bytes()),
            falls: 0,
            players: (0..setup.seats()).map(contender).collect(),
            team_size: setup.teams(),
            helps: setup.helps(),
            leader: Outcome::by_score(&cup).winner.filter(|_| is_for_each),
        }
    }

    /// Lets a tick pass, and says whether it is one of the fight.
    pub(crate) fn pass_time(&mut self, inputs: &[Buttons]) -> bool {
        for (player, &held) in self.players.iter_mut().zip(inputs).filter(|_| self.helps) {
            player.help.has_tried |= held != Buttons::NONE;
        }
        if !self.is_spent() {
            (self.clock, self.ticks_left) = (self.clock.saturating_add(1), self.ticks_left.saturating_sub(1));
        }
        self.stage() == Stage::Fight
    }

    /// Says whether a shield takes what would put `seat` out, or has only just done so.
    pub(crate) fn shield(&mut self, seat: Seat) -> bool {
        if self.saved_for(seat).is_none()
            && let Some(Contender { help: help @ Help { shields: 1.., .. }, .. }) =
                self.players.get_mut(seat.index())
        {
            (help.shields, help.saved) = (help.shields - 1, Some(self.clock));
        }
        self.saved_for(seat).is_some()
    }

    /// Takes all of a tick's falls at once, each with who caused it, so that no seat goes first.
    pub(crate) fn knock_out(&mut self, falls: &[(Seat, Option<Seat>)]) {
        let mut fallen = Vec::new();
        for &(seat, by) in falls {
            if self.is_standing(seat) {
                self.players[seat.index()].fall = Some(Fall { clock: self.clock, by });
                let points = if self.leads(seat) { LEADER_POINTS } else { KNOCK_OUT_POINTS };
                self.credit(by.filter(|&by| !self.are_allies(by, seat)), points);
                fallen.push(seat);
            }
        }
        if fallen.is_empty() {
            return;
        }
        self.falls = self.falls.saturating_add(fallen.len() as u16);
        let mut sides: Vec<_> = self.standing().collect();
        sides.dedup_by_key(|&mut seat| self.team_size.side(seat));
        for &seat in &sides {
            let outlasted = fallen.iter().filter(|&&other| !self.are_allies(seat, other)).count();
            self.credit(Some(seat), OUTLASTING_POINTS * outlasted as i32);
        }
        if sides.len() <= 1 {
            self.decide(sides.first().copied());
        }
    }

    /// To the whole of a team. Points count only until the round is decided.
    pub(crate) fn credit(&mut self, seat: Option<Seat>, points: i32) {
        let Some(seat) = seat.filter(|_| self.decided.is_none()) else { return };
        for (_, player) in
            seated(&mut self.players).filter(|(other, _)| self.team_size.are_allies(seat, *other))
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
        if self.helps {
            self.hand_out_help();
        }
        true
    }

    pub(crate) fn scores(&self) -> Vec<i32> {
        self.players.iter().map(|player| player.score).collect()
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        let is_last = self.stakes != Stakes::Ordinary || self.ticks_left == 0;
        let outcome = (self.is_spent() && is_last).then(|| self.team_size.outcome(&self.scores()))?;
        (outcome.winner.is_some() || self.stakes == Stakes::Decider).then_some(outcome)
    }

    pub(crate) fn feats(&self, before: &Self) -> Vec<Feat> {
        let feat = |of| Some(Feat::KnockOut { of, by: self.loss(of)?.by.filter(|&by| by != of) });
        before.standing().filter_map(feat).collect()
    }

    /// `pieces` is the length of the game's own list of players.
    pub(crate) fn is_sound(&self, pieces: usize) -> bool {
        (2..=Seat::MAX).contains(&pieces) && self.players.len() == pieces
    }

    fn hand_out_help(&mut self) {
        let (scores, most) = (self.scores(), most_shields(self.players.len() / self.team_size.size()));
        for (index, Contender { help, .. }) in self.players.iter_mut().enumerate() {
            let shields = if help.has_tried {
                help.owed.saturating_add(shields_due(&scores, index)).min(most)
            } else {
                0
            };
            *help = Help { shields, owed: help.owed, ..Help::default() };
        }
        self.leader = self.team_size.outcome(&scores).winner;
    }

    fn is_spent(&self) -> bool {
        self.decided.is_some_and(|clock| self.since(clock) >= AFTERMATH_TICKS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;
    use crate::games::bombs::Bombs;

    const ROUND: u16 = 20 * 60;

    fn bout(seats: usize) -> (Bout, Dice) {
        bout_with(&format!("seats={seats}"), &[])
    }

    fn bout_with(options: &str, cup_points: &[u32]) -> (Bout, Dice) {
        let options = crate::Options::from_pairs(options);
        let (mut setup, mut dice) = (Bombs::INFO.setup(&options).unwrap(), Dice::new(1.into()));
        setup.cup_points = cup_points.to_vec();
        (Bout::new(&setup, ROUND, &mut dice), dice)
    }

    /// Plays two-seat rounds of 20 s that the given seats lose, and lists what each was for.
    fn rounds(losers: &[&[u8]]) -> (Vec<Stakes>, Option<Outcome>) {
        let (mut bout, mut dice) = bout(2);
        let play = |losers: &&[u8]| {
            bout.begin_round(ROUND, &mut dice);
            while !bout.is_spent() {
                bout.pass_time(&[]);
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
    fn a_team_has_one_score_and_wins_a_round_while_any_of_it_is_left() {
        let (mut bout, _) = bout_with("seats=4 teams=2", &[]);
        bout.knock_out(&[(Seat(0), Some(Seat(2)))]);
        assert_eq!((bout.scores(), bout.decided), (vec![0, 0, 10, 10], None));
        bout.knock_out(&[(Seat(2), Some(Seat(0))), (Seat(3), None)]);
        assert_eq!((bout.scores(), bout.has_won(Seat(0))), (vec![25, 25, 10, 10], true));
        assert_eq!((bout.loss(Seat(0)).is_some(), bout.loss(Seat(1))), (true, None));
    }

    #[test]
    fn help_follows_the_cup_and_then_the_match_and_is_only_for_those_who_try() {
        let shields = |bout: &Bout| Vec::from_iter(Seat::all(4).map(|seat| bout.shields(seat)));
        assert_eq!(shields(&bout_with("seats=4", &[20, 18, 17, 3]).0), [0; 4]);
        let (mut bout, mut dice) = bout_with("seats=4 help=on", &[20, 18, 17, 3]);
        assert_eq!((shields(&bout), bout.leader), (vec![0, 0, 0, 3], Some(Seat(0))));
        assert_eq!([Seat(2), Seat(3), Seat(3)].map(|seat| bout.shield(seat)), [false, true, true]);
        assert_eq!(shields(&bout), [0, 0, 0, 2]);

        bout.knock_out(&[(Seat(0), Some(Seat(3))), (Seat(1), None)]);
        bout.knock_out(&[(Seat(2), None)]);
        assert_eq!(bout.scores(), [0, 0, 10, 40]);
        while !bout.begin_round(ROUND, &mut dice) {
            bout.pass_time(&[Buttons::UP, Buttons::NONE, Buttons::UP, Buttons::UP]);
        }
        assert_eq!((shields(&bout), bout.leader), (vec![3, 0, 0, 3], Some(Seat(3))));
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
