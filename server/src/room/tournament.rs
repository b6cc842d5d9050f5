//! A round robin: everyone plays everyone once, one match at a time.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

use arcade_protocol::{Code, MemberId, Name, Notice, Seat, Standing, TournamentView};
use serde::{Deserialize, Serialize};

use super::occupant::Occupant;
use super::party::Party;
use crate::identity::PlayerId;
use crate::outbox::Outbox;

const ENTRANTS: RangeInclusive<usize> = 3..=16;
const LISTED_FIXTURES: usize = 16;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Tournament {
    entrants: Vec<(MemberId, Standing)>,
    /// Everyone who has entered, so that nobody leaves a bad record and starts afresh.
    players: Vec<PlayerId>,
    /// The first is the one being played.
    fixtures: VecDeque<Fixture>,
    /// Winner and loser of each decided fixture.
    wins: Vec<[usize; 2]>,
}

/// People are named by their place among the entrants.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Fixture {
    pair: [usize; 2],
    /// Who sits out the round that this belongs to.
    bye: Option<usize>,
}

impl Tournament {
    /// Of everyone who is seated or queued.
    pub(super) fn of(party: &Party) -> Result<Self, Notice> {
        let people = Vec::from_iter(players(party));
        let wrong_size = || Code::TournamentSize.with("min", ENTRANTS.start()).with("max", ENTRANTS.end());
        ENTRANTS.contains(&people.len()).then(|| Self::new(people)).ok_or_else(wrong_size)
    }

    fn new(people: Vec<(MemberId, PlayerId, &Name)>) -> Self {
        let mut tournament = Self { fixtures: round_robin(people.len()), ..Self::default() };
        people.into_iter().for_each(|(id, player, name)| tournament.add(id, player, name));
        tournament
    }

    /// Enters newcomers, and follows changes of name.
    pub(super) fn follow(&mut self, party: &mut Party, out: &mut Outbox) {
        for (id, standing) in &mut self.entrants {
            party.members.get(*id).into_iter().for_each(|member| standing.name.clone_from(&member.name));
        }
        if !self.is_over() {
            players(party).for_each(|(id, player, name)| self.enter_late(id, player, name));
            let has_place =
                |_: &Party, id| self.entrants.iter().any(|(entrant, it)| *entrant == id && !it.left);
            party.tell_those_left_out(has_place, &Code::TournamentClosed.with("limit", ENTRANTS.end()), out);
        }
    }

    /// After the last match there are `seats` empty ones.
    pub(super) fn seat_next(&self, seats: usize, party: &mut Party) {
        party.members.clear_ready();
        party.seating.assign(
            self.next_pair().map_or(vec![Occupant::Empty; seats], |pair| pair.map(Occupant::Member).into()),
        );
    }

    /// Their matches are spread among the others, after the one that is due. Those who have left forfeit theirs.
    fn enter_late(&mut self, id: MemberId, player: PlayerId, name: &Name) {
        let newcomer = self.entrants.len();
        if newcomer == *ENTRANTS.end() || self.players.contains(&player) {
            return;
        }
        self.add(id, player, name);
        let (gone, here): (Vec<_>, Vec<_>) = (0..newcomer).partition(|&other| self.entrants[other].1.left);
        gone.into_iter().for_each(|other| self.award(newcomer, other));
        for (other, place) in here.into_iter().zip((1..).step_by(2)) {
            self.fixtures
                .insert(self.fixtures.len().min(place), Fixture { pair: [other, newcomer], bye: None });
        }
        // The rounds that the byes belonged to are no more.
        self.fixtures.iter_mut().for_each(|fixture| fixture.bye = None);
    }

    pub(super) fn is_sound(&self) -> bool {
        let in_fixtures =
            self.fixtures.iter().flat_map(|fixture| fixture.pair.into_iter().chain(fixture.bye));
        in_fixtures.chain(self.wins.iter().flatten().copied()).all(|entrant| entrant < self.entrants.len())
    }

    pub(super) fn fixtures(&self) -> Vec<[Name; 2]> {
        let names = |fixture: &Fixture| fixture.pair.map(|entrant| self.entrants[entrant].1.name.clone());
        self.fixtures.iter().take(LISTED_FIXTURES).map(names).collect()
    }

    pub(super) fn is_over(&self) -> bool {
        self.fixtures.is_empty()
    }

    pub(super) fn view(&self) -> TournamentView {
        let points = |entrant: usize| 2 * self.entrants[entrant].1.won + self.entrants[entrant].1.drawn;
        let wins_among_equals =
            |entrant| self.wins.iter().filter(|[a, b]| *a == entrant && points(*a) == points(*b)).count();
        let mut order: Vec<_> = (0..self.entrants.len()).collect();
        order.sort_by_key(|&entrant| {
            let standing = &self.entrants[entrant].1;
            (standing.left, Reverse((points(entrant), wins_among_equals(entrant), standing.margin)))
        });
        let table: Vec<_> = order.into_iter().map(|entrant| self.entrants[entrant].1.clone()).collect();
        let bye =
            self.fixtures.front().and_then(|fixture| fixture.bye).map(|entrant| &self.entrants[entrant].1);
        TournamentView {
            champion: table.first().filter(|best| self.is_over() && !best.left).map(|best| best.name.clone()),
            bye: bye.filter(|standing| !standing.left).map(|standing| standing.name.clone()),
            matches_left: self.fixtures.len() as u32,
            table,
        }
    }

    fn next_pair(&self) -> Option<[MemberId; 2]> {
        self.fixtures.front().map(|fixture| fixture.pair.map(|entrant| self.entrants[entrant].0))
    }

    pub(super) fn record(&mut self, winner: Option<Seat>, scores: &[i32]) {
        let Some(Fixture { pair, .. }) = self.fixtures.pop_front() else { return };
        if let &[first, second] = scores {
            self.entrants[pair[0]].1.margin += first.saturating_sub(second);
            self.entrants[pair[1]].1.margin -= first.saturating_sub(second);
        }
        match winner {
            Some(Seat(0)) => self.award(pair[0], pair[1]),
            Some(_) => self.award(pair[1], pair[0]),
            None => pair.into_iter().for_each(|entrant| self.entrants[entrant].1.drawn += 1),
        }
    }

    /// The match that is due is lost by whichever of its two is `absent`.
    pub(super) fn walk_over(&mut self, absent: &[MemberId]) {
        let Some(Fixture { pair: [first, second], .. }) = self.fixtures.pop_front() else { return };
        match [first, second].map(|entrant| absent.contains(&self.entrants[entrant].0)) {
            [false, _] => self.award(first, second),
            [true, false] => self.award(second, first),
            [true, true] => {
                [first, second].into_iter().for_each(|entrant| self.entrants[entrant].1.lost += 1)
            }
        }
    }

    pub(super) fn withdraw(&mut self, id: MemberId) {
        let Some(leaver) = self.entrants.iter().position(|(entrant, _)| *entrant == id) else { return };
        self.entrants[leaver].1.left = true;
        let (forfeited, kept) = self.fixtures.iter().partition(|fixture| fixture.pair.contains(&leaver));
        self.fixtures = kept;
        for Fixture { pair: [first, second], .. } in forfeited {
            self.award(if first == leaver { second } else { first }, leaver);
        }
    }

    fn add(&mut self, id: MemberId, player: PlayerId, name: &Name) {
        self.entrants
            .push((id, Standing { name: name.clone(), won: 0, drawn: 0, lost: 0, margin: 0, left: false }));
        self.players.push(player);
    }

    fn award(&mut self, winner: usize, loser: usize) {
        self.entrants[winner].1.won += 1;
        self.entrants[loser].1.lost += 1;
        self.wins.push([winner, loser]);
    }
}

fn players(party: &Party) -> impl Iterator<Item = (MemberId, PlayerId, &Name)> {
    party
        .seating
        .players()
        .filter_map(|id| party.members.get(id).map(|member| (id, member.player, &member.name)))
}

/// The circle method: one place stays put while the others turn. With an odd count it is the bye.
fn round_robin(count: usize) -> VecDeque<Fixture> {
    let turning = count - 1 + count % 2;
    let round = |round: usize| {
        let bye = (count % 2 == 1).then_some(round);
        let across =
            (1..=turning / 2).map(move |step| [(round + step) % turning, (round + turning - step) % turning]);
        across.chain(bye.is_none().then_some([round, turning])).map(move |pair| Fixture { pair, bye })
    };
    (0..turning).flat_map(round).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn tournament(count: usize) -> Tournament {
        let names: Vec<Name> = (0..count).map(|n| n.to_string().into()).collect();
        Tournament::new(
            (0..).zip(&names).map(|(n, name)| (MemberId(n), PlayerId([n as u8; 16]), name)).collect(),
        )
    }

    fn play(tournament: &mut Tournament, margin: i32) {
        tournament.record((margin != 0).then_some(Seat((margin < 0).into())), &[margin, 0]);
    }

    #[test]
    fn everyone_meets_everyone_once_and_plays_at_most_once_a_round() {
        for count in ENTRANTS {
            let fixtures = Vec::from(round_robin(count));
            let pairs: BTreeSet<_> = fixtures.iter().map(|fixture| BTreeSet::from(fixture.pair)).collect();
            assert_eq!([pairs.len(), fixtures.len()], [count * (count - 1) / 2; 2]);
            for round in fixtures.chunks(count / 2) {
                let present: BTreeSet<_> =
                    round.iter().flat_map(|fixture| fixture.pair).chain(round[0].bye).collect();
                assert_eq!(present, (0..count).collect());
            }
        }
    }

    #[test]
    fn a_tie_on_points_goes_to_whoever_won_the_meeting() {
        let mut tournament = tournament(4);
        while let Some([first, second]) = tournament.next_pair() {
            // 0 and 1 both win twice. 0 wins by more, but 1 beat 0.
            let beats = |a: MemberId, b: MemberId| {
                [(1, 0), (0, 2), (0, 3), (1, 2), (3, 1), (2, 3)].contains(&(a.0, b.0))
            };
            let margin =
                if first.0 == 0 || second.0 == 0 { 7 } else { 1 } * if beats(first, second) { 1 } else { -1 };
            play(&mut tournament, margin);
        }
        assert_eq!(tournament.view().champion.unwrap().as_str(), "1");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn it_ends_with_a_full_table_whoever_leaves(count in ENTRANTS, events in prop::collection::vec((-3..=3, 0..200u32), 120)) {
            let (mut tournament, mut gone) = (tournament(count), BTreeSet::new());
            for (margin, leaver) in events {
                prop_assert!(tournament.next_pair().iter().flatten().all(|id| !gone.contains(id)));
                play(&mut tournament, margin);
                if leaver > 0 && !tournament.is_over() {
                    tournament.withdraw(MemberId(leaver));
                    gone.insert(MemberId(leaver));
                }
            }
            let view = tournament.view();
            prop_assert!(view.table.iter().all(|row| (row.won + row.drawn + row.lost) as usize == count - 1));
            let best = view.table.iter().filter(|row| !row.left).map(|row| 2 * row.won + row.drawn).max();
            prop_assert_eq!(best, Some(2 * view.table[0].won + view.table[0].drawn));
            prop_assert_eq!(view.champion.as_ref(), Some(&view.table[0].name));
        }
    }
}
