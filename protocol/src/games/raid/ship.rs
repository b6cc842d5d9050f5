//! The team's ships: flying, firing, going down and coming back.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{HEIGHT, Raid, Twist, WIDTH};
use crate::games::party::{SAFE_COUNT, Vector, count_down};
use crate::{Buttons, Seat, TICKS_PER_SECOND};

/// In pixels a second.
pub(super) const SPEED: Vector = Vector::new(42, 28);
pub(super) const SHOT_SPEED: i32 = 90;
const SPREAD_SPEED: i32 = 24;
pub(super) const COLUMNS: RangeInclusive<i32> = 3..=WIDTH - 3;
/// The top is left to the bosses' hulls, and to foes that are coming in.
pub(super) const ROWS: RangeInclusive<i32> = 16..=HEIGHT - 2;
const RELOAD_TICKS: u8 = 13;
/// A press this close to the end of a reload is remembered, so that tapping fires as fast as holding.
const EARLY_PRESS_TICKS: u8 = 7;
/// A sniper's gun, after a shot and after a miss.
const SNIPER_TICKS: u8 = 22;
const JAM_TICKS: u8 = 60;
/// How far above its ship a shotgun's shot dies.
pub(super) const SHOTGUN_RANGE: i32 = 14;

pub(super) const SAFE_TICKS: u8 = 120;
/// How near a teammate must come to a beacon.
const RESCUE_REACH: i32 = 5;
/// A beacon drifts up towards the foes, a pixel in this many ticks, so that a rescue takes nerve.
pub const BEACON_RISE_TICKS: u16 = 3;
/// How long a beacon waits before a life is spent: for a teammate, and with none left to come.
pub(super) const RESCUE_TICKS: u16 = 4 * 60;
const BEACON_SLOWING: i32 = 4;
const LONE_TICKS: u16 = 90;
/// With no life to spend, it is this long before a ship comes back anyway. Meanwhile its pilot steers the beacon.
pub(super) const LONGEST_WAIT_TICKS: u16 = 18 * 60;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ship {
    /// Or its beacon.
    pub at: Vector,
    pub held: Buttons,
    /// Ticks since it went down.
    pub down: Option<u16>,
    /// Ticks for which nothing can hurt it.
    pub safe: u8,
    /// Takes one hit.
    pub shield: bool,
    pub weapon: Weapon,
    pub weapon_ticks: u16,
    /// Ticks until the gun is ready, and whether it will then fire by itself.
    pub reload: u8,
    pub primed: bool,
    pub shots: Vec<Shot>,
    /// Its part of the team's score.
    pub score: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Weapon {
    Plain,
    Spread,
    Pierce,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    pub at: Vector,
    /// -1, 0 or 1.
    pub slant: i8,
    /// The foe that it last went through.
    pub pierced: Option<u8>,
}

impl Ship {
    pub(super) fn new(seat: Seat, seats: usize) -> Self {
        Self {
            at: Vector::new(crate::games::fleet::home(seat, seats).x, *ROWS.end()),
            held: Buttons::NONE,
            down: None,
            safe: 0,
            shield: true,
            weapon: Weapon::Plain,
            weapon_ticks: 0,
            reload: 0,
            primed: false,
            shots: Vec::new(),
            score: 0,
        }
    }

    pub(super) fn is_sound(&self) -> bool {
        self.at.is_sound()
            && self.shots.len() <= SAFE_COUNT
            && self.shots.iter().all(|shot| shot.at.is_sound())
    }

    pub fn steers_beacon(&self) -> bool {
        self.down > Some(RESCUE_TICKS)
    }

    pub fn is_jammed(&self) -> bool {
        self.reload > SNIPER_TICKS
    }

    /// Says whether it fired.
    fn work_gun(&mut self, twist: Option<Twist>) -> bool {
        self.weapon_ticks = self.weapon_ticks.saturating_sub(1);
        if self.weapon_ticks == 0 {
            self.weapon = Weapon::Plain;
        }
        self.primed |= self.held.has(Buttons::FIRE) && self.reload < EARLY_PRESS_TICKS;
        let fires = count_down(&mut self.reload) && std::mem::take(&mut self.primed);
        if fires {
            let fan = i8::from(self.weapon == Weapon::Spread) + i8::from(twist == Some(Twist::Shotgun));
            let at = self.at - Vector::new(0, 2);
            self.shots.extend((-fan..=fan).map(|slant| Shot { at, slant, pierced: None }));
            self.reload = if twist == Some(Twist::Sniper) { SNIPER_TICKS } else { RELOAD_TICKS };
        }
        fires
    }

    fn revive(&mut self) {
        (self.down, self.safe) = (None, SAFE_TICKS);
    }
}

impl Raid {
    /// Ticks until a ship that is down comes back without help.
    pub fn returns_in(&self, ship: &Ship) -> Option<u16> {
        let wait = match self.flying().next() {
            _ if self.lives == 0 => LONGEST_WAIT_TICKS,
            Some(_) => RESCUE_TICKS,
            None => LONE_TICKS,
        };
        Some(wait.saturating_sub(ship.down?))
    }

    pub(super) fn flying(&self) -> impl Iterator<Item = &Ship> {
        self.ships.iter().filter(|ship| ship.down.is_none())
    }

    pub(super) fn fly_ships(&mut self, inputs: &[Buttons]) {
        let (moment, second) = (i32::from(self.tick), TICKS_PER_SECOND as i32);
        let stride = |speed| (moment + 1) * speed / second - moment * speed / second;
        for (ship, &held) in self.ships.iter_mut().zip(inputs) {
            let ceiling =
                if self.twist == Some(Twist::Shotgun) { (ship.at.y - SHOTGUN_RANGE).max(0) } else { 0 };
            ship.shots.retain_mut(|shot| {
                shot.at =
                    shot.at + Vector::new(i32::from(shot.slant) * stride(SPREAD_SPEED), -stride(SHOT_SPEED));
                let has_missed = shot.at.y <= 0 && shot.slant == 0 && shot.pierced.is_none();
                if has_missed && self.twist == Some(Twist::Sniper) {
                    (ship.reload, ship.primed) = (JAM_TICKS, false);
                }
                shot.at.y > ceiling
            });
            ship.held = held;
            let steered = |slowing| {
                Vector::new(held.dx() * stride(SPEED.x / slowing), held.dy() * stride(SPEED.y / slowing))
            };
            if let Some(ticks) = ship.down {
                let rise = Vector::new(0, -i32::from(ticks.is_multiple_of(BEACON_RISE_TICKS)));
                ship.at =
                    on_field(ship.at + if ship.steers_beacon() { steered(BEACON_SLOWING) } else { rise });
            } else {
                ship.at = on_field(ship.at + steered(1));
                count_down(&mut ship.safe);
                self.counts.volleys = self.counts.volleys.saturating_add(ship.work_gun(self.twist).into());
            }
        }
    }

    pub(super) fn revive_ships(&mut self) {
        if self.lives == 0 && self.flying().next().is_none() {
            return self.end(false);
        }
        for index in 0..self.ships.len() {
            let ship = &self.ships[index];
            // A friend who was alongside must not undo a loss before anyone has seen it.
            let is_reached =
                self.flying().any(|friend| (friend.at - ship.at).fits(RESCUE_REACH, RESCUE_REACH - 1));
            if ship.down > Some(LONE_TICKS / 2) && is_reached {
                self.counts.pickups = self.counts.pickups.saturating_add(1);
                self.ships[index].revive();
            } else if self.returns_in(ship) == Some(0) {
                (self.lives, self.ships[index].at.y) = (self.lives.saturating_sub(1), *ROWS.end());
                self.ships[index].revive();
            }
        }
    }
}

pub(super) fn on_field(at: Vector) -> Vector {
    Vector::new(at.x.clamp(*COLUMNS.start(), *COLUMNS.end()), at.y.clamp(*ROWS.start(), *ROWS.end()))
}
