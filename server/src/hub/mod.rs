//! The whole server as plain state: connections, people and rooms.

mod bans;
mod chat;
mod datagrams;
mod door;
mod house;
mod intake;
mod keeping;
mod listing;
mod lobby;
mod moderation;
mod outside;
mod patience;
mod people;
mod quotas;
mod records;
mod report;
mod rooms;
mod schedule;
mod sightings;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::codec::Format;
use arcade_protocol::{
    Code, Dice, MemberId, Notice, RoomCode, Rules, Saving, Seed, ServerMessage, games, household,
};
use rustc_hash::FxHashMap;

pub(crate) use self::bans::{Ban, BanChange};
use self::door::Door;
use self::house::House;
use self::intake::Intake;
use self::keeping::Keeping;
use self::listing::{Listing, Reader};
pub use self::moderation::{Action, Visitor};
use self::outside::Outsider;
use self::patience::{Patience, Silence};
use self::people::Person;
use self::quotas::Quotas;
pub(crate) use self::report::Loss;
use self::schedule::Schedule;
use self::sightings::Sightings;
use crate::abilities::Abilities;
use crate::allowance::Allowance;
use crate::budget::{Chore, price};
use crate::errand::{Alias, Answer, Errand};
use crate::ids::{LinkId, Recipient, RoomId};
use crate::metrics::Metrics;
use crate::names::Names;
use crate::outbox::{Outbox, Outgoing, Output};
use crate::player::PlayerId;
use crate::room::Room;
use crate::sanction::Sanctions;
use crate::{Admission, Config, Limits};

/// Every method that takes `now` wants the time since any fixed moment, never going backwards.
pub struct Hub {
    games: &'static [Rules],
    limits: Limits,
    every_tick: bool,
    door: Door,
    /// `None` for a server that has no host.
    house: Option<House>,
    /// Oldest first.
    knocking: Vec<LinkId>,
    quotas: Quotas,
    muted: Sanctions,
    links: FxHashMap<LinkId, Link>,
    links_opened: u64,
    /// Everyone who is connected, or has a place held in a room.
    people: HashMap<PlayerId, Person>,
    names: Names,
    aliases: HashMap<PlayerId, Alias>,
    sightings: Sightings,
    rooms: FxHashMap<RoomId, Room>,
    codes: FxHashMap<RoomCode, RoomId>,
    rooms_made: u64,
    listing: Listing,
    keeping: Keeping,
    lobby_chat: Allowance,
    schedule: Schedule,
    dice: Dice,
    out: Outbox,
    metrics: Metrics,
}

/// Who is at the other end of a new connection.
#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub format: Format,
    pub address: IpAddr,
    /// A client in the server's own process. It needs no password, and its link cannot fail silently.
    pub in_process: bool,
    /// The person whose server it is, who may take the lead of any room that they are in.
    pub is_host: bool,
}

impl Caller {
    pub fn remote(format: Format, address: IpAddr) -> Self {
        Self { format, address, in_process: false, is_host: false }
    }
}

struct Link {
    recipient: Recipient,
    in_process: bool,
    is_host: bool,
    /// Where a guest who is known only by a key has turned out to be, once their path was direct.
    located: Option<IpAddr>,
    /// `None` until it is through the door.
    player: Option<PlayerId>,
    /// From its hello until then.
    outsider: Option<Box<Outsider>>,
    follows_records: bool,
    place: Place,
    abilities: Abilities,
    intake: Intake,
    lobby: Reader,
    heard: Duration,
    probed: Duration,
    silence: Silence,
    /// For an SSH guest: since when their terminal has not answered.
    stalled_at: Option<Duration>,
    patience: Patience,
    /// The number of the last input that was taken from a report.
    last_input: u32,
    /// Whether its next request for a room is for a private one.
    wants_privacy: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// It has not asked for anything yet, so it is sent nothing.
    Hallway,
    Lobby,
    Room(RoomId, MemberId),
}

impl Link {
    fn has_said_hello(&self) -> bool {
        self.player.is_some() || self.outsider.is_some()
    }

    /// Besides the host's own client, only the SSH door runs in the server's process.
    fn is_by_ssh(&self) -> bool {
        self.in_process && !self.is_host
    }
}

impl Hub {
    pub fn new(config: &Config, seed: Seed) -> Self {
        let (mut dice, has_host) = (Dice::new(seed), config.admission != Admission::Public);
        Self {
            games: config.games.unwrap_or(games::ALL),
            limits: config.limits,
            every_tick: config.every_tick,
            door: Door::new(config.password.as_deref()),
            house: has_host
                .then(|| House::new(RoomCode::roll(&mut dice), config.admission == Admission::ByInvite)),
            knocking: Vec::new(),
            aliases: HashMap::new(),
            quotas: Quotas::new(config.limits),
            muted: Sanctions::default(),
            links: FxHashMap::default(),
            links_opened: 0,
            people: HashMap::new(),
            names: Names::default(),
            sightings: Sightings::default(),
            rooms: FxHashMap::default(),
            codes: FxHashMap::default(),
            rooms_made: 0,
            listing: Listing::new(),
            keeping: Keeping::default(),
            lobby_chat: Allowance::default(),
            schedule: Schedule::default(),
            dice,
            out: Outbox::default(),
            metrics: Metrics::new(),
        }
    }

    pub fn open(&mut self, now: Duration, caller: Caller) -> LinkId {
        self.links_opened += 1;
        let id = LinkId(self.links_opened);
        let recipient = Recipient { link: id, format: caller.format, address: household(caller.address) };
        let link = Link {
            recipient,
            in_process: caller.in_process,
            is_host: caller.is_host,
            located: None,
            player: None,
            outsider: None,
            follows_records: false,
            place: Place::Hallway,
            abilities: Abilities::default(),
            intake: Intake::new(now),
            lobby: Reader::default(),
            heard: now,
            probed: now,
            silence: Silence::None,
            stalled_at: None,
            patience: Patience::default(),
            last_input: 0,
            wants_privacy: false,
        };
        self.links.insert(id, link);
        self.at_cost_of(now, recipient.address, |hub| {
            hub.out.budgets.connect(recipient);
            hub.out.add_work(price::CONNECTION);
        });
        id
    }

    /// The connection has gone. Its player's seat is held for a while.
    pub fn lose(&mut self, now: Duration, id: LinkId) {
        self.lose_by(now, id, Loss::Closed);
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        std::iter::from_fn(|| self.poll_outgoing()).find_map(Outgoing::into_output)
    }

    pub(crate) fn poll_outgoing(&mut self) -> Option<Outgoing> {
        self.out.outgoing.pop_front()
    }

    pub(crate) fn lose_by(&mut self, now: Duration, id: LinkId, loss: Loss) {
        self.take_held_message(now, id);
        self.note_loss(now, id, loss);
        self.close_link(now, id);
    }

    /// Ends a connection, and tells it why.
    pub(crate) fn dismiss(&mut self, now: Duration, id: LinkId, why: Notice) {
        let Some(&Link { recipient, player, .. }) = self.links.get(&id) else { return };
        if why.code != Code::Shutdown {
            self.note_refusal(now, recipient.address, player, &why.code);
        }
        self.out.send(recipient, &ServerMessage::Goodbye(why));
        self.out.outgoing.push_back(Outgoing::Close(id));
        self.close_link(now, id);
    }

    /// Those whose room will still be there after a restart are told so.
    pub(crate) fn shut_down(&mut self, now: Duration) {
        self.rooms.keys().for_each(|&room| self.keeping.note_change(room));
        self.keep(None);
        let keeps_rooms = self.keeping.keeps_rooms();
        self.keeping.stop();
        self.rooms.clear();
        let why =
            if self.house.is_some() { Code::Shutdown.with("by", "host") } else { Code::Shutdown.into() };
        for (id, place) in Vec::from_iter(self.links.iter().map(|(&id, link)| (id, link.place))) {
            let is_kept = keeps_rooms && matches!(place, Place::Room(..));
            self.dismiss(now, id, if is_kept { why.clone().with("room", "kept") } else { why.clone() });
        }
    }

    /// For work that the shell is about to do for `address`. `Outgoing::Turn` says when.
    pub(crate) fn ask_for_turn(&mut self, now: Duration, address: IpAddr, ticket: u64, work: Duration) {
        self.out.budgets.set_time(now);
        self.put_off(household(address), Chore::Outside { ticket, work });
    }

    pub(crate) fn poll_errand(&mut self) -> Option<Errand> {
        self.out.errands.pop_front()
    }

    pub(crate) fn take_answer(&mut self, now: Duration, answer: Answer) {
        match answer {
            Answer::Kept(all) => {
                self.keeping.take_answer(now, false);
                all.into_iter().for_each(|saved| self.hear_of_saved(now, saved));
            }
            Answer::NotKept(why, matches) => {
                self.keeping.take_answer(now, true);
                matches.into_iter().for_each(|round| self.tell_room(now, round, Saving::Failed(why.clone())));
            }
            Answer::Scores { link, scores } => {
                self.answer(now, link, &scores.map_or_else(ServerMessage::Refused, ServerMessage::Scores));
            }
            Answer::Record { link, round, best } => {
                self.answer(now, link, &ServerMessage::Record { round, best })
            }
            Answer::History { link, history } => {
                self.answer(now, link, &history.map_or_else(ServerMessage::Refused, ServerMessage::History));
            }
            // A client asks for these by itself, so a failure is nothing to show its user.
            Answer::Played { link, played } => {
                self.answer(now, link, &ServerMessage::Played(played.unwrap_or_default()))
            }
        }
    }

    fn answer(&mut self, now: Duration, link: LinkId, answer: &ServerMessage) {
        if let Some(&Link { recipient, .. }) = self.links.get(&link) {
            self.at_cost_of(now, recipient.address, |hub| hub.out.send(recipient, answer));
        }
    }

    /// Charges all that `act` does to the share of `payer`.
    fn at_cost_of<T>(&mut self, now: Duration, payer: IpAddr, act: impl FnOnce(&mut Self) -> T) -> T {
        self.out.budgets.set_time(now);
        let interrupted = self.out.open_bill(payer);
        let done = act(self);
        let spent = self.out.close_bill(interrupted);
        self.out.budgets.charge(payer, spent);
        done
    }

    fn put_off(&mut self, address: IpAddr, chore: Chore) {
        if self.out.budgets.put_off(address, chore) {
            self.metrics.put_off.inc();
        }
    }

    fn close_link(&mut self, now: Duration, id: LinkId) {
        let Some(link) = self.links.remove(&id) else { return };
        self.at_cost_of(now, link.recipient.address, |hub| {
            hub.out.budgets.disconnect(id);
            hub.withdraw_knock(id);
            link.player.into_iter().for_each(|player| hub.hold_place(now, player));
        });
    }

    /// An address has only so many places held, or it could keep every room open by coming and going.
    fn hold_place(&mut self, now: Duration, player: PlayerId) {
        let Some(person) = self.people.get_mut(&player) else { return };
        person.link = None;
        let Some((room, member)) = person.room else { return self.forget(player) };
        let oldest = self.quotas.hold_place(person.address, player);
        self.in_room(now, room, |room, out| room.disconnect(now, member, out));
        oldest.into_iter().for_each(|oldest| self.go_to_lobby(now, oldest));
    }

    fn send(&mut self, id: LinkId, message: &ServerMessage) {
        if let Some(link) = self.links.get(&id) {
            self.out.send(link.recipient, message);
        }
    }

    fn forget(&mut self, player: PlayerId) {
        if let Some(Person { name, address, chat, .. }) = self.people.remove(&player) {
            self.names.release(&name);
            self.quotas.release_place(address, player);
            self.quotas.leave_chat(address, chat, self.out.now());
            self.sightings.add(self.out.now(), player, name, address);
        }
    }

    fn link_of(&mut self, player: PlayerId) -> Option<&mut Link> {
        self.links.get_mut(&self.people.get(&player)?.link?)
    }
}
