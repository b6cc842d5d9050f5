//! What comes every fifth wave.

use super::{FINE, Kind, Raid, Twist, WIDTH};
use crate::games::party::Vector;

const EVERY_WAVES: u8 = 5;
/// A boss comes down from above until this clock.
pub(super) const ARRIVAL: i32 = 210;
/// Each of the serpent's segments is where the one before it was this many ticks ago.
const SEGMENT_TICKS: i32 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boss {
    Carrier,
    /// Its turrets are its segments, of which only the last can be hurt.
    Serpent,
    Fortress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Armed,
    /// The turrets are gone.
    Exposed,
    /// The core is half gone too.
    Enraged,
}

impl Boss {
    /// Of the part in `slot`: its offset from a hull, or for the serpent its number in `x`.
    pub fn place(self, slot: Vector, clock: i32) -> Vector {
        let wave = |clock: i32, rate: i32, pixels: i32| Vector::polar(clock * rate, pixels * FINE).x;
        let (clock, offset) = match self {
            Self::Carrier => (clock, slot.times(FINE) + Vector::new(wave(clock, 7, 20), 6 * FINE)),
            Self::Fortress => (clock, slot.times(FINE) + Vector::new(wave(clock, 5, 9), 6 * FINE)),
            Self::Serpent => {
                let clock = clock - slot.x * SEGMENT_TICKS;
                (clock, Vector::new(wave(clock, 7, 32), 14 * FINE + wave(clock, 19, 8)))
            }
        };
        offset + Vector::new(WIDTH * FINE / 2, -(ARRIVAL - clock).max(0) * FINE / 4)
    }

    /// Of all its parts when it comes.
    pub fn hit_points(self, ships: usize) -> usize {
        self.parts().map(|(kind, _)| usize::from(kind.hit_points(ships))).sum()
    }

    pub(super) fn parts(self) -> impl Iterator<Item = (Kind, Vector)> {
        let kinds = [Kind::Core].into_iter().chain(std::iter::repeat(Kind::Turret));
        kinds.zip(self.slots().iter().map(|&(x, y)| Vector::new(x, y)))
    }

    /// The core's slot, and then the turrets'.
    fn slots(self) -> &'static [(i32, i32)] {
        match self {
            Self::Carrier => &[(0, 4), (-12, 3), (12, 3)],
            Self::Serpent => &[(0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 0)],
            Self::Fortress => &[(0, 4), (-22, 3), (-11, 4), (11, 4), (22, 3)],
        }
    }
}

impl Raid {
    /// This wave's.
    pub fn boss(&self) -> Option<Boss> {
        let every = if self.twist == Some(Twist::Bosses) { 1 } else { EVERY_WAVES };
        let turn = usize::from(self.wave / every) % 3;
        self.wave.is_multiple_of(every).then_some([Boss::Fortress, Boss::Carrier, Boss::Serpent][turn])
    }

    /// `None` if there is no boss, or no more.
    pub fn phase(&self) -> Option<Phase> {
        let alive = |kind| self.foes.iter().find(|foe| foe.kind == kind && foe.is_alive());
        let is_half_gone = alive(Kind::Core)?.hit_points <= Kind::Core.hit_points(self.ships.len()) / 2;
        Some(match alive(Kind::Turret) {
            Some(_) => Phase::Armed,
            None if is_half_gone => Phase::Enraged,
            None => Phase::Exposed,
        })
    }
}
