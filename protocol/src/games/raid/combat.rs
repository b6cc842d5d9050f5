//! What meets what: shots and foes, ships and pickups, ships and harm.

use serde::{Deserialize, Serialize};

use super::ship::SAFE_TICKS;
use super::{BEACON_RISE_TICKS, Boss, FINE, Flight, Foe, HEIGHT, Kind, Raid, Ship, Shot, Twist, Weapon};
use crate::games::party::{Claim, Vector, seated};

/// How near, across and down, two centres must be. A ship is hurt only by more than a graze.
pub(super) const SHOT_TO_FOE: (i32, i32) = (3, 3);
const SHIP_TO_PICKUP: (i32, i32) = (5, 4);
const SHIP_TO_FOE: Vector = Vector::new(7 * FINE / 2, 5 * FINE / 2);
const SHIP_TO_BULLET: Vector = Vector::new(2 * FINE, 3 * FINE / 2);
const SHIP_TO_BEAM: i32 = 3 * FINE;

pub(super) const CHAIN_TICKS: u8 = 100;
const WEAPON_TICKS: u16 = 14 * 60;
const BOMB_DAMAGE: u8 = 3;
const SNIPER_DAMAGE: u8 = 3;
pub const FLASH_TICKS: u8 = 24;
/// A pickup falls a pixel in this many ticks.
const FALL_TICKS: u16 = 6;
/// A clam returns at most one shot in this many ticks.
const RETURN_TICKS: u8 = 20;
/// More than the longest gap between snapshots.
const TRACEABLE_TICKS: u16 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Danger {
    Foe,
    Bullet,
    Beam,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Perk {
    Spread,
    Pierce,
    Shield,
    /// Goes off when it has lingered.
    Bomb,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pickup {
    pub at: Vector,
    pub perk: Perk,
    pub claim: Claim,
}

impl Raid {
    /// Whether an ordinary shot would hurt it.
    pub fn is_open_to_shots(&self, foe: &Foe) -> bool {
        let mut turrets = self.foes.iter().filter(|foe| foe.kind == Kind::Turret && foe.is_alive());
        let is_bare = match foe.kind {
            Kind::Drone | Kind::Pod | Kind::Lancer => true,
            Kind::Clam => matches!(foe.flight, Flight::Open { .. }),
            Kind::Wisp => matches!(foe.flight, Flight::Diving { .. }),
            Kind::Turret => {
                self.boss() != Some(Boss::Serpent) || turrets.all(|other| other.slot.x <= foe.slot.x)
            }
            Kind::Core => turrets.next().is_none(),
        };
        is_bare && foe.is_alive() && foe.has_arrived()
    }

    /// Those that a screen must show as whole: a foe that only a prediction has shot down may yet be alive.
    pub fn foes_in_sight(&self, confirmed: &Self) -> impl Iterator<Item = &Foe> {
        let may_live = |foe: &Foe| confirmed.foes.iter().any(|known| known.id == foe.id && known.is_alive());
        self.foes.iter().filter(move |foe| foe.is_alive() || may_live(foe))
    }

    /// Whether one of `foes`, a bullet or a beam is upon a ship at `at`.
    pub fn is_deadly<'a>(&self, at: Vector, foes: impl IntoIterator<Item = &'a Foe>) -> bool {
        self.dangers(0, foes).any(|(place, reach)| (place - at.times(FINE)).fits(reach.x, reach.y))
    }

    /// What is on the spot where `ship` has just gone down. `None` if that was too long ago to tell.
    pub fn downed_by(&self, ship: &Ship) -> Option<Danger> {
        let ticks = ship.down.filter(|&ticks| ticks <= TRACEABLE_TICKS)?;
        let spot = (ship.at + Vector::new(0, (ticks / BEACON_RISE_TICKS).into())).times(FINE);
        let was_there = |at: Vector, reach: Vector| (at - spot).fits(reach.x, reach.y + FINE);
        let mut bullets = self.bullets.iter().filter(|bullet| bullet.wait == 0);
        let mut foes = self.foes.iter().filter(|foe| foe.has_arrived());
        if self.beams.iter().any(|beam| beam.wait == 0 && (beam.from.x * FINE - spot.x).abs() <= SHIP_TO_BEAM)
        {
            Some(Danger::Beam)
        } else if bullets
            .any(|bullet| was_there(bullet.place(0) - bullet.velocity.times(ticks.into()), SHIP_TO_BULLET))
        {
            Some(Danger::Bullet)
        } else {
            let flown = Vector::new(1, 1).times(FINE * i32::from(ticks));
            foes.any(|foe| was_there(self.place(foe, 0), SHIP_TO_FOE + flown)).then_some(Danger::Foe)
        }
    }

    /// The centre and the reach of all that will be harmful in `ticks`, in fine parts.
    pub(super) fn dangers<'a>(
        &self,
        ticks: u8,
        foes: impl IntoIterator<Item = &'a Foe>,
    ) -> impl Iterator<Item = (Vector, Vector)> {
        let foes = foes
            .into_iter()
            .filter(|foe| foe.has_arrived())
            .map(move |foe| (self.place(foe, ticks), SHIP_TO_FOE));
        let bullets = self.bullets.iter().filter(move |bullet| bullet.wait <= ticks);
        let beams = self.beams.iter().filter(move |beam| beam.wait <= ticks).map(|beam| {
            (
                Vector::new(beam.from.x, HEIGHT).times(FINE),
                Vector::new(SHIP_TO_BEAM, (HEIGHT - beam.from.y) * FINE),
            )
        });
        foes.chain(bullets.map(move |bullet| (bullet.place(ticks), SHIP_TO_BULLET))).chain(beams)
    }

    pub(super) fn land_shots(&mut self) {
        for seat in 0..self.ships.len() {
            let mut shots = std::mem::take(&mut self.ships[seat].shots);
            shots.retain_mut(|shot| self.land_shot(seat, shot));
            self.ships[seat].shots = shots;
        }
    }

    pub(super) fn take_pickups(&mut self) {
        for pickup in &mut self.pickups {
            pickup.at.y += i32::from(self.tick.is_multiple_of(FALL_TICKS));
        }
        let gone: Vec<_> = self
            .pickups
            .extract_if(.., |pickup| {
                !pickup.claim.linger() || (pickup.at.y > HEIGHT && pickup.claim.age == 0)
            })
            .collect();
        for bomb in gone.iter().filter(|pickup| pickup.perk == Perk::Bomb) {
            bomb.claim.taken_by.first().into_iter().for_each(|seat| self.set_off_bomb(seat.index()));
        }
        for (seat, ship) in seated(&mut self.ships).filter(|(_, ship)| ship.down.is_none()) {
            for pickup in &mut self.pickups {
                if (pickup.at - ship.at).fits(SHIP_TO_PICKUP.0, SHIP_TO_PICKUP.1) && pickup.claim.take(seat) {
                    match pickup.perk {
                        Perk::Spread => (ship.weapon, ship.weapon_ticks) = (Weapon::Spread, WEAPON_TICKS),
                        Perk::Pierce => (ship.weapon, ship.weapon_ticks) = (Weapon::Pierce, WEAPON_TICKS),
                        Perk::Shield => ship.shield = true,
                        Perk::Bomb => {}
                    }
                    self.counts.pickups = self.counts.pickups.saturating_add(1);
                }
            }
        }
    }

    pub(super) fn hit_ships(&mut self) {
        for index in 0..self.ships.len() {
            let (ship, foes) = (&self.ships[index], self.foes.iter().filter(|foe| foe.is_alive()));
            if ship.down.is_some() || ship.safe > 0 || !self.is_deadly(ship.at, foes) {
                continue;
            }
            let ship = &mut self.ships[index];
            if std::mem::take(&mut ship.shield) {
                ship.safe = SAFE_TICKS / 2;
            } else {
                (ship.down, ship.weapon_ticks, ship.primed, self.chain) = (Some(0), 0, false, 0);
                self.counts.losses = self.counts.losses.saturating_add(1);
            }
        }
    }

    /// Says whether the shot flies on.
    fn land_shot(&mut self, seat: usize, shot: &mut Shot) -> bool {
        let meets = |&index: &usize| {
            let foe = &self.foes[index];
            (foe.at - shot.at).fits(SHOT_TO_FOE.0, SHOT_TO_FOE.1)
                && shot.pierced != Some(foe.id)
                && (self.is_open_to_shots(foe)
                    || (foe.is_alive() && foe.has_arrived() && foe.kind != Kind::Wisp))
        };
        let Some(index) = (0..self.foes.len()).find(meets) else { return true };
        let (foe, pierces) = (self.foes[index], self.ships[seat].weapon == Weapon::Pierce);
        if self.is_open_to_shots(&foe) || (pierces && foe.kind == Kind::Clam) {
            self.wound(index, if self.twist == Some(Twist::Sniper) { SNIPER_DAMAGE } else { 1 }, seat);
        } else if (foe.kind, foe.flight) == (Kind::Clam, Flight::Formed { wait: 0 }) {
            let from = foe.at + Vector::new(0, 3);
            self.fire(from, (self.ships[seat].at - from).angle());
            self.foes[index].flight = Flight::Formed { wait: RETURN_TICKS };
        }
        shot.pierced = Some(foe.id);
        pierces
    }

    /// It spares only the parts of a boss that shots cannot hurt either.
    fn set_off_bomb(&mut self, seat: usize) {
        (self.bullets, self.beams, self.flash) = (Vec::new(), Vec::new(), FLASH_TICKS);
        self.counts.bombs = self.counts.bombs.saturating_add(1);
        let is_caught = |foe: &Foe| {
            self.is_open_to_shots(foe)
                || (foe.is_alive() && foe.has_arrived() && foe.flight != Flight::Mounted)
        };
        let caught: Vec<_> = (0..self.foes.len()).filter(|&index| is_caught(&self.foes[index])).collect();
        caught.into_iter().for_each(|index| self.wound(index, BOMB_DAMAGE, seat));
    }

    fn wound(&mut self, index: usize, damage: u8, seat: usize) {
        let foe = &mut self.foes[index];
        (foe.hit_points, foe.since_hit) = (foe.hit_points.saturating_sub(damage), 0);
        let (is_alive, worth) = (foe.is_alive(), foe.kind.points());
        let points = worth * i32::from(self.multiplier());
        self.chain_ticks = CHAIN_TICKS;
        if let (false, Some(ship)) = (is_alive, self.ships.get_mut(seat)) {
            ship.score = ship.score.saturating_add(points);
            (self.chain, self.counts.kills) =
                (self.chain.saturating_add(1), self.counts.kills.saturating_add(1));
        }
    }
}
