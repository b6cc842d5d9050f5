//! A replay's goals and knock-outs: stepping from one to the next, and a list of them with the scores.

use std::ops::RangeInclusive;

use arcade_protocol::Feat;

use crate::description::{Action, Item};
use crate::playback::{Highlight, Reel, SECOND};
use crate::words::{Words, clock_time, say};

/// A jump lands this long before, to show how it came about.
const RUN_UP: usize = 3 * SECOND;

pub(super) struct Highlights(pub(super) Vec<Highlight>);

impl Highlights {
    pub(super) fn frames(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.0.iter().map(|highlight| highlight.frame)
    }

    /// The point that has just been seen, or the one whose run-up is showing. It lingers a second on its end.
    pub(super) fn point_at(&self, frame: usize, reel: &Reel) -> RangeInclusive<usize> {
        let latest = self.frames().rfind(|&at| at <= frame + RUN_UP && frame <= at + 10 * SECOND);
        let end = latest.map_or(frame.max(5 * SECOND), |at| at + SECOND).min(reel.last_frame());
        Reel::start_of_point(&self.0, end)..=end
    }

    /// The frame to play on from, to see one.
    pub(super) fn start(&self, index: usize) -> Option<usize> {
        self.starts().nth(index)
    }

    fn starts(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.frames().map(|frame| frame.saturating_sub(RUN_UP))
    }

    /// Going back twice within a second goes further back.
    pub(super) fn next(&self, frame: usize, by: i8) -> Option<usize> {
        match by {
            1.. => self.starts().find(|&start| start > frame),
            _ => self.starts().rfind(|&start| start + SECOND < frame).or(Some(0)),
        }
    }

    pub(super) fn items(&self, reel: &Reel, words: &Words) -> Vec<Item> {
        let name = |seat| reel.name(seat).map_or("", |name| name.as_str());
        let item = |(index, Highlight { frame, feat, scores }): (usize, &Highlight)| {
            let what = match *feat {
                Feat::Goal { by } => say!(words, "highlight-goal", name = name(by)),
                Feat::KnockOut { of, by: Some(by) } => {
                    say!(words, "party-got", by = name(by), name = name(of))
                }
                Feat::KnockOut { of, by: None } => say!(words, "highlight-fall", name = name(of)),
            };
            let scores = Vec::from_iter(scores.iter().map(i32::to_string)).join(if scores.len() == 2 {
                "-"
            } else {
                " "
            });
            Item {
                tag: format!("{:>5}", clock_time(*frame)),
                ..Item::new(Action::Moment(index), what).showing(scores)
            }
        };
        self.0.iter().enumerate().map(item).collect()
    }
}
