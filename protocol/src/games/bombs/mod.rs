//! Bombs: a maze of pillars and crates, in which runners lay bombs for each other.

mod arena;
mod bomb;
mod bot;
mod forecast;
mod older;
mod runner;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::arena::{Arena, Floor, HEIGHT, Perk, Pickup, WIDTH};
pub use self::bomb::{Blast, Bomb, FLAME_TICKS, LOB_TICKS, THROW_TICKS};
pub use self::forecast::Forecast;
pub use self::runner::Runner;
use super::party::{Bout, Cell, Claim, SAFE_COUNT, Stage, Twists, seated, twists, versus};
use crate::{Buttons, CupRound, Dice, Feat, Game, Info, Level, OldLayout, Outcome, Seat, Seed, Setup};

/// From the closing of one ring of the arena to that of the next.
pub const RING_TICKS: u16 = 160;

const USUAL_ROUND_TICKS: u16 = 26 * 60;
/// Then the round ends with no winner.
const LONGEST_FIGHT_TICKS: u16 = 36 * 60;
/// The clock when the outer ring closes. Only two rings do: with no room left, all would fall together.
const CLOSING: u16 = 15 * 60;
const CLOSING_RINGS: u16 = 2;
/// Each of these on the hill is worth a point.
const HILL_TICKS: u16 = 20;

twists! {
    /// No crates, and everyone at full power.
    Inferno = "inferno",
    /// Being in the middle scores.
    Hill = "hill",
    /// A bomb is thrown ahead, over whatever is there.
    Throw = "throw",
    /// One bomb at a time, which waits to be set off.
    Remote = "remote",
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bombs {
    pub bout: Bout,
    pub arena: Arena,
    pub runners: Vec<Runner>,
    pub bombs: Vec<Bomb>,
    pub blasts: Vec<Blast>,
    pub pickups: Vec<Pickup>,
    /// Ticks that a step takes at the start of a round.
    pub pace: u8,
    pub counts: Counts,
    pub twist: Option<Twist>,
}

/// What has happened so far, for sounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub bombs: u16,
    pub blasts: u16,
    pub pickups: u16,
}

#[derive(Clone, Debug)]
pub struct Secret {
    dice: Dice,
    hidden: Vec<(Cell, Perk)>,
}

impl Game for Bombs {
    const INFO: Info = versus::<Twist>("bombs");
    const OLD_LAYOUTS: &'static [OldLayout<Self>] = &[OldLayout::of::<older::Bombs, ()>(1)];
    const CUP_ROUND: Option<CupRound> = CupRound::with(&[("seconds", "80")]);

    type Command = ();
    type Secret = Secret;
    type Bulk = ();

    fn start(setup: &Setup, seed: Seed) -> (Self, Secret) {
        let mut dice = Dice::new(seed);
        let mut bombs = Self {
            bout: Bout::new(setup, USUAL_ROUND_TICKS, &mut dice),
            arena: Arena::filled(Floor::Free),
            runners: Vec::new(),
            bombs: Vec::new(),
            blasts: Vec::new(),
            pickups: Vec::new(),
            pace: setup.by_speed(13, 11, 9),
            counts: Counts::default(),
            twist: Twist::chosen(setup),
        };
        let mut secret = Secret { dice, hidden: Vec::new() };
        bombs.lay_out(&mut secret);
        (bombs, secret)
    }

    fn step(&mut self, inputs: &[Buttons]) {
        if self.bout.pass_time(inputs) {
            self.clear_blasts();
            self.burn_fuses();
            for (seat, &held) in seated(inputs).take(self.runners.len()) {
                self.play(seat, held);
            }
            self.take_pickups();
            self.catch_runners();
            self.score_hill();
            if self.bout.fought() >= LONGEST_FIGHT_TICKS {
                self.bout.decide(None);
            }
        }
    }

    fn referee(&mut self, secret: &mut Secret) {
        if self.bout.begin_round(USUAL_ROUND_TICKS, &mut secret.dice) {
            self.lay_out(secret);
        }
        if self.bout.stage() == Stage::Fight {
            self.uncover_pickups(&mut secret.hidden);
            self.rain_bombs(self.bout.since(CLOSING + RING_TICKS), &mut secret.dice);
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
        let cells = self.runners.iter().flat_map(|runner| [runner.cell, runner.from]);
        let cells = cells.chain(self.bombs.iter().map(|bomb| bomb.cell));
        let cells = cells.chain(self.blasts.iter().map(|blast| blast.cell));
        self.bout.is_sound(self.runners.len())
            && [self.bombs.len(), self.blasts.len(), self.pickups.len()]
                .iter()
                .all(|&count| count <= SAFE_COUNT)
            && cells.chain(self.pickups.iter().map(|pickup| pickup.cell)).all(Arena::holds)
    }
}

impl Bombs {
    /// Ticks until `cell` is closed, or 0 if it is.
    pub fn closes_in(&self, cell: Cell) -> u16 {
        match Arena::ring(cell) {
            ring @ ..CLOSING_RINGS => (CLOSING + ring * RING_TICKS).saturating_sub(self.bout.clock),
            _ => u16::MAX,
        }
    }

    /// Beyond the rim, and where the walls have closed in, all is pillar.
    pub fn floor(&self, cell: Cell) -> Floor {
        self.arena.get(cell).filter(|_| self.closes_in(cell) > 0).unwrap_or(Floor::Pillar)
    }

    pub fn is_on_hill(&self, cell: Cell) -> bool {
        self.twist == Some(Twist::Hill) && arena::is_in_middle(cell)
    }

    fn is_open(&self, seat: Seat, cell: Cell) -> bool {
        self.floor(cell) == Floor::Free && !self.has_bomb_for(seat, cell)
    }

    fn lay_out(&mut self, secret: &mut Secret) {
        let starts = arena::starts(self.bout.players.len(), &mut secret.dice);
        let is_bare = |cell| self.twist == Some(Twist::Inferno) || self.is_on_hill(cell);
        (self.arena, secret.hidden) = arena::generate(&starts, is_bare, &mut secret.dice);
        self.runners =
            starts.into_iter().map(|cell| Runner::new(cell, self.pace).armed_for(self.twist)).collect();
        (self.bombs, self.blasts, self.pickups) = Default::default();
    }

    /// A player who is out moves an aim, which nothing stops.
    fn play(&mut self, seat: Seat, held: Buttons) {
        let mut runner = self.runners[seat.index()];
        let pressed = runner.press(held);
        match (self.bout.fall(seat), pressed.has(Buttons::FIRE)) {
            (None, true) => self.lay_bomb(seat, &runner),
            (Some(_), true) => self.lob_bomb(seat, &mut runner),
            (_, false) => {}
        }
        if self.bout.is_standing(seat) {
            runner.walk(|cell| self.is_open(seat, cell), |cell| self.arena.get(cell) == Some(Floor::Pillar));
            self.rouse(&mut runner);
        } else {
            runner.walk(Arena::holds, |_| false);
        }
        self.runners[seat.index()] = runner;
    }

    fn uncover_pickups(&mut self, hidden: &mut Vec<(Cell, Perk)>) {
        for blast in self.blasts.iter().filter(|blast| blast.age == 0) {
            let found = hidden.extract_if(.., |(cell, _)| blast.covers(*cell));
            self.pickups.extend(found.map(|(cell, perk)| Pickup { cell, perk, claim: Claim::default() }));
        }
    }

    fn take_pickups(&mut self) {
        self.pickups.retain_mut(|pickup| pickup.claim.linger());
        for (seat, runner) in seated(&mut self.runners).filter(|(seat, _)| self.bout.is_standing(*seat)) {
            let at = runner.at();
            for pickup in self.pickups.iter_mut().filter(|pickup| pickup.cell == at) {
                if pickup.claim.take(seat) {
                    runner.gain(pickup.perk);
                    self.counts.pickups = self.counts.pickups.saturating_add(1);
                }
            }
        }
    }

    fn catch_runners(&mut self) {
        let fate = |seat: Seat| {
            let cell = self.runners[seat.index()].at();
            let blast =
                self.blasts.iter().find(|blast| blast.covers(cell) && !self.bout.spares(seat, blast.owner));
            (blast.is_some() || self.closes_in(cell) == 0)
                .then(|| (seat, blast.and_then(|blast| blast.owner)))
        };
        let mut falls: Vec<_> = self.bout.standing().filter_map(fate).collect();
        falls.retain(|&(seat, _)| !self.rescue(seat));
        falls.iter().for_each(|(seat, _)| self.runners[seat.index()].drop_out());
        self.bout.knock_out(&falls);
    }

    /// Says whether a shield has saved them. It also throws them clear of a wall that has closed.
    fn rescue(&mut self, seat: Seat) -> bool {
        let (at, is_saved) = (self.runners[seat.index()].at(), self.bout.shield(seat));
        if is_saved && self.closes_in(at) == 0 {
            let free = Arena::cells()
                .filter(|&cell| self.floor(cell) == Floor::Free && self.closes_in(cell) == u16::MAX);
            let nearest = free.min_by_key(|cell| cell.distance(at));
            self.runners[seat.index()].put_at(nearest.unwrap_or(at));
        }
        is_saved
    }

    fn score_hill(&mut self) {
        if self.twist == Some(Twist::Hill) && self.bout.clock.is_multiple_of(HILL_TICKS) {
            let holders =
                self.bout.standing().filter(|seat| self.is_on_hill(self.runners[seat.index()].at()));
            Vec::from_iter(holders).into_iter().for_each(|seat| self.bout.credit(Some(seat), 1));
        }
    }
}
