//! How long a quiet connection is waited for, which follows what its link has been like.

use std::time::Duration;

use arcade_protocol::{Stalls, TICK, Tick};

/// How long a link may be quiet before it is pinged, and before it counts as silent.
const USUAL: [Duration; 2] = [Duration::from_millis(1250), Duration::from_millis(2500)];
/// For a player whose match can wait for them: a point is lost in less than the usual patience. A player sends
/// five inputs a second, or ten datagrams.
pub(super) const MID_RALLY: [Duration; 2] = [Duration::from_millis(250), Duration::from_millis(600)];
/// How long an SSH guest's terminal has been quiet by the time that it is said to have stalled.
pub(super) const STALLED_FOR: Duration = Duration::from_millis(350);
/// A stream sends a lost packet again after a round trip and 200 ms, and it may have left 200 ms after the last.
const ONE_LOSS: Duration = Duration::from_millis(450);
/// Until this many inputs have come, a lack of stalls says little, and two losses of one packet are allowed for.
const INPUTS_TO_JUDGE_BY: u32 = 30;
/// A client runs this much further ahead than its round trip needs.
const MARGIN_TICKS: i64 = 3;
const LONGEST_ROUND_TRIP_TICKS: i64 = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Silence {
    None,
    /// Too long for a sound link, but this one may only have stalled.
    Doubtful,
    Away,
}

#[derive(Default)]
pub(super) struct Patience {
    /// The last stamped input, and when it came.
    last: Option<(Tick, Duration)>,
    stalls: Stalls,
    round_trip: Duration,
    inputs: u32,
    uses_datagrams: bool,
}

impl Patience {
    /// `seen` is the newest snapshot that the client had.
    pub(super) fn note_input(&mut self, now: Duration, stamp: Tick, seen: Option<Tick>, is_datagram: bool) {
        let ticks = |count: i64| TICK * count.clamp(0, u16::MAX.into()) as u32;
        let lead = ticks(seen.map_or(0, |seen| stamp - seen - MARGIN_TICKS).min(LONGEST_ROUND_TRIP_TICKS));
        self.round_trip = match self.last.replace((stamp, now)).filter(|&(last, _)| last <= stamp) {
            Some((last, came_at)) => {
                self.stalls.note(now, (now - came_at).saturating_sub(ticks(stamp - last)));
                // The lead also holds the age of that snapshot, so the lowest readings are the true ones.
                lead.min(self.round_trip + TICK / 4)
            }
            None => lead,
        };
        (self.inputs, self.uses_datagrams) = (self.inputs.saturating_add(1), is_datagram);
    }

    pub(super) fn stamps_inputs(&self) -> bool {
        self.last.is_some()
    }

    /// For a link that was last heard at `heard`: when to ping it, and when to count it as silent.
    pub(super) fn limits(&self, heard: Duration, is_mid_rally: bool) -> [Duration; 2] {
        let [probe_after, silent_after] = if is_mid_rally { MID_RALLY } else { USUAL };
        let resending = match self.uses_datagrams {
            true => Duration::ZERO,
            false if self.inputs < INPUTS_TO_JUDGE_BY => MID_RALLY[1] + 4 * self.round_trip,
            false => ONE_LOSS + self.round_trip,
        };
        [probe_after, silent_after.max(resending).max(self.stalls.excuse(heard))]
    }
}
