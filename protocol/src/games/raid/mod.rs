//! Raid: a team of ships against waves of enemies that fight back.
//!
//! Places are centres, in pixels of an 80×42 field. What flies on a course has its place worked out from
//! the time, in [`FINE`] parts of a pixel.

mod attack;
mod boss;
mod bot;
mod combat;
mod foe;
mod older;
mod ship;
#[cfg(test)]
mod tests;
mod wave;

use serde::{Deserialize, Serialize};

pub use self::attack::{Beam, Bullet};
pub use self::boss::{Boss, Phase};
pub use self::combat::{Danger, FLASH_TICKS, Perk, Pickup};
pub use self::foe::{Flight, Foe, Kind, Route, SIEGE_ROW, WRECK_TICKS};
pub use self::ship::{BEACON_RISE_TICKS, Ship, Shot, Weapon};
pub use self::wave::BREAK_TICKS;
pub use super::fleet::{HEIGHT, WIDTH};
use super::party::{SAFE_COUNT, Twists, Vector, count_down, twists};
use crate::{
    Buttons, Contest, CupRound, Dice, Feat, Game, Info, Level, OldLayout, OptionSpec, Outcome, Seat, Seed,
    Setup,
};

pub const FINE: i32 = 64;

/// The field stands still for this long before the match is over, so that everyone sees how it ended.
const ENDING_TICKS: u8 = 120;
const SPARE_LIVES: u8 = 3;
const MAX_MULTIPLIER: u8 = 8;

twists! {
    /// Every wave is a boss, and there are half as many.
    Bosses = "bosses",
    /// The formation comes down, and a foe that lands costs a life.
    Siege = "siege",
    /// Shots hit harder, and a miss jams the gun.
    Sniper = "sniper",
    /// Shots fan out, and do not carry far.
    Shotgun = "shotgun",
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Raid {
    /// Ticks played, which wrap, and ticks since this wave was called.
    pub tick: u16,
    pub clock: u16,
    /// From 1, and the last.
    pub wave: u8,
    pub waves: u8,
    /// Foes of this wave that have yet to be sent.
    pub reserves: u8,
    pub lives: u8,
    /// Kills in quick succession, and the ticks that are left to add one.
    pub chain: u8,
    pub chain_ticks: u8,
    pub ships: Vec<Ship>,
    pub foes: Vec<Foe>,
    pub bullets: Vec<Bullet>,
    pub beams: Vec<Beam>,
    pub pickups: Vec<Pickup>,
    /// Ticks left of a bomb's flash.
    pub flash: u8,
    pub ending: Option<Ending>,
    /// How often foes attack, in percent of normal.
    pub tempo: u8,
    pub counts: Counts,
    pub twist: Option<Twist>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub won: bool,
    pub ticks_left: u8,
}

/// What has happened so far, for sounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub foes: u16,
    pub volleys: u16,
    pub kills: u16,
    pub losses: u16,
    pub pickups: u16,
    pub bombs: u16,
}

impl Game for Raid {
    const INFO: Info = Info {
        name: "raid",
        rules: 2,
        layout: 2,
        seats: 1..=6,
        options: &[
            Twist::OPTION,
            OptionSpec::number("seats", "6", 1, 6),
            OptionSpec::SPEED,
            OptionSpec::number("waves", "15", 1, 30),
            OptionSpec::LEVEL,
        ],
        contest: |_| Contest::Together,
        rated: false,
    };
    const OLD_LAYOUTS: &'static [OldLayout<Self>] = &[OldLayout::of::<older::Raid, ()>(1)];
    const CUP_ROUND: Option<CupRound> = CupRound::with(&[("waves", "5")]);

    type Command = ();
    type Secret = Dice;
    type Bulk = ();

    fn start(setup: &Setup, seed: Seed) -> (Self, Dice) {
        let (seats, waves, twist) = (setup.seats(), setup.number("waves") as u8, Twist::chosen(setup));
        let mut raid = Self {
            tick: 0,
            clock: 0,
            wave: 0,
            waves: if twist == Some(Twist::Bosses) { waves.div_ceil(2) } else { waves },
            reserves: 0,
            lives: SPARE_LIVES + seats as u8 / 2,
            chain: 0,
            chain_ticks: 0,
            ships: Seat::all(seats).map(|seat| Ship::new(seat, seats)).collect(),
            foes: Vec::new(),
            bullets: Vec::new(),
            beams: Vec::new(),
            pickups: Vec::new(),
            flash: 0,
            ending: None,
            tempo: setup.by_speed(70, 100, 140),
            counts: Counts::default(),
            twist,
        };
        raid.call_wave();
        (raid, Dice::new(seed))
    }

    fn step(&mut self, inputs: &[Buttons]) {
        if self.pass_time() {
            self.fly_ships(inputs);
            self.fly_foes();
            self.press_siege();
            self.bullets.retain_mut(Bullet::fly);
            self.beams.retain_mut(Beam::burn);
            self.land_shots();
            self.take_pickups();
            self.hit_ships();
            self.revive_ships();
        }
    }

    fn referee(&mut self, dice: &mut Dice) {
        if self.ending.is_none() {
            self.search_wrecks(dice);
            self.send_reserves(dice);
            self.order_attack(dice);
            self.finish_wave();
            self.count_landings();
        }
    }

    fn scores(&self) -> Vec<i32> {
        self.ships.iter().map(|ship| ship.score).collect()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.ending.filter(|ending| ending.ticks_left == 0).map(|_| Outcome::default())
    }

    fn is_out(&self, seat: Seat) -> bool {
        self.ships.get(seat.index()).is_some_and(|ship| ship.down.is_some())
    }

    fn headway(&self) -> Option<u32> {
        let cleared = self.wave.saturating_sub((!self.ending.is_some_and(|ending| ending.won)).into());
        Some(100 * u32::from(cleared) / u32::from(self.waves.max(1)))
    }

    fn feats(&self, before: &Self) -> Vec<Feat> {
        Feat::losses(&before.ships, &self.ships, |before, now| before.down.is_none() && now.down.is_some())
    }

    fn bot(&self, seat: Seat, level: Level) -> Buttons {
        bot::buttons(self, seat, level)
    }

    fn is_sound(&self) -> bool {
        let places = self
            .foes
            .iter()
            .flat_map(|foe| [foe.slot, foe.at])
            .chain(self.pickups.iter().map(|pickup| pickup.at));
        let places = places.chain(self.beams.iter().map(|beam| beam.from));
        let mut places = places.chain(self.bullets.iter().flat_map(|bullet| [bullet.from, bullet.velocity]));
        let lengths = [self.foes.len(), self.bullets.len(), self.beams.len(), self.pickups.len()];
        (1..=Seat::MAX).contains(&self.ships.len())
            && self.ships.iter().all(Ship::is_sound)
            && lengths.iter().all(|&length| length <= SAFE_COUNT)
            && places.all(Vector::is_sound)
    }
}

impl Raid {
    /// A larger team needs more kills for each step.
    pub fn multiplier(&self) -> u8 {
        (1 + self.chain / (3 + self.ships.len() as u8)).min(MAX_MULTIPLIER)
    }

    /// Lets a tick pass, and says whether the raid is still on.
    fn pass_time(&mut self) -> bool {
        (self.tick, self.clock) =
            (self.tick.wrapping_add(1), self.clock.saturating_add(self.ending.is_none().into()));
        count_down(&mut self.flash);
        // A chain is not lost for want of anything to shoot.
        if self.foes.iter().any(|foe| self.is_open_to_shots(foe)) && count_down(&mut self.chain_ticks) {
            self.chain = 0;
        }
        self.ships
            .iter_mut()
            .flat_map(|ship| &mut ship.down)
            .for_each(|ticks| *ticks = ticks.saturating_add(1));
        self.ending.as_mut().map(|ending| count_down(&mut ending.ticks_left)).is_none()
    }

    fn end(&mut self, won: bool) {
        self.ending = Some(Ending { won, ticks_left: ENDING_TICKS });
    }
}
