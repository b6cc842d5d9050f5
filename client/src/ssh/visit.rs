//! One SSH connection's requests. It may have one session, with one game in it. russh refuses every
//! kind of channel and forwarding that is not named here.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;

use arcade_client_core::Launch;
use arcade_client_core::events::{Goal, Place, room_code_in};
use arcade_client_core::words::say;
use arcade_protocol::{Name, Notice};
use ratatui::layout::Size;
use russh::keys::PublicKey;
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, ChannelWriteHalf, Error, Pty};
use tokio::sync::{oneshot, watch};
use tokio::task::JoinHandle;

use super::guest::{self, Guest, GuestInput};
use super::login::Login;
use super::share::Cells;
use super::tokens::WAY_BACK;
use super::{Door, Doorkeeper};
use crate::calendar::default_launch;
use crate::console::Window;

/// Bounds the memory and the time that one guest's frames can take.
const MAX_SIZE: Size = Size::new(400, 120);
const VARIABLES: [&str; 6] = ["LC_ALL", "LC_MESSAGES", "LC_CTYPE", "LANG", "COLORTERM", "NO_COLOR"];
const MAX_VALUE_BYTES: usize = 128;

pub(super) struct Visit<K> {
    door: Arc<Door<K>>,
    address: IpAddr,
    login: Login,
    name: Name,
    key: Option<PublicKey>,
    environment: BTreeMap<String, String>,
    window: Option<Window>,
    cells: Cells,
    /// From the opening of the session until its game starts.
    screen: Option<ChannelWriteHalf<Msg>>,
    /// Takes the game's task. `None` once the one game has been asked for.
    starting: Option<oneshot::Sender<JoinHandle<()>>>,
    input: Option<GuestInput>,
    closing: watch::Receiver<bool>,
}

impl<K: Doorkeeper> Visit<K> {
    pub(super) fn new(
        door: Arc<Door<K>>,
        address: IpAddr,
        refusal: Option<Notice>,
        starting: oneshot::Sender<JoinHandle<()>>,
        closing: watch::Receiver<bool>,
    ) -> Self {
        Self {
            cells: door.shares.of(address).cells(),
            door,
            address,
            login: Login::new(refusal),
            name: Name::from(String::new()),
            key: None,
            environment: BTreeMap::new(),
            window: None,
            screen: None,
            starting: Some(starting),
            input: None,
            closing,
        }
    }

    async fn try_password(&mut self, password: &str) -> Auth {
        if self.login.wants_password() {
            let token = self.key.as_ref().map(|key| self.door.tokens.claim(key, &self.name).token);
            self.login
                .learn(self.door.keeper.check_entry(self.address, Some(password.to_owned()), token).await);
        }
        self.login.verdict()
    }

    fn note_user(&mut self, user: &str) {
        self.name = Name::from(user.chars().take(MAX_VALUE_BYTES).collect::<String>());
    }

    fn note_variable(&mut self, name: &str, value: &str) {
        if value.len() <= MAX_VALUE_BYTES {
            self.environment.insert(name.to_owned(), value.to_owned());
        }
    }

    fn fit(&mut self, columns: u32, rows: u32, pixel_height: u32) -> Window {
        let window = Window::new(columns, rows, pixel_height, MAX_SIZE);
        Window { size: self.cells.fit(window.size), ..window }
    }

    /// `command` is what followed the host on the guest's command line.
    fn start(&mut self, channel: ChannelId, command: &str, session: &mut Session) -> Result<(), Error> {
        let Some((screen, starting)) = self.screen.take().zip(self.starting.take()) else {
            return session.channel_failure(channel);
        };
        let (ways_back, rest): (Vec<_>, Vec<_>) =
            command.split_whitespace().partition(|word| word.to_lowercase().starts_with(WAY_BACK));
        let (command, tokens) = (rest.join(" "), &self.door.tokens);
        let code = room_code_in(&command).filter(|code| code.is_plausible());
        let way_back = match ways_back.first() {
            Some(given) => Some(given.to_lowercase().chars().take(MAX_VALUE_BYTES).collect()),
            None => self.key.is_none().then(|| tokens.new_way_back()).transpose()?,
        };
        let mut launch = Launch {
            goal: Goal::Visit { place: Place::Here(code), people: 1 },
            environment: std::mem::take(&mut self.environment),
            way_back,
            ..default_launch()
        };
        let returning = launch.way_back.as_deref().and_then(|way_back| tokens.redeem(way_back));
        let game = match self.window {
            _ if launch.way_back.is_some() && returning.is_none() => {
                let why = say!(
                    launch.words(),
                    "ssh-bad-way-back",
                    code = launch.way_back.as_deref().unwrap_or_default()
                );
                tokio::spawn(guest::turn_away(screen, why))
            }
            _ if code.is_none() && !command.is_empty() => {
                tokio::spawn(guest::turn_away(screen, say!(launch.words(), "ssh-only-the-game")))
            }
            None => tokio::spawn(guest::turn_away(screen, say!(launch.words(), "ssh-terminal-needed"))),
            Some(window) => {
                launch.settings.name = Some(self.name.clone());
                let lease = returning.or_else(|| Some(tokens.claim(self.key.as_ref()?, &self.name)));
                let guest = Guest::new(self.door.clone(), self.address, lease);
                let (input, game) = guest.play(launch, window, screen, self.closing.clone());
                self.input = Some(input);
                tokio::spawn(self.door.shares.of(self.address).in_turns(game))
            }
        };
        let _ = starting.send(game);
        session.channel_success(channel)
    }
}

impl<K: Doorkeeper> Handler for Visit<K> {
    type Error = Error;

    /// russh asks for this before it tries any method.
    async fn authentication_banner(&mut self) -> Result<Option<String>, Error> {
        if self.login.wants_password() {
            self.login.learn(self.door.keeper.check_entry(self.address, None, None).await);
        }
        Ok(self.login.banner())
    }

    async fn auth_none(&mut self, _user: &str) -> Result<Auth, Error> {
        Ok(self.login.first_answer())
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        self.note_user(user);
        self.key = Some(key.public_key.clone());
        Ok(self.login.after_key())
    }

    async fn auth_password(&mut self, user: &str, password: &str) -> Result<Auth, Error> {
        self.note_user(user);
        Ok(self.try_password(password).await)
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _submethods: &str,
        answers: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        self.note_user(user);
        match answers.map(|mut answers| answers.next().unwrap_or_default()) {
            Some(password) => Ok(self.try_password(&String::from_utf8_lossy(&password)).await),
            None => Ok(self.login.prompt()),
        }
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _session: &mut Session,
    ) -> Result<(), Error> {
        if self.screen.is_none() && self.starting.is_some() {
            // The reading half is dropped, or it would fill up with copies of what arrives here.
            self.screen = Some(channel.split().1);
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _pixel_width: u32,
        pixel_height: u32,
        _modes: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.note_variable("TERM", term);
        // A game's window changes only by `window_change_request`.
        if self.starting.is_some() {
            self.window = Some(self.fit(columns, rows, pixel_height));
        }
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        if !VARIABLES.contains(&name) {
            return session.channel_failure(channel);
        }
        self.note_variable(name, value);
        session.channel_success(channel)
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Result<(), Error> {
        self.start(channel, "", session)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.start(channel, String::from_utf8_lossy(command).trim(), session)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _name: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _single_connection: bool,
        _protocol: &str,
        _cookie: &str,
        _screen: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn window_change_request(
        &mut self,
        _channel: ChannelId,
        columns: u32,
        rows: u32,
        _pixel_width: u32,
        pixel_height: u32,
        _session: &mut Session,
    ) -> Result<(), Error> {
        let window = self.fit(columns, rows, pixel_height);
        match &self.input {
            Some(input) => input.resize(window).await,
            None => self.window = self.window.and(Some(window)),
        }
        Ok(())
    }

    async fn data(&mut self, _channel: ChannelId, bytes: &[u8], _session: &mut Session) -> Result<(), Error> {
        if let Some(input) = &self.input {
            input.type_in(bytes).await;
        }
        Ok(())
    }

    async fn channel_close(&mut self, _channel: ChannelId, _session: &mut Session) -> Result<(), Error> {
        self.input = None;
        Ok(())
    }
}
