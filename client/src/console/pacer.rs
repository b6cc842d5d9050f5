//! Sending frames no faster than the terminal shows them.
//!
//! Seconds of output fit in the buffers on the way to a terminal, so being able to write says nothing. A
//! question is put among the frames instead, and its answer says that those before it have been shown. While
//! answers come late, fewer frames may be on their way at once.

use std::collections::VecDeque;
use std::time::Duration;

use super::answer::{ASK_ATTRIBUTES, ASK_STATUS};

/// How often a terminal that keeps up is asked. One that does not is asked with every frame.
const ASK_EVERY: Duration = Duration::from_millis(100);
/// How much longer than the link's round trip an answer takes when it lets more frames go, when it lets
/// fewer, and when frames stop until it comes.
const TIMELY: Duration = Duration::from_millis(30);
const LATE: Duration = Duration::from_millis(80);
const OVERDUE: Duration = Duration::from_millis(250);
/// How long frames are held up before the terminal is asked whether an answer was lost.
const CHECK_AFTER: Duration = Duration::from_millis(500);
const SECOND_ANSWER_TIME: Duration = Duration::from_secs(2);
/// A terminal has to show that it keeps up, and has done so at a second's frames.
const FIRST_WINDOW: u64 = 6;
const MAX_WINDOW: u64 = 60;

#[derive(Default)]
pub(super) struct Pacer {
    unanswered: VecDeque<Question>,
    last_asked: Duration,
    checks: u32,
    answers: u64,
    answers_status: bool,
    /// With no frames queued.
    round_trip: Option<Duration>,
    sent: u64,
    shown: u64,
    /// How many frames may be on their way. `None` while the terminal keeps up.
    window: Option<u64>,
    /// What had been sent when the window last shrank. Those frames do not shrink it again.
    shrunk_at: u64,
}

struct Question {
    is_status: bool,
    at: Duration,
    /// How many frames came before it.
    frames: u64,
    follows_queue: bool,
}

impl Pacer {
    pub(super) fn may_send(&self, now: Duration) -> bool {
        let is_waiting = self.is_pacing(now) && !self.is_settled();
        !is_waiting
            || (!self.is_overdue(now) && self.window.is_none_or(|window| self.sent - self.shown < window))
    }

    pub(super) fn is_overdue(&self, now: Duration) -> bool {
        let oldest = self.unanswered.front().filter(|_| self.is_pacing(now));
        oldest.is_some_and(|oldest| now >= oldest.at + self.round_trip.unwrap_or_default() + OVERDUE)
    }

    /// Counts a frame, and gives any question that is to end it.
    pub(super) fn send(&mut self, now: Duration) -> &'static str {
        self.sent += 1;
        let is_due = self.window.is_some() || now >= self.last_asked + ASK_EVERY;
        if is_due && self.is_pacing(now) { self.ask(now, false) } else { "" }
    }

    pub(super) fn ask(&mut self, now: Duration, is_status: bool) -> &'static str {
        let follows_queue = self.sent > self.shown + 1;
        self.unanswered.push_back(Question { is_status, at: now, frames: self.sent, follows_queue });
        self.last_asked = now;
        if is_status { ASK_STATUS } else { ASK_ATTRIBUTES }
    }

    /// The question whose answer will leave none unanswered, even if some answers were lost.
    pub(super) fn ask_last(&mut self, now: Duration) -> &'static str {
        self.ask(now, self.answers_status)
    }

    /// When to `check`, if frames are still held up by then.
    pub(super) fn check_due(&self) -> Duration {
        self.last_asked + (self.round_trip.unwrap_or_default() + CHECK_AFTER) * (1 << self.checks.min(4))
    }

    /// A terminal that has no other answer is asked for a spare one, to stand in for the one that was lost.
    pub(super) fn check(&mut self, now: Duration) -> &'static str {
        (self.last_asked, self.checks) = (now, self.checks + 1);
        if self.answers_status { self.ask(now, true) } else { ASK_ATTRIBUTES }
    }

    /// Answers come in order, so one also settles every question before its own.
    pub(super) fn hear(&mut self, now: Duration, is_status: bool) {
        let Some(place) = self.unanswered.iter().position(|asked| asked.is_status == is_status) else {
            return;
        };
        let Some(question) = self.unanswered.drain(..=place).next_back() else { return };
        let (took, on_their_way) = (now.saturating_sub(question.at), self.sent - self.shown);
        (self.shown, self.checks) = (question.frames, 0);
        if is_status {
            self.answers_status = true;
            return;
        }
        self.window = self.window.or((self.answers == 0).then_some(FIRST_WINDOW));
        self.answers += 1;
        let usual = self.round_trip.unwrap_or(took);
        // It may grow, as a route does, but only by an answer that waited behind nothing.
        self.round_trip = Some(if question.follows_queue { usual.min(took) } else { took.min(usual + LATE) });
        if took <= usual + TIMELY {
            self.window = self.window.map(|window| window + 1).filter(|&window| window < MAX_WINDOW);
        } else if took > usual + LATE && question.frames > self.shrunk_at {
            (self.window, self.shrunk_at) = (Some((on_their_way / 2).max(1)), self.sent);
        }
    }

    pub(super) fn has_asked(&self) -> bool {
        self.has_answered() || !self.is_settled()
    }

    pub(super) fn has_answered(&self) -> bool {
        self.answers > 0
    }

    pub(super) fn is_settled(&self) -> bool {
        self.unanswered.is_empty()
    }

    pub(super) fn round_trip(&self) -> Option<Duration> {
        self.round_trip
    }

    /// A terminal that answered its greeting and nothing since is not waited for for ever.
    fn is_pacing(&self, now: Duration) -> bool {
        let is_in_time = self.unanswered.front().is_none_or(|oldest| now < oldest.at + SECOND_ANSWER_TIME);
        self.answers > 1 || (self.has_answered() && is_in_time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);

    /// 15 s of a game at a frame every 16 ms. The terminal is `ping` ms away, takes `cost` ms over a frame,
    /// and gives the answers that `answers` lets through. Returns, of the last 10 s, the frames shown and
    /// the greatest age in ms of one as it was shown.
    fn play(
        ping: impl Fn(u32) -> u32,
        cost: impl Fn(u32) -> u32,
        answers: impl Fn(u32, &str) -> bool,
    ) -> (u32, u32) {
        let (mut pacer, mut coming) = (Pacer::default(), VecDeque::new());
        let (mut busy_until, mut is_owed, mut shown, mut oldest) = (0, false, 0, 0);
        for ms in 0..15_000 {
            let now = ms * MILLISECOND;
            while let Some((_, question)) = coming.pop_front_if(|(due, _)| *due <= ms) {
                pacer.hear(now, question == ASK_STATUS);
            }
            is_owed |= ms % 16 == 0;
            busy_until = busy_until.max(ms + ping(ms) / 2);
            let question = if ms < 2 {
                pacer.ask(now, ms == 0)
            } else if is_owed && pacer.may_send(now) {
                (is_owed, busy_until) = (false, busy_until + cost(ms));
                (shown, oldest) = if ms < 5000 { (0, 0) } else { (shown + 1, oldest.max(busy_until - ms)) };
                pacer.send(now)
            } else if is_owed && now >= pacer.check_due() {
                pacer.check(now)
            } else {
                continue;
            };
            if !question.is_empty() && answers(ms, question) {
                coming.push_back((busy_until + ping(ms) / 2, question));
            }
        }
        (shown, oldest)
    }

    #[test]
    fn a_terminal_that_keeps_up_gets_every_frame_however_far_away_it_is() {
        for ping in [0, 150, 600] {
            assert_eq!(play(|_| ping, |_| 2, |_, _| true), (625, ping / 2 + 2));
        }
    }

    #[test]
    fn a_slow_terminal_gets_nearly_all_that_it_can_show_and_nothing_old() {
        for (ping, cost) in [(0, 32), (150, 32), (0, 200), (150, 100)] {
            let (shown, oldest) = play(|_| ping, |_| cost, |_, _| true);
            assert!(
                shown * cost > 7500 && oldest < ping / 2 + 2 * cost + 250,
                "{ping} {cost}: {shown} {oldest}"
            );
        }
    }

    #[test]
    fn every_frame_is_sent_again_after_a_stall_a_longer_route_or_a_lost_answer() {
        let is_lost = |ms| (1000..1150).contains(&ms);
        let runs = [
            play(|_| 40, |ms| if ms == 1008 { 2000 } else { 2 }, |_, _| true),
            play(|ms| if ms < 500 { 10 } else { 300 }, |_| 2, |_, _| true),
            play(|_| 40, |_| 2, |ms, _| !is_lost(ms)),
            play(|_| 40, |_| 2, |ms, question| !is_lost(ms) && question == ASK_ATTRIBUTES),
        ];
        assert_eq!(runs.map(|(shown, _)| shown), [625; 4]);
    }

    #[test]
    fn a_terminal_that_answers_never_or_only_at_first_is_not_waited_for() {
        assert_eq!([0, 2].map(|until| play(|_| 40, |_| 2, |ms, _| ms < until).0), [625; 2]);
    }
}
