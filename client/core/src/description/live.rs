//! What goes with a field, and may change with any frame.

use arcade_protocol::{Seat, SeatView};
use serde::Serialize;

use super::action::Offer;
use crate::picture::hue_of;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Live {
    pub players: Vec<Player>,
    /// The sum, in a game that is played together.
    pub team: Option<i64>,
    /// The last is the first to go for want of room.
    pub asides: Vec<String>,
    /// Why the picture is standing still.
    pub interruption: Option<String>,
    pub countdown: Option<u32>,
    /// The network's, if they have been asked for.
    pub figures: Option<String>,
    pub progress: Option<Progress>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Player {
    pub mark: Mark,
    pub name: String,
    /// A team's is with the last of its players.
    pub score: Option<i32>,
    pub is_own: bool,
    pub is_out: bool,
    /// Whether the reader is backing them.
    pub is_favourite: bool,
}

/// A seat's letter, and whose colour it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Mark {
    pub seat: Seat,
    pub hue: Seat,
}

/// Of a replay, in frames.
#[derive(Clone, Debug, Serialize)]
pub struct Progress {
    pub frame: usize,
    pub last: usize,
    pub highlights: Vec<usize>,
    /// The same in minutes and seconds.
    pub time: String,
    pub speed: f64,
    pub is_paused: bool,
}

/// Beside the field of a game in which people build something.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Panel {
    pub facts: Vec<Fact>,
    /// How the last of those has gone, oldest first.
    pub graph: Vec<usize>,
    /// The scores again, so they may be left out.
    pub shares: Vec<Fact>,
    pub gauges: Vec<Fact>,
    pub tools: Vec<Tool>,
    pub note: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Fact {
    pub label: String,
    pub figure: u64,
    /// What the figure is a part of.
    pub whole: Option<u64>,
    pub seat: Option<Seat>,
    pub is_urgent: bool,
}

/// With one offer, or with one for less and one for more. With none it is only to be read.
#[derive(Clone, Debug, Serialize)]
pub struct Tool {
    pub label: String,
    pub value: String,
    pub offers: Vec<Offer>,
}

impl Player {
    /// Those who have a seat, with any `scores`.
    pub(crate) fn all(seats: &[SeatView], own: &[Seat], scores: &[i32]) -> Vec<Self> {
        let player = |(seat, view): (Seat, &SeatView)| {
            let has_mate_next =
                view.team.is_some() && seats.get(seat.index() + 1).is_some_and(|next| next.team == view.team);
            let (name, score) = (
                view.name.as_ref()?.to_string(),
                scores.get(seat.index()).copied().filter(|_| !has_mate_next),
            );
            Some(Self {
                mark: Mark::new(seat, view.team),
                name,
                score,
                is_own: own.contains(&seat),
                is_out: false,
                is_favourite: false,
            })
        };
        Seat::all(Seat::MAX).zip(seats).filter_map(player).collect()
    }
}

impl Mark {
    pub(crate) fn new(seat: Seat, team: Option<u8>) -> Self {
        Self { seat, hue: hue_of(seat, team) }
    }
}

impl Fact {
    pub(crate) fn new(label: String, figure: u64) -> Self {
        Self { label, figure, whole: None, seat: None, is_urgent: false }
    }
}
