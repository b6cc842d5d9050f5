//! The balls, and all that they bounce off.

use serde::{Deserialize, Serialize};

use super::{BRICKS, Blow, HALF_TURN, POST_RADIUS, RIM_RADIUS, Rumble, Twist, Vector, WALL_RADIUS, swing};
use crate::games::party::{HARMLESS_TICKS, Whim, count_down, seated};
use crate::{Dice, Seat};

/// How far past its drawn end a paddle still returns a ball: the ball's radius, and some for rounding.
pub(super) const GRACE_ANGLE: i32 = 28;
/// How far from straight across a ball leaves the very end of a paddle.
pub(super) const SHARPEST_AIM: i32 = 520;
/// The rim sends no ball off at a flatter angle, or one could circle it for ever.
const FLATTEST_BOUNCE: i32 = 600;
const WOBBLE: i32 = 30;
/// How far from straight across a wall or a goal sends a ball back.
const SCATTER: i32 = 300;
const SERVE_TICKS: u8 = 45;
const SMASH_PERCENT: i32 = 150;
/// Any faster, and a ball would be across the arena while it was still harmless.
const TOP_SPEED: i32 = 480;
/// How much a curving ball turns on its way across, whatever its speed: in angle for each 10,000 of the way.
const SPIN: i32 = 560;
/// Longer than any ball takes to cross.
const LONGEST_FLIGHT: i32 = 240;
const BRICK_POINTS: i32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ball {
    pub id: u8,
    pub at: Vector,
    /// For each tick.
    pub velocity: Vector,
    /// Who touched it last.
    pub owner: Option<Seat>,
    /// Ticks until it is served, and until goals stop turning it away.
    pub waits: u8,
    pub harmless: u8,
    pub smashed: bool,
    /// Whose paddle it is behind.
    pub past: Option<Seat>,
    /// The angle by which it turns on each tick.
    pub spin: i8,
}

impl Ball {
    /// Where and in how many ticks it will reach the rim, if nothing is in the way.
    pub fn arrival(&self) -> (i32, i32) {
        if self.spin != 0 {
            let mut ball = *self;
            let is_out = |_: &i32| {
                ball.fly();
                !ball.at.is_within(RIM_RADIUS) && ball.at.dot(ball.velocity) > 0
            };
            let ticks = (1..LONGEST_FLIGHT).find(is_out).unwrap_or(LONGEST_FLIGHT);
            return (ball.at.angle(), ticks);
        }
        let (speed, along) = (self.velocity.dot(self.velocity).max(1), self.at.dot(self.velocity));
        let inside = i64::from(RIM_RADIUS).pow(2) - self.at.dot(self.at);
        let ticks =
            (((along * along + speed * inside).max(0).isqrt() - along) / speed + 1).clamp(0, 999) as i32;
        ((self.at + self.velocity.times(ticks)).angle(), ticks + i32::from(self.waits))
    }

    pub(super) fn launch(&mut self, heading: i32, speed: i32) {
        (self.velocity, self.smashed, self.past) = (Vector::polar(heading, speed), false, None);
        self.spin = 0;
    }

    fn fly(&mut self) {
        self.at = self.at + self.velocity;
        if self.spin != 0 {
            self.velocity = self.velocity.turned(self.spin.into());
        }
    }

    pub(super) fn is_sound(&self, seats: usize) -> bool {
        self.at.is_sound() && self.velocity.is_sound() && self.past.is_none_or(|seat| seat.index() < seats)
    }
}

impl Rumble {
    /// From the centre, towards one of those who are standing.
    pub(super) fn serve(&mut self, dice: &mut Dice) {
        let standing: Vec<_> = self.bout.standing().collect();
        let Some(&target) = standing.get(dice.roll(0..standing.len() as i32) as usize) else { return };
        let heading = self.bearing(target) + dice.roll(-self.mouth()..self.mouth()) * 3 / 4;
        self.add_ball(Ball {
            id: 0,
            at: Vector::polar(heading, if self.twist == Some(Twist::Pinball) { POST_RADIUS } else { 0 }),
            velocity: Vector::polar(heading, self.pace() * 3 / 4),
            owner: None,
            waits: SERVE_TICKS,
            harmless: 0,
            smashed: false,
            past: None,
            spin: 0,
        });
    }

    pub(super) fn add_ball(&mut self, ball: Ball) {
        self.counts.balls = self.counts.balls.wrapping_add(1);
        self.balls.push(Ball { id: self.counts.balls as u8, ..ball });
    }

    pub(super) fn fly_balls(&mut self) {
        let (mut balls, mut falls) = (std::mem::take(&mut self.balls), Vec::new());
        balls.retain_mut(|ball| {
            if !count_down(&mut ball.waits) {
                return true;
            }
            count_down(&mut ball.harmless);
            ball.fly();
            match ball.past {
                Some(_) if ball.at.is_within(WALL_RADIUS) => {}
                Some(seat) => {
                    let has_held = self.strike_wall(ball, seat);
                    falls.extend((!has_held).then_some((seat, ball.owner)));
                    return has_held;
                }
                None if ball.at.is_within(RIM_RADIUS) => {
                    self.meet_post(ball);
                    self.meet_bumpers(ball);
                }
                None if ball.at.dot(ball.velocity) > 0 => self.meet_rim(ball),
                None => {}
            }
            true
        });
        self.balls = balls;
        self.bout.knock_out(&falls);
    }

    fn meet_post(&mut self, ball: &mut Ball) {
        if self.twist == Some(Twist::Pinball)
            && ball.at.is_within(POST_RADIUS)
            && ball.at.dot(ball.velocity) < 0
        {
            let (outwards, smashed) = (ball.at.angle(), ball.smashed);
            let mirrored = outwards + swing(ball.velocity.angle() + HALF_TURN, outwards);
            ball.launch(mirrored, ball.velocity.length());
            ball.smashed = smashed;
            self.counts.bounces = self.counts.bounces.wrapping_add(1);
        }
    }

    fn meet_bumpers(&mut self, ball: &mut Ball) {
        let mut bumpers = seated(&self.goals).filter_map(|(seat, goal)| Some((seat, goal.bumper.as_ref()?)));
        if let Some((seat, bumper)) = bumpers.find(|(_, bumper)| bumper.is_struck_by(ball.at, ball.velocity))
        {
            ball.launch((ball.at - bumper.at).angle(), self.pace());
            (ball.owner, ball.harmless) = (Some(seat), HARMLESS_TICKS);
            self.counts.hits = self.counts.hits.wrapping_add(1);
        }
    }

    fn meet_rim(&mut self, ball: &mut Ball) {
        let (angle, pace, whim) = (ball.at.angle(), self.pace(), self.whim(ball));
        let across = angle + HALF_TURN;
        let Some(seat) = self.goal_at(angle) else {
            self.counts.bounces = self.counts.bounces.wrapping_add(1);
            return ball.launch(across - self.slant_off_rim(ball, whim), pace);
        };
        let (goal, is_standing) = (&self.goals[seat.index()], self.bout.is_standing(seat));
        let offset = swing(self.bearing(seat) + goal.paddle, angle);
        let reach = goal.half_paddle(self.mouth()) + GRACE_ANGLE;
        if is_standing && offset.abs() <= reach {
            let (heading, smashed) = (across - offset * SHARPEST_AIM / reach, goal.is_swinging());
            let speed = if smashed { (pace * SMASH_PERCENT / 100).min(TOP_SPEED) } else { pace };
            ball.launch(heading + whim.within(WOBBLE), speed);
            (ball.owner, ball.smashed) = (Some(seat), smashed);
            if self.twist == Some(Twist::Curve) {
                ball.spin = (goal.held.dx() * SPIN * speed / 10_000) as i8;
            }
            let count = if smashed { &mut self.counts.smashes } else { &mut self.counts.hits };
            *count = count.wrapping_add(1);
        } else if ball.harmless > 0 || !is_standing || self.bout.spares(seat, ball.owner) {
            ball.launch(across + whim.within(SCATTER), pace);
            self.goals[seat.index()].turn_away();
            self.counts.bounces = self.counts.bounces.wrapping_add(1);
        } else {
            ball.past = Some(seat);
        }
        // Others can only guess whether the paddle was there, so a miss is as much news as a touch.
        ball.harmless = HARMLESS_TICKS;
    }

    /// As off a mirror, but bent towards the nearest open goal, or the last two would wait long for a ball.
    fn slant_off_rim(&self, ball: &Ball, whim: Whim) -> i32 {
        let (angle, spot) = (ball.at.angle(), whim.within(self.mouth() * 9 / 10));
        let mirrored = swing(angle, ball.velocity.angle());
        let open = Seat::all(self.goals.len())
            .filter(|&seat| !self.is_closed(seat) && !self.bout.spares(seat, ball.owner));
        let slants = open.map(|seat| swing(self.bearing(seat) + spot, angle + HALF_TURN) / 2);
        let nearest = slants
            .filter(|slant| slant.abs() <= FLATTEST_BOUNCE)
            .min_by_key(|slant| (slant - mirrored).abs());
        nearest.unwrap_or(whim.within(SCATTER))
    }

    /// Says whether the wall held.
    fn strike_wall(&mut self, ball: &mut Ball, seat: Seat) -> bool {
        let (angle, mouth) = (ball.at.angle(), self.mouth());
        let along = (swing(self.bearing(seat), angle) + mouth).clamp(0, 2 * mouth - 1);
        let brick = along as usize * BRICKS / (2 * mouth as usize);
        let goal = &mut self.goals[seat.index()];
        goal.blow = Some(Blow { clock: self.bout.clock, brick: brick as u8, by: ball.owner });
        let spread = if self.twist == Some(Twist::Brittle) { BRICKS } else { ball.smashed.into() };
        match goal.break_bricks(brick, spread) {
            Some(broken) => {
                self.bout.credit(ball.owner.filter(|&owner| owner != seat), BRICK_POINTS * broken as i32);
            }
            None if self.bout.shield(seat) => goal.bricks = [true; BRICKS],
            None => return false,
        }
        self.counts.blows = self.counts.blows.wrapping_add(1);
        ball.launch(angle + HALF_TURN + self.whim(ball).within(SCATTER), self.pace());
        ball.harmless = HARMLESS_TICKS;
        true
    }

    fn whim(&self, ball: &Ball) -> Whim {
        Whim::of(self.bout.luck, Seat(0)).and(ball.at.x).and(ball.at.y)
    }
}
