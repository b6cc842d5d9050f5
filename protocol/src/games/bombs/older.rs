//! Layout 1.

use super::{Arena, Blast, Bomb, Counts, Pickup, Runner};
use crate::games::party::older::{Bout, formerly};

formerly!(Bombs {
    bout: Bout,
    arena: Arena,
    runners: Vec<Runner>,
    bombs: Vec<Bomb>,
    blasts: Vec<Blast>,
    pickups: Vec<Pickup>,
    pace: u8,
    counts: Counts,
} gains { twist: None });
