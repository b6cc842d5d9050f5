//! The computer's moves. It stamps patterns from the same budget as a person, and sees only the board.

use super::{Colony, Command, Facing, Life, Mode, OPENING_TICKS, Owner, Pace, Spot, Stamp};
use crate::{Dice, Level, Seat, TICKS_PER_SECOND};

const DUEL_STAMPS: [Stamp; 4] = [Stamp::RPentomino, Stamp::RPentomino, Stamp::Acorn, Stamp::Glider];
/// How far around a move, and how many generations ahead, the bot looks.
const SIGHT: usize = 9;
const FORESIGHT: u32 = 16;

/// How many moves the bot tries out on this tick. On most it tries none.
fn ideas_due(life: &Life, seat: Seat, level: Level) -> u32 {
    let (seconds_between, ideas) = match (life.mode, level) {
        (Mode::Sandbox, _) => (8, 1),
        (_, Level::Easy) => (4, 1),
        (_, Level::Normal) => (2, 2),
        (_, Level::Hard) => (1, 10),
    };
    // Seats think on different ticks, so that no tick pays for all of them.
    let moment = life.ticks.checked_sub(OPENING_TICKS + 7 * u32::from(seat.0));
    if moment.is_some_and(|moment| moment % (seconds_between * TICKS_PER_SECOND) == 0) { ideas } else { 0 }
}

pub(super) fn command(life: &Life, seat: Seat, level: Level) -> Option<Command> {
    let player = life.players.get(seat.index())?;
    let ideas = Some(ideas_due(life, seat, level)).filter(|&ideas| ideas > 0)?;
    if life.pace != Pace::Running {
        // A bot in the first seat may have nobody to start the sandbox for it.
        return (seat.0 == 0 && life.ticks == OPENING_TICKS)
            .then_some(Command::Run { pace: Pace::Running, turns: None });
    }
    let mut dice = Dice::new((u64::from(life.luck) << 32 | u64::from(life.ticks)).into());
    let moves: Vec<_> = (0..ideas).map(|_| Move::random(life.size, &mut dice)).collect();
    let affordable = moves.into_iter().filter(|idea| idea.stamp.population() <= player.budget.into());
    let Move { stamp, at, facing } = affordable.max_by_key(|idea| idea.gain(life, seat, &dice))?;
    Some(Command::Stamp { stamp, at, facing })
}

struct Move {
    stamp: Stamp,
    at: Spot,
    facing: Facing,
}

impl Move {
    fn random(size: u8, dice: &mut Dice) -> Self {
        let [x, y] = [(); 2].map(|()| dice.roll(1..i32::from(size) - 1) as u8);
        let facing = Facing { quarter_turns: dice.roll(0..4) as u8, mirrored: dice.roll(0..2) == 1 };
        Self {
            stamp: DUEL_STAMPS[dice.roll(0..DUEL_STAMPS.len() as i32) as usize],
            at: Spot { x, y },
            facing,
        }
    }

    /// How much further ahead `seat` would soon be with this move than without it.
    fn gain(&self, life: &Life, seat: Seat, dice: &Dice) -> i32 {
        let (untouched, at) = life.colony.excerpt(self.at, SIGHT);
        let mut stamped = untouched.clone();
        for (x, y) in self.stamp.cells(self.facing, at, untouched.board()) {
            stamped.set(x, y, untouched.owner(x, y).or(Some(Owner::Player(seat))));
        }
        let lead = |mut colony: Colony| {
            let mut dice = dice.clone();
            (0..FORESIGHT).for_each(|_| _ = colony.breed(life.rule, &mut dice));
            let counts = colony.census().map(i32::from);
            let rivals = counts.iter().sum::<i32>() - counts[seat.index()];
            counts[seat.index()] - rivals / (life.players.len() as i32 - 1).max(1)
        };
        lead(stamped) - lead(untouched)
    }
}
