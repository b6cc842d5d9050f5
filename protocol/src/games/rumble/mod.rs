//! Rumble: pong for everyone, in a round arena with a goal for each player in its rim.
//!
//! Places are measured from the arena's centre.

mod ball;
mod bot;
mod bumper;
mod goal;
mod older;
mod pickup;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::ball::Ball;
pub use self::bumper::{BUMPER_RADIUS, Bumper};
pub use self::goal::{BRICKS, Blow, Goal};
pub use self::pickup::{Gift, Perk, Pickup};
use super::party::{Bout, HARMLESS_TICKS, SAFE_COUNT, Stage, Twists, seated, twists, versus};
pub use super::party::{HALF_TURN, QUARTER_TURN, TURN, Vector, swing};
use crate::{Buttons, CupRound, Dice, Feat, Game, Info, Level, OldLayout, Outcome, Seat, Seed, Setup};

/// How far from the centre a ball's middle meets the rim or a paddle, and the bricks behind one.
pub const RIM_RADIUS: i32 = 8000;
pub const WALL_RADIUS: i32 = 9000;

const USUAL_ROUND_TICKS: u16 = 26 * 60;
/// Then the round goes to the best wall.
const LONGEST_FIGHT_TICKS: u16 = 36 * 60;
const MAX_BALLS: usize = 7;
const TICKS_PER_EXTRA_BALL: u16 = 7 * 60;
const FIRST_SPEED: i32 = 190;
/// Ticks in which the pace grows by one.
const TICKS_PER_SPEED: i32 = 9;
/// With few goals left, a ball seldom finds one.
const SPEED_PER_CLOSED_GOAL: i32 = 16;
const TOP_PACE: i32 = 400;
/// From the centre to the middle of a ball that touches the post there.
pub const POST_RADIUS: i32 = 2100;
/// The pace of a swarm, in percent.
const SWARM_TEMPO: i32 = 70;

twists! {
    /// Every ball from the start, and slower.
    Swarm = "swarm",
    /// A wall is one brick.
    Brittle = "brittle",
    /// A post stands in the middle.
    Pinball = "pinball",
    /// A paddle that is moving sends the ball off in a curve.
    Curve = "curve",
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rumble {
    pub bout: Bout,
    /// In seat order, anticlockwise from the bottom.
    pub goals: Vec<Goal>,
    pub balls: Vec<Ball>,
    pub pickups: Vec<Pickup>,
    pub gifts: Vec<Gift>,
    /// The balls' speed, in percent of normal.
    pub tempo: u8,
    pub counts: Counts,
    pub twist: Option<Twist>,
}

/// What has happened so far, for sounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub balls: u16,
    pub hits: u16,
    pub smashes: u16,
    pub bounces: u16,
    pub blows: u16,
    pub pickups: u16,
}

impl Game for Rumble {
    const INFO: Info = versus::<Twist>("rumble");
    const OLD_LAYOUTS: &'static [OldLayout<Self>] = &[OldLayout::of::<older::Rumble, ()>(1)];
    const CUP_ROUND: Option<CupRound> = CupRound::with(&[("seconds", "80")]);

    type Command = ();
    type Secret = Dice;
    type Bulk = ();

    fn start(setup: &Setup, seed: Seed) -> (Self, Dice) {
        let mut dice = Dice::new(seed);
        let mut rumble = Self {
            bout: Bout::new(setup, USUAL_ROUND_TICKS, &mut dice),
            goals: vec![Goal::default(); setup.seats()],
            balls: Vec::new(),
            pickups: Vec::new(),
            gifts: Vec::new(),
            tempo: setup.by_speed(80, 100, 125),
            counts: Counts::default(),
            twist: Twist::chosen(setup),
        };
        rumble.serve(&mut dice);
        (rumble, dice)
    }

    fn step(&mut self, inputs: &[Buttons]) {
        let is_fighting = self.bout.pass_time(inputs);
        self.move_players(inputs);
        if is_fighting {
            self.deliver_gifts();
            self.fly_balls();
            self.take_pickups();
            if self.bout.fought() >= LONGEST_FIGHT_TICKS {
                self.bout.decide(self.best_walled());
            }
        }
    }

    fn referee(&mut self, dice: &mut Dice) {
        if self.bout.begin_round(USUAL_ROUND_TICKS, dice) {
            self.goals.fill(Goal::default());
            (self.balls, self.pickups, self.gifts) = Default::default();
            self.serve(dice);
        }
        if self.bout.stage() == Stage::Fight && self.bout.decided.is_none() {
            let longest_wait = if self.twist == Some(Twist::Swarm) { HARMLESS_TICKS } else { 0 };
            if self.balls.len() < self.balls_wanted()
                && self.balls.iter().all(|ball| ball.waits <= longest_wait)
            {
                self.serve(dice);
            }
            self.offer_pickup(dice);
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
        let places =
            self.pickups.iter().map(|pickup| pickup.at).chain(self.gifts.iter().map(|gift| gift.from));
        self.bout.is_sound(self.goals.len())
            && self.balls.len() + self.pickups.len() + self.gifts.len() <= SAFE_COUNT
            && self.goals.iter().all(Goal::is_sound)
            && self.balls.iter().all(|ball| ball.is_sound(self.goals.len()))
            && places.into_iter().all(Vector::is_sound)
            && self.tempo > 0
    }
}

impl Rumble {
    /// The angle of a goal's middle.
    pub fn bearing(&self, seat: Seat) -> i32 {
        i32::from(seat.0) * TURN / self.goals.len() as i32
    }

    /// The angle from a goal's middle to each of its posts.
    pub fn mouth(&self) -> i32 {
        (HALF_TURN / self.goals.len() as i32 - 40).min(480)
    }

    /// A goal stays open for a moment after its player's fall, and turns every ball away.
    pub fn is_closed(&self, seat: Seat) -> bool {
        self.bout.has_been_out_for(seat, HARMLESS_TICKS)
    }

    /// The goal that is open at `angle`.
    pub fn goal_at(&self, angle: i32) -> Option<Seat> {
        let spans = |&seat: &Seat| swing(self.bearing(seat), angle).abs() <= self.mouth();
        Seat::all(self.goals.len()).find(spans).filter(|&seat| !self.is_closed(seat))
    }

    /// The speed that a ball now leaves anything with.
    fn pace(&self) -> i32 {
        let closed = Seat::all(self.goals.len()).filter(|&seat| self.is_closed(seat)).count() as i32;
        let normal =
            FIRST_SPEED + i32::from(self.bout.fought()) / TICKS_PER_SPEED + closed * SPEED_PER_CLOSED_GOAL;
        let usual = (normal * i32::from(self.tempo) / 100).min(TOP_PACE);
        if self.twist == Some(Twist::Swarm) { usual * SWARM_TEMPO / 100 } else { usual }
    }

    fn best_walled(&self) -> Option<Seat> {
        let bricks = |(seat, goal): (Seat, &Goal)| {
            if self.bout.is_standing(seat) { goal.bricks_left() as i32 } else { -1 }
        };
        let (bricks, teams) = (Vec::from_iter(seated(&self.goals).map(bricks)), self.bout.team_size);
        let of_team = |team: &[i32]| vec![team.iter().sum::<i32>(); team.len()];
        teams.outcome(&Vec::from_iter(bricks.chunks(teams.size()).flat_map(of_team))).winner
    }

    fn balls_wanted(&self) -> usize {
        let extra = usize::from(self.bout.fought() / TICKS_PER_EXTRA_BALL);
        match self.twist {
            Some(Twist::Swarm) => self.goals.len() + 3 + extra,
            _ => (self.goals.len().div_ceil(2) + extra).min(MAX_BALLS - 1),
        }
    }

    fn move_players(&mut self, inputs: &[Buttons]) {
        let mouth = self.mouth();
        for (seat, &held) in seated(inputs).take(self.goals.len()) {
            let (bearing, is_standing) = (self.bearing(seat), self.bout.is_standing(seat));
            let goal = &mut self.goals[seat.index()];
            goal.pass_time(held);
            // Whoever has a shield has a wide paddle too.
            goal.wide = goal.wide.max(self.bout.shields(seat).min(1).into());
            if is_standing {
                goal.work_paddle(mouth);
            } else {
                goal.bumper.get_or_insert_default().steer(held, bearing);
            }
        }
    }
}
