//! Clients and servers of two releases meet, over a game whose layout changed between them.

mod tug;

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use arcade_protocol::codec::Format;
use arcade_protocol::games::pong::Pong;
use arcade_protocol::replay::Replay;
use arcade_protocol::{Options, Rules, TICK};
use arcade_server::{Caller, Config, Hub, LinkId, Output};
use ratatui::layout::Size;

use self::tug::{Lead, Pulls, Tug, TugView};
use crate::events::{Effect, Event, Goal, Key, Place, ReplayWrite, Stroke};
use crate::games::{Catalog, KnownGame, PongView, View};
use crate::settings::Setting;
use crate::storage::Memory;
use crate::ui::paint::text_of;
use crate::{App, Frame, Launch};

static OLD_SERVER: [Rules; 2] = [Rules::of::<Pong>(), Rules::of::<Tug<Lead>>()];
static NEW_SERVER: [Rules; 2] = [Rules::of::<Pong>(), Rules::of::<Tug<Pulls>>()];
const fn known<V: View>() -> KnownGame {
    KnownGame::of::<V>(const { &Rules::of::<V::Game>() })
}

static OLD_CLIENT: [KnownGame; 2] = [known::<PongView>(), known::<TugView<Lead>>()];
static NEW_CLIENT: [KnownGame; 2] = [known::<PongView>(), known::<TugView<Pulls>>()];

/// A hub and its clients, joined by links that take no time.
struct Arcade {
    now: Duration,
    hub: Hub,
    clients: Vec<Client>,
    storage: Arc<Memory>,
}

struct Client {
    app: App,
    frame: Frame,
    link: Option<LinkId>,
    replay: Vec<u8>,
    failure: Option<String>,
}

impl Arcade {
    fn new(games: &'static [Rules]) -> Self {
        let config = Config { games: Some(games), ..Config::default() };
        Self {
            now: Duration::ZERO,
            hub: Hub::new(&config, 1.into()),
            clients: Vec::new(),
            storage: Arc::default(),
        }
    }

    fn add(&mut self, name: &str, games: &'static [KnownGame], goal: Goal) -> usize {
        let storage = Some(self.storage.clone() as _);
        let mut launch =
            Launch { goal, storage, games: Catalog(games), ..Launch::new(|_| String::new(), || 0) };
        launch.settings.set(Setting::Name, name).unwrap();
        let mut app = App::new(launch);
        app.handle(self.now, Event::Resize(Size::new(80, 24)));
        self.clients.push(Client {
            app,
            frame: Frame::default(),
            link: None,
            replay: Vec::new(),
            failure: None,
        });
        self.run(10);
        self.clients.len() - 1
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.now += TICK;
            self.clients.iter_mut().for_each(|client| client.take_turn(self.now, &mut self.hub));
            self.hub.advance(self.now);
            while let Some(output) = self.hub.poll_output() {
                let (Output::Send(link, bytes) | Output::Snapshot(link, bytes)) = output else { continue };
                let client = self.clients.iter_mut().find(|client| client.link == Some(link)).unwrap();
                client.app.handle(self.now, Event::Received(bytes));
            }
        }
    }

    fn press(&mut self, client: usize, keys: &[Key]) {
        for &key in keys {
            self.clients[client].app.handle(self.now, Event::Key(key, Stroke::Press));
            self.run(10);
        }
    }

    fn screen(&mut self, client: usize) -> String {
        let Client { app, frame, .. } = &mut self.clients[client];
        app.draw(frame);
        text_of(&frame.cells)
    }

    #[track_caller]
    fn assert_shows(&mut self, client: usize, wanted: &str) {
        let screen = self.screen(client);
        assert!(screen.contains(wanted), "no {wanted:?} on:\n{screen}");
    }

    /// Lets a bot pull the rope all the way. Returns the replay.
    fn lose_to_a_bot(&mut self, games: &'static [KnownGame]) -> Vec<u8> {
        let ana = self.add("ana", games, play("tug"));
        self.press(ana, &[Key::Char('b')]);
        self.run(600);
        self.assert_shows(ana, "-100");
        std::mem::take(&mut self.clients[ana].replay)
    }

    fn open_replay(&mut self, games: &'static [KnownGame], replay: &[u8]) -> usize {
        self.storage.put("match.replay", replay);
        self.add("viewer", games, Goal::Replay(Some("match.replay".into())))
    }
}

impl Client {
    fn take_turn(&mut self, now: Duration, hub: &mut Hub) {
        self.app.advance(now);
        while let Some(effect) = self.app.poll_effect() {
            match effect {
                Effect::Dial(_) => {
                    self.link =
                        Some(hub.open(now, Caller::remote(Format::Binary, Ipv4Addr::LOCALHOST.into())));
                    self.app
                        .handle(now, Event::Connected { server: Default::default(), invites: Vec::new() });
                }
                Effect::Send(bytes) => hub.receive(now, self.link.unwrap(), &bytes),
                Effect::Replay(ReplayWrite::Start { .. }) => self.replay.clear(),
                Effect::Replay(ReplayWrite::Append(bytes)) => self.replay.extend(bytes),
                Effect::Quit(outcome) => self.failure = outcome.err(),
                _ => {}
            }
        }
    }
}

fn play(game: &str) -> Goal {
    let place = Place::Remote("arcade.test".parse().unwrap());
    Goal::Play { place, game: game.into(), options: Options::default(), people: 1 }
}

#[test]
fn a_replay_in_the_old_layout_plays_whichever_client_recorded_it() {
    for recorder in [&OLD_CLIENT, &NEW_CLIENT] {
        let mut arcade = Arcade::new(&OLD_SERVER);
        let replay = arcade.lose_to_a_bot(recorder);
        assert_eq!(Replay::read(&replay).unwrap().header().layout, 1);

        let viewer = arcade.open_replay(&NEW_CLIENT, &replay);
        arcade.assert_shows(viewer, "Pulls([0, 10])");
        arcade.run(100);
        arcade.assert_shows(viewer, "Pulls([0, 100])");
    }
}

#[test]
fn a_replay_in_the_new_layout_tells_an_old_client_to_update() {
    let mut arcade = Arcade::new(&NEW_SERVER);
    let replay = arcade.lose_to_a_bot(&NEW_CLIENT);
    let viewer = arcade.open_replay(&OLD_CLIENT, &replay);
    assert_eq!(arcade.clients[viewer].failure.as_deref(), Some("Update arcade to play this: tug."));
}

#[test]
fn a_client_that_lacks_the_new_layout_is_told_so_and_not_seated() {
    let mut arcade = Arcade::new(&NEW_SERVER);
    let ana = arcade.add("ana", &NEW_CLIENT, play("tug"));
    let bo = arcade.add("bo", &OLD_CLIENT, play("tug"));
    arcade.assert_shows(bo, "Update arcade to play this: tug.");
    arcade.assert_shows(bo, "seat free   ana");
    // Had bo been seated for even a moment, the room would have been full and the match begun.
    arcade.assert_shows(ana, "Waiting for");

    let cy = arcade.add("cy", &NEW_CLIENT, play("tug"));
    arcade.assert_shows(cy, "Pulls([0, 0])");
}

#[test]
fn the_game_menu_names_whoever_could_not_show_a_game() {
    let mut arcade = Arcade::new(&NEW_SERVER);
    let ana = arcade.add("ana", &NEW_CLIENT, play("pong"));
    let bo = arcade.add("bo", &OLD_CLIENT, play("pong"));
    arcade.run(60 * 60);
    arcade.press(ana, &[Key::Char('o'), Key::Enter]);
    assert!(!arcade.screen(ana).contains("update"));
    arcade.press(ana, &[Key::Down]);
    arcade.assert_shows(ana, "bo would have to update arcade to play");

    arcade.press(ana, &[Key::Enter]);
    arcade.assert_shows(bo, "Update arcade to play this: tug.");
}
