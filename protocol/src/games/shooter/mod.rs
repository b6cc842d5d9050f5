//! Shooter: ships that slide along the bottom pick off enemies that sink from the top, with two shots.
//!
//! Positions are those of [`fleet`](super::fleet).

mod bot;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::fleet::{
    Design, FLOOR, Fleet, NOTICE_TICKS, Point, SAFE_COUNT, SPRITE_HEIGHT, Strike, WIDTH, columns,
};
use crate::{
    Buttons, Contest, CupRound, Dice, Feat, Game, Info, Level, OptionSpec, Outcome, Seat, Seed, Setup,
};

/// Of ships and enemies alike.
pub const HALF_WIDTH: i32 = 3;
pub const POINTS: i32 = 100;
pub(crate) const MAX_SHOTS: usize = 2;

const SHIP: Design = Design {
    half_width: HALF_WIDTH,
    ceiling: FLOOR,
    speed: 30,
    climb: 0,
    shot_speed: 90,
    max_shots: MAX_SHOTS,
    reload_ticks: 10,
};
/// In 256ths of a pixel a tick: half the speed of a shot.
const MAX_SINK: u32 = 192;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shooter {
    pub fleet: Fleet,
    /// In the order in which they appear.
    pub enemies: Vec<Enemy>,
    /// How fast enemies sink before the first kill, in 256ths of a pixel a tick.
    pub first_sink: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Enemy {
    pub at: Point,
    /// How far it has sunk towards the next pixel, in 256ths.
    pub fraction: u8,
    /// Ticks until it appears. Only at 0 is it in play.
    pub due_in: u16,
}

impl Game for Shooter {
    const INFO: Info = Info {
        name: "shooter",
        rules: 1,
        layout: 1,
        seats: 1..=6,
        options: &[OptionSpec::SEATS, OptionSpec::SPEED, OptionSpec::LEVEL],
        contest: |_| Contest::Together,
        rated: false,
    };
    const CUP_ROUND: Option<CupRound> = CupRound::reserve(&[]);

    type Command = ();
    type Secret = Dice;
    type Bulk = ();

    fn start(setup: &Setup, seed: Seed) -> (Self, Dice) {
        let mut dice = Dice::new(seed);
        let mut shooter = Self {
            fleet: Fleet::new(setup.seats()),
            enemies: Vec::new(),
            first_sink: setup.by_speed(9, 14, 26),
        };
        shooter.referee(&mut dice);
        (shooter, dice)
    }

    fn step(&mut self, inputs: &[Buttons]) {
        if self.fleet.pass_time() {
            self.fleet.fly(&SHIP, inputs, latch);
            self.stop_at_edges();
            self.sink_enemies();
            self.shoot_enemies();
            self.ram_ships();
            self.fleet.take_stock(self.enemies.iter().any(|enemy| enemy.at.y == FLOOR), false);
        }
    }

    fn referee(&mut self, dice: &mut Dice) {
        while self.fleet.ending.is_none() && self.enemies.len() < self.max_enemies() {
            self.announce_enemy(dice);
        }
    }

    fn scores(&self) -> Vec<i32> {
        self.fleet.scores()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.fleet.outcome()
    }

    fn is_out(&self, seat: Seat) -> bool {
        self.fleet.is_out(seat)
    }

    fn feats(&self, before: &Self) -> Vec<Feat> {
        self.fleet.feats(&before.fleet)
    }

    fn bot(&self, seat: Seat, level: Level) -> Buttons {
        bot::buttons(self, seat, level)
    }

    fn is_sound(&self) -> bool {
        self.fleet.is_sound(HALF_WIDTH)
            && self.enemies.len() <= SAFE_COUNT
            && self.enemies.iter().all(|enemy| enemy.at.fits(HALF_WIDTH))
    }
}

impl Shooter {
    /// The enemies that have appeared.
    pub(crate) fn in_play(&self) -> impl Iterator<Item = &Enemy> {
        self.enemies.iter().filter(|enemy| enemy.due_in == 0)
    }

    fn max_enemies(&self) -> usize {
        2 + 2 * self.fleet.ships.len()
    }

    /// In 256ths of a pixel a tick.
    fn sink_speed(&self) -> u8 {
        (u32::from(self.first_sink) + u32::from(self.fleet.kills) / 8).min(MAX_SINK) as u8
    }

    /// The fewest ticks between the appearances of two enemies. It shrinks as they get faster.
    fn gap(&self) -> u16 {
        12_000 / ((1 + self.fleet.ships.len() as u16) * (64 + u16::from(self.sink_speed())))
    }

    fn announce_enemy(&mut self, dice: &mut Dice) {
        let due_in = self.enemies.last().map_or(0, |last| last.due_in + self.gap()).max(NOTICE_TICKS);
        let near_top = || self.enemies.iter().filter(|enemy| enemy.at.y < SPRITE_HEIGHT);
        let is_clear = |x: &i32| near_top().all(|enemy| (enemy.at.x - x).abs() > 2 * HALF_WIDTH + 1);
        let clear: Vec<_> = columns(HALF_WIDTH).filter(is_clear).collect();
        let x = match clear.len() as i32 {
            0 => dice.roll(HALF_WIDTH..WIDTH - HALF_WIDTH),
            count => clear[dice.roll(0..count) as usize],
        };
        self.enemies.push(Enemy { at: Point { x, y: 0 }, fraction: 0, due_in });
    }

    fn stop_at_edges(&mut self) {
        for ship in &mut self.fleet.ships {
            if !columns(HALF_WIDTH).contains(&(ship.at.x + ship.controls.dx())) {
                ship.controls = ship.controls & Buttons::FIRE;
            }
        }
    }

    fn sink_enemies(&mut self) {
        let speed = self.sink_speed();
        for enemy in &mut self.enemies {
            if enemy.due_in > 0 {
                enemy.due_in -= 1;
            } else {
                let (fraction, carried) = enemy.fraction.overflowing_add(speed);
                (enemy.fraction, enemy.at.y) = (fraction, (enemy.at.y + i32::from(carried)).min(FLOOR));
            }
        }
    }

    /// A shot hits anything in its column that it has got as far as, so no speed can skip an enemy.
    fn shoot_enemies(&mut self) {
        self.fleet.land_shots(POINTS, |shot| {
            let reached = |enemy: &Enemy| enemy.is_over(shot.x) && shot.y < enemy.at.y + SPRITE_HEIGHT;
            let lowest = self.enemies.iter().position(reached);
            lowest.map_or(Strike::Miss, |index| Strike::Kill(self.enemies.remove(index).at))
        });
    }

    /// The enemy goes with the ship, or it would land before the others could avenge it.
    fn ram_ships(&mut self) {
        self.fleet.wreck_ships(|ship| {
            let rammer = self.enemies.iter().position(|enemy| enemy.at.touches(ship, 2 * HALF_WIDTH));
            rammer.map(|index| self.enemies.remove(index)).is_some()
        });
    }
}

impl Enemy {
    /// Whether a shot fired at `x` would hit it.
    fn is_over(&self, x: i32) -> bool {
        self.due_in == 0 && (self.at.x - x).abs() <= HALF_WIDTH
    }
}

/// Left, right or down (which stops) stays in effect until another of them is pressed.
fn latch(before: Buttons, held: Buttons) -> Buttons {
    let steering = Buttons::LEFT | Buttons::RIGHT | Buttons::DOWN;
    let course = if held.has(Buttons::DOWN) {
        Buttons::DOWN
    } else if held.dx() != 0 {
        held & steering
    } else {
        before & steering
    };
    course | (held & Buttons::FIRE)
}
