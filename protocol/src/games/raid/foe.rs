//! The enemies, and the courses that they fly.

use serde::{Deserialize, Serialize};

use super::{FINE, HEIGHT, Raid, Twist, WIDTH};
use crate::games::party::{HARMLESS_TICKS, Vector};

/// A wreck keeps to its course, so that a screen can go on showing a foe whose death is only a guess.
pub const WRECK_TICKS: u8 = HARMLESS_TICKS;
pub(super) const WIND_UP_TICKS: u8 = 40;
const ENTRY_TICKS: u8 = 140;
const DIVE_TICKS: u8 = 110;
/// A lancer that is not hit for this long is whole again.
pub(super) const HEALING_TICKS: u8 = 36;
const SWAY: i32 = 7;
/// In a siege the formation sinks a pixel in this many ticks, until it reaches this row.
const SINK_TICKS: u16 = 28;
pub const SIEGE_ROW: i32 = HEIGHT - 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Foe {
    pub id: u8,
    pub kind: Kind,
    pub hit_points: u8,
    /// It follows from the rest, and is here for bots that do not work it out.
    pub at: Vector,
    /// Its place in the formation, or on its boss.
    pub slot: Vector,
    pub flight: Flight,
    /// Ticks since it was hit, or destroyed.
    pub since_hit: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Drone,
    /// Returns shots, except while it is open to fire.
    Clam,
    /// Bursts into two drones.
    Pod,
    /// Burns the column below it, and heals if it is left alone.
    Lancer,
    /// Shots pass through it unless it is diving.
    Wisp,
    /// A boss's weak points. The core can be hurt once the turrets are gone.
    Turret,
    Core,
}

/// `wait` is the ticks until it sets off, or can do something else. `flown` counts from setting off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flight {
    Entering { route: Route, wait: u8, flown: u8 },
    Hatching { wait: u8 },
    Formed { wait: u8 },
    Open { wait: u8 },
    Diving { column: u8, wait: u8, flown: u8 },
    Mounted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Route {
    Left,
    Right,
    TopLeft,
    TopRight,
    /// Straight down to its slot, after a dive.
    Return,
}

impl Kind {
    /// Those that it starts with, against a team of this size.
    pub fn hit_points(self, ships: usize) -> u8 {
        match self {
            Self::Drone | Self::Wisp | Self::Clam => 1,
            Self::Pod => 2,
            Self::Lancer => 3 + 2 * ships as u8,
            Self::Turret => 4 + 4 * ships as u8,
            Self::Core => 16 + 16 * ships as u8,
        }
    }

    pub(super) fn points(self) -> i32 {
        match self {
            Self::Drone => 10,
            Self::Pod => 20,
            Self::Clam | Self::Wisp => 30,
            Self::Lancer => 50,
            Self::Turret => 100,
            Self::Core => 500,
        }
    }
}

impl Foe {
    pub fn is_alive(&self) -> bool {
        self.hit_points > 0
    }

    /// Whether it is there to be touched or shot, and not only announced.
    pub fn has_arrived(&self) -> bool {
        !matches!(self.flight, Flight::Entering { wait: 1.., .. } | Flight::Hatching { .. })
    }

    /// Lets a tick pass, and says whether there is anything left of it.
    fn fly(&mut self, ships: usize) -> bool {
        self.since_hit = self.since_hit.saturating_add(1);
        if self.kind == Kind::Lancer && self.is_alive() && self.since_hit == HEALING_TICKS {
            self.hit_points = Kind::Lancer.hit_points(ships);
        }
        self.flight = match self.flight.after(1) {
            Flight::Entering { flown: ENTRY_TICKS.., .. }
            | Flight::Hatching { wait: 0 }
            | Flight::Open { wait: 0 } => Flight::Formed { wait: 0 },
            Flight::Diving { flown: DIVE_TICKS.., .. } => {
                Flight::Entering { route: Route::Return, wait: 0, flown: ENTRY_TICKS / 2 }
            }
            flight => flight,
        };
        self.is_alive() || self.since_hit < WRECK_TICKS
    }
}

impl Flight {
    fn after(mut self, ticks: u8) -> Self {
        match &mut self {
            Self::Entering { wait, flown, .. } | Self::Diving { wait, flown, .. } => {
                (*wait, *flown) =
                    (wait.saturating_sub(ticks), flown.saturating_add(ticks.saturating_sub(*wait)));
            }
            Self::Hatching { wait } | Self::Formed { wait } | Self::Open { wait } => {
                *wait = wait.saturating_sub(ticks)
            }
            Self::Mounted => {}
        }
        self
    }
}

impl Raid {
    /// Where `foe` will be in `ticks`, if it keeps to what it is doing.
    pub fn place(&self, foe: &Foe, ticks: u8) -> Vector {
        let clock = i32::from(self.clock) + i32::from(ticks);
        let home = || foe.slot.times(FINE) + Vector::new(sway(clock), 0);
        let pixels = |x, y| Vector::new(x, y).times(FINE);
        match foe.flight.after(ticks) {
            Flight::Mounted => self.boss().map_or_else(home, |boss| boss.place(foe.slot, clock)),
            Flight::Entering { route, flown, .. } => {
                let course = match route {
                    Route::Left => [(-3, 12), (30, 44), (75, 22)],
                    Route::Right => [(WIDTH + 3, 12), (WIDTH - 30, 44), (WIDTH - 75, 22)],
                    Route::TopLeft => [(20, -3), (95, 30), (10, 42)],
                    Route::TopRight => [(WIDTH - 20, -3), (WIDTH - 95, 30), (WIDTH - 10, 42)],
                    Route::Return => [(foe.slot.x, -28), (foe.slot.x, -10), (foe.slot.x, -6)],
                };
                let [start, first, second] = course.map(|(x, y)| pixels(x, y));
                curve([start, first, second, home()], flown, ENTRY_TICKS)
            }
            Flight::Diving { column, flown, .. } => {
                let (column, side) = (i32::from(column), if foe.slot.x < column.into() { -1 } else { 1 });
                let (bend, exit) = (pixels(column + 12 * side, 24), pixels(column - 8 * side, HEIGHT + 6));
                curve([home(), home() + pixels(10 * side, -5), bend, exit], flown, DIVE_TICKS)
            }
            Flight::Hatching { .. } | Flight::Formed { .. } | Flight::Open { .. } => home(),
        }
    }

    pub(super) fn fly_foes(&mut self) {
        self.foes.retain_mut(|foe| foe.fly(self.ships.len()));
        for index in 0..self.foes.len() {
            self.foes[index].at = self.pixel(&self.foes[index], 0);
        }
    }

    pub(super) fn press_siege(&mut self) {
        if self.twist != Some(Twist::Siege) || !self.clock.is_multiple_of(SINK_TICKS) {
            return;
        }
        let is_formed = |foe: &&mut Foe| matches!(foe.flight, Flight::Formed { .. } | Flight::Open { .. });
        for foe in self.foes.iter_mut().filter(is_formed) {
            foe.slot.y += i32::from(foe.slot.y < SIEGE_ROW);
        }
    }

    /// For the referee, since a teammate's shot may have been in time. All that land together cost one life.
    pub(super) fn count_landings(&mut self) {
        let has_landed = |foe: &mut Foe| foe.is_alive() && foe.slot.y >= SIEGE_ROW;
        if self.foes.extract_if(.., has_landed).count() > 0 {
            (self.chain, self.counts.losses) = (0, self.counts.losses.saturating_add(1));
            match self.lives.checked_sub(1) {
                Some(lives) => self.lives = lives,
                None => self.end(false),
            }
        }
    }

    /// In whole pixels.
    pub(super) fn pixel(&self, foe: &Foe, ticks: u8) -> Vector {
        let Vector { x, y } = self.place(foe, ticks);
        Vector::new((x + FINE / 2).div_euclid(FINE), (y + FINE / 2).div_euclid(FINE))
    }
}

/// How far the formation is to the right of its slots.
pub(super) fn sway(clock: i32) -> i32 {
    Vector::polar(6 * clock, SWAY * FINE).x
}

/// A cubic Bézier curve, `flown` ticks into `ticks`.
fn curve(mut points: [Vector; 4], flown: u8, ticks: u8) -> Vector {
    let part = |from: i32, to: i32| from + (to - from) * i32::from(flown.min(ticks)) / i32::from(ticks);
    for last in (1..points.len()).rev() {
        for index in 0..last {
            let (from, to) = (points[index], points[index + 1]);
            points[index] = Vector::new(part(from.x, to.x), part(from.y, to.y));
        }
    }
    points[0]
}
