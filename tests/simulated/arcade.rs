//! A server and its clients, stepped from one deadline to the next.

use std::collections::VecDeque;
use std::net::Ipv4Addr;
use std::time::Duration;

use arcade_client::{
    Acquaintance, Address, App, Effect, Event, Goal, Key, Launch, Peripherals, Place, Setting, Stroke,
    default_launch,
};
use arcade_protocol::codec::{self, Format};
use arcade_protocol::{
    Buttons, ClientMessage, Dice, Hello, Phase, RoomView, ServerMessage, Snapshot, TICK, Token, games,
    unwrap_snapshot,
};
use arcade_server::{Admission, Caller, Config, Delivery, Hub, LinkId, Loss, Outgoing, Store, Topic};
use bytes::Bytes;
use ratatui::layout::Size;
use tempfile::TempDir;

use crate::wire::{Route, Wire};

pub(crate) const SECOND: Duration = Duration::from_secs(1);
/// TCP, TLS and the WebSocket upgrade.
const HANDSHAKE_ROUND_TRIPS: u32 = 3;
const KEYS: [(Buttons, Key); 5] = [
    (Buttons::UP, Key::Up),
    (Buttons::DOWN, Key::Down),
    (Buttons::LEFT, Key::Left),
    (Buttons::RIGHT, Key::Right),
    (Buttons::FIRE, Key::Char(' ')),
];

pub(crate) struct Arcade {
    pub(crate) now: Duration,
    pub(crate) clients: Vec<Client>,
    /// Where the server saves its results.
    pub(crate) home: TempDir,
    /// Every tick that the server has played since `call_witness`.
    pub(crate) witnessed: Vec<Snapshot>,
    pub(crate) identity: &'static str,
    config: Config,
    witness: Option<LinkId>,
    hub: Hub,
    connections: Vec<Connection>,
    dice: Dice,
}

pub(crate) struct Client {
    pub(crate) route: Route,
    /// Until then nothing gets through, either way.
    pub(crate) cut_until: Duration,
    /// Until then datagrams are lost, either way.
    pub(crate) udp_blocked_until: Duration,
    pub(crate) datagrams_received: u32,
    /// Until then the process does not run.
    pub(crate) frozen_until: Duration,
    /// Until then the server's socket is full, so each snapshot takes the place of the one before.
    pub(crate) backed_up_until: Duration,
    pub(crate) snapshots_skipped: u32,
    /// Changes what the server says to this client.
    pub(crate) tamper: Option<fn(&mut ServerMessage)>,
    pub(crate) token: Option<Token>,
    /// For when it hosts.
    pub(crate) invites: Vec<Address>,
    /// Every effect but those on the link.
    pub(crate) effects: Vec<Effect>,
    /// The newest that the server has sent, whether or not they have arrived.
    pub(crate) snapshot: Option<Snapshot>,
    pub(crate) room: Option<RoomView>,
    /// How many of the server's views of the room have shown it paused.
    pub(crate) pauses: u32,
    pub(crate) terminal: vt100::Parser,
    /// Everything written to the terminal by the latest `look`.
    pub(crate) written: String,
    pub(crate) app: App,
    peripherals: Peripherals,
    is_hosting: bool,
    connects_at: Option<Duration>,
    connection: Option<LinkId>,
}

struct Connection {
    id: LinkId,
    client: usize,
    up: Wire,
    down: Wire,
    waiting_snapshot: Option<Bytes>,
    /// Whether the hub has asked for it not to be read.
    is_held: bool,
    /// What has arrived meanwhile. `None` is its end.
    unread: VecDeque<Option<Vec<u8>>>,
}

pub(crate) fn server() -> Place {
    Place::Remote("arcade.test".parse().unwrap())
}

/// A seat at `game`, with `options` such as `points=1 speed=fast`.
pub(crate) fn play(place: Place, game: &str, options: &str, people: u8) -> Goal {
    let options = options.split_whitespace().map(|pair| pair.split_once('=').unwrap()).collect();
    Goal::Play { place, game: game.into(), options, people }
}

/// With `settings` such as `name=ana ascii=true`.
pub(crate) fn launch(goal: Goal, settings: &str) -> Launch {
    let mut launch = Launch { goal, ..default_launch() };
    for (key, value) in settings.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
        launch.settings.set(Setting::find(key).unwrap(), value).unwrap();
    }
    launch
}

impl Arcade {
    pub(crate) fn new(seed: u64) -> Self {
        Self::with(&Config::default(), seed)
    }

    pub(crate) fn with(config: &Config, seed: u64) -> Self {
        let (hub, dice) = (Hub::new(config, games::ALL, seed.into()), Dice::new(seed.into()));
        Self {
            now: Duration::ZERO,
            clients: Vec::new(),
            home: tempfile::tempdir().unwrap(),
            witnessed: Vec::new(),
            identity: "first",
            config: config.clone(),
            witness: None,
            hub,
            connections: Vec::new(),
            dice,
        }
    }

    /// Two people in one pong match, which is about to start.
    pub(crate) fn pong(seed: u64, route: Route, options: &str) -> Self {
        let mut arcade = Self::new(seed);
        for name in ["ana", "bo"] {
            arcade.add(launch(play(server(), "pong", options, 1), &format!("name={name} ascii=true")), route);
        }
        while arcade.clients.iter().any(|client| client.snapshot.is_none()) {
            arcade.run(TICK);
        }
        arcade
    }

    /// Starts a client on an 80×24 terminal, and gives it time to get where it is going.
    pub(crate) fn add(&mut self, launch: Launch, route: Route) -> usize {
        self.add_with(launch, route, |_| {})
    }

    pub(crate) fn add_with(
        &mut self,
        launch: Launch,
        route: Route,
        prepare: impl FnOnce(&mut Client),
    ) -> usize {
        let mut client = Client {
            route,
            cut_until: Duration::ZERO,
            udp_blocked_until: Duration::ZERO,
            datagrams_received: 0,
            frozen_until: Duration::ZERO,
            backed_up_until: Duration::ZERO,
            snapshots_skipped: 0,
            tamper: None,
            token: None,
            invites: Vec::new(),
            effects: Vec::new(),
            snapshot: None,
            room: None,
            pauses: 0,
            terminal: vt100::Parser::new(24, 80, 0),
            written: String::new(),
            peripherals: Peripherals::new(&launch),
            app: App::new(launch),
            is_hosting: false,
            connects_at: None,
            connection: None,
        };
        prepare(&mut client);
        self.clients.push(client);
        let index = self.clients.len() - 1;
        self.resize(index, 80, 24);
        self.run(6 * route.round_trip() + 6 * TICK);
        index
    }

    /// Watches the only match in JSON, for which the server writes out every tick, with no network in between.
    pub(crate) fn call_witness(&mut self) {
        let id = self.hub.open(self.now, Caller::remote(Format::Json, Ipv4Addr::new(10, 0, 0, 2).into()));
        for message in [ClientMessage::Hello(Hello::new("witness")), ClientMessage::WatchOnly] {
            assert!(self.hub.receive(self.now, id, &codec::encode(Format::Json, &message)));
        }
        self.witness = Some(id);
    }

    pub(crate) fn resize(&mut self, client: usize, width: u16, height: u16) {
        // The emulator itself needs two rows and two columns.
        self.clients[client].terminal.screen_mut().set_size(height.max(2), width.max(2));
        self.event(client, Event::Resize(Size::new(width, height)));
    }

    pub(crate) fn event(&mut self, client: usize, event: Event) {
        self.clients[client].app.handle(self.now, event);
        self.turn(client);
    }

    /// Hands a client a message as if the server had sent it.
    pub(crate) fn inject(&mut self, client: usize, message: &ServerMessage) {
        self.event(client, Event::Received(codec::encode(Format::Binary, message).into()));
    }

    /// Presses each of `keys`, such as `down enter t`, and leaves time for the server to answer.
    pub(crate) fn press(&mut self, client: usize, keys: &str) {
        for name in keys.split_whitespace() {
            self.event(client, Event::Key(key(name), Stroke::Press));
            self.run(self.clients[client].route.round_trip() + 6 * TICK);
        }
    }

    /// On a terminal that reports releases, changes the keys that are down.
    pub(crate) fn hold(&mut self, client: usize, before: Buttons, now: Buttons) {
        for (button, key) in KEYS.into_iter().filter(|&(button, _)| now.has(button) != before.has(button)) {
            self.event(
                client,
                Event::Key(key, if now.has(button) { Stroke::Press } else { Stroke::Release }),
            );
        }
    }

    /// Goes down a menu to the item that starts with `label`.
    #[track_caller]
    pub(crate) fn go_to(&mut self, client: usize, label: &str) {
        let focused = format!("▸ {label}");
        (0..60).find(|_| self.text(client).contains(&focused) || (self.press(client, "down"), false).1);
        self.assert_shows(client, &focused);
    }

    #[track_caller]
    pub(crate) fn choose(&mut self, client: usize, label: &str) {
        self.go_to(client, label);
        self.press(client, "enter");
    }

    pub(crate) fn paste(&mut self, client: usize, text: &str) {
        self.event(client, Event::Paste(text.into()));
    }

    pub(crate) fn look(&mut self, client: usize) -> &vt100::Screen {
        let client = &mut self.clients[client];
        client.written = client.peripherals.draw(&mut client.app);
        client.terminal.process(client.written.as_bytes());
        client.terminal.screen()
    }

    pub(crate) fn text(&mut self, client: usize) -> String {
        let screen = self.look(client);
        screen.rows(0, screen.size().1).map(|row| row + "\n").collect()
    }

    #[track_caller]
    pub(crate) fn assert_shows(&mut self, client: usize, wanted: &str) {
        let text = self.text(client);
        assert!(text.contains(wanted), "no {wanted:?} on:\n{text}");
    }

    /// Returns how long it took.
    #[track_caller]
    pub(crate) fn wait_to_show(&mut self, client: usize, wanted: &str, seconds: u32) -> Duration {
        let start = self.now;
        while !self.text(client).contains(wanted) && self.now - start < seconds * SECOND {
            self.run(SECOND / 10);
        }
        self.assert_shows(client, wanted);
        self.now - start
    }

    /// Runs until the room of `client` has no match under way.
    pub(crate) fn finish_match(&mut self, client: usize) {
        let is_live = |arcade: &Self| arcade.clients[client].room.as_ref().unwrap().phase.is_live();
        assert!(is_live(self));
        let limit = self.now + 600 * SECOND;
        while is_live(self) {
            assert!(self.now < limit, "the match does not end");
            self.run(TICK);
        }
        self.run(self.clients[client].route.round_trip() + TICK);
    }

    /// The process dies, and the kernel closes its socket.
    pub(crate) fn kill(&mut self, client: usize) {
        self.hang_up(client);
        self.clients[client].frozen_until = Duration::MAX;
    }

    /// The server dies, and another takes its place with what is in its database.
    pub(crate) fn restart_server(&mut self) {
        for client in 0..self.clients.len() {
            self.clients[client].connection = None;
            if self.now >= self.clients[client].frozen_until {
                self.event(client, Event::Disconnected);
            }
        }
        self.connections.clear();
        self.hub = Hub::new(&self.config, games::ALL, (self.now.as_nanos() as u64).into());
        self.hub.take_up(self.now, self.store().recall(self.config.needs_invite()));
    }

    pub(crate) fn run(&mut self, time: Duration) {
        let end = self.now + time;
        while let Some(next) = self.deadline().filter(|&next| next <= end) {
            self.now = self.now.max(next);
            self.step();
        }
        self.now = end;
    }

    fn deadline(&self) -> Option<Duration> {
        let of_clients = self.clients.iter().flat_map(|client| {
            [client.app.deadline(), client.connects_at].map(|due| Some(due?.max(client.frozen_until)))
        });
        let of_wires = self.connections.iter().flat_map(|connection| {
            let client = &self.clients[connection.client];
            let down = connection.down.deadline().map(|due| due.max(client.frozen_until));
            let drains = connection.waiting_snapshot.as_ref().map(|_| client.backed_up_until);
            [connection.up.deadline(), down, drains].map(|due| Some(due?.max(client.cut_until)))
        });
        of_clients.chain(of_wires).chain([self.hub.deadline()]).flatten().min()
    }

    fn step(&mut self) {
        let now = self.now;
        for connection in self.connections.iter_mut().filter(|c| now >= self.clients[c.client].cut_until) {
            connection.unread.extend(std::iter::from_fn(|| connection.up.pop(now)));
            connection.read(now, &mut self.hub);
            while let Some(bytes) = connection.up.pop_datagram(now) {
                self.hub.receive_datagram(now, connection.id, &bytes);
            }
        }
        self.hub.advance(now);
        self.run_errands();
        while let Some(outgoing) = self.hub.poll_outgoing() {
            match outgoing {
                Outgoing::Message(id, _, bytes) if Some(id) == self.witness => {
                    if let Ok(Some(ServerMessage::Snapshot(snapshot))) = codec::decode(Format::Json, &bytes) {
                        self.witnessed.push(snapshot);
                    }
                }
                Outgoing::Message(id, Delivery::State(Topic::Snapshot), bytes) => {
                    self.offer_snapshot(id, bytes)
                }
                Outgoing::Message(id, _, bytes) => self.send_down(id, Some(&bytes)),
                Outgoing::Datagram(id, bytes) => self.send_datagram_down(id, &bytes),
                Outgoing::Close(id) => self.send_down(id, None),
                Outgoing::Listen(id) => {
                    let connection =
                        self.connections.iter_mut().find(|connection| connection.id == id).unwrap();
                    connection.is_held = false;
                    connection.read(now, &mut self.hub);
                }
                // A client that is there sends something of its own sooner.
                Outgoing::Probe(_) => {}
            }
        }
        for index in 0..self.connections.len() {
            if now >= self.clients[self.connections[index].client].backed_up_until {
                self.send_waiting_snapshot(self.connections[index].id);
            }
        }
        for index in 0..self.clients.len() {
            if now >= self.clients[index].frozen_until && self.deliver(index) {
                self.turn(index);
            }
        }
    }

    fn store(&self) -> Store {
        Store::start(self.home.path(), Some(0)).unwrap()
    }

    /// The disk takes no time on the virtual clock.
    fn run_errands(&mut self) {
        while let Some(errand) = self.hub.poll_errand() {
            let (store, runtime) =
                (self.store(), tokio::runtime::Builder::new_current_thread().build().unwrap());
            self.hub.take_answer(self.now, runtime.block_on(store.run(errand)));
            runtime.block_on(store.drain());
        }
    }

    fn offer_snapshot(&mut self, id: LinkId, bytes: Bytes) {
        let connection = self.connections.iter_mut().find(|connection| connection.id == id).unwrap();
        let client = &mut self.clients[connection.client];
        client.snapshots_skipped += u32::from(connection.waiting_snapshot.replace(bytes).is_some());
        if self.now >= client.backed_up_until {
            self.send_waiting_snapshot(id);
        }
    }

    fn send_waiting_snapshot(&mut self, id: LinkId) {
        let connection = self.connections.iter_mut().find(|connection| connection.id == id).unwrap();
        if let Some(bytes) = connection.waiting_snapshot.take() {
            self.send_down(id, Some(&bytes));
        }
    }

    /// Nothing overtakes a snapshot that is waiting.
    fn send_down(&mut self, id: LinkId, bytes: Option<&[u8]>) {
        self.send_waiting_snapshot(id);
        let connection = self.connections.iter_mut().find(|connection| connection.id == id).unwrap();
        let client = &mut self.clients[connection.client];
        let packet = bytes.map(|bytes| {
            let mut message = codec::decode(Format::Binary, bytes).unwrap().unwrap();
            client.tamper.inspect(|tamper| tamper(&mut message));
            let bytes = codec::encode(Format::Binary, &message);
            client.overhear(message);
            bytes
        });
        connection
            .down
            .push(self.now.max(client.backed_up_until) + client.route.one_way(&mut self.dice), packet);
    }

    fn send_datagram_down(&mut self, id: LinkId, bytes: &[u8]) {
        let connection = self.connections.iter_mut().find(|connection| connection.id == id).unwrap();
        let client = &mut self.clients[connection.client];
        if !bytes.is_empty() {
            client.overhear(ServerMessage::Snapshot(unwrap_snapshot(bytes).unwrap().1));
        }
        client.launch_datagram(self.now, bytes, &mut connection.down, &mut self.dice);
    }

    /// Says whether the client has anything to do.
    fn deliver(&mut self, index: usize) -> bool {
        let (now, client) = (self.now, &mut self.clients[index]);
        let mut is_awake = client.app.deadline().is_some_and(|due| due <= now);
        if client.connects_at.take_if(|at| *at <= now).is_some() {
            let mut caller = Caller::remote(Format::Binary, Ipv4Addr::new(10, 0, 0, 1).into());
            caller.is_host = client.is_hosting && self.config.admission != Admission::Public;
            let id = self.hub.open(now, caller);
            self.connections.push(Connection {
                id,
                client: index,
                up: Wire::default(),
                down: Wire::default(),
                waiting_snapshot: None,
                is_held: false,
                unread: VecDeque::new(),
            });
            client.connection = Some(id);
            let server =
                Acquaintance { identity: self.identity.into(), token: client.token, ..Default::default() };
            client.app.handle(now, Event::Connected { server, invites: client.invites.clone() });
            if client.route.has_datagrams {
                client.app.handle(now, Event::DatagramsOffered);
            }
            is_awake = true;
        }
        for connection in self.connections.iter_mut().filter(|c| c.client == index && now >= client.cut_until)
        {
            while let Some(packet) = connection.down.pop(now) {
                if client.connection == Some(connection.id) {
                    client.app.handle(
                        now,
                        packet.map_or(Event::Disconnected, |bytes| Event::Received(bytes.into())),
                    );
                    is_awake = true;
                }
            }
            while let Some(bytes) = connection.down.pop_datagram(now) {
                if client.connection == Some(connection.id) {
                    client.app.handle(now, Event::ReceivedDatagram(bytes.into()));
                    (client.datagrams_received, is_awake) = (client.datagrams_received + 1, true);
                }
            }
        }
        is_awake
    }

    fn turn(&mut self, index: usize) {
        self.clients[index].app.advance(self.now);
        while let Some(effect) = self.clients[index].poll_effect(self.now) {
            match effect {
                Effect::Send(bytes) => self.send_up(index, Some(bytes)),
                Effect::SendDatagram(bytes) => self.send_datagram_up(index, &bytes),
                Effect::HangUp => self.hang_up(index),
                Effect::KeepToken(token) => self.clients[index].token = Some(token),
                Effect::Dial(place) => {
                    self.clients[index].invites.retain(|_| place == Place::Host);
                    self.clients[index].is_hosting = place == Place::Host;
                    self.hang_up(index);
                    // A dial into a cut link is never answered.
                    let client = &mut self.clients[index];
                    let connected = self.now + HANDSHAKE_ROUND_TRIPS * client.route.round_trip();
                    client.connects_at = (self.now >= client.cut_until).then_some(connected);
                }
                other => self.clients[index].effects.push(other),
            }
        }
    }

    fn send_up(&mut self, index: usize, packet: Option<Vec<u8>>) {
        let client = &self.clients[index];
        if let Some(connection) = self.connections.iter_mut().find(|c| Some(c.id) == client.connection) {
            connection.up.push(self.now + client.route.one_way(&mut self.dice), packet);
        }
    }

    pub(crate) fn send_datagram_up(&mut self, index: usize, bytes: &[u8]) {
        let client = &self.clients[index];
        if let Some(connection) = self.connections.iter_mut().find(|c| Some(c.id) == client.connection) {
            client.launch_datagram(self.now, bytes, &mut connection.up, &mut self.dice);
        }
    }

    fn hang_up(&mut self, index: usize) {
        self.send_up(index, None);
        (self.clients[index].connection, self.clients[index].connects_at) = (None, None);
    }
}

impl Connection {
    fn read(&mut self, now: Duration, hub: &mut Hub) {
        while !self.is_held
            && let Some(packet) = self.unread.pop_front()
        {
            match packet {
                Some(bytes) => self.is_held = !hub.receive(now, self.id, &bytes),
                None => hub.lose(now, self.id, Loss::Closed),
            }
        }
    }
}

impl Client {
    fn overhear(&mut self, message: ServerMessage) {
        match message {
            // One that was lost as a datagram comes again on the stream.
            ServerMessage::Snapshot(new) => {
                let is_older = |old: &Snapshot| (new.round, new.tick) < (old.round, old.tick);
                if !(self.route.has_datagrams && self.snapshot.as_ref().is_some_and(is_older)) {
                    self.snapshot = Some(new);
                }
            }
            ServerMessage::Room(room) => {
                self.pauses += u32::from(room.phase == Phase::Paused);
                self.room = Some(*room);
            }
            _ => {}
        }
    }

    fn launch_datagram(&self, now: Duration, bytes: &[u8], wire: &mut Wire, dice: &mut Dice) {
        if now >= self.udp_blocked_until.max(self.cut_until) {
            self.route.copies(dice).into_iter().for_each(|delay| wire.push_datagram(now + delay, bytes));
        }
    }
}

impl Client {
    fn poll_effect(&mut self, now: Duration) -> Option<Effect> {
        self.peripherals.poll_effect(&mut self.app, now)
    }
}

impl Drop for Arcade {
    fn drop(&mut self) {
        self.clients.iter_mut().for_each(|client| client.peripherals.close(&mut client.app, self.now));
    }
}

pub(crate) fn key(name: &str) -> Key {
    Key::named(name).unwrap()
}
