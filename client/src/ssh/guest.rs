//! A guest's game: the shell, with an SSH channel for its terminal.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use arcade_client_core::events::{DialError, Event, Place};
use arcade_client_core::{ENTER, LEAVE};
use arcade_protocol::{Code, Token};
use ratatui::layout::Size;
use russh::server::Msg;
use russh::{ChannelWriteHalf, Error};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until, timeout};

use super::tokens::TokenLease;
use super::{Door, Doorkeeper, FAREWELL};
use crate::decoder::{Decoder, FENCE, PROBE};
use crate::launch::Launch;
use crate::net::{Dialer, Dialled, socket_over};
use crate::shell::{Console, Shell};

/// Input is paid for in time, at prices that only a flood notices, since each piece may cost a frame.
const EVENT_PRICE: Duration = Duration::from_millis(1);
const RESIZE_PRICE: Duration = Duration::from_millis(16);
const CREDIT: Duration = Duration::from_secs(1);
const STDERR: u32 = 1;

type Screen = ChannelWriteHalf<Msg>;

/// A guest's way to the server that they came in by, and to no other.
pub(super) struct Guest<K> {
    door: Arc<Door<K>>,
    address: IpAddr,
    token: Mutex<Option<Token>>,
    _lease: Option<TokenLease>,
}

/// Dropping it ends the game.
pub(super) struct GuestInput {
    events: mpsc::Sender<Event>,
    decoder: Decoder,
    paid_until: Instant,
}

impl<K: Doorkeeper> Guest<K> {
    pub(super) fn new(door: Arc<Door<K>>, address: IpAddr, lease: Option<TokenLease>) -> Self {
        let token = Mutex::new(lease.as_ref().map(|lease| lease.token));
        Self { door, address, token, _lease: lease }
    }

    pub(super) fn play(
        self,
        launch: Launch,
        size: Size,
        screen: Screen,
        mut closing: watch::Receiver<bool>,
    ) -> (GuestInput, impl Future<Output = ()> + Send + use<K>) {
        let (console, events, frames) = Console::new(size);
        let decoder = Decoder::default();
        let answers = decoder.answers();
        let game = async move {
            let shut_down = launch.words().notice(&Code::Shutdown.into());
            let mut shell = Shell::new(launch, self);
            let mut shown = tokio::spawn(show(screen, frames));
            let outcome = shell.run(console, closing.changed()).await;
            shell.finish().await;
            let farewell = async {
                let screen = (&mut shown).await.map_err(|_| Error::SendError)??;
                screen.data_bytes(format!("{LEAVE}{FENCE}")).await?;
                answers.settle().await;
                leave(screen, outcome.unwrap_or(Err(shut_down))).await
            };
            let _ = timeout(FAREWELL, farewell).await;
            shown.abort();
        };
        (GuestInput { events, decoder, paid_until: Instant::now() }, game)
    }

    fn token(&self) -> MutexGuard<'_, Option<Token>> {
        self.token.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K: Doorkeeper> Dialer for Guest<K> {
    async fn dial(&self, place: &Place) -> Result<Dialled, DialError> {
        if !matches!(place, Place::Here(_)) {
            return Err(DialError::TurnedAway(Code::NotNow.into()));
        }
        // The password was checked at the door, but a ban may have come since.
        if let Err(why) = self.door.keeper.check_entry(self.address, None).await
            && why.code != Code::PasswordNeeded
        {
            return Err(DialError::TurnedAway(why));
        }
        let socket = socket_over(self.door.keeper.connect(self.address).await).await;
        Ok(Dialled { socket, token: *self.token(), invites: Vec::new() })
    }

    fn keep(&self, token: Token) {
        *self.token() = Some(token);
    }

    fn guests(&self) -> u32 {
        0
    }

    async fn close(&self) {}
}

impl GuestInput {
    pub(super) async fn type_in(&mut self, bytes: &[u8]) {
        for event in self.decoder.decode(bytes) {
            self.pass_on(event, EVENT_PRICE).await;
        }
    }

    pub(super) async fn resize(&mut self, size: Size) {
        self.pass_on(Event::Resize(size), RESIZE_PRICE).await;
    }

    async fn pass_on(&mut self, event: Event, price: Duration) {
        let now = Instant::now();
        self.paid_until = self.paid_until.max(now) + price;
        if self.paid_until > now + CREDIT {
            sleep_until(self.paid_until - CREDIT).await;
        }
        let _ = self.events.send(event).await;
    }
}

pub(super) async fn turn_away(screen: Screen, why: String) {
    let _ = timeout(FAREWELL, leave(screen, Err(why))).await;
}

/// Waits while the guest's window is full, which is how the shell knows to skip drawing.
async fn show(screen: Screen, mut frames: mpsc::Receiver<String>) -> Result<Screen, Error> {
    screen.data_bytes(format!("{ENTER}{PROBE}")).await?;
    while let Some(frame) = frames.recv().await {
        screen.data_bytes(frame).await?;
    }
    Ok(screen)
}

async fn leave(screen: Screen, outcome: Result<(), String>) -> Result<(), Error> {
    if let Err(why) = &outcome {
        screen.extended_data_bytes(STDERR, format!("arcade: {why}\r\n")).await?;
    }
    screen.exit_status(outcome.is_err().into()).await?;
    screen.eof().await?;
    screen.close().await
}
