//! What the server has said, filled in to one state for every tick.

use std::any::Any;

use arcade_protocol::codec::{CodecError, Payload};
use arcade_protocol::{Buttons, Decoder, Seat, Snapshot, Tick, World};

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
    decoder: Decoder,
    /// Whether the server plays by the same rules as this client would step.
    pub(crate) can_step: bool,
    pub(crate) latest: Option<Moment>,
    bulk: Option<Box<dyn Any + Send>>,
}

impl Confirmed {
    pub(crate) fn new(decoder: Decoder, can_step: bool) -> Self {
        Self { decoder, can_step, latest: None, bulk: None }
    }

    /// Applies to the snapshots that follow.
    pub(crate) fn take_bulk(&mut self, bulk: &Payload) -> Result<(), CodecError> {
        self.bulk = Some(self.decoder.bulk(bulk)?);
        Ok(())
    }

    /// Returns every tick since the last snapshot, ending with this one. The server sends a snapshot
    /// whenever anything unforeseeable happens, so stepping through the ticks in between is exact.
    pub(crate) fn take(&mut self, snapshot: &Snapshot) -> Result<Vec<Moment>, CodecError> {
        let mut world = self.decoder.state(&snapshot.state)?;
        if let Some(bulk) = &self.bulk {
            world.attach_bulk(&**bulk);
        }
        let held =
            std::array::from_fn(|seat| snapshot.seats.get(seat).map(|held| held.buttons).unwrap_or_default());
        let newest = Moment { tick: snapshot.tick, world, held, runs_from: snapshot.runs_from };

        let mut moments = Vec::new();
        if let Some(mut moment) = self.latest.replace(newest.clone())
            && self.can_step
            && newest.tick - moment.tick <= LONGEST_GAP
        {
            while moment.tick + 1 < newest.tick {
                moment.step();
                moments.push(moment.clone());
            }
        }
        moments.push(newest);
        Ok(moments)
    }
}
