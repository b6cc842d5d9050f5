//! The whole server as plain state: connections, people and rooms.

mod bans;
mod chat;
mod datagrams;
mod door;
mod intake;
mod keeping;
mod listing;
mod lobby;
mod moderation;
mod patience;
mod quotas;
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
    Code, Dice, MemberId, Name, Notice, RoomCode, Rules, Seed, ServerMessage, games, household,
};
use rustc_hash::FxHashMap;

pub(crate) use self::bans::{Ban, BanChange};
use self::door::Door;
use self::intake::Intake;
use self::keeping::Keeping;
use self::listing::{Listing, Reader};
pub use self::moderation::{Action, Visitor};
use self::patience::Patience;
use self::quotas::Quotas;
pub(crate) use self::report::Loss;
use self::schedule::Schedule;
use self::sightings::Sightings;
use crate::abilities::Abilities;
use crate::allowance::Allowance;
use crate::budget::{Chore, price};
use crate::errand::{Answer, Errand};
use crate::ids::{LinkId, Recipient, RoomId};
use crate::metrics::Metrics;
use crate::names::{Look, Names};
use crate::outbox::{Outbox, Outgoing, Output};
use crate::player::PlayerId;
use crate::room::Room;
use crate::sanction::Sanctions;
use crate::{Config, Limits};

/// Every method that takes `now` wants the time since any fixed moment, never going backwards.
pub struct Hub {
    games: &'static [Rules],
    limits: Limits,
    every_tick: bool,
    door: Door,
    quotas: Quotas,
    muted: Sanctions,
    links: FxHashMap<LinkId, Link>,
    links_opened: u64,
    /// Everyone who is connected, or has a place held in a room.
    people: HashMap<PlayerId, Person>,
    names: Names,
    sightings: Sightings,
    rooms: FxHashMap<RoomId, Room>,
    codes: FxHashMap<RoomCode, RoomId>,
    rooms_made: u64,
    listing: Listing,
    /// `None` for a server whose rooms end with it.
    keeping: Option<Keeping>,
    lobby_chat: Allowance,
    schedule: Schedule,
    dice: Dice,
    out: Outbox,
    metrics: Metrics,
}

/// Who is at the other end of a new connection.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Caller {
    pub format: Format,
    pub address: IpAddr,
    /// A client in the server's own process. It needs no password, and its link cannot fail silently.
    pub in_process: bool,
    /// The person whose server it is, who may take the lead of any room that they are in.
    #[doc(hidden)]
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
    /// `None` until it has said hello.
    player: Option<PlayerId>,
    place: Place,
    abilities: Abilities,
    intake: Intake,
    lobby: Reader,
    heard: Duration,
    probed: Duration,
    silent: bool,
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

struct Person {
    name: Name,
    /// Of the name, which is costly to work out.
    look: Look,
    address: IpAddr,
    link: Option<LinkId>,
    room: Option<(RoomId, MemberId)>,
    /// What their room's code was before it changed. They may have missed that, so it still takes them back.
    former_code: Option<RoomCode>,
    /// The game that they asked to find. Their party may have moved on to another since.
    sought: Option<&'static str>,
    chat: Allowance,
}

impl Person {
    fn new(name: Name, address: IpAddr) -> Self {
        let (look, chat) = (Look::of(name.as_str()), Allowance::default());
        Self { name, look, address, link: None, room: None, former_code: None, sought: None, chat }
    }
}

impl Hub {
    pub fn new(config: &Config, seed: Seed) -> Self {
        Self {
            games: config.games.unwrap_or(games::ALL),
            limits: config.limits,
            every_tick: config.every_tick,
            door: Door::new(config.password.as_deref()),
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
            keeping: None,
            lobby_chat: Allowance::default(),
            schedule: Schedule::default(),
            dice: Dice::new(seed),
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
            place: Place::Hallway,
            abilities: Abilities::default(),
            intake: Intake::new(now),
            lobby: Reader::default(),
            heard: now,
            probed: now,
            silent: false,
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
        self.keep_stale_rooms();
        let keeps_rooms = self.keeping.take().is_some();
        self.rooms.clear();
        for (id, place) in Vec::from_iter(self.links.iter().map(|(&id, link)| (id, link.place))) {
            let is_kept = keeps_rooms && matches!(place, Place::Room(..));
            self.dismiss(
                now,
                id,
                if is_kept { Code::Shutdown.with("room", "kept") } else { Code::Shutdown.into() },
            );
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
            Answer::Saved { room, round, saving } => {
                let Some(payer) = self.rooms.get(&room).map(|room| room.payer) else { return };
                self.at_cost_of(now, payer, |hub| {
                    hub.in_room(now, room, |room, out| room.saved(round, saving, out))
                });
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
            Answer::KeptRooms { failed } => {
                if let Some(keeping) = &mut self.keeping {
                    keeping.take_answer(now, failed);
                }
            }
            Answer::Nothing => {}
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
