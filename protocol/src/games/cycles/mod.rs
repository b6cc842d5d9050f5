//! Cycles: riders who never stop, and leave walls for each other to hit.

mod arena;
mod bot;
mod rider;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::arena::{Arena, Floor, HEIGHT, WIDTH};
pub use self::rider::{CELL, CHARGE, MAX_ENERGY, Piece, Rider};
use super::party::{Bout, Cell, HARMLESS_TICKS, seated, versus};
use crate::{Buttons, CupRound, Dice, Feat, Game, Info, Level, Outcome, Seat, Seed, Setup};

/// A crashed rider's wall stays solid for this long.
const FADE_TICKS: u8 = HARMLESS_TICKS + 10;
/// From the closing of one ring of the arena to that of the next. A ring is marked for as long before it closes.
pub const RING_TICKS: u16 = 140;

const USUAL_ROUND_TICKS: u16 = 18 * 60;
/// The clock when the outer ring closes, unless a crash brings that forward so that nobody is out for long.
const LATEST_CLOSING: u16 = 11 * 60;
/// This long after the first crash the round ends with no winner, and that rider is back within 20 s.
const LONGEST_WAIT_TICKS: u16 = 16 * 60;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cycles {
    pub bout: Bout,
    pub arena: Arena,
    pub riders: Vec<Rider>,
    /// The clock at which the outer ring closes.
    pub closing: u16,
    /// In hundredths of a cell a tick.
    pub speed: u8,
    /// In the whole match.
    pub bursts: u16,
}

#[derive(Clone, Debug)]
pub struct Secret {
    dice: Dice,
    /// It moves on by one or two each round, so none comes twice running.
    layout: usize,
}

impl Game for Cycles {
    const INFO: Info = versus("cycles");
    const CUP_ROUND: Option<CupRound> = CupRound::with(&[("seconds", "80")]);

    type Command = ();
    type Secret = Secret;
    type Bulk = ();

    fn start(setup: &Setup, seed: Seed) -> (Self, Secret) {
        let mut dice = Dice::new(seed);
        let mut cycles = Self {
            bout: Bout::new(setup, USUAL_ROUND_TICKS, &mut dice),
            arena: Arena::filled(Floor::Free),
            riders: Vec::new(),
            closing: 0,
            speed: setup.by_speed(11, 14, 18),
            bursts: 0,
        };
        let mut secret = Secret { dice, layout: 0 };
        cycles.lay_out(&mut secret);
        (cycles, secret)
    }

    fn step(&mut self, inputs: &[Buttons]) {
        let is_fighting = self.bout.pass_time();
        self.riders.iter_mut().zip(inputs).for_each(|(rider, &held)| rider.steer(held));
        if is_fighting {
            self.harden_walls();
            self.clear_fallen_walls();
            let crashes: Vec<_> = seated(inputs).filter_map(|(seat, &held)| self.ride(seat, held)).collect();
            self.bout.knock_out(&crashes);
            self.hurry();
        }
    }

    fn referee(&mut self, secret: &mut Secret) {
        if self.bout.begin_round(USUAL_ROUND_TICKS, &mut secret.dice) {
            self.lay_out(secret);
        }
    }

    fn scores(&self) -> Vec<i32> {
        self.bout.scores()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.bout.outcome()
    }

    fn feats(&self, before: &Self) -> Vec<Feat> {
        self.bout.feats(&before.bout)
    }

    fn bot(&self, seat: Seat, level: Level) -> Buttons {
        bot::buttons(self, seat, level)
    }

    fn is_sound(&self) -> bool {
        self.bout.is_sound(self.riders.len()) && self.riders.iter().all(Rider::is_sound) && self.speed > 0
    }
}

impl Cycles {
    /// Ticks until `cell` is closed, or 0 if it is.
    pub fn closes_in(&self, cell: Cell) -> u16 {
        self.closing.saturating_add(Arena::ring(cell) * RING_TICKS).saturating_sub(self.bout.clock)
    }

    /// What `seat` would hit in `cell`.
    pub fn floor_for(&self, seat: Seat, cell: Cell) -> Floor {
        let is_own = || self.riders.get(seat.index()).is_some_and(|rider| rider.has_laid(cell));
        match self.arena.get(cell).filter(|_| self.closes_in(cell) > 0) {
            None => Floor::Block,
            Some(Floor::Free) if is_own() => Floor::Wall(seat),
            Some(floor) => floor,
        }
    }

    pub fn is_beside_wall(&self, seat: Seat) -> bool {
        let Some(rider) = self.riders.get(seat.index()) else { return false };
        rider
            .heading
            .sideways()
            .iter()
            .any(|&side| self.floor_for(seat, rider.cell.next(side)) != Floor::Free)
    }

    fn lay_out(&mut self, secret: &mut Secret) {
        self.arena = arena::layout(secret.layout);
        let starts = arena::starts(self.bout.players.len(), &mut secret.dice).into_iter();
        self.riders = starts.map(|(cell, heading)| Rider::new(cell, heading, &mut secret.dice)).collect();
        self.closing = LATEST_CLOSING;
        secret.layout += 1 + secret.dice.roll(0..2) as usize;
    }

    fn hurry(&mut self) {
        let Some(first) = self.bout.players.iter().filter_map(|player| Some(player.fall?.clock)).min() else {
            return;
        };
        self.closing = self.closing.min(first.saturating_add(RING_TICKS));
        if self.bout.since(first) >= LONGEST_WAIT_TICKS {
            self.bout.decide(None);
        }
    }

    fn harden_walls(&mut self) {
        for (seat, rider) in seated(&mut self.riders) {
            rider.fresh.iter_mut().for_each(|piece| piece.age = piece.age.saturating_add(1));
            for Piece { cell, .. } in rider.fresh.extract_if(.., |piece| piece.age >= HARMLESS_TICKS) {
                if self.arena.get(cell) == Some(Floor::Free) {
                    self.arena.set(cell, Floor::Wall(seat));
                }
            }
        }
    }

    fn clear_fallen_walls(&mut self) {
        for (seat, player) in seated(&self.bout.players) {
            if player.fall.is_some_and(|fall| self.bout.since(fall.clock) == u16::from(FADE_TICKS)) {
                self.arena.replace(Floor::Wall(seat), Floor::Free);
            }
        }
    }

    /// Returns the crash, if there is one.
    fn ride(&mut self, seat: Seat, held: Buttons) -> Option<(Seat, Option<Seat>)> {
        let rider = self.riders.get_mut(seat.index()).filter(|_| self.bout.is_standing(seat))?;
        self.bursts = self.bursts.saturating_add(rider.work_throttle(held).into());
        if let Some(next) = rider.advance(self.speed) {
            match self.floor_for(seat, next) {
                Floor::Free => self.riders[seat.index()].enter(next),
                Floor::Block => return Some((seat, None)),
                Floor::Wall(owner) => return Some((seat, Some(owner))),
            }
            if self.is_beside_wall(seat) {
                self.riders[seat.index()].recharge();
            }
        }
        (self.closes_in(self.riders[seat.index()].cell) == 0).then_some((seat, None))
    }
}
