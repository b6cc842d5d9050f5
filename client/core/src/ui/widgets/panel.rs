//! A game's panel, beside its field: facts, a graph, and the tools with their keys.

use std::ops::RangeInclusive;

use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::symbols::bar;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use ratatui_widgets::sparkline::Sparkline;

use super::text::shorten;
use crate::color::Depth;
use crate::description::{Action, Fact, Panel, Tool};
use crate::events::Key;
use crate::ui::paint::{Look, Page, Theme, wrap};

pub(crate) const WIDTH: u16 = 34;
/// Room for the longest key, `Ctrl+O`.
const KEY_COLUMNS: usize = 7;
const NAME_COLUMNS: usize = 13;
const GAUGE_COLUMNS: usize = 12;
const GRAPH_ROWS: RangeInclusive<u16> = 3..=8;
const ASCII_BARS: bar::Set<'_> = bar::Set {
    full: "#",
    seven_eighths: "#",
    three_quarters: "=",
    five_eighths: "=",
    half: "-",
    three_eighths: "-",
    one_quarter: "_",
    one_eighth: "_",
    empty: " ",
};

/// A label on the left and a value on the right.
#[derive(Default)]
struct Row {
    label: Line<'static>,
    value: Line<'static>,
    actions: Vec<Action>,
}

/// Gives the places that can be clicked.
pub(crate) fn draw(
    panel: &Panel,
    keys: &[(Key, Action)],
    area: Rect,
    page: &mut Page<'_>,
) -> Vec<(Rect, Action)> {
    let look = page.look;
    let facts = |facts: &[Fact]| Vec::from_iter(facts.iter().map(|fact| Row::of_fact(fact, look)));
    let shares = panel.shares.iter().map(|share| Row::of_share(share, look)).collect();
    let note = wrap(&panel.note, WIDTH).into_iter();
    let note = note.map(|line| Row { label: Line::styled(line, look.theme.muted.plain()), ..Row::default() });
    let tools = panel.tools.iter().map(|tool| Row::of_tool(tool, keys, look)).chain(note).collect();
    let (head, mut parts) = (facts(&panel.facts), [shares, facts(&panel.gauges), tools]);
    let needed = |parts: &[Vec<Row>]| (head.len() + parts.iter().map(Vec::len).sum::<usize>()) as u16;
    // The top bar has the scores too, so their bars give way to the graph, and with no gauges to air.
    let air = if panel.gauges.is_empty() { 2 } else { 0 };
    if parts[0].len() < 2 || needed(&parts) + *GRAPH_ROWS.start() + air > area.height {
        parts[0].clear();
    }
    let mut spare = area.height.saturating_sub(needed(&parts));
    for part in parts.iter_mut().rev().filter(|part| !part.is_empty()) {
        if spare > *GRAPH_ROWS.start() {
            part.insert(0, Row::default());
            spare -= 1;
        }
    }
    let rows = Vec::from_iter(parts.into_iter().flatten());
    let heights =
        [head.len() as u16, spare.min(*GRAPH_ROWS.end()), rows.len() as u16].map(Constraint::Length);
    let [top, graph, rest] = Layout::vertical(heights).flex(Flex::Center).areas(area);
    draw_graph(&panel.graph, graph, page);
    let mut buttons = Vec::new();
    for (row, area) in head.into_iter().zip(top.rows()).chain(rows.into_iter().zip(rest.rows())) {
        page.quick_line(
            Rect { width: area.width.saturating_sub(row.value.width() as u16), ..area },
            &row.label,
        );
        page.quick_line(area, &row.value.right_aligned());
        match row.actions[..] {
            // The first of two keys is one column wide. All else in the row is the last action's.
            [less, more] => buttons.extend([(Rect { width: 2, ..area }, less), (area, more)]),
            [only] => buttons.push((area, only)),
            _ => {}
        }
    }
    buttons
}

impl Row {
    fn of_fact(fact: &Fact, look: &Look) -> Self {
        let theme = look.theme;
        let color = fact
            .seat
            .map_or(if fact.is_urgent { theme.danger } else { theme.muted }, |seat| theme.player(seat));
        let mut value = Line::default();
        if let Some(whole) = fact.whole {
            let filled =
                ((GAUGE_COLUMNS as u64 * fact.figure).div_ceil(whole.max(1)) as usize).min(GAUGE_COLUMNS);
            value += Span::styled(if look.ascii { "=" } else { "━" }.repeat(filled), color.plain());
            value += Span::styled("·".repeat(GAUGE_COLUMNS - filled), theme.faint.plain());
        }
        value += Span::styled(format!("{:>6}", fact.figure), theme.text.bold());
        Self { label: Line::styled(fact.label.clone(), theme.text.plain()), value, actions: Vec::new() }
    }

    /// Its label is a player's name.
    fn of_share(share: &Fact, look: &Look) -> Self {
        let mut row = Self::of_fact(share, look);
        if let Some(seat) = share.seat {
            let name = format!("{} {}", Theme::mark(seat), shorten(&share.label, NAME_COLUMNS));
            row.label = Line::styled(name, look.theme.player(seat).bold());
        }
        row
    }

    fn of_tool(tool: &Tool, keys: &[(Key, Action)], look: &Look) -> Self {
        let (theme, actions) = (look.theme, Vec::from_iter(tool.offers.iter().map(|offer| offer.action)));
        let key = |wanted: &Action| {
            keys.iter().find(|(_, action)| action == wanted).map(|(key, _)| key.to_string())
        };
        let keys = Vec::from_iter(actions.iter().filter_map(key)).join(" ");
        let keys = format!("{keys:columns$}", columns = if keys.is_empty() { 0 } else { KEY_COLUMNS });
        let label =
            [Span::styled(keys, theme.accent.bold()), Span::styled(tool.label.clone(), theme.text.plain())];
        Self {
            label: Line::from_iter(label),
            value: Line::styled(tool.value.clone(), theme.text.bold()),
            actions,
        }
    }
}

/// From 0 up to the highest of `figures`, which are spread over the width if there are more than columns.
fn draw_graph(figures: &[usize], area: Rect, page: &mut Page<'_>) {
    let (look, columns) = (page.look, usize::from(area.width));
    let places = (0..columns).map(|column| ((column + 1) * figures.len().max(columns)).div_ceil(columns) - 1);
    let (theme, highest) = (look.theme, figures.iter().copied().max().unwrap_or(0).max(1));
    // Rounded up, so that the last few cells still show.
    let steps = 8 * usize::from(area.height);
    let heights =
        places.map(|place| figures.get(place).map_or(0, |figure| (figure * steps).div_ceil(highest)) as u64);
    let bars = if look.ascii { ASCII_BARS } else { bar::NINE_LEVELS };
    let graph = Sparkline::default().data(heights).max(steps as u64).bar_set(bars.clone());
    page.render(area, |area, buffer| {
        graph.render(area, buffer);
        for at in area.positions() {
            let (cell, level) = (&mut buffer[at], area.bottom() - at.y);
            let fade = 0.65 - 0.45 * f32::from(level) / f32::from(area.height);
            let color = theme.good.mix(theme.background, if look.depth == Depth::True { fade } else { 0.0 });
            match cell.symbol() {
                " " if level == 1 => cell.set_symbol(bars.one_eighth).set_style(theme.faint.plain()),
                // Many fonts leave a hairline around a block.
                bar::FULL => cell.set_style(color.plain().bg(color.into())),
                _ => cell.set_style(color.plain()),
            };
        }
    });
}
