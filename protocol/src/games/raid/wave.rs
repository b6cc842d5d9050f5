//! Who comes, and when.

use super::attack::pick;
use super::foe::{WIND_UP_TICKS, sway};
use super::{FINE, Flight, Foe, Kind, Perk, Pickup, Raid, Route, WIDTH};
use crate::Dice;
use crate::games::party::{Claim, Vector};

/// The rest before each wave.
pub const BREAK_TICKS: u16 = 90;
/// With those that hatch, and the wrecks.
pub(super) const MAX_FOES: usize = 28;
pub(super) const MAX_PICKUPS: usize = 3;
const SQUAD: usize = 4;
/// Between one foe of a squad and the next.
const FILE_TICKS: u8 = 11;
const ROWS: [i32; 3] = [5, 10, 15];
/// From the middle outwards.
const COLUMNS: [i32; 9] = [40, 33, 47, 26, 54, 19, 61, 12, 68];
/// Each kind, and the wave that it first comes in.
const DEBUTS: [(Kind, u8); 5] =
    [(Kind::Drone, 1), (Kind::Clam, 2), (Kind::Lancer, 3), (Kind::Wisp, 4), (Kind::Pod, 6)];
const DROP_PERCENT: i32 = 9;

impl Raid {
    /// The kind of foe that is new in this wave.
    pub fn debut(&self) -> Option<Kind> {
        DEBUTS.into_iter().find(|&(_, wave)| wave == self.wave).map(|(kind, _)| kind)
    }

    pub(super) fn call_wave(&mut self) {
        (self.wave, self.clock) = (self.wave.saturating_add(1), 0);
        let Some(boss) = self.boss() else {
            let alone = 10 + 2 * usize::from(self.wave.min(10));
            self.reserves = (alone * (1 + self.ships.len()) / 2) as u8;
            return;
        };
        boss.parts().for_each(|(kind, slot)| self.add_foe(kind, slot, Flight::Mounted));
    }

    pub(super) fn finish_wave(&mut self) {
        if self.reserves > 0 || !self.foes.is_empty() {
            return;
        }
        self.lives = self.lives.saturating_add(self.boss().is_some().into());
        if self.wave >= self.waves { self.end(true) } else { self.call_wave() }
    }

    /// A squad sets off once the one before it is on its way and there is room.
    pub(super) fn send_reserves(&mut self, dice: &mut Dice) {
        let room = (13 + 3 * self.ships.len()).min(MAX_FOES - SQUAD).saturating_sub(self.foes.len());
        let size = SQUAD.min(self.reserves.into());
        if size == 0 || room < size || self.clock < BREAK_TICKS || !self.foes.iter().all(Foe::has_arrived) {
            return;
        }
        let known: Vec<_> =
            DEBUTS.iter().filter(|(_, wave)| *wave <= self.wave).map(|&(kind, _)| kind).collect();
        // A wave opens with a whole squad of its new kind. Other squads are half drones.
        let debut = self.debut().filter(|_| self.clock == BREAK_TICKS);
        let kind = debut.or_else(|| pick(&known, dice)).unwrap_or(Kind::Drone);
        let route =
            pick(&[Route::Left, Route::Right, Route::TopLeft, Route::TopRight], dice).unwrap_or(Route::Left);
        let rows = ROWS.iter().cycle().skip(dice.roll(0..3) as usize).take(ROWS.len());
        let slots = rows.flat_map(|&y| COLUMNS.map(|x| Vector::new(x, y)));
        let free: Vec<_> =
            slots.filter(|&slot| self.foes.iter().all(|foe| foe.slot != slot)).take(size).collect();
        for (nth, slot) in (0..).zip(free) {
            let kind = if debut.is_some() || nth < 2 { kind } else { Kind::Drone };
            self.add_foe(
                kind,
                slot,
                Flight::Entering { route, wait: WIND_UP_TICKS + nth * FILE_TICKS, flown: 0 },
            );
            self.reserves -= 1;
        }
    }

    /// Finds the drones and the pickups in foes that have just been shot down.
    pub(super) fn search_wrecks(&mut self, dice: &mut Dice) {
        let wrecks = self.foes.iter().filter(|foe| !foe.is_alive() && foe.since_hit == 0);
        for (kind, at) in Vec::from_iter(wrecks.map(|foe| (foe.kind, foe.at))) {
            if kind == Kind::Pod {
                self.hatch(at);
            }
            if (kind == Kind::Turret || dice.roll(0..100) < DROP_PERCENT) && self.pickups.len() < MAX_PICKUPS
            {
                let perk = pick(&[Perk::Spread, Perk::Pierce, Perk::Shield, Perk::Bomb], dice);
                let at = Vector::new(at.x.clamp(3, WIDTH - 3), at.y);
                self.pickups.extend(perk.map(|perk| Pickup { at, perk, claim: Claim::default() }));
            }
        }
    }

    /// Two drones, on either side of `at`.
    pub(super) fn hatch(&mut self, at: Vector) {
        let middle = (at.x - sway(self.clock.into()) / FINE).clamp(14, WIDTH - 14);
        for x in [middle - 3, middle + 3].into_iter().take(MAX_FOES.saturating_sub(self.foes.len())) {
            self.add_foe(
                Kind::Drone,
                Vector::new(x, at.y.clamp(5, 20)),
                Flight::Hatching { wait: WIND_UP_TICKS },
            );
        }
    }

    pub(super) fn add_foe(&mut self, kind: Kind, slot: Vector, flight: Flight) {
        self.counts.foes = self.counts.foes.wrapping_add(1);
        let (id, hit_points) = (self.counts.foes as u8, kind.hit_points(self.ships.len()));
        let foe = Foe { id, kind, hit_points, at: slot, slot, flight, since_hit: u8::MAX };
        self.foes.push(Foe { at: self.pixel(&foe, 0), ..foe });
    }
}
