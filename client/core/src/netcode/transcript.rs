//! The match exactly as the server played it, from snapshots that come out of order.
//!
//! A datagram names the snapshot that was sent before it, and waits here until that one has come. A snapshot on
//! the stream means that nothing earlier is still to come.

use std::collections::BTreeMap;

use arcade_protocol::codec::{Format, Payload};
use arcade_protocol::{HEARTBEAT_TICKS, Tick};

use super::Moment;

/// Half a minute of the busiest game. The stream is given up before that.
const MAX_WAITING: usize = 1800;

#[derive(Default)]
pub(crate) struct Transcript {
    last: Option<Moment>,
    waiting: BTreeMap<Tick, Entry>,
}

struct Entry {
    moment: Moment,
    previous: Option<Tick>,
}

impl Transcript {
    /// `previous` is `None` for a snapshot from the stream. Gives `write` each tick of play that is now certain.
    pub(crate) fn take(&mut self, moment: Moment, previous: Option<Tick>, mut write: impl FnMut(Payload)) {
        let tick = moment.tick;
        if self.last.as_ref().is_some_and(|last| last.tick >= tick) {
            return;
        }
        self.waiting.entry(tick).or_insert(Entry { moment, previous });
        loop {
            let (last, is_full) =
                (self.last.as_ref().map(|last| last.tick), self.waiting.len() > MAX_WAITING);
            let Some(next) = self.waiting.first_entry() else { return };
            let is_vouched_for = previous.is_none() && *next.key() <= tick;
            if !(is_vouched_for || is_full || next.get().previous <= last) {
                return;
            }
            let next = next.remove();
            self.write(next, &mut write);
        }
    }

    /// Writes what is still waiting, since nothing more will come.
    pub(crate) fn finish(&mut self, mut write: impl FnMut(Payload)) {
        std::mem::take(&mut self.waiting).into_values().for_each(|entry| self.write(entry, &mut write));
    }

    /// Where a snapshot is missing, the ticks that it stood for are left out and not guessed at.
    fn write(&mut self, Entry { moment, previous }: Entry, write: &mut impl FnMut(Payload)) {
        let tick = moment.tick;
        // In a gap longer than a heartbeat, the server left some out.
        let leads_here = |last: &Moment| {
            tick - last.tick <= HEARTBEAT_TICKS.into() && previous.is_none_or(|sent| sent == last.tick)
        };
        let between =
            self.last.take().filter(leads_here).into_iter().flat_map(|last| last.steps_before(tick));
        for moment in between.chain([self.last.insert(moment).clone()]).filter(Moment::is_running) {
            write(moment.world.pack(Format::Binary));
        }
    }
}
