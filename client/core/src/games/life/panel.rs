//! The panel beside the board: how the population goes, who is playing, and the controls with their keys.

use std::ops::RangeInclusive;

use arcade_protocol::games::life::{Colony, FULL_BUDGET, Life, Mode, OPENING_TICKS, Pace, Player};
use arcade_protocol::{Seat, TICKS_PER_SECOND};
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::text::{Line, Span};

use super::camera::Camera;
use super::controls::Action;
use super::{Role, rule, seconds_left};
use crate::color::{Depth, Rgb};
use crate::games::Scene;
use crate::ui::paint::{Look, Page, Theme, wrap};
use crate::ui::widgets::shorten;
use crate::words::say;

pub(super) const WIDTH: u16 = 34;
/// Room for the longest key, `Ctrl+O`.
const KEY_COLUMNS: u16 = 7;
const GRAPH_ROWS: RangeInclusive<u16> = 3..=8;

#[derive(Default)]
pub(super) struct Panel {
    graph: Rect,
    rows: Vec<(Row, Rect)>,
}

/// What a panel is made from.
pub(super) struct PanelFacts<'a> {
    pub(super) scene: &'a Scene<'a, Life>,
    pub(super) role: Role,
    pub(super) own: Option<&'a Player>,
    pub(super) camera: &'a Camera,
}

/// A label on the left and a value on the right. One with actions starts with their keys.
#[derive(Default)]
struct Row {
    actions: &'static [Action],
    label: Line<'static>,
    value: Line<'static>,
}

impl Panel {
    pub(super) fn draw(&self, colony: &Colony, page: &mut Page<'_>) {
        draw_graph(colony, self.graph, page);
        self.rows.iter().for_each(|(row, area)| row.draw(*area, page));
    }

    pub(super) fn buttons(&self) -> impl Iterator<Item = (Rect, Action)> {
        self.rows.iter().flat_map(|&(ref row, area)| match *row.actions {
            // The first of two keys is one column wide. All else in the row is the last action's.
            [less, more] => vec![(Rect { width: 2, ..area }, less), (area, more)],
            [only] => vec![(area, only)],
            _ => Vec::new(),
        })
    }
}

impl PanelFacts<'_> {
    pub(super) fn arrange(&self, area: Rect, look: &Look) -> Panel {
        let colony = &self.scene.shown.colony;
        let head = [
            Row::fact(look, "life-generation", colony.generation()),
            Row::fact(look, "life-population", colony.board().population()),
        ];
        let mut parts = [self.players(look), self.duel(look), self.controls(look)];
        let needed = |parts: &[Vec<Row>]| (head.len() + parts.iter().map(Vec::len).sum::<usize>()) as u16;
        // The top bar has the scores too, so their bars give way to the graph, and in a sandbox to air.
        let air = if self.scene.shown.mode == Mode::Sandbox { 2 } else { 0 };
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
        let rows: Vec<_> = parts.into_iter().flatten().collect();
        let heights =
            [head.len() as u16, spare.min(*GRAPH_ROWS.end()), rows.len() as u16].map(Constraint::Length);
        let [top, graph, rest] = Layout::vertical(heights).flex(Flex::Center).areas(area);
        let placed = head.into_iter().zip(top.rows()).chain(rows.into_iter().zip(rest.rows()));
        Panel { graph, rows: placed.collect() }
    }

    fn players(&self, look: &Look) -> Vec<Row> {
        let (scene, players) = (self.scene, &self.scene.confirmed.players);
        let most = players.iter().map(|player| player.cells).max().unwrap_or(0);
        let row = |(seat, player): (Seat, &Player)| {
            let (name, color) = (shorten(scene.name(seat)?, 13), look.theme.player(seat));
            let label = Line::styled(format!("{} {name}", Theme::mark(seat)), color.bold());
            Some(Row { actions: &[], label, value: gauge(player.cells.into(), most.into(), color, look) })
        };
        Seat::all(Seat::MAX).zip(players).filter_map(row).collect()
    }

    fn duel(&self, look: &Look) -> Vec<Row> {
        let (life, theme) = (self.scene.shown, look.theme);
        let (Mode::Duel { seconds }, Some(left)) = (life.mode, seconds_left(self.scene.confirmed)) else {
            return Vec::new();
        };
        let row = |id, value| Row { value, ..Row::fact(look, id, "") };
        let time = match OPENING_TICKS.saturating_sub(life.ticks).div_ceil(TICKS_PER_SECOND) {
            0 => row(
                "life-time",
                gauge(left, seconds.into(), if left > 10 { theme.muted } else { theme.danger }, look),
            ),
            wait => Row::fact(look, "life-opening", wait),
        };
        let budget = |seat: &Seat| {
            let budget = life.players.get(seat.index())?.budget;
            Some(row("life-budget", gauge(budget.into(), FULL_BUDGET.into(), theme.player(*seat), look)))
        };
        [time].into_iter().chain(self.scene.cast.own.iter().filter_map(budget)).collect()
    }

    fn controls(&self, look: &Look) -> Vec<Row> {
        let (life, words) = (self.scene.shown, &look.words);
        let row = |actions: &'static [Action], id: &str, value: String| match actions[0].is_for(self.role) {
            true => Some(Row { actions, ..Row::fact(look, id, value) }),
            false => None,
        };
        let turns_left =
            life.turns_left.map(|left| say!(words, "life-turns-left", turns = left)).unwrap_or_default();
        let stamp = self.own.and_then(|own| own.brush.stamp);
        let stamp_name = say!(words, format!("life-stamp-{}", stamp.map_or("cell", <&str>::from)));
        let cost = match stamp.filter(|_| self.role == Role::Duellist) {
            Some(stamp) => format!("{stamp_name} ({})", stamp.population()),
            None => stamp_name,
        };
        let zoom = format!("{:.0}%", self.camera.scale() * 100.0);
        let mut rows = vec![
            row(&[Action::Run], if life.pace == Pace::Paused { "life-run" } else { "life-stop" }, turns_left),
            row(&[Action::Step], "life-step", String::new()),
            row(&[Action::Turns], "life-turns", String::new()),
            row(
                &[Action::Speed(-1), Action::Speed(1)],
                "life-speed",
                say!(words, "life-a-second", turns = life.speed),
            ),
            row(&[Action::Stamp(1)], "life-stamp", cost),
            row(&[Action::Turn, Action::Mirror], "life-turn", String::new()),
            row(&[Action::Zoom(-1), Action::Zoom(1)], "life-zoom", zoom),
            row(&[Action::Whole], "life-whole", String::new()).filter(|_| self.camera.is_cropped()),
            row(&[Action::NewBoard], "life-new", String::new()),
            row(&[Action::Load], "life-load", String::new()),
            row(&[Action::Save], "life-save", String::new()).filter(|_| self.role != Role::Duellist),
            row(&[Action::Rule], "option-rule", life.rule.to_string())
                .or_else(|| Some(Row::fact(look, "option-rule", life.rule))),
        ];
        let explained = wrap(&rule::explain(life.rule, words), WIDTH).into_iter();
        rows.extend(
            explained.map(|line| {
                Some(Row { label: Line::styled(line, look.theme.muted.plain()), ..Row::default() })
            }),
        );
        rows.into_iter().flatten().collect()
    }
}

impl Row {
    fn fact(look: &Look, id: &str, value: impl ToString) -> Self {
        let label = Line::styled(say!(look.words, id), look.theme.text.plain());
        Self { actions: &[], label, value: Line::styled(value.to_string(), look.theme.text.bold()) }
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>) {
        let keys = if self.actions.is_empty() { 0 } else { KEY_COLUMNS };
        let widths =
            [Constraint::Length(keys), Constraint::Fill(1), Constraint::Length(self.value.width() as u16)];
        let [key, label, value] = Layout::horizontal(widths).areas(area);
        page.line(key, Line::styled(Action::keys(self.actions), page.look.theme.accent.bold()));
        page.line(label, self.label.clone());
        page.line(value, self.value.clone());
    }
}

/// A bar, and the number that it stands for.
fn gauge(part: u32, whole: u32, color: Rgb, look: &Look) -> Line<'static> {
    const COLUMNS: usize = 12;
    let filled = (COLUMNS * part as usize).div_ceil(whole.max(1) as usize).min(COLUMNS);
    let [full, empty] = if look.ascii { ["=", "."] } else { ["━", "·"] };
    Line::from_iter([
        Span::styled(full.repeat(filled), color.plain()),
        Span::styled(empty.repeat(COLUMNS - filled), look.theme.faint.plain()),
        Span::styled(format!("{part:>6}"), look.theme.text.bold()),
    ])
}

/// The latest generations, oldest first, from 0 up to the highest of them.
fn draw_graph(colony: &Colony, area: Rect, page: &mut Page<'_>) {
    let levels: Vec<char> = if page.look.ascii { " __--==##" } else { " ▁▂▃▄▅▆▇█" }.chars().collect();
    let populations = colony.populations();
    let (columns, highest) = (usize::from(area.width), populations.iter().copied().max().unwrap_or(0).max(1));
    let eighths: Vec<_> = (0..columns)
        .map(|column| ((column + 1) * populations.len().max(columns)).div_ceil(columns) - 1)
        .map(|generation| populations.get(generation).copied().unwrap_or(0))
        .map(|population| (population * 8 * usize::from(area.height)).div_ceil(highest))
        .collect();
    let theme = page.look.theme;
    for (below, row) in area.rows().rev().enumerate() {
        let fade = 0.65 - 0.45 * (below + 1) as f32 / f32::from(area.height);
        let color = theme.good.mix(theme.background, if page.look.depth == Depth::True { fade } else { 0.0 });
        let bar = |&eighths: &usize| match levels[eighths.saturating_sub(8 * below).min(8)] {
            ' ' if below == 0 => Span::styled(levels[1].to_string(), theme.faint.plain()),
            // Many fonts leave a hairline around a block.
            '█' => Span::styled("█", color.plain().bg(color.into())),
            level => Span::styled(level.to_string(), color.plain()),
        };
        page.line(row, Line::from_iter(eighths.iter().map(bar)));
    }
}
