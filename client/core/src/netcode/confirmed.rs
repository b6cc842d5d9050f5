//! What the server has said, filled in to one state for every tick.

use std::any::Any;

use arcade_protocol::codec::{CodecError, Payload};
use arcade_protocol::{Buttons, Rules, Seat, Snapshot, Tick, World};

/// A longer gap between snapshots is an outage, and is skipped rather than guessed at.
const LONGEST_GAP: i64 = 60;

/// A match on one tick.
pub(crate) struct Moment {
    pub(crate) tick: Tick,
    pub(crate) world: Box<dyn World>,
    pub(crate) held: [Buttons; Seat::MAX],
    pub(crate) runs_from: Option<Tick>,
}

impl Moment {
    pub(crate) fn is_running(&self) -> bool {
        self.runs_from.is_some_and(|start| self.tick >= start)
    }

    /// Each tick after this one and before `end`. The server sends a snapshot whenever anything unforeseeable
    /// happens, so these are exact if it sent none in between.
    pub(super) fn steps_before(mut self, end: Tick) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            (self.tick + 1 < end).then(|| self.step())?;
            Some(self.clone())
        })
    }

    /// As it will be if everyone holds what they hold.
    pub(crate) fn next(&self) -> Self {
        let mut next = self.clone();
        next.step();
        next
    }

    /// Moves on a tick, with everyone holding what they held.
    pub(super) fn step(&mut self) {
        self.tick = self.tick + 1;
        if self.is_running() {
            self.world.advance(&self.held);
        }
    }
}

impl Clone for Moment {
    fn clone(&self) -> Self {
        Self { world: self.world.duplicate(), ..*self }
    }
}

pub(crate) struct Confirmed {
    rules: &'static Rules,
    pub(crate) latest: Option<Moment>,
    bulk: Option<Box<dyn Any + Send>>,
}

impl Confirmed {
    pub(crate) fn new(rules: &'static Rules) -> Self {
        Self { rules, latest: None, bulk: None }
    }

    /// Applies to the snapshots that follow.
    pub(crate) fn take_bulk(&mut self, bulk: &Payload) -> Result<(), CodecError> {
        self.bulk = Some(self.rules.decode_bulk(bulk)?);
        Ok(())
    }

    pub(crate) fn decode(&self, snapshot: &Snapshot) -> Result<Moment, CodecError> {
        let mut world = self.rules.decode(&snapshot.state)?;
        if let Some(bulk) = &self.bulk {
            world.attach_bulk(&**bulk);
        }
        let held =
            std::array::from_fn(|seat| snapshot.seats.get(seat).map(|held| held.buttons).unwrap_or_default());
        Ok(Moment { tick: snapshot.tick, world, held, runs_from: snapshot.runs_from })
    }

    pub(crate) fn has_bulk(&self) -> bool {
        self.bulk.is_some()
    }

    pub(crate) fn is_news(&self, tick: Tick) -> bool {
        self.latest.as_ref().is_none_or(|latest| latest.tick < tick)
    }

    /// Returns the ticks between the last snapshot and this one. They are a guess if a snapshot was lost.
    pub(crate) fn take(&mut self, newest: Moment) -> impl Iterator<Item = Moment> + use<> {
        let tick = newest.tick;
        let before = self.latest.replace(newest).filter(|before| tick - before.tick <= LONGEST_GAP);
        before.into_iter().flat_map(move |before| before.steps_before(tick))
    }
}
