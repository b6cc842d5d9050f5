//! Whole cups and tournaments, while people come and go at random and the server is killed between its writes.

use std::collections::BTreeMap;

use arcade_protocol::evening::{Filed, PastCup};
use arcade_protocol::{Contest, CupRound, Game, Info, Level, OptionSpec, Outcome, PastMatch, Seed, Setup};
use serde::{Deserialize, Serialize};

use super::*;

const NAMES: [&str; 8] = ["ana", "bo", "cy", "dan", "eve", "fay", "gus", "hal"];
/// After this many, everyone comes back and stays.
const MISHAPS: u32 = 120;

/// Two seconds of dice. Game 0 is rated, and game 2 is played together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Dash<const GAME: usize> {
    ticks: u32,
    scores: Vec<i32>,
}

static GAMES: [Rules; 3] = [Rules::of::<Dash<0>>(), Rules::of::<Dash<1>>(), Rules::of::<Dash<2>>()];

impl<const GAME: usize> Game for Dash<GAME> {
    const INFO: Info = Info {
        name: ["rated", "versus", "together"][GAME],
        rules: 1,
        layout: 1,
        seats: 1..=6,
        options: &[OptionSpec::number("seats", "4", 1, 6)],
        contest: |_| if GAME == 2 { Contest::Together } else { Contest::Versus },
        rated: GAME == 0,
    };
    const CUP_ROUND: Option<CupRound> = Some(CupRound { options: &[], is_reserve: false });

    type Command = ();
    type Secret = Dice;
    type Bulk = ();

    fn start(setup: &Setup, seed: Seed) -> (Self, Dice) {
        (Self { ticks: 0, scores: vec![0; setup.seats()] }, Dice::new(seed))
    }

    fn step(&mut self, _: &[Buttons]) {
        self.ticks += 1;
    }

    fn referee(&mut self, dice: &mut Dice) {
        if self.ticks.is_multiple_of(30) {
            self.scores.iter_mut().for_each(|score| *score += dice.roll(0..3));
        }
    }

    fn scores(&self) -> Vec<i32> {
        self.scores.clone()
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.ticks >= 120)
            .then(|| if GAME == 2 { Outcome::default() } else { Outcome::by_score(&self.scores) })
    }

    fn bot(&self, _: Seat, _: Level) -> Buttons {
        Buttons::NONE
    }

    fn is_sound(&self) -> bool {
        true
    }
}

struct Evening {
    arcade: Arcade,
    store: MemoryStore,
    dice: Dice,
    code: RoomCode,
    people: Vec<Guest>,
    /// Only watches, and is back at once after a crash.
    witness: LinkId,
    /// What each entrant gained in each round, as last shown. A round that was lost in a crash is shown again.
    gains: BTreeMap<usize, Vec<(String, u32)>>,
    crashes: u32,
}

#[derive(Default)]
struct Guest {
    link: Option<LinkId>,
    matches: BTreeMap<i64, PastMatch>,
    cups: BTreeMap<i64, PastCup>,
}

impl Evening {
    fn begin(seed: u64) -> Self {
        let (mut store, mut dice) = (MemoryStore::new(), Dice::new(seed.into()));
        let mut arcade = Arcade::upon(&mut store, &Config::default(), &GAMES, seed);
        let witness = greet(&mut arcade, "witness", 99);
        arcade.send(
            witness,
            Create {
                game: pick(&mut dice, &["rated", "versus"]).into(),
                options: options("seats=2"),
                people: 0,
                private: false,
            },
        );
        let (code, is_cup) = (arcade.view(witness).code, seed.is_multiple_of(2));
        let people = (0..dice.roll(3..if is_cup { 9 } else { 5 })).map(|_| Guest::default()).collect();
        let mut evening =
            Self { arcade, store, dice, code, people, witness, gains: BTreeMap::new(), crashes: 0 };
        (0..evening.people.len()).for_each(|who| evening.come(who));
        evening.pass(250);
        evening
            .arcade
            .ask(witness, if is_cup { Cup { rounds: 3 } } else { Tournament { on: true } })
            .unwrap();
        evening.arcade.flush_to(&mut evening.store);
        evening
    }

    fn play_out(&mut self) {
        for step in 0..MISHAPS + 2000 {
            match step {
                ..MISHAPS => self.mishap(),
                MISHAPS => (0..self.people.len()).for_each(|who| self.come(who)),
                _ if self.is_over() => return self.arcade.flush_to(&mut self.store),
                _ => self.arcade.write_to(&mut self.store),
            }
            for link in self.people.iter().filter_map(|guest| guest.link) {
                if self.arcade.view(self.witness).tournament.as_ref().is_some_and(|it| it.matches_left > 0) {
                    self.arcade.send(link, Ready { ready: true });
                }
            }
            self.pass(1000);
        }
        panic!("it never ends: {:?}", self.arcade.view(self.witness));
    }

    fn mishap(&mut self) {
        let who = self.dice.roll(0..self.people.len() as i32) as usize;
        let is_playing = self.arcade.view(self.witness).phase == Phase::Playing;
        match (self.dice.roll(0..100), self.people[who].link) {
            (..3, _) => self.crash(),
            (3..8, Some(link)) => {
                self.listen();
                self.people[who].link = None;
                self.arcade.hang_up(link);
            }
            (8..10, Some(link)) => self.arcade.send(link, pick(&mut self.dice, &[Leave, Stand])),
            (10..40, _) => self.come(who),
            // Matches are short, and are when leaving matters most.
            (40..55, Some(link)) if is_playing => self.arcade.send(link, Leave),
            _ => {}
        }
        // One write at a time, and not always at once, so that a crash can fall between any two.
        if self.dice.roll(0..4) > 0
            && let Some(errand) = self.arcade.hub.poll_errand()
        {
            let answer = self.store.run(errand);
            if self.dice.roll(0..25) == 0 {
                return self.crash();
            }
            self.arcade.hub.take_answer(self.arcade.now, answer);
            self.arcade.deliver();
        }
    }

    fn crash(&mut self) {
        self.listen();
        self.arcade =
            Arcade::upon(&mut self.store, &Config::default(), &GAMES, u64::from_le_bytes(self.dice.bytes()));
        self.people.iter_mut().for_each(|guest| guest.link = None);
        self.witness = greet(&mut self.arcade, "witness", 99);
        self.arcade.ask(self.witness, Join { code: self.code, people: 0 }).unwrap();
        self.crashes += 1;
    }

    fn come(&mut self, who: usize) {
        let link = self.people[who].link.unwrap_or_else(|| {
            let link = greet(&mut self.arcade, NAMES[who], who as u8);
            self.arcade.send(link, Played);
            link
        });
        self.people[who].link = Some(link);
        self.arcade.ask(link, Join { code: self.code, people: 1 }).unwrap();
    }

    /// For any number of nanoseconds up to `most` milliseconds.
    fn pass(&mut self, most: i32) {
        self.arcade.pass(Duration::from_nanos(self.dice.roll(0..most * 1_000_000) as u64));
    }

    fn is_over(&self) -> bool {
        match &self.arcade.view(self.witness).tournament {
            Some(tournament) => tournament.matches_left == 0,
            None => self.arcade.cup(self.witness).stage == CupStage::Podium,
        }
    }

    /// Takes what is worth keeping from the inboxes, before their connections go.
    fn listen(&mut self) {
        for guest in &mut self.people {
            for message in guest.link.iter().flat_map(|link| &self.arcade.clients[link].inbox) {
                let ServerMessage::Played(played) = message else { continue };
                played.matches.iter().for_each(|filed| copy(filed, &mut guest.matches));
                played.cups.iter().for_each(|filed| copy(filed, &mut guest.cups));
            }
        }
        for message in &self.arcade.clients[&self.witness].inbox {
            if let ServerMessage::Room(room) = message
                && let Some(cup) = &room.cup
                && matches!(cup.stage, CupStage::Standings | CupStage::Podium)
            {
                self.gains.insert(
                    cup.played.len(),
                    cup.table.iter().map(|row| (row.name.to_string(), row.gained)).collect(),
                );
            }
        }
    }

    /// Gives the matches, oldest first.
    fn check(&mut self) -> Vec<PastMatch> {
        self.listen();
        let (scores, history) = self.store.records();
        let matches = Vec::from_iter(scores.matches.into_iter().rev());
        let view = self.arcade.view(self.witness);
        for (guest, name) in self.people.iter().zip(NAMES) {
            let own = Vec::from_iter(matches.iter().filter(|past| line(past, name).is_some()));
            assert_eq!(Vec::from_iter(guest.matches.values()), own, "{name}'s own list");
            let won = own.iter().filter(|past| line(past, name).is_some_and(|line| line.won)).count();
            let member = view.members.iter().find(|member| member.name.as_str() == name).unwrap();
            assert_eq!([member.played, member.won], [own.len() as u32, won as u32], "{name}'s evening");
            let games = history.players.iter().filter(|it| it.name.as_str() == name).flat_map(|it| &it.games);
            let career = games.fold([0, 0], |[played, won], game| [played + game.played, won + game.won]);
            assert_eq!(career, [member.played, member.won], "{name}'s page");
            let cups =
                history.cups.iter().filter(|cup| cup.table.iter().any(|row| row.name.as_str() == name));
            assert_eq!(Vec::from_iter(guest.cups.values()), Vec::from_iter(cups), "{name}'s own cups");
        }
        match &view.tournament {
            Some(_) => self.check_tournament(&matches),
            None => self.check_cup(&matches, &history.cups),
        }
        matches
    }

    fn check_cup(&self, matches: &[PastMatch], saved: &[PastCup]) {
        let ([saved], shown) = (saved, self.arcade.cup(self.witness)) else { panic!("{saved:?}") };
        assert_eq!(
            (&saved.games, &shown.played),
            (&matches.iter().map(|past| past.game.clone()).collect(), &saved.games)
        );
        let points = Vec::from_iter(saved.table.iter().map(|row| (row.name.to_string(), row.points)));
        assert_eq!(points, self.arcade.cup_points(self.witness));
        for (name, points) in points {
            let gain =
                |round| self.gains[&round].iter().find(|(it, _)| *it == name).map_or(0, |(_, gain)| *gain);
            assert_eq!(points, (1..=matches.len()).map(gain).sum::<u32>(), "{name}'s points");
            for (round, past) in (1..).zip(matches) {
                let factor = if round == matches.len() { 2 } else { 1 };
                match line(past, &name) {
                    Some(line) if line.left => assert_eq!(gain(round), 0),
                    Some(line) if line.won => assert_eq!(gain(round), 10 * factor),
                    Some(_) => assert!((factor..=10 * factor).contains(&gain(round))),
                    None => assert!(gain(round) == 0 || self.people.len() > Seat::MAX),
                }
            }
        }
    }

    fn check_tournament(&self, matches: &[PastMatch]) {
        let table = &self.arcade.view(self.witness).tournament.as_ref().unwrap().table;
        for row in table {
            let mut counted = [0; 3];
            for rival in table.iter().filter(|rival| rival.name != row.name) {
                let both = |past| line(past, row.name.as_str()).zip(line(past, rival.name.as_str()));
                match matches.iter().filter_map(both).collect::<Vec<_>>()[..] {
                    [(own, other)] => counted[usize::from(!own.won) + usize::from(other.won)] += 1,
                    [] if rival.left => counted[0] += 1,
                    [] => assert!(row.left, "{} never met {}", row.name, rival.name),
                    _ => panic!("{} met {} twice", row.name, rival.name),
                }
            }
            assert_eq!((row.won + row.drawn + row.lost) as usize, table.len() - 1);
            // Between two who both left, the match went to whoever stayed longer.
            assert!(
                row.drawn == counted[1] && (row.left || [row.won, row.drawn, row.lost] == counted),
                "{row:?}"
            );
        }
    }
}

fn greet(arcade: &mut Arcade, name: &str, token: u8) -> LinkId {
    arcade.greet(Format::Binary, HOME, Hello { token: Some(Token([token; 16])), ..Hello::new(name) })
}

fn line<'a>(past: &'a PastMatch, name: &str) -> Option<&'a arcade_protocol::PlayerResult> {
    past.players.iter().find(|player| player.name.as_str() == name)
}

fn copy<T: Clone + PartialEq + std::fmt::Debug>(filed: &Filed<T>, list: &mut BTreeMap<i64, T>) {
    assert_eq!(list.entry(filed.id).or_insert_with(|| filed.record.clone()), &filed.record);
}

/// Even seeds are cups, and odd ones tournaments.
fn play_evenings(first_seed: u64) {
    let count = if std::env::var_os("FULL_SIZE").is_some() { 2500 } else { 50 };
    let (mut crashes, mut matches, mut forfeits) = (0, 0, 0);
    for seed in (first_seed..).step_by(2).take(count) {
        let mut evening = Evening::begin(seed);
        let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            evening.play_out();
            evening.check()
        }));
        let played = played.unwrap_or_else(|_| panic!("with seed {seed}"));
        crashes += evening.crashes as usize;
        matches += played.len();
        forfeits += played.iter().filter(|past| past.players.iter().any(|player| player.left)).count();
    }
    println!("{count} evenings: {crashes} crashes, {matches} matches, {forfeits} of them left by someone");
    assert!(crashes > count && matches > count && forfeits > count / 10);
}

#[test]
fn every_cup_ends_and_its_records_agree() {
    play_evenings(0);
}

#[test]
fn every_tournament_ends_and_its_records_agree() {
    play_evenings(1);
}
