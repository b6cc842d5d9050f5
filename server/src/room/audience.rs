//! Keeping everyone who is connected to a room up to date, without ever letting one fall far behind.

use std::collections::{BTreeMap, VecDeque};

use arcade_protocol::codec::Format;
use arcade_protocol::{MemberId, Name, RoomView, Rules, ServerMessage, Tick};

use super::live::{HEARTBEAT_TICKS, Live};
use super::seating::Seating;
use crate::abilities::Abilities;
use crate::link::Recipient;
use crate::outbox::{Encoded, Outbox, Output};

/// Snapshots that may be on their way to one member. A frozen client has no more than these to wade
/// through when it wakes, however large the buffers in between.
const ACK_WINDOW: usize = 30;
/// Spectators past this many members are the crowd. They take turns, a sixth of them on each tick.
const FRONT_ROWS: usize = 64;

#[derive(Default)]
pub(super) struct Audience {
    /// In order of arrival.
    feeds: BTreeMap<MemberId, Feed>,
    view: Latest,
    cannot_show: Latest,
    /// Whether anyone in the crowd has yet to be sent the view.
    is_crowd_behind: bool,
}

/// A message of which only the newest matters.
#[derive(Default)]
struct Latest {
    /// 0 until there is one.
    revision: u32,
    message: Option<ServerMessage>,
    encoded: Encoded,
}

/// What one member has been sent.
struct Feed {
    recipient: Recipient,
    abilities: Abilities,
    can_show_match: bool,
    wants_every_tick: bool,
    /// JSON clients are held to the window only once they have acknowledged something.
    acknowledges: bool,
    unacknowledged: VecDeque<Tick>,
    is_owed_snapshot: bool,
    view_revision: u32,
    cannot_show_revision: u32,
    bulk_edition: Option<Tick>,
}

impl Audience {
    pub(super) fn connect(
        &mut self,
        id: MemberId,
        recipient: Recipient,
        abilities: Abilities,
        rules: &Rules,
    ) {
        let mut feed = Feed {
            recipient,
            abilities,
            can_show_match: false,
            wants_every_tick: false,
            acknowledges: recipient.format == Format::Binary,
            unacknowledged: VecDeque::new(),
            is_owed_snapshot: false,
            view_revision: 0,
            cannot_show_revision: 0,
            bulk_edition: None,
        };
        feed.begin_match(rules);
        self.feeds.insert(id, feed);
    }

    pub(super) fn disconnect(&mut self, id: MemberId) {
        self.feeds.remove(&id);
    }

    /// `None` for a member who is not connected.
    pub(super) fn recipient(&self, id: MemberId) -> Option<Recipient> {
        self.feeds.get(&id).map(|feed| feed.recipient)
    }

    pub(super) fn recipients(&self) -> impl Iterator<Item = Recipient> {
        self.feeds.values().map(|feed| feed.recipient)
    }

    pub(super) fn begin_match(&mut self, rules: &Rules) {
        self.feeds.values_mut().for_each(|feed| feed.begin_match(rules));
    }

    pub(super) fn acknowledge(&mut self, id: MemberId, seen: Tick) {
        if let Some(feed) = self.feeds.get_mut(&id) {
            feed.acknowledges = true;
            feed.unacknowledged.retain(|&sent| sent > seen);
        }
    }

    /// Goes out with the next view. A room in which everyone can show everything never hears of it.
    pub(super) fn set_cannot_show(&mut self, games: BTreeMap<String, Vec<Name>>) {
        let is_news = match &self.cannot_show.message {
            Some(ServerMessage::CannotShow { games: before }) => *before != games,
            _ => !games.is_empty(),
        };
        if is_news {
            self.cannot_show.replace(ServerMessage::CannotShow { games });
        }
    }

    /// During a match, the crowd and anyone who is behind get the view with their next snapshot instead.
    /// Between matches the crowd waits for `catch_up_crowd`, so that filling the stands is not quadratic.
    pub(super) fn publish_view(&mut self, view: RoomView, seating: &Seating, out: &mut Outbox) {
        let is_live = view.phase.is_live();
        self.view.replace(ServerMessage::Room(Box::new(view)));
        let is_due = |(row, (&id, feed)): (usize, (&MemberId, &Feed))| {
            let keeps_up = feed.is_open() || !is_live;
            (feed.view_revision == 0 || (keeps_up && is_in_front(row, id, seating))).then_some(id)
        };
        for id in self.feeds.iter().enumerate().filter_map(is_due).collect::<Vec<_>>() {
            self.send_view(id, out);
        }
        self.is_crowd_behind = !is_live && self.feeds.len() > FRONT_ROWS;
    }

    pub(super) fn is_crowd_behind(&self) -> bool {
        self.is_crowd_behind
    }

    pub(super) fn catch_up_crowd(&mut self, out: &mut Outbox) {
        if std::mem::take(&mut self.is_crowd_behind) {
            for id in self.feeds.keys().copied().collect::<Vec<_>>() {
                self.send_view(id, out);
            }
        }
    }

    /// Sends the tick just played to those who need it, players first. Returns how many did.
    pub(super) fn publish_tick(
        &mut self,
        live: &mut Live,
        is_news: bool,
        seating: &Seating,
        out: &mut Outbox,
    ) -> u64 {
        let (is_last, turn) = (live.outcome().is_some(), live.tick.0 % HEARTBEAT_TICKS);
        let (mut front, mut crowd) = (Vec::new(), Vec::new());
        for (row, (&id, feed)) in self.feeds.iter_mut().enumerate() {
            feed.is_owed_snapshot |= is_news || feed.wants_every_tick;
            if is_in_front(row, id, seating) {
                front.extend((is_last || (feed.is_owed_snapshot && feed.is_open())).then_some(id));
            } else if is_last || (feed.is_open() && turn == id.0 % HEARTBEAT_TICKS) {
                crowd.push(id);
            }
        }
        let (mut snapshot, mut sent) = (Encoded::default(), 0);
        for id in front.into_iter().chain(crowd) {
            if let Some(feed) = self.send_view(id, out).filter(|feed| feed.can_show_match) {
                feed.send_snapshot(live, &mut snapshot, is_last, out);
                sent += 1;
            }
        }
        sent
    }

    fn send_view(&mut self, id: MemberId, out: &mut Outbox) -> Option<&mut Feed> {
        let feed = self.feeds.get_mut(&id)?;
        self.view.send_if_newer(&mut feed.view_revision, feed.recipient, out);
        if feed.abilities.has_declared() {
            self.cannot_show.send_if_newer(&mut feed.cannot_show_revision, feed.recipient, out);
        }
        Some(feed)
    }
}

impl Latest {
    fn replace(&mut self, message: ServerMessage) {
        *self = Self { revision: self.revision + 1, message: Some(message), encoded: Encoded::default() };
    }

    fn send_if_newer(&mut self, sent_revision: &mut u32, to: Recipient, out: &mut Outbox) {
        if std::mem::replace(sent_revision, self.revision) != self.revision
            && let Some(message) = &self.message
        {
            out.send_bytes(to, self.encoded.get(to.format, || message));
        }
    }
}

impl Feed {
    fn begin_match(&mut self, rules: &Rules) {
        self.can_show_match = self.abilities.can_show(rules);
        self.wants_every_tick = self.recipient.format == Format::Json || !self.abilities.can_step(rules);
        self.unacknowledged.clear();
        (self.is_owed_snapshot, self.bulk_edition) = (true, None);
    }

    fn is_open(&self) -> bool {
        self.unacknowledged.len() < ACK_WINDOW
    }

    fn send_snapshot(&mut self, live: &mut Live, snapshot: &mut Encoded, is_last: bool, out: &mut Outbox) {
        let Recipient { link, format } = self.recipient;
        if self.bulk_edition != live.bulk_edition() {
            self.bulk_edition = live.bulk_edition();
            out.send_bytes(self.recipient, live.bulk(format));
        }
        let bytes = snapshot.get(format, || live.snapshot(format));
        // No later snapshot will make up for the last one, so it must not be skipped.
        out.outputs.push_back(if is_last {
            Output::Send(link, bytes)
        } else {
            Output::Snapshot(link, bytes)
        });
        self.is_owed_snapshot = false;
        self.unacknowledged.extend(self.acknowledges.then_some(live.tick));
    }
}

fn is_in_front(row: usize, id: MemberId, seating: &Seating) -> bool {
    row < FRONT_ROWS || seating.is_seated(id)
}
