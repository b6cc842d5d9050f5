//! What goes beside the board: how the population goes, who is playing, and the tools.

use arcade_protocol::games::life::{FULL_BUDGET, Life, Mode, OPENING_TICKS, Pace, Player};
use arcade_protocol::{Seat, TICKS_PER_SECOND};

use super::tools::Tool;
use super::{LifeView, Role, rule, seconds_left};
use crate::description::{self, Fact, Panel};
use crate::games::Scene;
use crate::words::say;

const URGENT_SECONDS: u32 = 10;

impl LifeView {
    pub(super) fn describe_panel(&self, scene: &Scene<'_, Life>) -> Panel {
        let (colony, words) = (&scene.shown.colony, scene.words);
        Panel {
            facts: vec![
                Fact::new(say!(words, "life-generation"), colony.generation().into()),
                Fact::new(say!(words, "life-population"), colony.board().population() as u64),
            ],
            graph: colony.populations().to_vec(),
            shares: shares(scene),
            gauges: duel(scene),
            tools: self.panel_tools(scene),
            note: rule::explain(scene.shown.rule, words),
        }
    }

    fn panel_tools(&self, scene: &Scene<'_, Life>) -> Vec<description::Tool> {
        let (life, words, seat) = (scene.shown, scene.words, scene.cast.own.first().copied());
        let role = Role::of(life, seat);
        let turns_left = life.turns_left.map(|left| say!(words, "life-turns-left", turns = left));
        let stamp = seat.and_then(|seat| self.players.get(seat.index())?.brush.stamp);
        let stamp_name = say!(words, format!("life-stamp-{}", stamp.map_or("cell", <&str>::from)));
        let cost = match stamp.filter(|_| role == Role::Duellist) {
            Some(stamp) => format!("{stamp_name} ({})", stamp.population()),
            None => stamp_name,
        };
        let row = |tools: &[Tool], id: &str, value: Option<String>| description::Tool {
            label: say!(words, id),
            value: value.unwrap_or_default(),
            offers: tools
                .iter()
                .filter(|tool| tool.is_for(role))
                .map(|tool| tool.offer(role, words))
                .collect(),
        };
        let rows = [
            (
                true,
                row(
                    &[Tool::Run],
                    if life.pace == Pace::Paused { "life-run" } else { "life-stop" },
                    turns_left,
                ),
            ),
            (true, row(&[Tool::Step], "life-step", None)),
            (true, row(&[Tool::Turns], "life-turns", None)),
            (
                true,
                row(
                    &[Tool::Slower, Tool::Faster],
                    "life-speed",
                    Some(say!(words, "life-a-second", turns = life.speed)),
                ),
            ),
            (true, row(&[Tool::Stamp], "life-stamp", Some(cost))),
            (true, row(&[Tool::Turn, Tool::Mirror], "life-turn", None)),
            (
                true,
                row(
                    &[Tool::ZoomOut, Tool::ZoomIn],
                    "life-zoom",
                    Some(format!("{:.0}%", self.camera.scale() * 100.0)),
                ),
            ),
            (self.camera.is_cropped(), row(&[Tool::Whole], "life-whole", None)),
            (true, row(&[Tool::New], "life-new", None)),
            (true, row(&[Tool::Load], "life-load", None)),
            (role != Role::Duellist, row(&[Tool::Save], "life-save", None)),
        ];
        let usable = rows.into_iter().filter(|(is_of_use, row)| *is_of_use && !row.offers.is_empty());
        usable
            .map(|(_, row)| row)
            .chain([row(&[Tool::Rule], "option-rule", Some(life.rule.to_string()))])
            .collect()
    }
}

fn shares(scene: &Scene<'_, Life>) -> Vec<Fact> {
    let players = &scene.confirmed.players;
    let whole = players.iter().map(|player| player.cells.into()).max();
    let share = |(seat, player): (Seat, &Player)| {
        Some(Fact { whole, seat: Some(seat), ..Fact::new(scene.name(seat)?.to_owned(), player.cells.into()) })
    };
    Seat::all(Seat::MAX).zip(players).filter_map(share).collect()
}

fn duel(scene: &Scene<'_, Life>) -> Vec<Fact> {
    let life = scene.shown;
    let (Mode::Duel { seconds }, Some(left)) = (life.mode, seconds_left(scene.confirmed)) else {
        return Vec::new();
    };
    let fact = |id: &str, figure: u32| Fact::new(say!(scene.words, id), figure.into());
    let time = match OPENING_TICKS.saturating_sub(life.ticks).div_ceil(TICKS_PER_SECOND) {
        0 => {
            Fact { whole: Some(seconds.into()), is_urgent: left <= URGENT_SECONDS, ..fact("life-time", left) }
        }
        wait => fact("life-opening", wait),
    };
    let budget = |&seat: &Seat| {
        let budget = fact("life-budget", life.players.get(seat.index())?.budget.into());
        Some(Fact { whole: Some(FULL_BUDGET.into()), seat: Some(seat), ..budget })
    };
    [time].into_iter().chain(scene.cast.own.iter().filter_map(budget)).collect()
}
