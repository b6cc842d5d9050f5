//! Whoever is out has something to do.

use arcade_protocol::games::bombs::Bombs;
use arcade_protocol::games::cycles::Cycles;
use arcade_protocol::games::invaders::Invaders;
use arcade_protocol::games::raid::Raid;
use arcade_protocol::games::rumble::Rumble;
use arcade_protocol::games::shooter::Shooter;
use arcade_protocol::{Buttons, Game, Level, Seat, TICKS_PER_SECOND};

use crate::sample::Sample;
use crate::table::{Table, setup};

const PROBE_TICKS: u32 = TICKS_PER_SECOND / 2;
const ROUND_TICKS: u32 = 120 * TICKS_PER_SECOND;
const LONGEST_TICKS: u32 = 10 * TICKS_PER_SECOND;

trait Played: Game {
    /// Forgets keys that the state has noted, but not acted on.
    fn forget_keys(&mut self) {
        self.step(&[Buttons::NONE; Seat::MAX]);
    }
}

impl Played for Cycles {
    fn forget_keys(&mut self) {
        self.riders[0].turns.clear();
    }
}

impl Played for Rumble {}
impl Played for Bombs {}
impl Played for Raid {}
impl Played for Shooter {}
impl Played for Invaders {}

/// Whether some arrow, held for a moment by the first seat, leaves the game other than it would have been.
fn has_a_say<G: Played>(game: &G) -> bool {
    let after = |pressed| {
        let (mut game, mut held) = (game.clone(), [Buttons::NONE; Seat::MAX]);
        held[0] = pressed;
        (0..PROBE_TICKS).for_each(|_| game.step(&held));
        game.forget_keys();
        game
    };
    let untouched = after(Buttons::NONE);
    [Buttons::LEFT, Buttons::UP, Buttons::RIGHT, Buttons::DOWN].into_iter().any(|it| after(it) != untouched)
}

/// The first seat is soon out, since it presses nothing, and the hard bots take long to finish.
fn longest_wait<G: Played>(options: &str, seed: u32) -> u32 {
    let mut table = Table::<G>::new(&setup::<G>(options), seed.into());
    let mut levels = [Some(Level::Hard); Seat::MAX];
    levels[0] = None;
    let (mut had_a_say, mut longest) = (0, 0);
    while table.play(&table.bots(&levels)) && table.ticks < ROUND_TICKS {
        if table.ticks.is_multiple_of(PROBE_TICKS) {
            longest = longest.max(table.ticks - had_a_say);
            had_a_say = if has_a_say(&table.game) { table.ticks } else { had_a_say };
        }
    }
    longest
}

fn check<G: Played>() {
    let twists = G::INFO.twists().iter().map(|twist| format!("seats=6 twist={twist}"));
    let teams = G::INFO.option("teams").map(|_| "seats=6 teams=2".to_owned());
    let variants = Vec::from_iter(twists.chain(teams).chain(["seats=6".into(), "seats=2".into()]));
    let seeds = 0..Sample::new(2, 20).size;
    let waits = seeds.flat_map(|seed| variants.iter().map(move |it| (longest_wait::<G>(it, seed), it)));
    let (ticks, options) = waits.max().unwrap();
    println!("{} {options}: {} s", G::INFO.name, f64::from(ticks) / f64::from(TICKS_PER_SECOND));
    assert!(ticks <= LONGEST_TICKS, "{options}");
}

#[test]
fn in_a_party_game_nobody_waits_for_over_ten_seconds() {
    check::<Rumble>();
    check::<Cycles>();
    check::<Bombs>();
    check::<Raid>();
}

#[test]
fn nor_in_the_classics_that_a_cup_can_have() {
    check::<Shooter>();
    check::<Invaders>();
}
