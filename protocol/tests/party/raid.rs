//! Raid is as hard as it is meant to be.

use std::collections::VecDeque;

use arcade_protocol::datagram::MAX_BYTES;
use arcade_protocol::games::raid::Raid;
use arcade_protocol::{Buttons, Game, Level, Seat, TICKS_PER_SECOND};

use crate::sample::Sample;
use crate::table::{Table, median, setup, snapshot_bytes};

#[derive(Clone, Copy, Debug)]
enum Pilot {
    /// Holds Fire, and crosses the field to and fro, turning after this many ticks.
    Blind(u32),
    /// Decides as the easy bot does, but five times a second, and notices anything new 0.3 s late.
    Newcomer,
    Bot(Level),
}

struct Raids {
    seconds: Vec<u32>,
    /// The wave that each ended in, which for a victory is one more than there are.
    waves: Vec<u32>,
    scores: Vec<u32>,
}

fn fly(pilot: Pilot, seats: usize, raids: u32) -> Raids {
    fly_with(pilot, &format!("seats={seats}"), raids)
}

fn fly_with(pilot: Pilot, options: &str, raids: u32) -> Raids {
    let setup = setup::<Raid>(options);
    let mut won = 0;
    let play = |seed: u32| {
        let (mut table, mut seen, mut held) =
            (Table::<Raid>::new(&setup, u64::from(seed)), VecDeque::new(), [Buttons::NONE; Seat::MAX]);
        while table.play(&held) {
            match pilot {
                Pilot::Blind(ticks) => {
                    held.fill(Buttons::towards((table.ticks / ticks % 2) as i32 * 2 - 1, 0) | Buttons::FIRE)
                }
                Pilot::Bot(level) => held = table.bots(&[Some(level); Seat::MAX]),
                Pilot::Newcomer if table.ticks.is_multiple_of(6) => {
                    seen.push_back(table.game.clone());
                    let late = (seen.len() > 3).then(|| seen.pop_front()).flatten();
                    if let Some(mut late) = late.filter(|_| table.ticks.is_multiple_of(12)) {
                        (0..18).for_each(|_| late.step(&held));
                        // People know where their own hands have put the ship.
                        let belief = Raid { ships: table.game.ships.clone(), ..late };
                        held = std::array::from_fn(|seat| belief.bot(Seat(seat as u8), Level::Easy));
                    }
                }
                Pilot::Newcomer => {}
            }
            assert!(!table.ticks.is_multiple_of(97) || snapshot_bytes(&table.game) <= MAX_BYTES);
        }
        let victory = u32::from(table.game.ending.unwrap().won);
        won += victory;
        let wave = u32::from(table.game.wave) + victory;
        (table.ticks / TICKS_PER_SECOND, wave, table.game.scores().iter().sum::<i32>() as u32)
    };
    let (seconds, waves, scores): (Vec<_>, Vec<_>, Vec<_>) = (0..raids).map(play).collect();
    let furthest = waves.iter().max().unwrap();
    println!(
        "raid {options}, {pilot:?}: median {} s, wave {} and {} points, at most {} s, at most wave {furthest}, won {won} of {raids}",
        median(seconds.clone()),
        median(waves.clone()),
        median(scores.clone()),
        seconds.iter().max().unwrap(),
    );
    Raids { seconds, waves, scores }
}

/// Raids end early or go far, so a sample's median swings widely. The share on each side of it is steadier.
#[test]
fn a_newcomer_s_median_raid_takes_90_to_150_seconds_and_five_last_longer() {
    let sample = Sample::new(40, 200);
    let alone = fly(Pilot::Newcomer, 1, sample.size).seconds;
    let count = |is_outside: fn(&&u32) -> bool| alone.iter().filter(is_outside).count() as u32;
    let (short, long) = (count(|&&seconds| seconds < 90), count(|&&seconds| seconds > 150));
    assert!(sample.allows(short, 0.5) && sample.allows(long, 0.5), "{alone:?}");
    assert!(median(fly(Pilot::Newcomer, 5, Sample::new(3, 40).size).seconds) > median(alone));
}

#[test]
fn firing_blind_never_gets_past_the_third_wave() {
    for (seats, ticks) in [(1, 105), (1, 60), (1, 30), (6, 105)] {
        let waves = fly(Pilot::Blind(ticks), seats, Sample::new(15, 200).size).waves;
        assert!(waves.iter().all(|&wave| wave <= 3), "{waves:?}");
    }
}

/// At the length that a cup gives it.
#[test]
fn with_each_twist_skill_gets_further_than_firing_blind() {
    for twist in Raid::INFO.twists() {
        for seats in [1, 5] {
            let (options, raids) =
                (format!("seats={seats} waves=5 twist={twist}"), Sample::of_variant(5, 100).size);
            let [blind, newcomer, normal] = [Pilot::Blind(105), Pilot::Newcomer, Pilot::Bot(Level::Normal)]
                .map(|pilot| fly_with(pilot, &options, raids));
            assert!(median(blind.waves) < median(normal.waves), "{options}");
            assert!(median(blind.scores) < median(newcomer.scores), "{options}");
        }
    }
}

#[test]
fn a_harder_bot_scores_more() {
    // Alone, normal and hard both get near the end, and a few raids cannot tell them apart.
    let [alone, six] = [(1, 40), (6, Sample::new(5, 40).size)].map(|(seats, raids)| {
        [Level::Easy, Level::Normal, Level::Hard]
            .map(|level| median(fly(Pilot::Bot(level), seats, raids).scores))
    });
    assert!(
        [alone, six].iter().all(|scores| scores.is_sorted_by(|worse, better| worse < better)),
        "{alone:?} {six:?}"
    );
}
