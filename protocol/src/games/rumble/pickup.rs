//! What a ball can win for its owner.

use serde::{Deserialize, Serialize};

use super::{BRICKS, Ball, MAX_BALLS, POST_RADIUS, Rumble, TURN, Twist, Vector};
use crate::games::party::{HARMLESS_TICKS, count_down};
use crate::{Dice, Seat};

/// From a pickup's middle to that of a ball that takes it.
const REACH: i32 = 900;
const MAX_PICKUPS: usize = 2;
const EVERY_TICKS: u16 = 200;
const WIDE_TICKS: u16 = 8 * 60;
const SPLIT_ANGLE: i32 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Perk {
    Wide,
    Mend,
    Split,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pickup {
    pub perk: Perk,
    pub at: Vector,
    /// Ticks until it can be taken.
    pub due_in: u8,
}

/// A perk on its way to a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gift {
    pub perk: Perk,
    pub from: Vector,
    pub seat: Seat,
    pub due_in: u8,
}

impl Rumble {
    pub(super) fn offer_pickup(&mut self, dice: &mut Dice) {
        if self.bout.fought().is_multiple_of(EVERY_TICKS) && self.pickups.len() < MAX_PICKUPS {
            // A swarm has no room for another ball.
            let kinds = if self.twist == Some(Twist::Swarm) { 2 } else { 3 };
            let perk = [Perk::Wide, Perk::Mend, Perk::Split][dice.roll(0..kinds) as usize];
            let clearance = if self.twist == Some(Twist::Pinball) { POST_RADIUS } else { 0 };
            let at = Vector::polar(dice.roll(0..TURN), clearance + dice.roll(1500..3800));
            self.pickups.push(Pickup { perk, at, due_in: HARMLESS_TICKS });
        }
    }

    pub(super) fn take_pickups(&mut self) {
        let mut pickups = std::mem::take(&mut self.pickups);
        pickups.retain_mut(|pickup| !(count_down(&mut pickup.due_in) && self.take(*pickup)));
        self.pickups = pickups;
    }

    pub(super) fn deliver_gifts(&mut self) {
        for gift in self.gifts.extract_if(.., |gift| count_down(&mut gift.due_in)) {
            match (self.goals.get_mut(gift.seat.index()), gift.perk) {
                (Some(goal), Perk::Wide) => goal.wide = WIDE_TICKS,
                (Some(goal), Perk::Mend) => goal.bricks = [true; BRICKS],
                _ => {}
            }
        }
    }

    /// Says whether a ball took it.
    fn take(&mut self, Pickup { perk, at, .. }: Pickup) -> bool {
        let taker = |ball: &Ball| {
            let seat = ball.owner.filter(|&seat| self.bout.is_standing(seat))?;
            (ball.at - at).is_within(REACH).then_some((seat, *ball))
        };
        let Some((seat, mut ball)) = self.balls.iter().find_map(taker) else { return false };
        self.counts.pickups = self.counts.pickups.wrapping_add(1);
        if perk != Perk::Split {
            self.gifts.push(Gift { perk, from: at, seat, due_in: HARMLESS_TICKS });
        } else if self.balls.len() < MAX_BALLS {
            ball.launch(ball.velocity.angle() + SPLIT_ANGLE, self.pace());
            self.add_ball(Ball { harmless: HARMLESS_TICKS, ..ball });
        }
        true
    }
}
