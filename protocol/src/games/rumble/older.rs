//! Layout 1.

use super::{Counts, Gift, Goal, Pickup, Vector};
use crate::Seat;
use crate::games::party::older::{Bout, Each, formerly};

formerly!(Rumble {
    bout: Bout,
    goals: Vec<Goal>,
    balls: Each<Ball>,
    pickups: Vec<Pickup>,
    gifts: Vec<Gift>,
    tempo: u8,
    counts: Counts,
} gains { twist: None });

formerly!(Ball {
    id: u8,
    at: Vector,
    velocity: Vector,
    owner: Option<Seat>,
    waits: u8,
    harmless: u8,
    smashed: bool,
    past: Option<Seat>,
} gains { spin: 0 });
