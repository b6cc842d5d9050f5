//! A row of aliens that moves as one.

use serde::{Deserialize, Serialize};

use crate::Dice;
use crate::games::fleet::{Point, SAFE_COUNT, SPRITE_HEIGHT, Strike, WIDTH, columns};

pub(crate) const ALIEN_HALF_WIDTH: i32 = 2;
pub const MAX_HIT_POINTS: u8 = 5;

pub(super) const MAX_ALIENS: i32 = 10;
/// From one place in a row to the next.
const PITCH: i32 = 2 * ALIEN_HALF_WIDTH + 3;
const FLASH_TICKS: u8 = 5;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Squad {
    pub y: i32,
    /// The way it sweeps: 1 or -1.
    pub dx: i32,
    /// Ticks until it descends, once its turn is near.
    pub descends_in: Option<u8>,
    /// From left to right.
    pub aliens: Vec<Alien>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alien {
    pub x: i32,
    pub hit_points: u8,
    /// Ticks for which it still shows a hit.
    pub flash: u8,
}

impl Squad {
    pub fn places(&self) -> impl Iterator<Item = Point> {
        self.aliens.iter().map(|alien| Point { x: alien.x, y: self.y })
    }

    /// `size` aliens at random places along the top. `toughness` is their mean hit points, in tenths.
    pub(super) fn muster(size: i32, toughness: i32, dice: &mut Dice) -> Self {
        let left = dice.roll(ALIEN_HALF_WIDTH..WIDTH - ALIEN_HALF_WIDTH - (MAX_ALIENS - 1) * PITCH);
        let mut aliens = Vec::new();
        for place in 0..MAX_ALIENS {
            if dice.roll(0..MAX_ALIENS - place) < size - aliens.len() as i32 {
                let hit_points = ((toughness + dice.roll(-5..15)) / 10).clamp(1, MAX_HIT_POINTS.into()) as u8;
                aliens.push(Alien { x: left + place * PITCH, hit_points, flash: 0 });
            }
        }
        Self { y: 0, dx: 2 * dice.roll(0..2) - 1, descends_in: None, aliens }
    }

    /// Moves one pixel sideways, or turns round at an edge.
    pub(super) fn sweep(&mut self) {
        if self.aliens.iter().all(|alien| columns(ALIEN_HALF_WIDTH).contains(&(alien.x + self.dx))) {
            self.aliens.iter_mut().for_each(|alien| alien.x += self.dx);
        } else {
            self.dx = -self.dx;
        }
    }

    /// What `bullet` does to this squad, if it is inside one of its aliens.
    pub(super) fn strike(&mut self, bullet: Point) -> Option<Strike> {
        if !(self.y..self.y + SPRITE_HEIGHT).contains(&bullet.y) {
            return None;
        }
        let index = self.aliens.iter().position(|alien| (alien.x - bullet.x).abs() <= ALIEN_HALF_WIDTH)?;
        let alien = &mut self.aliens[index];
        (alien.hit_points, alien.flash) = (alien.hit_points - 1, FLASH_TICKS);
        Some(match alien.hit_points {
            0 => Strike::Kill(Point { x: self.aliens.remove(index).x, y: self.y }),
            _ => Strike::Wound,
        })
    }

    pub(super) fn is_sound(&self) -> bool {
        matches!(self.dx, -1 | 1)
            && (1..=SAFE_COUNT).contains(&self.aliens.len())
            && self.places().all(|place| place.fits(ALIEN_HALF_WIDTH))
            && self.aliens.iter().all(|alien| alien.hit_points > 0)
    }
}
