//! The whole server as plain state: connections, people and rooms.

mod chat;
mod door;
mod lobby;
mod moderation;
mod schedule;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::net::IpAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use arcade_protocol::codec::{self, Format};
use arcade_protocol::{
    ClientMessage, Code, Dice, MemberId, Name, Notice, RoomCode, Rules, Seed, ServerMessage, games,
};
use rustc_hash::FxHashMap;

use self::door::Door;
pub(crate) use self::moderation::Ban;
pub use self::moderation::{Action, Visitor};
use self::schedule::Schedule;
use crate::abilities::Abilities;
use crate::allowance::{Allowance, Rate};
use crate::errand::{Answer, Errand};
use crate::link::{LinkId, Recipient};
use crate::metrics::Metrics;
use crate::outbox::{Outbox, Output};
use crate::player::{PlayerId, household};
use crate::room::Room;
use crate::{Config, Limits};

/// What a request costs, in inputs, if it may go to a whole room, and if it goes to the disk.
const ROOM_REQUEST: u32 = 5;
const DISK_REQUEST: u32 = 20;

/// Every method that takes `now` wants the time since any fixed moment, never going backwards.
pub struct Hub {
    games: &'static [Rules],
    limits: Limits,
    every_tick: bool,
    door: Door,
    links: FxHashMap<LinkId, Link>,
    links_opened: u64,
    /// Everyone who is connected, or has a place held in a room.
    people: HashMap<PlayerId, Person>,
    /// By lower-case name, which is unique on the server.
    names: HashMap<String, PlayerId>,
    rooms: FxHashMap<RoomCode, Room>,
    rooms_made: u64,
    /// The list that everyone in the lobby has, if they all have the same.
    listed: Option<Vec<arcade_protocol::RoomSummary>>,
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
}

impl Caller {
    pub fn remote(format: Format, address: IpAddr) -> Self {
        Self { format, address, in_process: false }
    }
}

struct Link {
    recipient: Recipient,
    address: IpAddr,
    in_process: bool,
    /// `None` until it has said hello.
    player: Option<PlayerId>,
    place: Place,
    abilities: Abilities,
    heard: Duration,
    probed: Duration,
    silent: bool,
    stamps_inputs: bool,
    messages: Allowance,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// It has not asked for anything yet, so it is sent nothing.
    Hallway,
    Lobby,
    Room(RoomCode, MemberId),
}

struct Person {
    name: Name,
    address: IpAddr,
    link: Option<LinkId>,
    room: Option<(RoomCode, MemberId)>,
    /// The game that they asked to find. Their party may have moved on to another since.
    sought: Option<&'static str>,
    chat: Allowance,
}

impl Hub {
    pub fn new(config: &Config, seed: Seed) -> Self {
        Self {
            games: config.games.unwrap_or(games::ALL),
            limits: config.limits,
            every_tick: config.every_tick,
            door: Door::new(config.password.as_deref()),
            links: FxHashMap::default(),
            links_opened: 0,
            people: HashMap::new(),
            names: HashMap::new(),
            rooms: FxHashMap::default(),
            rooms_made: 0,
            listed: None,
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
        let link = Link {
            recipient: Recipient { link: id, format: caller.format },
            address: household(caller.address),
            in_process: caller.in_process,
            player: None,
            place: Place::Hallway,
            abilities: Abilities::default(),
            heard: now,
            probed: now,
            silent: false,
            stamps_inputs: false,
            messages: Allowance::default(),
        };
        self.links.insert(id, link);
        id
    }

    pub fn receive(&mut self, now: Duration, id: LinkId, bytes: &[u8]) {
        let Some(format) = self.links.get(&id).map(|link| link.recipient.format) else { return };
        match codec::decode(format, bytes) {
            Ok(Some(message)) if self.hear(now, id, cost(&message, bytes.len())) => {
                self.dispatch(now, id, message)
            }
            Ok(Some(_)) => {}
            Ok(None) => self.receive_nothing(now, id),
            Err(error) => {
                let version =
                    codec::version_of_hello(format, bytes).and_then(|v| door::check_version(v).err());
                self.dismiss(now, id, version.unwrap_or_else(|| Code::Malformed.with("cause", error)));
            }
        }
    }

    /// The connection has gone. Its player's seat is held for a while.
    pub fn lose(&mut self, now: Duration, id: LinkId) {
        let Some(player) = self.links.remove(&id).and_then(|link| link.player) else { return };
        let Some(person) = self.people.get_mut(&player) else { return };
        tracing::debug!(name = ?person.name.as_str(), "disconnected");
        person.link = None;
        match person.room {
            Some((code, member)) => {
                self.in_room(now, code, |room, out| room.disconnect(now, member, out));
            }
            None => self.forget(player),
        }
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        self.out.outputs.pop_front()
    }

    /// A sign of life with no message in it.
    pub(crate) fn receive_nothing(&mut self, now: Duration, id: LinkId) {
        self.hear(now, id, 1);
    }

    /// Ends a connection, and tells it why.
    pub(crate) fn dismiss(&mut self, now: Duration, id: LinkId, why: Notice) {
        let Some(link) = self.links.get(&id) else { return };
        if why.code != Code::Shutdown {
            self.note_refusal(link.address, &why.code);
        }
        self.out.send(link.recipient, &ServerMessage::Goodbye(why));
        self.out.outputs.push_back(Output::Close(id));
        self.lose(now, id);
    }

    /// Only the code is logged. A notice's values may quote the peer, and so a password or a token.
    pub(crate) fn note_refusal(&self, address: IpAddr, why: &Code) {
        tracing::info!(%address, %why, "turned away");
        self.metrics.turned_away.get_or_create(&[("why", why.to_string())]).inc();
    }

    pub(crate) fn shut_down(&mut self, now: Duration) {
        self.rooms.clear();
        for id in self.links.keys().copied().collect::<Vec<_>>() {
            self.dismiss(now, id, Code::Shutdown.into());
        }
    }

    pub(crate) fn poll_errand(&mut self) -> Option<Errand> {
        self.out.errands.pop_front()
    }

    pub(crate) fn take_answer(&mut self, now: Duration, answer: Answer) {
        match answer {
            Answer::Saved { room, round, saving } => {
                self.in_room(now, room, |room, out| room.saved(round, saving, out));
            }
            Answer::Scores { link, scores } => {
                self.send(link, &scores.map_or_else(ServerMessage::Refused, ServerMessage::Scores));
            }
        }
    }

    pub(crate) fn metrics(&self) -> String {
        let public = self.rooms.values().filter(|room| !room.is_private());
        self.metrics.connections.set(self.links.len() as i64);
        self.metrics.rooms.set(public.clone().count() as i64);
        self.metrics.matches.set(public.filter(|room| room.is_live()).count() as i64);
        self.metrics.text()
    }

    /// Notes that a link spoke. Says whether it may go on.
    fn hear(&mut self, now: Duration, id: LinkId, cost: u32) -> bool {
        let Some(link) = self.links.get_mut(&id) else { return false };
        let limit = self.limits.messages_per_second;
        if !link.messages.spend(
            cost,
            Rate::new(limit.saturating_mul(2).max(100), limit, Duration::from_secs(1)),
            now,
        ) {
            self.dismiss(now, id, Code::TooFast.with("limit", limit));
            return false;
        }
        // Before hello, `heard` is when the link opened, so that chatter cannot stretch the handshake.
        if link.player.is_some() {
            link.heard = now;
        }
        if let (true, Place::Room(code, member)) = (std::mem::take(&mut link.silent), link.place) {
            self.in_room(now, code, |room, out| room.come_back(now, member, out));
        }
        true
    }

    fn dispatch(&mut self, now: Duration, id: LinkId, message: ClientMessage) {
        let Some(link) = self.links.get_mut(&id) else { return };
        link.stamps_inputs |= matches!(message, ClientMessage::Input { tick: Some(_), .. });
        let place = link.place;
        let Some(player) = link.player else { return self.greet(now, id, message) };
        let done = match message {
            ClientMessage::Shows { layouts } if place == Place::Hallway => {
                return link.abilities.declare(self.games, &layouts);
            }
            ClientMessage::Hello(_) | ClientMessage::Shows { .. } => Err(Code::NotNow.into()),
            ClientMessage::Find { people, .. }
            | ClientMessage::Create { people, .. }
            | ClientMessage::Join { people, .. }
                if people > 2 =>
            {
                Err(Code::BadOption.with("option", "people").with("value", people).with("allowed", "0-2"))
            }
            ClientMessage::Ping { nonce } => return self.send(id, &ServerMessage::Pong { nonce }),
            ClientMessage::Scores => return self.out.errands.push_back(Errand::Scores(id)),
            ClientMessage::Leave => return self.go_to_lobby(now, player),
            ClientMessage::Find { game, options, people } => self.find(now, player, &game, &options, people),
            ClientMessage::Create { game, options, people } => {
                self.create(now, player, &game, &options, people)
            }
            ClientMessage::Join { code, people } => self.join(now, player, code, people),
            ClientMessage::Rename { name } => self.rename(now, player, &name),
            ClientMessage::WatchOnly => self.watch_only(now, player),
            ClientMessage::WatchNext => self.watch_next(now, player),
            ClientMessage::Chat { text } => self.chat(now, player, place, &text),
            ClientMessage::React { reaction } => self.react(now, player, place, reaction),
            request => match place {
                Place::Room(code, member) => self
                    .in_room(now, code, |room, out| room.obey(now, member, request, out))
                    .unwrap_or(Ok(())),
                // Inputs are often still on their way when their sender leaves a room.
                _ if matches!(request, ClientMessage::Input { .. } | ClientMessage::Ack { .. }) => Ok(()),
                _ => Err(Code::NotNow.into()),
            },
        };
        if let Err(why) = done {
            self.send(id, &ServerMessage::Refused(why));
        }
    }

    fn send(&mut self, id: LinkId, message: &ServerMessage) {
        if let Some(link) = self.links.get(&id) {
            self.out.send(link.recipient, message);
        }
    }

    /// The only way into a room. Whatever `act` does, the room's people are told and the hub's books
    /// agree afterwards, and a panic ends this room alone.
    fn in_room<T>(
        &mut self,
        now: Duration,
        code: RoomCode,
        act: impl FnOnce(&mut Room, &mut Outbox) -> T,
    ) -> Option<T> {
        let room = self.rooms.get_mut(&code)?;
        let done = catch_unwind(AssertUnwindSafe(|| {
            let done = act(room, &mut self.out);
            room.settle(now, &mut self.out);
            done
        }));
        if done.is_err() {
            tracing::error!(room = room.log_name(), "a bug ended this room");
            self.metrics.panics.inc();
            room.evacuate(&mut self.out);
        }
        if room.is_empty() {
            tracing::info!(room = room.log_name(), "room closed");
            self.rooms.remove(&code);
        } else if room.is_live() && !std::mem::replace(&mut room.scheduled, true) {
            self.schedule.add(now, code);
        }
        while let Some(player) = self.out.departed.pop() {
            // Someone on their way to another room has been signed out already.
            if self.people.get(&player).is_some_and(|person| person.room.is_some()) {
                self.take_back(player);
            }
        }
        done.ok()
    }

    fn forget(&mut self, player: PlayerId) {
        if let Some(person) = self.people.remove(&player) {
            self.names.remove(&person.name.as_str().to_lowercase());
        }
    }

    fn link_of(&mut self, player: PlayerId) -> Option<&mut Link> {
        self.links.get_mut(&self.people.get(&player)?.link?)
    }
}

fn cost(message: &ClientMessage, bytes: usize) -> u32 {
    match message {
        ClientMessage::Input { .. } | ClientMessage::Ack { .. } | ClientMessage::Ping { .. } => 1,
        ClientMessage::Command { .. } => 1 + (bytes / 1024) as u32,
        ClientMessage::Scores => DISK_REQUEST,
        _ => ROOM_REQUEST,
    }
}
