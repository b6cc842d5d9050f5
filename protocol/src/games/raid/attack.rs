//! What foes throw at the team. An attack is signalled where it will start, and then comes even if its foe
//! is shot down meanwhile, so a teammate's shot that was wrongly guessed to hit never hides one.

use serde::{Deserialize, Serialize};

use super::boss::ARRIVAL;
use super::foe::WIND_UP_TICKS;
use super::{Boss, FINE, Flight, Foe, HEIGHT, Kind, Phase, Raid, WIDTH};
use crate::Dice;
use crate::games::party::{QUARTER_TURN, Vector, count_down};

pub(super) const MAX_BULLETS: usize = 36;
pub(super) const MAX_BEAMS: usize = 4;
const BEAM_WARNING_TICKS: u8 = 60;
const BEAM_TICKS: u8 = 36;
/// How long a foe rests after it fires, and how long a clam stays open.
const REST_TICKS: u8 = 110;
/// From then on any foe may take aim, or a ship could park where beams and dives never reach.
const RESTLESS_CLOCK: u16 = 20 * 60;
const CURTAIN_SPACING: i32 = 5;
const CURTAIN_GAP: i32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attack {
    Aim,
    Fan,
    Ring,
    /// A row of bullets across the field, with one gap.
    Curtain,
    Beam,
    Dive,
    Launch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bullet {
    pub from: Vector,
    /// In fine parts, for each tick.
    pub velocity: Vector,
    /// Ticks until it sets off, and since.
    pub wait: u8,
    pub flown: u8,
}

/// It burns from there to the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Beam {
    pub from: Vector,
    /// Ticks until it burns, and then until it stops.
    pub wait: u8,
    pub ticks_left: u8,
}

impl Bullet {
    /// Where it will be in `ticks`, in fine parts.
    pub fn place(&self, ticks: u8) -> Vector {
        let flown = i32::from(self.flown) + i32::from(ticks.saturating_sub(self.wait));
        self.from.times(FINE) + self.velocity.times(flown)
    }

    /// Lets a tick pass, and says whether it is still on the field.
    pub(super) fn fly(&mut self) -> bool {
        self.flown = self.flown.saturating_add((self.wait == 0).into());
        count_down(&mut self.wait);
        let middle = Vector::new(WIDTH / 2, HEIGHT / 2).times(FINE);
        self.flown < u8::MAX && (self.place(0) - middle).fits(middle.x + FINE, middle.y + FINE)
    }
}

impl Beam {
    /// Lets a tick pass, and says whether it is still there.
    pub(super) fn burn(&mut self) -> bool {
        !(count_down(&mut self.wait) && count_down(&mut self.ticks_left))
    }
}

impl Kind {
    fn attacks(self) -> &'static [Attack] {
        match self {
            Self::Drone => &[Attack::Aim, Attack::Dive],
            Self::Clam => &[Attack::Fan],
            Self::Lancer => &[Attack::Beam],
            Self::Wisp => &[Attack::Dive],
            Self::Pod | Self::Turret | Self::Core => &[Attack::Aim],
        }
    }
}

impl Boss {
    fn attacks(self, phase: Phase) -> &'static [Attack] {
        use Attack::{Aim, Beam, Curtain, Fan, Launch, Ring};
        match (self, phase) {
            (Self::Carrier, Phase::Armed) => &[Aim, Aim, Launch],
            (Self::Carrier, Phase::Exposed) => &[Fan, Aim, Launch],
            (Self::Carrier, Phase::Enraged) => &[Fan, Ring, Launch],
            (Self::Serpent, Phase::Armed) => &[Aim, Aim, Fan],
            (Self::Serpent, Phase::Exposed) => &[Ring, Aim],
            (Self::Serpent, Phase::Enraged) => &[Ring, Fan],
            (Self::Fortress, Phase::Armed) => &[Beam, Aim],
            (Self::Fortress, Phase::Exposed) => &[Curtain, Aim, Aim],
            (Self::Fortress, Phase::Enraged) => &[Curtain, Beam, Fan],
        }
    }
}

impl Raid {
    pub(super) fn order_attack(&mut self, dice: &mut Dice) {
        if dice.roll(0..60 * 100) >= self.attacks_in_100_seconds() {
            return;
        }
        let phase = self.phase().filter(|_| i32::from(self.clock) >= ARRIVAL);
        let is_ready = |foe: &Foe| match (foe.kind, phase) {
            _ if !foe.is_alive() => false,
            (Kind::Turret, Some(_)) | (Kind::Core, Some(Phase::Exposed | Phase::Enraged)) => true,
            _ => foe.flight == Flight::Formed { wait: 0 },
        };
        let ready: Vec<_> = (0..self.foes.len()).filter(|&index| is_ready(&self.foes[index])).collect();
        let targets: Vec<_> = self.flying().map(|ship| ship.at).collect();
        let (Some(index), Some(target)) = (pick(&ready, dice), pick(&targets, dice)) else { return };
        let attacks = match (self.foes[index], self.boss().zip(phase)) {
            (Foe { flight: Flight::Mounted, .. }, Some((boss, phase))) => boss.attacks(phase),
            _ if self.clock > RESTLESS_CLOCK && dice.roll(0..3) == 0 => &[Attack::Aim],
            (foe, _) => foe.kind.attacks(),
        };
        pick(attacks, dice).into_iter().for_each(|attack| self.attack(index, attack, target, dice));
    }

    pub(super) fn attack(&mut self, index: usize, attack: Attack, target: Vector, dice: &mut Dice) {
        let foe = self.foes[index];
        let from = self.pixel(&foe, WIND_UP_TICKS) + Vector::new(0, 3);
        let aim = (target - from).angle();
        match attack {
            Attack::Aim => self.fire(from, aim),
            Attack::Fan => [-220, 0, 220].into_iter().for_each(|turn| self.fire(from, aim + turn)),
            Attack::Ring => (-3..=3).for_each(|nth| self.fire(from, nth * QUARTER_TURN / 4)),
            Attack::Curtain if self.bullets.len() > MAX_BULLETS / 4 => {}
            Attack::Curtain => {
                let gap = (target.x + dice.roll(-20..21)).clamp(CURTAIN_GAP, WIDTH - CURTAIN_GAP);
                let columns = (0..WIDTH / CURTAIN_SPACING).map(|nth| nth * CURTAIN_SPACING + 2);
                columns
                    .filter(|x| (x - gap).abs() >= CURTAIN_GAP)
                    .for_each(|x| self.fire(Vector::new(x, from.y), 0));
            }
            Attack::Beam if self.beams.len() >= MAX_BEAMS => {}
            Attack::Beam => {
                let from = self.pixel(&foe, BEAM_WARNING_TICKS) + Vector::new(0, 2);
                self.beams.push(Beam { from, wait: BEAM_WARNING_TICKS, ticks_left: BEAM_TICKS });
            }
            Attack::Launch => self.hatch(from),
            Attack::Dive => {}
        }
        self.foes[index].flight = match (attack, foe.kind, foe.flight) {
            (_, _, Flight::Mounted) => Flight::Mounted,
            (Attack::Dive, ..) => Flight::Diving { column: target.x as u8, wait: WIND_UP_TICKS, flown: 0 },
            (_, Kind::Clam, _) => Flight::Open { wait: REST_TICKS + WIND_UP_TICKS },
            _ => Flight::Formed { wait: REST_TICKS },
        };
    }

    pub(super) fn fire(&mut self, from: Vector, heading: i32) {
        if self.bullets.len() < MAX_BULLETS {
            let velocity = Vector::polar(heading, (21 + i32::from(self.wave)).min(36));
            self.bullets.push(Bullet { from, velocity, wait: WIND_UP_TICKS, flown: 0 });
        }
    }

    /// It grows for as long as a wave lasts, so that none can be sat out.
    fn attacks_in_100_seconds(&self) -> i32 {
        let alone = 22 + 12 * i32::from(self.wave) + i32::from(self.clock) / 60;
        let fury = if self.phase() == Some(Phase::Enraged) { 13 } else { 10 };
        alone * (3 + 2 * self.ships.len() as i32) / 5 * fury / 10 * i32::from(self.tempo) / 100
    }
}

pub(super) fn pick<T: Copy>(choices: &[T], dice: &mut Dice) -> Option<T> {
    choices.get(dice.roll(0..choices.len() as i32) as usize).copied()
}
