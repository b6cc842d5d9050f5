//! Cycles: riders who never stop, and leave walls for each other to hit.

mod arena;
mod bot;
mod ghost;
mod older;
mod rider;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

pub use self::arena::{Arena, CELL, Floor, HEIGHT, Piece, WIDTH};
pub use self::ghost::{Ghost, TRAP_SETS};
pub use self::rider::{CHARGE, MAX_ENERGY, Rider};
use super::party::{Bout, Cell, Direction, Grid, HARMLESS_TICKS, Twists, seated, twists, versus};
use crate::{Buttons, CupRound, Dice, Feat, Game, Info, Level, OldLayout, Outcome, Seat, Seed, Setup};

/// A crashed rider's wall stays solid for this long.
const FADE_TICKS: u8 = HARMLESS_TICKS + 10;
/// From the closing of one ring of the arena to that of the next. A ring is marked for as long before it closes.
pub const RING_TICKS: u16 = 140;

const USUAL_ROUND_TICKS: u16 = 18 * 60;
/// The clock when the outer ring closes, unless a crash brings that forward so that nobody is out for long.
const LATEST_CLOSING: u16 = 11 * 60;
/// This long after the first crash the round ends with no winner, and that rider is back within 20 s.
const LONGEST_WAIT_TICKS: u16 = 16 * 60;
/// How many solid cells a short tail has.
const TAIL_CELLS: usize = 14;

twists! {
    /// A wall is only a short tail.
    Snake = "snake",
    /// Leaving by one side comes in by the other.
    Wrap = "wrap",
    /// Walls have no gaps, and outlast their riders.
    Sealed = "sealed",
    /// Fire jumps over walls, in place of a burst of speed.
    Hop = "hop",
}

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
    pub twist: Option<Twist>,
}

#[derive(Clone, Debug)]
pub struct Secret {
    dice: Dice,
    /// It moves on by one or two each round, so none comes twice running.
    layout: usize,
}

impl Game for Cycles {
    const INFO: Info = versus::<Twist>("cycles");
    const OLD_LAYOUTS: &'static [OldLayout<Self>] = &[OldLayout::of::<older::Cycles, ()>(1)];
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
            twist: Twist::chosen(setup),
        };
        let mut secret = Secret { dice, layout: 0 };
        cycles.lay_out(&mut secret);
        (cycles, secret)
    }

    fn step(&mut self, inputs: &[Buttons]) {
        let is_fighting = self.bout.pass_time(inputs);
        self.riders.iter_mut().zip(inputs).for_each(|(rider, &held)| rider.steer(held));
        if is_fighting {
            self.harden_walls();
            self.clear_fallen_walls();
            self.haunt(inputs);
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

    fn is_out(&self, seat: Seat) -> bool {
        !self.bout.is_standing(seat)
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

    /// What `seat` would hit in `cell`. A teammate's wall or trap is no obstacle.
    pub fn floor_for(&self, seat: Seat, cell: Cell) -> Floor {
        let bars = |(owner, rider): &(Seat, &Rider)| match &rider.ghost {
            Some(ghost) => ghost.bars(cell) && !self.bout.are_allies(seat, *owner),
            None => *owner == seat && rider.has_laid(cell),
        };
        match self.arena.get(cell).filter(|_| self.closes_in(cell) > 0) {
            None | Some(Floor::Block) => Floor::Block,
            Some(Floor::Wall(owner)) if !self.bout.spares(seat, Some(owner)) => Floor::Wall(owner),
            _ => seated(&self.riders).find(bars).map_or(Floor::Free, |(owner, _)| Floor::Wall(owner)),
        }
    }

    /// Where riding out of `cell` leads.
    fn beyond(&self, cell: Cell, way: Direction) -> Cell {
        let is_open = |&cell: &Cell| Arena::holds(cell) && self.closes_in(cell) > 0;
        match cell.next(way) {
            next if self.twist != Some(Twist::Wrap) || is_open(&next) => next,
            next => cell.ray(way.opposite()).take_while(is_open).last().unwrap_or(next),
        }
    }

    pub fn is_in_air(&self, rider: &Rider) -> bool {
        self.twist == Some(Twist::Hop) && rider.burst > 0
    }

    pub fn is_beside_wall(&self, seat: Seat) -> bool {
        let Some(rider) = self.riders.get(seat.index()) else { return false };
        let is_wall = |side| self.floor_for(seat, self.beyond(rider.cell, side)) != Floor::Free;
        rider.heading.sideways().into_iter().any(is_wall)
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
                    rider.tail.extend((self.twist == Some(Twist::Snake)).then_some(cell));
                }
            }
            for cell in rider.tail.drain(..rider.tail.len().saturating_sub(TAIL_CELLS)) {
                self.arena.set(cell, Floor::Free);
            }
        }
    }

    fn clear_fallen_walls(&mut self) {
        for (seat, player) in seated(&self.bout.players).filter(|_| self.twist != Some(Twist::Sealed)) {
            if player.fall.is_some_and(|fall| self.bout.since(fall.clock) == u16::from(FADE_TICKS)) {
                self.arena.replace(Floor::Wall(seat), Floor::Free);
            }
        }
    }

    fn haunt(&mut self, inputs: &[Buttons]) {
        for ((seat, rider), &held) in seated(&mut self.riders).zip(inputs) {
            if self.bout.has_been_out_for(seat, HARMLESS_TICKS) {
                rider
                    .ghost
                    .get_or_insert_with(|| Ghost::new(rider.cell, rider.heading))
                    .glide(held, self.speed);
            }
        }
    }

    /// Returns the crash, if there is one.
    fn ride(&mut self, seat: Seat, held: Buttons) -> Option<(Seat, Option<Seat>)> {
        let cell = self.riders.get(seat.index()).filter(|_| self.bout.is_standing(seat))?.cell;
        if self.closes_in(cell) == 0 && !self.throw_clear(seat) {
            return Some((seat, None));
        }
        let rider = &mut self.riders[seat.index()];
        self.bursts = self.bursts.saturating_add(rider.work_throttle(held, self.twist).into());
        if rider.advance(self.speed, self.twist) {
            match self.obstacle(seat, self.riders[seat.index()].heading) {
                Floor::Free => {}
                _ if self.swerve(seat) => {}
                Floor::Block => return Some((seat, None)),
                Floor::Wall(owner) => return Some((seat, Some(owner))),
            }
            self.move_on(seat);
        }
        None
    }

    /// From a ring that has closed on them, a shield throws a rider to the nearest cell that is free. Says whether it did.
    fn throw_clear(&mut self, seat: Seat) -> bool {
        let from = self.riders[seat.index()].cell;
        let free = Arena::cells().filter(|&cell| self.floor_for(seat, cell) == Floor::Free);
        let Some(cell) = free.min_by_key(|cell| cell.distance(from)).filter(|_| self.bout.shield(seat))
        else {
            return false;
        };
        (self.riders[seat.index()].cell, self.riders[seat.index()].progress) = (cell, 0);
        self.swerve(seat);
        true
    }

    fn obstacle(&self, seat: Seat, way: Direction) -> Floor {
        let rider = &self.riders[seat.index()];
        match self.floor_for(seat, self.beyond(rider.cell, way)) {
            Floor::Wall(_) if self.is_in_air(rider) => Floor::Free,
            floor => floor,
        }
    }

    /// A shield turns its rider the way that has the most room, or failing any, carries them through a wall. It takes no
    /// wall away, which others could only guess. Says whether there was one, and it could help.
    fn swerve(&mut self, seat: Seat) -> bool {
        let rider = &self.riders[seat.index()];
        let ways = Direction::ALL.into_iter().filter(|&way| self.obstacle(seat, way) != Floor::Block);
        let best =
            ways.max_by_key(|&way| (self.room(seat, self.beyond(rider.cell, way), 60), way == rider.heading));
        let Some(way) = best.filter(|_| self.bout.shield(seat)) else { return false };
        let rider = &mut self.riders[seat.index()];
        (rider.heading, rider.burst, rider.turns) = (way, 0, Vec::new());
        true
    }

    fn move_on(&mut self, seat: Seat) {
        let rider = &self.riders[seat.index()];
        let is_gap = self.is_in_air(rider) || (self.twist != Some(Twist::Sealed) && rider.is_at_gap());
        let next = self.beyond(rider.cell, rider.heading);
        self.riders[seat.index()].enter(next, is_gap);
        let earns_hop =
            self.twist == Some(Twist::Hop) && self.riders[seat.index()].since_gap.is_multiple_of(2);
        if earns_hop || self.is_beside_wall(seat) {
            self.riders[seat.index()].recharge();
        }
    }

    /// How many cells can be reached through `first` before they close, up to `enough`.
    fn room(&self, seat: Seat, first: Cell, enough: i32) -> i32 {
        let (mut seen, mut count) = (Grid::<bool, WIDTH, HEIGHT>::filled(false), 0);
        seen.set(self.riders[seat.index()].cell, true);
        let ticks_per_cell = u16::from(CELL / self.speed) + 1;
        let mut frontier = VecDeque::from([(first, ticks_per_cell + 1)]);
        while let Some((cell, leaves_in)) = frontier.pop_front().filter(|_| count < enough) {
            if seen.get(cell) == Some(false)
                && self.closes_in(cell) > leaves_in
                && self.floor_for(seat, cell) == Floor::Free
            {
                seen.set(cell, true);
                count += 1;
                frontier
                    .extend(Direction::ALL.map(|way| (self.beyond(cell, way), leaves_in + ticks_per_cell)));
            }
        }
        count
    }
}
