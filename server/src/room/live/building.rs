//! A game in which people build something: their commands, and the bulk that those change.

use arcade_protocol::codec::{CodecError, Payload};
use arcade_protocol::{Code, Contest, Notice, Phase, Seat, ServerMessage, TICKS_PER_SECOND, Tick, World};

use super::Live;
use crate::fairness::Work;
use crate::identity::Recipient;
use crate::outbox::{Delivery, Encoded, Outbox, Topic};

const KEEP_WORK_EVERY_TICKS: u32 = 2 * TICKS_PER_SECOND;
const BULK_EVERY_TICKS: i64 = 12;
/// A bulk that has been left alone for this much play needs a command or a key to set it going again.
const COSTLY_FOR_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// Commands that one seat may have waiting for the next tick that is played.
const WAITING_COMMANDS: usize = 8;

#[derive(Default)]
pub(super) struct Bulk {
    /// The one that viewers should have, with the game's revision that it shows.
    edition: Tick,
    revision: u32,
    encoded: Encoded,
    /// When it was last worked on, in ticks played.
    worked_at: u32,
}

impl Bulk {
    pub(super) fn of(world: &dyn World) -> Option<Box<Self>> {
        world.has_bulk().then(|| Box::new(Self { revision: world.revision(), ..Self::default() }))
    }
}

impl Live {
    /// What people have built, as a command.
    pub(in crate::room) fn work(&self) -> Option<Payload> {
        self.game.restoration()
    }

    pub(in crate::room) fn is_time_to_keep_work(&self) -> bool {
        self.contest == Contest::FreePlay && self.tick.0.is_multiple_of(KEEP_WORK_EVERY_TICKS)
    }

    /// Whether the next tick may take far more than those of other games do.
    pub(in crate::room) fn is_costly(&self) -> bool {
        let is_busy =
            |bulk: &Bulk| !self.waiting.is_empty() || self.played - bulk.worked_at <= COSTLY_FOR_TICKS;
        self.bulk.as_deref().is_some_and(is_busy)
    }

    pub(in crate::room) fn take_command(
        &mut self,
        seat: Seat,
        command: &Payload,
        leads: bool,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        let taken = self.obey_or_queue(seat, command, leads, out);
        if taken.is_err() || self.phase() != Phase::Playing {
            out.charge(Work::CommandSetAside);
        }
        taken
    }

    pub(in crate::room) fn bulk_edition(&self) -> Option<Tick> {
        self.bulk.as_ref().map(|bulk| bulk.edition)
    }

    pub(in crate::room) fn send_bulk(&mut self, to: Recipient, out: &mut Outbox) {
        let bulk = || self.game.world().pack_bulk(to.format).unwrap_or(Payload::Binary(Vec::new()));
        let message = || ServerMessage::Bulk { round: self.round, bulk: bulk() };
        if let Some(Bulk { encoded, .. }) = self.bulk.as_deref_mut() {
            out.send_shared(to, Delivery::State(Topic::Bulk), encoded, message);
        }
    }

    pub(super) fn obey_waiting(&mut self, out: &mut Outbox) {
        for (seat, command, payer) in std::mem::take(&mut self.waiting) {
            // It was vetted when it came, and its sender may have gone by now.
            let _ = out.at_cost_of(payer, |out| self.obey(seat, &command, out));
        }
    }

    fn obey_or_queue(
        &mut self,
        seat: Seat,
        command: &Payload,
        leads: bool,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        let changes_terms = self.game.changes_terms(command).map_err(malformed)?;
        if changes_terms && !leads {
            return Err(Code::NotLeader.into());
        } else if self.phase() == Phase::Playing {
            self.obey(seat, command, out)?;
        } else if self.waiting.iter().filter(|(other, ..)| *other == seat).count() < WAITING_COMMANDS {
            self.waiting.push((seat, self.game.vet(command).map_err(malformed)?, out.payer));
        } else {
            return Err(Code::NotNow.into());
        }
        self.has_own_terms |= changes_terms;
        Ok(())
    }

    fn obey(&mut self, seat: Seat, command: &Payload, out: &mut Outbox) -> Result<(), Notice> {
        self.game.obey(seat, command).map_err(malformed)?;
        self.has_news = true;
        if self.charge_for_cells(out) {
            self.last_editor = out.author().filter(|_| self.contest == Contest::FreePlay);
        }
        Ok(())
    }

    /// Says whether there were any.
    pub(super) fn charge_for_cells(&mut self, out: &mut Outbox) -> bool {
        let Some(bulk) = &mut self.bulk else { return false };
        let cells @ 1.. = self.game.take_cells_worked() else { return false };
        out.charge(Work::Cells(cells));
        bulk.worked_at = self.played;
        true
    }

    /// Says whether there is a new edition. The first is paid for on the first tick.
    pub(super) fn renew_bulk(&mut self, out: &mut Outbox) -> bool {
        let Some(&Bulk { edition, revision: shown, worked_at, .. }) = self.bulk.as_deref() else {
            return false;
        };
        let revision = self.game.world().revision();
        let is_due =
            revision != shown && (self.tick - edition >= BULK_EVERY_TICKS || self.outcome().is_some());
        if is_due {
            self.bulk =
                Some(Box::new(Bulk { edition: self.tick, revision, worked_at, encoded: Encoded::default() }));
        }
        if is_due || self.tick == Tick(1) {
            out.charge(Work::Packing);
        }
        is_due
    }
}

fn malformed(error: CodecError) -> Notice {
    Code::Malformed.with("cause", error)
}
