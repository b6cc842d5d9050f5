//! A server and its clients, stepped from one deadline to the next.

mod network;
mod person;

use std::net::Ipv4Addr;
use std::time::Duration;

use arcade_client::{
    Effect, Event, Goal, HostsRelay, Launch, Peripherals, Place, Setting, Tui, default_launch,
};
use arcade_client_core::events::{Findings, KeyProtocol};
use arcade_protocol::codec::{self, Format};
use arcade_protocol::{ClientMessage, Dice, Hello, RoomView, ServerMessage, Snapshot, TICK, Token, games};
use arcade_server::{Caller, Config, Hub, LinkId, Store};
use tempfile::TempDir;

use self::network::Connection;
use crate::wire::Route;

pub(crate) const SECOND: Duration = Duration::from_secs(1);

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
    /// Every effect but those on the link.
    pub(crate) hosts_relay: HostsRelay,
    pub(crate) effects: Vec<Effect>,
    /// The newest that the server has sent, whether or not they have arrived.
    pub(crate) snapshot: Option<Snapshot>,
    pub(crate) room: Option<RoomView>,
    /// How many of the server's views of the room have shown it paused.
    pub(crate) pauses: u32,
    pub(crate) terminal: vt100::Parser,
    /// Everything written to the terminal by the latest `look`.
    pub(crate) written: String,
    pub(crate) app: Tui,
    peripherals: Peripherals,
    is_hosting: bool,
    connects_at: Option<Duration>,
    connection: Option<LinkId>,
}

pub(crate) fn server() -> Place {
    Place::Remote("arcade.test".parse().unwrap())
}

/// A seat at `game`, with `options` such as `points=1 speed=fast`.
pub(crate) fn play(place: Place, game: &str, options: &str, people: u8) -> Goal {
    let options = arcade_protocol::Options::from_pairs(options);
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
            hosts_relay: HostsRelay::None,
            effects: Vec::new(),
            snapshot: None,
            room: None,
            pauses: 0,
            terminal: vt100::Parser::new(24, 80, 0),
            written: String::new(),
            peripherals: Peripherals::new(&launch),
            app: Tui::new(launch),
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

    pub(crate) fn event(&mut self, client: usize, event: Event) {
        self.clients[client].app.handle(self.now, event);
        self.turn(client);
    }

    /// Its terminal says that it can report key releases, which is believed once one has come.
    pub(crate) fn claim_releases(&mut self, client: usize) {
        self.event(
            client,
            Event::Findings(Findings { keys: Some(KeyProtocol::Kitty), ..Findings::default() }),
        );
    }

    /// Hands a client a message as if the server had sent it.
    pub(crate) fn inject(&mut self, client: usize, message: &ServerMessage) {
        self.event(client, Event::Received(codec::encode(Format::Binary, message).into()));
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
}

impl Drop for Arcade {
    fn drop(&mut self) {
        self.clients.iter_mut().for_each(|client| client.peripherals.close(&mut client.app, self.now));
    }
}
