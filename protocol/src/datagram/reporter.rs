//! A client's side: inputs as datagrams for as long as those get through, and on the stream otherwise.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Arrivals, NumberedInput, Report};
use crate::{Buttons, Seat, Tick};

/// How many changes of each seat's buttons every datagram repeats.
const CHANGES_KEPT: usize = 4;
/// After a change, a datagram goes out on this many more ticks. Any later would be too late.
const REPEATS: u32 = 3;
/// A little under a tick, so that each tick's wake-up sends one.
const REPEAT_GAP: Duration = Duration::from_millis(12);
/// With nothing new to say.
const PLAYER_GAP: Duration = Duration::from_millis(100);
const SPECTATOR_GAP: Duration = Duration::from_millis(200);
/// The server answers every report, with a snapshot or with nothing.
const GIVE_UP_AFTER: Duration = Duration::from_millis(600);
/// A way that stays shut for this many datagrams is tried only now and then.
const EAGER_TRIES: u32 = 30;
const RETRY_GAP: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Reporter {
    usable_until: Duration,
    sent_at: Duration,
    unanswered: u32,
    repeats_due: u32,
    numbered: u32,
    /// The number of the last input that went on the stream.
    streamed: u32,
    round: u32,
    /// Oldest first.
    changes: VecDeque<NumberedInput>,
    /// Inputs since the last report that only said again what was held.
    restated: Vec<NumberedInput>,
    has_news: bool,
}

/// What is to be sent now.
pub struct Due {
    pub datagram: Option<Report>,
    pub on_stream: Option<Report>,
}

impl Reporter {
    pub fn has_datagrams(&self, now: Duration) -> bool {
        now < self.usable_until
    }

    pub fn note_arrival(&mut self, now: Duration) {
        (self.usable_until, self.unanswered) = (now + GIVE_UP_AFTER, 0);
    }

    /// A way may have opened.
    pub fn try_again(&mut self) {
        self.unanswered = 0;
    }

    pub fn follow(&mut self, round: u32) {
        if std::mem::replace(&mut self.round, round) != round {
            (self.unanswered, self.repeats_due) = (0, 0);
            self.changes.clear();
        }
    }

    pub fn add_input(&mut self, seat: Seat, buttons: Buttons, tick: Option<Tick>) {
        (self.numbered, self.has_news) = (self.numbered.saturating_add(1), true);
        let input = NumberedInput { number: self.numbered, seat, buttons, tick };
        let is_own = |other: &NumberedInput| other.seat == seat;
        self.restated.retain(|other| !is_own(other));
        if self.changes.iter().rfind(|other| is_own(other)).is_some_and(|last| last.buttons == buttons) {
            return self.restated.push(input);
        }
        self.changes.push_back(input);
        self.repeats_due = 1 + REPEATS;
        // There are two seats at most, but they may have been others earlier in the match.
        if self.changes.iter().filter(|other| is_own(other)).count() > CHANGES_KEPT {
            self.changes.iter().position(is_own).and_then(|oldest| self.changes.remove(oldest));
        } else if self.changes.len() > 2 * CHANGES_KEPT {
            self.changes.pop_front();
        }
    }

    pub fn due(&mut self, now: Duration, arrivals: Arrivals, is_seated: bool) -> Due {
        let (is_usable, has_news) = (self.has_datagrams(now), std::mem::take(&mut self.has_news));
        let gap = match () {
            () if is_usable && has_news => Duration::ZERO,
            () if is_usable && self.repeats_due > 0 => REPEAT_GAP,
            () if self.unanswered >= EAGER_TRIES => RETRY_GAP,
            () if is_seated => PLAYER_GAP,
            () => SPECTATOR_GAP,
        };
        let mut due = Due { datagram: None, on_stream: None };
        if now >= self.sent_at + gap {
            (self.sent_at, self.unanswered) = (now, self.unanswered.saturating_add(1));
            self.repeats_due = self.repeats_due.saturating_sub(1);
            due.datagram =
                Some(Report { inputs: self.inputs_after(0), arrivals, hears_datagrams: is_usable });
        }
        if !is_usable && self.streamed < self.numbered {
            due.on_stream =
                Some(Report { inputs: self.inputs_after(self.streamed), arrivals, hears_datagrams: false });
            self.streamed = self.numbered;
        }
        self.restated.clear();
        due
    }

    fn inputs_after(&self, number: u32) -> Vec<NumberedInput> {
        let mut inputs: Vec<_> = self
            .changes
            .iter()
            .chain(&self.restated)
            .filter(|input| input.number > number)
            .copied()
            .collect();
        inputs.sort_by_key(|input| input.number);
        inputs
    }
}
