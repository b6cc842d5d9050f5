//! A rule in words, and as two rows of switches.

use arcade_protocol::games::life::{Rule, RuleError};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::form::LABEL_COLUMNS;
use crate::paint::Page;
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

/// Takes two rows. Returns each switch with the rule that a click on it makes.
pub(super) fn draw_switches(rule: Rule, area: Rect, page: &mut Page<'_>) -> Vec<(Rect, Rule)> {
    let (look, mut switches) = (page.look, Vec::new());
    for (row, (id, is_birth)) in area.rows().zip([("life-born-with", true), ("life-survives-with", false)]) {
        let [label, rest] =
            Layout::horizontal([Constraint::Length(LABEL_COLUMNS), Constraint::Fill(1)]).areas(row);
        page.line(label, Line::styled(format!("  {}", say!(look.words, id)), look.theme.muted.plain()));
        let places: [Rect; COUNTS] = Layout::horizontal([Constraint::Length(3); COUNTS]).areas(rest);
        for (count, place) in places.into_iter().enumerate() {
            let is_on = if is_birth { rule.is_born(count) } else { rule.survives(count) };
            let switch = match is_on {
                true => Line::styled(format!("[{count}]"), look.theme.good.bold()),
                false => Line::styled(format!(" {count} "), look.theme.muted.plain()),
            };
            page.line(place, switch);
            let flipped = Rule::new(
                |n| rule.is_born(n) ^ (is_birth && n == count),
                |n| rule.survives(n) ^ (!is_birth && n == count),
            );
            switches.push((place, flipped));
        }
    }
    switches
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
