//! Life on a shared board, as a sandbox or a duel, and the board and files that `arcade life` uses too.
//!
//! Clients predict only the cursors and the clock. The server breeds and edits the board, which travels
//! apart from snapshots. Cells are counted from the top left corner of the dead ring.

pub mod file;

mod area;
mod board;
mod bot;
mod colony;
mod command;
mod density;
mod player;
mod rule;
mod spot;
mod stamp;
#[cfg(test)]
mod tests;
mod wire;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use area::{Area, MAX_SIZE, MIN_SIZE};
pub use board::Board;
pub use colony::{Colony, Owner};
pub use command::Command;
pub use density::{BadDensity, Density};
pub use player::{Brush, Player};
pub use rule::{Rule, RuleError, RuleOnArea};
use serde::{Deserialize, Serialize};
pub use spot::Spot;
pub use stamp::{Facing, Stamp};

use crate::{
    Buttons, Contest, CupRound, Dice, Game, Info, Kind, Level, OptionSpec, Outcome, Seat, Seed, Setup,
    TICKS_PER_SECOND,
};

pub const ROOM_SIZES: RangeInclusive<usize> = MIN_SIZE..=128;
/// In generations a second.
pub const SPEEDS: [u8; 6] = [1, 2, 5, 10, 20, 60];
pub const MAX_TURNS: u32 = 1_000_000;
pub const FULL_BUDGET: u8 = 40;
/// A duel's board stands still this long, for a first look and a first move.
pub const OPENING_TICKS: u32 = 3 * TICKS_PER_SECOND;

const REFILL_TICKS: u32 = 20;
/// The board is sent five times a second, so changing it more often would only cost snapshots.
const BEAT_TICKS: u32 = TICKS_PER_SECOND / 5;
/// No tick breeds more cells than this, where a board counts as no smaller than 32×32.
const CELLS_PER_TICK: u32 = 4 * 128 * 128;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Life {
    pub mode: Mode,
    /// Since the start. It stops at the end of a duel, and wraps in a sandbox.
    pub ticks: u32,
    pub size: u8,
    pub rule: Rule,
    pub pace: Pace,
    /// In generations a second, while running.
    pub speed: u8,
    /// `None` if the run has no end.
    pub turns_left: Option<u32>,
    pub players: Vec<Player>,
    /// How many times anyone has changed cells, for the sound of it. It wraps.
    pub edits: u16,
    /// Varies the bots from one match to the next.
    luck: u16,
    revision: u16,
    /// On a client this may be older or newer than the rest, and of another size.
    #[serde(skip)]
    pub colony: Arc<Colony>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Sandbox,
    Duel { seconds: u16 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    /// A generation for each `Command::Step`.
    Paused,
    Running,
    /// As fast as a room may, showing only the last generation. The board takes no edits meanwhile.
    Skipping,
}

#[derive(Clone, Debug)]
pub struct Secret {
    dice: Dice,
    /// While skipping: the board so far, which nobody is shown, and the turns that it has to go.
    ahead: Option<(Colony, u32)>,
    cells_worked: u32,
}

impl Game for Life {
    const INFO: Info = Info {
        name: "life",
        rules: 1,
        layout: 1,
        seats: 1..=6,
        options: &[
            OptionSpec { name: "mode", default: "sandbox", kind: Kind::Choice(&["sandbox", "duel"]) },
            OptionSpec {
                name: "size",
                default: "40",
                kind: Kind::Number {
                    min: *ROOM_SIZES.start() as i32,
                    max: *ROOM_SIZES.end() as i32,
                    step: 4,
                },
            },
            OptionSpec {
                name: "density",
                default: "0.2",
                kind: Kind::Text {
                    allowed: "0-1",
                    examples: &["0", "0.1", "0.2", "0.35", "0.5", "1"],
                    tidy: |text| text.parse::<Density>().ok().map(String::from),
                },
            },
            OptionSpec {
                name: "rule",
                default: "B3/S23",
                kind: Kind::Text {
                    allowed: "a,b,c (0-8, b <= c), B3/S23",
                    examples: &["B3/S23", "B36/S23", "B3678/S34678", "B3/S12345", "B2/S"],
                    tidy: |text| text.parse::<Rule>().ok().map(String::from),
                },
            },
            OptionSpec { name: "seconds", default: "90", kind: Kind::Number { min: 10, max: 600, step: 10 } },
            OptionSpec::SEATS,
            OptionSpec::LEVEL,
            OptionSpec { name: "file", default: "", kind: Kind::File },
        ],
        contest: |options| {
            if options.get("mode") == Some("duel") { Contest::Versus } else { Contest::FreePlay }
        },
        rated: false,
    };
    const CUP_ROUND: Option<CupRound> = CupRound::reserve(&[("mode", "duel"), ("seconds", "60")]);

    type Command = Command;
    type Secret = Secret;
    type Bulk = Arc<Colony>;

    fn start(setup: &Setup, seed: Seed) -> (Self, Secret) {
        let (mut dice, size, seats) = (Dice::new(seed), setup.number("size") as usize, setup.seats());
        let board = Board::random(
            size,
            Area::inside(size),
            setup.text("density").parse().unwrap_or_default(),
            &mut dice,
        );
        let (mode, pace) = match setup.text("mode") {
            "duel" => (Mode::Duel { seconds: setup.number("seconds") as u16 }, Pace::Running),
            _ => (Mode::Sandbox, Pace::Paused),
        };
        let player = |place: usize| {
            let cursor = Spot { x: (1 + (size - 2) * place / (seats + 1)) as u8, y: size as u8 / 2 };
            Player::new(cursor, mode)
        };
        let life = Self {
            mode,
            ticks: 0,
            size: size as u8,
            rule: setup.text("rule").parse().unwrap_or(Rule::CONWAY),
            pace,
            speed: 5,
            turns_left: None,
            players: (1..=seats).map(player).collect(),
            edits: 0,
            luck: u16::from_le_bytes(dice.bytes()),
            revision: 1,
            colony: Arc::new(Colony::wild(board)),
        };
        (life, Secret { dice, ahead: None, cells_worked: 0 })
    }

    fn step(&mut self, inputs: &[Buttons]) {
        if self.is_over() {
            return;
        }
        self.ticks = self.ticks.wrapping_add(1);
        for (player, held) in self.players.iter_mut().zip(inputs) {
            player.steer(*held, self.size);
            if self.ticks.is_multiple_of(REFILL_TICKS) && player.budget < FULL_BUDGET {
                player.budget += 1;
            }
        }
    }

    fn referee(&mut self, secret: &mut Secret) {
        for seat in Seat::all(self.players.len()) {
            let player = self.players[seat.index()];
            if player.fires() {
                let command = player.brush.command(player.cursor);
                self.obey(seat, command, secret);
            }
        }
        match self.pace {
            Pace::Paused => {}
            Pace::Running => self.breed(self.turns_due(), secret),
            Pace::Skipping => self.skip(secret),
        }
    }

    fn obey(&mut self, seat: Seat, command: Command, secret: &mut Secret) {
        secret.count(match &command {
            Command::Point { .. } | Command::Pick(_) => 0,
            Command::Load { board, .. } => 2 * board.board().size().pow(2),
            Command::Fill { size, .. } => usize::from(*size).pow(2) / 4,
            _ => self.colony.cells_to_copy(),
        });
        if seat.index() < self.players.len() && !self.is_over() {
            self.carry_out(seat, command, secret);
        }
    }

    fn changes_terms(&self, command: &Command) -> bool {
        self.mode != Mode::Sandbox && self.ticks < OPENING_TICKS && matches!(command, Command::Load { .. })
    }

    fn restoration(&self) -> Option<Command> {
        (self.mode == Mode::Sandbox).then(|| Command::Load { board: self.colony.clone(), rule: self.rule })
    }

    fn scores(&self) -> Vec<i32> {
        self.players.iter().map(|player| player.cells.into()).collect()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| Outcome::by_score(&self.scores()))
    }

    /// A bot points, as someone with a mouse does.
    fn bot(&self, _seat: Seat, _level: Level) -> Buttons {
        Buttons::NONE
    }

    fn bot_command(&self, seat: Seat, level: Level) -> Option<Command> {
        bot::command(self, seat, level)
    }

    fn is_sound(&self) -> bool {
        let in_bounds = |player: &Player| player.cursor == player.cursor.moved(0, 0, self.size);
        ROOM_SIZES.contains(&self.size.into())
            && self.speed > 0
            && (1..=Seat::MAX).contains(&self.players.len())
            && self.players.iter().all(in_bounds)
    }

    fn bulk_revision(&self) -> u32 {
        self.revision.into()
    }

    fn bulk(&self) -> Option<Arc<Colony>> {
        Some(self.colony.clone())
    }

    fn attach(&mut self, colony: &Arc<Colony>) {
        self.colony = colony.clone();
    }

    fn take_cells_worked(secret: &mut Secret) -> u32 {
        std::mem::take(&mut secret.cells_worked)
    }
}

impl Secret {
    fn count(&mut self, cells: usize) {
        self.cells_worked = self.cells_worked.saturating_add(cells as u32);
    }
}

impl Life {
    /// `None` in a sandbox.
    pub fn ticks_left(&self) -> Option<u32> {
        let Mode::Duel { seconds } = self.mode else { return None };
        Some((OPENING_TICKS + u32::from(seconds) * TICKS_PER_SECOND).saturating_sub(self.ticks))
    }

    fn is_over(&self) -> bool {
        self.ticks_left() == Some(0)
    }

    /// The generations that a running board plays on this tick. A large, fast one has a shorter beat.
    fn turns_due(&self) -> u32 {
        let apart = (TICKS_PER_SECOND / u32::from(self.speed)).max(1);
        let interval = apart.max(BEAT_TICKS.min(apart * self.turns_per_tick()));
        let stands_still = self.mode != Mode::Sandbox && (self.ticks < OPENING_TICKS || self.is_over());
        if stands_still || !self.ticks.is_multiple_of(interval) { 0 } else { interval / apart }
    }

    fn turns_per_tick(&self) -> u32 {
        CELLS_PER_TICK / u32::from(self.size.max(32)).pow(2)
    }

    fn breed(&mut self, turns: u32, secret: &mut Secret) {
        let turns = turns.min(self.turns_left.unwrap_or(turns));
        if turns > 0 {
            let colony = Arc::make_mut(&mut self.colony);
            let cells: usize = (0..turns).map(|_| colony.breed(self.rule, &mut secret.dice)).sum();
            secret.count(cells + colony.cells_to_copy());
            self.publish();
        }
        self.count_down(self.turns_left.map(|left| left - turns));
    }

    fn skip(&mut self, secret: &mut Secret) {
        let Some((colony, left)) = &mut secret.ahead else { return };
        let turns = self.turns_per_tick().min(*left);
        let cells = (0..turns).map(|_| colony.breed(self.rule, &mut secret.dice)).sum();
        *left -= turns;
        let left = *left;
        secret.count(cells);
        if left == 0 {
            self.set_pace(Pace::Paused, secret);
        } else if self.ticks.is_multiple_of(BEAT_TICKS) {
            self.turns_left = Some(left);
        }
    }

    /// A skip that ends, even early, shows the board as far as it has got. One with no end does not start.
    fn set_pace(&mut self, pace: Pace, secret: &mut Secret) {
        self.pace = pace;
        if let Some((colony, left)) = secret.ahead.take() {
            self.colony = Arc::new(colony);
            self.publish();
            self.count_down(Some(left));
        }
        if self.pace == Pace::Skipping {
            secret.ahead = self.turns_left.map(|left| (Colony::clone(&self.colony), left));
            self.count_down(self.turns_left.or(Some(0)));
        }
    }

    /// A run pauses when it has no turns left.
    fn count_down(&mut self, left: Option<u32>) {
        self.turns_left = left.filter(|&left| left > 0);
        if left == Some(0) {
            self.pace = Pace::Paused;
        }
    }

    /// Follows every change to the board.
    fn publish(&mut self) {
        self.revision = self.revision.wrapping_add(1);
        self.players.iter_mut().zip(self.colony.census()).for_each(|(player, cells)| player.cells = cells);
    }
}
