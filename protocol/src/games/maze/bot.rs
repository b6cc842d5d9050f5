//! The computer's runner. It knows no more about the mines than anyone else.

use std::collections::VecDeque;

use super::{Arena, Cell, Direction, HEIGHT, Maze, WIDTH};
use crate::{Buttons, Dice, Level, Seat};

pub(super) fn buttons(maze: &Maze, seat: Seat, level: Level) -> Buttons {
    let Some(player) = maze.players.get(seat.index()) else { return Buttons::NONE };
    let carry_on = player.turns.last().copied().or(player.heading).map_or(Buttons::NONE, Direction::button);
    // One decision a step is enough, and bots that decide on the same tick share a snapshot.
    let Some(item) = player.item.filter(|_| maze.tick.is_multiple_of(maze.pace.into())) else {
        return carry_on;
    };
    let ahead = player.heading.map(|heading| player.cell.next(heading));
    let facing_block = ahead.is_some_and(|cell| !maze.arena.is_free(cell));
    // Chances in a hundred.
    let (misses_turn, misses_block, misses_balls) = match level {
        Level::Easy => (72, 25, 100),
        Level::Normal => (52, 10, 50),
        Level::Hard => (8, 0, 0),
    };
    let luck = |purpose: u32| {
        let place = (item.y * WIDTH + item.x) as u32;
        Dice::scatter((maze.tick << 12 | place << 2 | purpose).wrapping_mul(7) ^ u32::from(seat.0), 50) + 50
    };
    if luck(0) < if facing_block { misses_block } else { misses_turn } {
        return carry_on;
    }

    let (steps, sees_balls) = (StepsTo::new(item, &maze.arena), luck(1) >= misses_balls);
    let best = Direction::ALL.into_iter().filter_map(|direction| {
        let next = player.cell.next(direction);
        let crashes = sees_balls && maze.balls.iter().any(|ball| ball.meets(&maze.arena, player.cell, next));
        Some(((crashes, steps.from(next)?, Some(next) != ahead), direction))
    });
    best.min_by_key(|&(cost, _)| cost).map_or(carry_on, |(_, direction)| direction.button())
}

/// The length of the shortest way to a goal from every cell that has one.
struct StepsTo([[Option<u16>; WIDTH as usize]; HEIGHT as usize]);

impl StepsTo {
    fn new(goal: Cell, arena: &Arena) -> Self {
        let mut steps = Self([[None; WIDTH as usize]; HEIGHT as usize]);
        let mut frontier = VecDeque::from([(goal, 0)]);
        while let Some((cell, count)) = frontier.pop_front() {
            if arena.is_free(cell) && steps.from(cell).is_none() {
                steps.0[cell.y as usize][cell.x as usize] = Some(count);
                frontier.extend(Direction::ALL.map(|direction| (cell.next(direction), count + 1)));
            }
        }
        steps
    }

    fn from(&self, cell: Cell) -> Option<u16> {
        self.0[cell.y as usize][cell.x as usize]
    }
}
