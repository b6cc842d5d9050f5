//! What Life costs a server, which can be a thousand times what the other games do.

use std::time::Duration;

use super::{Colony, Command, Life, Pace, Rule, Secret};
use crate::work::USUAL_TICK;

/// One move that a bot tries out.
pub(super) const BOT_IDEA: Duration = Duration::from_micros(250);
const PER_GENERATION: Duration = Duration::from_micros(1);
/// Looking over a cell, as a census or a copy does.
const PER_CELL: Duration = Duration::from_nanos(1);
/// Working out whose a live cell is.
const PER_LIVE_CELL: Duration = Duration::from_nanos(30);
const PER_PACKING: Duration = Duration::from_micros(200);
const PER_PACKED_CELL: Duration = Duration::from_nanos(20);
const PER_NEW_CELL: Duration = Duration::from_nanos(8);
/// Reading a board out of a message.
const PER_LOADED_CELL: Duration = Duration::from_nanos(40);

pub(super) fn tick(life: &Life, secret: &Secret) -> Duration {
    let (colony, turns) = match (life.pace, &secret.ahead) {
        (Pace::Running, _) => (&*life.colony, life.turns_due(life.ticks.wrapping_add(1))),
        (Pace::Skipping, Some((colony, left))) => (colony, life.turns_per_skip().min(*left)),
        _ => (&*life.colony, 0),
    };
    // A press of fire is not foreseen, so it is paid for on the tick after.
    let edits = life.players.iter().filter(|player| player.fires()).count() as u32;
    let breeding =
        if turns > 0 { generation(colony, life.rule) * turns + edit(life.size) } else { Duration::ZERO };
    USUAL_TICK + breeding + edit(life.size) * edits
}

pub(super) fn command(life: &Life, command: &Command) -> Duration {
    match command {
        Command::Point { .. } | Command::Pick(_) => Duration::ZERO,
        Command::Step => generation(&life.colony, life.rule) + edit(life.size),
        Command::Fill { size, .. } => PER_NEW_CELL * cells(*size),
        Command::Load { board, .. } => PER_LOADED_CELL * cells(board.board().size() as u8),
        _ => edit(life.size),
    }
}

pub(super) fn packing(size: u8) -> Duration {
    PER_PACKING + PER_PACKED_CELL * cells(size)
}

/// A board can be full and sparse by turns, so the generation before counts too. With `B0`, so do the dead.
fn generation(colony: &Colony, rule: Rule) -> Duration {
    let (cells, now) = (cells(colony.board().size() as u8), colony.board().population() as u32);
    let before = colony.history.last().map_or(0, |&population| population.into());
    let alive = now.max(before).max(if rule.is_born(0) { cells - now } else { 0 });
    PER_GENERATION + PER_CELL * cells / 4 + PER_LIVE_CELL * alive
}

fn edit(size: u8) -> Duration {
    2 * PER_CELL * cells(size)
}

fn cells(size: u8) -> u32 {
    u32::from(size).pow(2)
}
