//! No seat is better than another, skill wins, doing nothing loses, and a match is short.

use arcade_protocol::datagram::MAX_BYTES;
use arcade_protocol::games::bombs::Bombs;
use arcade_protocol::games::cycles::Cycles;
use arcade_protocol::games::rumble::Rumble;
use arcade_protocol::{Game, Level, TICKS_PER_SECOND};

use crate::sample::Sample;
use crate::table::{Table, median, snapshot_bytes};

#[derive(Debug)]
struct Figures {
    /// How far the seat that is furthest from an even share of the wins is from it.
    seat_bias: f64,
    draws: u32,
    hard_not_above_easy: u32,
    idler_not_last: u32,
    median_seconds: u32,
    longest_seconds: u32,
    largest_snapshot: usize,
}

/// `even` matches between normal bots, and `uneven` each with a hard and an easy one, and with an idle player.
fn measure<G: Game>(seats: usize, even: u32, uneven: u32) -> Figures {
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
    let tables: Vec<_> = (0..even as usize).map(|seed| play(seed, &[])).collect();
    let winners: Vec<_> = tables.iter().filter_map(|table| table.game.outcome()?.winner).collect();
    let share =
        |seat| winners.iter().filter(|winner| winner.index() == seat).count() as f64 / winners.len() as f64;
    // The odd ones' scores come first.
    let mut count = |odd_ones: &[_], is_upset: fn(&[i32]) -> bool| {
        let upsets = (0..uneven as usize).filter(|&seed| {
            let mut scores = play(seed, odd_ones).game.scores();
            scores.rotate_left(seed % seats);
            is_upset(&scores)
        });
        upsets.count() as u32
    };
    Figures {
        seat_bias: (0..seats).map(|seat| (share(seat) - 1.0 / seats as f64).abs()).fold(0.0, f64::max),
        draws: even - winners.len() as u32,
        hard_not_above_easy: count(&[Some(Level::Hard), Some(Level::Easy)], |scores| scores[0] <= scores[1]),
        idler_not_last: count(&[None], |scores| scores[1..].iter().any(|&other| other <= scores[0])),
        median_seconds: median(tables.iter().map(|table| table.ticks / TICKS_PER_SECOND).collect()),
        longest_seconds,
        largest_snapshot,
    }
}

/// The bounds are the aims in docs/performance.md.
fn check<G: Game>() {
    let (sizes, even, uneven) = (Sample::new(2, 5), Sample::new(100, 1000), Sample::new(20, 200));
    for seats in [2, 6, 3, 4, 5].into_iter().take(sizes.size as usize) {
        let figures = measure::<G>(seats, even.size, uneven.size);
        println!("{} x{seats}: {figures:.3?}", G::INFO.name);
        assert!(even.allows(figures.draws, 0.1));
        assert!(figures.seat_bias <= 0.05 + even.margin(1.0 / seats as f64));
        assert!(uneven.allows(figures.hard_not_above_easy, 0.2));
        assert!(uneven.allows(figures.idler_not_last, 0.1));
        assert!((60..=120).contains(&figures.median_seconds) && figures.longest_seconds <= 180);
        assert!(figures.largest_snapshot <= MAX_BYTES);
    }
}

#[test]
fn rumble() {
    check::<Rumble>();
}

#[test]
fn cycles() {
    check::<Cycles>();
}

#[test]
fn bombs() {
    check::<Bombs>();
}
