//! What players can do to the board, and what a duel lets them do.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Area, Board, Brush, Colony, Density, FULL_BUDGET, Facing, Life, MAX_TURNS, Mode, OPENING_TICKS, Owner,
    Pace, ROOM_SIZES, Rule, SPEEDS, Secret, Spot, Stamp,
};
use crate::Seat;

/// A command that names a cell also takes the cursor there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Point {
        at: Spot,
    },
    Toggle {
        at: Spot,
    },
    /// A straight stroke that brings cells to life, or wipes them.
    Draw {
        from: Spot,
        to: Spot,
        alive: bool,
    },
    Stamp {
        stamp: Stamp,
        at: Spot,
        #[serde(default)]
        facing: Facing,
    },
    /// Chooses what the fire button puts down.
    Pick(Brush),
    /// Replaces the board, with every cell wild. A duel takes this from its leader, during its opening.
    Load {
        board: Arc<Colony>,
        rule: Rule,
    },
    /// Plays one generation and pauses. This and the rest are for the sandbox.
    Step,
    /// Starts a run of `turns`, or with none, goes on with the current one at a new pace.
    Run {
        pace: Pace,
        turns: Option<u32>,
    },
    /// In generations a second: one of `SPEEDS`.
    Speed(u8),
    Rule(Rule),
    /// A new random board. At the same size it keeps its living area.
    Fill {
        size: u8,
        density: Density,
    },
    Clear,
}

impl Life {
    pub(super) fn carry_out(&mut self, seat: Seat, command: Command, secret: &mut Secret) {
        match command {
            Command::Point { at } => self.edit(seat, at, Vec::new(), true),
            Command::Toggle { at } => {
                let (x, y) = at.into();
                self.edit(seat, at, vec![(x, y)], !self.colony.board().is_alive(x, y));
            }
            Command::Draw { from, to, alive } => self.edit(seat, to, from.line_to(to), alive),
            Command::Stamp { stamp, at, facing } => {
                self.edit(seat, at, stamp.cells(facing, at, self.colony.board()), true)
            }
            Command::Pick(brush) => self.players[seat.index()].brush = brush,
            Command::Load { board, rule } if self.mode == Mode::Sandbox || self.ticks < OPENING_TICKS => {
                self.rule = rule;
                self.begin(board.board().clone(), secret);
            }
            _ if self.mode != Mode::Sandbox => {}
            Command::Step => {
                self.set_pace(Pace::Paused, secret);
                self.breed(1, secret);
            }
            Command::Run { turns: Some(0), .. } => {}
            Command::Run { pace, turns } => {
                self.set_pace(Pace::Paused, secret);
                self.turns_left = turns.map(|turns| turns.min(MAX_TURNS)).or(self.turns_left);
                self.set_pace(pace, secret);
            }
            Command::Speed(speed) if SPEEDS.contains(&speed) => self.speed = speed,
            Command::Rule(rule) => {
                self.set_pace(Pace::Paused, secret);
                self.rule = rule;
            }
            Command::Fill { size, density } if ROOM_SIZES.contains(&size.into()) => {
                let area =
                    if size == self.size { self.colony.board().area() } else { Area::inside(size.into()) };
                self.begin(Board::random(size.into(), area, density, &mut secret.dice), secret);
            }
            Command::Clear => self.begin(Board::new(self.size.into(), self.colony.board().area()), secret),
            Command::Load { .. } | Command::Speed(_) | Command::Fill { .. } => {}
        }
    }

    /// In a duel each new cell costs one of the budget, an edit is paid for whole or not made, and only
    /// one's own cells can be wiped.
    fn edit(&mut self, seat: Seat, cursor: Spot, mut cells: Vec<(usize, usize)>, alive: bool) {
        let Some(player) = self.players.get_mut(seat.index()) else { return };
        player.cursor = cursor.moved(0, 0, self.size);
        let (own, is_duel) = (Owner::Player(seat), self.mode != Mode::Sandbox);
        cells.retain(|&(x, y)| match self.colony.owner(x, y) {
            None => alive && self.colony.board().is_habitable(x, y),
            Some(owner) => !alive && (owner == own || !is_duel),
        });
        let cost = if alive && is_duel { cells.len() } else { 0 };
        if cells.is_empty() || cost > player.budget.into() || self.pace == Pace::Skipping {
            return;
        }
        player.budget -= cost as u8;
        self.edits = self.edits.wrapping_add(1);
        let colony = Arc::make_mut(&mut self.colony);
        cells.into_iter().for_each(|(x, y)| colony.set(x, y, alive.then_some(own)));
        self.publish();
    }

    /// Starts afresh on `board`.
    fn begin(&mut self, board: Board, secret: &mut Secret) {
        if self.mode == Mode::Sandbox {
            self.set_pace(Pace::Paused, secret);
        }
        (self.size, self.turns_left) = (board.size() as u8, None);
        for player in &mut self.players {
            (player.cursor, player.budget) = (player.cursor.moved(0, 0, self.size), FULL_BUDGET);
        }
        self.colony = Arc::new(Colony::wild(board));
        self.publish();
    }
}

impl Brush {
    /// The command that uses it on a cell.
    pub fn command(self, at: Spot) -> Command {
        self.stamp.map_or(Command::Toggle { at }, |stamp| Command::Stamp { stamp, at, facing: self.facing })
    }
}
