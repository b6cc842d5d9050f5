//! What holds a match up: a player who has asked for a pause, or one who is away.

use std::time::Duration;

use arcade_protocol::{Code, Hold, MemberId, Notice};

use super::countdown::seconds_until;
use super::party::Party;

const LONGEST_PAUSE: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct Pauses {
    /// By whom, and until when at most.
    asked: Option<(MemberId, Option<Duration>)>,
    /// Why play is stopped, as people are told it.
    pub(super) hold: Option<Hold>,
}

impl Pauses {
    /// They are rationed only when they hold somebody else up.
    pub(super) fn ask(&mut self, id: MemberId, party: &mut Party, now: Duration) -> Result<(), Notice> {
        let is_rationed = party.seating.seated().count() > 1;
        let member = party.members.get_mut(id).ok_or(Code::NotNow)?;
        if self.asked.is_none() {
            member.pauses = member.pauses.checked_sub(is_rationed.into()).ok_or(Code::NoPausesLeft)?;
            self.asked = Some((id, is_rationed.then_some(now + LONGEST_PAUSE)));
        }
        Ok(())
    }

    pub(super) fn resume(&mut self) {
        self.asked = None;
    }

    /// Says whether `hold` has changed.
    pub(super) fn follow(&mut self, party: &Party, waits_for_absentees: bool, now: Duration) -> bool {
        // A pause ends when its time is up, and when whoever asked for it leaves the match.
        self.asked.take_if(|(by, until)| !party.is_in_charge(*by) || until.is_some_and(|until| now >= until));
        let hold = |by, away, until: Option<Duration>| {
            let seconds = until.map(|until| seconds_until(until, now));
            Some(Hold { by: party.members.get(by)?.name.clone(), away, seconds })
        };
        let awaited = party.seating.seated().filter(|_| waits_for_absentees).find_map(|id| {
            hold(id, true, Some(party.members.get(id)?.awaited_until().filter(|&until| now < until)?))
        });
        let hold = awaited.or_else(|| self.asked.and_then(|(by, until)| hold(by, false, until)));
        std::mem::replace(&mut self.hold, hold) != self.hold
    }
}
