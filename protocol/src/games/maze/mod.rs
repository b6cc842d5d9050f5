//! Maze dodger: collect your own item while dodging balls, blocks and mines that nobody can see.
//!
//! Players and balls all move one cell at once, on every `pace`th tick.

mod arena;
mod ball;
mod bot;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub use arena::{Arena, Cell, Direction, HEIGHT, WIDTH};
pub use ball::Ball;
use serde::{Deserialize, Serialize};

use crate::{
    Buttons, Contest, Dice, Feat, Game, Info, Kind, Level, OptionSpec, Outcome, Seat, Seed, Setup,
    TICKS_PER_SECOND,
};

pub const CRASH_COST: i32 = 20;
pub(crate) const GRACE_TICKS: u32 = 60;

const MAX_BALLS: i32 = 20;
const QUEUED_TURNS: usize = 2;
/// How far from its owner an item appears. A narrow range keeps luck from deciding the match.
const ITEM_DISTANCE: RangeInclusive<i32> = 12..=22;
/// How far from every player a ball starts.
const HEAD_START: i32 = 5;

/// What any tuning must keep to, so that a tick stays cheap.
const SAFE_BALLS: usize = 200;
const SAFE_QUEUED_TURNS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Maze {
    pub arena: Arena,
    pub players: Vec<Player>,
    pub balls: Vec<Ball>,
    /// Ticks played, and ticks in the whole round.
    pub tick: u32,
    pub length: u32,
    /// Ticks from one step to the next.
    pub pace: u8,
    /// The points for an item.
    pub worth: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub cell: Cell,
    /// `None` only in the oldest replays, whose players stood still until their first turn.
    pub heading: Option<Direction>,
    /// Whether the player stands in front of a block.
    pub stopped: bool,
    /// Turns still to make, one on each step.
    pub turns: Vec<Direction>,
    /// `None` from when it is taken until the referee places the next.
    pub item: Option<Cell>,
    pub score: i32,
    pub last_pickup: Option<Pickup>,
    pub last_crash: Option<Crash>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pickup {
    pub tick: u32,
    pub cell: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crash {
    pub tick: u32,
    pub cell: Cell,
    pub into: Hazard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hazard {
    Block,
    Ball,
    Mine,
}

#[derive(Clone, Debug)]
pub struct Secret {
    item_dice: Dice,
    /// Apart from the items' dice, so that where items appear says nothing about the mines.
    mine_dice: Dice,
    mines: Vec<Cell>,
}

impl Game for Maze {
    const INFO: Info = Info {
        name: "maze",
        rules: 1,
        layout: 1,
        seats: 1..=6,
        options: &[
            OptionSpec::SEATS,
            OptionSpec::SPEED,
            OptionSpec::number("balls", "4", 0, MAX_BALLS),
            OptionSpec::number("mines", "5", 0, 20),
            OptionSpec { name: "seconds", default: "90", kind: Kind::Number { min: 5, max: 600, step: 5 } },
            OptionSpec::LEVEL,
        ],
        contest: |_| Contest::Versus,
        rated: false,
    };

    type Command = ();
    type Secret = Secret;
    type Bulk = ();

    fn start(setup: &Setup, seed: Seed) -> (Self, Secret) {
        let mut dice = Dice::new(seed);
        let arena = Arena::generate(&mut dice);
        let mut maze = Self {
            players: Seat::all(setup.seats()).map(|seat| Player::at_home(seat, &arena)).collect(),
            arena,
            balls: Vec::new(),
            tick: 0,
            length: setup.number("seconds") as u32 * TICKS_PER_SECOND,
            pace: setup.by_speed(10, 7, 5),
            worth: (6 + setup.number("balls") as u8) * setup.by_speed(4, 5, 6),
        };
        for _ in 0..setup.number("balls") {
            let ball = Ball::place(&maze.arena, &mut dice, |cell| {
                maze.players.iter().all(|player| player.cell.distance(cell) >= HEAD_START)
                    && maze.balls.iter().all(|ball| ball.cell != cell)
            });
            maze.balls.extend(ball);
        }
        let mine_dice = Dice::new(Seed(dice.bytes()));
        let mut secret = Secret { item_dice: dice, mine_dice, mines: Vec::new() };
        maze.place_items(&mut secret.item_dice);
        for _ in 0..setup.number("mines") {
            let mine = maze.hiding_place(&mut secret);
            secret.mines.extend(mine);
        }
        (maze, secret)
    }

    fn step(&mut self, inputs: &[Buttons]) {
        if self.ticks_left() == 0 {
            return;
        }
        self.tick += 1;
        for (player, &held) in self.players.iter_mut().zip(inputs) {
            player.steer(held);
        }
        if self.tick.is_multiple_of(self.pace.into()) {
            self.move_players();
            self.roll_balls();
            self.take_items();
        }
    }

    fn referee(&mut self, secret: &mut Secret) {
        self.set_off_mines(secret);
        self.place_items(&mut secret.item_dice);
    }

    fn scores(&self) -> Vec<i32> {
        self.players.iter().map(|player| player.score).collect()
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.ticks_left() == 0).then(|| Outcome::by_score(&self.scores()))
    }

    fn feats(&self, before: &Self) -> Vec<Feat> {
        Feat::losses(&before.players, &self.players, |before, now| before.last_crash != now.last_crash)
    }

    fn bot(&self, seat: Seat, level: Level) -> Buttons {
        bot::buttons(self, seat, level)
    }

    fn is_sound(&self) -> bool {
        let free = |cell| self.arena.is_free(cell);
        let sound_player = |player: &Player| {
            let marks = [player.item, player.last_pickup.map(|p| p.cell), player.last_crash.map(|c| c.cell)];
            free(player.cell)
                && marks.into_iter().flatten().all(free)
                && player.turns.len() <= SAFE_QUEUED_TURNS
        };
        let sound_ball = |ball: &Ball| free(ball.cell) && matches!((ball.dx, ball.dy), (-1 | 1, -1 | 1));
        (1..=Seat::MAX).contains(&self.players.len())
            && self.players.iter().all(sound_player)
            && self.balls.len() <= SAFE_BALLS
            && self.balls.iter().all(sound_ball)
            && self.tick <= self.length
            && self.pace > 0
    }
}

impl Maze {
    pub fn ticks_left(&self) -> u32 {
        self.length - self.tick
    }

    fn move_players(&mut self) {
        for player in &mut self.players {
            let from = player.cell;
            player.walk(&self.arena, self.tick);
            if self.balls.iter().any(|ball| ball.meets(&self.arena, from, player.cell)) {
                player.crash(Hazard::Ball, self.tick);
            }
        }
    }

    fn roll_balls(&mut self) {
        for ball in &mut self.balls {
            *ball = ball.rolled(&self.arena);
        }
    }

    fn take_items(&mut self) {
        for player in &mut self.players {
            if let Some(cell) = player.item.take_if(|item| *item == player.cell) {
                player.score = player.score.saturating_add(self.worth.into());
                player.last_pickup = Some(Pickup { tick: self.tick, cell });
            }
        }
    }

    fn set_off_mines(&mut self, secret: &mut Secret) {
        for index in 0..secret.mines.len() {
            let mut exploded = false;
            for player in self.players.iter_mut().filter(|player| player.cell == secret.mines[index]) {
                exploded |= player.crash(Hazard::Mine, self.tick);
            }
            if exploded && let Some(elsewhere) = self.hiding_place(secret) {
                secret.mines[index] = elsewhere;
            }
        }
    }

    /// Takes no notice of mines: a cell that items avoided would give one away.
    fn place_items(&mut self, dice: &mut Dice) {
        for index in 0..self.players.len() {
            let Player { cell: owner, item: None, .. } = self.players[index] else { continue };
            self.players[index].item = self
                .arena
                .pick(dice, |cell| ITEM_DISTANCE.contains(&owner.distance(cell)) && self.is_vacant(cell));
        }
    }

    fn hiding_place(&self, secret: &mut Secret) -> Option<Cell> {
        self.arena.pick(&mut secret.mine_dice, |cell| self.is_vacant(cell) && !secret.mines.contains(&cell))
    }

    fn is_vacant(&self, cell: Cell) -> bool {
        self.players.iter().all(|player| player.cell != cell && player.item != Some(cell))
    }
}

impl Player {
    /// The crash whose grace period is still running at `tick`.
    pub(crate) fn recent_crash(&self, tick: u32) -> Option<Crash> {
        self.last_crash.filter(|crash| tick.wrapping_sub(crash.tick) < GRACE_TICKS)
    }

    /// Homes are in the lane along the outer wall, which is always free. Even seats are on the left.
    /// A player sets off the way that is clear for longest.
    fn at_home(seat: Seat, arena: &Arena) -> Self {
        let x = if seat.0.is_multiple_of(2) { 2 } else { WIDTH - 3 };
        let y = [HEIGHT / 2, 2, HEIGHT - 3][seat.index() / 2];
        let cell = Cell { x, y };
        let clear_run = |&way: &Direction| cell.ray(way).take_while(|&ahead| arena.is_free(ahead)).count();
        Self {
            cell,
            heading: Direction::ALL.into_iter().max_by_key(clear_run),
            stopped: false,
            turns: Vec::new(),
            item: None,
            score: 0,
            last_pickup: None,
            last_crash: None,
        }
    }

    /// The direction chosen last is no new turn, so a button may be tapped, repeated or held.
    fn steer(&mut self, held: Buttons) {
        if self.turns.last().copied().or(self.heading).is_some_and(|chosen| held.has(chosen.button())) {
            return;
        }
        for turn in Direction::ALL.into_iter().filter(|turn| held.has(turn.button())) {
            self.turns.truncate(QUEUED_TURNS - 1);
            self.turns.push(turn);
        }
    }

    fn walk(&mut self, arena: &Arena, tick: u32) {
        if !self.turns.is_empty() {
            (self.heading, self.stopped) = (Some(self.turns.remove(0)), false);
        }
        let Some(heading) = self.heading.filter(|_| !self.stopped) else { return };
        if arena.is_free(self.cell.next(heading)) {
            self.cell = self.cell.next(heading);
        } else {
            self.stopped = true;
            self.crash(Hazard::Block, tick);
        }
    }

    /// Says whether the crash counted, which it does not in a grace period.
    fn crash(&mut self, into: Hazard, tick: u32) -> bool {
        let counts = self.recent_crash(tick).is_none();
        if counts {
            self.score = self.score.saturating_sub(CRASH_COST);
            self.last_crash = Some(Crash { tick, cell: self.cell, into });
        }
        counts
    }
}
