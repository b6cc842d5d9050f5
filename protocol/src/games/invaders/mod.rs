//! Invaders: ships that fly four ways hold off squads of aliens, level after level.
//!
//! Positions are those of [`fleet`](super::fleet).

mod bot;
mod squad;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use squad::ALIEN_HALF_WIDTH;
pub use squad::{Alien, MAX_HIT_POINTS, Squad};

use super::fleet::{Design, FLOOR, Fleet, NOTICE_TICKS, SPRITE_HEIGHT, Strike};
use crate::{
    Buttons, Contest, CupRound, Dice, Feat, Game, Info, Level, OptionSpec, Outcome, Seat, Seed, Setup,
};

pub const SHIP_HALF_WIDTH: i32 = 2;
pub(crate) const SQUADS_PER_LEVEL: u8 = 6;

const SHIP: Design = Design {
    half_width: SHIP_HALF_WIDTH,
    // A squad never appears on top of a ship.
    ceiling: TOP_ROW,
    speed: 40,
    climb: 24,
    shot_speed: 30,
    max_shots: 10,
    reload_ticks: 7,
};
const MAX_SQUADS: usize = 5;
/// A squad descends by one row of text at a time.
const DESCENT: i32 = 2;
/// The height that must be clear for a new squad.
const TOP_ROW: i32 = SPRITE_HEIGHT + DESCENT;
/// From one squad's descent to that of the squad above it, while the march leaves time for that.
const RIPPLE_TICKS: u8 = 4;
/// The rest before each level.
const BREAK_TICKS: u16 = 100;

/// What any tuning must keep to: no more rows than this fit the field.
const SAFE_SQUADS: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invaders {
    pub fleet: Fleet,
    /// The lowest first.
    pub squads: Vec<Squad>,
    pub incoming: Option<Incoming>,
    /// From 1.
    pub level: u8,
    /// The squads of this level that have yet to appear.
    pub reserves: u8,
    /// Ticks until the squads next start to descend.
    pub march_in: u16,
    /// The aliens' speed, in percent of normal.
    pub tempo: u8,
}

/// A squad that is announced but not yet in play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Incoming {
    pub squad: Squad,
    pub due_in: u16,
}

impl Game for Invaders {
    const INFO: Info = Info {
        name: "invaders",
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
        let invaders = Self {
            fleet: Fleet::new(setup.seats()),
            squads: Vec::new(),
            incoming: None,
            level: 1,
            reserves: SQUADS_PER_LEVEL,
            march_in: 0,
            tempo: setup.by_speed(75, 100, 135),
        };
        (invaders, Dice::new(seed))
    }

    fn step(&mut self, inputs: &[Buttons]) {
        if self.fleet.pass_time() {
            self.fleet.fly(&SHIP, inputs, |_, held| held);
            self.sweep_squads();
            self.march_squads();
            self.bring_in_squad();
            self.shoot_aliens();
            self.touch_ships();
            let level_won = self.finish_level();
            self.fleet.take_stock(self.squads.iter().any(|squad| squad.y == FLOOR), level_won);
        }
    }

    fn referee(&mut self, dice: &mut Dice) {
        let has_room = self.squads.len() < MAX_SQUADS && self.squads.iter().all(|squad| squad.y >= TOP_ROW);
        if has_room && self.reserves > 0 && self.incoming.is_none() && self.fleet.ending.is_none() {
            let partners = self.fleet.ships.len() as i32 - 1;
            // Small squads at first, so that a newcomer has time to learn to lead a target.
            let largest = (4 + 2 * (i32::from(self.level) + partners)).min(squad::MAX_ALIENS);
            let size = dice.roll(1 + partners..largest + 1);
            let toughness = 10 + (3 + partners) * i32::from(self.level) / 2 + partners;
            let due_in = if self.is_between_levels() { BREAK_TICKS } else { NOTICE_TICKS };
            self.incoming = Some(Incoming { squad: Squad::muster(size, toughness, dice), due_in });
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
        let squads = || self.squads.iter().chain(self.incoming.iter().map(|incoming| &incoming.squad));
        self.fleet.is_sound(SHIP_HALF_WIDTH)
            && squads().count() <= SAFE_SQUADS
            && squads().all(Squad::is_sound)
            && self.level > 0
            && self.tempo > 0
    }
}

impl Invaders {
    /// Whether this level's first squad has yet to appear.
    pub fn is_between_levels(&self) -> bool {
        self.reserves == SQUADS_PER_LEVEL
    }

    /// For each alien.
    pub fn points(&self) -> i32 {
        10 * i32::from(self.level)
    }

    /// In pixels a second. Always less than a ship's.
    fn sweep_speed(&self) -> i32 {
        ((9 + i32::from(self.level)) * i32::from(self.tempo) / 100).min(SHIP.speed * 3 / 4)
    }

    /// From one descent of a squad to its next. Hit points have a limit, so speed must outgrow a large fleet.
    fn march_ticks(&self) -> u16 {
        let (level, ships) = (usize::from(self.level), self.fleet.ships.len());
        let urgency = 66 + level * ships + level * level * (ships - 1) / 10;
        (276_000 / (urgency * usize::from(self.tempo))).max(MAX_SQUADS) as u16
    }

    fn sweep_squads(&mut self) {
        let stride = self.fleet.stride(self.sweep_speed());
        for squad in &mut self.squads {
            (0..stride).for_each(|_| squad.sweep());
            squad.aliens.iter_mut().for_each(|alien| alien.flash = alien.flash.saturating_sub(1));
        }
    }

    fn march_squads(&mut self) {
        if self.march_in == 0 {
            self.march_in = self.march_ticks();
            let ripple = (self.march_in / MAX_SQUADS as u16).min(RIPPLE_TICKS.into()) as u8;
            for (rank, squad) in (0..).zip(&mut self.squads) {
                squad.descends_in = Some(rank * ripple);
            }
        }
        self.march_in -= 1;
        for squad in &mut self.squads {
            if squad.descends_in == Some(0) {
                squad.y = (squad.y + DESCENT).min(FLOOR);
            }
            squad.descends_in = squad.descends_in.and_then(|ticks| ticks.checked_sub(1));
        }
    }

    fn bring_in_squad(&mut self) {
        if let Some(incoming) = &mut self.incoming {
            incoming.due_in = incoming.due_in.saturating_sub(1);
        }
        if let Some(incoming) = self.incoming.take_if(|incoming| incoming.due_in == 0) {
            self.squads.push(incoming.squad);
            self.reserves = self.reserves.saturating_sub(1);
        }
    }

    /// A bullet and a squad close in by at most 3 pixels a tick, so neither can skip the other.
    fn shoot_aliens(&mut self) {
        self.fleet.land_shots(self.points(), |bullet| {
            self.squads.iter_mut().find_map(|squad| squad.strike(bullet)).unwrap_or(Strike::Miss)
        });
        self.squads.retain(|squad| !squad.aliens.is_empty());
    }

    fn touch_ships(&mut self) {
        let aliens = || self.squads.iter().flat_map(Squad::places);
        self.fleet.wreck_ships(|ship| {
            aliens().any(|alien| alien.touches(ship, SHIP_HALF_WIDTH + ALIEN_HALF_WIDTH))
        });
    }

    /// Says whether the level is won.
    fn finish_level(&mut self) -> bool {
        let won = self.reserves == 0 && self.squads.is_empty();
        if won {
            (self.level, self.reserves) = (self.level.saturating_add(1), SQUADS_PER_LEVEL);
        }
        won
    }
}
