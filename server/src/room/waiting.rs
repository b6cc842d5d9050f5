//! Between matches: starting once people are ready, and not waiting for ever for those who are not.

use std::time::Duration;

use arcade_protocol::evening::CupStage;
use arcade_protocol::{Code, MemberId, Notice};

use super::seating::Occupant;
use super::{Autostart, Room, seconds_until};
use crate::outbox::Outbox;

/// How long those who are ready wait for the rest, and for a leader who does nothing.
const PATIENCE: Duration = Duration::from_secs(20);

impl Room {
    pub(super) fn set_ready(&mut self, id: MemberId, ready: bool) -> Result<(), Notice> {
        let may = self.seating.plays(id) && !self.is_live();
        self.members.get_mut(id).filter(|_| may).ok_or(Code::NotNow)?.ready = ready;
        Ok(())
    }

    pub(super) fn start_if_ready(&mut self, out: &mut Outbox) {
        let is_gathering = self.cup_stage() == Some(CupStage::Gathering);
        let needed: Vec<_> =
            if is_gathering { self.cup_players().collect() } else { self.seating.seated().collect() };
        let is_full = self.autostart == Autostart::Armed
            && self.seating.seats().iter().all(|seat| seat.member().is_some());
        let is_set = |&id: &MemberId| self.is_ready(id) || (is_full && self.members.is_here(id));
        if self.may_wait() && !needed.is_empty() && needed.iter().all(is_set) {
            // With too few players the room simply goes on waiting.
            let _ = self.start_now(false, out);
        }
    }

    /// Open to the leader, and to anyone who is ready once they have waited long enough.
    pub(super) fn start_on_request(
        &mut self,
        id: MemberId,
        with_bots: bool,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        if self.is_ready(id) && self.has_waited(out.now()) {
            self.start_without_absent(with_bots, out)
        } else if self.members.leader() != Some(id) {
            Err(Code::NotLeader.into())
        } else if self.may_wait() {
            self.start_now(with_bots, out)
        } else {
            Err(Code::NotNow.into())
        }
    }

    /// The clock runs from when the first of them is ready.
    pub(super) fn time_wait(&mut self, now: Duration, out: &mut Outbox) {
        let first_ready =
            self.may_wait().then(|| self.seating.players().find(|&id| self.is_ready(id))).flatten();
        self.waiting_since = first_ready.map(|_| self.waiting_since.unwrap_or(now));
        let is_leader_idle = now >= self.leader_active_at + PATIENCE
            && !self.members.leader().is_some_and(|id| self.is_ready(id));
        if let Some(heir) = first_ready.filter(|_| is_leader_idle && self.has_waited(now)) {
            self.appoint(heir, out);
        }
    }

    /// In seconds.
    pub(super) fn wait_left(&self, now: Duration) -> Option<u32> {
        self.waiting_since.map(|since| seconds_until(since + PATIENCE, now))
    }

    pub(super) fn appoint(&mut self, heir: MemberId, out: &mut Outbox) {
        if self.members.appoint(heir) {
            (self.leader_active_at, self.changed) = (out.now(), true);
            self.announce(Code::NewLeader, heir, out);
        }
    }

    fn has_waited(&self, now: Duration) -> bool {
        self.waiting_since.is_some_and(|since| now >= since + PATIENCE)
    }

    fn may_wait(&self) -> bool {
        !self.is_live() && !self.is_cup_running()
    }

    fn is_ready(&self, id: MemberId) -> bool {
        self.members.get(id).is_some_and(|member| member.ready && !member.is_away())
    }

    fn start_now(&mut self, with_bots: bool, out: &mut Outbox) -> Result<(), Notice> {
        if self.cup_stage() == Some(CupStage::Gathering) {
            self.open_vote(out);
            return Ok(());
        }
        self.start(with_bots, out)
    }

    /// They go to the stands, and their seats to whoever is ready in the queue. In a tournament they lose one match.
    fn start_without_absent(&mut self, with_bots: bool, out: &mut Outbox) -> Result<(), Notice> {
        let absent: Vec<_> = self.seating.seated().filter(|&id| !self.is_ready(id)).collect();
        absent.iter().for_each(|&id| self.announce(Code::StartedWithout, id, out));
        if self.in_tournament() {
            self.tournament.iter_mut().for_each(|tournament| tournament.walk_over(&absent));
            (self.result, self.waiting_since) = (None, None);
            self.seat_next_fixture();
            return Ok(());
        }
        absent.into_iter().for_each(|id| self.stand(id, out));
        if !self.in_cup() {
            let ready: Vec<_> = self.seating.queue().filter(|&id| self.is_ready(id)).collect();
            ready.into_iter().for_each(|id| self.seating.seat_out_of_turn(id));
        }
        let taken = self.seating.seats().len() - self.seating.count(Occupant::Empty);
        self.start_now(with_bots || taken < usize::from(*self.plan.rules.info.seats.start()), out)
    }
}
