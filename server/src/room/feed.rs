//! Keeping each member up to date without ever letting one fall far behind.

use std::collections::VecDeque;

use arcade_protocol::codec::Format;
use arcade_protocol::{MemberId, Rules, ServerMessage, Tick};
use bytes::Bytes;

use super::live::HEARTBEAT_TICKS;
use super::{Member, Occupant, Room};
use crate::outbox::{Encoded, Line, Outbox, Output};

/// Snapshots that may be on their way to one member. A frozen client has no more than these to wade
/// through when it wakes, however large the buffers in between.
const ACK_WINDOW: usize = 30;
/// Spectators past this many members are the crowd. They take turns, a sixth of them on each tick.
const FRONT_ROWS: usize = 64;

pub(super) struct Feed {
    pub(super) line: Line,
    steps: Vec<&'static str>,
    wants_every_tick: bool,
    /// JSON clients are held to the window only once they have acknowledged something.
    acknowledges: bool,
    unacknowledged: VecDeque<Tick>,
    is_owed_snapshot: bool,
    view_revision: Option<u32>,
    bulk_edition: Option<Tick>,
}

impl Feed {
    pub(super) fn new(line: Line, steps: Vec<&'static str>, rules: &Rules) -> Self {
        let mut feed = Self {
            line,
            steps,
            wants_every_tick: false,
            acknowledges: line.format == Format::Binary,
            unacknowledged: VecDeque::new(),
            is_owed_snapshot: false,
            view_revision: None,
            bulk_edition: None,
        };
        feed.restart(rules);
        feed
    }

    /// Gets ready for a new match.
    pub(super) fn restart(&mut self, rules: &Rules) {
        self.wants_every_tick = self.line.format == Format::Json || !self.steps.contains(&rules.info.name);
        self.unacknowledged.clear();
        (self.is_owed_snapshot, self.bulk_edition) = (true, None);
    }

    pub(super) fn acknowledge(&mut self, seen: Tick) {
        self.acknowledges = true;
        self.unacknowledged.retain(|&sent| sent > seen);
    }

    fn is_open(&self) -> bool {
        self.unacknowledged.len() < ACK_WINDOW
    }
}

impl Room {
    /// During a match, the crowd and anyone who is behind get the view with their next snapshot instead.
    /// Between matches the crowd waits for `catch_up_crowd`, so that filling the stands is not quadratic.
    pub(super) fn publish_view(&mut self, out: &mut Outbox) {
        let is_due = |(row, (&id, member)): (usize, (&MemberId, &Member))| {
            let feed = member.feed.as_ref()?;
            let keeps_up = feed.is_open() || !self.is_live();
            (feed.view_revision.is_none() || (keeps_up && is_in_front(row, id, &self.seats))).then_some(id)
        };
        for id in self.members.iter().enumerate().filter_map(is_due).collect::<Vec<_>>() {
            self.send_view(id, out);
        }
        self.is_crowd_behind = !self.is_live() && self.members.len() > FRONT_ROWS;
    }

    pub(super) fn catch_up_crowd(&mut self, out: &mut Outbox) {
        // With a change still to settle, the view that is at hand is out of date.
        if !self.changed && std::mem::take(&mut self.is_crowd_behind) {
            for id in self.members.keys().copied().collect::<Vec<_>>() {
                self.send_view(id, out);
            }
        }
    }

    /// Sends the tick just played to those who need it, players first. Returns how many did.
    pub(super) fn publish_tick(&mut self, is_news: bool, is_last: bool, out: &mut Outbox) -> u64 {
        let Some(tick) = self.live.as_ref().map(|live| live.tick) else { return 0 };
        let (mut front, mut crowd) = (Vec::new(), Vec::new());
        for (row, (&id, member)) in self.members.iter_mut().enumerate() {
            let Some(feed) = &mut member.feed else { continue };
            feed.is_owed_snapshot |= is_news || feed.wants_every_tick;
            if is_in_front(row, id, &self.seats) {
                front.extend((is_last || (feed.is_owed_snapshot && feed.is_open())).then_some(id));
            } else if is_last || (feed.is_open() && tick.0 % HEARTBEAT_TICKS == id.0 % HEARTBEAT_TICKS) {
                crowd.push(id);
            }
        }
        let mut snapshot = Encoded::default();
        for &id in front.iter().chain(&crowd) {
            self.send_view(id, out);
            self.send_snapshot(id, &mut snapshot, is_last, out);
        }
        (front.len() + crowd.len()) as u64
    }

    fn send_view(&mut self, id: MemberId, out: &mut Outbox) {
        let revision = Some(self.view_revision);
        let Some(feed) = self.members.get_mut(&id).and_then(|member| member.feed.as_mut()) else { return };
        if std::mem::replace(&mut feed.view_revision, revision) != revision {
            let line = feed.line;
            out.send_bytes(line, self.encoded_view(line.format));
        }
    }

    fn encoded_view(&mut self, format: Format) -> Bytes {
        let mut encoded = std::mem::take(&mut self.view);
        let bytes = encoded.get(format, || ServerMessage::Room(Box::new(self.build_view())));
        self.view = encoded;
        bytes
    }

    fn send_snapshot(&mut self, id: MemberId, snapshot: &mut Encoded, is_last: bool, out: &mut Outbox) {
        let feed = self.members.get_mut(&id).and_then(|member| member.feed.as_mut());
        let (Some(feed), Some(live)) = (feed, &mut self.live) else { return };
        let Line { link, format } = feed.line;
        if feed.bulk_edition != live.bulk_edition() {
            feed.bulk_edition = live.bulk_edition();
            out.send_bytes(feed.line, live.bulk(format));
        }
        let bytes = snapshot.get(format, || live.snapshot(format));
        // No later snapshot will make up for the last one, so it must not be skipped.
        out.outputs.push_back(if is_last {
            Output::Send(link, bytes)
        } else {
            Output::Snapshot(link, bytes)
        });
        feed.is_owed_snapshot = false;
        feed.unacknowledged.extend(feed.acknowledges.then_some(live.tick));
    }
}

fn is_in_front(row: usize, id: MemberId, seats: &[Occupant]) -> bool {
    row < FRONT_ROWS || seats.contains(&Occupant::Member(id))
}
