//! No seat is better than another, skill wins, doing nothing loses, and a match is short.

use arcade_protocol::datagram::MAX_BYTES;
use arcade_protocol::games::bombs::Bombs;
use arcade_protocol::games::cycles::Cycles;
use arcade_protocol::games::rumble::Rumble;
use arcade_protocol::{Game, Level, TICKS_PER_SECOND};

use crate::table::{Table, median, snapshot_bytes};

#[derive(Debug)]
struct Figures {
    /// How far the seat that is furthest from an even share of the wins is from it, in percentage points.
    seat_bias: f64,
    draws: usize,
    hard_above_easy: f64,
    idle_last: f64,
    median_seconds: u32,
    longest_seconds: u32,
    largest_snapshot: usize,
}

/// `matches` between normal bots, and a fifth as many each with a hard and an easy one, and with an idle player.
fn measure<G: Game>(seats: usize, matches: usize) -> Figures {
    let (mut largest_snapshot, mut longest_seconds) = (0, 0);
    let mut play = |seed: usize, odd_ones: &[Option<Level>]| {
        let mut levels = vec![Some(Level::Normal); seats];
        odd_ones.iter().zip(seed..).for_each(|(&level, seat)| levels[seat % seats] = level);
        let mut table = Table::<G>::new(seats, seed as u64);
        while table.play(&table.bots(&levels)) {
            if table.ticks.is_multiple_of(97) {
                largest_snapshot = largest_snapshot.max(snapshot_bytes(&table.game));
            }
        }
        longest_seconds = longest_seconds.max(table.ticks.div_ceil(TICKS_PER_SECOND));
        table
    };
    let even: Vec<_> = (0..matches).map(|seed| play(seed, &[])).collect();
    let winners: Vec<_> = even.iter().filter_map(|table| table.game.outcome()?.winner).collect();
    let share = |seat| percent(winners.iter().map(|winner| winner.index() == seat));
    // The odd ones come first.
    let mut scores = |seed, odd_ones: &[_]| {
        let mut scores = play(seed, odd_ones).game.scores();
        scores.rotate_left(seed % seats);
        scores
    };
    let seeds = 0..matches.div_ceil(5).max(4);
    let rivals = seeds.clone().map(|seed| scores(seed, &[Some(Level::Hard), Some(Level::Easy)]));
    let hard_above_easy = percent(rivals.map(|scores| scores[0] > scores[1]));
    let with_idler = seeds.map(|seed| scores(seed, &[None]));
    Figures {
        seat_bias: (0..seats).map(|seat| (share(seat) - 100.0 / seats as f64).abs()).fold(0.0, f64::max),
        draws: matches - winners.len(),
        hard_above_easy,
        idle_last: percent(with_idler.map(|scores| scores[1..].iter().all(|&other| scores[0] < other))),
        median_seconds: median(even.iter().map(|table| table.ticks / TICKS_PER_SECOND).collect()),
        longest_seconds,
        largest_snapshot,
    }
}

fn percent(cases: impl Iterator<Item = bool>) -> f64 {
    let (hits, all) = cases.fold((0, 0), |(hits, all), is_hit| (hits + u32::from(is_hit), all + 1));
    100.0 * f64::from(hits) / f64::from(all)
}

/// `slack` is the percentage points that a small sample may be off by.
fn check<G: Game>(sizes: &[usize], matches: usize, slack: f64) {
    let all: Vec<_> = sizes.iter().map(|&seats| measure::<G>(seats, matches)).collect();
    sizes.iter().zip(&all).for_each(|(seats, figures)| println!("{} x{seats}: {figures:.1?}", G::INFO.name));
    for figures in all {
        assert!(figures.seat_bias <= 5.0 + slack && figures.draws <= matches / 10, "{figures:?}");
        assert!(figures.hard_above_easy >= 80.0 - slack && figures.idle_last >= 90.0 - slack, "{figures:?}");
        assert!(
            (60..=120).contains(&figures.median_seconds) && figures.longest_seconds <= 180,
            "{figures:?}"
        );
        assert!(figures.largest_snapshot <= MAX_BYTES, "{figures:?}");
    }
}

macro_rules! balanced {
    ($($module:ident: $game:ty),+) => {$(
        mod $module {
            use super::*;

            #[test]
            fn sample() {
                check::<$game>(&[2, 6], 30, 20.0);
            }

            #[test]
            #[ignore = "takes minutes"]
            fn full_size() {
                check::<$game>(&[2, 3, 4, 5, 6], 1000, 0.0);
            }
        }
    )+};
}

balanced!(rumble: Rumble, cycles: Cycles, bombs: Bombs);
