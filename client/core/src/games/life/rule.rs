//! A rule in words, and as two rows of switches.

use arcade_protocol::games::life::{Rule, RuleError};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::form::LABEL_COLUMNS;
use crate::ui::paint::Page;
use crate::words::{Words, say};

const COUNTS: usize = 9;

pub(super) fn explain(rule: Rule, words: &Words) -> String {
    let sentence = |id: &str, holds: fn(Rule, usize) -> bool| {
        let counts: Vec<_> = (0..COUNTS).filter(|&count| holds(rule, count)).collect();
        match counts.is_empty() {
            true => say!(words, format!("{id}-never")),
            false => say!(words, id, counts = list(&counts, words)),
        }
    };
    format!("{} {}", sentence("life-born", Rule::is_born), sentence("life-survives", Rule::survives))
}

pub(super) fn fault(error: RuleError, words: &Words) -> String {
    say!(words, format!("life-rule-{}", <&str>::from(error)))
}

/// Two rows of switches. Gives each one's place and the rule that a click on it makes.
pub(super) fn switches(rule: Rule, area: Rect) -> impl Iterator<Item = (Rect, Rule)> {
    let flipped = move |is_birth: bool, count| {
        Rule::new(
            |n| rule.is_born(n) ^ (is_birth && n == count),
            |n| rule.survives(n) ^ (!is_birth && n == count),
        )
    };
    switch_places(area).map(move |(place, is_birth, count)| (place, flipped(is_birth, count)))
}

pub(super) fn draw_switches(rule: Rule, area: Rect, page: &mut Page<'_>) {
    let (theme, words) = (page.look.theme, &page.look.words);
    let label = |id: &str| Line::styled(format!("  {}", say!(words, id)), theme.muted.plain());
    page.lines(
        Rect { width: area.width.min(LABEL_COLUMNS), ..area },
        ["life-born-with", "life-survives-with"].map(label),
    );
    for (place, is_birth, count) in switch_places(area) {
        let switch = match if is_birth { rule.is_born(count) } else { rule.survives(count) } {
            true => Line::styled(format!("[{count}]"), theme.good.bold()),
            false => Line::styled(format!(" {count} "), theme.muted.plain()),
        };
        page.line(place, switch);
    }
}

/// With whether each is for birth or survival, and with how many neighbours.
fn switch_places(area: Rect) -> impl Iterator<Item = (Rect, bool, usize)> {
    area.rows().zip([true, false]).flat_map(|(row, is_birth)| {
        let [_, rest] =
            Layout::horizontal([Constraint::Length(LABEL_COLUMNS), Constraint::Fill(1)]).areas(row);
        let places: [Rect; COUNTS] = Layout::horizontal([Constraint::Length(3); COUNTS]).areas(rest);
        places.into_iter().enumerate().map(move |(count, place)| (place, is_birth, count))
    })
}

/// Such as "1, 3-5 or 8".
fn list(counts: &[usize], words: &Words) -> String {
    let spell = |run: &[usize]| match run {
        [first, _, .., last] => vec![format!("{first}-{last}")],
        _ => run.iter().map(usize::to_string).collect(),
    };
    let mut parts: Vec<_> = counts.chunk_by(|a, b| a + 1 == *b).flat_map(spell).collect();
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { say!(words, "life-or", others = parts.join(", "), last = last) }
}
