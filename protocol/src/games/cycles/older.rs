//! Layout 1.

use super::{Arena, Piece};
use crate::games::party::older::{Bout, Each, formerly};
use crate::games::party::{Cell, Direction};

formerly!(Cycles {
    bout: Bout,
    arena: Arena,
    riders: Each<Rider>,
    closing: u16,
    speed: u8,
    bursts: u16,
} gains { twist: None });

formerly!(Rider {
    cell: Cell,
    heading: Direction,
    turns: Vec<Direction>,
    progress: u8,
    fresh: Vec<Piece>,
    since_gap: u8,
    energy: u8,
    burst: u8,
} gains { tail: Default::default(), ghost: None });
