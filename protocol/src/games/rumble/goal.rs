//! One player's paddle and wall.

use serde::{Deserialize, Serialize};

use super::Bumper;
use crate::games::party::count_down;
use crate::{Buttons, Seat};

pub const BRICKS: usize = 5;
/// A ball that meets the paddle this soon after Fire is smashed.
pub(super) const SWING_TICKS: u8 = 12;
/// From one swing to the next, so that holding Fire is no way to time it.
const SWING_CYCLE_TICKS: u8 = 45;
/// A paddle moves by half its length in this many ticks.
const STRIDE_TICKS: i32 = 6;
const SHIMMER_TICKS: u8 = 14;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goal {
    /// The angle from the goal's middle to the paddle's.
    pub paddle: i32,
    /// Anticlockwise.
    pub bricks: [bool; BRICKS],
    pub held: Buttons,
    /// Ticks until the paddle can swing again, is narrow again, and stops showing that it turned a ball away.
    pub swing: u8,
    pub wide: u16,
    pub shimmer: u8,
    /// The latest ball to get past the paddle.
    pub blow: Option<Blow>,
    /// For a player who is out.
    pub bumper: Option<Bumper>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blow {
    pub clock: u16,
    pub brick: u8,
    pub by: Option<Seat>,
}

impl Default for Goal {
    fn default() -> Self {
        Self {
            paddle: 0,
            bricks: [true; BRICKS],
            held: Buttons::NONE,
            swing: 0,
            wide: 0,
            shimmer: 0,
            blow: None,
            bumper: None,
        }
    }
}

impl Goal {
    /// The angle from the paddle's middle to each of its ends.
    pub fn half_paddle(&self, mouth: i32) -> i32 {
        narrow_half_paddle(mouth) * if self.wide > 0 { 8 } else { 5 } / 5
    }

    pub fn paddle_speed(mouth: i32) -> i32 {
        narrow_half_paddle(mouth) / STRIDE_TICKS
    }

    pub fn is_swinging(&self) -> bool {
        self.swing > SWING_CYCLE_TICKS - SWING_TICKS
    }

    pub(super) fn bricks_left(&self) -> usize {
        self.bricks.iter().filter(|&&is_whole| is_whole).count()
    }

    pub(super) fn pass_time(&mut self, held: Buttons) {
        count_down(&mut self.swing);
        count_down(&mut self.shimmer);
        (self.wide, self.held) = (self.wide.saturating_sub(1), held);
    }

    pub(super) fn work_paddle(&mut self, mouth: i32) {
        let range = mouth - self.half_paddle(mouth);
        self.paddle = (self.paddle + self.held.dx() * Self::paddle_speed(mouth)).clamp(-range, range);
        if self.held.has(Buttons::FIRE) && self.swing == 0 {
            self.swing = SWING_CYCLE_TICKS;
        }
    }

    pub(super) fn turn_away(&mut self) {
        self.shimmer = SHIMMER_TICKS;
    }

    /// Breaks the bricks within `spread` of one, and says how many there were. `None` if that one is a gap.
    pub(super) fn break_bricks(&mut self, brick: usize, spread: usize) -> Option<usize> {
        self.bricks[brick].then(|| {
            let struck = &mut self.bricks[brick.saturating_sub(spread)..BRICKS.min(brick + spread + 1)];
            struck.iter_mut().map(std::mem::take).filter(|&was_whole| was_whole).count()
        })
    }

    pub(super) fn is_sound(&self) -> bool {
        (-super::TURN..=super::TURN).contains(&self.paddle)
            && self.bumper.as_ref().is_none_or(Bumper::is_sound)
    }
}

fn narrow_half_paddle(mouth: i32) -> i32 {
    30 + mouth / 6
}
