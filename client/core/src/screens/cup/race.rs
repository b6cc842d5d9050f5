//! The standings after a round: the points run up, and people pass one another.

use std::cmp::Reverse;
use std::time::Duration;

use arcade_protocol::evening::{CupStanding, CupView};
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;

use super::countdown;
use crate::screens::tables::{muted, name_cell};
use crate::screens::verdict::verdict;
use crate::session::Party;
use crate::ui::paint::{Look, Page};
use crate::ui::widgets::{Table, banner, centred, pad, take_rows};
use crate::words::say;

/// The old standings are up for a moment first.
const START: Duration = Duration::from_millis(1200);
pub(super) const LENGTH: Duration = Duration::from_millis(2700);
pub(super) const FRAME: Duration = Duration::from_millis(50);
const BAR_COLUMNS: u64 = 30;

pub(super) fn draw(area: Rect, party: &Party, cup: &CupView, elapsed: Duration, page: &mut Page<'_>) {
    let (look, theme) = (page.look, page.look.theme);
    let (large, headline) = match verdict(party, &look.words) {
        Some(verdict) => (verdict.banner, verdict.headline),
        None => (say!(look.words, "cup-title"), String::new()),
    };
    let (headline, banner_rows) =
        (centred(&headline, area.width, theme.text.bold()), if area.height < 26 { 3 } else { 6 });
    let text_rows = banner_rows + headline.len() as u16 + 4;
    let share = elapsed.saturating_sub(START).div_duration_f64(LENGTH - START).min(1.0);
    let table = table(party, cup, share, look).lines(area.height.saturating_sub(text_rows), look);

    let mut rest = area.centered_vertically(Constraint::Max(text_rows + table.len() as u16));
    take_rows(&mut rest, 1);
    banner(take_rows(&mut rest, banner_rows), &large, Some(theme.accent), page);
    page.lines(take_rows(&mut rest, headline.len() as u16 + 1), headline);
    page.block(take_rows(&mut rest, table.len() as u16 + 1), table);
    page.line(rest, Line::styled(countdown("cup-vote-in", cup, &look.words), theme.accent.bold()).centered());
}

/// As it stands with `share` of the round's points counted.
fn table(party: &Party, cup: &CupView, share: f64, look: &Look) -> Table {
    let points_at = |row: &CupStanding, share: f64| {
        row.points.saturating_sub((f64::from(row.gained) * (1.0 - share)).round() as u32)
    };
    let place_at = |row, share| {
        1 + cup.table.iter().filter(|other| points_at(other, share) > points_at(row, share)).count()
    };
    let most = cup.table.iter().map(|row| u64::from(row.points)).fold(1, u64::max);
    let mut rows: Vec<_> = cup.table.iter().collect();
    rows.sort_by_key(|row| Reverse(points_at(row, share)));
    let mut table = Table::new(&[">", "", "cup-title", ">people-points", ">", ""], look);
    for row in rows {
        let (is_own, points, place) =
            (row.member == Some(party.me), points_at(row, share), place_at(row, share));
        let movement = match place.cmp(&place_at(row, 0.0)) {
            std::cmp::Ordering::Less => Line::styled("▲", look.theme.good.plain()),
            std::cmp::Ordering::Greater if cup.played.len() > 1 => {
                Line::styled("▼", look.theme.danger.plain())
            }
            _ => Line::raw(" "),
        };
        let bar = pad(&"━".repeat((BAR_COLUMNS * u64::from(points) / most) as usize), BAR_COLUMNS as usize);
        let cells = [
            muted(if share < 1.0 { place as u32 } else { row.place }, look),
            movement,
            name_cell(&row.name, is_own, false, look),
            Line::styled(points.to_string(), look.theme.text.bold()),
            Line::styled(format!("+{}", row.gained), look.theme.good.plain()),
            Line::styled(bar, if is_own { look.theme.accent.plain() } else { look.theme.muted.plain() }),
        ];
        table.push(is_own, cells);
    }
    table
}
