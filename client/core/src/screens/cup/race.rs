//! The standings after a round: the points run up, and people pass one another.

use std::cmp::{Ordering, Reverse};
use std::time::Duration;

use arcade_protocol::evening::{CupStanding, CupView};

use super::countdown;
use crate::description::{Block, Cell, Table, Tone};
use crate::session::Party;
use crate::words::{Words, say};

/// The old standings are up for a moment first.
const START: Duration = Duration::from_millis(1200);
pub(super) const LENGTH: Duration = Duration::from_millis(2700);
pub(super) const FRAME: Duration = Duration::from_millis(50);

pub(super) fn describe(party: &Party, cup: &CupView, elapsed: Duration, words: &Words) -> Vec<Block> {
    let share = elapsed.saturating_sub(START).div_duration_f64(LENGTH - START).min(1.0);
    vec![
        Block::Logo(say!(words, "cup-title")),
        table(party, cup, share, words).into(),
        Tone::Call.says(countdown("cup-vote-in", cup, words)),
    ]
}

/// As it stands with `share` of the round's points counted.
fn table(party: &Party, cup: &CupView, share: f64, words: &Words) -> Table {
    let points_at = |row: &CupStanding, share: f64| {
        row.points.saturating_sub((f64::from(row.gained) * (1.0 - share)).round() as u32)
    };
    let ranked = |share| {
        let mut rows = Vec::from_iter(&cup.table);
        rows.sort_by_key(|row| Reverse(points_at(row, share)));
        rows
    };
    let place_in = |ranked: &[&CupStanding], row, share| {
        1 + ranked.partition_point(|other| points_at(other, share) > points_at(row, share))
    };
    let most = cup.table.iter().map(|row| row.points).fold(1, u32::max);
    let (before, rows) = (ranked(0.0), ranked(share));
    let mut table = Table::new(&[">", "", "cup-title", ">people-points", ">", ""], words);
    for &row in &rows {
        let (is_own, points, place) =
            (row.member == Some(party.me), points_at(row, share), place_in(&rows, row, share));
        let movement = match place.cmp(&place_in(&before, row, 0.0)) {
            Ordering::Less => Tone::Good.cell("▲"),
            Ordering::Greater if cup.played.len() > 1 => Tone::Trouble.cell("▼"),
            // Not empty, or the table would widen when someone moves.
            _ => Tone::Plain.cell(" "),
        };
        let cells = [
            Tone::Muted.cell(if share < 1.0 { place as u32 } else { row.place }),
            movement,
            Cell::name(&row.name, false),
            Tone::Strong.cell(points),
            Tone::Good.cell(format!("+{}", row.gained)),
            Cell::Bar(points as f32 / most as f32),
        ];
        table.push(is_own, cells);
    }
    table
}
