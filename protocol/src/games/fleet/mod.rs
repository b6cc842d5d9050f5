//! What Shooter and Invaders share: ships that fire, get lost and come back.
//!
//! Lengths are in pixels of an 80×42 field. A thing's `x` is its middle column and its `y` its top row;
//! y grows downwards.

#[cfg(test)]
pub(super) mod trial;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Buttons, Feat, Outcome, Seat, TICKS_PER_SECOND};

pub const WIDTH: i32 = 80;
pub const HEIGHT: i32 = 42;
/// Ships, enemies and aliens are all two rows of text high.
pub const SPRITE_HEIGHT: i32 = 4;
/// The `y` of something that stands on the last row.
pub const FLOOR: i32 = HEIGHT - SPRITE_HEIGHT;
/// How long before it takes effect the referee announces a foe, so that every client knows in time.
pub const NOTICE_TICKS: u16 = 30;

pub(super) const RETURN_TICKS: u16 = 240;
pub(super) const SHIELD_TICKS: u16 = 120;
/// The field stands still for this long before the match is over, so that everyone sees what ended it.
pub(super) const ENDING_TICKS: u8 = 75;
/// A press this close to the end of a reload is remembered. That spans the gap between two repeats of a
/// key, so a terminal without key releases fires as fast as one with them.
const EARLY_PRESS_TICKS: u8 = 3;
const MAX_BLASTS: usize = 16;

/// The longest that any tuning may make a list of shots, blasts or foes, so that a tick stays cheap.
pub(super) const SAFE_COUNT: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fleet {
    /// Ticks played. Wraps.
    pub tick: u32,
    /// One for each seat.
    pub ships: Vec<Ship>,
    pub blasts: Vec<Blast>,
    /// Foes shot down so far.
    pub kills: u16,
    /// Ships lost so far.
    pub wrecks: u16,
    /// Once the game is lost, the ticks until the match is over.
    pub ending: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ship {
    pub at: Point,
    pub status: Status,
    /// The buttons in effect.
    pub controls: Buttons,
    pub shots: Vec<Point>,
    /// Ticks until the gun is ready, and whether it will then fire by itself.
    pub reload: u8,
    pub primed: bool,
    /// Shots fired so far.
    pub fired: u16,
    pub score: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Flying,
    /// Just back, and safe from touches.
    Shielded {
        ticks_left: u16,
    },
    Lost {
        ticks_left: u16,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// An explosion. It is only for show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blast {
    pub at: Point,
    pub age: u8,
    /// Whose ship it was, or whose shot.
    pub seat: Seat,
    pub of_ship: bool,
}

/// How a game's ships handle. Speeds are in pixels a second.
pub(super) struct Design {
    pub half_width: i32,
    /// The least `y` that a ship can reach.
    pub ceiling: i32,
    pub speed: i32,
    pub climb: i32,
    pub shot_speed: i32,
    pub max_shots: usize,
    pub reload_ticks: u8,
}

impl Fleet {
    pub(super) fn is_out(&self, seat: Seat) -> bool {
        self.ships.get(seat.index()).is_some_and(|ship| !ship.is_alive())
    }

    pub(super) fn feats(&self, before: &Self) -> Vec<Feat> {
        let is_lost = |ship: &Ship| matches!(ship.status, Status::Lost { .. });
        Feat::losses(&before.ships, &self.ships, |before, now| !is_lost(before) && is_lost(now))
    }

    pub(super) fn new(seats: usize) -> Self {
        let launch = |seat| Ship {
            at: home(seat, seats),
            status: Status::Flying,
            controls: Buttons::NONE,
            shots: Vec::new(),
            reload: 0,
            primed: false,
            fired: 0,
            score: 0,
        };
        Self {
            tick: 0,
            ships: Seat::all(seats).map(launch).collect(),
            blasts: Vec::new(),
            kills: 0,
            wrecks: 0,
            ending: None,
        }
    }

    /// Lets a tick pass, and says whether the game is still on.
    pub(super) fn pass_time(&mut self) -> bool {
        self.tick = self.tick.wrapping_add(1);
        self.blasts.iter_mut().for_each(|blast| blast.age = blast.age.saturating_add(1));
        self.blasts.retain(|blast| blast.age < blast.lifetime());
        self.ending = self.ending.map(|ticks_left| ticks_left.saturating_sub(1));
        self.ending.is_none()
    }

    /// The whole pixels that something covers on this tick, at `speed` pixels a second.
    pub(super) fn stride(&self, speed: i32) -> i32 {
        let (moment, second) = ((self.tick % TICKS_PER_SECOND) as i32, TICKS_PER_SECOND as i32);
        (moment + 1) * speed / second - moment * speed / second
    }

    /// Moves the ships and their shots, and fires. `controls` makes a ship's new controls of its old ones
    /// and the seat's input.
    pub(super) fn fly(
        &mut self,
        design: &Design,
        inputs: &[Buttons],
        controls: fn(Buttons, Buttons) -> Buttons,
    ) {
        let [across, up, shot] =
            [design.speed, design.climb, design.shot_speed].map(|speed| self.stride(speed));
        for (ship, &held) in self.ships.iter_mut().zip(inputs) {
            ship.shots.iter_mut().for_each(|at| at.y -= shot);
            ship.shots.retain(|at| at.y >= 0);
            if ship.is_alive() {
                ship.controls = controls(ship.controls, held);
                let (dx, dy) = (ship.controls.dx() * across, ship.controls.dy() * up);
                ship.at.x = (ship.at.x + dx).clamp(design.half_width, WIDTH - 1 - design.half_width);
                ship.at.y = (ship.at.y + dy).clamp(design.ceiling, FLOOR);
                ship.work_gun(design);
            }
        }
    }

    /// Offers each shot to `strike`, which says what became of it.
    pub(super) fn land_shots(&mut self, points: i32, mut strike: impl FnMut(Point) -> Strike) {
        for (seat, ship) in Seat::all(Seat::MAX).zip(&mut self.ships) {
            ship.shots.retain(|&shot| match strike(shot) {
                Strike::Miss => true,
                Strike::Wound => false,
                Strike::Kill(at) => {
                    ship.score = ship.score.saturating_add(points);
                    self.kills = self.kills.saturating_add(1);
                    Blast { at, age: 0, seat, of_ship: false }.add_to(&mut self.blasts);
                    false
                }
            });
        }
    }

    /// Destroys each ship at whose place `is_touched` finds a foe.
    pub(super) fn wreck_ships(&mut self, mut is_touched: impl FnMut(Point) -> bool) {
        for (seat, ship) in Seat::all(Seat::MAX).zip(&mut self.ships) {
            if ship.status == Status::Flying && is_touched(ship.at) {
                ship.status = Status::Lost { ticks_left: RETURN_TICKS };
                (ship.controls, ship.primed) = (Buttons::NONE, false);
                self.wrecks = self.wrecks.saturating_add(1);
                Blast { at: ship.at, age: 0, seat, of_ship: true }.add_to(&mut self.blasts);
            }
        }
    }

    /// Ends the game if it is lost. Otherwise brings back the ships that have waited long enough, or all
    /// of them if `rally` is set.
    pub(super) fn take_stock(&mut self, foe_landed: bool, rally: bool) {
        if foe_landed || !self.ships.iter().any(Ship::is_alive) {
            self.ending = Some(ENDING_TICKS);
            return;
        }
        let seats = self.ships.len();
        for (seat, ship) in Seat::all(seats).zip(&mut self.ships) {
            match &mut ship.status {
                Status::Lost { ticks_left } if rally || *ticks_left == 0 => {
                    (ship.at, ship.status) =
                        (home(seat, seats), Status::Shielded { ticks_left: SHIELD_TICKS });
                }
                Status::Flying | Status::Shielded { ticks_left: 0 } => ship.status = Status::Flying,
                Status::Lost { ticks_left } | Status::Shielded { ticks_left } => *ticks_left -= 1,
            }
        }
    }

    /// Shares out `targets`, the most urgent first, each to the nearest ship that has none yet, and
    /// returns the one for `seat`. Bots that all work this out never chase the same foe.
    pub(super) fn claim(&self, seat: Seat, targets: impl IntoIterator<Item = Point>) -> Option<Point> {
        let mut idle: Vec<_> =
            Seat::all(Seat::MAX).zip(&self.ships).filter(|(_, ship)| ship.is_alive()).collect();
        targets.into_iter().find(|target| {
            let nearest = (0..idle.len()).min_by_key(|&index| (idle[index].1.at.x - target.x).abs());
            nearest.is_some_and(|index| idle.remove(index).0 == seat)
        })
    }

    pub(super) fn scores(&self) -> Vec<i32> {
        self.ships.iter().map(|ship| ship.score).collect()
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        (self.ending == Some(0)).then(Outcome::default)
    }

    pub(super) fn is_sound(&self, half_width: i32) -> bool {
        let sound_ship = |ship: &Ship| {
            ship.at.fits(half_width)
                && ship.shots.len() <= SAFE_COUNT
                && ship.shots.iter().all(|shot| shot.fits(0))
        };
        let sound_blast = |blast: &Blast| blast.at.fits(0) && blast.seat.index() < self.ships.len();
        (1..=Seat::MAX).contains(&self.ships.len())
            && self.ships.iter().all(sound_ship)
            && self.blasts.len() <= SAFE_COUNT
            && self.blasts.iter().all(sound_blast)
    }
}

pub(super) enum Strike {
    Miss,
    Wound,
    /// Where the foe was.
    Kill(Point),
}

impl Ship {
    pub fn is_alive(&self) -> bool {
        !matches!(self.status, Status::Lost { .. })
    }

    fn work_gun(&mut self, design: &Design) {
        self.reload = self.reload.saturating_sub(1);
        self.primed |= self.controls.has(Buttons::FIRE) && self.reload < EARLY_PRESS_TICKS;
        if self.reload == 0 && std::mem::take(&mut self.primed) && self.shots.len() < design.max_shots {
            self.shots.push(Point { x: self.at.x, y: self.at.y - 1 });
            (self.reload, self.fired) = (design.reload_ticks, self.fired.saturating_add(1));
        }
    }
}

impl Point {
    /// Whether a sprite here is wholly on the field.
    pub(super) fn fits(self, half_width: i32) -> bool {
        columns(half_width).contains(&self.x) && (0..=FLOOR).contains(&self.y)
    }

    /// Whether two sprites whose half widths add up to `reach` overlap by more than a graze, which a
    /// screen of whole characters might not show.
    pub(super) fn touches(self, other: Self, reach: i32) -> bool {
        (self.x - other.x).abs() < reach && (self.y - other.y).abs() < SPRITE_HEIGHT - 1
    }
}

impl Blast {
    /// In ticks.
    pub fn lifetime(self) -> u8 {
        if self.of_ship { ENDING_TICKS } else { 30 }
    }

    fn add_to(self, blasts: &mut Vec<Self>) {
        if blasts.len() >= MAX_BLASTS {
            blasts.remove(0);
        }
        blasts.push(self);
    }
}

/// Where the middle of a sprite may be.
pub(super) fn columns(half_width: i32) -> RangeInclusive<i32> {
    half_width..=WIDTH - 1 - half_width
}

/// Where the ship of `seat` starts, and comes back.
pub fn home(seat: Seat, seats: usize) -> Point {
    Point { x: WIDTH * (2 * i32::from(seat.0) + 1) / (2 * seats as i32), y: FLOOR }
}
