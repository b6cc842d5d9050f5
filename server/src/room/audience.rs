//! Keeping everyone who is connected to a room up to date, without ever letting one fall far behind.

use std::collections::VecDeque;
use std::net::IpAddr;

use arcade_protocol::codec::Format;
use arcade_protocol::datagram::Report;
use arcade_protocol::{HEARTBEAT_TICKS, MemberId, Phase, RoomCode, RoomView, ServerMessage, Tick};

use super::datagrams::Datagrams;
use super::live::Live;
use super::members::Arrival;
use super::party::Party;
use super::seating::Seating;
use crate::fairness::Payer;
use crate::identity::Recipient;
use crate::outbox::{Delivery, Encoded, Follower, Newest, Outbox, Topic};

/// Snapshots that may be on their way to one member. A frozen client has no more than these to wade
/// through when it wakes, however large the buffers in between.
const ACK_WINDOW: usize = 30;
/// Spectators past this many members are the crowd. They take turns, a sixth of them on each tick.
const FRONT_ROWS: usize = 64;

pub(super) struct Audience {
    /// In order of arrival.
    feeds: Vec<Feed>,
    news: News,
    /// Whether anyone has yet to be sent the view, and has no snapshot coming to bring it.
    is_anyone_behind: bool,
}

struct News {
    view: Newest,
    /// The view's cup and agenda, which JSON also has as messages of their own.
    parts: Box<[Newest; 2]>,
    stage: Stage,
    /// Who last changed the view, unless that was the course of the match.
    author: Option<IpAddr>,
}

/// The round, and whether it is under way. Snapshots make no sense to someone who has missed a change of it.
type Stage = (u32, bool);

/// What one member has been sent.
struct Feed {
    id: MemberId,
    recipient: Recipient,
    /// A JSON client cannot step the rules, and a big screen has no time to wait for news.
    takes_every_tick: bool,
    /// JSON clients are held to the window only once they have acknowledged something.
    acknowledges: bool,
    unacknowledged: VecDeque<Tick>,
    is_owed_snapshot: bool,
    view: Follower,
    parts: [Follower; 2],
    /// `None` until the first view.
    stage: Option<Stage>,
    bulk_edition: Option<Tick>,
    datagrams: Datagrams,
}

impl Audience {
    pub(super) fn new() -> Self {
        let news = News {
            view: Newest::new(Topic::View),
            parts: Box::new([Topic::Cup, Topic::Agenda].map(Newest::new)),
            stage: (0, false),
            author: None,
        };
        Self { feeds: Vec::new(), news, is_anyone_behind: false }
    }

    pub(super) fn connect(&mut self, id: MemberId, &Arrival { recipient, is_screen, .. }: &Arrival) {
        let feed = Feed {
            id,
            recipient,
            takes_every_tick: is_screen || recipient.format == Format::Json,
            acknowledges: recipient.format == Format::Binary,
            unacknowledged: VecDeque::new(),
            is_owed_snapshot: true,
            view: Follower::default(),
            parts: Default::default(),
            stage: None,
            bulk_edition: None,
            datagrams: Datagrams::default(),
        };
        match self.row_of(id) {
            Ok(row) => self.feeds[row] = feed,
            Err(row) => self.feeds.insert(row, feed),
        }
    }

    pub(super) fn keep_connected(&mut self, party: &Party) {
        self.feeds.retain(|feed| party.is_connected(feed.id));
    }

    /// Tells everyone that they are in the room with this code. Clients start afresh on hearing it.
    pub(super) fn enter_again(&mut self, code: RoomCode, out: &mut Outbox) {
        for feed in &mut self.feeds {
            out.send(feed.recipient, &ServerMessage::Entered { code, member: feed.id });
            (feed.stage, feed.parts) = Default::default();
        }
    }

    pub(super) fn acknowledge(&mut self, id: MemberId, seen: Tick) {
        if let Some(feed) = self.feed_of(id) {
            feed.acknowledges = true;
            feed.unacknowledged.retain(|&sent| sent > seen);
        }
    }

    pub(super) fn take_datagram(&mut self, id: MemberId, report: &Report, out: &mut Outbox) {
        if let Some(feed) = self.feed_of(id) {
            feed.datagrams.take_report(report, feed.recipient, out);
        }
    }

    /// During a match, the crowd and anyone who is behind get the view with their next snapshot instead.
    /// Between matches they wait for `catch_up`, so that filling the stands is not quadratic.
    pub(super) fn publish_view(&mut self, view: RoomView, party: &Party, out: &mut Outbox) {
        let (is_live, seating) = (view.phase.is_live(), &party.seating);
        self.keep_connected(party);
        for feed in self.feeds.iter_mut().filter(|_| view.round != self.news.stage.0) {
            feed.unacknowledged.clear();
            (feed.is_owed_snapshot, feed.bulk_edition, feed.datagrams) = (true, None, Datagrams::default());
        }
        let is_same_phase =
            matches!(self.news.view.message(), Some(ServerMessage::Room(old)) if old.phase == view.phase);
        // A rematch could replace it before they had caught up.
        let is_new_result = view.phase == Phase::Finished && !is_same_phase;
        (self.news.stage, self.news.author) = ((view.round, is_live), out.author().filter(|_| is_same_phase));
        self.news.parts[0].replace(ServerMessage::Cup(view.cup.clone()));
        self.news.parts[1].replace(ServerMessage::Agenda(view.agenda.clone()));
        self.news.view.replace(ServerMessage::Room(Box::new(view)));
        for (row, feed) in self.feeds.iter_mut().enumerate() {
            if feed.stage.is_none() || ((feed.is_open() || !is_live) && is_in_front(row, feed.id, seating)) {
                self.news.tell(feed, out);
            } else if is_new_result {
                out.at_cost_of(Payer::Connection(feed.recipient), |out| self.news.tell(feed, out));
            }
        }
        self.is_anyone_behind = !is_live && self.has_news_for_anyone();
    }

    pub(super) fn is_anyone_behind(&self) -> bool {
        self.is_anyone_behind
    }

    pub(super) fn catch_up(&mut self, out: &mut Outbox) {
        if !self.is_anyone_behind {
            return;
        }
        for feed in self.feeds.iter_mut() {
            if self.news.view.is_news_to(&feed.view) && out.fairness.can_afford(feed.recipient) {
                out.at_cost_of(Payer::Connection(feed.recipient), |out| self.news.tell(feed, out));
            }
        }
        self.is_anyone_behind = self.has_news_for_anyone();
    }

    /// Sends the tick just played to those who need it, players first.
    pub(super) fn publish_tick(
        &mut self,
        live: &mut Live,
        is_news: bool,
        seating: &Seating,
        out: &mut Outbox,
    ) {
        let (is_last, turn) = (live.outcome().is_some(), live.tick.0 % HEARTBEAT_TICKS);
        let (tick, now) = (live.tick, out.now());
        let (mut snapshot, mut sent) = (Encoded::default(), 0);
        let mut send = |feed: &mut Feed| {
            if is_last || (feed.is_open() && out.fairness.can_afford(feed.recipient)) {
                out.at_cost_of(Payer::Connection(feed.recipient), |out| {
                    self.news.tell(feed, out);
                    feed.send_snapshot(live, &mut snapshot, is_last, out);
                });
                sent += 1;
            }
        };
        let mut crowd = Vec::new();
        for (row, feed) in self.feeds.iter_mut().enumerate() {
            feed.is_owed_snapshot |= is_news || feed.takes_every_tick || is_last;
            feed.is_owed_snapshot |= feed.datagrams.wants_snapshot(tick, now);
            if !is_in_front(row, feed.id, seating) {
                crowd.extend((is_last || turn == feed.id.0 % HEARTBEAT_TICKS).then_some(feed));
            } else if feed.is_owed_snapshot {
                send(feed);
            }
        }
        crowd.into_iter().for_each(send);
        out.metrics.snapshots.inc_by(sent);
    }

    /// Or else where theirs would go.
    fn row_of(&self, id: MemberId) -> Result<usize, usize> {
        self.feeds.binary_search_by_key(&id, |feed| feed.id)
    }

    fn feed_of(&mut self, id: MemberId) -> Option<&mut Feed> {
        self.row_of(id).ok().map(|row| &mut self.feeds[row])
    }

    fn has_news_for_anyone(&self) -> bool {
        self.feeds.iter().any(|feed| self.news.view.is_news_to(&feed.view))
    }
}

impl News {
    fn tell(&mut self, feed: &mut Feed, out: &mut Outbox) {
        if feed.stage.replace(self.stage) == Some(self.stage) && !self.view.is_due_to(&feed.view, out.now()) {
            return;
        }
        let bytes = self.view.send(&mut feed.view, feed.recipient, out);
        // Whoever made the change pays for imposing it, also on those who get it later.
        out.impose(self.author.filter(|_| self.author != out.author()), feed.recipient, bytes);
        for (part, follower) in self.parts.iter_mut().zip(&mut feed.parts) {
            if feed.recipient.format == Format::Json {
                part.send_if_news(follower, feed.recipient, out);
            }
        }
    }
}

impl Feed {
    fn is_open(&self) -> bool {
        self.unacknowledged.len() < ACK_WINDOW
    }

    fn send_snapshot(&mut self, live: &mut Live, snapshot: &mut Encoded, is_last: bool, out: &mut Outbox) {
        if self.bulk_edition != live.bulk_edition() {
            self.bulk_edition = live.bulk_edition();
            live.send_bulk(self.recipient, out);
        }
        // No later snapshot will make up for the last one, so it must not be skipped.
        let delivery = if is_last { Delivery::Milestone } else { Delivery::State(Topic::Snapshot) };
        let message = out.encode(self.recipient.format, snapshot, || live.snapshot(self.recipient.format));
        // A snapshot must not overtake the bulk that it goes with.
        let may_be_lost = !is_last && self.bulk_edition.is_none();
        self.datagrams.send_snapshot(live.tick, message, delivery, may_be_lost, self.recipient, out);
        self.is_owed_snapshot = false;
        self.unacknowledged.extend(self.acknowledges.then_some(live.tick));
    }
}

fn is_in_front(row: usize, id: MemberId, seating: &Seating) -> bool {
    row < FRONT_ROWS || seating.is_seated(id)
}
