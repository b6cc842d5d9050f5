//! Simulated people, to hold the difficulty of a game to its targets.

use std::collections::VecDeque;

use super::Fleet;
use crate::{Buttons, Game, Level, Seat, TICKS_PER_SECOND};

/// Plays like the bot of `skill`, but sees the foes late and is slow to change keys.
#[derive(Clone, Copy)]
pub(crate) struct Person {
    skill: Level,
    reaction_ticks: usize,
    /// Whether they allow for how far the foes have moved since.
    anticipates: bool,
    ticks_per_key: u32,
}

pub(crate) const NEWCOMER: Person =
    Person { skill: Level::Easy, reaction_ticks: 27, anticipates: false, ticks_per_key: 12 };
pub(crate) const EXPERT: Person =
    Person { skill: Level::Hard, reaction_ticks: 14, anticipates: true, ticks_per_key: 6 };

pub(crate) const fn bot(skill: Level) -> Person {
    Person { skill, reaction_ticks: 0, anticipates: false, ticks_per_key: 1 }
}

pub(crate) fn start<G: Game>(seats: usize, seed: u64) -> (G, G::Secret) {
    G::start(&G::INFO.setup(&[("seats", seats)].into_iter().collect()).unwrap(), seed.into())
}

/// The median length of 15 matches with `person` in each of `seats` seats.
pub(crate) fn seconds_survived<G: Game>(
    person: Person,
    seats: usize,
    fleet: fn(&mut G) -> &mut Fleet,
) -> u32 {
    let play = |seed| {
        let (mut game, mut secret) = start::<G>(seats, seed);
        let (mut seen, mut held) = (VecDeque::new(), vec![Buttons::NONE; seats]);
        let over = (0..20 * 60 * TICKS_PER_SECOND).find(|tick| {
            seen.push_back(game.clone());
            if seen.len() > person.reaction_ticks
                && let Some(mut belief) = seen.pop_front()
                && tick.is_multiple_of(person.ticks_per_key)
            {
                for _ in (0..person.reaction_ticks).filter(|_| person.anticipates) {
                    belief.step(&[Buttons::NONE; Seat::MAX]);
                }
                // People know where their own hands have put the ship.
                fleet(&mut belief).clone_from(fleet(&mut game));
                held = Seat::all(seats).map(|seat| belief.bot(seat, person.skill)).collect();
            }
            game.step(&held);
            game.referee(&mut secret);
            assert!(game.is_sound(), "{game:?}");
            game.outcome().is_some()
        });
        over.expect("still going after 20 minutes") / TICKS_PER_SECOND
    };
    let mut lengths: Vec<_> = (0..15).map(play).collect();
    lengths.sort_unstable();
    println!(
        "{} x{seats}, {:?}, {} ticks late: {lengths:?}",
        G::INFO.name,
        person.skill,
        person.reaction_ticks
    );
    lengths[lengths.len() / 2]
}
