//! The hub as its clients meet it: real bytes in and out, on a virtual clock.

mod chaos;
mod chat;
mod cup;
mod door;
mod endings;
mod evenings;
mod games;
mod group;
mod invitations;
mod invites;
mod lobby;
mod manual;
mod moderation;
mod netcode;
mod panics;
mod party;
mod pauses;
mod privacy;
mod quotas;
mod reconnection;
mod records;
mod restarts;
mod screens;
mod shares;
mod teams;
mod turns;

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::ClientMessage::{self, *};
use arcade_protocol::codec::{self, Format};
use arcade_protocol::evening::{Agenda, CupStage, CupView};
use arcade_protocol::games::pong::{self, Pong};
use arcade_protocol::games::{ALL, life};
use arcade_protocol::{
    Buttons, Code, Dice, Hello, MemberId, Notice, Options, Phase, RoomCode, RoomSummary, RoomView, Rules,
    Seat, ServerMessage, Snapshot, TICK, Tick, Token,
};
use bytes::Bytes;

use super::Moderation;
use crate::identity::RoomId;
use crate::outbox::Outgoing;
use crate::store::errand::{Errand, FinishedMatch};
use crate::store::tests::MemoryStore;
use crate::{Caller, Config, Hub, Limits, LinkId, Loss};

const HOME: [u8; 4] = [192, 0, 2, 1];
const ELSEWHERE: [u8; 4] = [192, 0, 2, 2];

/// A hub and its clients, joined by links that take no time.
struct Arcade {
    hub: Hub,
    now: Duration,
    clients: HashMap<LinkId, Client>,
}

/// Answers probes and acknowledges snapshots, and keeps what it is sent.
struct Client {
    format: Format,
    inbox: Vec<ServerMessage>,
    bytes: usize,
    /// While it is frozen: what it has yet to read.
    backlog: Option<Vec<Outgoing>>,
    is_closed: bool,
    /// What it has sent and the hub has yet to read, as a socket would hold it. `None` is the answer to a probe.
    unread: VecDeque<Option<Vec<u8>>>,
    is_held: bool,
}

/// The newest message in a client's inbox that matches a pattern.
macro_rules! newest {
    ($arcade:expr, $who:expr, $pattern:pat => $value:expr) => {
        $arcade.clients[&$who].inbox.iter().rev().find_map(|message| match message {
            $pattern => Some($value),
            _ => None,
        })
    };
}
use newest;

/// A guest of a public relay.
fn keyed(key: u8) -> IpAddr {
    arcade_protocol::keyed_caller(&[key; 32])
}

fn options(text: &str) -> Options {
    Options::from_pairs(text)
}

fn find(game: &str, set: &str) -> ClientMessage {
    Find { game: game.into(), options: options(set), people: 1, private: false }
}

fn create(game: &str, set: &str) -> ClientMessage {
    Create { game: game.into(), options: options(set), people: 1, private: false }
}

fn choose(game: &str, set: &str) -> ClientMessage {
    Choose { game: game.into(), options: options(set) }
}

fn vote(game: &str) -> ClientMessage {
    Vote { game: game.into(), twist: None }
}

fn say(text: &str) -> ClientMessage {
    Chat { text: text.into() }
}

fn order(seat: u8, command: &life::Command) -> ClientMessage {
    Command { seat: Seat(seat), command: codec::pack(Format::Binary, command) }
}

fn pick<T: Clone>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.roll(0..choices.len() as i32) as usize].clone()
}

fn press(seat: u8, buttons: Buttons) -> ClientMessage {
    Input { seat: Seat(seat), buttons, tick: None, seen: None }
}

impl Arcade {
    fn new() -> Self {
        Self::with(&Config::default())
    }

    fn limited(change: impl FnOnce(&mut Limits)) -> Self {
        let mut config = Config::default();
        change(&mut config.limits);
        Self::with(&config)
    }

    fn with(config: &Config) -> Self {
        Self::with_games(config, ALL, 1)
    }

    fn with_games(config: &Config, games: &'static [Rules], seed: u64) -> Self {
        Self { hub: Hub::new(config, games, seed.into()), now: Duration::ZERO, clients: HashMap::new() }
    }

    fn open(&mut self, format: Format, address: impl Into<IpAddr>) -> LinkId {
        self.open_as(Caller::remote(format, address.into()))
    }

    fn open_as(&mut self, caller: Caller) -> LinkId {
        let (format, link) = (caller.format, self.hub.open(self.now, caller));
        self.clients.insert(
            link,
            Client {
                format,
                inbox: Vec::new(),
                bytes: 0,
                backlog: None,
                is_closed: false,
                unread: VecDeque::new(),
                is_held: false,
            },
        );
        link
    }

    fn greet(&mut self, format: Format, address: impl Into<IpAddr>, hello: Hello) -> LinkId {
        let link = self.open(format, address);
        self.send(link, Hello(hello));
        link
    }

    fn connect(&mut self, name: &str) -> LinkId {
        self.greet(Format::Binary, HOME, Hello::new(name))
    }

    fn connect_from(&mut self, address: impl Into<IpAddr>, name: &str) -> LinkId {
        self.greet(Format::Binary, address, Hello::new(name))
    }

    /// A new connection with the token that `old` was given.
    fn relaunch(&mut self, old: LinkId) -> LinkId {
        self.greet(Format::Binary, HOME, Hello { token: Some(self.token(old)), ..Hello::new(self.name(old)) })
    }

    fn enter(&mut self, name: &str, request: ClientMessage) -> LinkId {
        let link = self.connect(name);
        self.ask(link, request).unwrap();
        link
    }

    fn join(&mut self, name: &str, host: LinkId, people: u8) -> LinkId {
        self.enter(name, Join { code: self.view(host).code, people })
    }

    /// A room that waits to be started, with the first of `names` as its leader.
    fn party<const N: usize>(&mut self, game: &str, set: &str, names: [&str; N]) -> [LinkId; N] {
        let leader = self.enter(names[0], create(game, set));
        std::array::from_fn(|i| if i == 0 { leader } else { self.join(names[i], leader, 1) })
    }

    /// A long match of pong between ana and bo, just after its countdown.
    fn duel(&mut self) -> [LinkId; 2] {
        let players = ["ana", "bo"].map(|name| self.enter(name, find("pong", "points=21")));
        self.until(players[0], Phase::Playing);
        players
    }

    /// The same in the maze, where a bot takes over from whoever leaves.
    fn unrated_duel(&mut self) -> [LinkId; 2] {
        let players = ["ana", "bo"].map(|name| self.enter(name, find("maze", "seats=2")));
        self.until(players[0], Phase::Playing);
        players
    }

    fn send(&mut self, who: LinkId, message: ClientMessage) {
        self.send_bytes(who, &codec::encode(self.clients[&who].format, &message));
    }

    fn send_bytes(&mut self, who: LinkId, bytes: &[u8]) {
        self.write(who, Some(bytes.to_vec()));
        self.deliver();
        while self.clients[&who].is_held && self.hub.connections.links.contains_key(&who) {
            self.pass(self.hub.deadline().unwrap().saturating_sub(self.now));
        }
    }

    /// Like `send`, but does not wait for the hub to read it.
    fn post(&mut self, who: LinkId, message: &ClientMessage) {
        self.write(who, Some(codec::encode(self.clients[&who].format, message)));
        self.deliver();
    }

    fn write(&mut self, who: LinkId, frame: Option<Vec<u8>>) {
        self.clients.get_mut(&who).unwrap().unread.push_back(frame);
        self.feed_hub(who);
    }

    fn feed_hub(&mut self, who: LinkId) {
        let client = self.clients.get_mut(&who).unwrap();
        while !client.is_held
            && let Some(frame) = client.unread.pop_front()
        {
            client.is_held = !match frame {
                Some(bytes) => self.hub.receive(self.now, who, &bytes),
                None => self.hub.receive_nothing(self.now, who),
            };
        }
    }

    /// Sends a request, and returns its refusal as text.
    fn ask(&mut self, who: LinkId, request: ClientMessage) -> Result<(), String> {
        let answers = self.hear(who, |arcade| arcade.send(who, request));
        answers.iter().try_for_each(|answer| match answer {
            ServerMessage::Refused(why) | ServerMessage::Goodbye(why) => Err(why.to_string()),
            _ => Ok(()),
        })
    }

    /// What `who` is sent while `act` runs.
    fn hear(&mut self, who: LinkId, act: impl FnOnce(&mut Self)) -> Vec<ServerMessage> {
        let before = self.clients[&who].inbox.len();
        act(self);
        self.clients[&who].inbox[before..].to_vec()
    }

    fn moderation(&mut self) -> Moderation<'_> {
        self.hub.moderation(self.now)
    }

    #[track_caller]
    fn assert_nothing_is_left(&self) {
        let (people, rooms) = (&self.hub.inside.people, &self.hub.inside.rooms);
        assert_eq!(
            (rooms.iter().len(), people.len(), people.names.len(), self.hub.deadline()),
            (0, 0, 0, None)
        );
    }

    fn hang_up(&mut self, who: LinkId) {
        self.hub.lose(self.now, who, Loss::Closed);
        self.deliver();
    }

    fn freeze(&mut self, who: LinkId) {
        self.clients.get_mut(&who).unwrap().backlog = Some(Vec::new());
    }

    fn thaw(&mut self, who: LinkId) {
        let backlog = self.clients.get_mut(&who).unwrap().backlog.take();
        backlog.into_iter().flatten().for_each(|output| self.read(output));
        self.deliver();
    }

    fn wait(&mut self, seconds: f64) {
        self.pass(Duration::from_secs_f64(seconds));
    }

    fn pass(&mut self, time: Duration) {
        let end = self.now + time;
        while let Some(deadline) = self.hub.deadline().filter(|deadline| *deadline <= end) {
            self.now = self.now.max(deadline);
            self.hub.advance(self.now);
            self.deliver();
        }
        self.now = end;
    }

    /// Returns how many ticks it took for `who` to see their room in `phase`.
    fn until(&mut self, who: LinkId, phase: Phase) -> u32 {
        let arrives = |_: &u32| self.view(who).phase == phase || (self.pass(TICK), false).1;
        (0..20 * 60 * 60).find(arrives).unwrap_or_else(|| panic!("the room is never {phase}"))
    }

    /// Plays the rest of a pong match, with `winner` going for the ball and `loser` dodging it.
    fn win(&mut self, winner: LinkId, loser: LinkId) {
        let seat = |who| self.view(who).seats_of(self.member(who))[0];
        let players = [(winner, seat(winner), true), (loser, seat(loser), false)];
        self.until(winner, Phase::Playing);
        while self.view(winner).phase.is_live() {
            let Pong { ball, paddles, .. } = self.pong(winner);
            for (who, seat, tries) in players {
                let dy =
                    if tries { (ball.y - paddles[seat.index()].y) / 400 } else { pong::HEIGHT / 2 - ball.y };
                self.send(who, press(seat.0, Buttons::towards(0, dy)));
            }
            self.pass(TICK * 2);
        }
        assert!(self.view(winner).result.as_ref().unwrap().players[players[0].1.index()].won);
    }

    fn view(&self, who: LinkId) -> &RoomView {
        newest!(self, who, ServerMessage::Room(view) => view).expect("has seen a room")
    }

    fn cup(&self, who: LinkId) -> &CupView {
        self.view(who).cup.as_ref().expect("is in a cup")
    }

    fn agenda(&self, who: LinkId) -> &Agenda {
        &self.view(who).agenda
    }

    fn begin_cup<const N: usize>(&mut self, rounds: u32, names: [&str; N]) -> [LinkId; N] {
        let people = names.map(|name| self.connect(name));
        self.ask(people[0], create("pong", "")).unwrap();
        let code = self.view(people[0]).code;
        people[1..].iter().for_each(|&who| self.ask(who, Join { code, people: 1 }).unwrap());
        self.ask(people[0], Cup { rounds }).unwrap();
        people
    }

    fn until_stage(&mut self, who: LinkId, stage: CupStage) {
        let arrives = |_: &u32| self.cup(who).stage == stage || (self.wait(0.25), false).1;
        (0..4 * 30 * 60).find(arrives).unwrap_or_else(|| panic!("the cup never comes to {stage:?}"));
    }

    /// Each name with its points, best first.
    fn cup_points(&self, who: LinkId) -> Vec<(String, u32)> {
        self.cup(who).table.iter().map(|row| (row.name.to_string(), row.points)).collect()
    }

    fn leader(&self, who: LinkId) -> &str {
        let view = self.view(who);
        view.member(view.leader.unwrap()).unwrap().name.as_str()
    }

    fn room_id(&self, who: LinkId) -> RoomId {
        self.hub.inside.rooms.codes.rooms[&self.view(who).code]
    }

    fn snapshot(&self, who: LinkId) -> &Snapshot {
        newest!(self, who, ServerMessage::Snapshot(snapshot) => snapshot).expect("has seen a match")
    }

    fn pong(&self, who: LinkId) -> Pong {
        self.snapshot(who).state.open().unwrap()
    }

    fn list(&self, who: LinkId) -> &[RoomSummary] {
        newest!(self, who, ServerMessage::Rooms(list) => list).expect("has seen the lobby")
    }

    fn member(&self, who: LinkId) -> MemberId {
        newest!(self, who, ServerMessage::Entered { member, .. } => *member).unwrap()
    }

    fn token(&self, who: LinkId) -> Token {
        newest!(self, who, ServerMessage::Welcome { token, .. } => *token).unwrap()
    }

    fn name(&self, who: LinkId) -> &str {
        newest!(self, who, ServerMessage::Welcome { name, .. } => name.as_str()).unwrap()
    }

    /// The room that `who` believes they are in.
    fn room(&self, who: LinkId) -> Option<RoomCode> {
        self.clients[&who].inbox.iter().fold(None, |room, message| match message {
            ServerMessage::Entered { code, .. } => Some(*code),
            ServerMessage::Rooms(_) => None,
            _ => room,
        })
    }

    fn notice(&self, who: LinkId) -> Option<String> {
        newest!(self, who, ServerMessage::Notice(notice) => notice.to_string())
    }

    /// Why the connection was ended, if it was.
    fn goodbye(&self, who: LinkId) -> Option<String> {
        let why = newest!(self, who, ServerMessage::Goodbye(why) => why.to_string());
        assert_eq!(why.is_some(), self.clients[&who].is_closed);
        why
    }

    /// The names in the seats, with `-` for an empty one.
    fn seats(&self, who: LinkId) -> Vec<&str> {
        self.view(who).seats.iter().map(|seat| seat.name.as_ref().map_or("-", |name| name.as_str())).collect()
    }

    fn queue(&self, who: LinkId) -> Vec<&str> {
        let view = self.view(who);
        view.queue.iter().map(|&id| view.member(id).unwrap().name.as_str()).collect()
    }

    /// The next result that is to be saved.
    fn saved_match(&mut self) -> Option<FinishedMatch> {
        std::iter::from_fn(|| self.hub.poll_errand()).find_map(|errand| match errand {
            Errand::Keep(mut changes) => changes.results.pop(),
            _ => None,
        })
    }

    /// A server that starts on what `store` holds.
    fn upon(store: &mut MemoryStore, config: &Config, games: &'static [Rules], seed: u64) -> Self {
        let mut arcade = Self::with_games(config, games, seed);
        arcade.hub.take_up(arcade.now, store.recall(config.needs_invite()));
        arcade
    }

    /// Runs the errands that are waiting.
    fn write_to(&mut self, store: &mut MemoryStore) {
        while let Some(errand) = self.hub.poll_errand() {
            self.hub.take_answer(self.now, store.run(errand));
        }
        self.deliver();
    }

    /// Leaves nothing unwritten.
    fn flush_to(&mut self, store: &mut MemoryStore) {
        for _ in 0..3 {
            self.wait(0.1);
            self.write_to(store);
        }
    }

    fn deliver(&mut self) {
        while let Some(outgoing) = self.hub.poll_outgoing() {
            self.read(outgoing);
        }
    }

    fn read(&mut self, outgoing: Outgoing) {
        use Outgoing::{Close, Datagram, LetIn, Listen, Message, Probe};
        let (Message(link, ..) | Datagram(link, _) | Probe(link) | Close(link) | Listen(link) | LetIn(link)) =
            outgoing;
        let client = self.clients.get_mut(&link).unwrap();
        assert!(!client.is_closed, "nothing follows a close");
        match (&mut client.backlog, outgoing) {
            (_, LetIn(_)) => {}
            (_, Datagram(..)) => panic!("these clients have sent no datagram"),
            (_, Listen(_)) => {
                client.is_held = false;
                self.feed_hub(link);
            }
            (Some(backlog), outgoing) => backlog.push(outgoing),
            (None, Close(_)) => client.is_closed = true,
            (None, Probe(_)) => self.write(link, None),
            (None, Message(_, _, bytes)) => {
                if let Some(ack) = client.take(&bytes) {
                    let ack = codec::encode(client.format, &ack);
                    self.write(link, Some(ack));
                }
            }
        }
    }
}

impl Client {
    fn take(&mut self, bytes: &Bytes) -> Option<ClientMessage> {
        self.bytes += bytes.len();
        match self.inbox.push_mut(codec::decode(self.format, bytes).unwrap().unwrap()) {
            ServerMessage::Snapshot(snapshot) if self.format == Format::Binary => {
                Some(Ack { seen: snapshot.tick })
            }
            _ => None,
        }
    }
}

fn snapshots(messages: &[ServerMessage]) -> Vec<&Snapshot> {
    messages
        .iter()
        .filter_map(|m| if let ServerMessage::Snapshot(snapshot) = m { Some(snapshot) } else { None })
        .collect()
}

fn refused(why: &str) -> Result<(), String> {
    Err(why.to_owned())
}
