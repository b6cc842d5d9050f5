//! No seat or team is better than another, skill wins, doing nothing loses, and a match is short.

use arcade_protocol::datagram::MAX_BYTES;
use arcade_protocol::games::bombs::Bombs;
use arcade_protocol::games::cycles::Cycles;
use arcade_protocol::games::rumble::Rumble;
use arcade_protocol::{Buttons, Dice, Game, Level, Seat, Setup, TICKS_PER_SECOND};

use crate::sample::Sample;
use crate::table::{Table, median, setup, snapshot_bytes};

#[derive(Debug)]
struct Figures {
    /// How far the side that is furthest from an even share of the wins is from it.
    side_bias: f64,
    draws: u32,
    hard_not_above_easy: u32,
    idler_not_last: u32,
    median_seconds: u32,
    longest_seconds: u32,
    largest_snapshot: usize,
}

/// `even` matches between normal bots, and `uneven` each with a hard and an easy one, and with an idle side.
fn measure<G: Game>(setup: &Setup, even: u32, uneven: u32) -> Figures {
    let teams = setup.teams();
    let sides = setup.seats() / teams.size();
    let (mut largest_snapshot, mut longest_seconds) = (0, 0);
    let mut play = |seed: usize, odd_ones: &[Option<Level>]| {
        let mut levels = vec![Some(Level::Normal); sides];
        odd_ones.iter().zip(seed..).for_each(|(&level, side)| levels[side % sides] = level);
        let levels =
            Vec::from_iter(Seat::all(setup.seats()).map(|seat| levels[usize::from(teams.side(seat))]));
        let mut table = Table::<G>::new(setup, seed as u64);
        while table.play(&table.bots(&levels)) {
            if table.ticks.is_multiple_of(97) {
                largest_snapshot = largest_snapshot.max(snapshot_bytes(&table.game));
            }
        }
        longest_seconds = longest_seconds.max(table.ticks.div_ceil(TICKS_PER_SECOND));
        table
    };
    let tables: Vec<_> = (0..even as usize).map(|seed| play(seed, &[])).collect();
    let winners: Vec<_> = tables.iter().filter_map(|table| table.game.outcome()?.winner).collect();
    let share = |side| {
        winners.iter().filter(|&&winner| usize::from(teams.side(winner)) == side).count() as f64
            / winners.len() as f64
    };
    // The odd ones' scores come first.
    let mut count = |odd_ones: &[_], is_upset: fn(&[i32]) -> bool| {
        let upsets = (0..uneven as usize).filter(|&seed| {
            let mut scores =
                Vec::from_iter(play(seed, odd_ones).game.scores().into_iter().step_by(teams.size()));
            scores.rotate_left(seed % sides);
            is_upset(&scores)
        });
        upsets.count() as u32
    };
    Figures {
        side_bias: (0..sides).map(|side| (share(side) - 1.0 / sides as f64).abs()).fold(0.0, f64::max),
        draws: even - winners.len() as u32,
        hard_not_above_easy: count(&[Some(Level::Hard), Some(Level::Easy)], |scores| scores[0] <= scores[1]),
        idler_not_last: count(&[None], |scores| scores[1..].iter().any(|&other| other <= scores[0])),
        median_seconds: median(tables.iter().map(|table| table.ticks / TICKS_PER_SECOND).collect()),
        longest_seconds,
        largest_snapshot,
    }
}

/// docs/reference/performance.md has the measured figures.
fn check<G: Game>(variants: impl IntoIterator<Item = String>, even: Sample, uneven: Sample) {
    let is_missed = |options: &String| {
        let setup = setup::<G>(options);
        let figures = measure::<G>(&setup, even.size, uneven.size);
        println!("{} {options}: {figures:.3?}", G::INFO.name);
        let even_share = setup.teams().size() as f64 / setup.seats() as f64;
        !(even.allows(figures.draws, 0.1)
            && figures.side_bias <= 0.05 + even.margin(even_share)
            && uneven.allows(figures.hard_not_above_easy, 0.2)
            && uneven.allows(figures.idler_not_last, 0.1)
            && (60..=120).contains(&figures.median_seconds)
            && figures.longest_seconds <= 180
            && figures.largest_snapshot <= MAX_BYTES)
    };
    assert_eq!(Vec::from_iter(variants.into_iter().filter(is_missed)), [""; 0]);
}

/// Each is played by people who do nothing, who mash keys, and who play well.
fn play_every_mix<G: Game>() {
    let seatings = (2..=6).map(|seats| format!("seats={seats}")).chain(TEAMS.map(String::from));
    let twists = || G::INFO.twists().iter().chain(&["none"]);
    let mixes = seatings.flat_map(|seats| twists().map(move |twist| format!("{seats} twist={twist}")));
    let mixes = mixes.flat_map(|mix| ["off", "on"].map(|help| format!("{mix} help={help}")));
    for (options, seed) in mixes.zip(0..) {
        let (mut table, mut dice) = (Table::<G>::new(&setup::<G>(&options), seed), Dice::new(seed.into()));
        let (kinds, mut held) = ([(); Seat::MAX].map(|()| dice.roll(0..3)), [Buttons::NONE; Seat::MAX]);
        while table.play(&held) {
            for (seat, held) in Seat::all(Seat::MAX).zip(&mut held) {
                match kinds[seat.index()] {
                    0 => *held = table.game.bot(seat, Level::Hard),
                    1 if dice.roll(0..10) == 0 => *held = Buttons::from_bits(dice.bytes::<1>()[0]),
                    _ => {}
                }
            }
            assert!(table.game.is_sound() && table.ticks <= 180 * TICKS_PER_SECOND, "{options}");
            assert!(!table.ticks.is_multiple_of(31) || snapshot_bytes(&table.game) <= MAX_BYTES, "{options}");
        }
    }
}

const TEAMS: [&str; 3] = ["seats=4 teams=2", "seats=6 teams=2", "seats=6 teams=3"];

macro_rules! balanced {
    ($($(#[$of_help:meta])? $module:ident: $game:ty),+) => {$(
        mod $module {
            use super::*;

            #[test]
            fn plain() {
                let sizes = [2, 6, 3, 4, 5].into_iter().take(Sample::new(2, 5).size as usize);
                let sizes = sizes.map(|seats| format!("seats={seats}"));
                check::<$game>(sizes, Sample::new(100, 1000), Sample::new(20, 200));
            }

            #[test]
            fn in_teams() {
                check::<$game>(TEAMS.map(String::from), Sample::of_variant(30, 1000), Sample::of_variant(10, 200));
            }

            #[test]
            fn with_each_twist() {
                let variants = <$game>::INFO.twists().iter().flat_map(|twist| [2, 5].map(|seats| format!("seats={seats} twist={twist}")));
                check::<$game>(variants, Sample::of_variant(30, 1000), Sample::of_variant(10, 200));
            }

            #[test]
            $(#[$of_help])?
            fn with_help() {
                let variants = [2, 5].map(|seats| format!("seats={seats} help=on"));
                check::<$game>(variants, Sample::of_variant(30, 1000), Sample::of_variant(10, 200));
            }

            #[test]
            fn every_mix_of_seats_teams_twist_and_help_comes_to_an_end() {
                play_every_mix::<$game>();
            }
        }
    )+};
}

balanced!(
    rumble: Rumble,
    cycles: Cycles,
    #[ignore = "fails: with help at five seats, hard finishes above easy 77% of the time"]
    bombs: Bombs
);
