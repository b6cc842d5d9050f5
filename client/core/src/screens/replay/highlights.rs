//! A replay's goals and knock-outs: stepping from one to the next, and a list of them with the scores.

use std::ops::RangeInclusive;

use arcade_protocol::Feat;
use ratatui::layout::Rect;

use crate::events::Key;
use crate::input::Input;
use crate::playback::{Highlight, Reel, SECOND};
use crate::ui::paint::{Page, panel_inside};
use crate::ui::widgets::{Choice, Item, Menu, clock_time};
use crate::words::{Words, say};

/// A jump lands this long before, to show how it came about.
const RUN_UP: usize = 3 * SECOND;
const WIDTH: u16 = 68;

pub(super) struct Highlights {
    pub(super) is_listed: bool,
    found: Vec<Highlight>,
    /// Of places in `found`.
    items: Vec<Item<usize>>,
    menu: Menu<usize>,
}

impl Highlights {
    pub(super) fn new(found: Vec<Highlight>) -> Self {
        Self { is_listed: false, found, items: Vec::new(), menu: Menu::default() }
    }

    pub(super) fn frames(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.found.iter().map(|highlight| highlight.frame)
    }

    /// The point that has just been seen, or the one whose run-up is showing. It lingers a second on its end.
    pub(super) fn point_at(&self, frame: usize, reel: &Reel) -> RangeInclusive<usize> {
        let latest = self.frames().rfind(|&at| at <= frame + RUN_UP && frame <= at + 10 * SECOND);
        let end = latest.map_or(frame.max(5 * SECOND), |at| at + SECOND).min(reel.last_frame());
        Reel::start_of_point(&self.found, end)..=end
    }

    /// `None` if the input is not for it. Otherwise the frame to play on from, if any.
    pub(super) fn handle(&mut self, input: &Input, frame: usize) -> Option<Option<usize>> {
        let starts = || self.found.iter().map(|highlight| highlight.frame.saturating_sub(RUN_UP));
        match input {
            _ if self.found.is_empty() => None,
            Input::Key(key) if *key == Key::Char('l') || (*key == Key::Esc && self.is_listed) => {
                self.menu.focus(self.frames().filter(|&at| at < frame).count().min(self.found.len() - 1));
                self.is_listed ^= true;
                Some(None)
            }
            _ if self.is_listed => {
                let Choice::Picked(index) = self.menu.handle(input, &self.items)? else { return Some(None) };
                let start = starts().nth(index);
                self.is_listed = false;
                Some(start)
            }
            Input::Key(Key::Char('n')) => Some(starts().find(|&start| start > frame)),
            // A second press within a second goes further back.
            Input::Key(Key::Char('b')) => Some(starts().rfind(|&start| start + SECOND < frame).or(Some(0))),
            _ => None,
        }
    }

    pub(super) fn put_in_words(&mut self, reel: &Reel, words: &Words) {
        if !self.is_listed || !self.items.is_empty() {
            return;
        }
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
            Item::new(index, format!("{:>5}  {what}", clock_time(*frame)), String::new()).showing(scores)
        };
        self.items = self.found.iter().enumerate().map(item).collect();
    }

    pub(super) fn arrange(&mut self, area: Rect) {
        if self.is_listed {
            self.menu.arrange(self.items.clone(), panel_inside(area, WIDTH, self.rows(area)));
        }
    }

    pub(super) fn draw(&self, area: Rect, page: &mut Page<'_>) {
        if self.is_listed {
            page.panel(area, WIDTH, self.rows(area), &say!(page.look.words, "highlights-title"));
            self.menu.draw(page);
        }
    }

    fn rows(&self, area: Rect) -> u16 {
        self.found.len().min(area.height.saturating_sub(6).into()) as u16
    }
}
