//! Layout 1.

use super::{Beam, Bullet, Counts, Ending, Foe, Pickup, Ship};
use crate::games::party::older::formerly;

formerly!(Raid {
    tick: u16,
    clock: u16,
    wave: u8,
    waves: u8,
    reserves: u8,
    lives: u8,
    chain: u8,
    chain_ticks: u8,
    ships: Vec<Ship>,
    foes: Vec<Foe>,
    bullets: Vec<Bullet>,
    beams: Vec<Beam>,
    pickups: Vec<Pickup>,
    flash: u8,
    ending: Option<Ending>,
    tempo: u8,
    counts: Counts,
} gains { twist: None });
