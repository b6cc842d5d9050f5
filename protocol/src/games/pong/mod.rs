//! Pong, with paddles that move four ways.
//!
//! Lengths are in 256ths of a pixel of an 80×40 court, and speeds in those per tick. Positions are
//! centres; y grows downwards.

mod bot;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{
    Buttons, Contest, CupRound, Dice, Feat, Game, Info, Level, OptionSpec, Outcome, Seat, Seed, Setup,
};

pub const PIXEL: i32 = 256;
pub const WIDTH: i32 = 80 * PIXEL;
pub const HEIGHT: i32 = 40 * PIXEL;
pub const BALL_RADIUS: i32 = PIXEL * 3 / 4;
const PADDLE_HALF_WIDTH: i32 = PIXEL * 3 / 4;
pub const PADDLE_HALF_HEIGHT: i32 = 4 * PIXEL;
pub const PADDLE_SPEED: i32 = 208;
/// Slower than the slowest ball, so a paddle never catches up with one and traps it.
pub const PADDLE_ADVANCE: i32 = 88;
pub const GOAL_TICKS: u8 = 60;

/// How far a paddle's centre may be from its own goal line. The two front lines are over 32 ticks of
/// the fastest ball apart, so by the time a return arrives, every client knows about it.
const DEPTH: RangeInclusive<i32> = 2 * PIXEL..=18 * PIXEL;
const PADDLE_Y: RangeInclusive<i32> = PADDLE_HALF_HEIGHT..=HEIGHT - PADDLE_HALF_HEIGHT;
const BALL_Y: RangeInclusive<i32> = BALL_RADIUS..=HEIGHT - BALL_RADIUS;
const REACH_X: i32 = PADDLE_HALF_WIDTH + BALL_RADIUS;
/// Half a terminal cell more than touching, so that rounding never draws a hit that is a miss.
const REACH_Y: i32 = PADDLE_HALF_HEIGHT + BALL_RADIUS + PIXEL;
const SERVE_TICKS: u8 = 40;
/// Slopes are rise over run, in 256ths.
const MAX_SLOPE: i32 = 240;
const WOBBLE: i32 = 20;
/// Speed after a hit, in percent of the speed before.
const FORWARD_HIT: i32 = 125;
const STILL_HIT: i32 = 104;
const BACKWARD_HIT: i32 = 80;

/// What any tuning must keep to: the ball always moves, and no product overflows.
const SAFE_SERVE_SPEEDS: RangeInclusive<i32> = 2..=8 * PIXEL;
const SAFE_BALL_SPEEDS: RangeInclusive<i32> = 1..=16 * PIXEL;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pong {
    /// Left, then right.
    pub paddles: [Paddle; 2],
    pub ball: Ball,
    pub play: Play,
    pub scores: [u8; 2],
    /// The score that wins.
    pub points: u8,
    pub serve_speed: i32,
    /// Paddle hits and wall bounces so far. They wrap.
    pub hits: u16,
    pub bounces: u16,
    /// Drawn anew for each serve. It varies the wobble of returns and the bots' errors.
    pub luck: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paddle {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ball {
    pub x: i32,
    pub y: i32,
    pub vx: i32,
    pub vy: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Play {
    /// The ball waits in the middle, with the velocity that it will leave with.
    Serve {
        ticks_left: u8,
    },
    Rally,
    /// The ball rests where it left the court.
    Goal {
        scorer: Seat,
        ticks_left: u8,
    },
}

impl Game for Pong {
    const INFO: Info = Info {
        name: "pong",
        rules: 1,
        layout: 1,
        seats: 2..=2,
        options: &[OptionSpec::number("points", "7", 1, 21), OptionSpec::SPEED, OptionSpec::LEVEL],
        contest: |_| Contest::Versus,
        rated: true,
    };
    const CUP_ROUND: Option<CupRound> = CupRound::with(&[("points", "5")]);

    type Command = ();
    type Secret = Dice;
    type Bulk = ();

    fn start(setup: &Setup, seed: Seed) -> (Self, Dice) {
        let mut dice = Dice::new(seed);
        let home = |x| Paddle { x, y: HEIGHT / 2 };
        let mut pong = Self {
            paddles: [home(*DEPTH.start()), home(WIDTH - DEPTH.start())],
            ball: Ball { x: 0, y: 0, vx: 0, vy: 0 },
            play: Play::Rally,
            scores: [0; 2],
            points: setup.number("points") as u8,
            serve_speed: setup.by_speed(128, 160, 200),
            hits: 0,
            bounces: 0,
            luck: 0,
        };
        pong.serve(Seat(dice.roll(0..2) as u8), &mut dice);
        (pong, dice)
    }

    fn step(&mut self, inputs: &[Buttons]) {
        let before = self.paddles;
        self.move_paddles(inputs);
        match &mut self.play {
            Play::Serve { ticks_left: 0 } => self.play = Play::Rally,
            Play::Serve { ticks_left } | Play::Goal { ticks_left, .. } => {
                *ticks_left = ticks_left.saturating_sub(1)
            }
            Play::Rally => {
                let from_x = self.ball.x;
                self.fly_ball();
                self.return_ball(from_x, before);
                self.score_goal();
            }
        }
    }

    fn referee(&mut self, dice: &mut Dice) {
        if let Play::Goal { scorer, ticks_left: 0 } = self.play
            && self.outcome().is_none()
        {
            self.serve(Seat(1 - scorer.0), dice);
        }
    }

    fn scores(&self) -> Vec<i32> {
        self.scores.map(i32::from).to_vec()
    }

    fn outcome(&self) -> Option<Outcome> {
        let decided = self.scores.iter().any(|&score| score >= self.points);
        let celebrated = matches!(self.play, Play::Goal { ticks_left: 0, .. });
        (decided && celebrated).then(|| Outcome::by_score(&self.scores()))
    }

    fn feats(&self, before: &Self) -> Vec<Feat> {
        Seat::all(2)
            .filter(|by| self.scores[by.index()] > before.scores[by.index()])
            .map(|by| Feat::Goal { by })
            .collect()
    }

    fn bot(&self, seat: Seat, level: Level) -> Buttons {
        bot::buttons(self, seat, level)
    }

    fn is_sound(&self) -> bool {
        let Ball { x, y, vx, vy } = self.ball;
        self.paddles.iter().all(|paddle| (0..=WIDTH).contains(&paddle.x) && (0..=HEIGHT).contains(&paddle.y))
            && (-WIDTH..=2 * WIDTH).contains(&x)
            && (0..=HEIGHT).contains(&y)
            && SAFE_SERVE_SPEEDS.contains(&self.serve_speed)
            && SAFE_BALL_SPEEDS.contains(&vx.saturating_abs())
            && vy.saturating_abs() <= vx.abs()
            && !matches!(self.play, Play::Goal { scorer: Seat(2..), .. })
    }
}

impl Pong {
    /// The floor and the cap of the ball's speed along the court.
    pub fn speeds(&self) -> RangeInclusive<i32> {
        self.serve_speed * 3 / 4..=self.serve_speed * 8 / 5
    }

    /// The seat that the ball is flying towards.
    pub fn receiver(&self) -> Seat {
        Seat(u8::from(self.ball.vx > 0))
    }

    fn serve(&mut self, receiver: Seat, dice: &mut Dice) {
        let slope = dice.roll(50..150) * if dice.roll(0..2) == 0 { -1 } else { 1 };
        let vx = -forward(receiver) * self.serve_speed;
        self.ball = Ball { x: WIDTH / 2, y: HEIGHT / 2, vx, vy: self.serve_speed * slope / 256 };
        self.play = Play::Serve { ticks_left: SERVE_TICKS };
        self.luck = u16::from_le_bytes(dice.bytes());
    }

    fn move_paddles(&mut self, inputs: &[Buttons]) {
        for ((seat, paddle), held) in Seat::all(2).zip(&mut self.paddles).zip(inputs) {
            paddle.x = within(paddle.x + held.dx() * PADDLE_ADVANCE, lane(seat));
            paddle.y = within(paddle.y + held.dy() * PADDLE_SPEED, PADDLE_Y);
        }
    }

    fn fly_ball(&mut self) {
        let ball = &mut self.ball;
        let unbounced = ball.y + ball.vy;
        (ball.x, ball.y) = (ball.x + ball.vx, fold(unbounced));
        if ball.y != unbounced {
            ball.vy = -ball.vy;
            self.bounces = self.bounces.wrapping_add(1);
        }
    }

    /// Sweeps the ball's move against the paddle's, so that no speed can skip the contact.
    fn return_ball(&mut self, from_x: i32, before: [Paddle; 2]) {
        let seat = self.receiver();
        let (was, paddle, forward) = (before[seat.index()], self.paddles[seat.index()], forward(seat));
        let (gap_before, gap) = ((from_x - was.x) * forward, (self.ball.x - paddle.x) * forward);
        let offset = self.ball.y - paddle.y;
        if gap > REACH_X || gap_before < -REACH_X || offset.abs() > REACH_Y {
            return;
        }
        let gain = match (paddle.x - was.x) * forward {
            1.. => FORWARD_HIT,
            0 => STILL_HIT,
            _ => BACKWARD_HIT,
        };
        let speed = within(self.ball.vx.abs() * gain / 100, self.speeds());
        // The wobble never repeats, so neither can a rally between paddles that stand still.
        let slope = within(offset * MAX_SLOPE / REACH_Y + self.scatter(0, WOBBLE), -MAX_SLOPE..=MAX_SLOPE);
        self.ball = Ball {
            x: paddle.x + forward * REACH_X,
            vx: forward * speed,
            vy: speed * slope / 256,
            ..self.ball
        };
        self.hits = self.hits.wrapping_add(1);
    }

    fn score_goal(&mut self) {
        if !(0..=WIDTH).contains(&self.ball.x) {
            let scorer = Seat(u8::from(self.ball.x < 0));
            self.scores[scorer.index()] = self.scores[scorer.index()].saturating_add(1);
            self.play = Play::Goal { scorer, ticks_left: GOAL_TICKS };
        }
    }

    /// A number within `spread` of zero that holds from one hit to the next.
    fn scatter(&self, purpose: u16, spread: i32) -> i32 {
        Dice::scatter(u32::from(self.luck.wrapping_add(purpose)) << 16 | u32::from(self.hits), spread)
    }
}

/// The direction along x in which `seat` faces.
fn forward(seat: Seat) -> i32 {
    if seat.0 == 0 { 1 } else { -1 }
}

/// Where along x the paddle of `seat` may be.
fn lane(seat: Seat) -> RangeInclusive<i32> {
    if seat.0 == 0 { DEPTH } else { WIDTH - DEPTH.end()..=WIDTH - DEPTH.start() }
}

/// Where a ball ends up that would be at `y` if there were no walls.
fn fold(y: i32) -> i32 {
    let span = BALL_Y.end() - BALL_Y.start();
    let along = (y - BALL_Y.start()).rem_euclid(2 * span);
    BALL_Y.start() + along.min(2 * span - along)
}

fn within(value: i32, range: RangeInclusive<i32>) -> i32 {
    value.clamp(*range.start(), *range.end())
}
