//! A rule in words, and as two rows of switches.

use arcade_protocol::games::life::{Rule, RuleError};

use crate::description::{Action, Block, Control, Item};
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

/// For birth and for survival, with each count of neighbours.
pub(super) fn toggles(rule: Rule, words: &Words) -> [Block; 2] {
    let row = |id: &str, first: usize, holds: fn(Rule, usize) -> bool| {
        let toggle = |count: usize| {
            Item::new(Action::Toggle(first + count), count.to_string()).set_by(
                Control::Switch,
                holds(rule, count),
                words,
            )
        };
        Block::Toggles { label: say!(words, id), toggles: (0..COUNTS).map(toggle).collect() }
    };
    [row("life-born-with", 0, Rule::is_born), row("life-survives-with", COUNTS, Rule::survives)]
}

pub(super) fn toggled(rule: Rule, which: usize) -> Rule {
    Rule::new(|n| rule.is_born(n) ^ (n == which), |n| rule.survives(n) ^ (COUNTS + n == which))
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
