//! Keeping everyone who is connected to a room up to date, without ever letting one fall far behind.

use std::collections::{BTreeMap, VecDeque};
use std::net::IpAddr;

use arcade_protocol::codec::Format;
use arcade_protocol::datagram::Report;
use arcade_protocol::evening::{Agenda, CupView};
use arcade_protocol::{
    HEARTBEAT_TICKS, MemberId, Name, Options, Phase, RoomCode, RoomView, Rules, ServerMessage, Tick,
};

use super::datagrams::Datagrams;
use super::live::Live;
use super::seating::Seating;
use crate::abilities::Abilities;
use crate::budget::Spent;
use crate::ids::Recipient;
use crate::newest::{Follower, Newest};
use crate::outbox::{Delivery, Encoded, Outbox, Topic};

/// Snapshots that may be on their way to one member. A frozen client has no more than these to wade
/// through when it wakes, however large the buffers in between.
const ACK_WINDOW: usize = 30;
/// Spectators past this many members are the crowd. They take turns, a sixth of them on each tick.
const FRONT_ROWS: usize = 64;

pub(super) struct Audience {
    /// In order of arrival.
    feeds: BTreeMap<MemberId, Feed>,
    news: News,
    /// Whether anyone has yet to be sent the view, and has no snapshot coming to bring it.
    is_anyone_behind: bool,
}

struct News {
    view: Newest,
    cannot_show: Newest,
    cup: Newest,
    agenda: Newest,
    /// The server's games, while there is a cup. Whoever cannot show one of its rounds is told of one of these.
    stand_ins: &'static [Rules],
    /// Only then is a client that has not said what it can show told of it.
    has_had_cup: bool,
    stage: Stage,
    /// Who last changed the view, unless that was the course of the match.
    author: Option<IpAddr>,
}

/// The round, and whether it is under way. Snapshots make no sense to someone who has missed a change of it.
type Stage = (u32, bool);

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
    view: Follower,
    /// Of `cannot_show`, `cup` and `agenda`.
    extras: [Follower; 3],
    /// `None` until the first view.
    stage: Option<Stage>,
    bulk_edition: Option<Tick>,
    datagrams: Datagrams,
}

impl Audience {
    pub(super) fn new() -> Self {
        let news = News {
            view: Newest::new(Topic::View),
            cannot_show: Newest::new(Topic::CannotShow),
            cup: Newest::new(Topic::Cup),
            agenda: Newest::new(Topic::Agenda),
            stand_ins: &[],
            has_had_cup: false,
            stage: (0, false),
            author: None,
        };
        Self { feeds: BTreeMap::new(), news, is_anyone_behind: false }
    }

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
            view: Follower::default(),
            extras: Default::default(),
            stage: None,
            bulk_edition: None,
            datagrams: Datagrams::default(),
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

    /// Tells everyone that they are in the room with this code. Clients start afresh on hearing it.
    pub(super) fn enter_again(&mut self, code: RoomCode, out: &mut Outbox) {
        for (&member, feed) in &mut self.feeds {
            out.send(feed.recipient, &ServerMessage::Entered { code, member });
            (feed.stage, feed.extras) = Default::default();
        }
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

    pub(super) fn take_datagram(&mut self, id: MemberId, report: &Report, out: &mut Outbox) {
        if let Some(feed) = self.feeds.get_mut(&id) {
            feed.datagrams.take_report(report, feed.recipient, out);
        }
    }

    /// Goes out with the next view. A room in which everyone can show everything never hears of it.
    pub(super) fn set_cannot_show(&mut self, games: BTreeMap<String, Vec<Name>>) {
        if self.news.cannot_show.message().is_some() || !games.is_empty() {
            self.news.cannot_show.replace(ServerMessage::CannotShow { games });
        }
    }

    /// Goes out with the next view.
    pub(super) fn set_evening(&mut self, agenda: Agenda, cup: Option<CupView>, games: &'static [Rules]) {
        self.news.has_had_cup |= cup.is_some();
        self.news.stand_ins = if cup.is_some() { games } else { &[] };
        self.news.agenda.replace(ServerMessage::Agenda(agenda));
        self.news.cup.replace(ServerMessage::Cup(cup.map(Box::new)));
    }

    /// During a match, the crowd and anyone who is behind get the view with their next snapshot instead.
    /// Between matches they wait for `catch_up`, so that filling the stands is not quadratic.
    pub(super) fn publish_view(&mut self, view: RoomView, seating: &Seating, out: &mut Outbox) {
        let is_live = view.phase.is_live();
        let is_same_phase =
            matches!(self.news.view.message(), Some(ServerMessage::Room(old)) if old.phase == view.phase);
        // A rematch could replace it before they had caught up.
        let is_new_result = view.phase == Phase::Finished && !is_same_phase;
        (self.news.stage, self.news.author) = ((view.round, is_live), out.payer().filter(|_| is_same_phase));
        self.news.view.replace(ServerMessage::Room(Box::new(view)));
        for (row, (&id, feed)) in self.feeds.iter_mut().enumerate() {
            if feed.stage.is_none() || ((feed.is_open() || !is_live) && is_in_front(row, id, seating)) {
                self.news.tell(feed, out);
            } else if is_new_result {
                out.at_cost_of(feed.recipient, |out| self.news.tell(feed, out));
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
        for feed in self.feeds.values_mut() {
            if self.news.is_new_to(feed) && out.budgets.can_afford(feed.recipient) {
                out.at_cost_of(feed.recipient, |out| self.news.tell(feed, out));
            }
        }
        self.is_anyone_behind = self.has_news_for_anyone();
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
        let (tick, now) = (live.tick, out.now());
        let (mut snapshot, mut sent) = (Encoded::default(), 0);
        let mut send = |feed: &mut Feed| {
            if is_last || (feed.is_open() && out.budgets.can_afford(feed.recipient)) {
                out.at_cost_of(feed.recipient, |out| {
                    self.news.tell(feed, out);
                    if feed.can_show_match {
                        feed.send_snapshot(live, &mut snapshot, is_last, out);
                        sent += 1;
                    }
                });
            }
        };
        let mut crowd = Vec::new();
        for (row, (&id, feed)) in self.feeds.iter_mut().enumerate() {
            feed.is_owed_snapshot |= is_news || feed.wants_every_tick || is_last;
            feed.is_owed_snapshot |= feed.datagrams.wants_snapshot(tick, now);
            if !is_in_front(row, id, seating) {
                crowd.extend((is_last || turn == id.0 % HEARTBEAT_TICKS).then_some(feed));
            } else if feed.is_owed_snapshot {
                send(feed);
            }
        }
        crowd.into_iter().for_each(send);
        sent
    }

    fn has_news_for_anyone(&self) -> bool {
        self.feeds.values().any(|feed| self.news.is_new_to(feed))
    }
}

impl News {
    fn is_new_to(&self, feed: &Feed) -> bool {
        let extras = [&self.cannot_show, &self.cup, &self.agenda].into_iter().zip(&feed.extras);
        self.view.is_news_to(&feed.view)
            || extras
                .zip(self.extras_for(feed))
                .any(|((extra, follower), is_for)| is_for && extra.is_news_to(follower))
    }

    fn extras_for(&self, feed: &Feed) -> [bool; 3] {
        let has_declared = feed.abilities.has_declared();
        [has_declared, has_declared || self.has_had_cup, has_declared]
    }

    /// A client leaves a room whose game it does not know. To stay for the cup's next round, it is shown one in
    /// which it waits for a game that it does know.
    fn stand_in_for(&self, feed: &Feed) -> Option<ServerMessage> {
        let Some(ServerMessage::Room(view)) = self.view.message() else { return None };
        self.stand_ins.iter().find(|game| game.info.name == view.game && !feed.abilities.can_show(game))?;
        let info = &self.stand_ins.iter().find(|game| feed.abilities.can_show(game))?.info;
        Some(ServerMessage::Room(Box::new(RoomView {
            game: info.name.to_owned(),
            rules: info.rules,
            layout: info.layout,
            options: Options::default(),
            phase: Phase::Waiting,
            seats: Vec::new(),
            hold: None,
            result: None,
            ..RoomView::clone(view)
        })))
    }

    fn tell(&mut self, feed: &mut Feed, out: &mut Outbox) {
        if feed.stage.replace(self.stage) != Some(self.stage) || self.view.is_due_to(&feed.view, out.now()) {
            let bytes_to_others = match self.stand_in_for(feed) {
                Some(stand_in) => self.view.send_instead(&stand_in, &mut feed.view, feed.recipient, out),
                None => self.view.send(&mut feed.view, feed.recipient, out),
            };
            // Whoever made the change pays for imposing it, also on those who get it later.
            if let Some(author) = self.author.filter(|&author| Some(author) != out.payer()) {
                out.budgets.charge(author, Spent { bytes_to_others, ..Spent::default() });
            }
        }
        let are_for = self.extras_for(feed);
        let extras =
            [&mut self.cannot_show, &mut self.cup, &mut self.agenda].into_iter().zip(&mut feed.extras);
        for ((extra, follower), is_for) in extras.zip(are_for) {
            if is_for && extra.is_due_to(follower, out.now()) {
                extra.send(follower, feed.recipient, out);
            }
        }
    }
}

impl Feed {
    fn begin_match(&mut self, rules: &Rules) {
        self.can_show_match = self.abilities.can_show(rules);
        self.wants_every_tick = self.recipient.format == Format::Json || !self.abilities.can_step(rules);
        self.unacknowledged.clear();
        (self.is_owed_snapshot, self.bulk_edition, self.datagrams) = (true, None, Datagrams::default());
    }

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
